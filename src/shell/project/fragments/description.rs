//! The description of a pull request, as a file to check.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::detect::file_names;
use super::hosts;
use crate::fragment::{Fragment, System, ToolConfig};
use crate::lint::{EntryFile, Subject};
use crate::settings::built_in_systems;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, current_folder, repository_root};
use crate::shell::project::discover::Project;
use crate::shell::project::load::Target;
use crate::shell::snapshot::Snapshot;
use crate::syntax::Format;
use crate::text::OffsetMap;

/// Where forges look for the templates of a description.
const TEMPLATE_FOLDERS: [&str; 6] = ["", ".github", "docs", ".gitlab", ".gitea", ".forgejo"];
/// How the name of a template begins, or that of a folder of them.
const TEMPLATE_NAMES: [&str; 2] = ["pull_request_template", "merge_request_templates"];

/// The file lies anywhere, so the configuration and the changelog are those of the current folder.
pub(crate) fn description_target(path: &Path, project: &Project<'_>) -> Result<Target, RunError> {
    let current = current_folder();
    let root = &repository_root();
    let (config, bounds) = (project.configs.for_folder(&current)?, Bounds::of(root));
    let mut changelogs = hosts::changelogs_of(project, &current);
    if changelogs.is_empty() && *root != current {
        changelogs = hosts::changelogs_of(project, root);
    }
    let settings = changelogs.first().map_or_else(|| config.settings(), |first| config.settings_for(first))?;
    let templates =
        templates(project.snapshot, root).into_iter().filter_map(|it| project.snapshot.read(&it, &bounds).ok());
    let templates: Vec<_> = templates.map(|template| OffsetMap::new(&template.text).0).collect();
    let is_for_prow = config.note_fence().is_none() && templates.iter().any(|template| is_for_prow(template));
    let mut system = built_in_system(if is_for_prow { "prow" } else { "description" })?;
    // To a rule, all descriptions are of one system.
    system.name = "description".to_owned();
    system.heading = config.note_heading().map(str::to_owned);
    if let Some(tag) = config.note_fence() {
        system.prefer_fence(tag);
    }
    let mut system = Arc::new(system);
    for template in &templates {
        learn_template(&mut system, template, config.note_fence().is_none());
    }
    let host = Arc::new(hosts::learn(project, &changelogs, &bounds, &system, &settings));
    let entry_file = Some(Arc::new(EntryFile { system, placement: None, host }));
    let is_standard_input = path == Path::new("-");
    let path = if is_standard_input { "<description>".into() } else { path.to_owned() };
    Ok(Target {
        bounds: Bounds::Anywhere,
        is_standard_input,
        ..Target::new(path, Subject { format: Format::Markdown, settings, entry_file, release_file: None })
    })
}

/// Kubernetes' generator drops every note whose description has `/release-note-none`, so a project that uses it cannot
/// have that in its template.
fn is_for_prow(template: &str) -> bool {
    template.contains("```release-note\n")
        && !template.contains("```release-note:")
        && !template.contains("/release-note-none")
}

fn built_in_system(name: &str) -> Result<System, RunError> {
    let spec = built_in_systems()?.iter().find(|spec| spec.name == name);
    let system = spec.and_then(|spec| System::new(spec, ToolConfig::default()).ok());
    system.ok_or_else(|| RunError::Other("this build cannot read descriptions".into()))
}

/// What a template has in a block is no note. Its tag is the one to ask for, unless the configuration has named one.
fn learn_template(system: &mut Arc<System>, template: &str, chooses_fence: bool) {
    let read = Fragment::read(template, system, None, Format::Markdown).map(|it| (it.entries, it.blocks));
    let Ok((entries, blocks)) = read else { return };
    let Some(system) = Arc::get_mut(system) else { return };
    system.placeholders.extend(entries.into_iter().map(|entry| entry.passage.text));
    let mut tags =
        blocks.iter().filter(|block| block.nearest.is_none()).map(|it| it.span.of(template).trim_start_matches('`'));
    if let Some(tag) = tags.find(|tag| chooses_fence && !tag.is_empty() && !tag.contains(':')) {
        system.prefer_fence(tag);
    }
}

fn templates(snapshot: &Snapshot, root: &Path) -> Vec<PathBuf> {
    let is_template = |name: &String| TEMPLATE_NAMES.iter().any(|start| name.to_lowercase().starts_with(start));
    let folders = TEMPLATE_FOLDERS.iter().map(|folder| root.join(folder));
    let named = folders.flat_map(|folder| {
        file_names(snapshot, &folder).into_iter().filter(is_template).map(move |it| folder.join(it))
    });
    let with_inner = named.flat_map(|path| {
        file_names(snapshot, &path).iter().map(|it| path.join(it)).chain([path.clone()]).collect::<Vec<_>>()
    });
    with_inner.filter(|path| snapshot.is_file(path)).collect()
}
