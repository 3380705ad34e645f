//! Finds the commits that a change is compared with.

use std::path::Path;
use std::{env, fs};

use super::Repository;
use super::command::{line, path_from};
use super::diff::Blob;
use crate::shell::error::RunError;

const DEEPEN: &str = "fetch more history with `git fetch --unshallow`, or set `fetch-depth: 0` for actions/checkout";

/// The full name of a commit, which git cannot take for an option. Before the first commit, the empty tree stands in.
#[derive(Clone)]
pub(crate) struct Commit(pub(super) String);

impl Commit {
    /// The file that the link at `place` leads to in it. Git follows no link out of the commit.
    pub fn through_link(&self, place: &Path) -> Option<Blob> {
        Some(Blob(format!("{}:{}", self.0, place.to_str().filter(|path| !path.contains(['\n', '\r']))?)))
    }

    pub fn name(&self) -> &str {
        &self.0
    }
}

impl Repository {
    /// Nothing if `revision` names no commit.
    pub fn resolve(&self, revision: &str) -> Result<Option<Commit>, RunError> {
        self.ask_for_commit(&["rev-parse", "--verify", "--quiet"], &[revision])
    }

    pub fn commit(&self, revision: &str) -> Result<Commit, RunError> {
        self.resolve(revision)?.ok_or_else(|| {
            self.missing(&format!("unknown revision `{revision}`; check its name, or get it with `git fetch`"))
        })
    }

    /// The commit where `tip`, which is a revision too, left `revision`.
    pub fn merge_base(&self, revision: &str, tip: &str) -> Result<Commit, RunError> {
        if let Some(base) = self.ask_for_commit(&["merge-base"], &[revision, tip])? {
            return Ok(base);
        }
        if self.resolve(tip)?.is_none() {
            return Err(self.missing("there is no commit yet to compare with; use --staged for a first commit"));
        }
        self.commit(revision)?;
        Err(self.missing(&format!(
            "`{revision}` and {tip} have no merge base; name a revision that shares {tip}'s history"
        )))
    }

    /// What is being merged into HEAD, if a merge is under way.
    pub fn merge_heads(&self) -> Result<Vec<Commit>, RunError> {
        let path = path_from(line(&self.git(["rev-parse", "--git-path", "MERGE_HEAD"]).output()?));
        let mut heads: Vec<_> = commits(&fs::read(self.root.join(path)).unwrap_or_default()).collect();
        // The `pre-merge-commit` hook runs before that file is written, and has only these variables.
        for (name, _) in env::vars_os() {
            heads.extend(name.as_encoded_bytes().strip_prefix(b"GITHEAD_").into_iter().flat_map(commits));
        }
        Ok(heads)
    }

    /// The newest commits in the history of `tip` that `known` or any remote has.
    pub fn last_pushed(&self, tip: &Commit, known: Option<&Commit>) -> Result<Vec<Commit>, RunError> {
        let arguments = ["rev-list", "--boundary", &tip.0, "--not", "--remotes"];
        let listing = self.git(arguments.into_iter().chain(known.map(|it| it.0.as_str())).chain(["--"])).output()?;
        if listing.is_empty() {
            return Ok(vec![tip.clone()]);
        }
        Ok(listing.split(|&byte| byte == b'\n').filter_map(|line| line.strip_prefix(b"-")).flat_map(commits).collect())
    }

    /// Those of `all` that are no ancestor of another. With none, the empty tree.
    pub fn independent(&self, all: Vec<Commit>) -> Result<Vec<Commit>, RunError> {
        let git = match all.len() {
            0 => self.git(["hash-object", "-t", "tree", "--stdin"]),
            1 => return Ok(all),
            _ => self.git(["merge-base", "--independent"].into_iter().chain(all.iter().map(|it| it.0.as_str()))),
        };
        Ok(commits(&git.output()?).collect())
    }

    pub fn is_shallow(&self) -> Result<bool, RunError> {
        Ok(line(&self.git(["rev-parse", "--is-shallow-repository"]).output()?) == b"true")
    }

    /// Nothing if `command` fails, or git could take one of the user's `revisions` for something else.
    fn ask_for_commit(&self, command: &[&str], revisions: &[&str]) -> Result<Option<Commit>, RunError> {
        if revisions.iter().any(|revision| revision.is_empty() || revision.starts_with(['-', '^'])) {
            return Ok(None);
        }
        let names: Vec<_> = revisions.iter().map(|revision| format!("{revision}^{{commit}}")).collect();
        let answer = self.git(command.iter().copied().chain(names.iter().map(String::as_str))).try_output()?;
        Ok(answer.ok().and_then(|output| commits(&output).next()))
    }

    /// The error for a commit that was not found, which a shallow clone may simply lack.
    fn missing(&self, message: &str) -> RunError {
        RunError::Other(if self.is_shallow().unwrap_or(false) {
            format!("{message}; this clone is shallow, so {DEEPEN}")
        } else {
            message.into()
        })
    }
}

/// The lines of `text` that are the names of commits.
fn commits(text: &[u8]) -> impl Iterator<Item = Commit> {
    let names = text.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty() && it.iter().all(u8::is_ascii_hexdigit));
    names.map(|name| Commit(String::from_utf8_lossy(name).into_owned()))
}
