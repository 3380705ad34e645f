//! Tries a configuration before it is written, so that it brings no finding that `check` did not have.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::facts::Facts;
use crate::finding::Severity;
use crate::shell::cli::loaded_file::LoadedFile;
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, absolute, current_folder};
use crate::shell::project::{Project, Target};

/// The severity of each finding, by its rule and where it starts.
type Findings = FxHashMap<(String, usize), Severity>;

/// The changelogs that a configuration in the current folder would apply to, the one that it is learned from first.
pub(super) struct Trial(Vec<Checked>);

struct Checked {
    path: PathBuf,
    text: String,
    before: Findings,
}

impl Trial {
    /// `current` is what applies today, and `draft` a configuration that pins nothing.
    pub fn new(source: &LoadedFile, current: &Project<'_>, draft: &ConfigCache) -> Result<Self, RunError> {
        let (path, text) = (source.target.path.clone(), source.file.source.text.clone());
        let (here, source) = (current_folder(), absolute(&path));
        let mut files = vec![Checked { before: findings(&path, &text, current.configs)?, path, text }];
        let has_its_own =
            |path: &Path| current.configs.nearest(path).ok().flatten().is_some_and(|it| it.root.starts_with(&here));
        let is_other = |path: &PathBuf| absolute(path) != source && !has_its_own(&absolute(path));
        for path in Project::new(draft).changelogs_in(Path::new(".")).into_iter().filter(is_other) {
            // A file that cannot be checked is refused with any configuration.
            let Ok(text) = current.snapshot.read(&path, &Bounds::OwnTree).map(|source| source.text) else { continue };
            let Ok(found) = findings(&path, &text, current.configs) else { continue };
            let before = if current.is_changelog(&path)? { found } else { Findings::default() };
            files.push(Checked { path, text, before });
        }
        Ok(Self(files))
    }

    pub fn has_others(&self) -> bool {
        self.0.len() > 1
    }

    /// The first changelog in which `draft` finds something more, or something more severe.
    pub fn first_worse(&self, draft: &ConfigCache) -> Result<Option<&Path>, RunError> {
        for Checked { path, text, before } in &self.0 {
            if findings(path, text, draft)?.iter().any(|(finding, severity)| before.get(finding) < Some(severity)) {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }
}

fn findings(path: &Path, text: &str, configs: &ConfigCache) -> Result<Findings, RunError> {
    let target = Target::changelog(path, configs)?;
    let outcome =
        target.subject.lint(text, None, &Facts::default(), None).map_err(|error| RunError::in_file(path, error))?;
    Ok(outcome.findings.into_iter().map(|it| ((it.rule, it.span.start()), it.severity)).collect())
}
