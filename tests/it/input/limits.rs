//! What cannot be checked gets one message with the file and the cause, and stops nothing else.

use crate::support::{BINARY, Project, Run};

const FILE: &str = "CHANGELOG.md";
const FAULTY: &str = "## 1.0.0\n\n###Fixed\n\n- Stop the timer\n";
const FINDING: &str = "CHANGELOG.md:3 heading-syntax";
const MAX_BYTES: u64 = 64 << 20;

#[track_caller]
fn assert_refused(run: &Run, name: &str, cause: &str) {
    let errors: Vec<_> = run.stderr.lines().filter(|line| line.starts_with("error")).collect();
    assert!(matches!(errors[..], [error] if error.contains(name) && error.contains(cause)), "{run:?}");
    assert_eq!(run.status, 2);
}

/// Checks `name` beside a readable changelog.
#[track_caller]
fn assert_only_refused(project: &Project, name: &str, cause: &str) {
    project.write(FILE, FAULTY);
    let run = project.check(&[name, FILE]);
    assert_refused(&run, name, cause);
    assert_eq!(run.findings(), [FINDING]);
}

#[test]
fn a_missing_file() {
    assert_only_refused(&Project::new(), "ABSENT.md", "os error 2");
}

#[test]
fn a_file_that_is_not_markdown_text() {
    let debian = b"widget (1.0-1) unstable; urgency=low\n\n  * Stop the timer\n";
    let files: [(&str, &[u8], &str); 6] = [
        ("image.md", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file"),
        ("unmarked.md", b"#\0 \0a\0", "UTF-16 without a byte order mark"),
        ("cut.md", b"\xFF\xFE#\0 ", "not valid UTF-16"),
        ("ChangeLog", b"2024-01-31  Maintainer  <maintainer@example.org>\n", "a GNU changelog"),
        ("debian/changelog", debian, "Debian changelog"),
        ("changelog.Debian", debian, "Debian changelog"),
    ];
    for (name, bytes, cause) in files {
        let project = Project::new();
        project.write(name, bytes);
        assert_only_refused(&project, name, cause);
    }
}

#[test]
fn a_file_without_releases_passes() {
    for text in ["", "\u{feff}", "\n \n", "# Changelog\n\nSee the website.\n"] {
        let run = Project::with(&[(FILE, text)]).check(&[]);
        assert_eq!((run.status, run.stdout.as_str()), (0, ""), "{text:?}");
    }
}

#[test]
fn a_file_past_the_size_limit() {
    let project = Project::new();
    std::fs::File::create(project.path("big.md")).unwrap().set_len(MAX_BYTES + 1).unwrap();
    assert_only_refused(&project, "big.md", "limit of 64 MiB");
}

#[test]
fn standard_input_that_never_ends() {
    let (reader, mut writer) = std::io::pipe().unwrap();
    let feeder = std::thread::spawn(move || std::io::copy(&mut std::io::repeat(b'a'), &mut writer));
    let output = Project::new().command(BINARY).args(["check", "-"]).stdin(reader).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("<stdin>: the file is larger than the limit of 64 MiB"));
    assert!(feeder.join().unwrap().is_err());
}

#[test]
fn a_file_that_holds_more_than_memory_allows() {
    let word = |index: usize| (0..5).map(|place| char::from(b'a' + (index / 26_usize.pow(place) % 26) as u8)).collect();
    let words: Vec<String> = (0..500_001).map(word).collect();
    for text in [
        "- a\n".repeat(1 << 20),
        "- a\n".repeat(300_001),
        "[".repeat(2_100_000),
        "#1 ".repeat(1_100_000),
        words.join(" "),
    ] {
        assert_only_refused(&Project::with(&[("big.md", &text)]), "big.md", "limit on memory");
    }
    let config = format!("include = [{}]", "{},".repeat(600_000));
    assert_refused(
        &Project::with(&[(FILE, FAULTY), ("changelint.toml", &config)]).check(&[]),
        "changelint.toml",
        "limit on memory",
    );
}

#[test]
fn more_findings_than_the_limit() {
    let rule = "[[rule]]\nname = 'all'\n[[rule.check]]\non = 'line'\nforbid = { field = 'text', pattern = 'z' }\nmessage = 'm'";
    let project = Project::with(&[("changelint.toml", rule), ("big.md", &"z".repeat(250_001))]);
    assert_only_refused(&project, "big.md", "limit of 250000");
}

#[test]
fn nesting_past_the_limit() {
    for marker in ["> ", "- ", "1. "] {
        let nested = |depth| Project::with(&[("deep.md", &format!("## 1.0.0\n\n{}Stop\n", marker.repeat(depth)))]);
        assert_ne!(nested(200).check(&["deep.md"]).status, 2);
        assert_only_refused(&nested(201), "deep.md", "limit of 200");
    }
}

#[test]
fn a_pattern_past_the_limits() {
    for (pattern, cause) in
        [("a".repeat(16 * 1024 + 1).as_str(), "limit of 16 KiB"), (r"\w{1000}{1000}", "limit of 10 MiB")]
    {
        let check = format!("on = 'entry'\nforbid = {{ field = 'text', pattern = '{pattern}' }}\nmessage = 'm'");
        let config = format!("[[rule]]\nname = 'big'\n[[rule.check]]\n{check}");
        let run = Project::with(&[(FILE, FAULTY), ("changelint.toml", &config)]).check(&[]);
        assert_refused(&run, "", cause);
        assert!(run.stderr.contains("changelint.toml:5:"), "{}", run.stderr);
    }
}

#[test]
fn a_configuration_nested_without_end() {
    for config in [format!("include = {}", "[".repeat(100_000)), format!("{}a = 1", "a.".repeat(100_000))] {
        let run = Project::with(&[(FILE, FAULTY), ("changelint.toml", &config)]).check(&[]);
        assert_refused(&run, "", "recurs");
        assert!(run.stderr.contains("changelint.toml:1:"));
    }
}

#[cfg(unix)]
#[test]
fn an_unreadable_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = Project::with(&[("secret.md", FAULTY)]);
    symlink("loop.md", project.path("loop.md")).unwrap();
    assert_only_refused(&project, "loop.md", "symbolic links");
    std::fs::set_permissions(project.path("secret.md"), PermissionsExt::from_mode(0o000)).unwrap();
    // Permissions do not bind root.
    if std::fs::read(project.path("secret.md")).is_err() {
        assert_only_refused(&project, "secret.md", "Permission denied");
    }
}

#[cfg(unix)]
#[test]
fn a_search_passes_over_link_loops_and_named_pipes() {
    use std::os::unix::fs::symlink;

    let project = Project::with(&[(FILE, FAULTY), ("loops/file", ""), ("pipes/file", "")]);
    symlink("..", project.path("loops/up")).unwrap();
    symlink(FILE, project.path("loops/CHANGELOG.md")).unwrap();
    let pipes = ["pipes/CHANGELOG.md", "pipes/changelint.toml", "pipes/typos.toml"];
    assert!(project.command("mkfifo").args(pipes).status().unwrap().success());
    let run = project.check(&[]);
    assert_eq!((run.status, run.findings()), (1, vec![FINDING.to_owned()]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_none() {
    let project = Project::with(&[(FILE, FAULTY)]);
    for (arguments, status) in
        [(&["check"][..], 1), (&["check", "--diff"], 1), (&["rules"], 0), (&["extract", "1.0.0"], 0)]
    {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = project.command(BINARY).args(arguments).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"), "{arguments:?}");

        let (_, closed) = std::io::pipe().unwrap();
        let output = project.command(BINARY).args(arguments).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(status), Vec::new()), "{arguments:?}");
    }
}
