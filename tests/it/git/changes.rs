//! The rules on changes: entries in released versions, `--require-entry`, workspaces and fragments.

use crate::support::Project;
use crate::support::history::*;

const ENTRY: &str = "- Show an icon (#20)";
const REQUIRED: [&str; 1] = ["CHANGELOG.md:3 entry-required"];
const NONE: [&str; 0] = [];

fn after(base: &str, head: &str) -> Vec<String> {
    let project = repository(&[(FILE, base)]);
    project.write(FILE, head);
    project.write("main.rs", "");
    reported(project.check(&["--since", "main", "--select", "changes"]))
}

/// What `--require-entry` reports once `files` are written. `--since` and `--staged` must agree.
fn requiring(project: &Project, files: &[(&str, &str)], flags: &[&str]) -> Vec<String> {
    files.iter().for_each(|(path, text)| project.write(path, text));
    let since = reported(project.check(&[&["--since", "main", "--require-entry"], flags].concat()));
    project.git(&["add", "--all"]);
    assert_eq!(reported(project.check(&[&["--staged", "--require-entry"], flags].concat())), since);
    project.git(&["reset", "--quiet", "--hard"]);
    since
}

#[test]
fn an_entry_that_merges_into_a_released_section_is_reported() {
    let project = repository(&[(FILE, OLD)]);
    project.git(&["branch", "topic"]);
    project.write(FILE, released(OLD));
    commit(&project);
    project.git(&["switch", "--quiet", "topic"]);
    project.write(FILE, edited(OLD, "(#18)\n", &format!("(#18)\n{ENTRY}\n")));
    project.write("main.rs", "");
    commit(&project);
    assert_clean(project.check(&["--since", "main"]));
    project.git(&["merge", "--quiet", "--no-edit", "main"]);
    assert_eq!(reported(project.check(&["--since", "main"])), ["CHANGELOG.md:9 entry-in-released-version"]);
}

#[test]
fn rewording_a_released_entry_is_left_alone() {
    for (from, to) in [
        ("Pin a tab", "Tabs can be fastened"),
        ("Pin a tab (#8)", "Pin a tab (#7)"),
        ("Pin a tab", "Pin\n  a tab"),
        ("Remember the last folder", "Reopen where you were"),
        ("Remember the last folder", "Remember the last folder (#13)"),
        ("- Pin a tab (#8)", "- Pin a tab (#8)\n  - Even a private one"),
    ] {
        assert_eq!(after(OLD, &edited(OLD, from, to)), NONE, "{to}");
    }
}

#[test]
fn a_new_entry_is_told_from_a_reworded_neighbour() {
    let head = edited(OLD, "- Remember the last folder", "- Show an icon\n- Remember the folder");
    assert_eq!(after(OLD, &head), ["CHANGELOG.md:14 entry-in-released-version"]);
}

#[test]
fn the_change_that_makes_a_release_may_add_to_it() {
    assert_eq!(after(OLD, &released(&with_entry(OLD, ENTRY))), NONE);
}

#[test]
fn the_newest_release_is_open_until_it_has_a_date() {
    let base = "# Changelog\n\n## 1.1.0\n\n- Pin a tab\n\n## 1.0.0\n\n- Import bookmarks\n";
    assert_eq!(after(base, &edited(base, "- Pin", "- Show an icon\n- Pin")), NONE);
    assert_eq!(after(base, &format!("{base}- Show an icon\n")), ["CHANGELOG.md:10 entry-in-released-version"]);
}

#[test]
fn an_item_under_a_component_is_an_entry_although_the_name_looks_like_a_verb() {
    let base = "## Unreleased\n\n- Build system\n  - Cache the fonts\n- Editor\n  - Pin a tab\n";
    let project = repository(&[(FILE, base)]);
    let head = edited(base, "fonts\n", "fonts\n  - Strip the binary\n");
    assert_eq!(requiring(&project, &[("src/lib.rs", ""), (FILE, &head)], &[]), NONE);
}

#[test]
fn a_published_release_may_be_said_to_have_no_changes() {
    assert_eq!(after(OLD, &format!("{OLD}- No changes\n")), NONE);
}

#[test]
fn a_comment_allows_a_forgotten_entry() {
    assert_eq!(after(OLD, &format!("{OLD}{ENTRY} <!-- changelint-ignore entry-in-released-version -->\n")), NONE);
}

#[test]
fn a_change_needs_a_new_entry_or_a_new_release() {
    let project = repository(&[(FILE, OLD), ("src/lib.rs", "")]);
    let with_changelog = |text: &str| requiring(&project, &[("src/lib.rs", "// new"), (FILE, text)], &[]);
    assert_eq!(with_changelog(OLD), REQUIRED);
    assert_eq!(with_changelog(&edited(OLD, "a dark theme", "a darker theme")), REQUIRED);
    assert_eq!(with_changelog(&with_entry(OLD, ENTRY)), NONE);
    assert_eq!(with_changelog(&edited(OLD, "(#18)", "(#18, #20)")), NONE);
    assert_eq!(with_changelog(&released(OLD)), NONE);
    assert_eq!(requiring(&project, &[], &[]), NONE);
    assert_eq!(requiring(&project, &[(FILE, &edited(OLD, "teh", "the"))], &[]), NONE);
    assert_eq!(requiring(&project, &[("src/lib.rs", "// new")], &[FILE]), REQUIRED);
}

#[test]
fn renaming_the_changelog_needs_no_entry() {
    let project = repository(&[(FILE, OLD)]);
    project.git(&["mv", FILE, "NEWS.md"]);
    assert_clean(project.check(&["--staged", "--require-entry"]));
}

#[test]
fn a_missing_base_or_changelog_is_no_silent_pass() {
    let project = repository(&[(FILE, OLD)]);
    assert_fails(project.check(&["--require-entry"]), &["--since"]);
    project.git(&["rm", "--quiet", FILE]);
    assert_fails(project.check(&["--staged", "--require-entry"]), &["no changelog"]);
}

#[test]
fn paths_authors_and_labels_can_be_exempt() {
    let config = "[changes]\nexempt-paths = ['docs/', '*.lock']\nexempt-authors = ['*[bot]', 'hubot']\nexempt-labels = ['skip, really']";
    let project = repository(&[(FILE, OLD), ("changelint.toml", config)]);
    assert_eq!(requiring(&project, &[("docs/guide.md", "a"), ("sub/Cargo.lock", "a")], &[]), NONE);
    assert_eq!(requiring(&project, &[("docs/guide.md", "a"), ("main.rs", "a")], &[]), REQUIRED);
    let with = |flags: &[&str]| requiring(&project, &[("main.rs", "a")], flags);
    assert_eq!(with(&["--author", "dependabot[bot]"]), NONE);
    assert_eq!(with(&["--author", "@Hubot"]), NONE);
    assert_eq!(with(&["--label", "bug", "--label", "Skip, really"]), NONE);
    assert_eq!(with(&["--author", "robot", "--label", "skip"]), REQUIRED);
}

#[test]
fn a_title_can_be_exempt_by_its_start_or_by_a_mark_anywhere() {
    let config = "[changes]\nexempt-titles = ['chore:', 'build(deps):', '*[skip changelog]']";
    let project = repository(&[(FILE, OLD), ("changelint.toml", config)]);
    let titled = |title: &str| requiring(&project, &[("main.rs", "a")], &["--title", title]);
    for title in ["chore: tidy", "Chore(ci): tidy", "build(deps): bump tar", "-v is quiet [Skip changelog]"] {
        assert_eq!(titled(title), NONE, "{title}");
    }
    for title in ["fix: a chore: tidy", "chore!: drop a flag", "build(cli): link statically", "Skip a log", ""] {
        assert_eq!(titled(title), REQUIRED, "{title}");
    }
    for (start, cause) in [("*", "every title"), ("^chore", "no pattern")] {
        project.write("changelint.toml", format!("[changes]\nexempt-titles = ['{start}']"));
        assert_fails(project.check(&[]), &[cause]);
    }
}

#[test]
fn require_paths_names_the_only_files_that_need_an_entry() {
    let config = "[changes]\nrequire-paths = ['src/']\nexempt-paths = ['*_test.go']";
    let project = repository(&[(FILE, OLD), ("changelint.toml", config)]);
    assert_eq!(requiring(&project, &[("docs/guide.md", "a"), ("src/lid_test.go", "a")], &[]), NONE);
    assert_eq!(requiring(&project, &[("docs/guide.md", "a"), ("src/lid.go", "a")], &[]), REQUIRED);
}

#[test]
fn ignore_before_does_not_hide_a_missing_entry() {
    let project = repository(&[
        (FILE, "# Changelog\n\n## 1.0.0\n\n- Pin a tab\n"),
        ("changelint.toml", "ignore-before = '2.0.0'"),
    ]);
    assert_eq!(requiring(&project, &[("main.rs", "a")], &[]), REQUIRED);
}

#[test]
fn each_package_needs_an_entry_in_its_own_changelog() {
    let (one, two, added) = ("crates/one/CHANGELOG.md", "crates/two/docs/changelog.md", with_entry(OLD, ENTRY));
    let project = repository(&[(one, OLD), (two, OLD)]);
    let both = [("crates/one/lib.rs", "a"), ("crates/two/lib.rs", "a"), (one, &added)];
    assert_eq!(requiring(&project, &both, &[]), [format!("{two}:3 entry-required")]);
    assert_eq!(requiring(&project, &both, &[one]), NONE);
    assert_eq!(requiring(&project, &[("Cargo.toml", "a"), (two, &added)], &[]), NONE);
    assert_eq!(requiring(&project, &[("Cargo.toml", "a")], &[]), [format!("{one}:3 entry-required")]);
}

#[test]
fn an_entry_in_any_changelog_of_a_package_will_do() {
    let (old, current) = ("CHANGELOG/CHANGELOG-1.9.md", "CHANGELOG/CHANGELOG-1.10.md");
    let project = repository(&[(old, OLD), (current, OLD)]);
    assert_eq!(requiring(&project, &[("main.rs", "a")], &[]), [format!("{current}:3 entry-required")]);
    assert_eq!(requiring(&project, &[("main.rs", "a"), (old, &with_entry(OLD, ENTRY))], &[current]), NONE);
}

#[test]
fn a_new_entry_must_cite_the_pull_request() {
    let project = repository(&[(FILE, OLD)]);
    let added = with_entry(OLD, ENTRY);
    assert_eq!(requiring(&project, &[(FILE, &added)], &["--pr", "20"]), NONE);
    assert_eq!(requiring(&project, &[(FILE, &added)], &["--pr", "2"]), ["CHANGELOG.md:5 entry-wrong-pr"]);
    assert_eq!(requiring(&project, &[("main.rs", "a")], &["--pr", "20"]), REQUIRED);

    let uncited = "# Changelog\n\n## Unreleased\n\n- Pin a tab\n";
    let added = with_entry(uncited, "- Show an icon");
    assert_eq!(requiring(&repository(&[(FILE, uncited)]), &[(FILE, &added)], &["--pr", "20"]), NONE);
}

#[test]
fn a_new_fragment_counts_as_an_entry_and_is_linted_as_one() {
    let config = ("changelint.toml", "preset = 'keep-a-changelog'\nchanges.fragments = ['changelog.d/*']");
    let project = repository(&[(FILE, OLD), config, ("changelog.d/19.bugfix.md", "Stop teh timer\n")]);
    let with = |path, text, flags: &[&str]| requiring(&project, &[("main.rs", "a"), (path, text)], flags);
    assert_eq!(with("changelog.d/20.feature.md", "Show an icon\n", &["--pr", "20"]), NONE);
    assert_eq!(with("changelog.d/20.misc", "", &[]), NONE);
    assert_eq!(with("changelog.d/20.feature.rst", "Show an ``icon``\n", &[]), NONE);
    assert_eq!(with("changelog.d/20.feature.md", "Show a\nseperate icon\n", &[]), ["changelog.d/20.feature.md:2 typo"]);
    assert_eq!(with("changelog.d/21.feature.md", "Show an icon\n", &["--pr", "20"]), NONE);
    assert_eq!(with("changelog.d/19.bugfix.md", "Stop teh old timer\n", &[]), REQUIRED);
    assert_eq!(with("changelog.d/README.md", "Put fragments here\n", &[]), REQUIRED);
}

#[test]
fn a_changeset_counts_for_the_packages_that_it_names() {
    let project = repository(&[
        ("changelint.toml", "changes.fragments = ['.changeset/*.md']"),
        ("one/CHANGELOG.md", OLD),
        ("one/package.json", r#"{"name": "@acme/one"}"#),
        ("two/CHANGELOG.md", OLD),
        ("two/package.json", r#"{"name": "@acme/two"}"#),
    ]);
    let changeset = |word| format!("---\r\n\"@acme/one\": patch\r\n---\r\n\r\nShow a {word} icon\r\n");
    let files = [("one/index.js", "a"), ("two/index.js", "a"), (".changeset/icon.md", &changeset("seperate"))];
    assert_eq!(requiring(&project, &files, &[]), [".changeset/icon.md:5 typo", "two/CHANGELOG.md:3 entry-required"]);

    project.write(".changeset/icon.md", changeset("seperate"));
    assert_clean(project.check(&["--since", "main", "--fix", "--unsafe-fixes"]));
    assert_eq!(project.read(".changeset/icon.md"), changeset("separate"));
}
