//! The two versions of each changelog that `--since` and `--staged` compare.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::args::Base;
use super::targets::Target;
use crate::config::is_changelog_name;
use crate::discover::is_foreign;
use crate::failure::Failure;
use crate::git::{Blob, ChangedFile, ChangedFiles, Commit, Repository, State};
use crate::input::{expect_markdown, read_file};
use crate::source::Source;

/// How many other changelogs a new one is compared with, to find where its text came from.
const MOST_ORIGINS: usize = 8;

pub(super) struct Revisions {
    pub repository: Repository,
    pub changed: ChangedFiles,
    pub is_staged: bool,
    /// Absent before the first commit.
    base: Option<Commit>,
}

pub(super) struct Versions {
    /// Empty for a new file.
    pub base: String,
    pub head: Source,
}

impl Revisions {
    pub fn open(base: &Base) -> Result<Self, Failure> {
        let repository = Repository::find()?;
        let (changed, commit) = match base {
            Base::Staged => (repository.staged_files()?, repository.head()?),
            Base::Since(revision) => {
                let commit = repository.merge_base(revision)?;
                (repository.files_changed_since(&commit)?, Some(commit))
            }
        };
        Ok(Self { repository, changed, is_staged: matches!(base, Base::Staged), base: commit })
    }

    /// The changed files in `folder`, deleted ones too, named as a search of it would name them.
    pub fn changed_under(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        let place = self.repository.locate(folder);
        let inner = self.changed.keys().filter_map(move |path| path.strip_prefix(place.as_ref()?).ok());
        let folder = folder.strip_prefix(".").unwrap_or(folder);
        inner.filter(|path| !is_foreign(path)).map(move |path| folder.join(path))
    }

    pub fn locate(&self, path: &Path) -> Result<PathBuf, Failure> {
        let cause = "it lies outside the current folder's git repository, so it has no base to compare with";
        self.repository.locate(path).ok_or_else(|| Failure::in_file(path, cause))
    }

    pub fn is_gone(&self, place: &Path) -> bool {
        self.changed.get(place).is_some_and(|file| file.state == State::Gone)
    }

    /// Nothing if the change leaves the target as it was, or deletes it.
    pub fn of_target(&self, target: &Target) -> Result<Option<Versions>, Failure> {
        let place = self.locate(&target.path)?;
        let changed = self.changed.get(&place);
        // Git's list knows nothing of standard input, nor of a file that it ignores.
        if target.is_standard_input || (target.is_named && changed.is_none()) {
            let head = target.read()?;
            if self.is_staged && !target.is_standard_input {
                return Ok(None);
            }
            let unchanged = || self.base.as_ref().map_or(Ok(None), |base| self.repository.blob_at(base, &place));
            let blob = changed.map_or_else(unchanged, |file| Ok(file.base.clone()))?;
            return Ok(Some(Versions { base: self.base_text(blob.as_ref())?, head }));
        }
        let versions = self.of_changed(&place, &target.path)?;
        versions.iter().try_for_each(|versions| expect_markdown(&target.path, &versions.head.text))?;
        Ok(versions)
    }

    /// The same for the file at `place` in the repository. `name` is what an error calls it.
    pub fn of_changed(&self, place: &Path, name: &Path) -> Result<Option<Versions>, Failure> {
        let Some(ChangedFile { base, state }) = self.changed.get(place) else { return Ok(None) };
        let head = match state {
            State::Gone => return Ok(None),
            State::Conflicted => {
                return Err(Failure::in_file(name, "it has a merge conflict; resolve it and `git add` it"));
            }
            State::Written => read_file(name)?,
            State::Staged(blob) => {
                Source::decode(self.repository.read(blob)?).map_err(|it| Failure::in_file(name, it))?
            }
        };
        let is_new_changelog = base.is_none() && is_changelog_name(place);
        let base = if is_new_changelog { self.origin(&head.text)? } else { self.base_text(base.as_ref())? };
        Ok(Some(Versions { base, head }))
    }

    /// A base that is no text is as good as none: the change may be the one that mends it.
    fn base_text(&self, blob: Option<&Blob>) -> Result<String, Failure> {
        let bytes = blob.map(|blob| self.repository.read(blob)).transpose()?.unwrap_or_default();
        Ok(Source::decode(bytes).map(|source| source.text).unwrap_or_default())
    }

    /// The old changelog that most lines of a new one come from. Git sees no rename in a move that is not staged, nor
    /// when old releases move to an archive.
    fn origin(&self, text: &str) -> Result<String, Failure> {
        let mut candidates: Vec<_> =
            self.changed.iter().filter(|(path, file)| file.base.is_some() && is_changelog_name(path)).collect();
        candidates.sort_by_key(|(_, file)| file.state != State::Gone);
        let own = distinct_lines(text);
        for (_, file) in candidates.into_iter().take(MOST_ORIGINS) {
            let old = self.base_text(file.base.as_ref())?;
            if 3 * distinct_lines(&old).intersection(&own).count() > 2 * own.len() {
                return Ok(old);
            }
        }
        Ok(String::new())
    }
}

/// Without headings, which any two changelogs share.
fn distinct_lines(text: &str) -> FxHashSet<&str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).collect()
}
