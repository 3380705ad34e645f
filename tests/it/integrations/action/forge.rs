//! A repository as GitHub holds it, and a job's checkout of it.

use std::path::Path;
use std::process::Command;

use super::manifest;
use crate::support::{BINARY, Project, Run, repository_file};

/// It has one old fault, which no change should be blamed for.
pub const CHANGELOG: &str = "\
# Changelog

## Unreleased

- Keep the scroll position (#15)
- Add a dark theme (#14)
- Sort groups by name (#13)

## 1.0.0

- Trim spaces from titles (#12)
- Show the mesage in full (#11)
- Wrap long lines (#10)
";
pub const GOOD: &str = "- Stop the timer (#42)";
pub const BAD: &str = "- Stop the timer when we recieve a reply (#42)";
pub const MERGE_REF: &str = "refs/pull/42/merge";

/// The repository is `origin`, and the job's workspace is `work`.
pub struct Forge {
    pub project: Project,
}

/// A file under fixtures/events, and the commits that its 111… and 222… stand for. Its 444… is the event's commit.
pub struct Event<'e> {
    pub file: &'e str,
    pub base: &'e str,
    pub head: &'e str,
}

impl Forge {
    pub fn new() -> Self {
        let forge = Self { project: Project::with(&[("origin/CHANGELOG.md", CHANGELOG)]) };
        forge.origin(&["init", "--initial-branch=main"]);
        forge.origin(&["config", "uploadpack.allowAnySHA1InWant", "true"]);
        forge.commit();
        forge.commit();
        forge
    }

    pub fn origin(&self, arguments: &[&str]) -> String {
        self.project.git(&[&["-C", "origin"], arguments].concat())
    }

    pub fn work(&self, arguments: &[&str]) -> String {
        self.project.git(&[&["-C", "work"], arguments].concat())
    }

    pub fn commit(&self) -> String {
        self.origin(&["add", "--all"]);
        self.origin(&["commit", "--allow-empty", "--message=Change"]);
        self.origin(&["rev-parse", "HEAD"])
    }

    pub fn commit_file(&self, path: &str, text: &str) -> String {
        self.project.write(format!("origin/{path}"), text);
        self.commit()
    }

    /// Commits `entry` as line 5 of the changelog.
    pub fn commit_entry(&self, entry: &str) -> String {
        let text = self.project.read("origin/CHANGELOG.md");
        self.commit_file("CHANGELOG.md", &text.replacen("- ", &format!("{entry}\n- "), 1))
    }

    /// Gives the base and the head. As with a fork, no branch of the repository holds the commits.
    pub fn open_pull_request(&self, change: impl FnOnce(&Self) -> String) -> (String, String) {
        let base = self.origin(&["rev-parse", "main"]);
        self.origin(&["switch", "--detach"]);
        change(self);
        let head = self.commit();
        self.origin(&["update-ref", "refs/pull/42/head", &head]);
        self.origin(&["switch", "main"]);
        (base, head)
    }

    /// Makes GitHub's trial merge of the pull request into today's main.
    pub fn merge(&self) -> String {
        self.origin(&["switch", "--detach", "main"]);
        self.origin(&["merge", "--no-ff", "--no-edit", "refs/pull/42/head"]);
        self.origin(&["update-ref", MERGE_REF, "HEAD"]);
        self.origin(&["switch", "main"]);
        self.origin(&["rev-parse", MERGE_REF])
    }

    /// What actions/checkout does by default: one commit, and no branch.
    pub fn check_out(&self, reference: &str) {
        let commit = self.fetch(reference, "--no-filter");
        self.work(&["checkout", "--force", &commit]);
    }

    /// What it does with `sparse-checkout`: no folder, and no file's content until that is read.
    pub fn check_out_sparsely(&self, reference: &str) {
        self.origin(&["config", "uploadpack.allowFilter", "true"]);
        let commit = self.fetch(reference, "--filter=blob:none");
        self.work(&["sparse-checkout", "set", "--cone", ".github"]);
        self.work(&["checkout", "--force", &commit]);
    }

    fn fetch(&self, reference: &str, filter: &str) -> String {
        let commit = self.origin(&["rev-parse", reference]);
        self.project.git(&["init", "work"]);
        self.work(&["remote", "add", "origin", &format!("file://{}", self.project.path("origin").display())]);
        self.work(&[
            "fetch",
            "--no-tags",
            "--depth=1",
            filter,
            "origin",
            &format!("+{commit}:refs/remotes/checked-out"),
        ]);
        commit
    }

    /// The action's last step, for an event on `reference`.
    pub fn step(&self, event: &Event<'_>, reference: &str, inputs: &[(&str, &str)]) -> Command {
        let payload =
            std::fs::read_to_string(repository_file(&format!("fixtures/events/{}.json", event.file))).unwrap();
        let payload = payload.replace(&"1".repeat(40), event.base).replace(&"2".repeat(40), event.head);
        let commit = self.origin(&["rev-parse", reference]);
        let payload = payload.replace(&"4".repeat(40), &commit);
        let folder = Path::new(BINARY).parent().unwrap().display();
        self.project.write("summary.md", "");
        let mut command = self.project.command("bash");
        command
            .args(["--noprofile", "--norc", "-eo", "pipefail", "-c", manifest::script()])
            .current_dir(self.project.path("work"))
            .envs(manifest::environment(&serde_json::from_str(&payload).unwrap(), inputs))
            .env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()))
            .env("GITHUB_ACTION_PATH", repository_file(""))
            .env("GITHUB_EVENT_NAME", event.file.split('-').next().unwrap())
            .env("GITHUB_REF", reference)
            .env("GITHUB_SHA", commit)
            .env("RUNNER_TEMP", self.project.path(""))
            .env("GITHUB_SERVER_URL", "https://github.example")
            .env("GITHUB_STEP_SUMMARY", self.project.path("summary.md"))
            .env("GITHUB_WORKSPACE", self.project.path("work"));
        command
    }

    pub fn run(&self, event: &Event<'_>, reference: &str, inputs: &[(&str, &str)]) -> Run {
        Run::of(&mut self.step(event, reference, inputs), b"")
    }
}

/// Asserts the exit status, and each annotation as `path:line rule`.
#[track_caller]
pub fn assert_annotates(run: &Run, status: i32, expected: &[&str]) {
    let shape =
        regex::Regex::new(r"^::(?:error|warning|notice) file=([^,]+),line=(\d+),.*title=changelint \(([a-z-]+)\)::")
            .unwrap();
    let short = |line: &str| {
        shape.captures(line).map_or(line.to_owned(), |parts| format!("{}:{} {}", &parts[1], &parts[2], &parts[3]))
    };
    assert_eq!(run.stdout.lines().map(short).collect::<Vec<_>>(), expected, "{}", run.stderr);
    assert_eq!(run.status, status, "{}", run.stderr);
}

/// Asserts that the step stopped with an error annotation that says `cause`.
#[track_caller]
pub fn assert_stops(run: &Run, cause: &str) {
    assert_eq!(run.status, 2, "{run:?}");
    assert!(run.stderr.lines().any(|line| line.starts_with("::error ") && line.contains(cause)), "{run:?}");
}
