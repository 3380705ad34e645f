//! New entries that no rule would see, unless something says so.

use crate::support::Project;
use crate::support::history::*;

fn changing(old: &str, new: &str) -> Project {
    let project = repository(&[(FILE, old)]);
    project.write(FILE, new);
    project
}

fn since(project: &Project) -> Vec<String> {
    reported(project.check(&["--since", "main"]))
}

#[test]
fn an_entry_that_the_markup_swallows_is_reported() {
    for (entry, line) in [
        ("    - Fix teh crash", 5),
        ("\t- Fix teh crash", 5),
        ("    ### Fixed\n    - Fix teh crash", 6),
        ("<details>\n<summary>More</summary>\n- Fix teh crash\n</details>\n", 7),
        ("<img src=\"a.png\">\n- Fix teh crash", 6),
        ("    2) Fix teh crash", 5),
        ("<!-- add here -->\n    - Fix teh crash", 6),
        ("<details><summary>More</summary>- Fix teh crash\n", 5),
        ("<!-- add here -->- Fix teh crash", 5),
    ] {
        let found = since(&changing(OLD, &with_entry(OLD, entry)));
        assert_eq!(found, [format!("{FILE}:{line} entry-swallowed")], "{entry}");
    }
    for gap in ["", "\n"] {
        let new = edited(OLD, "(#18)\n", &format!("(#18)\n{gap}      - Fix the crash (#20)\n"));
        assert_eq!(since(&changing(OLD, &new)), [format!("{FILE}:{} entry-swallowed", 7 + gap.len())]);
    }
}

#[test]
fn so_is_one_behind_an_old_comment_or_fence_that_never_closes() {
    for (opener, later) in
        [("<!-- add here ->", ""), ("<!-- here ->", "<!-- end -->"), ("```", ""), ("```", "```sh\nls\n```")]
    {
        let old = format!("## Unreleased\n\n{opener}\n- Add a theme\n\n{later}\n");
        let new = edited(&old, "- Add", "- Fix teh crash\n- Add");
        assert_eq!(since(&changing(&old, &new)), ["CHANGELOG.md:4 entry-swallowed"], "{old}");
    }
}

#[test]
fn an_unclosed_comment_is_reported_in_a_plain_check_too() {
    for later in ["", "<!-- the end -->\n"] {
        let text = format!("{}{later}", edited(OLD, "## Unreleased", "<!-- add here ->\n## Unreleased"));
        assert_eq!(reported(Project::with(&[(FILE, &text)]).check(&[])), ["CHANGELOG.md:3 unclosed-comment"]);
    }
}

#[test]
fn code_and_comments_that_are_meant_pass() {
    for entry in [
        "- Read a list of themes (#20):\n\n      - name: dark\n      - name: light\n",
        "- Rename the key (#20)\n  ```diff\n  - old\n  + new\n  ```",
        "<!--\n- Write entries like this (#1)\n-->",
        "<details>\n<summary>More</summary>\n\n- Fix the crash (#20)\n\n</details>\n",
        "    - old_call(now, later)\n    + new_call(now, later)\n",
        "<pre>\n- name: dark\n</pre>\n",
        "- Stop the timer when the window closes\n      - And only then (#20)",
    ] {
        assert_eq!(since(&changing(OLD, &with_entry(OLD, entry))), [""; 0], "{entry}");
    }
}

#[test]
fn an_edit_of_an_example_fails_nothing() {
    for (name, old) in [
        (FILE, "## Unreleased\n\nUse this:\n\n    - name: dark\n"),
        (
            FILE,
            "## Unreleased\n\nIt prints:\n\n    - Loading themes\n    - Using dark\n\n- Pin a tab\n- Sort tabs\n- Go on\n",
        ),
        ("NEWS.rst", "Unreleased\n----------\n\nUse this::\n\n  - name: dark\n"),
        ("NEWS.rst", "Unreleased\n----------\n\n.. How to write:\n   - Use dark words\n"),
    ] {
        let project = repository(&[(name, old)]);
        project.write(name, old.replace("dark", "light"));
        assert_eq!(project.check(&["--since", "main"]).status, 0, "{old}");
    }
}

#[test]
fn an_entry_below_a_target_is_checked() {
    let project = Project::with(&[("NEWS.rst", "Unreleased\n----------\n\n.. _next:\n\n  - Fix teh crash\n")]);
    assert_eq!(reported(project.check(&[])), ["NEWS.rst:6 typo"]);
}

#[test]
fn a_file_that_indents_all_its_lists_gets_a_note() {
    let old = "## Unreleased\n\n    * Add a theme\n    * Drop a flag\n";
    let run = changing(old, &format!("{old}    * Pin a tab\n")).check(&["--since", "main"]);
    assert_eq!((run.status, run.findings()), (0, vec!["CHANGELOG.md:5 entry-swallowed".to_owned()]));
}

#[test]
fn an_introduction_excuses_no_entry_whose_siblings_all_cite() {
    let introduced =
        |text: &str| edited(text, "## Unreleased\n\n", "## Unreleased\n\nIt has the following changes:\n\n");
    let project = changing(&introduced(OLD), &introduced(&with_entry(OLD, "- Mend the tooltip")));
    assert_eq!(since(&project), ["CHANGELOG.md:7 pr-link-missing"]);
    let highlights = with_entry(OLD, "- Themes are here");
    assert_eq!(
        since(&changing(&introduced(&highlights), &introduced(&with_entry(&highlights, "- Tabs are fast")))),
        [""; 0]
    );
}

#[test]
fn a_few_words_under_a_sentence_of_thanks_are_no_name() {
    let thanks = "Thanks to all who sent in these changes:\n\n- Jane Doe\n- Better recieve errors\n";
    let project = Project::with(&[(FILE, &format!("## 1.0.0\n\n{thanks}"))]);
    assert_eq!(reported(project.check(&[])), ["CHANGELOG.md:6 typo"]);
}

#[test]
fn a_finished_fragment_without_its_marker_is_reported_and_is_no_entry() {
    let project = repository(&[(FILE, OLD), ("tasks/changelog.rb", ""), ("changelog/.gitkeep", ""), ("a.rb", "1")]);
    project.write("a.rb", "2");
    let gate = ["--since", "main", "--require-entry"];
    project.write("changelog/fix_timer.md", "Stop the timer\n");
    let fragment = |rule| format!("changelog/fix_timer.md:1 {rule}");
    assert_eq!(
        reported(project.check(&gate)),
        ["a.rb:1 entry-required".into(), fragment("pr-link-missing"), fragment("fragment-syntax")]
    );
    project.write("changelog/fix_timer.md", "- Stop the timer (#20)\n");
    assert_clean(project.check(&gate));
}
