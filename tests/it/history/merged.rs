//! `--release`: the pull requests that no entry cites.

use super::{FILE, check, commit, said, tag, tagged};
use crate::support::Project;
use crate::support::history::assert_clean;

const TEXT: &str = "## 1.1.0\n\n- Add a dark theme (#21)\n\n## 1.0.0\n\n- Pin a tab (#12)\n- Sort groups (#11)\n";

fn squash(project: &Project, path: &str, message: &str) {
    project.write(path, message);
    commit(project, message);
}

fn project(files: &[(&str, &str)]) -> Project {
    let project = tagged(&[&[(FILE, TEXT)], files].concat(), &[]);
    squash(&project, "code", "Tidy up before the tag (#13)");
    tag(&project, "v1.0.0", "2025-01-07");
    squash(&project, "code", "Add a dark theme (#21)");
    project
}

#[test]
fn they_are_one_note_with_their_titles() {
    let project = project(&[]);
    squash(&project, "code", "Stop the timer (#22)");
    for message in [
        "Merge pull request #23 from octocat/trim\n\nTrim titles",
        "Merge branch 'count' into 'main'\n\nCount tabs\n\nSee merge request acme/widget!24",
    ] {
        project.git(&["switch", "--quiet", "--force-create", "topic"]);
        squash(&project, "code", &message.len().to_string());
        project.git(&["switch", "--quiet", "main"]);
        project.git(&["merge", "--quiet", "--no-ff", "--message", message, "topic"]);
    }
    squash(&project, "code", "A direct commit");
    squash(&project, "code", "Mend the theme (#25)\n\nCloses #21");
    squash(&project, "code", "Release 1.1.0 (#26)");
    tag(&project, "v1.1.0", "2025-03-04");
    squash(&project, "code", "Go on after the tag (#27)");
    let run = check(&project, &["--release", "1.1.0"]);
    assert!(
        said(&run).contains(&"note: no entry cites pull requests 22: Stop the timer; 23: Trim titles; 24: Count tabs")
    );
    assert_eq!(run.findings(), ["CHANGELOG.md:1 pr-unlisted", "CHANGELOG.md:1 release-already-tagged"]);
}

#[test]
fn the_kinds_that_the_changelog_does_not_list_are_left_out() {
    let text = format!("## 1.2.0\n\n- Count tabs (#40)\n\n{}", TEXT.replace("(#21)", "(#21, #31, #32, #33)"));
    let project = project(&[(FILE, &text)]);
    for (number, verb) in [(1, "Mend"), (2, "Add"), (3, "Stop")] {
        squash(&project, "code", &format!("{verb} a thing (#3{number})"));
        squash(&project, "lock", &format!("chore(deps): raise a crate (#5{number})"));
        squash(&project, "ci/run", &format!("{verb} the build (#6{number})"));
    }
    tag(&project, "v1.1.0", "2025-02-04");
    squash(&project, "code", "chore: tidy up (#41)");
    squash(&project, "ci/run", "Cache the build (#42)");
    squash(&project, "code", "Trim titles (#43)");
    assert_eq!(said(&check(&project, &["--release", "1.2.0"])), ["note: no entry cites pull request 43: Trim titles"]);
}

#[test]
fn exempt_paths_and_authors_are_left_out() {
    let project =
        project(&[("changelint.toml", "[changes]\nexempt-paths = ['ci/']\nexempt-authors = ['*[bot]', 'octo-cat']\n")]);
    squash(&project, "ci/run", "Cache the build (#22)");
    for (number, author) in
        [(23, "renovate[bot] <bot@example.com>"), (24, "Test <7+octo-cat@users.noreply.github.com>")]
    {
        squash(&project, "code", &format!("Bump a crate (#{number})"));
        project.git(&["commit", "--quiet", "--amend", "--no-edit", "--author", author]);
    }
    assert_clean(check(&project, &["--release", "1.1.0"]));
}

#[test]
fn a_project_that_does_not_cite_gets_none() {
    let project = project(&[]);
    project.write(FILE, "## 1.1.0\n\n- Add a dark theme\n\n## 1.0.0\n\n- Pin a tab\n");
    assert_clean(check(&project, &["--release", "1.1.0"]));
}

#[test]
fn in_a_workspace_only_the_commits_of_the_package_count() {
    let project = project(&[("lid/CHANGELOG.md", TEXT)]);
    tag(&project, "lid-v1.0.0", "2025-01-09");
    squash(&project, "lid/code", "Close the lid (#22)");
    squash(&project, "code", "Stop the timer (#23)");
    assert_eq!(
        said(&check(&project, &["--release", "lid-v1.1.0"])),
        ["note: no entry cites pull request 22: Close the lid"]
    );
    assert_eq!(
        said(&check(&project, &["--release", "v1.1.0"])),
        ["note: no entry cites pull request 23: Stop the timer"]
    );
}

#[test]
fn a_title_stays_text_in_every_format() {
    let project = project(&[]);
    squash(&project, "code", "\u{1b}[2J##[error]<b>x</b> @octocat [a](b)\r::stop-commands::x (#22)");
    for format in ["pretty", "concise", "github", "json", "sarif", "gitlab", "junit", "markdown"] {
        let output = project.run(&["check", "--release", "1.1.0", "--format", format]).stdout;
        assert!(output.contains("request 22"), "{format}: {output}");
        assert!(!output.contains(['\u{1b}', '\r']) && !output.contains("\n::stop"), "{format}: {output}");
        let is_raw = |text: &str, formats: &[&str]| formats.contains(&format) && output.contains(text);
        assert!(!is_raw("##[", &["pretty", "concise", "github"]), "{format}: {output}");
        assert!(!is_raw("<b>", &["junit", "markdown"]) && !is_raw("[a](b)", &["markdown"]), "{format}: {output}");
    }
}
