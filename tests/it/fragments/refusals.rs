//! What a tool drops or refuses because of its configuration, or of the exact form that it searches for.

use super::*;
use crate::support::history::{assert_fails, repository};

#[test]
fn a_changeset_cannot_mix_ignored_and_released_packages() {
    let files = [&WORKSPACE[..], &[(".changeset/config.json", r#"{"ignore": ["@acme/*", "!@acme/one"]}"#)]].concat();
    let check = |front_matter| reported(check_with(&files, ".changeset/a.md", &changeset(front_matter)));
    assert_eq!(check("'@acme/one': patch\n'@acme/two': patch"), [".changeset/a.md:3 fragment-syntax"]);
    assert_eq!(check("'@acme/two': patch"), NONE);
}

#[test]
fn a_folder_of_the_right_name_in_the_wrong_place_is_not_read() {
    let text = changeset("'@acme/one': patch");
    assert_eq!(rules_with(&WORKSPACE, "packages/one/.changeset/a.md", &text), ["fragment-name"]);
    assert_eq!(
        rules_with(&[CHANGIE], "server/.changes/unreleased/a.yaml", "kind: Added\nbody: Add a theme."),
        ["fragment-name"]
    );
    let nested = [&WORKSPACE[..], &[("examples/app/.changeset/config.json", "{}")]].concat();
    assert_eq!(rules_with(&nested, "examples/app/.changeset/a.md", &text), NONE);
}

#[test]
fn a_slug_is_reported_where_towncrier_would_link_it() {
    let rules = |settings: &str, name: &str| {
        let config = format!("{}{settings}", TOWNCRIER.1);
        rules_with(&[(TOWNCRIER.0, &config)], &format!("changelog.d/{name}.md"), ENTRY)
    };
    let linked = "issue_format = '[#{issue}](https://github.com/acme/widget/issues/{issue})'\n";
    let templated = &format!("{linked}template = 'notes.jinja'\n");
    for (settings, name) in [(linked, "7.timer.bugfix"), (linked, "timer.bugfix"), (templated, "7-timer.bugfix")] {
        assert_eq!(rules(settings, name), ["fragment-name"], "{name}");
    }
    for (settings, name) in [
        (linked, "7.bugfix.1"),
        (linked, "+timer.bugfix"),
        (templated, "timer.bugfix"),
        (templated, "7-timer.misc"),
        ("", "7-timer.bugfix"),
    ] {
        assert_eq!(rules(settings, name), NONE, "{name}");
    }
}

#[test]
fn a_type_that_towncrier_does_not_check_is_no_entry() {
    let config = format!("{}type = [{{ name = 'Fixed' }}, {{ name = 'Chore', check = false }}]\n", TOWNCRIER.1);
    let project = repository(&[(TOWNCRIER.0, &config)]);
    project.write("main.c", "changed");
    project.write("changelog.d/7.chore.md", ENTRY);
    let run = project.run(&["check", "--since", "main", "--require-entry"]);
    assert!(run.status == 1 && run.stdout.contains("TYPE is one of: fixed\n"), "{run:?}");
    assert_eq!(rules_with(&[TOWNCRIER], "changelog.d/+timer.misc.md", ""), ["fragment-empty"]);
}

#[test]
fn changie_and_chloggen_want_the_values_that_they_are_configured_with() {
    let changie = [(CHANGIE.0, "projects: [{key: server}]\n")];
    for (keys, rules) in [
        ("project: server\ntime: 2025-01-31T12:00:00.123456+01:00", &NONE[..]),
        ("project: server\ntime: 2025-01-31", &NONE),
        ("project: server\ntime: yesterday", &["fragment-syntax"]),
        ("", &["fragment-syntax"]),
    ] {
        assert_eq!(
            rules_with(&changie, ".changes/unreleased/a.yaml", &format!("body: {ENTRY}{keys}")),
            rules,
            "{keys}"
        );
    }
    let chloggen = [(".chloggen/config.yaml", "change_logs: {user: CHANGELOG.md, api: API.md}\n")];
    for (logs, rules) in [
        ("[user, api]", &NONE[..]),
        ("[]", &NONE),
        ("[usr]", &["fragment-unknown-value"]),
        ("user", &["fragment-syntax"]),
    ] {
        let text = format!("change_type: bug_fix\ncomponent: timer\nissues: [7]\nnote: {ENTRY}change_logs: {logs}\n");
        assert_eq!(rules_with(&chloggen, ".chloggen/a.yaml", &text), rules, "{logs}");
    }
}

#[test]
fn go_changelog_reads_any_name_and_an_untyped_block_only_on_lines_of_its_own() {
    let rules =
        |name: &str, text: &str| rules_with(&[(".changelog/.gitkeep", "")], &format!(".changelog/{name}"), text);
    assert_eq!(rules("3", "```release-note\nStop the timer.\n```\n"), NONE);
    for text in ["  ```release-note\nStop the timer.\n```\n", "```release-note\nStop the timer.```\n"] {
        assert_eq!(rules("3.txt", text), ["note-block"], "{text}");
    }
}

#[test]
fn scriv_is_configured_in_its_own_folder_and_its_template_passes() {
    let files = [
        ("pyproject.toml", "[tool.scriv]\nfragment_directory = 'news'\n"),
        ("news/scriv.ini", "[scriv]\nskip_fragments = model.*\n"),
    ];
    assert_eq!(rules_with(&files, "news/model.rst", ".. Added\n"), NONE);
    assert_eq!(rules_with(&files, "news/other.rst", ".. Added\n"), ["fragment-empty"]);
    assert_eq!(
        rules_with(&files, "news/a.rst", &format!(".. Removed\n.. .......\n..\nAdded\n.....\n\n- {ENTRY}")),
        NONE
    );
}

#[test]
fn a_fragment_in_utf_16_is_refused_unless_its_tool_reads_yaml() {
    let check = |config, path: &str, text: &str| {
        let project = Project::with(&[config]);
        project.write(path, Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes)));
        project.check(&[])
    };
    assert_fails(check(TOWNCRIER, "changelog.d/7.bugfix.md", ENTRY), &["7.bugfix.md", "UTF-16", "towncrier"]);
    let yaml = format!("kind: Added\nbody: {ENTRY}time: 2025-01-31T12:00:00Z\n");
    assert_eq!(reported(check(CHANGIE, ".changes/unreleased/a.yaml", &yaml)), NONE);
}
