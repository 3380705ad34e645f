//! `--require-entry` in a project that has fragments.

use super::*;
use crate::support::history::{commit, repository};

const CODE: (&str, &str) = ("main.py", "changed");
const REQUIRED: [&str; 1] = ["main.py:1 entry-required"];

fn change(base: &[(&str, &str)], written: &[(&str, &str)]) -> Project {
    let project = repository(base);
    written.iter().for_each(|(path, text)| project.write(path, text));
    project
}

#[track_caller]
fn gate(project: &Project) -> Vec<String> {
    reported(project.check(&["--since", "main", "--require-entry", "--pr", "42"]))
}

#[test]
fn a_missing_fragment_is_named_with_its_command() {
    let changelog = changelog();
    for base in [&[TOWNCRIER, ("CHANGELOG.md", &changelog)][..], &[TOWNCRIER]] {
        let project = change(base, &[CODE]);
        assert_eq!(gate(&project), REQUIRED);
        let report = project.run(&["check", "--since", "main", "--require-entry", "--pr", "42"]).stdout;
        assert!(
            ["changelog.d/42.TYPE.md", "bugfix", "towncrier create"].iter().all(|it| report.contains(it)),
            "{report}"
        );
    }
}

#[test]
fn only_a_new_fragment_that_the_system_takes_is_an_entry() {
    let changelog = changelog();
    let base = [TOWNCRIER, ("CHANGELOG.md", &changelog), ("changelog.d/1.doc.md", "Mend teh guide.")];
    let with = |name: &str, text| gate(&change(&base, &[CODE, (&format!("changelog.d/{name}"), text)]));
    for name in ["7.bugfix.md", "0042.bugfix.md", "+x.bugfix.md", "+123.bugfix.rst"] {
        assert_eq!(with(name, "Undo #5, which stopped the timer."), NONE, "{name}");
    }
    assert_eq!(with("7.misc.md", ""), NONE);
    assert_eq!(with("7.bugfxi.md", ENTRY), ["changelog.d/7.bugfxi.md:1 fragment-name", REQUIRED[0]]);
    assert_eq!(with("7.bugfix.md", ""), ["changelog.d/7.bugfix.md:1 fragment-empty", REQUIRED[0]]);
    assert_eq!(with("1.doc.md", "Mend teh old guide."), REQUIRED);
}

#[test]
fn a_fragment_needs_no_entry_of_its_own() {
    let project = change(&[TOWNCRIER, ("changelog.d/1.doc.md", ENTRY)], &[("changelog.d/1.doc.md", "Mend the guide.")]);
    assert_eq!(gate(&project), NONE);
    project.git(&["mv", "changelog.d/1.doc.md", "changelog.d/1.dco.md"]);
    assert_eq!(gate(&project), ["changelog.d/1.dco.md:1 fragment-name"]);
}

#[test]
fn a_number_in_a_name_is_the_pull_request_only_for_hashicorp() {
    let note = "```release-note:bug\nStop the timer\n```\n";
    let base = [(".changelog/1.txt", note)];
    let with = |names: &[&str]| {
        let project = change(&base, &[CODE]);
        names.iter().for_each(|name| project.write(format!(".changelog/{name}"), note));
        gate(&project)
    };
    assert_eq!([with(&["42.txt"]), with(&["41.txt", "42.txt"]), with(&["_security.txt"])], [NONE; 3]);
    assert_eq!(with(&["41.txt"]), [".changelog/41.txt:1 entry-wrong-pr"]);
}

#[test]
fn a_changeset_is_asked_for_and_a_release_that_consumes_it_passes() {
    let (changelog, one) = (changelog(), changeset("'@acme/one': patch"));
    let base =
        [&WORKSPACE[..], &[("packages/one/CHANGELOG.md", &changelog), ("packages/two/CHANGELOG.md", &changelog)]]
            .concat();
    let project = change(&base, &[("packages/one/index.js", "changed")]);
    assert_eq!(gate(&project), ["packages/one/index.js:1 entry-required"]);
    project.write(".changeset/a.md", changeset("'@acme/one': pacth"));
    assert_eq!(gate(&project), [".changeset/a.md:2 fragment-unknown-value", "packages/one/index.js:1 entry-required"]);
    project.write(".changeset/a.md", changeset("'@acme/two': patch"));
    assert_eq!(gate(&project), ["packages/one/index.js:1 entry-required"]);
    project.write(".changeset/a.md", &one);
    project.write("packages/two/index.test.js", "changed along");
    assert_eq!(gate(&project), NONE);

    commit(&project);
    project.git(&["rm", "--quiet", ".changeset/a.md"]);
    project.write("packages/two/package.json", r#"{"name": "@acme/two", "dependencies": {"@acme/one": "1.2.1"}}"#);
    assert_eq!(gate(&project), ["packages/two/package.json:1 entry-required"]);
    project.write("package-lock.json", "{}");
    project.write(
        "packages/one/CHANGELOG.md",
        changelog.replace("# Changelog\n", "# Changelog\n\n## 1.2.1 - 2025-05-01\n\n- Stop it. (#20)\n"),
    );
    assert_eq!(gate(&project), NONE);
}

#[test]
fn one_towncrier_configuration_serves_several_packages() {
    let changelog = changelog();
    let base = [TOWNCRIER, ("lib/CHANGELOG.md", &changelog), ("lib/changelog.d/.gitkeep", "")];
    let project = change(&base, &[("lib/main.py", "changed")]);
    assert!(
        project
            .run(&["check", "--since", "main", "--require-entry"])
            .stdout
            .contains("`lib/changelog.d/NUMBER.TYPE.md`")
    );
    project.write("lib/changelog.d/7.bugfix.md", "A seperate timer.");
    assert_eq!(gate(&project), ["lib/changelog.d/7.bugfix.md:1 typo"]);
}

#[test]
fn the_hook_asks_for_a_fragment_when_no_changelog_changed() {
    let project = change(&[TOWNCRIER], &[CODE]);
    let hook = || {
        project.git(&["add", "--all"]);
        reported(project.check(&["--force-exclude", "--pre-commit", "--require-entry"]))
    };
    assert_eq!(hook(), REQUIRED);
    project.write("changelog.d/7.bugfix.md", ENTRY);
    assert_eq!(hook(), NONE);
}

#[test]
fn a_missing_fragment_shows_no_source_line_and_a_faulty_one_is_not_called_missing() {
    let project = change(&[TOWNCRIER], &[CODE]);
    let report = || project.run(&["check", "--since", "main", "--require-entry"]).stdout;
    assert!(report().contains("file: main.py") && !report().contains('│'), "{}", report());
    project.write("changelog.d/7.bugfxi.md", ENTRY);
    assert!(report().contains("entry does not count") && !report().contains("towncrier create"), "{}", report());
}

#[test]
fn a_prerelease_that_keeps_its_changesets_passes() {
    let (changelog, one) = (changelog(), changeset("'@acme/one': patch"));
    let base = [&WORKSPACE[..], &[("packages/one/CHANGELOG.md", &changelog), (".changeset/a.md", &one)]].concat();
    let project = change(&base, &[(".changeset/pre.json", r#"{"mode": "pre", "changesets": ["a"]}"#)]);
    assert_eq!(gate(&project), NONE);
    project.write("package-lock.json", "{}");
    assert_eq!(gate(&project), ["package-lock.json:1 entry-required"]);
    let release = "# Changelog\n\n## 1.2.1-next.0 - 2025-05-01\n\n- Stop it. (#20)\n";
    project.write("packages/one/CHANGELOG.md", changelog.replace("# Changelog\n", release));
    assert_eq!(gate(&project), NONE);
}
