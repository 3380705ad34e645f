//! Right spellings from outside the configuration: from `typos`' configuration, and from source files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::read::read_toml;
use crate::settings::Layer;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, is_changelog_name};
use crate::shell::snapshot::Snapshot;
use crate::spelling::AllowedWords;
use crate::text::toml::TomlValue;

pub(crate) const TYPOS_FILES: [&str; 3] = ["typos.toml", "_typos.toml", ".typos.toml"];

/// The words of `typos`' configuration, and of the sources that `config` names outside its overrides.
pub(super) fn of_project(snapshot: &Snapshot, root: &Path, config: &TomlValue) -> Result<AllowedWords, RunError> {
    let mut allowed_words = AllowedWords::default();
    if let Some(path) = typos_config(snapshot, root) {
        allow_from_typos(snapshot, &path, &mut allowed_words)?;
    }
    learn_sources(snapshot, root, config, &mut allowed_words)?;
    Ok(allowed_words)
}

/// The nearest configuration of the `typos` spell checker.
pub(super) fn typos_config(snapshot: &Snapshot, folder: &Path) -> Option<PathBuf> {
    folder.ancestors().flat_map(|folder| TYPOS_FILES.map(|name| folder.join(name))).find(|path| snapshot.is_file(path))
}

/// `typos` accepts a word or an identifier that is its own correction.
fn allow_from_typos(snapshot: &Snapshot, path: &Path, allowed_words: &mut AllowedWords) -> Result<(), RunError> {
    let config = read_toml(snapshot, path, &Bounds::OwnTree)?;
    let for_changelogs = config
        .get("type")
        .into_iter()
        .flat_map(|types| ["md", "markdown", "rst"].map(|name| types.get(name)))
        .flatten();
    for section in config.get("default").into_iter().chain(for_changelogs) {
        for table in ["extend-words", "extend-identifiers"].into_iter().filter_map(|key| section.get(key)) {
            for (word, correction) in table.pairs()? {
                if word.text()?.eq_ignore_ascii_case(correction.text()?) {
                    allowed_words.allow(word.text()?);
                }
            }
        }
    }
    Ok(())
}

/// Learns the identifiers of the files that `sources` names in the `[spelling]` table of `layer`.
pub(super) fn learn_sources(
    snapshot: &Snapshot,
    root: &Path,
    layer: &TomlValue,
    allowed_words: &mut AllowedWords,
) -> Result<(), RunError> {
    let sources = layer.pick::<Layer>()?.spelling.sources;
    if sources.is_empty() {
        return Ok(());
    }
    let (bounds, mut has_learned) = (Bounds::of(root), false);
    // Only the disk has those in a submodule.
    let disk = snapshot.revisions.as_ref().map(|_| Snapshot::default());
    let listed = disk.iter().chain([snapshot]).flat_map(|it| it.list(root, None, |folder| folder.ends_with(".git")));
    for path in listed.flatten().collect::<BTreeSet<_>>() {
        // A changelog would vouch for its own typos.
        if sources.matches(path.strip_prefix(root).unwrap_or(&path))
            && snapshot.is_file(&path)
            && !is_changelog_name(&path)
        {
            // A folder of sources may hold images and other files that are no text.
            let Ok(source) = snapshot.read(&path, &bounds) else { continue };
            allowed_words.learn_identifiers(&source.text);
            has_learned = true;
        }
    }
    if has_learned {
        Ok(())
    } else {
        Err(layer.require("spelling")?.require("sources")?.error("these patterns match no readable text file").into())
    }
}
