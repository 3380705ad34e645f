//! What each system would drop or refuse.

use super::*;

const NAME: [&str; 1] = ["fragment-name"];
const SYNTAX: [&str; 1] = ["fragment-syntax"];
const UNKNOWN: [&str; 1] = ["fragment-unknown-value"];
const EMPTY: [&str; 1] = ["fragment-empty"];

/// What the default format says of one file.
fn said(files: &[(&str, &str)], path: &str, text: &str) -> String {
    let project = Project::with(files);
    project.write(path, text);
    project.run(&["check"]).stdout
}

#[test]
fn towncrier_takes_a_name_with_a_type_anywhere_after_its_start() {
    for name in
        ["7.bugfix.md", "0042.feature", "+x.doc.rst", "fix-1.2.3.removal.2.txt", "README.md", ".gitkeep", "t.j2"]
    {
        assert_eq!(rules_with(&[TOWNCRIER], &format!("changelog.d/{name}"), ENTRY), NONE, "{name}");
    }
}

#[test]
fn a_wrong_name_gets_the_nearest_right_one() {
    for (name, right) in [("7.bugfxi.md", "7.bugfix.md"), ("7.docs", "7.doc"), ("7-bugfix.md", "7.bugfix.md")] {
        let report = said(&[TOWNCRIER], &format!("changelog.d/{name}"), ENTRY);
        assert!(report.contains(&format!("rename it to `{right}`")), "{report}");
    }
    assert!(said(&[TOWNCRIER], "changelog.d/7.md", ENTRY).contains("one of: feature, bugfix, doc, removal, misc"));
    assert!(said(&WORKSPACE, ".changeset/a.txt", &changeset("")).contains("rename it to `a.md`"));
    assert!(said(&[CHANGIE], ".changes/unreleased/a.yml", "kind: Chore").contains("rename it to `a.yaml`"));
}

#[test]
fn a_fragment_in_the_wrong_folder_is_reported() {
    for path in ["changelog.d/bugfix/7.bugfix.md", "changelog/7.bugfix.md", "7.bugfix.md"] {
        assert_eq!(rules_with(&[TOWNCRIER], path, ENTRY), NAME, "{path}");
    }
    assert_eq!(rules_with(&WORKSPACE, ".changesets/a.md", &changeset("")), NAME);
    assert_eq!(rules_with(&[CHANGIE], ".changes/a.yaml", "kind: Chore"), NAME);
    for path in ["changelog.d/1.2.0/7.bugfix.md", "tests/data/7.bugfix.md", "docs/guide.md"] {
        assert_eq!(rules_with(&[TOWNCRIER], path, ENTRY), NONE, "{path}");
    }
}

#[test]
fn towncrier_is_read_from_its_own_configuration() {
    let config = "[project]\nname = 'widget'\n[tool.towncrier]\npackage_dir = 'src'\nissue_pattern = '\\d+'\n\
        ignore = ['notes.*']\nsection = [{ name = '', path = '' }, { name = 'Web', path = 'web' }]\n\
        type = [{ name = 'Added' }, { directory = 'chore', name = 'Chores', showcontent = false }]\n";
    let rules = |path: &str, text| rules_with(&[("pyproject.toml", config)], &format!("src/widget/{path}"), text);
    assert_eq!(rules("newsfragments/7.added.rst", ENTRY), NONE);
    assert_eq!(rules("web/newsfragments/+x.added.rst", ENTRY), NONE);
    assert_eq!(rules("newsfragments/7.chore.rst", ""), NONE);
    assert_eq!(rules("newsfragments/NOTES.md", ENTRY), NONE);
    assert_eq!(rules("newsfragments/7.added.rst", "\n"), EMPTY);
    assert_eq!(rules("newsfragments/7.bugfix.rst", ENTRY), NAME);
    assert_eq!(rules("newsfragments/seven.added.rst", ENTRY), NAME);
}

#[test]
fn two_names_for_one_fragment_collide() {
    let files = [TOWNCRIER, ("changelog.d/7.bugfix.md", ENTRY), ("changelog.d/+a.doc.md", ENTRY)];
    assert_eq!(rules_with(&files, "changelog.d/07.bugfix.0.md", ENTRY), [NAME[0]; 2]);
    assert_eq!(rules_with(&files, "changelog.d/7.bugfix.1.md", ENTRY), NONE);
    assert_eq!(rules_with(&files, "changelog.d/+a.doc.txt", ENTRY), NONE);
}

#[test]
fn a_changeset_needs_front_matter_with_known_packages_and_bumps() {
    let rules = |text: &str| rules_with(&WORKSPACE, ".changeset/release-the-timer.md", text);
    for good in [&changeset("'@acme/one': minor\n\"@acme/two\": none"), "---\n---\n", "---\n'@acme/one': none\n---"] {
        assert_eq!(rules(good), NONE, "{good}");
    }
    for (front_matter, expected) in [
        ("'@acme/one': pacth", UNKNOWN),
        ("'@acme/oen': patch", UNKNOWN),
        ("root: patch", UNKNOWN),
        ("@acme/one: patch", SYNTAX),
        ("'@acme/one':", SYNTAX),
        ("patch", SYNTAX),
        ("'@acme/one': patch\n'@acme/one': minor", SYNTAX),
    ] {
        assert_eq!(rules(&changeset(front_matter)), expected, "{front_matter}");
    }
    assert_eq!([rules(ENTRY), rules("")], [SYNTAX; 2]);
    assert_eq!(rules("---\n'@acme/one': patch\n---\n"), EMPTY);
    assert!(
        said(&WORKSPACE, ".changeset/a.md", &changeset("'@acme/oen': patch")).contains("did you mean `@acme/one`?")
    );
}

#[test]
fn changie_knows_a_kind_by_its_key_or_its_label() {
    let rules = |text| rules_with(&[CHANGIE], ".changes/unreleased/a.yaml", text);
    for good in ["kind: fixed\nbody: Stop it\ncustom: {Issue: '7'}", "kind: Bug fixes\nbody: Stop it", "kind: Chore"] {
        assert_eq!(rules(good), NONE, "{good}");
    }
    assert_eq!(rules("kind: added\nbody: Stop it"), UNKNOWN);
    assert_eq!(rules("kind: Added\nbdoy: Stop it"), UNKNOWN);
    assert_eq!(rules("body: Stop it"), SYNTAX);
    assert_eq!(rules("kind: Added\nbody: ''"), EMPTY);
}

#[test]
fn chloggen_needs_its_four_keys() {
    let template = "change_type:\ncomponent:\nnote:\nissues: []\n";
    let files = [(".chloggen/TEMPLATE.yaml", template), (".chloggen/config.yaml", "components: [timer, tabs]")];
    let good = "change_type: bug_fix\ncomponent: timer\nnote: Stop it\nissues: [7]\nsubtext:\n";
    let rules = |text: &str| rules_with(&files, ".chloggen/a.yml", text);
    assert_eq!(rules(good), NONE);
    assert_eq!(rules(&good.replace("bug_fix", "bugfix")), UNKNOWN);
    assert_eq!(rules(&good.replace("timer", "clock")), UNKNOWN);
    assert_eq!(rules(&good.replace("[7]", "7")), SYNTAX);
    assert!(said(&files, ".chloggen/a.yaml", template).contains("`change_type`, `component`, `note`, `issues`"));
}

#[test]
fn reno_knows_its_sections() {
    let rules = |files: &[_], text| rules_with(files, "releasenotes/notes/timer-0123456789abcdef.yaml", text);
    assert_eq!(
        rules(&[], "---\nprelude: >\n  A small release.\nfixes:\n  - |\n    Stop the ``timer``.\nother: Tidy up.\n"),
        NONE
    );
    assert_eq!(rules(&[], "fixs:\n  - Stop it.\n"), UNKNOWN);
    assert_eq!(rules(&[], "- Stop it.\n"), SYNTAX);
    assert_eq!(rules(&[], "features:\n  - |\n    List new features here, or remove this section.\n"), EMPTY);
    assert_eq!(rules(&[("reno.yaml", "sections:\n  - [api, API Changes]\n")], "api:\n  - Add a call.\n"), NONE);
}

#[test]
fn scriv_needs_text_outside_comments() {
    let files = [("setup.cfg", "[scriv]\nformat = md\nfragment_directory = news\n")];
    assert_eq!(
        rules_with(&files, "news/20250101_120000_a.md", "<!--\n### Added\n-->\n### Fixed\n\n- Stop it.\n"),
        NONE
    );
    assert_eq!(rules_with(&files, "news/20250101_120000_a.md", "<!--\n### Added\n\n- A bullet.\n-->\n"), EMPTY);
    assert_eq!(rules_with(&files, "news/20250101_120000_a.rst", ".. Added\n.. -----\n..\n.. - A bullet.\n"), EMPTY);
    assert_eq!(rules_with(&files, "news/20250101_120000_a.rst", "Fixed\n-----\n\n- Stop it.\n"), NONE);
    assert_eq!(rules_with(&files, "news/a.txt", "- Stop it.\n"), NAME);
}

#[test]
fn hashicorp_reads_only_closed_blocks_that_start_a_line() {
    let rules = |text| rules_with(&[], ".changelog/7.txt", text);
    assert_eq!(rules("```release-note:bug\ntimer: Stop it\n```\n\n```release-note:new-action\n`stop`\n```\n"), NONE);
    assert_eq!(rules("```release-note:bgu\ntimer: Stop it\n```\n"), UNKNOWN);
    assert_eq!(rules(" ```release-note:bug\ntimer: Stop it\n```\n"), ["note-block"]);
    assert_eq!(rules("```release-note:bug\ntimer: Stop it\n"), ["note-block"]);
    assert_eq!(rules(ENTRY), EMPTY);
}

#[test]
fn a_project_can_describe_another_system() {
    let config = "[[changes.system]]\nname = 'blurb'\nfolders = 'news'\nfile-name = '^(?<type>${types})-[0-9]+\\.md$'\n\
        types.names = ['library', 'build']\n";
    let files = [("changelint.toml", config)];
    assert_eq!(rules_with(&files, "news/library-7.md", ENTRY), NONE);
    assert!(said(&files, "news/libary-7.md", ENTRY).contains("rename it to `library-7.md`"));
    let mistaken = check_with(&[("changelint.toml", &config.replace("folders", "folder"))], "CHANGELOG.md", "");
    crate::support::history::assert_fails(mistaken, &["changelint.toml:3", "did you mean `folders`?"]);
}

#[test]
fn the_keys_of_an_ini_file_have_no_letter_case() {
    let config = ("setup.cfg", "[scriv]\nFragment_Directory = news\n");
    assert_eq!(rules_with(&[config], "news/timer.md", "- A seperate timer.\n"), ["typo"]);
}
