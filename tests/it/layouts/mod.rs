//! The names, folders and dialects in which projects keep their changelogs.

mod dialects;
mod names;
mod release_files;

use crate::support::history::{assert_clean, commit, reported, repository};
use crate::support::{Project, Run};

const CLEAN: &str = "## 1.0.0\n\n- Stop the timer\n";
const TYPO: &str = "## 1.0.0\n\n- Stop teh timer\n";
const NONE: [&str; 0] = [];

fn since_main(project: &Project, flags: &[&str]) -> Run {
    project.check(&[&["--since", "main"], flags].concat())
}
