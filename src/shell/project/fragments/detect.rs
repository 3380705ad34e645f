//! Tells from a folder's own files whether a fragment system has its root there.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use globset::Glob;

use super::workspace;
use crate::fragment::{Sign, Spec, System, ToolConfig, parse_config};
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, shown};
use crate::shell::snapshot::Snapshot;
use crate::text::OffsetMap;

/// How many files are opened in search of one sign.
const MOST_OPENED: usize = 20;

/// The system as `root` configures it, if it is used there. `is_certain` if the user has said that it is.
pub(super) fn detect(
    snapshot: &Snapshot,
    spec: &Spec,
    root: &Path,
    is_certain: bool,
) -> Result<Option<System>, RunError> {
    let mut config = read_config(snapshot, spec, root, &ToolConfig::default())?;
    if config.has_table() && spec.config.iter().any(|it| config.fill(&it.file).concat() != it.usual_path()) {
        config = read_config(snapshot, spec, root, &config)?;
    }
    let is_seen = |sign| is_present(snapshot, sign, root);
    let has_folder = LazyCell::new(|| spec.folders_in(&config).iter().any(|it| snapshot.is_folder(&root.join(it))));
    let is_used =
        is_certain || config.has_table() || spec.signs.iter().any(|it| (it.suffices || *has_folder) && is_seen(it));
    if !is_used || spec.unless.iter().any(is_seen) {
        return Ok(None);
    }
    let invalid =
        |error| RunError::Other(format!("the fragment system `{}` has an invalid pattern: {error}", spec.name));
    let workspace = spec.names_workspace().then(|| workspace::packages(snapshot, root, spec.packages.only_public));
    System::in_workspace(spec, config, workspace.flatten().unwrap_or_default()).map(Some).map_err(invalid)
}

/// How the names start of which a folder must have one, if it is the system's root.
pub(super) fn markers(spec: &Spec) -> impl Iterator<Item = String> {
    let signs = spec.signs.iter().filter(|sign| sign.suffices).map(|sign| sign.path.clone());
    let paths =
        spec.config.iter().map(|it| it.usual_path()).chain(spec.folders_in(&ToolConfig::default())).chain(signs);
    paths.filter_map(|path| path.split(['/', '*']).next().filter(|start| !start.is_empty()).map(str::to_owned))
}

/// `known` says where the files are that another one can move.
fn read_config(snapshot: &Snapshot, spec: &Spec, root: &Path, known: &ToolConfig) -> Result<ToolConfig, RunError> {
    let mut config = ToolConfig::default();
    let files = spec.config.iter().map(|it| (known.fill(&it.file).concat(), &it.table));
    for (ref file, table) in files.filter(|(file, _)| snapshot.is_file(&root.join(file))) {
        let path = PathBuf::from(shown(&root.join(file)));
        let source = snapshot.read(&path, &Bounds::of(root));
        // A fault in a file that many tools share matters only if this one is among them.
        let is_own =
            file.contains(&spec.name) || table.is_empty() || source.as_ref().is_ok_and(|it| it.text.contains(table));
        if is_own {
            let broken = |cause| format!("this configuration is broken, so no fragment is checked: {cause}");
            let document = parse_config(file, &source?.text).map_err(|it| RunError::in_file(&path, broken(it)))?;
            config.add(document, table);
        } else if config.has_table()
            && let Some(document) = source.ok().and_then(|source| parse_config(file, &source.text).ok())
        {
            // towncrier falls back on the name of the project, whichever file configures it.
            config.add(document, table);
        }
    }
    Ok(config)
}

fn is_present(snapshot: &Snapshot, sign: &Sign, root: &Path) -> bool {
    let holds = |path: &Path| {
        let has = |text: &String| {
            snapshot.is_file(path)
                && snapshot
                    .read(path, &Bounds::of(root))
                    .is_ok_and(|it| OffsetMap::new(&it.text).0.contains(text.as_str()))
        };
        sign.holds.as_ref().map_or_else(|| snapshot.exists(path), has)
    };
    let (folder, name) = sign.path.rsplit_once('/').unwrap_or(("", &sign.path));
    if !name.contains(['*', '?', '[', '{']) {
        return holds(&root.join(&sign.path));
    }
    let Ok(glob) = Glob::new(name).map(|glob| glob.compile_matcher()) else { return false };
    let names = file_names(snapshot, &root.join(folder)).into_iter().filter(|name| glob.is_match(name));
    names.take(MOST_OPENED).any(|name| holds(&root.join(folder).join(name)))
}

/// Sorted. A folder that cannot be read has none.
pub(super) fn file_names(snapshot: &Snapshot, folder: &Path) -> Vec<String> {
    let names = snapshot.names(folder, &Bounds::OwnTree).unwrap_or_default();
    names.iter().map(|name| name.to_string_lossy().into_owned()).collect()
}
