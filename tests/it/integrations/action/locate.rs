//! The step that decides whether to build. tests/external has it download a release.

use std::os::unix::fs::symlink;
use std::path::Path;

use crate::support::{BINARY, Project, Run, repository_file};

const SOURCES: [&str; 5] = ["Cargo.toml", "Cargo.lock", "build.rs", "rules/links/a rule.toml", "src/main.rs"];

/// The step's outputs, with `project` as the action's own checkout.
fn locate(project: &Project, is_installed: bool) -> String {
    let path = std::env::var_os("PATH").unwrap();
    let others = std::env::split_paths(&path).filter(|folder| !folder.join("changelint").exists());
    let installed = Path::new(BINARY).parent().filter(|_| is_installed).map(Path::to_owned);
    project.write("output", "");
    if !project.path("integrations").exists() {
        symlink(repository_file("integrations"), project.path("integrations")).unwrap();
    }
    let mut command = project.command("bash");
    command
        .arg(repository_file("integrations/action/locate"))
        .env("PATH", std::env::join_paths(others.chain(installed)).unwrap())
        .env("GITHUB_ACTION_PATH", project.path(""))
        .envs([("GITHUB_OUTPUT", "output"), ("GITHUB_PATH", "path")])
        .envs([("RUNNER_TEMP", "/scratch"), ("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64")]);
    let run = Run::of(&mut command, b"");
    assert_eq!(run.status, 0, "{}", run.stderr);
    project.read("output")
}

#[test]
fn a_binary_on_the_path_is_not_built_again() {
    assert_eq!(locate(&Project::new(), true), "");
}

#[test]
fn the_cache_key_follows_the_sources_and_nothing_else() {
    let project = Project::with(&SOURCES.map(|path| (path, "old")));
    let mut outputs = locate(&project, false);
    assert!(outputs.ends_with("\nroot=/scratch/changelint\n"), "{outputs}");
    assert_eq!(project.read("path"), "/scratch/changelint/bin\n");
    project.write("README.md", "new");
    assert_eq!(locate(&project, false), outputs);
    for path in SOURCES {
        project.write(path, "new");
        let before = std::mem::replace(&mut outputs, locate(&project, false));
        assert_ne!(outputs, before, "{path}");
    }
}
