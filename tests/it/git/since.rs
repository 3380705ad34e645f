//! `--since`: which findings are new, and in which repositories it works.

use crate::support::history::*;
use crate::support::{BINARY, Project, Run};

const SINCE: [&str; 2] = ["--since", "main"];
const TYPO: &str = "- Show a seperate icon (#20)";

fn new_findings(base: &str, head: &str) -> Vec<String> {
    let project = repository(&[(FILE, base)]);
    project.write(FILE, head);
    reported(project.check(&SINCE))
}

#[test]
fn old_faults_stay_quiet_and_new_ones_are_reported() {
    let project = repository(&[(FILE, OLD)]);
    assert_eq!(reported(project.check(&[])), ["CHANGELOG.md:5 typo", "CHANGELOG.md:14 pr-link-missing"]);
    assert_clean(project.check(&SINCE));
    project.write(FILE, with_entry(OLD, "- Show a seperate icon"));
    assert_eq!(reported(project.check(&SINCE)), ["CHANGELOG.md:5 pr-link-missing", "CHANGELOG.md:5 typo"]);
}

#[test]
fn an_old_fault_that_moves_stays_quiet() {
    let entry = "- Stop teh timer when a tab closes (#19)\n";
    for below in ["- Add a dark theme (#18)\n", "- Pin a tab (#8)\n"] {
        let moved = edited(&edited(OLD, entry, ""), below, &format!("{below}{entry}"));
        assert_eq!(new_findings(OLD, &moved), [""; 0]);
    }
}

#[test]
fn of_two_copies_of_a_fault_the_new_one_is_reported() {
    assert_eq!(new_findings(OLD, &with_entry(OLD, "- Close teh menu (#20)")), ["CHANGELOG.md:5 typo"]);
    assert_eq!(new_findings(OLD, &edited(OLD, "(#18)\n", "(#18)\n- Close teh menu (#20)\n")), ["CHANGELOG.md:7 typo"]);
}

#[test]
fn mending_a_fault_in_one_release_does_not_excuse_it_in_another() {
    let head = edited(&edited(OLD, "teh", "the"), "Keep the", "Keep teh");
    assert_eq!(new_findings(OLD, &head), ["CHANGELOG.md:10 typo"]);
}

#[test]
fn a_deleted_definition_is_a_fault_on_an_untouched_line() {
    let numbers = || 8..=14;
    let entries: String = numbers().map(|n| format!("- Add theme {n} ([#{n}])\n")).collect();
    let definition = |n| format!("[#{n}]: https://github.com/acme/widget/pull/{n}\n");
    let base = format!("# Changelog\n\n## 1.0.0\n\n{entries}\n{}", numbers().map(definition).collect::<String>());
    assert_eq!(new_findings(&base, &edited(&base, &definition(9), "")), ["CHANGELOG.md:6 link-undefined"]);
}

#[test]
fn deleting_the_line_with_an_entrys_link_touches_the_entry() {
    let base = edited(OLD, "theme (#18)", "theme\n  (#18)");
    assert_eq!(new_findings(&base, &edited(&base, "\n  (#18)", "")), ["CHANGELOG.md:6 pr-link-missing"]);
}

#[test]
fn a_habit_that_new_entries_bring_does_not_fault_old_ones() {
    let base = "# Changelog\n\n## Unreleased\n\n- Pin a tab\n- Import bookmarks (#2)\n";
    let entries: Vec<_> = (3..12).map(|n| format!("- Add theme {n} (#{n})")).collect();
    let project = repository(&[(FILE, base)]);
    project.write(FILE, with_entry(base, &entries.join("\n")));
    assert_eq!(reported(project.check(&[])), ["CHANGELOG.md:14 pr-link-missing"]);
    assert_clean(project.check(&SINCE));
}

#[test]
fn new_entries_cannot_outvote_old_ones() {
    let entries: Vec<_> = (0..12).map(|n| format!("- Add theme {n}")).collect();
    assert_eq!(new_findings(OLD, &with_entry(OLD, &entries.join("\n"))).len(), 12);
}

#[test]
fn without_old_entries_the_new_ones_set_the_habit() {
    let (base, entries) = (
        "# Changelog\n\n## Unreleased\n\n",
        "- Add a theme (#7)\n- Pin a tab (#7)\n- Mark a day (#7)\n- Drop a flag (#7)\n",
    );
    assert_eq!(new_findings(base, &format!("{base}{entries}- Stop the timer\n")), ["CHANGELOG.md:9 pr-link-missing"]);
}

#[test]
fn making_a_release_makes_no_old_finding_new() {
    assert_eq!(new_findings(OLD, &released(OLD)), [""; 0]);
    let reworded = edited(&edited(OLD, "Unreleased", "1.2.0 - 2025-04-01"), "tab closes", "tab is closed");
    assert_eq!(new_findings(OLD, &reworded), [""; 0]);
    assert_eq!(new_findings(OLD, &with_entry(&released(OLD), "- Close teh menu (#20)")), ["CHANGELOG.md:5 typo"]);
}

#[test]
fn the_base_is_the_merge_base() {
    let project = repository(&[(FILE, OLD)]);
    project.git(&["branch", "topic"]);
    project.write(FILE, edited(OLD, "teh", "the"));
    commit(&project);
    project.git(&["switch", "--quiet", "topic"]);
    project.write(FILE, with_entry(OLD, TYPO));
    commit(&project);
    assert_eq!(reported(project.check(&SINCE)), ["CHANGELOG.md:5 typo"]);
}

#[test]
fn every_finding_of_a_new_file_is_new() {
    let project = repository(&[(".gitignore", "ignored/\n")]);
    project.write(FILE, OLD);
    project.write("ignored/CHANGELOG.md", OLD);
    assert_eq!(reported(project.check(&SINCE)), ["CHANGELOG.md:5 typo"]);
    assert_eq!(reported(project.check(&["--since", "main", "ignored/CHANGELOG.md"])).len(), 1);
}

#[test]
fn a_renamed_file_keeps_its_past_whether_or_not_git_knows() {
    let project = repository(&[(FILE, OLD)]);
    std::fs::remove_file(project.path(FILE)).unwrap();
    project.write("docs/NEWS.md", with_entry(OLD, TYPO));
    assert_eq!(reported(project.check(&SINCE)), ["docs/NEWS.md:5 typo"]);
    project.git(&["add", "--all"]);
    assert_eq!(reported(project.check(&SINCE)), ["docs/NEWS.md:5 typo"]);
}

#[test]
fn old_releases_can_move_to_an_archive() {
    let project = repository(&[(FILE, OLD)]);
    let (recent, archive) = OLD.split_at(OLD.find("## 1.1.0").unwrap());
    project.write(FILE, recent);
    project.write("CHANGELOG-old.md", format!("# Old changes\n\n{archive}"));
    assert_clean(project.check(&SINCE));
}

#[test]
fn it_works_in_a_subfolder_with_any_name() {
    let path = "päck ages/[ß]/CHANGELOG.md";
    let project = repository(&[(FILE, OLD), (path, OLD)]);
    project.git(&["config", "diff.relative", "true"]);
    [FILE, path].iter().for_each(|file| project.write(file, with_entry(OLD, TYPO)));
    let mut command = project.command(BINARY);
    command.current_dir(project.path("päck ages")).args(["check", "--format", "concise"]).args(SINCE);
    assert_eq!(reported(Run::of(&mut command, b"")), ["[ß]/CHANGELOG.md:5 typo"]);
}

#[cfg(target_os = "linux")]
#[test]
fn it_works_with_a_name_that_is_not_utf_8() {
    let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"caf\xe9/CHANGELOG.md");
    let project = repository(&[]);
    project.write(path, OLD);
    commit(&project);
    project.write(path, with_entry(OLD, TYPO));
    project.git(&["add", "--all"]);
    for flags in [&SINCE[..], &["--staged"]] {
        assert_eq!(reported(project.check(flags)), ["caf\u{fffd}/CHANGELOG.md:5 typo"]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_has_the_past_of_the_file_that_it_leads_to() {
    let project = repository(&[("docs/notes.md", OLD)]);
    std::os::unix::fs::symlink("docs/notes.md", project.path(FILE)).unwrap();
    commit(&project);
    project.write("docs/notes.md", with_entry(OLD, TYPO));
    assert_eq!(reported(project.check(&SINCE)), ["CHANGELOG.md:5 typo"]);
}

#[test]
fn line_ends_that_git_converts_are_no_change() {
    let project = repository(&[(FILE, OLD)]);
    project.git(&["config", "core.autocrlf", "true"]);
    project.write(FILE, with_entry(OLD, TYPO).replace('\n', "\r\n"));
    assert_eq!(reported(project.check(&SINCE)), ["CHANGELOG.md:5 typo"]);
}

#[test]
fn standard_input_is_compared_with_the_file_that_it_stands_for() {
    let project = repository(&[(FILE, OLD)]);
    let mut command = project.command(BINARY);
    command.args(["check", "--format", "concise", "--stdin-filename", FILE]).args(SINCE);
    assert_eq!(reported(Run::of(&mut command, with_entry(OLD, TYPO).as_bytes())), ["CHANGELOG.md:5 typo"]);
}

#[test]
fn no_repository_and_no_such_revision_are_errors() {
    assert_fails(Project::with(&[(FILE, OLD)]).check(&SINCE), &["need a git repository"]);
    let project = repository(&[(FILE, OLD)]);
    assert_fails(project.check(&["--since", "origin/main"]), &["unknown revision `origin/main`", "git fetch"]);
    assert_fails(project.check(&["--since", ""]), &["unknown revision"]);
    let outside = Project::with(&[(FILE, OLD)]);
    assert_fails(project.check(&["--since", "main", outside.path(FILE).to_str().unwrap()]), &["outside"]);
}

#[test]
fn a_revision_is_never_an_option() {
    let project = repository(&[(FILE, OLD)]);
    assert_fails(project.check(&["--since=--output=written"]), &["unknown revision `--output=written`"]);
    assert_eq!(project.git(&["status", "--porcelain"]), "");
}

#[test]
fn a_shallow_clone_without_a_merge_base_names_the_remedy() {
    let origin = repository(&[(FILE, OLD)]);
    origin.git(&["switch", "--quiet", "--create", "topic"]);
    origin.write(FILE, with_entry(OLD, TYPO));
    commit(&origin);
    let clone = Project::new();
    let source = origin.path("");
    clone.git(&["clone", "--quiet", "--no-local", "--depth", "1", "--no-single-branch", source.to_str().unwrap(), "."]);
    assert_fails(clone.check(&["--since", "origin/main"]), &["no merge base", "--unshallow", "fetch-depth: 0"]);
    clone.git(&["fetch", "--quiet", "--unshallow"]);
    assert_eq!(reported(clone.check(&["--since", "origin/main"])), ["CHANGELOG.md:5 typo"]);
}

#[test]
fn a_configuration_has_no_say_in_what_is_run() {
    for setting in ["git = 'other'", "[changes]\ncommand = 'other'", "since = 'main'"] {
        let project = repository(&[(FILE, OLD), ("changelint.toml", setting)]);
        assert_fails(project.check(&SINCE), &["unknown key"]);
    }
}
