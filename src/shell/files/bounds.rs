//! The one place that keeps a path inside its project. A pull request can add a link to any file on the machine, or
//! name one in a configuration.

use std::io;
use std::path::{Path, PathBuf};

use super::paths::{absolute, current_folder, repository_of};

const OUTSIDE: &str = "it leads out of the project's own files";

/// Where a path may lead.
#[derive(Clone)]
pub(crate) enum Bounds {
    /// The user has named it.
    Anywhere,
    /// Into the working tree that it lies in.
    OwnTree,
    /// Into this folder, whose path has no links.
    Within(PathBuf),
}

impl Bounds {
    /// For a path that a file in `folder` names. Outside every working tree, that file is the user's own.
    pub fn of(folder: &Path) -> Self {
        working_tree(folder).map_or(Self::Anywhere, Self::Within)
    }

    /// For what a search of `folder` finds.
    pub fn of_search(folder: &Path) -> Self {
        Self::Within(working_tree(folder).unwrap_or_else(|| real(folder)))
    }

    pub fn refuses(&self, path: &Path) -> bool {
        self.admit(path).is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
    }

    /// The path by which to open `path`. It fails if that is out of bounds.
    pub(super) fn admit(&self, path: &Path) -> io::Result<PathBuf> {
        let own_folder = path.parent().unwrap_or(path);
        let root = match self {
            Self::Anywhere => return Ok(path.to_owned()),
            Self::OwnTree => return Self::of(own_folder).admit(path),
            Self::Within(root) => root,
        };
        let target = dunce::canonicalize(path)?;
        // A search can enter a repository, whose links must then stay in that.
        let inner = (target != absolute(path)).then(|| working_tree(own_folder)).flatten();
        let place = target.strip_prefix(inner.as_ref().filter(|inner| inner.starts_with(root)).unwrap_or(root));
        // Git's own folder holds the checkout's token.
        match place {
            Ok(place) if !place.iter().any(|step| step.eq_ignore_ascii_case(".git")) => Ok(target),
            _ => Err(io::Error::new(io::ErrorKind::PermissionDenied, OUTSIDE)),
        }
    }
}

/// A step of `path` that is a link in a working tree.
pub(crate) fn link_in_working_tree(path: &Path) -> Option<&Path> {
    path.ancestors().find(|step| step.is_symlink() && step.parent().and_then(working_tree).is_some())
}

/// The repository that holds `folder`, or else the current folder if that does and is not the whole disk.
fn working_tree(folder: &Path) -> Option<PathBuf> {
    let folder = absolute(folder);
    let current = || Some(current_folder()).filter(|it| it.parent().is_some() && folder.starts_with(it));
    repository_of(&folder).or_else(current).map(|root| real(&root))
}

fn real(folder: &Path) -> PathBuf {
    dunce::canonicalize(folder).unwrap_or_else(|_| absolute(folder))
}
