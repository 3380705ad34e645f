//! The settings that a change edits. It is judged by its own version of them, so a reviewer must be told.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::baselines::{self, Baselines};
use super::discover::Project;
use crate::fragment::parse_config;
use crate::settings::built_in_systems;
use crate::shell::config::{FILE_NAMES, TYPOS_FILES, is_rule_name};
use crate::shell::files::shown;
use crate::shell::snapshot::Revisions;

/// A line for each such file, once the run has loaded all the configurations and `baselines` that it needs.
pub(crate) fn notes(project: &Project<'_>, baselines: &Baselines<'_>) -> Vec<String> {
    let (configs, Some(revisions)) = (project.configs, project.revisions()) else { return Vec::new() };
    let root = &revisions.repository.root;
    // The file that is edited may have any name, if a link leads to it.
    let places = |paths: Vec<PathBuf>| -> FxHashSet<_> {
        paths.iter().filter_map(|path| revisions.repository.locate(path)).collect()
    };
    let (config_files, rule_files) = (places(configs.files()), places(configs.rule_paths()));
    let baseline_files = places(baselines.files());
    let describe = |place: &PathBuf| {
        let is_own = || !project.is_foreign(&root.join(place), root);
        let is_named = |names: &[&str]| names.iter().any(|name| place.ends_with(name)) && is_own();
        let what = match () {
            () if edits_tool(place, revisions) && is_own() => "the configuration",
            () if place.ends_with("pyproject.toml") && !edits_table(place, "tool.changelint", revisions) => {
                return None;
            }
            () if is_named(&FILE_NAMES) || is_named(&TYPOS_FILES) || config_files.contains(place) => {
                "the configuration"
            }
            () if is_named(&[baselines::FILE_NAME]) || baseline_files.contains(place) => "the baseline",
            () if rule_files.contains(place) || (is_rule_name(place) && rule_files.contains(place.parent()?)) => {
                "a rule"
            }
            () => return None,
        };
        let path = shown(&root.join(place));
        Some(format!("{path}: this change edits {what}, and was checked with its own version"))
    };
    revisions.changed.keys().filter_map(describe).collect()
}

/// A fragment tool's configuration decides which files are fragments, and which need no text.
fn edits_tool(place: &Path, revisions: &Revisions) -> bool {
    let mut files = built_in_systems().into_iter().flatten().flat_map(|spec| &spec.config);
    files.any(|it| place.ends_with(it.usual_path()) && edits_table(place, &it.table, revisions))
}

/// Whether the table with this dotted `name` differs. The rest of the file belongs to other tools.
fn edits_table(place: &Path, name: &str, revisions: &Revisions) -> bool {
    let keys = || name.split('.').filter(|key| !key.is_empty());
    let table = |text: &str| match parse_config(&place.to_string_lossy(), text) {
        Ok(file) => file.get(name).unwrap_or_else(|| keys().fold(&file, |table, key| &table[key])).clone(),
        Err(_) => keys().all(|key| text.contains(key)).then_some(text).into(),
    };
    let path = revisions.repository.root.join(place);
    let is_edited = |head: String| {
        let now = table(&head);
        revisions.bases(place, &head).is_ok_and(|bases| bases.iter().all(|base| table(base) != now))
    };
    // A link has no text of its own in git.
    path.is_symlink() || revisions.head(place, &path).is_ok_and(|head| is_edited(head.unwrap_or_default().text))
}
