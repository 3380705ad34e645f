//! A pull request can add links and name paths. None of them reaches a file outside the project.

use std::os::unix::fs::symlink;

use crate::support::history::*;
use crate::support::{BINARY, Project, Run};

const SECRET: &str = "## 9.9.9\n\n###Fixed\n\n- token INVENTED-SECRET\n";
const PRINTS_LINES: &str = "[[rule]]\nname = 'echo'\n[[rule.check]]\non = 'line'\n\
    forbid = { field = 'text', pattern = 'token.+' }\nmessage = '{match}'\n";
const OUTSIDE: &str = "leads out of the project";

/// A repository, and a secret outside it and another in git's own folder.
fn with_secrets() -> (Project, Project) {
    let (project, outside) = (repository(&[(FILE, OLD)]), Project::with(&[("secret.toml", SECRET)]));
    project.write(".git/secret.toml", SECRET);
    (project, outside)
}

#[track_caller]
fn assert_kept_secret(run: &Run) {
    assert!(!run.stdout.contains("INVENTED") && !run.stderr.contains("INVENTED"), "{run:?}");
}

#[test]
fn a_link_of_any_name_is_neither_read_nor_written() {
    let names = [
        "NEWS.md",
        "changelint.toml",
        "pyproject.toml",
        "changelint-baseline.toml",
        "_typos.toml",
        "towncrier.toml",
        "lint/own.toml",
        ".changeset/a.md",
    ];
    for name in names {
        let (project, outside) = with_secrets();
        project.write(".changelint.toml", format!("rule-folders = ['lint']\n{PRINTS_LINES}"));
        project.write("lint/.keep", "");
        project.write(".changeset/config.json", "{}");
        if name == "pyproject.toml" {
            std::fs::remove_file(project.path(".changelint.toml")).unwrap();
        }
        for secret in [outside.path("secret.toml"), project.path(".git/secret.toml")] {
            _ = std::fs::remove_file(project.path(name));
            symlink(&secret, project.path(name)).unwrap();
            let run = project.run(&["check", "--fix"]);
            assert_kept_secret(&run);
            assert_fails(run, &[name, OUTSIDE]);
            for flags in
                [&["--since", "main", "--fix"][..], &["--write-baseline"], &["--force-exclude", "--hook", name]]
            {
                assert_kept_secret(&project.run(&[&["check"], flags].concat()));
            }
            assert_eq!(std::fs::read_to_string(secret).unwrap(), SECRET, "{name}");
        }
    }
}

#[test]
fn other_commands_follow_no_such_link_either() {
    let (project, outside) = with_secrets();
    std::fs::remove_file(project.path(FILE)).unwrap();
    symlink(outside.path("secret.toml"), project.path(FILE)).unwrap();
    for arguments in [&["extract", "latest"][..], &["extract", "9.9.9"], &["init"]] {
        assert_fails(project.run(arguments), &[OUTSIDE]);
    }
}

#[test]
fn a_configuration_names_nothing_outside() {
    let (project, outside) = with_secrets();
    outside.git(&["init", "--quiet"]);
    symlink(outside.path(""), project.path("away")).unwrap();
    let sibling = format!("../{}", outside.path("").file_name().unwrap().display());
    for folder in [&outside.path("").display().to_string(), &sibling, "away", ".git"] {
        let manifest = format!("[manifest]\npath = '{folder}/secret.toml'\npattern = 'token.+'");
        for config in [format!("rule-folders = ['{folder}']"), manifest] {
            project.write("changelint.toml", config);
            let run = project.run(&["check", "--release", "1.1.0"]);
            assert_kept_secret(&run);
            assert_fails(run, &[OUTSIDE]);
        }
    }
}

#[test]
fn a_fragment_learns_nothing_from_a_changelog_outside() {
    let (project, outside) = with_secrets();
    outside.write("notes.md", "## 1.0.0\n\n- Add `ZorblatQuenvik`\n- Drop `ZorblatQuenvik`\n");
    let notes = outside.path("notes.md");
    project.write("towncrier.toml", format!("[tool.towncrier]\ndirectory = 'news'\nfilename = '{}'", notes.display()));
    project.write("news/7.feature.md", "Add `ZorbaltQuenvik`\n");
    assert_clean(project.check(&["news"]));
    project.write("towncrier.toml", "[tool.towncrier]\ndirectory = 'news'\nfilename = 'notes.md'");
    std::fs::copy(notes, project.path("notes.md")).unwrap();
    assert_eq!(project.check(&["news"]).findings(), ["news/7.feature.md:1 identifier-typo"]);
}

#[test]
fn without_git_the_project_is_the_folder_that_is_searched() {
    let top = Project::with(&[("secret.md", SECRET), ("own/notes.md", "###Fixed\n"), ("own/a/file", "")]);
    symlink("../secret.md", top.path("own/NEWS.md")).unwrap();
    symlink("../notes.md", top.path("own/a/NEWS.md")).unwrap();
    let from_within =
        Run::of(top.command(BINARY).current_dir(top.path("own")).args(["check", "--format=concise"]), b"");
    for run in [from_within, Project::new().check(&[top.path("own").to_str().unwrap()])] {
        assert!(run.findings().len() == 1 && run.stdout.contains("a/NEWS.md:1"), "{run:?}");
        assert_fails(run, &["NEWS.md", OUTSIDE]);
    }
}

#[test]
fn a_changelog_that_the_user_names_may_lie_anywhere() {
    let (project, outside) = with_secrets();
    symlink(outside.path("secret.toml"), project.path("NEWS.md")).unwrap();
    assert_clean(project.check(&["--fix", "NEWS.md"]));
    assert!(outside.read("secret.toml").contains("### Fixed"));
}

#[test]
fn in_a_change_a_named_link_does_not_reach_gits_own_files() {
    let (project, _) = with_secrets();
    symlink(".git/secret.toml", project.path("NEWS.md")).unwrap();
    assert_fails(project.check(&["--since", "main", "NEWS.md"]), &[OUTSIDE]);
}

#[test]
fn settings_may_be_linked_within_the_project_and_anywhere_from_above_it() {
    let (top, elsewhere) = (Project::new(), Project::with(&[("words", "[default.extend-words]\nteh = 'teh'")]));
    top.write("own/CHANGELOG.md", OLD);
    top.write("own/ci/settings", "rules.pr-link-missing = 'off'");
    top.git(&["init", "--quiet", "own"]);
    symlink("ci/settings", top.path("own/changelint.toml")).unwrap();
    symlink(elsewhere.path("words"), top.path("typos.toml")).unwrap();
    assert_clean(Run::of(top.command(BINARY).current_dir(top.path("own")).args(["check", "--format=concise"]), b""));
}

#[test]
fn a_report_is_written_through_no_link_in_the_working_tree() {
    let (project, outside) = with_secrets();
    let links = [
        ("report", outside.path("secret.toml"), "report"),
        ("dead", outside.path("new"), "dead"),
        ("inner", project.path("notes"), "inner"),
        ("folder", outside.path(""), "folder/deep/report"),
    ];
    for (link, target, output) in links {
        symlink(target, project.path(link)).unwrap();
        assert_fails(project.check(&["--output", output]), &[link, "does not write through it"]);
    }
    assert_eq!((outside.read("secret.toml").as_str(), outside.path("").read_dir().unwrap().count()), (SECRET, 1));
    assert!(project.check(&["--output", "/dev/stdout"]).stdout.contains("[typo]"));
}
