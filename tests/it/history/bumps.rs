//! A change that moves the manifest's version or the changelog's, and not the other.

use super::{FILE, commit, empty_repository, said};
use crate::support::Project;
use crate::support::history::assert_clean;

const SINCE: [&str; 2] = ["--since", "HEAD"];

fn declare(project: &Project, version: &str) {
    project.write("package.json", format!("{{\n\"name\": \"kettle\",\n\"version\": \"{version}\"\n}}\n"));
}

fn add_heading(project: &Project, heading: &str) {
    project
        .write(FILE, format!("## {heading}\n\n- Go on to step {}\n\n{}", project.read(FILE).len(), project.read(FILE)));
}

/// At 1.2.0.
fn project(is_together: bool) -> Project {
    let project = empty_repository();
    project.write(FILE, "");
    for version in ["1.0.0", "1.1.0", "1.2.0"] {
        add_heading(&project, version);
        if !is_together {
            commit(&project, "Write the notes");
        }
        declare(&project, version);
        commit(&project, "Release");
    }
    project
}

#[test]
fn either_half_is_reported_where_the_project_moves_both() {
    let project = project(true);
    declare(&project, "1.3.0");
    assert_eq!(said(&project.check(&SINCE)), ["warning: the newest release is 1.2.0, but package.json says 1.3.0"]);
    add_heading(&project, "1.3.0");
    assert_clean(project.check(&SINCE));
    declare(&project, "1.2.0");
    assert_eq!(said(&project.check(&SINCE)), ["warning: the newest release is 1.3.0, but package.json says 1.2.0"]);
    project.git(&["add", "--all"]);
    assert!(said(&project.check(&["--staged"]))[0].starts_with("note: "));
    commit(&project, "Write the notes");
    project.write("package.json", project.read("package.json").replace("kettle", "pot"));
    assert_clean(project.check(&SINCE));
}

#[test]
fn a_project_that_moves_them_one_by_one_may_go_on() {
    let project = project(false);
    add_heading(&project, "1.3.0");
    assert_clean(project.check(&SINCE));
}

#[test]
fn a_version_under_way_and_a_broken_manifest_draw_nothing() {
    let project = project(true);
    for version in ["1.3.0-dev", "1.2.0.9000"] {
        declare(&project, version);
        assert_clean(project.check(&SINCE));
    }
    declare(&project, "1.3.0");
    add_heading(&project, "1.3.0 (unreleased)");
    assert_clean(project.check(&SINCE));
    project.write("package.json", "{");
    assert_clean(project.check(&SINCE));
}

#[test]
fn a_clone_that_cannot_show_the_habit_gives_a_note() {
    let (origin, clone) = (project(false), Project::new());
    clone.git(&["clone", "--quiet", "--depth=1", &format!("file://{}", origin.path("").display()), "."]);
    declare(&clone, "1.3.0");
    assert_eq!(said(&clone.check(&SINCE)), ["note: the newest release is 1.2.0, but package.json says 1.3.0"]);
}
