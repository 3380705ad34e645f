//! The formats that programs read, and `--output`.

use crate::support::{BINARY, Project, Run, repository_file};
use serde_json::{Value, json};

const FAULTY: &str = "## 1.0.0\n\n- 🎉 Stop teh timer\n- Add a theme\n- Add a theme\n";
const FORMATS: [&str; 8] = ["pretty", "concise", "json", "github", "sarif", "gitlab", "junit", "markdown"];

fn report(text: &str, format: &str) -> String {
    let run = Project::with(&[("CHANGELOG.md", text)]).run(&["--format", format]);
    assert_eq!(run.stderr, "");
    run.stdout
}

fn parsed(text: &str, format: &str) -> Value {
    serde_json::from_str(&report(text, format)).unwrap()
}

fn fingerprints(text: &str) -> Vec<Value> {
    parsed(text, "gitlab").as_array().unwrap().iter().map(|issue| issue["fingerprint"].clone()).collect()
}

#[test]
fn json_has_full_spans() {
    let document = parsed(FAULTY, "json");
    let span = json!({
        "start": { "line": 3, "column": 10, "offset": 22 },
        "end": { "line": 3, "column": 13, "offset": 25 },
    });
    assert_eq!((&document["version"], &document["files"]), (&json!(1), &json!(1)));
    assert_eq!(document["findings"][0]["span"], span);
    assert_eq!(document["findings"][0]["fix"], json!({ "safety": "unsafe", "replacement": "the", "span": span }));
    assert_eq!(document["findings"][1]["evidence"]["span"]["start"]["line"], 4);
}

#[test]
fn places_far_apart_are_those_of_the_file_whatever_ends_its_lines() {
    let entries: String = (0..40).map(|number| format!("- Add the café theme {number}\n")).collect();
    let text = format!("## 1.0.0\n\n{entries}- Stop teh timer\n{}- Pin teh tab", entries.replace("Add", "Drop"));
    for text in ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end)) {
        let document = parsed(&text, "json");
        let starts: Vec<_> = document["findings"].as_array().unwrap().iter().map(|it| &it["span"]["start"]).collect();
        let first = json!({ "line": 43, "column": 8, "offset": text.find("teh") });
        assert_eq!(starts, [&first, &json!({ "line": 84, "column": 7, "offset": text.rfind("teh") })]);
    }
}

#[test]
fn github_annotates_and_escapes_properties() {
    let project = Project::with(&[("a,b 100%/CHANGELOG.md", FAULTY)]);
    let run = project.run(&["--format", "github"]);
    let lines: Vec<_> = run.stdout.lines().collect();
    assert_eq!((run.status, lines.len()), (1, 2));
    assert_eq!(
        lines[0],
        "::error file=a%2Cb 100%25/CHANGELOG.md,line=3,endLine=3,col=10,endColumn=13,title=changelint (typo)\
         ::a,b 100%25/CHANGELOG.md, line 3: `teh` should be `the`"
    );
    assert!(lines[1].contains("%0Asee line 4: "), "{}", lines[1]);
}

#[test]
fn sarif_has_what_code_scanning_requires() {
    let run = &parsed(FAULTY, "sarif")["runs"][0];
    let (rules, results) = (&run["tool"]["driver"]["rules"], &run["results"]);
    assert_eq!(run["columnKind"], "utf16CodeUnits");
    assert_eq!((&rules[1]["id"], &results[0]["ruleId"]), (&json!("typo"), &json!("typo")));
    for key in ["shortDescription", "fullDescription", "help"] {
        assert!(rules[1][key]["text"].as_str().unwrap().contains("misspel"), "{key}");
    }
    let region = json!({ "startLine": 3, "startColumn": 11, "endLine": 3, "endColumn": 14 });
    assert_eq!(results[0]["locations"][0]["physicalLocation"]["region"], region);
    assert_eq!(results[0]["partialFingerprints"], json!({ "changelint/v1": fingerprints(FAULTY)[0] }));
    assert_eq!(results[1]["relatedLocations"][0]["physicalLocation"]["region"]["startLine"], 4);
}

#[test]
fn sarif_describes_the_projects_own_rules() {
    let config = "[[rule]]\nname = 'no-timers'\nsummary = 'Timers are banned.'\n\
                  check = { on = 'entry', forbid = { field = 'text', pattern = 'timer' }, message = 'a timer' }";
    let run = Project::with(&[("CHANGELOG.md", FAULTY), ("changelint.toml", config)]).run(&["--format", "sarif"]);
    let log: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(log["runs"][0]["tool"]["driver"]["rules"][1]["shortDescription"]["text"], "Timers are banned.");
}

#[test]
fn gitlab_has_what_code_quality_requires() {
    let expected = json!({
        "check_name": "typo",
        "description": "`teh` should be `the`",
        // Users' stored reports hold this. It must never change.
        "fingerprint": "d6250e52ace24400d31dcbdef7579aaa",
        "severity": "major",
        "location": { "path": "CHANGELOG.md", "lines": { "begin": 3, "end": 3 } },
    });
    assert_eq!(parsed(FAULTY, "gitlab")[0], expected);
}

#[test]
fn fingerprints_survive_moves_and_tell_repeats_apart() {
    let text = "## 1.0.0\n\n- Stop teh timer\n- Add teh theme\n";
    let before = fingerprints(text);
    assert_ne!(before[0], before[1]);
    assert_eq!(fingerprints(&text.replace('\n', "\r\n")), before);
    let after = fingerprints(&format!("# Changelog\n\n## 1.1.0\n\n- Wind teh clock\n\n{text}"));
    assert_eq!(after[1..], before);
    assert!(!before.contains(&after[0]));
}

#[test]
fn ci_formats_name_a_file_from_the_root_of_the_repository() {
    let project = Project::with(&[("my docs/CHANGELOG.md", FAULTY)]);
    project.git(&["init", "--quiet"]);
    let from_folder = |format, path| {
        let mut command = project.command(BINARY);
        Run::of(command.current_dir(project.path("my docs")).args(["--format", format, path]), b"").stdout
    };
    for format in ["github", "sarif", "gitlab", "junit", "markdown"] {
        let from_root = project.run(&["--format", format]).stdout;
        assert!(from_root.contains(if format == "sarif" {
            "\"my%20docs/CHANGELOG.md"
        } else {
            "my docs/CHANGELOG.md"
        }));
        assert_eq!(from_folder(format, "./CHANGELOG.md"), from_root);
        assert_eq!(from_folder(format, "../my docs/CHANGELOG.md"), from_root);
    }
}

#[test]
fn a_description_lies_in_no_folder_and_gets_no_patch() {
    let project = Project::with(&[("lib/timer.c", "")]);
    project.git(&["init", "--quiet"]);
    let mut command = project.command(BINARY);
    command.current_dir(project.path("lib")).args(["--format=markdown", "--pr-body=-"]);
    let report = Run::of(&mut command, b"```release-note\nStop teh timer\n```\n").stdout;
    assert!(report.contains("### `<description>`") && !report.contains("```diff"), "{report}");
}

#[test]
fn junit_passes_a_clean_file_and_names_each_failure_apart() {
    let project = Project::with(&[("CHANGELOG.md", "- Stop teh timer at teh end\n"), ("NEWS.md", "- Add a theme\n")]);
    let xml = project.run(&["--format", "junit"]).stdout;
    assert!(xml.contains(r#"<testsuites name="changelint" tests="3" failures="2""#), "{xml}");
    assert!(xml.contains(r#"<testcase name="changelint" classname="NEWS.md" file="NEWS.md"/>"#), "{xml}");
    let names: std::collections::HashSet<_> =
        xml.split("<testcase name=").skip(1).map(|rest| rest.split('"').nth(1)).collect();
    assert_eq!(names.len(), 3);
}

#[test]
fn a_clean_run_gives_an_empty_document() {
    let clean = "## 1.0.0\n\n- Stop the timer\n";
    assert_eq!(parsed(clean, "gitlab"), json!([]));
    assert_eq!(parsed(clean, "sarif")["runs"][0]["results"], json!([]));
    assert_eq!(report(clean, "github"), "");
    assert_eq!(report(clean, "markdown"), "## changelint\n\nNo findings in 1 file.\n");
}

#[test]
fn markdown_stays_under_githubs_limit_and_counts_what_it_leaves_out() {
    let markdown = report(&"Stop the the timer.\n".repeat(25_000), "markdown");
    assert!((900_000..1 << 20).contains(&markdown.len()), "{}", markdown.len());
    let listed = markdown.lines().filter(|line| line.starts_with("- Line ")).count();
    assert!(markdown.contains(&format!("no room for the other {}.", 25_000 - listed)));
}

#[test]
fn the_output_for_a_finding_does_not_grow_with_its_line() {
    for format in FORMATS {
        let size = |count| report(&format!("- {}\n", "Stop the the timer. ".repeat(count)), format).len();
        let (small, large) = (size(200), size(2000));
        assert!((small * 5..small * 11).contains(&large), "{format}: {small}, then {large}");
    }
}

#[test]
fn output_goes_to_the_file_and_only_the_summary_to_the_terminal() {
    let project = Project::with(&[("CHANGELOG.md", FAULTY)]);
    for format in FORMATS {
        let run = project.run(&["--format", format, "--output", "new/report", "--color", "always"]);
        assert_eq!((run.status, run.stderr.as_str(), run.stdout.lines().count()), (1, "", 1));
        assert!(run.stdout.starts_with("Found 2 errors in 1 file."));
        let summary = if format == "pretty" { run.stdout.as_str() } else { "" };
        assert_eq!(project.read("new/report") + summary, project.run(&["--format", format, "--output", "-"]).stdout);
    }
}

#[test]
fn output_never_replaces_a_changelog() {
    let project = Project::with(&[("CHANGELOG.md", FAULTY)]);
    let run = project.run(&["--output", "./CHANGELOG.md"]);
    assert_eq!((run.status, project.read("CHANGELOG.md").as_str()), (2, FAULTY));
    assert!(run.stderr.contains("would overwrite"), "{}", run.stderr);
}

#[test]
fn an_output_that_cannot_be_written_is_an_error() {
    let project = Project::with(&[("CHANGELOG.md", FAULTY), ("folder/file", "")]);
    for path in ["folder", "/dev/full"].into_iter().filter(|path| project.path(path).exists()) {
        let run = project.run(&["--output", path]);
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(&format!("{path}: cannot write the report")), "{}", run.stderr);
    }
}

#[test]
fn the_docs_show_real_output() {
    let docs = std::fs::read_to_string(repository_file("docs/output-formats.md")).unwrap();
    for format in ["pretty", "concise", "github", "markdown"] {
        let output = report("## 1.0.0\n\n###Fixed\n- Stop the timer\n", format);
        assert!(docs.contains(&format!("```text\n{output}```")), "{output}");
    }
}

#[test]
fn a_reader_that_leaves_ends_the_run_quietly_with_its_true_status() {
    let project = Project::with(&[("CHANGELOG.md", FAULTY)]);
    for format in FORMATS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = project.command(BINARY).args(["--format", format]).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()), "{format}");
    }
}
