//! The README and the manual against the real binary and the real files.

use std::fs;

use crate::support::history::{FILE, reported, repository};
use crate::support::{BINARY, Project, Run, repository_file};

fn read(path: &str) -> String {
    fs::read_to_string(repository_file(path)).unwrap()
}

#[test]
fn the_demonstration_finds_faults() {
    let readme = read("README.md");
    let command = readme.split("cargo run -- ").nth(1).and_then(|rest| rest.split('#').next()).unwrap();
    let project = Project::new();
    let run = Run::of(project.command(BINARY).current_dir(repository_file("")).args(command.split_whitespace()), b"");
    assert!(run.status == 1 && run.stdout.contains("[identifier-typo]"), "{run:?}");
}

#[test]
fn the_picture_shows_what_the_command_in_it_prints() {
    let drawn = regex::Regex::new("<[^>]*>").unwrap().replace_all(&read("docs/finding.svg"), "").into_owned();
    let (command, shown) = drawn.trim().split_once('\n').unwrap();
    let project = repository(&[(FILE, &read("fixtures/picture/before.md"))]);
    project.write(FILE, read("fixtures/picture/after.md"));
    let run = project.run(&command.split(' ').skip(2).collect::<Vec<_>>());
    assert_eq!(run.stdout.trim(), shown, "tools/picture draws it anew");
}

#[test]
fn the_house_rule_works() {
    let readme = read("README.md");
    let rule = readme.split("```toml\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let text = "## 1.0.0\n\n### Security\n\n- Escape the title\n- Escape the name (CVE-2025-1234)\n";
    assert_eq!(
        reported(Project::with(&[("changelint.toml", rule), (FILE, text)]).check(&[])),
        ["CHANGELOG.md:5 security-cve"]
    );
}

#[test]
fn links_between_pages_lead_to_files() {
    let link = regex::Regex::new(r"\]\(([\w./-]+\.md)[#)]").unwrap();
    let docs = fs::read_dir(repository_file("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in docs.filter(|path| path.is_file()).chain(["README.md", "CONTRIBUTING.md"].map(repository_file)) {
        for target in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            assert!(page.with_file_name(&target[1]).is_file(), "{} links {}", page.display(), &target[1]);
        }
    }
}
