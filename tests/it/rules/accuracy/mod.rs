//! The faults that the default rules must catch, and the look-alikes that they must leave alone.

mod authors;
mod citations;
mod entries;
mod fixes;
mod headings;
mod links;
mod outline;
mod spelling;
mod structure;
mod urls;

use std::sync::LazyLock;

use changelint::Settings;

const REPOSITORY: &str = "https://github.com/acme/widget";

static SETTINGS: LazyLock<Settings> = LazyLock::new(Settings::default);

/// `rule: underlined text` for each finding. `REPO` in the text stands for a repository's URL.
fn findings(text: &str) -> Vec<String> {
    let text = text.replace("REPO", REPOSITORY);
    let found = changelint::lint(&text, &SETTINGS).unwrap();
    found.iter().map(|it| format!("{}: {}", it.rule(), text[it.range()].replace(REPOSITORY, "REPO"))).collect()
}

#[track_caller]
fn assert_reports(text: &str, expected: &str) {
    assert_eq!(findings(text), [expected], "in:\n{text}");
}

#[track_caller]
fn assert_quiet(text: &str) {
    assert_eq!(findings(text), [""; 0], "in:\n{text}");
}

/// Entries that each link a pull request and credit an author.
fn cited(numbers: std::ops::Range<usize>) -> String {
    let entry = |number| {
        format!("- Change setting {number} ([#{number}](REPO/pull/{number}), [@octocat](https://github.com/octocat))\n")
    };
    numbers.rev().map(entry).collect()
}

/// `entry` among well-formed ones, in the newest release.
fn among_cited(entry: &str) -> String {
    format!("## 2.0.0\n\n### Fixed\n\n{}{entry}\n{}", cited(40..50), cited(20..30))
}

/// `notes` as an old release between two that cite throughout.
fn in_old_release(notes: &str) -> String {
    format!(
        "## 3.0.0\n\n### Fixed\n\n{}\n## 2.0.0\n\n{notes}\n\n## 1.0.0\n\n### Fixed\n\n{}",
        cited(60..99),
        cited(10..50)
    )
}
