//! Turns what the user asks to compare with into commits.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::ops::Bound;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::shell::error::RunError;
use crate::shell::files::{Bounds, format_of, is_changelog_name, read_file};
use crate::shell::git::{Blob, ChangedFiles, Commit, Head, Repository, State, Tree};
use crate::text::{DecodeError, Source, before_conversion};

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

/// How many other changelogs a new one is compared with, to find where its text came from.
const MOST_ORIGINS: usize = 8;

/// A change. Its files are named by their places: their paths from the root of the repository.
pub(crate) struct Revisions {
    pub repository: Repository,
    /// The files that differ from every base.
    pub changed: ChangedFiles,
    /// Whether what is checked lies in the index or a commit, where fixes cannot go.
    pub is_staged: bool,
    head: Head,
    first: Parent,
    /// A merge has more bases than one.
    others: Vec<Parent>,
    /// If a commit is checked while another is checked out, the files of that other one.
    checked_out: Tree,
}

/// One base of the change.
struct Parent {
    commit: Commit,
    files: Tree,
    changed: ChangedFiles,
    /// The changelogs that a new one may have come from.
    origins: Vec<Blob>,
}

impl Revisions {
    pub fn open(base: &BaseRevision) -> Result<Self, RunError> {
        let repository = Repository::find("--since and --staged")?;
        let (head, commits) = base.resolve(&repository)?;
        let mut parents = commits.into_iter().map(|commit| Parent::read(&repository, commit, &head));
        let first = parents.next().ok_or_else(|| RunError::Other("git named no commit to compare with".into()))??;
        let others = parents.collect::<Result<Vec<_>, _>>()?;
        let mut changed = first.changed.clone();
        for other in &others {
            changed.retain(|place, file| {
                let theirs = other.changed.get(place);
                file.base = file.base.take().or_else(|| theirs?.base.clone());
                theirs.is_some()
            });
        }
        let checked_out = match &head {
            Head::Commit(checked) => repository.resolve("HEAD")?.filter(|commit| commit.name() != checked.name()),
            Head::WorkingTree | Head::Index => None,
        };
        let checked_out = checked_out.map(|commit| repository.tree(&commit)).transpose()?.unwrap_or_default();
        Ok(Self {
            repository,
            changed,
            is_staged: !matches!(head, Head::WorkingTree),
            head,
            first,
            others,
            checked_out,
        })
    }

    /// The files in `folder`, also those that the change deletes, named as a search of it would name them.
    pub fn files_under(&self, folder: &Path) -> Result<Vec<PathBuf>, RunError> {
        let place = self.locate(folder)?;
        let inner: BTreeSet<_> = under(&self.first.files, &place).chain(under(&self.first.changed, &place)).collect();
        Ok(inner.into_iter().map(|path| searched(folder, path)).collect())
    }

    /// The same for the files that the change adds or edits.
    pub fn written_under(&self, folder: &Path) -> Vec<PathBuf> {
        self.changed_under(folder, |place| !self.is_gone(place))
    }

    pub fn deleted_under(&self, folder: &Path) -> Vec<PathBuf> {
        self.changed_under(folder, |place| self.is_gone(place))
    }

    fn changed_under(&self, folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let Some(place) = self.repository.locate(folder) else { return Vec::new() };
        let wanted = under(&self.changed, &place).filter(|path| is_wanted(&place.join(path)));
        wanted.map(|path| searched(folder, path)).collect()
    }

    pub fn locate(&self, path: &Path) -> Result<PathBuf, RunError> {
        let cause = "it lies outside the current folder's git repository, so it has no base to compare with";
        let place = self.repository.locate(path).ok_or_else(|| RunError::in_file(path, cause))?;
        if !self.has(&place) {
            self.repository.expect_own(&place, path)?;
        }
        Ok(place)
    }

    /// The commit before the change. Of several, the first.
    pub fn base(&self) -> &Commit {
        &self.first.commit
    }

    /// The newest commit of the change, unless nothing of it is committed.
    pub fn tip(&self) -> Result<Option<Commit>, RunError> {
        let tip = match &self.head {
            Head::Index => None,
            Head::WorkingTree => self.repository.resolve("HEAD")?,
            Head::Commit(commit) => Some(commit.clone()),
        };
        Ok(tip.filter(|tip| tip.name() != self.first.commit.name()))
    }

    pub fn is_gone(&self, place: &Path) -> bool {
        self.state(place) == Some(State::Gone)
    }

    /// Whether there is an ordinary file at `place` after the change.
    pub fn has(&self, place: &Path) -> bool {
        self.state(place).is_some_and(|state| state != State::Gone)
    }

    /// The files in `folder` after the change, from there on.
    pub fn remaining_under<'r>(&'r self, folder: &'r Path) -> impl Iterator<Item = &'r Path> {
        under(&self.first.files, folder)
            .chain(under(&self.first.changed, folder))
            .filter(|it| self.has(&folder.join(it)))
    }

    /// The ordinary files of the first base.
    pub fn files_before(&self) -> impl Iterator<Item = (&PathBuf, &Blob)> {
        self.first.files.iter().filter_map(|(place, blob)| Some((place, blob.as_ref()?)))
    }

    /// The files that differ from the first base.
    pub fn changed_from_first(&self) -> &ChangedFiles {
        &self.first.changed
    }

    /// The links and submodules of the first base.
    pub fn links_before(&self) -> impl Iterator<Item = &PathBuf> {
        self.first.files.iter().filter(|(_, blob)| blob.is_none()).map(|(place, _)| place)
    }

    /// Whether git knows an ordinary file at `place`, before or after the change or in the checkout.
    pub fn knows(&self, place: &Path) -> bool {
        self.state(place).is_some()
    }

    /// Whether the change adds a file at `place`, and does not only rename one to it.
    pub fn adds(&self, place: &Path) -> bool {
        self.changed.get(place).is_some_and(|file| file.base.is_none())
    }

    /// Whether the first base has a file at `place` itself, and not under an earlier name.
    pub fn had(&self, place: &Path) -> bool {
        self.first.files.get(place).is_some_and(Option::is_some)
    }

    /// Whether the bases differ in it, so that merging them is enough to change it.
    pub fn is_merged(&self, place: &Path) -> bool {
        self.others.iter().any(|other| other.blob(place) != self.first.blob(place))
    }

    /// The files that each of the last `count` commits before the change touched, as far as the clone knows.
    pub fn recent_changes(&self, count: usize) -> Vec<Vec<PathBuf>> {
        self.repository.recent_changes(&self.first.commit, count)
    }

    /// The file at `place` after the change, if there is one.
    pub fn head(&self, place: &Path, name: &Path) -> Result<Option<Source>, RunError> {
        let bounds = Bounds::Within(self.repository.root.clone());
        match self.state(place) {
            None | Some(State::Gone) => Ok(None),
            Some(State::Conflicted) => {
                Err(RunError::in_file(name, "it has a merge conflict; resolve it and `git add` it"))
            }
            Some(State::Written) => read_file(name, &bounds).map(Some),
            Some(State::Stored(_)) if !self.is_staged && name.exists() => read_file(name, &bounds).map(Some),
            Some(State::Stored(blob)) => {
                Source::decode(&self.repository.read(&blob)?).map(Some).map_err(|it| RunError::in_file(name, it))
            }
        }
    }

    /// Nothing for a file that git does not know.
    fn state(&self, place: &Path) -> Option<State> {
        let unchanged = || self.first.files.get(place).cloned().flatten().map(State::Stored);
        let foreign = || self.checked_out.get(place)?.as_ref().map(|_| State::Gone);
        self.first.changed.get(place).map(|file| file.state.clone()).or_else(unchanged).or_else(foreign)
    }

    /// The text that each base has of the file at `place`, or of what a link there led to. It is empty where the file is
    /// new. `head` is its text after the change.
    pub fn bases(&self, place: &Path, head: &str) -> Result<Vec<String>, RunError> {
        let was_link = self.first.files.get(place).is_some_and(Option::is_none) && !self.has(place);
        if let Some(blob) = self.first.commit.through_link(place).filter(|_| was_link) {
            return Ok(vec![self.base_text(&blob, head).unwrap_or_default()]);
        }
        let converted = self.converted_from(place);
        let base = |parent: &Parent| match parent.blob(converted.as_deref().unwrap_or(place)) {
            Some(blob) => self.base_text(blob, head),
            None if is_changelog_name(place) => self.origin(parent, head),
            None => Ok(String::new()),
        };
        std::iter::once(&self.first).chain(&self.others).map(base).collect()
    }

    /// The file in another format whose place the one at `place` takes, as `CHANGES.md` may that of `CHANGES.rst`.
    pub fn converted_from(&self, place: &Path) -> Option<PathBuf> {
        let format = format_of(place).filter(|_| is_changelog_name(place) && !self.had(place))?;
        let folder = place.parent()?;
        let beside = under(&self.changed, folder).filter(|name| name.iter().count() == 1 && is_changelog_name(name));
        let mut others =
            beside.filter(|name| format_of(name).is_some_and(|old| old != format)).map(|it| folder.join(it));
        others.find(|other| self.is_gone(other))
    }

    /// A base that cannot be read is no error: the change to `head` may be the one that mends it.
    fn base_text(&self, blob: &Blob, head: &str) -> Result<String, RunError> {
        let bytes = self.repository.read(blob)?;
        Ok(match Source::decode(&bytes) {
            Ok(source) => source.text,
            Err(DecodeError::TooLarge) => String::new(),
            Err(_) => before_conversion(&bytes, head),
        })
    }

    /// The old changelog that most lines of a new one come from. Git sees no rename in a move that is not staged, nor
    /// when old releases move to an archive.
    fn origin(&self, parent: &Parent, text: &str) -> Result<String, RunError> {
        let own = distinct_lines(text);
        for blob in &parent.origins {
            let old = self.base_text(blob, text)?;
            if 3 * distinct_lines(&old).intersection(&own).count() > 2 * own.len() {
                return Ok(old);
            }
        }
        Ok(String::new())
    }
}

impl Parent {
    fn read(repository: &Repository, commit: Commit, head: &Head) -> Result<Self, RunError> {
        let (changed, files) = rayon::join(|| repository.changed_files(&commit, head), || repository.tree(&commit));
        let changed = changed?;
        let mut changelogs: Vec<_> = changed.iter().filter(|(place, _)| is_changelog_name(place)).collect();
        changelogs.sort_by_key(|(_, file)| file.state != State::Gone);
        let origins = changelogs.into_iter().filter_map(|(_, file)| file.base.clone()).take(MOST_ORIGINS).collect();
        Ok(Self { files: files?, commit, changed, origins })
    }

    /// What it has of the file that is at `place` after the change.
    fn blob(&self, place: &Path) -> Option<&Blob> {
        let renamed = self.changed.get(place).and_then(|file| file.base.as_ref());
        renamed.or_else(|| self.files.get(place)?.as_ref())
    }
}

/// The paths in `folder`, from there on.
fn under<'f, T>(files: &'f BTreeMap<PathBuf, T>, folder: &'f Path) -> impl Iterator<Item = &'f Path> {
    let later = files.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
    later.map_while(move |(path, _)| path.strip_prefix(folder).ok())
}

fn searched(folder: &Path, inner: &Path) -> PathBuf {
    folder.strip_prefix(".").unwrap_or(folder).join(inner)
}

/// Without headings, which any two changelogs share.
fn distinct_lines(text: &str) -> FxHashSet<&str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).collect()
}
