//! Right spellings from outside the configuration: from `typos`' configuration, and from source files.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::globs::Globs;
use super::{is_changelog_name, read_toml};
use crate::data::Data;
use crate::failure::Failure;
use crate::input::read_file;
use crate::spelling::Lexicon;

const TYPOS_FILES: [&str; 3] = ["typos.toml", "_typos.toml", ".typos.toml"];

/// The nearest configuration of the `typos` spell checker.
pub(super) fn typos_config(folder: &Path) -> Option<PathBuf> {
    folder.ancestors().flat_map(|folder| TYPOS_FILES.map(|name| folder.join(name))).find(|path| path.is_file())
}

/// `typos` accepts a word or an identifier that is its own correction.
pub(super) fn allow_from_typos(path: &Path, lexicon: &mut Lexicon) -> Result<(), Failure> {
    let config = read_toml(path)?;
    let for_markdown =
        config.get("type").into_iter().flat_map(|types| [types.get("md"), types.get("markdown")]).flatten();
    for section in config.get("default").into_iter().chain(for_markdown) {
        for table in ["extend-words", "extend-identifiers"].into_iter().filter_map(|key| section.get(key)) {
            for (word, correction) in table.pairs()? {
                if word.text()?.eq_ignore_ascii_case(correction.text()?) {
                    lexicon.allow(word.text()?);
                }
            }
        }
    }
    Ok(())
}

/// Learns the identifiers of the files that `sources` names in a `[spelling]` table.
pub(super) fn learn_sources(root: &Path, spelling: &Data, lexicon: &mut Lexicon) -> Result<(), Failure> {
    let sources = Globs::read(spelling, "sources")?;
    if sources.is_empty() {
        return Ok(());
    }
    let mut has_learned = false;
    for path in WalkBuilder::new(root).require_git(false).build().flatten().map(ignore::DirEntry::into_path) {
        // A changelog would vouch for its own typos.
        if sources.matches(path.strip_prefix(root).unwrap_or(&path)) && path.is_file() && !is_changelog_name(&path) {
            // A folder of sources may hold images and other files that are no text.
            let Ok(source) = read_file(&path) else { continue };
            lexicon.learn_identifiers(&source.text);
            has_learned = true;
        }
    }
    if has_learned {
        Ok(())
    } else {
        Err(spelling.require("sources")?.error("these patterns match no readable text file").into())
    }
}
