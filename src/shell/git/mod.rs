//! Revisions, changed files and their contents, from the user's `git`. It changes nothing in the repository.

mod command;
mod commits;
mod contents;
mod diff;
mod history;
mod releases;

pub(crate) use commits::Commit;
pub(crate) use contents::{Committed, Contents};
pub(crate) use diff::{Blob, ChangedFiles, State, Tree};
pub(crate) use history::listed_tags;
pub(crate) use releases::CommitSummary;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use super::error::RunError;
use super::files::absolute;
use crate::text::MAX_BYTES;
use command::{Git, LOG, line, path_from};

pub(crate) struct Repository {
    /// The top of the working tree, without links.
    pub root: PathBuf,
    /// What `GIT_DIR` names, in a form that holds in any folder.
    git_dir: Option<PathBuf>,
    /// Started when the first file is read.
    contents: Mutex<Option<Contents>>,
}

/// Where the result of a change is.
pub(crate) enum Head {
    /// With the untracked files that are not ignored.
    WorkingTree,
    Index,
    Commit(Commit),
}

impl Repository {
    /// The repository that holds the current folder. `flags` are those that need it.
    pub fn find(flags: &str) -> Result<Self, RunError> {
        let try_output = |git: Git| Ok::<_, RunError>(git.try_output()?.map(|output| path_from(line(&output))));
        let (top, git_dir) =
            (|| Git::new(["rev-parse", "--show-toplevel"]), || Git::new(["rev-parse", "--absolute-git-dir"]));
        let mut root = try_output(top())?.map_err(|stderr_message| {
            RunError::Other(format!(
                "{flags} need a git repository; run changelint in one, or without them (git says: {stderr_message})"
            ))
        })?;
        let named = env::var_os("GIT_DIR").map(|_| try_output(git_dir())).transpose()?.and_then(Result::ok);
        // A worktree's hooks get `GIT_DIR`, with which git takes any folder that they enter for the top.
        if named.is_some() && try_output(git_dir().with("GIT_DIR", None))?.ok() == named {
            root = try_output(top().with("GIT_DIR", None))?.unwrap_or(root);
        }
        Ok(Self { root: real_path(&root), git_dir: named, contents: Mutex::default() })
    }

    /// Where `path`, or what it links to, lies in the working tree. It need not exist.
    pub fn locate(&self, path: &Path) -> Option<PathBuf> {
        real_path(path).strip_prefix(&self.root).ok().map(Path::to_owned)
    }

    /// Fails, for the file that the user knows as `name`, if `place` is or lies in a repository inside this one.
    pub fn expect_own(&self, place: &Path, name: &Path) -> Result<(), RunError> {
        let mut folders = place.ancestors().filter(|folder| !folder.as_os_str().is_empty());
        if folders.any(|folder| self.root.join(folder).join(".git").exists()) {
            let cause = "it lies in a submodule or another repository; run changelint there to check it";
            return Err(RunError::in_file(name, cause));
        }
        Ok(())
    }

    /// What `head` changes in `base`.
    pub fn changed_files(&self, base: &Commit, head: &Head) -> Result<ChangedFiles, RunError> {
        let diff = |sides: &[&str]| {
            let options = ["diff", "--raw", "-z", "--no-abbrev", "--find-renames", "--ignore-submodules=dirty"];
            self.git([&options, sides, &["--"]].concat()).output()
        };
        match head {
            Head::Index => Ok(diff::parse(&diff(&["--cached", &base.0])?, |_| false)),
            Head::Commit(commit) => Ok(diff::parse(&diff(&[&base.0, &commit.0])?, |_| false)),
            Head::WorkingTree => {
                let untracked = || self.git(["ls-files", "-z", "--others", "--exclude-standard"]).output();
                let (tracked, untracked) = rayon::join(|| diff(&[&base.0]), untracked);
                // A sparse checkout has some of its files only in the index.
                let mut files = diff::parse(&tracked?, |path| self.root.join(path).exists());
                // Another repository is listed as a folder.
                for path in untracked?.split(|&byte| byte == 0).filter(|it| !it.is_empty() && !it.ends_with(b"/")) {
                    files.entry(path_from(path)).or_default().state = State::Written;
                }
                Ok(files)
            }
        }
    }

    pub fn tree(&self, commit: &Commit) -> Result<Tree, RunError> {
        Ok(diff::parse_tree(&self.git(["ls-tree", "-r", "-z", &commit.0]).output()?))
    }

    /// The files that `tip` and the commits before it touched, with a merged branch as one commit. It is only evidence,
    /// so a clone that lacks this history gives none, and fetches nothing.
    pub fn recent_changes(&self, tip: &Commit, count: usize) -> Vec<Vec<PathBuf>> {
        let options = ["--first-parent", "-m", "--name-only", "--no-renames", "-z", "--format=%x00"];
        let git = self.offline(LOG.into_iter().chain(options).chain(["-n", &count.to_string(), &tip.0, "--"]));
        diff::parse_log(&git.output().unwrap_or_default())
    }

    /// The messages of the last `count` commits, the newest first and with a NUL after each. They are only evidence too.
    pub fn recent_messages(&self, count: usize) -> String {
        let git = self.git(LOG.into_iter().chain(["-z", "--format=%B", "-n", &count.to_string(), "HEAD", "--"]));
        String::from_utf8_lossy(&git.output_up_to(MAX_BYTES).unwrap_or_default()).into_owned()
    }

    /// The subjects of the commits after `base` up to `tip`, without merges.
    pub fn subjects(&self, base: &Commit, tip: &Commit) -> Vec<String> {
        let range = format!("{}..{}", base.0, tip.0);
        let git = self.offline(LOG.into_iter().chain(["--no-merges", "--format=%s", &range, "--"]));
        String::from_utf8_lossy(&git.output_up_to(MAX_BYTES).unwrap_or_default()).lines().map(str::to_owned).collect()
    }

    /// A reader for the files that the clone has. It fetches none.
    pub fn local_contents(&self) -> Result<Contents, RunError> {
        Contents::start(self.offline(["cat-file", "--batch"]))
    }

    /// Stops one byte past the limit on a file's size, which is enough to refuse it.
    pub fn read(&self, blob: &Blob) -> Result<Vec<u8>, RunError> {
        let mut shared = self.contents.lock().unwrap_or_else(PoisonError::into_inner);
        let mut contents = shared
            .take()
            .map_or_else(|| Contents::start(self.git(["cat-file", "--batch", "--follow-symlinks"])), Ok)?;
        if let Some(bytes) = contents.read(blob) {
            *shared = Some(contents);
            return Ok(bytes);
        }
        drop(contents);
        // Asked for this file alone, git says why it is missing, and can be stopped at the limit.
        self.git(["cat-file", "blob", &blob.0]).output_up_to(MAX_BYTES + 1)
    }

    fn git<A: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = A>) -> Git {
        let work_tree = self.git_dir.as_ref().map(|_| OsStr::new("."));
        let git = Git::new(arguments).in_folder(&self.root);
        git.with("GIT_DIR", self.git_dir.as_deref().map(Path::as_os_str)).with("GIT_WORK_TREE", work_tree)
    }
}

/// `path` with every link in it followed, as far as it exists.
fn real_path(path: &Path) -> PathBuf {
    let mut path = absolute(path);
    // A sparse checkout may lack what a link leads to.
    if !path.exists()
        && let Ok(target) = fs::read_link(&path)
    {
        path = absolute(&real_path(path.parent().unwrap_or(&path)).join(target));
    }
    let resolved = |start: &Path| Some(dunce::canonicalize(start).ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(resolved).map_or_else(|| path.clone(), |real| real.components().collect())
}
