//! Revisions, changed files and their contents, from the user's `git`. It changes nothing in the repository.

mod command;
mod diff;

pub(crate) use diff::{Blob, ChangedFile, ChangedFiles, State};

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::failure::Failure;
use crate::paths::absolute;
use crate::source::MAX_BYTES;
use command::{Git, line, path_from};

const DEEPEN: &str = "fetch more history with `git fetch --unshallow`, or set `fetch-depth: 0` for actions/checkout";

pub(crate) struct Repository {
    /// The top of the working tree, without links.
    pub root: PathBuf,
    /// What `GIT_DIR` names, in a form that holds in any folder.
    git_dir: Option<PathBuf>,
}

/// The full name of a commit, which git cannot take for an option.
pub(crate) struct Commit(String);

impl Repository {
    /// The repository that holds the current folder.
    pub fn find() -> Result<Self, Failure> {
        let ask = |git: Git| Ok::<_, Failure>(git.ask()?.map(|output| path_from(line(&output))));
        let (top, git_dir) =
            (|| Git::new(["rev-parse", "--show-toplevel"]), || Git::new(["rev-parse", "--absolute-git-dir"]));
        let mut root = ask(top())?.map_err(|complaint| {
            Failure::Other(format!(
                "--since and --staged need a git repository; run changelint in one, or without them (git says: {complaint})"
            ))
        })?;
        let named = env::var_os("GIT_DIR").map(|_| ask(git_dir())).transpose()?.and_then(Result::ok);
        // A worktree's hooks get `GIT_DIR`, with which git takes any folder that they enter for the top.
        if named.is_some() && ask(git_dir().with("GIT_DIR", None))?.ok() == named {
            root = ask(top().with("GIT_DIR", None))?.unwrap_or(root);
        }
        Ok(Self { root: real_path(&root), git_dir: named })
    }

    /// Where `path`, or what it links to, lies in the working tree. It need not exist.
    pub fn locate(&self, path: &Path) -> Option<PathBuf> {
        real_path(path).strip_prefix(&self.root).ok().map(Path::to_owned)
    }

    /// Nothing before the first commit.
    pub fn head(&self) -> Result<Option<Commit>, Failure> {
        self.resolve("HEAD")
    }

    /// The commit where HEAD left `revision`.
    pub fn merge_base(&self, revision: &str) -> Result<Commit, Failure> {
        let failure = |cause: &str, remedy: &str| {
            let is_shallow = line(&self.git(["rev-parse", "--is-shallow-repository"]).output()?) == b"true";
            let shallow = if is_shallow { format!("; this clone is shallow, so {DEEPEN}") } else { String::new() };
            Err(Failure::Other(format!("{cause}{remedy}{shallow}")))
        };
        let Some(head) = self.head()? else {
            return failure("there is no commit yet to compare with", "; use --staged for a first commit");
        };
        let Some(other) = self.resolve(revision)? else {
            return failure(&format!("unknown revision `{revision}`"), "; check its name, or get it with `git fetch`");
        };
        match self.git(["merge-base", &other.0, &head.0]).ask()? {
            Ok(output) => Ok(Commit(String::from_utf8_lossy(line(&output)).into_owned())),
            Err(_) => failure(
                &format!("`{revision}` and HEAD have no merge base"),
                "; name a revision that shares HEAD's history",
            ),
        }
    }

    /// What the index changes in HEAD.
    pub fn staged_files(&self) -> Result<ChangedFiles, Failure> {
        Ok(diff::parse(&self.diff("--cached")?, true))
    }

    /// What the working tree changes in `base`, with the untracked files that are not ignored.
    pub fn files_changed_since(&self, base: &Commit) -> Result<ChangedFiles, Failure> {
        let mut files = diff::parse(&self.diff(&base.0)?, false);
        let untracked = self.git(["ls-files", "-z", "--others", "--exclude-standard"]).output()?;
        // Another repository is listed as a folder.
        for path in untracked.split(|&byte| byte == 0).filter(|path| !path.is_empty() && !path.ends_with(b"/")) {
            files.entry(path_from(path)).or_default().state = State::Written;
        }
        Ok(files)
    }

    /// The content of the file at `path` in `commit`, if there is one.
    pub fn blob_at(&self, commit: &Commit, path: &Path) -> Result<Option<Blob>, Failure> {
        let arguments = ["--literal-pathspecs", "ls-tree", "-z", &commit.0, "--"].map(OsStr::new);
        let output = self.git(arguments.into_iter().chain([path.as_os_str()])).output()?;
        let listing = String::from_utf8_lossy(&output);
        let parts: Vec<_> = listing.split([' ', '\t']).take(3).collect();
        Ok(if let [mode, _, id] = parts[..] { Blob::new(mode, id) } else { None })
    }

    /// Stops one byte past the limit on a file's size, which is enough to refuse it.
    pub fn read(&self, blob: &Blob) -> Result<Vec<u8>, Failure> {
        self.git(["cat-file", "blob", &blob.0]).output_up_to(MAX_BYTES + 1)
    }

    fn resolve(&self, revision: &str) -> Result<Option<Commit>, Failure> {
        if revision.is_empty() || revision.starts_with(['-', '^']) {
            return Ok(None);
        }
        let answer = self.git(["rev-parse", "--verify", "--quiet", &format!("{revision}^{{commit}}")]).ask()?;
        Ok(answer.ok().map(|output| Commit(String::from_utf8_lossy(line(&output)).into_owned())))
    }

    fn diff(&self, side: &str) -> Result<Vec<u8>, Failure> {
        self.git(["diff", "--raw", "-z", "--no-abbrev", "--find-renames", "--ignore-submodules=dirty", side, "--"])
            .output()
    }

    fn git<A: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = A>) -> Git {
        let work_tree = self.git_dir.as_ref().map(|_| self.root.as_os_str());
        let git = Git::new(arguments).in_folder(&self.root);
        git.with("GIT_DIR", self.git_dir.as_deref().map(Path::as_os_str)).with("GIT_WORK_TREE", work_tree)
    }
}

/// `path` with every link in it followed, as far as it exists.
fn real_path(path: &Path) -> PathBuf {
    let path = absolute(path);
    let resolved = |start: &Path| Some(fs::canonicalize(start).ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(resolved).map_or_else(|| path.clone(), |real| real.components().collect())
}
