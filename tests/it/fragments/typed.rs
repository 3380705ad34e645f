//! Entries that are typed into a changelog which a tool writes.

use crate::support::Project;
use crate::support::history::*;

const GENERATED: &str = "# Changelog\n\n## Unreleased\n\n<!-- towncrier release notes start -->\n\n\
                         ## 1.0.0 - 2025-01-10\n\n- Pin a tab.\n";
const TOWNCRIER: (&str, &str) = ("towncrier.toml", "[tool.towncrier]\ndirectory = 'news'\nfilename = 'CHANGELOG.md'\n");
const TYPED: [&str; 2] = ["CHANGELOG.md:5 entry-bypasses-fragments", "core.py:1 entry-required"];

fn project(changelog: &str) -> Project {
    repository(&[(FILE, changelog), TOWNCRIER, ("news/7.bugfix.md", "Close a file.\n")])
}

/// The findings of a change to the code and to the changelog.
fn with_changelog(project: &Project, text: &str) -> Vec<String> {
    project.write("core.py", "quiet = True\n");
    project.write(FILE, text);
    reported(project.check(&["--since", "main", "--require-entry"]))
}

#[test]
fn a_typed_entry_is_reported_and_does_not_count() {
    let project = project(GENERATED);
    assert_eq!(with_changelog(&project, &with_entry(GENERATED, "- Add a quiet mode.")), TYPED);
    assert!(project.run(&["check", "--since", "main", "--pr", "9"]).stdout.contains("news/9.TYPE.md"));
    project.write("changelint.toml", "[rules]\nentry-bypasses-fragments = 'off'");
    assert_clean(project.check(&["--since", "main", "--require-entry"]));
}

#[test]
fn the_release_writes_to_the_changelog() {
    let release = edited(GENERATED, "## 1.0.0", "## 1.1.0 - 2025-02-01\n\n- Close a file.\n\n## 1.0.0");
    assert_eq!(with_changelog(&project(GENERATED), &release), [""; 0]);
    assert_eq!(with_changelog(&project(GENERATED), &release.replace("- 2025-02-01", "(TBD)")), [""; 0]);
    let gathered = project(GENERATED);
    gathered.git(&["rm", "--quiet", "news/7.bugfix.md"]);
    assert_eq!(with_changelog(&gathered, &with_entry(GENERATED, "- Close a file.")), [""; 0]);
}

#[test]
fn a_project_may_habitually_do_both() {
    let mixed = with_entry(GENERATED, "- Add a dark theme.");
    assert_eq!(with_changelog(&project(&mixed), &with_entry(&mixed, "- Add a quiet mode.")), [""; 0]);

    let (project, mut text) = (project(GENERATED), GENERATED.to_owned());
    for entry in ["- Sort the groups.\n", "- Trim all titles.\n"] {
        text += entry;
        project.write(FILE, &text);
        project.write("core.py", entry);
        commit(&project);
    }
    assert_eq!(with_changelog(&project, &with_entry(&text, "- Add a quiet mode.")), [""; 0]);
}

#[test]
fn changesets_writes_the_changelog_of_each_package() {
    let (file, old) = ("packages/kettle/CHANGELOG.md", "# kettle\n\n## 1.0.0\n\n- Pin a tab.\n");
    let project = repository(&[
        ("package.json", r#"{"private":true,"workspaces":["packages/*"]}"#),
        ("packages/kettle/package.json", r#"{"name":"kettle"}"#),
        (".changeset/config.json", "{}"),
        (file, old),
    ]);
    project.write("packages/kettle/index.js", "");
    project.write(file, edited(old, "## 1.0.0", "## Unreleased\n\n- Add a quiet mode.\n\n## 1.0.0"));
    assert_eq!(reported(project.check(&["--since", "main"])), [format!("{file}:5 entry-bypasses-fragments")]);
}

#[test]
fn a_fragment_that_was_left_behind_may_join_its_published_release() {
    let project = project(GENERATED);
    project.write(FILE, edited(GENERATED, "- Pin a tab.\n", "- Pin a tab.\n- Close a file.\n"));
    project.write("core.py", "changed");
    assert_eq!(project.check(&["--since", "main"]).status, 1);
    project.git(&["rm", "--quiet", "news/7.bugfix.md"]);
    assert_eq!(project.check(&["--since", "main"]).status, 0);
}
