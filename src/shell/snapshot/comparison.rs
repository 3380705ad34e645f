//! Turns what the user asks to compare with into commits.

use std::env;

use crate::shell::error::RunError;
use crate::shell::git::{Commit, Head, Repository};

/// What a changelog is compared with.
pub(crate) enum BaseRevision {
    Since(String),
    Staged,
    /// The commits that `to` has and `from` has not.
    Range {
        from: String,
        to: String,
    },
    /// The commits of `to` that no remote has. `from` is what the push replaces.
    Push {
        from: Option<String>,
        to: String,
    },
}

impl BaseRevision {
    /// What pre-commit is checking, as its variables tell.
    pub fn of_pre_commit() -> Self {
        let variable = |name: &str| env::var(format!("PRE_COMMIT_{name}")).ok().filter(|value| !value.is_empty());
        let is_push = variable("REMOTE_NAME").is_some();
        // The first push of a whole history has no range.
        let to = variable("TO_REF").or_else(|| variable("LOCAL_BRANCH").filter(|_| is_push));
        match (variable("FROM_REF"), to) {
            (from, Some(to)) if is_push => Self::Push { from, to },
            (Some(from), Some(to)) => Self::Range { from, to },
            (Some(from), None) => Self::Since(from),
            (None, _) => Self::Staged,
        }
    }

    /// What is checked, and the commits that it is compared with: at least one, and several for a merge.
    pub(super) fn resolve(&self, repository: &Repository) -> Result<(Head, Vec<Commit>), RunError> {
        let (head, bases) = match self {
            Self::Staged => {
                (Head::Index, repository.resolve("HEAD")?.into_iter().chain(repository.merge_heads()?).collect())
            }
            Self::Since(revision) => {
                let (own, merged) =
                    rayon::join(|| repository.merge_base(revision, "HEAD"), || repository.merge_heads());
                (Head::WorkingTree, [vec![own?], merged?].concat())
            }
            Self::Range { from, to } => (Head::Commit(repository.commit(to)?), vec![repository.merge_base(from, to)?]),
            Self::Push { from, to } => {
                let (from, to) = (from.as_ref().map(|it| repository.commit(it)).transpose()?, repository.commit(to)?);
                let mut bases = repository.last_pushed(&to, from.as_ref())?;
                // After a rebase it is no ancestor, but what it has is still not new.
                bases.extend(from);
                (Head::Commit(to), bases)
            }
        };
        Ok((head, repository.independent(bases)?))
    }
}
