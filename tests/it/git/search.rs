//! Which files are taken for changelogs, and that only those are counted as checked.

use crate::support::history::*;
use crate::support::{BINARY, Project, Run};

const TYPO: &str = "- Show a seperate icon (#20)";
const PROCEDURE: &str = "# Releasing\n\n## main\n\n- Recieve the keys\n\n## 2. Tag it\n\n- Push v1.2.0\n";

#[test]
fn a_name_that_only_starts_with_release_needs_releases() {
    let page = "docs/release-process.md";
    let project = repository(&[(page, PROCEDURE), ("RELEASE.md", PROCEDURE)]);
    assert_fails(project.check(&[]), &["no changelog found"]);
    assert_clean(project.check(&["--force-exclude", page]));
    assert!(reported(project.check(&[page])).contains(&format!("{page}:5 typo")));

    project.write("RELEASES.md", "## 1.0.0\n\n- Recieve a tab\n");
    project.write("release-notes-1.2.md", "- Recieve a tab\n");
    project.write(page, format!("{PROCEDURE}- Close teh milestone\n"));
    for flags in [&[][..], &["--since", "main"]] {
        assert_eq!(reported(project.check(flags)), ["RELEASES.md:3 typo", "release-notes-1.2.md:1 typo"]);
    }
    project.write("changelint.toml", "include = ['docs/*.md']");
    assert!(reported(project.check(&[])).contains(&format!("{page}:5 typo")));
}

#[test]
fn a_changelog_that_is_renamed_to_the_long_extension_is_still_checked() {
    let project = repository(&[(FILE, OLD)]);
    project.git(&["mv", FILE, "CHANGELOG.markdown"]);
    project.write("CHANGELOG.markdown", with_entry(OLD, TYPO));
    assert_eq!(reported(project.check(&["--since", "main"])), ["CHANGELOG.markdown:5 typo"]);
}

#[test]
fn a_file_that_is_not_staged_is_not_counted_as_checked() {
    let project = repository(&[]);
    project.write("NEWS.md", OLD);
    assert_eq!(project.run(&["check", "--staged"]).stdout, "No findings in 0 files.\n");
    assert_fails(project.check(&["--staged", "NEWS.md"]), &["NEWS.md", "`git add` it"]);
}

#[test]
fn a_submodule_is_neither_searched_nor_a_package() {
    let (library, project) = (repository(&[(FILE, OLD)]), repository(&[(FILE, OLD)]));
    let source = library.path("");
    project.git(&["-c", "protocol.file.allow=always", "submodule", "add", "--quiet", source.to_str().unwrap(), "lib"]);
    commit(&project);
    project.write("lib/CHANGELOG.md", with_entry(OLD, TYPO));
    project.git(&["-C", "lib", "commit", "--quiet", "--all", "--message", "Change"]);
    assert!(project.check(&[]).findings().iter().all(|finding| finding.starts_with(FILE)));
    assert!(project.check(&["lib"]).findings().contains(&"lib/CHANGELOG.md:5 typo".to_owned()));
    for named in ["lib", "lib/CHANGELOG.md"] {
        assert_fails(project.check(&["--since", "main", named]), &["submodule"]);
    }
    let requiring = ["--since", "main", "--require-entry"];
    assert_eq!(reported(project.check(&requiring)), ["CHANGELOG.md:3 entry-required"]);
    project.write(FILE, with_entry(OLD, "- Update the library (#20)"));
    assert_clean(project.check(&requiring));
}

#[test]
fn an_ignore_file_above_the_repository_hides_nothing() {
    let home = Project::with(&[(".gitignore", "*\n"), ("widget/CHANGELOG.md", OLD)]);
    home.git(&["init", "--quiet", "widget"]);
    let run = Run::of(home.command(BINARY).current_dir(home.path("widget")).args(["check", "--format=concise"]), b"");
    assert!(run.findings().contains(&"CHANGELOG.md:5 typo".to_owned()), "{run:?}");
}

#[test]
fn changelogs_outside_a_sparse_checkout_are_read_from_git() {
    let project = repository(&[("in/lib.rs", ""), ("out/CHANGELOG.md", OLD), ("far/CHANGELOG.md", OLD)]);
    project.write("out/CHANGELOG.md", with_entry(OLD, TYPO));
    project.write("far/lib.rs", "a");
    commit(&project);
    project.git(&["sparse-checkout", "set", "in"]);
    let expected = ["far/CHANGELOG.md:3 entry-required", "out/CHANGELOG.md:5 typo"];
    for flags in [&[][..], &["--fix"]] {
        assert_eq!(reported(project.check(&[&["--since", "HEAD~1", "--require-entry"], flags].concat())), expected);
    }
    assert!(!project.path("out").exists());
}

#[test]
fn git_runs_no_more_often_for_more_changelogs() {
    let runs = |count: usize| {
        let paths: Vec<_> = (0..count).map(|index| format!("{index}/CHANGELOG.md")).collect();
        let project = repository(&paths.iter().map(|path| (path.as_str(), OLD)).collect::<Vec<_>>());
        paths.iter().skip(1).for_each(|path| project.write(path, with_entry(OLD, TYPO)));
        let mut command = project.command(BINARY);
        command.args(["check", "--format=concise", "--since=main", "--require-entry"]).args(&paths);
        assert_eq!(Run::of(command.env("GIT_TRACE", project.path(".git/trace")), b"").findings().len(), count - 1);
        project.read(".git/trace").lines().count()
    };
    assert_eq!(runs(2), runs(12));
}

#[test]
fn a_sparse_checkout_gives_the_verdict_of_a_full_one() {
    let project = repository(&[
        ("in/lib.rs", ""),
        ("out/changelint.toml", "rules.repeated-word = 'off'"),
        ("out/package.json", r#"{ "name": "widget" }"#),
        ("out/.changeset/config.json", "{}"),
        ("out/CHANGELOG.md", OLD),
    ]);
    project.write("out/.changeset/new.md", "---\n'widgit': patch\n---\n\nShow the the seperate icon.\n");
    commit(&project);
    let flags = ["--since", "HEAD~1", "--ignore", "entry-shape"];
    let full = reported(project.check(&flags));
    assert_eq!(full, ["out/.changeset/new.md:2 fragment-unknown-value", "out/.changeset/new.md:5 typo"]);
    project.git(&["sparse-checkout", "set", "in"]);
    assert_eq!(reported(project.check(&flags)), full);
}
