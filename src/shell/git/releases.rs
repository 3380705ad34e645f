//! What git says of the commit that is released, and of earlier releases. None of it fetches anything.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use jiff::civil::Date;
use rustc_hash::FxHashSet;

use super::command::{LOG, path_from};
use super::{Commit, Repository};
use crate::shell::files::slashed;
use crate::text::{MAX_BYTES, Source};

pub(crate) struct CommitSummary {
    pub commit: Commit,
    pub tree: String,
    pub date: Date,
}

impl CommitSummary {
    pub(super) fn read(fields: &[&str]) -> Option<Self> {
        let [date, tree, id, ..] = *fields else { return None };
        Some(Self { commit: Commit(id.to_owned()), tree: tree.to_owned(), date: date.parse().ok()? })
    }
}

impl Repository {
    /// Nothing before the first commit.
    pub fn head(&self) -> Option<CommitSummary> {
        let output = self
            .offline(LOG.into_iter().chain(["-1", "--date=short", "--format=%cd %T %H", "HEAD", "--"]))
            .output()
            .ok()?;
        CommitSummary::read(&Vec::from_iter(String::from_utf8_lossy(&output).split_whitespace()))
    }

    /// Those of the files at `places` that are not as HEAD has them. Nothing if git cannot tell.
    pub fn uncommitted(&self, places: &[&Path]) -> Option<FxHashSet<PathBuf>> {
        let options = ["--literal-pathspecs", "status", "--porcelain", "-z", "--no-renames", "--untracked-files", "--"];
        let arguments = options.map(OsStr::new).into_iter().chain(places.iter().map(|place| place.as_os_str()));
        let output = self.offline(arguments).output().ok()?;
        // Each path follows two letters and a space.
        Some(output.split(|&byte| byte == 0).filter_map(|line| line.get(3..)).map(path_from).collect())
    }

    /// The text of the file at `place` in `commit`, if the clone has it.
    pub fn file_at(&self, commit: &str, place: &Path) -> Option<String> {
        let git = self.offline(["cat-file", "blob", &format!("{commit}:{}", slashed(place))]);
        Some(Source::decode(&git.output_up_to(MAX_BYTES + 1).ok()?).ok()?.text)
    }

    /// Whether each commit that brought one of `versions` to `manifest` brought it to `changelog` too. They are those
    /// of `tip` and before it, highest first. Nothing if the clone cannot tell of any.
    pub fn arrived_together(&self, tip: &Commit, versions: &[&str], manifest: &Path, changelog: &Path) -> Option<bool> {
        // The commit and its parents, if `range` has one that changes a line with `version` in `file`.
        let search = |range: &str, version: &str, file: &Path| {
            let pattern = format!("-G{}", version.replace(|c: char| !c.is_ascii_alphanumeric(), "."));
            let options =
                ["-1", "--first-parent", "-m", "--no-patch", "--no-textconv", "--format=%H %P", &pattern, range, "--"];
            let arguments = ["--literal-pathspecs"].into_iter().chain(LOG).chain(options).map(OsStr::new);
            let output = self.offline(arguments.chain([file.as_os_str()])).output().ok()?;
            Some(Vec::from_iter(String::from_utf8_lossy(&output).split_whitespace().map(str::to_owned)))
        };
        let (mut tip, mut verdict) = (tip.0.clone(), None);
        for version in versions {
            let Some(commits) = search(&tip, version, manifest) else { break };
            let [commit, parent, ..] = &commits[..] else {
                // Where a shallow clone ends, a commit seems to bring everything.
                return verdict.or((!commits.is_empty() && !self.is_shallow().ok()?).then_some(true));
            };
            if search(&format!("{parent}..{commit}"), version, changelog)?.is_empty() {
                return Some(false);
            }
            (tip, verdict) = (parent.clone(), Some(true));
        }
        verdict
    }
}
