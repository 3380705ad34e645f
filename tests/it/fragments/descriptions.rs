//! `check --pr-body`

use super::*;
use crate::support::BINARY;
use crate::support::history::{assert_fails, repository};

const TEMPLATE: &str = "#### Does this change anything for users?\n<!-- If not, write NONE below. -->\n\
    ```release-note\n\n```\n\n#### Docs\n\n```docs\n\n```\n";
const REQUIRED: &str = "entry-required";

fn block(tag: &str, note: &str) -> String {
    format!("Teh rest is not checked.\n\n```{tag}\n{note}\n```\n")
}

fn check(project: &Project, description: &str, flags: &[&str]) -> Run {
    let arguments = [&["check", "--format", "concise", "--pr-body", "-"], flags].concat();
    Run::of(project.command(BINARY).args(arguments), description.as_bytes())
}

/// The rules that it reports, with `--require-entry`.
#[track_caller]
fn gate(project: &Project, description: &str) -> Vec<String> {
    let findings = reported(check(project, description, &["--require-entry"]));
    findings.iter().map(|it| it.rsplit(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn only_the_notes_are_linted_in_each_kind_of_block() {
    for tag in ["release-note", "release-notes", "release-note:bug"] {
        for line_end in ["\n", "\r\n"] {
            let description = block(tag, "Show an icon.\nIt is a seperate one.").replace('\n', line_end);
            let run = check(&Project::new(), &description, &[]);
            assert!(run.stdout.starts_with("<description>:5:9: error: `seperate`"), "{run:?}");
            assert_eq!(reported(run).len(), 1);
        }
    }
}

#[test]
fn the_newest_of_a_folder_of_changelogs_lend_their_vocabulary() {
    let project = Project::with(&[("CHANGELOG.md", "CHANGELOG/README.md"), ("body.md", "")]);
    for minor in [2, 8, 9, 10, 11] {
        let name = if minor == 2 { "Brontaxel" } else { "Kwarvex" };
        let entries: String = (1..=4).map(|n| format!("- Teach `{name}Policy` teh rule {n} (#{n})\n")).collect();
        project.write(format!("CHANGELOG/CHANGELOG-1.{minor}.md"), format!("# v1.{minor}.0\n\n{entries}"));
    }
    let note = "Promote `KwavrexPolicy`,\n`BrotnaxelPolicy`\nand `ValidtaingAdmissionPolicy` to beta.";
    project.write("body.md", block("release-note", note));
    assert_eq!(
        reported(project.check(&["--pr-body", "body.md"])),
        ["body.md:4 identifier-typo", "body.md:6 identifier-typo"]
    );
}

#[test]
fn a_note_or_none_satisfies_the_gate() {
    let project = Project::new();
    for note in
        ["NONE", "none", "\"None.\"", "No", "N/A", "- Stop the timer.\n- Add a theme.", "action required: stop it"]
    {
        assert_eq!(gate(&project, &block("release-note", note)), NONE, "{note}");
    }
    for description in
        ["```release-note NONE```", "```release-note:none\n```", "**Release note**:\n<!-- a -->\n```\nStop it\n```"]
    {
        assert_eq!(gate(&project, description), NONE, "{description}");
    }
    for description in
        ["", "Stop the timer.", TEMPLATE, &block("release-note", "<!-- Write here -->"), &block("", "Stop it")]
    {
        assert_eq!(gate(&project, description), [REQUIRED], "{description}");
        assert_eq!(reported(check(&project, description, &[])), NONE);
    }
}

#[test]
fn the_untouched_text_of_the_template_is_no_note() {
    let template = block("release-notes", "Describe teh change\nhere.");
    let project = Project::with(&[(".github/PULL_REQUEST_TEMPLATE.md", &template)]);
    assert_eq!(gate(&project, &template.replace('\n', "\r\n")), [REQUIRED]);
    assert_eq!(gate(&project, &block("release-notes", "[BUGFIX] Timer: Stop it.")), NONE);
    assert!(project.run(&["check", "--pr-body", "-", "--require-entry"]).stdout.contains("```release-notes"));
}

#[test]
fn what_would_lose_the_note_is_reported() {
    let project = Project::new();
    let misspelt = ["relase-note", "Release-Note", "release_note", "release note", " release-note", "releasenote"];
    let others = [
        "~~~release-note\nStop it.\n~~~".to_owned(),
        "```release-note\nStop it.".to_owned(),
        TEMPLATE.replace("\n\n```\n\n####", "\nStop it.\n\n####"),
        TEMPLATE.to_owned() + &block("release-note", "Stop it."),
    ];
    for description in misspelt.map(|tag| block(tag, "Stop it.")).into_iter().chain(others) {
        let mut rules = gate(&project, &description);
        rules.sort();
        assert_eq!(rules, [REQUIRED, "note-block"], "{description}");
    }
    for tag in ["release-notes", "release-note:bug"] {
        assert_eq!(gate(&project, &(block(tag, "Stop it.") + &block(tag, "Add a theme."))), NONE);
    }
}

#[test]
fn the_configuration_can_name_a_fence_or_a_heading() {
    let project =
        Project::with(&[("changelint.toml", "[changes]\nnote-fence = 'changelog'\nnote-heading = 'Release notes'")]);
    assert_eq!(gate(&project, &block("changelog", "A seperate icon.")), ["typo"]);
    let description = "## Why\n\nTeh timer.\n\n## Release Notes:\n\n<!-- One line -->\nNOTE\n\n## Tests\n\nTeh same.\n";
    assert_eq!(
        reported(check(&project, &description.replace("NOTE", "- A seperate icon."), &[])),
        ["<description>:8 typo"]
    );
    assert_eq!(gate(&project, &description.replace("NOTE", "None")), NONE);
    assert_eq!(gate(&project, &description.replace("NOTE", "")), [REQUIRED]);
}

#[test]
fn with_a_base_a_note_stands_for_an_entry_and_exemptions_hold() {
    let config = ("changelint.toml", "[changes]\nexempt-paths = ['docs/']\nexempt-labels = ['skip']");
    let changelog = changelog();
    for base in [&[config, ("CHANGELOG.md", &changelog)][..], &[config]] {
        let project = repository(base);
        let gate = |description: &str, flags: &[&str]| {
            reported(check(
                &project,
                description,
                &[&["--since", "main", "--require-entry", "--pr", "42"], flags].concat(),
            ))
        };
        project.write("docs/a.md", "changed");
        assert_eq!(gate(TEMPLATE, &[]), NONE);
        project.write("main.go", "changed");
        assert_eq!(gate(TEMPLATE, &[]), ["<description>:3 entry-required"]);
        assert_eq!(gate(TEMPLATE, &["--label", "skip"]), NONE);
        assert_eq!(gate(&block("release-note", "Undo #5."), &[]), NONE);
    }
}

#[test]
fn a_description_can_be_fixed_and_has_a_limit() {
    let description = block("release-note", "A seperate icon.");
    assert_eq!(
        check(&Project::new(), &description, &["--fix", "--unsafe-fixes"]).stdout,
        description.replace("seperate", "separate")
    );
    assert_fails(check(&Project::new(), &"word ".repeat(300_000), &[]), &["<description>", "limit of 1 MiB"]);
    assert_fails(check(&Project::new(), "", &["-"]), &["standard input"]);
    assert_fails(Project::new().check(&["--pr-body", "absent.md"]), &["absent.md"]);
}

#[test]
fn prow_finds_its_block_after_other_text() {
    let project = Project::new();
    assert_eq!(gate(&project, "For users: ```release-note\nA seperate icon.\n```\n"), ["typo"]);
    assert_eq!(gate(&project, &(block("release-note", "Stop it.") + "See the ```release-note above.\n")), NONE);
}

#[test]
fn a_note_is_compared_with_what_earlier_authors_wrote() {
    let entries = |write: fn(u32) -> String| (10..30).map(write).collect::<String>();
    let notes =
        entries(|n| format!("- Fixed timer {n}. ([#{n}](https://github.com/a/b/pull/{n}), @octocat) [SIG Node]\n"));
    let dependencies = entries(|n| format!("- example.com/clock{n}: v1.0.{n} → v1.1.0\n"));
    let changelog = format!("# v1.2.0\n\n## Dependencies\n\n{dependencies}\n## Bugs\n\n{notes}");
    let project = Project::with(&[("CHANGELOG.md", &changelog)]);
    let report = |note| check(&project, &block("release-note", note), &[]).stdout;
    assert_eq!([report("Fixed the theme."), report("fixed the theme.")], ["", ""]);
    assert!(report("Fixed the theme").contains("end their sentence with a full stop"));
    assert!(
        !Run::of(project.command(BINARY).args(["check", "--pr-body", "-"]), block("release-note", "TODO").as_bytes())
            .stdout
            .contains("NUMBER")
    );
}

#[test]
fn where_the_template_has_the_block_of_kubernetes_what_its_generator_loses_is_reported() {
    let (strict, lenient) = (Project::with(&[(".github/PULL_REQUEST_TEMPLATE.md", TEMPLATE)]), Project::new());
    let note = block("release-note", "Stop it.");
    for description in [
        "```release-note Stop it.```".to_owned(),
        note.replace("note\n", "note \n"),
        note.replace("it.\n", "it."),
        note.replace("it.\n", "it.\n  "),
        block("release-note:bug", "Stop it."),
        note.clone() + &block("release-note", ""),
        note.clone() + "<!-- Or write /release-note-none -->",
        block("release-note", "N/A."),
        block("release-note", "<!-- Write here -->\nNONE"),
    ] {
        assert!(gate(&strict, &description).contains(&"note-block".to_owned()), "{description}");
        assert_eq!(gate(&lenient, &description), NONE, "{description}");
    }
    for description in [
        note.replace('\n', "\r\n"),
        block("release-note", "\"None.\""),
        block("release-note", "n/a"),
        "```release-note NONE```".into(),
    ] {
        assert_eq!(gate(&strict, &description), NONE, "{description}");
    }
}
