//! The README and the manual against the real binary and the real files.

mod common;

use std::fs;

use common::{BINARY, Project, Run, repository_file};

#[test]
fn the_demonstration_prints_the_diagnostic_in_the_readme() {
    let readme = fs::read_to_string(repository_file("README.md")).unwrap();
    let shown = readme.split("```text\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let command = readme.split("cargo run -- ").nth(1).and_then(|rest| rest.split('#').next()).unwrap();
    let project = Project::new();
    let run = Run::of(project.command(BINARY).current_dir(repository_file("")).args(command.split_whitespace()), b"");
    assert_eq!(run.status, 1);
    assert!(run.stdout.contains(shown), "{}", run.stdout);
}

#[test]
fn links_between_pages_lead_to_files() {
    let link = regex::Regex::new(r"\]\(([\w./-]+\.md)[#)]").unwrap();
    let docs = fs::read_dir(repository_file("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in docs.filter(|path| path.is_file()).chain([repository_file("README.md")]) {
        for target in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            assert!(page.with_file_name(&target[1]).is_file(), "{} links {}", page.display(), &target[1]);
        }
    }
}
