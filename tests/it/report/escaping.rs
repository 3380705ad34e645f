//! The author of a pull request chooses the text and the file names that a report repeats. They must stay text.

use crate::support::{BINARY, Project, Run};
use pulldown_cmark::{Event, Options, Parser, Tag};
use regex::Regex;
use serde_json::Value;

const FORMATS: [&str; 8] = ["pretty", "concise", "json", "github", "sarif", "gitlab", "junit", "markdown"];

const PAYLOADS: [&str; 14] = [
    "::error::forged",
    "  ::stop-commands::x",
    ":",
    "##[error]forged ##vso[task.complete]",
    "#\u{200d}#\u{fe0f}[error]",
    "forged.md:1:1: error: forged [typo]",
    "%0A::error::forged,line=9",
    "\x1b[2J\x1b]0;title\x07\u{9b}2J\x08\x7f",
    "\u{202e}desrever\u{2066}\u{2028}\u{85}\u{200f}",
    "\"},{\\ ]]><!-- &x; '\u{ffff}\x01",
    "<img src=x> @octocat #12 www.example.com",
    "` <b>@octocat ` ` [x](y) ![x](y) | \\",
    "`` @octocat <i> `",
    "\\`<b>` &#64;octocat",
];

/// Reports every entry, and quotes it both in code and out of it.
const ECHO: &str = r#"
[[rule]]
name = "echo"
[[rule.check]]
on = "entry"
forbid = { field = "text", pattern = '(?s).+' }
message = "{text} and `{text}`"
help = "{text}"
"#;

/// A run for each payload in a changelog's text, and for each in a file's name. Each has the one finding.
fn runs(format: &str) -> Vec<Run> {
    let project = Project::with(&[("changelint.toml", ECHO)]);
    let run = |name: &str, entry: &str| {
        let arguments = ["--select", "echo", "--format", format, "--stdin-filename", name];
        let run = Run::of(project.command(BINARY).args(arguments), format!("- A {entry}\n").as_bytes());
        assert_eq!((run.status, run.stderr.as_str()), (1, ""), "{name:?} {entry:?}");
        run
    };
    let names = PAYLOADS.iter().chain(&["a\n::error::forged\r::error::forged"]).map(|name| run(name, "fix"));
    PAYLOADS.iter().map(|entry| run("CHANGELOG.md", entry)).chain(names).collect()
}

/// Checks the lines of a log, and gives those that GitHub would take as commands and as findings.
fn live_lines(log: &str) -> (Vec<&str>, Vec<&str>) {
    let control = Regex::new(r"[[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]--\n]|##(vso)?\[").unwrap();
    assert!(!control.is_match(log), "{log:?}");
    let finding = Regex::new(r":[0-9]+:[0-9]+: (error|warning)").unwrap();
    let commands = log.lines().filter(|line| line.trim_start().starts_with("::")).collect();
    (commands, finding.find_iter(log).map(|found| found.as_str()).collect())
}

#[test]
fn no_format_lets_text_act_on_a_log_or_a_terminal() {
    for format in FORMATS {
        for run in runs(format) {
            let (commands, findings) = live_lines(&run.stdout);
            assert_eq!(commands.len(), usize::from(format == "github"), "{}", run.stdout);
            assert_eq!(findings, Vec::from_iter((format == "concise").then_some(":1:3: warning")), "{}", run.stdout);
        }
    }
}

#[test]
fn nor_does_an_error_message() {
    for payload in PAYLOADS {
        let quoted = serde_json::to_string(payload).unwrap();
        let unreadable = Project::new().run(&["--", payload]);
        let misconfigured = Project::with(&[("changelint.toml", &format!("{quoted} = 1"))]).run(&[]);
        for run in [unreadable, misconfigured] {
            assert_eq!(run.status, 2);
            assert_eq!(live_lines(&run.stderr), (vec![], vec![]), "{}", run.stderr);
        }
    }
}

#[test]
fn nor_does_a_command_whose_halves_meet_at_an_underline() {
    let rule = ECHO.replace("(?s).+", r"\[error|: error");
    let project =
        Project::with(&[("changelint.toml", &rule), ("CHANGELOG.md", "- A ##[error\n- B:1:1: error: x [y]\n")]);
    let run = project.run(&["--select", "echo"]);
    assert!(run.stdout.contains("Found 2 warnings"), "{}", run.stdout);
    assert_eq!(live_lines(&run.stdout), (vec![], vec![]));
}

#[test]
fn a_name_adds_no_property_to_an_annotation() {
    let shape = Regex::new(r"^::warning file=[^:,]+,line=1,endLine=1,col=3,endColumn=\d+,title=[^:,]+::.*\n$").unwrap();
    for run in runs("github") {
        assert!(shape.is_match(&run.stdout), "{}", run.stdout);
        assert_eq!(run.stdout.matches("%0A").count(), 1, "only the help starts a line: {}", run.stdout);
    }
}

#[test]
fn json_stays_json_and_gives_back_the_exact_text() {
    for (format, list) in [("sarif", "/runs/0/results"), ("gitlab", "")] {
        for run in runs(format) {
            let document: Value = serde_json::from_str(&run.stdout).unwrap();
            assert_eq!(document.pointer(list).unwrap().as_array().unwrap().len(), 1);
        }
    }
    let findings: Vec<_> = runs("json")
        .iter()
        .map(|run| serde_json::from_str::<Value>(&run.stdout).unwrap()["findings"][0].take())
        .collect();
    for (index, payload) in PAYLOADS.into_iter().enumerate() {
        assert_eq!(findings[index]["help"], format!("A {payload}"));
        assert_eq!(findings[PAYLOADS.len() + index]["path"], payload);
    }
}

#[test]
fn xml_keeps_its_shape() {
    use quick_xml::events::Event;
    for run in runs("junit") {
        assert!(!run.stdout.contains(['\u{fffe}', '\u{ffff}']) && !run.stdout.contains("]]>"));
        let (mut reader, mut shape) = (quick_xml::Reader::from_str(&run.stdout), Vec::new());
        loop {
            match reader.read_event().unwrap() {
                Event::Start(element) => shape.push(element.attributes().map(Result::unwrap).count()),
                Event::GeneralRef(name) => assert!(["lt", "gt", "amp", "quot", "apos"].contains(&&*name), "{name:?}"),
                Event::Decl(_) | Event::Text(_) | Event::End(_) => {}
                Event::Eof => break,
                other => panic!("{other:?} in {}", run.stdout),
            }
        }
        assert_eq!(shape, [4, 4, 4, 2]);
    }
}

#[test]
fn markdown_has_no_html_link_or_mention() {
    let live = Regex::new(r"[@#][A-Za-z0-9]").unwrap();
    for run in runs("markdown") {
        let mut prose = String::new();
        for event in Parser::new_ext(&run.stdout, Options::all()) {
            match event {
                Event::Text(text) => prose.push_str(&text),
                Event::Code(_) => prose.push(' '),
                Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::List(_) | Tag::Item | Tag::Strong) => {}
                Event::End(_) => {}
                other => panic!("{other:?} in {}", run.stdout),
            }
        }
        assert!(!live.is_match(&prose), "{}", run.stdout);
    }
}
