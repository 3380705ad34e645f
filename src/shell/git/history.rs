//! Tags, commits and old edits. Each takes one call, however many there are, and none of them fetches anything.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::Write;
use std::path::PathBuf;
use std::thread;

use rustc_hash::FxHashMap;

use super::command::{Git, LOG, path_from};
use super::{Commit, CommitSummary, Repository};
use crate::facts::{CommitGraph, LoggedCommit, Tag};
use crate::shell::error::RunError;

/// What `git log --patch` printed.
pub(crate) struct Edits(String);

impl Repository {
    /// The tags of commits, each with its commit. Those made at the commit `before` or after it are left out.
    pub fn tags(&self, before: Option<&Commit>) -> Result<Vec<(Tag, CommitSummary)>, RunError> {
        // The starred fields are empty for a lightweight tag, and the date of a commit for an annotated one.
        let format = "--format=%(refname:strip=2) %(creatordate:short) %(committerdate:short)%(*committerdate:short) \
                      %(tree)%(*tree) %(*objectname) %(objectname)";
        let earlier = before.map(|commit| format!("--no-contains={}", commit.0));
        let output = self.offline(["for-each-ref", format].into_iter().chain(earlier.as_deref()).chain(["refs/tags"]));
        let read = |line: &str| {
            let [name, date, ref commit @ ..] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
            let (date, commit) = (Some(date.parse().ok()?), CommitSummary::read(commit)?);
            Some((Tag { name: name.to_owned(), date, commit_date: Some(commit.date), ..Tag::default() }, commit))
        };
        Ok(String::from_utf8_lossy(&output.output()?).lines().filter_map(read).collect())
    }

    /// The history of `head`, and that of every tag.
    pub fn commit_graph(&self, head: &Commit) -> Result<CommitGraph, RunError> {
        let options = ["-z", "--format=%H%n%P%n%an%n%ae%n%B", "--tags", &head.0, "--"];
        let output = self.offline(LOG.into_iter().chain(options)).output()?;
        let read = |record: &str| {
            let mut fields = record.splitn(5, '\n').map(str::to_owned);
            Some(LoggedCommit {
                id: fields.next()?,
                parents: fields.next()?.split_whitespace().map(str::to_owned).collect(),
                author: fields.next()?,
                email: fields.next()?,
                message: fields.next()?,
            })
        };
        Ok(CommitGraph::new(String::from_utf8_lossy(&output).split('\0').filter_map(read).collect()))
    }

    /// Every edit of the files at `places` in the history of `head`. Nothing if the clone lacks their old contents.
    pub fn edits(&self, head: &Commit, places: &[PathBuf]) -> Result<Option<Edits>, RunError> {
        let options = ["--format=commit %H", "--no-merges", "--root", "--patch", "--unified=0", "--text"];
        let plain = ["--no-renames", "--no-ext-diff", "--no-textconv", &head.0, "--"];
        let arguments = ["--literal-pathspecs"].into_iter().chain(LOG).chain(options).chain(plain).map(OsStr::new);
        let output = self.offline(arguments.chain(places.iter().map(|place| place.as_os_str()))).try_output()?;
        Ok(output.ok().map(|bytes| Edits(String::from_utf8_lossy(&bytes).into_owned())))
    }

    /// The files in which each commit differs from its first parent. Nothing if the clone lacks their trees.
    pub fn changed_paths(
        &self,
        commits: &[&LoggedCommit],
    ) -> Result<Option<FxHashMap<String, Vec<PathBuf>>>, RunError> {
        let line =
            |it: &&LoggedCommit| it.parents.first().map_or(format!("{}\n", it.id), |p| format!("{} {p}\n", it.id));
        let questions: String = commits.iter().map(line).collect();
        let mut git =
            self.offline(["diff-tree", "--stdin", "--root", "-r", "-z", "--raw", "--no-renames"]).converse()?;
        let input = git.stdin.take();
        let output = thread::scope(|scope| {
            // If git stops reading, its exit status tells.
            scope.spawn(|| input.map(|mut input| input.write_all(questions.as_bytes())));
            git.wait_with_output()
        });
        Ok(output.ok().filter(|output| output.status.success()).map(|output| parse_changed_paths(&output.stdout)))
    }

    pub(super) fn offline<A: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = A>) -> Git {
        // A partial clone would fetch what it lacks, one object at a time.
        self.git(arguments).with("GIT_NO_LAZY_FETCH", Some(OsStr::new("1")))
    }
}

/// Reads what `git ls-remote --tags` prints, or names alone. The tags of the commit `except` are left out.
pub(crate) fn listed_tags(listing: &str, except: Option<&Commit>) -> Vec<Tag> {
    let mut commits = BTreeMap::new();
    for line in listing.lines() {
        let mut fields = line.split_whitespace().rev();
        // An annotated tag has a second line, with its commit.
        let name = fields.next().map(|name| name.trim_start_matches("refs/tags/").trim_end_matches("^{}"));
        commits.extend(name.map(|name| (name, fields.next())));
    }
    commits.retain(|_, commit| except.is_none_or(|except| *commit != Some(except.name())));
    let tag = |name: &str| Tag { name: name.to_owned(), ..Tag::default() };
    commits.into_keys().map(tag).collect()
}

impl Edits {
    /// The lines that each commit added, with `true`, and removed, with `false`.
    pub fn by_commit(&self) -> FxHashMap<&str, Vec<(bool, &str)>> {
        let mut commits: Vec<(&str, Vec<_>)> = Vec::new();
        let mut is_in_hunk = false;
        for line in self.0.lines() {
            match (line.split_at_checked(1), commits.last_mut()) {
                (Some((sign @ ("+" | "-"), text)), Some((_, lines))) if is_in_hunk => lines.push((sign == "+", text)),
                (Some(("@", _)), _) => is_in_hunk = true,
                (Some(("d", _)), _) => is_in_hunk = false,
                _ => commits.extend(line.strip_prefix("commit ").map(|id| (id, Vec::new()))),
            }
        }
        commits.into_iter().collect()
    }
}

/// Each commit's name is followed by pairs of a status, which starts with a colon, and a path.
fn parse_changed_paths(raw: &[u8]) -> FxHashMap<String, Vec<PathBuf>> {
    let mut commits: Vec<(String, Vec<PathBuf>)> = Vec::new();
    let mut fields = raw.split(|&byte| byte == 0);
    while let Some(field) = fields.next() {
        match commits.last_mut() {
            Some((_, paths)) if field.starts_with(b":") => paths.extend(fields.next().map(path_from)),
            _ => commits.push((String::from_utf8_lossy(field).into_owned(), Vec::new())),
        }
    }
    commits.into_iter().collect()
}
