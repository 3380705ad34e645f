//! Drafts the fragment that a pull request lacks.

use std::path::Path;

use crate::facts::Facts;
use crate::fragment::MissingEntry;
use crate::lint::Draft;
use crate::shell::config::PullRequest;
use crate::shell::files::{Bounds, absolute, shown, slashed};
use crate::shell::project::fragments::{Rooted, Systems};

/// Gives `missing` a path and a text, if the title tells all that the system wants.
pub(super) fn add(missing: &mut MissingEntry, rooted: &Rooted, request: PullRequest<'_>, systems: &mut Systems<'_>) {
    let facts = Facts {
        pr: request.number.map(|number| number.to_string()),
        author: request.author.map(str::to_owned),
        title: request.title.map(str::to_owned),
        requires_entry: true,
        ..Facts::default()
    };
    let draft = Draft::new(&rooted.system, &facts, missing.package.as_deref()).filter(|_| !missing.is_attempted);
    if let Some((path, text)) = draft.and_then(|draft| file(&draft, rooted, systems)) {
        (missing.new_file, missing.draft) = (Some(path), Some(text));
    }
}

fn file(draft: &Draft<'_>, rooted: &Rooted, systems: &mut Systems<'_>) -> Option<(String, String)> {
    let path = absolute(&rooted.root.join(rooted.system.folders().first()?).join(draft.file_name()?));
    // The pull request may have written the tool's configuration, or put a link in place of its folder.
    let existing = path.ancestors().find(|step| step.symlink_metadata().is_ok())?;
    if existing == path || Bounds::of(&rooted.root).refuses(existing) || !existing.is_dir() {
        return None;
    }
    let (name, found) = (shown(&path), systems.find(&path)?);
    let text = draft.text(&systems.target(name.clone().into(), found).ok()?.subject)?;
    Some((if Path::new(&name).is_relative() { slashed(name.as_ref()) } else { name }, text))
}
