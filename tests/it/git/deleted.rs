//! A changelog that a change deletes or renames.

use crate::support::Project;
use crate::support::history::*;

const SINCE: [&str; 2] = ["--since", "main"];
const NESTED: &str = "kettle/CHANGELOG.md";

fn lost(file: &str) -> Vec<String> {
    vec![format!("{file}:1 release-removed"); 2]
}

fn moved(to: &str) -> Project {
    let project = repository(&[(FILE, OLD)]);
    project.git(&["rm", "--quiet", FILE]);
    project.write(to, OLD);
    project
}

#[test]
fn deleting_it_fails_as_emptying_it_does() {
    let project = repository(&[(FILE, OLD), ("docs/page.md", "")]);
    project.write(FILE, "");
    assert_eq!(reported(project.check(&SINCE)), lost(FILE));
    project.git(&["rm", "--quiet", "--force", FILE]);
    let hook = ["--force-exclude", "--hook", "--pre-commit"];
    for flags in [&SINCE[..], &["--since", "main", FILE], &["--staged", "--fix"], &hook] {
        assert_eq!(reported(project.check(flags)), lost(FILE), "{flags:?}");
    }
    assert_fails(project.check(&["--since", "main", "NEWS.md"]), &["NEWS.md", "cannot read"]);
}

#[test]
fn so_does_renaming_it_to_something_that_is_not_read() {
    for name in ["CHANGELOG.adoc", "docs/story.md", "testdata/CHANGELOG.md"] {
        let project = moved(name);
        assert_eq!(reported(project.check(&SINCE)), lost(FILE), "{name}");
        project.git(&["add", "--all"]);
        assert_eq!(reported(project.check(&["--staged"])), lost(FILE), "{name}");
    }
}

#[test]
fn it_may_move_to_any_file_that_is_read() {
    for name in ["NEWS.md", "docs/changelog.md", "kettle/CHANGELOG.md", "docs/story.md"] {
        let project = moved(name);
        project.write("changelint.toml", "include = ['story.md']");
        project.git(&["add", "--all"]);
        assert_clean(project.check(&SINCE));
    }
}

#[test]
fn a_copy_may_go_and_so_may_a_whole_package() {
    let package = [("kettle/package.json", "{}"), ("kettle/README.md", "")];
    let project = repository(&[&package[..], &[(FILE, OLD), ("docs/changes.md", OLD), (NESTED, OLD)]].concat());
    project.write(FILE, with_entry(OLD, "- Drop the kettle (#20)"));
    project.git(&["rm", "--quiet", "docs/changes.md", NESTED]);
    assert_eq!(reported(project.check(&SINCE)), lost(NESTED));
    assert_clean(project.check(&["--since", "main", FILE]));
    project.git(&["rm", "--quiet", "kettle/package.json"]);
    assert_clean(project.check(&SINCE));
}

#[test]
fn a_file_of_any_name_counts_if_it_is_named_and_a_copy_of_anothers_does_not() {
    let project = repository(&[(FILE, OLD), ("STORY", OLD), ("vendor/lid/CHANGELOG.md", OLD), ("vendor/lid/a.c", "")]);
    project.git(&["rm", "--quiet", "STORY", "vendor/lid/CHANGELOG.md"]);
    assert_clean(project.check(&SINCE));
    project.git(&["rm", "--quiet", FILE]);
    assert_eq!(reported(project.check(&["--since", "main", "STORY"])), lost("STORY"));
}

#[cfg(unix)]
#[test]
fn a_changelog_that_is_a_link_can_be_deleted_at_either_end() {
    for gone in [FILE, "notes/all.md"] {
        let project = repository(&[("notes/all.md", OLD), ("kettle/NEWS.md", ""), ("kettle/a.c", "")]);
        std::os::unix::fs::symlink("notes/all.md", project.path(FILE)).unwrap();
        std::os::unix::fs::symlink("../CHANGELOG.md", project.path(NESTED)).unwrap();
        commit(&project);
        project.git(&["rm", "--quiet", NESTED]);
        assert_clean(project.check(&SINCE));
        commit(&project);
        project.git(&["rm", "--quiet", gone]);
        assert_eq!(reported(project.check(&SINCE)), lost(FILE), "{gone}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_its_place_must_lead_to_its_releases() {
    for (text, expected) in [(OLD, Vec::new()), ("Nothing here.", lost(FILE))] {
        let project = repository(&[(FILE, OLD), ("docs/story.md", text)]);
        std::fs::remove_file(project.path(FILE)).unwrap();
        std::os::unix::fs::symlink("docs/story.md", project.path(FILE)).unwrap();
        assert_eq!(reported(project.check(&SINCE)), expected);
        assert_eq!(reported(project.check(&["--since", "main", FILE])), expected);
    }
}
