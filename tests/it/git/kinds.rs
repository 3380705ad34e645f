//! Kinds of change: what is asked of a contributor is not asked of whoever writes up, converts or starts afresh.

use crate::support::history::*;
use crate::support::{Project, Run};

const NONE: [&str; 0] = [];
const THINGS: [&str; 8] = ["tab", "menu", "icon", "theme", "group", "folder", "timer", "title"];

fn link(number: usize) -> String {
    format!("([#{number}](https://github.com/acme/widget/pull/{number}))")
}

/// Two releases whose entries all link their pull requests, with `above` on line 3.
fn log(above: &str) -> String {
    let list = |verb: &str, first: usize| {
        THINGS
            .iter()
            .zip(first..)
            .map(|(it, number)| format!("- {verb} the {it} {}\n", link(number)))
            .collect::<String>()
    };
    let (newer, older) = (list("Hide", 20), list("Show", 10));
    format!("# Changelog\n\n{above}## 1.1.0 - 2025-03-01\n\n{newer}\n## 1.0.0 - 2025-01-10\n\n{older}")
}

fn release(entries: &str) -> String {
    log(&format!("## 1.2.0 - 2025-04-01\n\n{entries}\n\n"))
}

fn unreleased(entries: &str) -> String {
    log(&format!("## Unreleased\n\n{entries}\n\n"))
}

/// A repository that has merged commits with these `subjects` since `base`.
fn project(base: &str, subjects: &[&str]) -> Project {
    let project = repository(&[(FILE, base), ("main.c", "")]);
    subjects.iter().for_each(|subject| _ = project.git(&["commit", "--quiet", "--allow-empty", "--message", subject]));
    project
}

/// Writes `head` beside a change of the code.
fn with_code(project: &Project, head: &str, flags: &[&str]) -> Run {
    project.write("main.c", "changed");
    project.write(FILE, head);
    project.check(&[&["--since", "HEAD"], flags].concat())
}

#[track_caller]
fn only_note(run: Run) -> String {
    assert_eq!((run.status, run.findings().len()), (0, 1), "{run:?}");
    run.stdout
}

#[test]
fn an_own_entry_without_its_link_fails_everywhere() {
    let project = project(&log(""), &[]);
    let head = unreleased("- Pin a tab to the left");
    for flags in [&[][..], &["--pr", "40"]] {
        assert_eq!(reported(with_code(&project, &head, flags)), ["CHANGELOG.md:5 pr-link-missing"]);
    }
    project.git(&["add", FILE]);
    assert_eq!(reported(project.check(&["--staged"])), ["CHANGELOG.md:5 pr-link-missing"]);
}

#[test]
fn where_some_entries_have_no_link_only_a_pull_request_must_have_one() {
    let lax = |text: String| edited(&edited(&text, &link(21), ""), &link(12), "");
    let (project, head) = (project(&lax(log("")), &[]), lax(unreleased("- Pin a tab to the left")));
    assert_clean(with_code(&project, &head, &[]));
    assert_eq!(reported(with_code(&project, &head, &["--pr", "40"])), ["CHANGELOG.md:5 pr-link-missing"]);
}

#[test]
fn a_release_fails_only_for_an_entry_whose_pull_request_the_history_shows() {
    let project = project(&log(""), &["feat: pin a tab to the left (#40)", "Stop the timer on close"]);
    let head = release("- Stop the timer on close\n- Pin a tab to the left");
    let run = with_code(&project, &head, &["--pr", "41"]);
    assert!(run.stdout.contains("came with pull request 40"), "{run:?}");
    assert_eq!(reported(run), ["CHANGELOG.md:6 pr-link-missing"]);
    assert_clean(with_code(&project, &head, &["--fix", "--unsafe-fixes"]));
    assert_eq!(project.read(FILE), edited(&head, "left", &format!("left {}", link(40))));
}

#[test]
fn a_pin_asks_a_release_for_its_links_too() {
    let project = repository(&[(FILE, &log("")), ("changelint.toml", "[convention]\nlinks = 'required'")]);
    assert_eq!(reported(with_code(&project, &release("- Pin a tab\n- Stop the timer"), &[])).len(), 2);
}

#[test]
fn a_pull_request_that_raises_the_version_for_its_own_entry_owes_the_link() {
    let run = with_code(&project(&log(""), &[]), &release("- Pin a tab to the left"), &["--pr", "40"]);
    assert_eq!(reported(run), ["CHANGELOG.md:5 pr-link-missing"]);
}

#[test]
fn a_roll_up_and_the_fix_of_an_advisory_need_no_link() {
    let cited: String = (37..40).map(|number| format!("- Add skin {number} {}\n", link(number))).collect();
    let project = project(&log(""), &[]);
    assert_clean(with_code(&project, &unreleased(&format!("{cited}- Tidy the manual")), &["--pr", "41"]));
    project.write(FILE, unreleased("- Refuse a forged title"));
    project.git(&["commit", "--quiet", "--all", "--message", "Merge commit from fork"]);
    assert_clean(project.check(&["--since", "HEAD~"]));
    let next = unreleased("- Pin a tab to the left\n- Refuse a forged title");
    assert_eq!(reported(with_code(&project, &next, &[])), ["CHANGELOG.md:5 pr-link-missing"]);
}

#[test]
fn a_dated_release_is_open_until_it_has_the_tag_that_the_others_have() {
    let base = release(&format!("- Pin a tab {}", link(40)));
    let head = release(&format!("- Pin a tab {}\n- Stop the timer {}", link(40), link(41)));
    let (project, stopped) = (project(&base, &[]), ["CHANGELOG.md:6 entry-in-released-version"]);
    assert_eq!(reported(with_code(&project, &head, &[])), stopped, "a clone without tags does not know");

    let listed = Project::with(&[("old", "1a\trefs/tags/v1.0.0\n2b\trefs/tags/v1.1.0\n3c\trefs/tags/v1.1.0^{}\n")]);
    listed.write("all", "v1.0.0\r\nv1.1.0\r\nv1.2.0\r\n");
    let with_list = |name: &str| with_code(&project, &head, &["--tags", listed.path(name).to_str().unwrap()]);
    assert_clean(with_list("old"));
    assert_eq!(reported(with_list("all")), stopped);
    assert_fails(with_list("none"), &["none"]);

    ["v1.0.0", "v1.1.0"].iter().for_each(|tag| _ = project.git(&["tag", tag]));
    assert_clean(with_code(&project, &head, &[]));
    assert_clean(with_code(&project, &log(""), &["--ignore", "entry-lost"]));
    project.git(&["tag", "v1.2.0"]);
    assert_eq!(reported(with_code(&project, &head, &[])), stopped);

    project.git(&["commit", "--quiet", "--all", "--message", "Finish the release"]);
    project.git(&["tag", "--force", "v1.2.0"]);
    assert_clean(project.check(&["--since", "HEAD~"]));
}

#[test]
fn a_forgotten_entry_is_a_note_and_one_beside_its_code_an_error() {
    let project = project(&log(""), &[]);
    let head = edited(&log(""), "- Hide the tab", "- Pin a tab to the left\n- Hide the tab");
    project.write(FILE, &head);
    project.git(&["add", FILE]);
    for flags in [&["--staged"][..], &["--since", "HEAD"], &["--since", "HEAD", "--pr", "40"]] {
        assert!(only_note(project.check(flags)).contains("1.1.0 is already released"));
    }
    commit(&project);
    assert_clean(project.check(&["--since", "HEAD~"]));
    project.write("main.c", "changed");
    let beside_code = reported(project.check(&["--since", "HEAD~"]));
    assert!(beside_code.contains(&"CHANGELOG.md:5 entry-in-released-version".into()));
}

#[test]
fn the_oldest_releases_may_go_if_the_file_says_where_to() {
    let project = project(&log(""), &[]);
    let afresh =
        |end: &str| with_code(&project, &format!("# Changelog\n\n## 2.0.0 - 2025-06-01\n\n- Pin a tab\n\n{end}"), &[]);
    assert_clean(afresh("## 1.1\n\nSee [its branch](https://github.com/acme/widget/blob/v1.1/CHANGELOG.md).\n"));
    assert_clean(afresh("Older versions are [on GitHub](https://github.com/acme/widget/releases).\n"));
    assert_eq!(reported(afresh("See [the news](https://news.example.org).\n")).len(), 2);
    let pointer = "See [the archive](docs/changelog-0.md).\n\n";
    let oldest = log("").split_once("## 1.0.0").unwrap().1.to_owned();
    let run = with_code(&project, &format!("# Changelog\n\n{pointer}## 1.0.0{oldest}"), &[]);
    assert_eq!(reported(run), ["CHANGELOG.md:5 release-removed"]);
}

#[test]
fn old_words_in_a_new_form_are_not_new() {
    let with = |text: &str| edited(&log(""), "2025-03-01\n\n", &format!("2025-03-01\n\n{text}"));
    for (old, new) in [
        ("Tabs now open in a seperate window.\n\n", "- Tabs now open in a seperate window.\n"),
        ("- Pin a tab to the left, and keep it seperate\n", "- Pin a tab to the left\n- and keep it seperate\n"),
    ] {
        assert_clean(with_code(&project(&with(old), &[]), &with(new), &[]));
    }
    let project = project(&with("Tabs now open in a window.\n\n"), &[]);
    let run = with_code(&project, &with("- Tabs now open in a `window.\n"), &[]);
    assert_eq!(reported(run), ["CHANGELOG.md:5 unclosed-code"]);
}

#[test]
fn a_conversion_to_another_format_keeps_old_faults_quiet() {
    let old = "Changelog\n=========\n\n1.1.0\n-----\n\n- Keep ``tabs`` seperate\n\n1.0.0\n-----\n\n- Pin a tab\n";
    let project = repository(&[("CHANGES.rst", old), ("main.c", "")]);
    project.git(&["rm", "--quiet", "CHANGES.rst"]);
    let new = "# Changelog\n\n## 1.1.0\n\n- Keep `tabs` seperate\n\n## 1.0.0\n\n- Pin a tab\n";
    assert_clean(with_code(&project, new, &[]));
    assert_eq!(reported(with_code(&project, &edited(new, "Pin a", "Pin teh"), &[])), ["CHANGELOG.md:9 typo"]);
}

#[test]
fn the_development_version_of_an_r_package_is_unreleased() {
    let old = "# widget (development version)\n\n* Keep tabs apart.\n\n# widget 1.0.0\n\n* Pin a tab.\n";
    let new = edited(old, "apart", "seperate");
    assert_eq!(reported(with_code(&project(old, &[]), &new, &[])), ["CHANGELOG.md:3 typo"]);
    assert_clean(with_code(&project(&new, &[]), &edited(&new, "(development version)", "1.1.0"), &[]));
}

#[test]
fn a_release_may_put_the_template_line_back() {
    let (line, entry) = ("- [#PR ID] Say what changed.", format!("- Pin a tab {}", link(40)));
    let project = project(&unreleased(&entry), &[]);
    assert_clean(with_code(&project, &unreleased(&format!("{line}\n\n## 1.2.0 - 2025-04-01\n\n{entry}")), &[]));
    let run = with_code(&project, &unreleased(&format!("{line}\n{entry}")), &[]);
    assert_eq!(reported(run), ["CHANGELOG.md:5 pr-link-placeholder"]);
}

#[test]
fn what_many_entries_do_alike_is_said_once_and_fixed_in_all() {
    let project = project(&log(""), &[]);
    let entries = |write: &dyn Fn(usize) -> String| release(&Vec::from_iter((40..70).map(write)).join("\n"));
    let bare = only_note(with_code(&project, &entries(&|number| format!("- Add skin {number} (#{number})")), &[]));
    assert!(bare.contains("`#40` is not a link (and 29 more like it)"), "{bare}");

    let stopped = entries(&|number| format!("- Add skin {number} {}.", link(number)));
    only_note(with_code(&project, &stopped, &[]));
    assert_clean(with_code(&project, &stopped, &["--fix"]));
    assert_eq!(project.read(FILE), stopped.replace(")).", "))"));

    let silenced =
        edited(&stopped, &(link(41) + "."), &format!("{}. <!-- changelint-ignore entry-shape -->", link(41)));
    assert!(only_note(with_code(&project, &silenced, &[])).contains("28 more"));
}

#[test]
fn the_style_of_a_generated_entry_is_left_alone_and_its_spelling_is_not() {
    let project = project(&log(""), &["added a skin. (#40)"]);
    for entry in [
        format!("added a skin. {}", link(40)),
        "added a skin (3d90c1e)".into(),
        "added a skin by @hubot in https://github.com/acme/widget/pull/41".into(),
    ] {
        assert_eq!(with_code(&project, &release(&format!("- {entry}")), &[]).findings(), NONE, "{entry}");
    }
    only_note(with_code(&project, &release(&format!("- added a shade. {}", link(40))), &[]));
    assert_eq!(reported(with_code(&project, &release("- added teh skin (3d90c1e)"), &[])), ["CHANGELOG.md:5 typo"]);
}

#[test]
fn a_release_chooses_its_own_layout_and_is_told_only_of_slips() {
    let project = project(&log(""), &[]);
    let with = |write: &dyn Fn(usize) -> String| {
        with_code(&project, &release(&Vec::from_iter((40..46).map(write)).join("\n")), &[])
    };
    let leading = |number| format!("- {}: Add skin {number}", link(number).replace("([", "[").replace("))", ")"));
    assert_clean(with(&leading));
    let slip = only_note(with(&|number| {
        if number == 42 { leading(number) } else { format!("- Add skin {number} {}", link(number)) }
    }));
    assert!(slip.starts_with("CHANGELOG.md:7:"), "{slip}");
}

#[test]
fn a_change_of_the_changelog_alone_may_tell_more_of_a_merged_pull_request() {
    let subjects: Vec<_> = (10..28).map(|number| format!("Change (#{number})")).collect();
    let project = project(&log(""), &Vec::from_iter(subjects.iter().map(String::as_str)));
    let head = unreleased(&format!("- Pin a tab {}", link(25)));
    project.write(FILE, &head);
    assert_clean(project.check(&["--since", "HEAD", "--pr", "28"]));
    assert!(only_note(with_code(&project, &head, &["--pr", "28"])).contains("pr-link-wrong-number"));
}

#[test]
fn a_remark_on_an_old_release_and_a_corrected_date_draw_no_note() {
    let project = project(&log(""), &[]);
    project.write(FILE, format!("{}\n### Upgrading\n\n* old tabs are lost.\n", log("")));
    assert_clean(project.check(&["--since", "HEAD", "--pr", "40"]));

    let dated = |newest: &str| {
        let older: String =
            (1..6).rev().map(|it| format!("## 1.{it}.0 - 2025-0{it}-01\n\n- Add skin {it}\n\n")).collect();
        format!("## 1.6.0 {newest}\n\n- Pin a tab\n\n{older}")
    };
    assert_clean(with_code(&self::project(&dated("2024-06-01"), &[]), &dated("2025-06-01"), &[]));
}

#[test]
fn a_release_may_be_turned_back_into_its_fragments() {
    let project =
        repository(&[(FILE, &release("- Pin a tab")), ("towncrier.toml", "[tool.towncrier]\ndirectory = 'news'")]);
    project.write("news/40.feature.md", "Pin a tab");
    assert_eq!(reported(with_code(&project, &log(""), &[])), ["CHANGELOG.md:3 release-removed"]);
    project.write("news/41.feature.md", "Stop the timer");
    project.write("news/42.feature.md", "Sort the groups");
    only_note(with_code(&project, &log(""), &[]));
}

#[test]
fn a_comment_that_a_release_or_a_habit_no_longer_needs_stops_nothing() {
    let project = project(&log(""), &[]);
    for name in ["pr-link-missing", "links", ""] {
        let head = release(&format!("- Add a skin {}\n- Pin a tab <!-- changelint-ignore {name} -->", link(40)));
        assert_clean(with_code(&project, &head, &[]));
    }
    project.write(FILE, format!("{}- Tabs are old <!-- changelint-ignore pr-link-missing -->\n", log("")));
    assert_clean(project.check(&[]));
}
