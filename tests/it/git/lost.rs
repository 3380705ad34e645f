//! Entries that a change loses, and published releases that it edits.

use crate::support::Project;
use crate::support::history::*;

const BASE: &str = "\
# Changelog

## Unreleased

### Changed

- Heat the water faster (#21)
- Whistle louder at night (#22)
- Bump tar from 1.1.0 to 1.2.0 (#23)

### Fixed

- Stop the timer (#20)

## 1.0.0 - 2025-01-10

- Export a group as text (#11)
- Import old bookmarks (#10)
";
const TWO: &str = "- Heat the water faster (#21)\n- Whistle louder at night (#22)\n";
const ONE: &str = "- Whistle louder at night (#22)\n";

/// The change from `base` to `head`, beside code.
fn changed(base: &str, head: &str) -> Project {
    let project = repository(&[(FILE, base)]);
    project.git(&["switch", "--quiet", "--create", "topic"]);
    project.write(FILE, head);
    project.write("lid.py", "shut = True\n");
    project
}

/// The severity of each finding of `entry-lost`.
fn losses(project: &Project, flags: &[&str]) -> Vec<String> {
    let run = project.check(&[&["--since", "main", "--select", "entry-lost"], flags].concat());
    assert!(run.status < 2, "{run:?}");
    run.stdout.lines().map(|line| line.split(": ").nth(1).unwrap().to_owned()).collect()
}

#[test]
fn the_entries_of_others_are_reported_with_their_text() {
    let run = changed(BASE, &edited(BASE, TWO, "- Keep the lid shut (#30)\n")).check(&["--since", "main"]);
    assert!(run.stdout.contains(r#"2 entries: "Heat the water faster" (#21), "Whistle louder at night" (#22)"#));
    assert_eq!(reported(run), ["CHANGELOG.md:8 entry-lost"]);
    assert_eq!(losses(&changed(BASE, &edited(BASE, "- Import old bookmarks (#10)\n", "")), &[]), ["error"]);
    assert_eq!(losses(&changed(&format!("## Unreleased\n\n{TWO}"), ""), &[]), ["error"]);
    let unlinked = "## Unreleased\n\n- Heat the water faster\n- Whistle louder at night\n";
    assert_eq!(losses(&changed(unlinked, "## Unreleased\n\n- Keep the lid shut\n"), &[]), ["error"]);
}

#[test]
fn the_fix_puts_back_entries_headings_and_definitions() {
    let linked = "## Unreleased\n\n- Heat it ([#1])\n\n- Pour it ([#2])\n\n- Cool it ([#3])\n\n\
                  [#1]: https://a.org/b/c/pull/1\n[#2]: https://a.org/b/c/pull/2\n[#3]: https://a.org/b/c/pull/3\n";
    let (changed_section, unreleased) =
        (&BASE[28..BASE.find("### Fixed").unwrap()], &BASE[13..BASE.find("## 1.0").unwrap()]);
    for (base, gone) in [
        (BASE, &[TWO][..]),
        (BASE, &[ONE, "- Stop the timer (#20)\n\n", "- Import old bookmarks (#10)\n"]),
        (BASE, &["- Stop the timer (#20)\n"]),
        (BASE, &[changed_section]),
        (BASE, &[unreleased]),
        (linked, &["- Pour it ([#2])\n\n", "[#2]: https://a.org/b/c/pull/2\n"]),
    ] {
        for line_end in ["\n", "\r\n"] {
            let head = gone.iter().fold(base.to_owned(), |text, part| edited(&text, part, ""));
            let project = changed(&base.replace('\n', line_end), &head.replace('\n', line_end));
            project.check(&["--since", "main", "--fix"]);
            assert_eq!(project.read(FILE), head.replace('\n', line_end), "the fix is unsafe");
            project.check(&["--since", "main", "--fix", "--unsafe-fixes", "--select", "entry-lost"]);
            assert_eq!(project.read(FILE), base.replace('\n', line_end), "{gone:?}");
        }
    }
}

#[test]
fn the_fix_settles_for_many_scattered_entries_with_definitions() {
    let changelog = |step: usize| {
        let numbers = (0..=60).step_by(step).map(|number| number + 100);
        let entries: String = numbers.clone().map(|it| format!("- Mend part {it} ([#{it}])\n")).collect();
        let definitions: String = numbers.map(|it| format!("[#{it}]: https://a.org/b/c/pull/{it}\n")).collect();
        format!("## Unreleased\n\n{entries}\n{definitions}")
    };
    let project = changed(&changelog(1), &changelog(2));
    assert_clean(project.check(&["--since", "main", "--fix", "--unsafe-fixes", "--select", "entry-lost"]));
    assert_eq!(project.read(FILE), changelog(1));
}

#[test]
fn moving_rewording_merging_and_releasing_lose_nothing() {
    let without = edited(BASE, TWO, "");
    let repeated = edited(BASE, "- Stop the timer (#20)\n", &format!("- Stop the timer (#20)\n{TWO}"));
    for (base, head) in [
        (BASE, edited(&without, "- Stop", &format!("{TWO}- Stop"))),
        (BASE, edited(BASE, TWO, "- Boil sooner (#21)\n- Be heard in the dark (#22)\n")),
        (BASE, edited(BASE, TWO, "- Make a better kettle (#21, #22)\n")),
        (BASE, edited(BASE, TWO, "- Make a better kettle:\n  - Heat the water faster\n  - Whistle louder at night\n")),
        (BASE, edited(BASE, "1.2.0 (#23)", "1.3.0 (#30)")),
        (BASE, released(&without)),
        (BASE, edited(BASE, TWO, "- Revert the new heater (#30)\n")),
        (&repeated, BASE.to_owned()),
        ("## Unreleased\n\n- [#PR] Say what changed\n", "## Unreleased\n\n- [#30] Shut the lid\n".to_owned()),
        ("## Unreleased\n\n- No changes yet\n", "## Unreleased\n\n- Keep the lid shut\n".to_owned()),
    ] {
        assert_eq!(losses(&changed(base, &head), &[]), [""; 0], "{head}");
    }
}

#[test]
fn entries_may_move_to_another_file() {
    let project = changed(BASE, &edited(BASE, TWO, ""));
    project.write("docs/heater.md", "Heat the water\nfaster.\n");
    assert_eq!(losses(&project, &[]), ["note"]);
    project.write("heater/CHANGELOG.md", format!("## Unreleased\n\n{ONE}"));
    assert_eq!(losses(&project, &[]), [""; 0]);
}

#[test]
fn a_revert_is_known_by_its_title_or_its_commits() {
    let project = changed(BASE, &edited(BASE, TWO, ""));
    assert_eq!(losses(&project, &["--title", "Do not revert the lid"]), ["error"]);
    assert_eq!(losses(&project, &["--title", "[1.x] Revert \"Heat faster\""]), [""; 0]);
    project.git(&["add", "--all"]);
    project.git(&["commit", "--quiet", "--message", "Revert \"Heat faster\""]);
    assert_eq!(losses(&project, &[]), [""; 0]);
    commit(&project);
    assert_eq!(losses(&project, &[]), ["error"]);
}

#[test]
fn a_deletion_that_may_be_meant_is_a_note() {
    assert_eq!(losses(&changed(BASE, &edited(BASE, ONE, "")), &[]), ["note"]);
    let project = repository(&[(FILE, BASE), ("towncrier.toml", "[tool.towncrier]\ndirectory = 'news'")]);
    project.write(FILE, edited(BASE, TWO, ""));
    assert_eq!(losses(&project, &[]), ["note"]);
    project.write("news/30.feature.md", "Keep the lid shut.\n");
    assert_eq!(losses(&project, &[]), ["note"]);
}

#[test]
fn a_merge_that_drops_the_other_side_is_noted_and_then_fails_as_a_pull_request() {
    let start = edited(BASE, TWO, "");
    let own = edited(&start, "- Bump", "- Keep the lid shut (#30)\n- Bump");
    let project = changed(&start, &own);
    commit(&project);
    project.git(&["switch", "--quiet", "main"]);
    project.write(FILE, BASE);
    commit(&project);
    project.git(&["switch", "--quiet", "topic"]);
    assert!(!project.command("git").args(["merge", "main"]).output().unwrap().status.success());
    project.write(FILE, own.replace("lid shut", "lid closed"));
    project.git(&["add", "--all"]);
    let run = project.check(&["--staged"]);
    assert_eq!((run.status, run.findings()), (0, vec!["CHANGELOG.md:8 entry-lost".to_owned()]));
    commit(&project);
    assert_eq!(losses(&project, &[]), ["error"]);
}

#[test]
fn published_releases_can_be_frozen() {
    let base = format!("{BASE}\n[manual]: https://example.org/1\n");
    let frozen = |head: String| {
        let project = repository(&[(FILE, &base), ("changelint.toml", "[convention]\npublished-releases = 'frozen'")]);
        project.write(FILE, &head);
        reported(project.check(&["--since", "main"]))
    };
    for (old, new, line) in [
        ("old bookmarks", "the bookmarks", 18),
        ("2025-01-10", "2025-01-11", 15),
        ("- Export", "- Pin a tab (#9)\n- Export", 17),
    ] {
        assert_eq!(frozen(edited(&base, old, new)), [format!("CHANGELOG.md:{line} release-edited")]);
    }
    assert_eq!(frozen(released(&edited(&base, "example.org/1", "example.org/2"))), [""; 0]);
    assert_clean(changed(BASE, &edited(BASE, "old bookmarks", "the bookmarks")).check(&["--since", "main"]));
}
