//! `--write-baseline`, and what later runs make of the file.

use crate::support::history::*;
use crate::support::{BINARY, Project, Run};

const BASELINE: &str = "changelint-baseline.toml";

fn recorded(files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    assert_eq!(project.run(&["check", "--write-baseline"]).status, 0);
    project
}

#[test]
fn the_file_is_versioned_and_sorted() {
    let twice = edited(OLD, "Add a dark", "Add teh dark");
    let project = Project::with(&[
        (FILE, &twice),
        ("a/NEWS.md", "## 1.9.0\n\n- Recieve mail\n\n## 1.10.0\n\n##Fixed\n\n- A thing\n"),
    ]);
    let run = project.run(&["check", "--write-baseline", "--select", "typo,pr-link-missing,heading-syntax"]);
    assert_eq!(run.stdout, "Recorded 5 findings in changelint-baseline.toml.\n");
    let expected = r###"version = 1

[[file]]
path = "CHANGELOG.md"
latest-release = "1.1.0"
findings = [
  { release = "Unreleased", rule = "typo", text = "teh", count = 2 },
  { release = "1.1.0", rule = "pr-link-missing", text = "Remember the last folder" },
]

[[file]]
path = "a/NEWS.md"
latest-release = "1.10.0"
findings = [
  { release = "1.10.0", rule = "heading-syntax", text = "##Fixed" },
  { release = "1.9.0", rule = "typo", text = "Recieve" },
]
"###;
    assert_eq!(project.read(BASELINE).split_once('\n').unwrap().1, expected);
}

#[test]
fn later_runs_report_only_other_findings() {
    let project = recorded(&[(FILE, OLD)]);
    assert_clean(project.check(&[]));
    assert_eq!(reported(project.check(&["--no-baseline"])).len(), 2);
    project.write(FILE, with_entry(&edited(OLD, "Add a dark", "Add teh dark"), "- Show an icon\n"));
    assert_eq!(reported(project.check(&[])), ["CHANGELOG.md:5 pr-link-missing", "CHANGELOG.md:8 typo"]);
}

#[test]
fn it_survives_new_releases() {
    let project = recorded(&[(FILE, OLD)]);
    project.write(FILE, released(OLD));
    assert_clean(project.check(&[]));
    let later = edited(&released(OLD), "## 1.2.0", "## 1.3.0 - 2025-05-01\n\n- Show an icon (#20)\n\n## 1.2.0");
    project.write(FILE, with_entry(&later, "- Close teh menu (#21)\n"));
    assert_eq!(reported(project.check(&[])), ["CHANGELOG.md:5 typo"]);
}

#[test]
fn the_habits_of_a_new_release_do_not_fault_old_ones() {
    let old = "## 1.0.0\n\n- Pin teh tab\n";
    let project = recorded(&[(FILE, old)]);
    let entries: String = (2..12).map(|n| format!("- Add theme {n} (#{n})\n")).collect();
    project.write(FILE, format!("## 1.1.0\n\n{entries}\n{old}"));
    assert_eq!(
        reported(project.check(&["--no-baseline"])),
        ["CHANGELOG.md:16 pr-link-missing", "CHANGELOG.md:16 typo"]
    );
    assert_clean(project.check(&[]));
}

#[test]
fn findings_that_are_gone_are_counted_if_their_rule_ran() {
    let project = recorded(&[(FILE, OLD)]);
    assert_eq!(project.run(&["check", "--select", "typo"]).stdout, "No findings in 1 file.\n");
    project.write(FILE, edited(OLD, "teh", "the"));
    let run = project.run(&["check"]);
    assert!(run.status == 0 && run.stdout.contains("1 finding in the baseline is gone"), "{run:?}");
}

#[test]
fn writing_keeps_what_was_not_checked_and_drops_what_is_gone() {
    let project = recorded(&[(FILE, OLD), ("a/CHANGELOG.md", OLD), ("b/CHANGELOG.md", OLD)]);
    std::fs::remove_file(project.path("b/CHANGELOG.md")).unwrap();
    project.write(FILE, edited(OLD, "teh", "the"));
    let run = project.run(&["check", "--write-baseline", "--select", "typo", FILE]);
    assert_eq!(run.stdout, "Recorded 3 findings in changelint-baseline.toml.\n");
    assert_clean(project.check(&[]));
}

#[test]
fn it_is_found_from_any_folder() {
    let project = recorded(&[("a/CHANGELOG.md", OLD)]);
    assert_clean(Run::of(
        project.command(BINARY).current_dir(project.path("a")).args(["check", "--format", "concise"]),
        b"",
    ));
    assert_clean(Project::new().check(&[project.path("a/CHANGELOG.md").to_str().unwrap()]));
}

#[test]
fn any_encoding_and_line_ends_will_do() {
    let odd = edited(OLD, "Remember the last folder", "Remember the \"café\" \\ folder\u{202e}\u{7f}");
    let project = recorded(&[(FILE, &odd)]);
    let text = project.read(BASELINE);
    let utf_16 =
        "\u{feff}".encode_utf16().chain(text.replace('\n', "\r\n").encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; 3] = [utf_16, format!("\u{feff}{text}").into(), text.replace('\n', "\r").into()];
    project.write(FILE, odd.replace('\n', "\r\n"));
    for bytes in forms {
        project.write(BASELINE, bytes);
        assert_clean(project.check(&[]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn it_holds_for_a_name_that_is_not_utf_8() {
    let project = Project::new();
    project.write(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"caf\xe9/CHANGELOG.md"), OLD);
    assert!(project.run(&["check", "--write-baseline"]).stdout.starts_with("Recorded 2 findings"));
    assert_clean(project.check(&[]));
}

#[test]
fn a_broken_or_newer_file_is_an_error_and_is_not_overwritten() {
    for (text, phrase) in [("version = 2", "only version 1"), ("<<<<<<< HEAD", BASELINE)] {
        let project = Project::with(&[(FILE, OLD), (BASELINE, text)]);
        assert_fails(project.check(&[]), &[phrase]);
        assert_fails(project.check(&["--write-baseline"]), &[phrase]);
        assert_eq!(project.read(BASELINE), text);
    }
}

#[test]
fn with_a_base_a_finding_must_be_new_to_both() {
    let project = repository(&[]);
    project.write(FILE, OLD);
    project.run(&["check", "--write-baseline"]);
    assert_clean(project.check(&["--since", "main"]));
    commit(&project);
    project.write(FILE, with_entry(OLD, "- Close teh menu (#20)"));
    assert_eq!(reported(project.check(&["--since", "main"])), ["CHANGELOG.md:5 typo"]);
}

#[test]
fn what_it_accepts_is_not_fixed() {
    let project = recorded(&[(FILE, OLD)]);
    project.write(FILE, with_entry(OLD, "- Show a seperate icon (#20)"));
    assert_clean(project.check(&["--fix", "--unsafe-fixes"]));
    assert_eq!(project.read(FILE), with_entry(OLD, "- Show a separate icon (#20)"));
}
