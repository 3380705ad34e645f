//! The packages of a JavaScript workspace, which a changeset may name.

use std::path::Path;

use globset::{GlobBuilder, GlobSet};
use ignore::WalkBuilder;

use crate::fragment::{ToolConfig, parse_config};
use crate::shell::files::{Bounds, read_file};

/// The files that may list a workspace's folders, each with where it does so. The first that does wins.
const LISTS: [(&str, &str); 4] = [
    ("pnpm-workspace.yaml", "${packages}"),
    ("package.json", "${workspaces.packages|workspaces|bolt.workspaces}"),
    ("lerna.json", "${packages:packages/*}"),
    ("rush.json", "${projects.projectFolder}"),
];

/// The folder of each from `root`, and its name. Nothing if they cannot all be known.
pub(super) fn packages(root: &Path) -> Option<Vec<(String, String)>> {
    let bounds = &Bounds::of(root);
    let name_in = |folder: &Path| values(&folder.join("package.json"), bounds, "${name}")?.into_iter().next();
    let mut lists = LISTS
        .iter()
        .filter(|(file, _)| root.join(file).is_file())
        .map(|(file, at)| values(&root.join(file), bounds, at));
    let Some(patterns) = lists.find(|patterns| patterns.as_ref().is_none_or(|it| !it.is_empty())) else {
        return Some(vec![(String::new(), name_in(root)?)]);
    };
    let (excluded, included): (Vec<_>, Vec<_>) = patterns?.into_iter().partition(|pattern| pattern.starts_with('!'));
    let depth = |pattern: &String| if pattern.contains("**") { usize::MAX } else { pattern.split('/').count() };
    let walk = WalkBuilder::new(root)
        .hidden(false)
        .max_depth(included.iter().map(depth).max())
        .filter_entry(|it| it.path().is_dir() && it.file_name() != "node_modules" && it.file_name() != ".git")
        .sort_by_file_name(Ord::cmp)
        .build();
    let (excluded, included) = (globs(&excluded)?, globs(&included)?);
    let package = |entry: ignore::DirEntry| {
        let folder = entry.path().strip_prefix(root).ok()?.to_string_lossy().replace('\\', "/");
        let is_member = included.is_match(&folder) && !excluded.is_match(&folder);
        Some((folder, is_member.then(|| name_in(entry.path()))??))
    };
    // A sparse checkout may have none of them.
    Some(walk.flatten().filter_map(package).collect::<Vec<_>>()).filter(|packages| !packages.is_empty())
}

/// Nothing if the file cannot be read.
fn values(file: &Path, bounds: &Bounds, template: &str) -> Option<Vec<String>> {
    let mut config = ToolConfig::default();
    config.add(parse_config(&file.to_string_lossy(), &read_file(file, bounds).ok()?.text).ok()?, "");
    Some(config.fill(template))
}

fn globs(patterns: &[String]) -> Option<GlobSet> {
    let glob = |pattern: &String| {
        let pattern = pattern.trim_start_matches('!').trim_start_matches("./").trim_end_matches('/');
        GlobBuilder::new(if pattern == "." { "" } else { pattern }).literal_separator(true).build().ok()
    };
    GlobSet::new(patterns.iter().map(glob).collect::<Option<Vec<_>>>()?).ok()
}
