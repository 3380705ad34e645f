//! `--since` and `--staged`: what is published stays as it is.

use super::{FILE, check, said, tag, tagged};
use crate::support::Project;
use crate::support::history::{assert_clean, edited};

const NEW: &str = "## 1.2.0 - 2025-03-04\n\n- Add a dark theme\n\n";
const MIDDLE: &str = "## 1.1.0 - 2025-01-07\n\n- Stop the timer\n\n";
const OLD: &str = "## 1.0.0 - 2024-12-03\n\n- Pin a tab\n";

fn project() -> Project {
    tagged(&[(FILE, &[NEW, MIDDLE, OLD].concat())], &[("v1.1.0", "2025-01-07")])
}

#[test]
fn a_deleted_release_is_reported() {
    let project = project();
    project.write(FILE, [NEW, OLD].concat());
    assert_eq!(said(&project.check(&["--since", "HEAD"])), ["error: this change deletes the published release 1.1.0"]);
    project.git(&["add", "--all"]);
    assert_eq!(project.check(&["--staged"]).findings(), ["CHANGELOG.md:5 release-removed"]);
}

#[test]
fn so_is_one_that_is_unreleased_again() {
    let project = project();
    for heading in ["Unreleased", "1.2.0 - Unreleased"] {
        project.write(FILE, [&edited(NEW, "1.2.0 - 2025-03-04", heading), MIDDLE, OLD].concat());
        let message = "error: 1.2.0 was released, but this change makes it unreleased again";
        assert_eq!(said(&check(&project, &["--since", "HEAD"])), [message]);
    }
}

#[test]
fn old_releases_may_move_to_a_file_of_any_name() {
    for archive in ["CHANGELOG-1.x.md", "docs/older.md"] {
        let project = project();
        project.write(FILE, NEW);
        project.write(archive, [MIDDLE, OLD].concat());
        assert_clean(project.check(&["--since", "HEAD"]));
        project.write(archive, OLD);
        assert_eq!(check(&project, &["--since", "HEAD"]).findings(), ["CHANGELOG.md:1 release-removed"]);
    }
}

#[test]
fn only_a_version_without_a_tag_may_be_corrected() {
    let project = project();
    project.write(FILE, [&edited(NEW, "1.2.0", "2.0.0"), MIDDLE, OLD].concat());
    assert_clean(project.check(&["--since", "HEAD"]));
    project.write(FILE, [NEW, &edited(MIDDLE, "1.1.0", "1.0.1"), OLD].concat());
    assert_eq!(project.check(&["--since", "HEAD"]).findings(), ["CHANGELOG.md:5 release-removed"]);
}

#[test]
fn an_undated_top_release_is_published_once_it_has_a_tag() {
    let text = "## 1.1.0\n\n- Stop the timer\n\n## 1.0.0\n\n- Pin a tab\n";
    let project = tagged(&[(FILE, text)], &[("v1.0.0", "2024-12-03")]);
    project.write(FILE, edited(text, "- Stop", "- Add a dark theme\n- Stop"));
    assert_clean(project.check(&["--since", "HEAD"]));
    tag(&project, "v1.1.0", "2025-01-07");
    // That entry came before the tag.
    assert_clean(project.check(&["--since", "HEAD~"]));
    project.write(FILE, edited(&project.read(FILE), "- Stop", "- Sort groups by name\n- Stop"));
    assert_eq!(project.check(&["--since", "HEAD"]).findings(), ["CHANGELOG.md:4 entry-in-released-version"]);
}
