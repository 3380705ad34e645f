//! Tries a configuration before it is written, so that it brings no finding that `check` did not have.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::finding::Severity;
use crate::lint;
use crate::shell::cli::loaded_file::LoadedFile;
use crate::shell::config::{ConfigCache, nearest};
use crate::shell::error::RunError;
use crate::shell::files::{absolute, current_folder};
use crate::shell::project::{Target, discover};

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
    pub fn new(source: &LoadedFile, current: &mut ConfigCache, draft: &mut ConfigCache) -> Result<Self, RunError> {
        let before = findings(&source.path, &source.text, current)?;
        let mut files = vec![Checked { path: source.path.clone(), text: source.text.clone(), before }];
        let (here, source) = (current_folder(), absolute(&source.path));
        let has_its_own = |path: &Path| nearest(path).ok().flatten().is_some_and(|(root, _)| root.starts_with(&here));
        let is_other = |path: &PathBuf| absolute(path) != source && !has_its_own(&absolute(path));
        for path in discover::search(Path::new("."), draft).into_iter().flatten().filter(is_other) {
            // A file that cannot be checked is refused with any configuration.
            let Some(text) = discover::text_of(&path, None) else { continue };
            let Ok(found) = findings(&path, &text, current) else { continue };
            let before = if discover::is_changelog(&path, current)? { found } else { Findings::default() };
            files.push(Checked { path, text, before });
        }
        Ok(Self(files))
    }

    pub fn has_others(&self) -> bool {
        self.0.len() > 1
    }

    /// The first changelog in which `draft` finds something more, or something more severe.
    pub fn first_worse(&self, mut draft: ConfigCache) -> Result<Option<&Path>, RunError> {
        for Checked { path, text, before } in &self.0 {
            if findings(path, text, &mut draft)?.iter().any(|(finding, severity)| before.get(finding) < Some(severity))
            {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }
}

fn findings(path: &Path, text: &str, configs: &mut ConfigCache) -> Result<Findings, RunError> {
    let target = Target::at(path, configs)?;
    let outcome = lint::run(target.input(text)).map_err(|error| RunError::in_file(path, error))?;
    Ok(outcome.findings.into_iter().map(|it| ((it.rule, it.span.start()), it.severity)).collect())
}
