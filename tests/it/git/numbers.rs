//! Whether a new entry cites its own pull request, and whether it is an entry at all.

use crate::support::Project;
use crate::support::history::*;

fn link(route: &str, number: u32) -> String {
    format!("[#{number}](https://github.com/acme/widget/{route}/{number})")
}

/// Its history has merged the even numbers from 2 to 40, and its entries cite `cited`, the highest first.
fn project(cited: impl Iterator<Item = String>) -> (Project, String) {
    let entries: String = cited.enumerate().map(|(index, it)| format!("- Add theme {index} ({it})\n")).collect();
    let base = format!("# Changelog\n\n## Unreleased\n\n{entries}");
    let project = repository(&[(FILE, &base)]);
    for number in (2..=40).step_by(2) {
        project.git(&["commit", "--quiet", "--allow-empty", "--message", &format!("Change (#{number})")]);
    }
    (project, base)
}

/// The status and the rules that report, without `--require-entry` and with it.
fn judged((project, base): &(Project, String), entry: &str) -> [String; 2] {
    project.write(FILE, with_entry(base, entry));
    project.write("timer.rs", "");
    [&[][..], &["--require-entry"]].map(|flags| {
        let run = project.check(&[&["--since", "HEAD", "--pr", "50"], flags].concat());
        let rules = run.findings().into_iter().map(|finding| finding.split_once(' ').unwrap().1.to_owned());
        [run.status.to_string()].into_iter().chain(rules).collect::<Vec<_>>().join(" ")
    })
}

const SURE: [&str; 2] = ["1 pr-link-wrong-number", "1 entry-wrong-pr"];
const RIGHT: [&str; 2] = ["0", "0"];

#[test]
fn a_guessed_or_copied_number_fails_and_an_earlier_pull_request_passes() {
    let project = project([38, 36, 34, 32, 30, 28].into_iter().map(|number| link("pull", number)));
    let cites = |citation: String| judged(&project, &format!("- Stop the timer ({citation})"));
    for number in [49, 51, 38] {
        assert_eq!(cites(link("pull", number)), SURE, "{number}");
    }
    assert_eq!(cites(link("pull", 50)), RIGHT);
    assert_eq!(cites(link("pull", 20)), RIGHT);
    assert_eq!(cites(format!("{}, {}", link("pull", 49), link("pull", 50))), RIGHT);
    assert_eq!(cites(link("pull", 30)), ["0 pr-link-wrong-number"; 2]);
    assert_eq!(cites(link("issues", 45)), ["0 pr-link-wrong-number", "1 entry-wrong-pr"]);
}

#[test]
fn a_forgotten_entry_is_known_by_the_title_of_its_pull_request() {
    for message in ["fix: Stop the timer on close (#48)", "Merge pull request #48 from octocat/timer\n\nStop the timer"]
    {
        let project = project([38, 36, 34, 32, 30].into_iter().map(|number| link("pull", number)));
        project.0.git(&["commit", "--quiet", "--allow-empty", "--message", message]);
        let saying = |words| judged(&project, &format!("- {words} ({})", link("pull", 48)));
        assert_eq!(saying("Stop the timer when its tab closes"), RIGHT, "{message}");
        assert_eq!(saying("Fix the date on the menu"), ["0 pr-link-wrong-number"; 2], "{message}");
    }
}

#[test]
fn a_generated_release_may_repeat_its_breaking_changes_without_links() {
    let entries: String = (11..17).map(|number| format!("* add theme {number} (#{number})\n")).collect();
    let base = format!("## 1.0.0 (2025-03-01)\n\n### Features\n\n{entries}");
    let project = repository(&[(FILE, &base)]);
    let adding = |heading| {
        let notes = "### ⚠ BREAKING CHANGES\n\n* the timer is gone\n\n### Features\n\n* drop the timer (#20)";
        project.write(FILE, format!("## {heading}\n\n{notes}\n\n{base}"));
        project.check(&["--since", "main"]).findings()
    };
    assert_eq!(adding("2.0.0 (2025-04-01)"), [""; 0]);
    assert_eq!(adding("Unreleased"), ["CHANGELOG.md:5 pr-link-missing"]);
    project.write("changelint.toml", "convention.links = 'required'");
    assert_eq!(adding("2.0.0 (2025-04-01)"), ["CHANGELOG.md:5 pr-link-missing"]);
}

#[test]
fn an_issue_passes_where_the_project_cites_issues() {
    let linked = project([39, 37, 35, 33, 31].into_iter().map(|number| link("issues", number)));
    assert_eq!(judged(&linked, &format!("- Stop the timer ({})", link("issues", 49))), RIGHT);
    let issues = project([39, 37, 35, 33, 31].into_iter().map(|number| format!("#{number}")));
    assert_eq!(judged(&issues, "- Stop the timer (#49)"), RIGHT);
    let pull_requests = project([38, 36, 34, 32, 30].into_iter().map(|number| format!("#{number}")));
    assert_eq!(judged(&pull_requests, "- Stop the timer (#49)"), SURE);
    assert_eq!(judged(&pull_requests, "- Stop the timer (#38)"), SURE);
}

#[test]
fn one_comment_excuses_a_missing_link_with_and_without_the_gate() {
    let project = project([38, 36, 34, 32, 30].into_iter().map(|number| link("pull", number)));
    let ignoring = |rules| judged(&project, &format!("- Stop the timer <!-- changelint-ignore {rules} -->"));
    assert_eq!(ignoring("pr-link-missing"), ["0", "1 entry-wrong-pr"]);
    assert_eq!(ignoring("pr-link-missing, entry-wrong-pr"), RIGHT);
}

#[test]
fn the_number_is_corrected_only_as_a_guess() {
    let (project, base) = project([38, 36, 34, 32].into_iter().map(|number| link("pull", number)));
    let citing = |number| with_entry(&base, &format!("- Stop the timer ({})", link("pull", number)));
    project.write(FILE, citing(49));
    project.check(&["--since", "HEAD", "--pr", "50", "--fix"]);
    assert_eq!(project.read(FILE), citing(49));
    project.check(&["--since", "HEAD", "--pr", "50", "--fix", "--unsafe-fixes"]);
    assert_eq!(project.read(FILE), citing(50));
}

#[test]
fn filler_is_reported_and_is_no_entry() {
    let project = project([38, 36, 34, 32, 30].into_iter().map(|number| format!("#{number}")));
    for filler in
        ["- TODO", "- WIP (#50)", "- ...", "-", "- <!-- Say what changed. -->", "- Stop the timer (#50, @yourname)"]
    {
        let [alone, required] = judged(&project, filler);
        assert_eq!(alone, "1 entry-filler", "{filler}");
        assert!(required.contains("entry-required"), "{filler}: {required}");
    }
    project.0.write(FILE, edited(&project.1, "(#38)\n", "(#38)\n-Stop the timer (#50)\n"));
    assert!(project.0.check(&["--since", "HEAD", "--require-entry"]).stdout.contains("[entry-required]"));
    assert_eq!(judged(&project, "- Your contribution here."), ["0", "1 entry-required"]);
}

#[test]
fn a_change_may_start_the_next_release_with_a_template() {
    let entries: String = (11..17).map(|number| format!("- Add theme {number} (#{number})\n")).collect();
    let base = format!("## 1.0.0 - 2025-03-01\n\n### Added\n\n{entries}");
    let project = repository(&[(FILE, &base)]);
    let starting = |line: &str| {
        project.write(FILE, format!("## Unreleased\n\n### Added\n\n{line}\n\n### Fixed\n\n{line}\n\n{base}"));
        reported(project.check(&["--since", "main"]))
    };
    for line in ["-", "- your contribution", "- Your fix goes here <newest first> (#Pull Number)"] {
        assert_eq!(starting(line), [""; 0], "{line}");
    }
    for (line, rule) in [("- TODO", "entry-filler"), ("- Your tabs stay open", "pr-link-missing")] {
        assert_eq!(starting(line)[0], format!("CHANGELOG.md:5 {rule}"));
    }
}

#[test]
fn a_forgotten_entry_of_a_merged_pull_request_may_join_its_release() {
    let (project, base) = project([38, 36, 34, 32, 30].into_iter().map(|number| link("pull", number)));
    let base = edited(&base, "Unreleased", "1.0.0 - 2025-03-01");
    project.write(FILE, &base);
    commit(&project);
    project.write("main.rs", "");
    let adding = |number| {
        project.write(FILE, format!("{base}- Stop the timer ({})\n", link("pull", number)));
        project.check(&["--since", "HEAD", "--pr", "50"])
    };
    assert_clean(adding(20));
    // The order of the merges tells, and not that of the numbers.
    project.git(&["commit", "--quiet", "--allow-empty", "--message", "Change (#21)"]);
    for (number, status) in [(21, 0), (40, 0), (50, 1)] {
        let run = adding(number);
        assert_eq!(run.findings(), ["CHANGELOG.md:10 entry-in-released-version"]);
        assert_eq!(run.status, status, "{number}");
    }
}

#[test]
fn an_entry_between_an_old_one_and_its_link_is_one_finding() {
    for rest in ["", "to the dark ones "] {
        let entries: String = (11..17).map(|number| format!("- Add theme {number}\n  {rest}(#{number})\n")).collect();
        let base = format!("## Unreleased\n\n{entries}");
        let project = repository(&[(FILE, &base)]);
        project.write(FILE, edited(&base, "theme 16\n", "theme 16\n- Stop the timer\n"));
        assert_eq!(reported(project.check(&["--since", "main", "--pr", "20"])), ["CHANGELOG.md:14 entry-takes-link"]);
    }
}

#[test]
fn a_label_without_its_number_is_filled_in() {
    let (project, base) = project([38, 36, 34, 32].into_iter().map(|number| link("pull", number)));
    project.write(FILE, with_entry(&base, "- Whistle ([#](https://github.com/acme/widget/pull/50))"));
    let flags = ["--since", "HEAD", "--pr", "50", "--require-entry"];
    assert_eq!(reported(project.check(&flags)), ["CHANGELOG.md:5 pr-link-malformed"]);
    assert_clean(project.check(&[&flags[..], &["--fix"]].concat()));
    assert_eq!(project.read(FILE), with_entry(&base, &format!("- Whistle ({})", link("pull", 50))));
}

#[test]
fn an_entry_may_land_the_unmerged_pull_request_of_another_along_with_its_issue() {
    let project = project([38, 36, 34, 32, 30].into_iter().map(|number| link("pull", number)));
    assert_eq!(judged(&project, &format!("- Stop the timer ({}, {})", link("issues", 41), link("pull", 43))), RIGHT);
    assert_ne!(judged(&project, &format!("- Stop the timer ({})", link("pull", 43))), RIGHT);
}

#[test]
fn a_higher_number_may_be_an_issue_where_the_project_cites_issues() {
    let issues = project([39, 37, 35, 33, 31].into_iter().map(|number| format!("#{number}")));
    assert_eq!(judged(&issues, "- Stop the timer (#60)")[0], "0 pr-link-wrong-number");
}

#[test]
fn a_clone_without_history_only_notes_a_number_that_may_be_an_issue() {
    let entries: String = [39, 37, 35, 33, 31].map(|number| format!("- Add theme {number} (#{number})\n")).concat();
    let base = format!("# Changelog\n\n## Unreleased\n\n{entries}");
    let shallow = (repository(&[(FILE, &base)]), base);
    assert_eq!(judged(&shallow, "- Stop the timer (#47)"), ["0 pr-link-wrong-number"; 2]);
    assert_eq!(judged(&shallow, "- Stop the timer (#51)"), SURE);
}
