//! The packages of an npm workspace.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet};

use crate::fragment::{ToolConfig, parse_config};
use crate::shell::files::{Bounds, slashed};
use crate::shell::snapshot::Snapshot;

/// The files that may list a workspace's folders, each with where it does so. The first that does wins.
const LISTS: [(&str, &str); 4] = [
    ("pnpm-workspace.yaml", "${packages}"),
    ("package.json", "${workspaces.packages|workspaces|bolt.workspaces}"),
    ("lerna.json", "${packages:packages/*}"),
    ("rush.json", "${projects.projectFolder}"),
];

/// The folder of each from `root`, and its name. Nothing if they cannot all be known.
pub(super) fn packages(snapshot: &Snapshot, root: &Path, only_public: bool) -> Option<Vec<(String, String)>> {
    let bounds = &Bounds::of(root);
    let name_in = |folder: &Path| {
        let manifest = read(snapshot, &folder.join("package.json"), bounds)?;
        manifest.fill("${name}").pop().filter(|_| !only_public || manifest.fill("${private?}").is_empty())
    };
    let mut lists = LISTS
        .iter()
        .filter(|(file, _)| snapshot.is_file(&root.join(file)))
        .map(|(file, at)| Some(read(snapshot, &root.join(file), bounds)?.fill(at)));
    let Some(patterns) = lists.find(|patterns| patterns.as_ref().is_none_or(|it| !it.is_empty())) else {
        return Some(vec![(String::new(), name_in(root)?)]);
    };
    let (excluded, included): (Vec<_>, Vec<_>) = patterns?.into_iter().partition(|pattern| pattern.starts_with('!'));
    let depth = |pattern: &String| if pattern.contains("**") { usize::MAX } else { pattern.split('/').count() };
    let depth = included.iter().map(depth).max().map(|depth| depth.saturating_add(1));
    let files = snapshot.list(root, depth, |folder| folder.ends_with("node_modules") || folder.ends_with(".git"));
    let (excluded, included) = (globs(&excluded)?, globs(&included)?);
    let package = |manifest: PathBuf| {
        let folder = manifest.parent().filter(|_| manifest.ends_with("package.json"))?;
        let place = slashed(folder.strip_prefix(root).ok()?);
        (included.is_match(&place) && !excluded.is_match(&place)).then(|| Some((place, name_in(folder)?)))?
    };
    let mut packages: Vec<_> = files.into_iter().flatten().filter_map(package).collect();
    packages.sort();
    Some(packages)
}

/// Nothing if the file cannot be read.
fn read(snapshot: &Snapshot, file: &Path, bounds: &Bounds) -> Option<ToolConfig> {
    let mut config = ToolConfig::default();
    config.add(parse_config(&file.to_string_lossy(), &snapshot.read(file, bounds).ok()?.text).ok()?, "");
    Some(config)
}

fn globs(patterns: &[String]) -> Option<GlobSet> {
    let glob = |pattern: &String| {
        let pattern = pattern.trim_start_matches('!').trim_start_matches("./").trim_end_matches('/');
        GlobBuilder::new(if pattern == "." { "" } else { pattern }).literal_separator(true).build().ok()
    };
    GlobSet::new(patterns.iter().map(glob).collect::<Option<Vec<_>>>()?).ok()
}
