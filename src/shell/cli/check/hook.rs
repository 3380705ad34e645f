//! `--hook`: pre-commit picks files by a fixed pattern, but only the project says where its fragments are.

use std::path::{Path, PathBuf};

use crate::shell::error::RunError;
use crate::shell::project::discover;
use crate::shell::project::fragments::Systems;
use crate::shell::snapshot::{BaseRevision, Revisions};

/// The fragments of the commit or range that pre-commit is checking. `revisions` are absent in a check of whole files.
pub(super) fn fragments(revisions: Option<&Revisions>, systems: &mut Systems<'_>) -> Result<Vec<PathBuf>, RunError> {
    let here = Path::new(".");
    let mut files = match revisions {
        Some(revisions) => revisions.written_under(here),
        None => {
            let change = Revisions::open(&BaseRevision::of_pre_commit())?;
            // No change is the only sign of `pre-commit run --all-files`.
            let files = if change.changed.is_empty() { change.files_under(here)? } else { change.written_under(here) };
            if change.changed.is_empty() {
                systems.learn_listing(here, &files)?;
            }
            files.into_iter().filter(|path| path.is_file()).collect()
        }
    };
    files.retain(|path| !discover::is_foreign(path, here) && systems.find(path).is_some());
    Ok(files)
}
