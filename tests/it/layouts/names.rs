//! Which files a search takes, and what it says of those that it cannot read.

use super::*;

/// Whether a search reads `path`, beside a changelog that it always does.
fn is_taken(path: &str, text: &str) -> bool {
    let run = Project::with(&[("CHANGELOG.md", CLEAN), (path, text)]).check(&[]);
    assert!(run.status < 2, "{run:?}");
    run.stderr.contains("in 2 files") || !run.findings().is_empty()
}

#[test]
fn a_name_without_a_format_and_an_archive_need_releases() {
    for path in ["CHANGES", "NEWS.txt", "History", "NEWS.1.md", "CHANGES-2.x.rst", "HISTORY_old.md", "NEWS.1"] {
        assert!(is_taken(path, "1.0.0\n=====\n\n- Stop teh timer\n"), "{path}");
        assert!(!is_taken(path, "Stop teh timer\n"), "{path}");
    }
    for path in ["news.1.html", "history-api.md", "changes.snapshot.txt", "notes/1.0.0.md", ".changes/v1.0.0.md"] {
        assert!(!is_taken(path, TYPO), "{path}");
    }
    assert!(!is_taken("NEWS", "Version 1.0.0\n\n* Stop teh timer\n"));
}

#[test]
fn the_text_shows_the_format_where_the_name_and_the_settings_do_not() {
    let project = Project::with(&[("NEWS", "1.0.0\n=====\n\nFixed\n~~~~~\n\n- Stop ``teh timer` (:pr:`12`\n")]);
    assert!(project.check(&[]).stdout.contains("[rst-"));
    project.write("changelint.toml", "format = 'markdown'");
    assert!(!project.check(&[]).stdout.contains("[rst-"));
}

#[test]
fn a_page_of_the_site_is_no_changelog() {
    for text in ["```{include} ../CHANGELOG.md\n```\n", "{{#include ../CHANGELOG.md}}\n", "--8<-- \"CHANGELOG.md\"\n"] {
        assert!(!is_taken("guide/changelog.md", text), "{text}");
    }
    let concept = "# Changelog\n\nIt lists teh changes.\n";
    assert!(!is_taken("docs/concepts/changelog.md", concept) && is_taken("docs/changelog.md", concept));
    assert!(
        !is_taken("announce/release-1.0.0.md", "# 1.0.0\n\nIt is out.\n\n- octocat\n")
            && is_taken("announce/release-1.0.0.md", TYPO)
    );
}

#[test]
fn copies_fixtures_and_templates_are_passed_over_unless_they_are_asked_for() {
    for folder in ["vendor/lib", "third_party/lib", "a/tests/case/in", "test/fixtures", "__fixtures__", "app-template"]
    {
        let path = format!("{folder}/CHANGELOG.md");
        let (project, found) = (Project::with(&[("CHANGELOG.md", CLEAN), (&path, TYPO)]), [format!("{path}:3 typo")]);
        assert_clean(project.check(&[]));
        assert_clean(project.check(&["--force-exclude", &path]));
        assert_eq!(reported(project.check(&[&path])), found);
        assert_eq!(reported(project.check(&[folder])), found);
        project.write("changelint.toml", format!("include = ['{path}']"));
        assert_eq!(reported(project.check(&[])), found);
    }
    let package = Project::with(&[("packages/test/CHANGELOG.md", TYPO), ("packages/test/package.json", "{}")]);
    assert_eq!(reported(package.check(&[])), ["packages/test/CHANGELOG.md:3 typo"]);
}

#[test]
fn a_fixture_is_no_entry_and_its_loss_is_no_fault() {
    let project = repository(&[("CHANGELOG.md", CLEAN), ("tests/old/CHANGELOG.md", CLEAN), ("tests/old/a.c", "")]);
    project.git(&["rm", "--quiet", "tests/old/CHANGELOG.md"]);
    project.write("tests/new/.changeset/a.md", "---\nwidget: patch\n---\n\nStop teh timer.\n");
    assert_clean(since_main(&project, &[]));
    assert_eq!(reported(since_main(&project, &["--require-entry"])), ["CHANGELOG.md:1 entry-required"]);
}

#[cfg(unix)]
#[test]
fn a_file_and_a_link_to_it_are_checked_once() {
    let project = Project::with(&[("CHANGELOG.md", TYPO), ("A/main.c", "")]);
    std::os::unix::fs::symlink("../CHANGELOG.md", project.path("A/CHANGELOG.md")).unwrap();
    assert_eq!(reported(project.check(&[])), ["CHANGELOG.md:3 typo"]);
}

#[test]
fn a_change_to_a_changelog_that_cannot_be_read_says_so() {
    let plain = "Version 1.0.0\n\n* Stop the timer\n";
    let debian = "widget (1.0.0) unstable; urgency=low\n";
    for (path, text) in [("NEWS", plain), ("CHANGES.adoc", "== 1.0.0\n"), ("debian/changelog", debian)] {
        let project = repository(&[("CHANGELOG.md", CLEAN), (path, text)]);
        assert!(!since_main(&project, &[]).stderr.contains(path));
        project.write(path, format!("{text}* Add a theme\n"));
        let run = since_main(&project, &[]);
        let said = run.stderr.lines().filter(|line| line.contains(path) && line.ends_with("so it was not checked"));
        assert_eq!((run.status, said.count()), (0, 1), "{run:?}");
        project.git(&["rm", "--quiet", "--force", path]);
        assert_clean(since_main(&project, &[]));
    }
    let project = repository(&[("CHANGELOG.md", CLEAN)]);
    project.write("bin/changelog", "#!/bin/sh\ngit log\n");
    assert!(!since_main(&project, &[]).stderr.contains("not checked"));
}

#[test]
fn a_named_file_without_a_release_or_an_entry_says_so() {
    let project = Project::with(&[("README.md", "# Widget\n\nIt has a timer.\n"), ("notes.md", "- Stop the timer\n")]);
    let run = project.check(&["README.md", "notes.md"]);
    assert!(
        run.stderr.contains("README.md: it has no release and no entry") && !run.stderr.contains("notes.md"),
        "{run:?}"
    );
}
