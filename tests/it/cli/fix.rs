//! `--fix`, `--diff` and `--unsafe-fixes`, and what becomes of the file.

use crate::support::history::*;
use crate::support::{BINARY, Project, Run};

const FAULTY: &str = "## 1.0.0\n\n###Fixed\n\n- Stop the [timer](https:/example.com)\n- Pin a tab\n- Pin a tab\n- See [the guide] (https://example.com/guide)\n";
const MENDED: &str = "## 1.0.0\n\n### Fixed\n\n- Stop the [timer](https://example.com)\n- Pin a tab\n- See [the guide](https://example.com/guide)\n";

fn fixed(bytes: impl AsRef<[u8]>, flags: &[&str]) -> Vec<u8> {
    let project = Project::new();
    project.write(FILE, bytes);
    let run = project.check(&[&["--fix"], flags].concat());
    assert_ne!(run.status, 2, "{run:?}");
    std::fs::read(project.path(FILE)).unwrap()
}

#[test]
fn safe_fixes_are_counted_applied_and_listed() {
    let project = Project::with(&[(FILE, FAULTY)]);
    assert!(project.run(&["check"]).stdout.contains("4 can be fixed with --fix"));
    let run = project.run(&["check", "--fix"]);
    assert_eq!((run.status, run.stdout.as_str()), (0, "No findings in 1 file. Fixed 4 findings.\n"));
    assert_eq!(run.stderr.lines().count(), 4);
    assert!(run.stderr.contains("CHANGELOG.md:3: fixed heading-syntax: `###` -> `### `\n"), "{run:?}");
    assert_eq!(project.read(FILE), MENDED);
}

#[test]
fn what_is_left_is_reported_at_its_new_place() {
    let project = Project::with(&[(FILE, &format!("{FAULTY}- Wait when when idle\n"))]);
    assert_eq!(reported(project.check(&["--fix"])), ["CHANGELOG.md:8 repeated-word"]);
    assert_clean(project.check(&["--fix", "--unsafe-fixes"]));
    assert_eq!(project.read(FILE), format!("{MENDED}- Wait when idle\n"));
}

#[test]
fn a_safe_fix_changes_no_identifier_handle_number_or_date() {
    let text = "## 1.0.0 - 2025-22-04\n\n- Add `recieve_data` and RecieveData ([#12](https://github.com/acme/widget/pull/21), [@teh](https://github.com/the))\n";
    assert_eq!(
        reported(Project::with(&[(FILE, text)]).check(&["--select", "pr-link-mismatch,author-mismatch"])).len(),
        2
    );
    assert_eq!(fixed(text, &[]), text.as_bytes());
}

#[test]
fn a_diff_writes_nothing_and_git_can_apply_it() {
    for form in
        [|text: &str| text.to_owned(), |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"))]
    {
        let project = repository(&[(FILE, &form(FAULTY))]);
        let run = project.run(&["check", "--diff"]);
        assert_eq!((run.status, project.read(FILE)), (1, form(FAULTY)));
        assert_eq!(Run::of(project.command("git").arg("apply"), run.stdout.as_bytes()).status, 0, "{run:?}");
        assert_eq!(project.read(FILE), form(MENDED));
        assert_clean(project.run(&["check", "--diff"]));
    }
}

#[test]
fn a_diff_says_how_to_see_what_it_does_not_fix() {
    let run = Project::with(&[(FILE, "## 1.0.0 - 2025-02-30\n\n- Stop the timer\n")]).run(&["check", "--diff"]);
    assert!(run.status == 1 && run.stderr.contains("run without --diff"), "{run:?}");
}

#[test]
fn a_piped_diff_holds_nothing_that_a_log_would_obey() {
    let run = Project::with(&[(FILE, "## 1.0.0\n\n::error::forged\n\n###Fixed\n- Stop the \u{1b}[31m timer\n")])
        .run(&["check", "--diff"]);
    assert!(
        run.stdout.contains("+### Fixed") && !run.stdout.contains('\u{1b}') && !run.stdout.contains(" ::"),
        "{run:?}"
    );
}

#[test]
fn every_byte_outside_an_edit_stays() {
    let forms: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replacen('\n', "\r\n", 3).into(),
        |text| format!("\u{feff}{}", text.trim_end()).into(),
        |text| text.replace("Stop the", "Stop\u{a0}the").replace(".com)", ".com) \t").into(),
        |text| format!("\u{feff}{text}- Café\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}- Café\n").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(fixed(form(FAULTY), &[]), form(MENDED), "form {index}");
    }
}

#[test]
fn a_users_rule_can_fix() {
    let rule = "[[rule]]\nname = 'arrow'\n[[rule.check]]\non = 'entry'\nforbid = { field = 'text', pattern = '=>' }\nmessage = 'an arrow'\nfix = { replace = '→', safety = 'safe' }";
    let project = Project::with(&[(FILE, "## 1.0.0\n\n- Café => tea\n"), ("changelint.toml", rule)]);
    assert_clean(project.check(&["--fix"]));
    assert_eq!(project.read(FILE), "## 1.0.0\n\n- Café → tea\n");
}

#[test]
fn fixes_that_never_settle_leave_the_file_alone() {
    let rule = "[[rule]]\nname = 'more'\n[[rule.check]]\non = 'entry'\nforbid = { field = 'text', pattern = 'b$' }\nmessage = 'm'\nfix = { replace = 'bb', safety = 'safe' }";
    let project = Project::with(&[(FILE, FAULTY), ("changelint.toml", rule)]);
    assert_fails(project.check(&["--fix"]), &["does not settle", "`more`"]);
    assert_eq!(project.read(FILE), FAULTY);
}

#[cfg(unix)]
#[test]
fn permissions_and_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = Project::with(&[("docs/NEWS.md", FAULTY)]);
    std::fs::set_permissions(project.path("docs/NEWS.md"), std::fs::Permissions::from_mode(0o750)).unwrap();
    symlink("docs/NEWS.md", project.path(FILE)).unwrap();
    assert_clean(project.check(&["--fix", FILE]));
    assert!(project.path(FILE).is_symlink());
    assert_eq!(project.read("docs/NEWS.md"), MENDED);
    assert_eq!(project.path(FILE).metadata().unwrap().permissions().mode() & 0o777, 0o750);
    assert_eq!(project.path("docs").read_dir().unwrap().count(), 1);
}

#[test]
fn a_read_only_file_is_left_and_the_others_are_fixed() {
    let project = Project::with(&[(FILE, FAULTY), ("NEWS.md", FAULTY)]);
    let mut permissions = project.path(FILE).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(project.path(FILE), permissions).unwrap();
    assert_fails(project.check(&["--fix"]), &["CHANGELOG.md: cannot write it"]);
    assert_eq!([project.read(FILE), project.read("NEWS.md")], [FAULTY, MENDED]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_original() {
    let text = format!("{FAULTY}\n{}", "Words. ".repeat(2000));
    let project = Project::with(&[(FILE, &text)]);
    let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" check --fix";
    assert_fails(Run::of(project.command("sh").args(["-c", script, BINARY]), b""), &["cannot write it"]);
    assert_eq!(project.read(FILE), text);
    assert_eq!(project.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn standard_input_is_fixed_to_standard_output() {
    let project = Project::with(&[(FILE, FAULTY)]);
    for text in [FAULTY, MENDED] {
        let run = Run::of(project.command(BINARY).args(["check", "--fix", "--stdin-filename", FILE]), text.as_bytes());
        assert_eq!((run.status, run.stdout.as_str()), (0, MENDED));
    }
    assert_eq!(project.read(FILE), FAULTY);
}

#[test]
fn with_a_base_only_new_findings_are_fixed() {
    let project = repository(&[(FILE, OLD)]);
    project.write(FILE, with_entry(OLD, "- Close teh menu (#20)"));
    assert_clean(project.check(&["--since", "main", "--fix", "--unsafe-fixes"]));
    assert_eq!(project.read(FILE), with_entry(OLD, "- Close the menu (#20)"));
}

/// Files are written once all have been read, so a named pipe holds the run between the two.
#[cfg(unix)]
#[test]
fn a_save_that_lands_during_the_run_is_kept() {
    let project = Project::with(&[(FILE, FAULTY)]);
    assert!(project.command("mkfifo").arg("slow.md").status().unwrap().success());
    let saved = format!("{FAULTY}- Saved meanwhile\n");
    let run = std::thread::scope(|scope| {
        scope.spawn(|| {
            let pipe = std::fs::File::create(project.path("slow.md")).unwrap();
            project.write(FILE, &saved);
            drop(pipe);
        });
        Run::of(project.command(BINARY).env("RAYON_NUM_THREADS", "1").args(["check", "--fix", FILE, "slow.md"]), b"")
    });
    assert_fails(run, &[FILE, "has changed since it was read"]);
    assert_eq!(project.read(FILE), saved);
}
