//! Settings that are valid TOML, but cannot mean what their author intended.

use crate::support::Project;

const TYPO: &str = "## 1.0.0\n### Fixed\n- Stop teh timer\n";

fn with_config(config: &str) -> Project {
    Project::with(&[("changelint.toml", config), ("NEWS.md", TYPO)])
}

#[test]
fn a_date_in_ignore_before_is_warned_of_and_silences_nothing() {
    let run = with_config("ignore-before = '2025-01-01'").check(&[]);
    assert_eq!(run.findings(), ["NEWS.md:3 typo"]);
    assert!(run.stderr.starts_with("warning: changelint.toml:1:17: `ignore-before` takes a version"), "{run:?}");

    let calendar_version = with_config("ignore-before = '2025.01.01'").check(&[]);
    assert_eq!((calendar_version.status, calendar_version.stderr.as_str()), (0, ""));
}

#[test]
fn a_word_boundary_in_double_quotes_is_warned_of_once() {
    let rule = "name = 'mine'\ncheck = { on = 'entry', message = 'no', forbid.field = 'text', forbid.pattern = P }\n";
    for (pattern, warnings) in [(r#""\bflag""#, 2), (r#""\\bflag""#, 0), (r"'\bflag'", 0)] {
        let rule = rule.replace('P', pattern);
        let project = with_config(&format!("rule-folders = ['lint']\n[[rule]]\n{rule}"));
        project.write("lint/other.toml", rule.replace("mine", "other"));
        let run = project.check(&[]);
        assert_eq!((run.status, run.stderr.matches("`\\b` is a backspace").count()), (1, warnings), "{run:?}");
    }
}

#[test]
fn rule_and_rules_are_told_apart() {
    for (config, hint) in [("[rule]\ntypo = 'off'", "write `[rules]`"), ("[[rules]]\nname = 'a'", "`[[rule]]` defines")]
    {
        let run = with_config(config).check(&[]);
        assert!(run.status == 2 && run.stderr.contains(hint), "{run:?}");
    }
}

#[test]
fn a_hidden_file_in_a_rule_folder_is_no_rule() {
    let project = with_config("rule-folders = ['lint']");
    project.write("lint/._mine.toml", b"\x00\x05\x16\x07");
    project.write("lint/.taplo.toml", "include = ['*.toml']");
    assert_eq!(project.check(&[]).findings(), ["NEWS.md:3 typo"]);
}

#[test]
fn a_fix_that_multiplies_its_own_match_is_stopped() {
    for pattern in ["timer", "(timer)+"] {
        let project = with_config(&format!(
            "[[rule]]\nname = 'more'\n[[rule.check]]\non = 'entry'\nmessage = 'no'\n\
             forbid = {{ field = 'text', pattern = '{pattern}' }}\nfix = {{ replace = '{}', safety = 'safe' }}",
            "{match}".repeat(10)
        ));
        let run = project.check(&["--fix"]);
        assert!(run.status == 2 && run.stderr.contains("does not settle: the fix of `more`"), "{run:?}");
        assert_eq!(project.read("NEWS.md"), TYPO);
    }
}

/// With `SIGXFSZ` ignored, a write past the limit on a file's size fails as on a full disk.
#[cfg(unix)]
#[test]
fn init_leaves_nothing_behind_if_it_cannot_write() {
    use crate::support::{BINARY, Run};

    let project = Project::with(&[("NEWS.md", TYPO)]);
    let run = Run::of(project.command("sh").args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" init", BINARY]), b"");
    assert!(run.status == 2 && run.stderr.contains("cannot write it"), "{run:?}");
    assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 1);
}

#[test]
fn a_category_that_does_not_exist_gets_a_warning() {
    let stderr = |test: &str| {
        let rule =
            format!("[[rule]]\nname = 'mine'\n[[rule.check]]\non = 'entry'\nmessage = 'no'\nwhen = {{ {test} }}");
        with_config(&rule).check(&[]).stderr
    };
    assert!(stderr("section.category = ['added', 'fix']").contains("there is no category `fix`"));
    assert!(stderr("section.parent-category = 'bugs'").contains("use one of added, breaking,"));
    for test in ["section.category = ['Fixed']", "section.category = 'fix'", "section.name = ['bugs']"] {
        assert!(!stderr(test).contains("no category"), "{test}");
    }
}
