//! What `inspect` and `extract` take for releases, and for the project's repository.

use super::{REPOSITORY, assert_quiet, assert_reports, cited};
use crate::support::Project;

const OLDER: &str =
    "## 1.1.0 - 2024-02-01\n\n### Fixed\n\n- Stop it\n\n## 1.0.0 - 2024-01-01\n\n### Added\n\n- Start it\n";

fn output(text: &str, arguments: &[&str]) -> String {
    Project::with(&[("CHANGELOG.md", &text.replace("REPO", REPOSITORY))]).run(arguments).stdout
}

fn repository(text: &str) -> Option<String> {
    let rule = "[[rule]]\nname = 'shown'\n[[rule.check]]\non = 'document'\nwhen = { repository = true }\nmessage = '{repository}'";
    let found = changelint::lint(&text.replace("REPO", REPOSITORY), &changelint::Settings::from_toml(rule).unwrap());
    found.unwrap().iter().find(|it| it.rule() == "shown").map(|it| it.message().to_owned())
}

#[test]
fn unreleased_changes_go_by_many_names() {
    for title in [
        "[Unreleased] - YYYY-MM-DD",
        "Unreleased (20XX-XX-XX)",
        "x.y.z (unreleased)",
        "1.2.0 - 2024-??-??",
        "Git",
        "Changes in main",
        "Cooking",
    ] {
        let text = format!("# Changelog\n\n## {title}\n\n### Fixed\n\n- Pause it\n\n{OLDER}");
        assert_eq!(output(&text, &["extract", "unreleased"]), "### Fixed\n\n- Pause it\n", "{title}");
        assert_quiet(&text);
    }
    assert_eq!(
        output(&format!("# Changelog\n\n## Legend\n\n- A star marks a fix\n\n{OLDER}"), &["extract", "unreleased"]),
        ""
    );
}

#[test]
fn a_template_at_the_foot_is_no_release() {
    for start in [
        "## Template\n\n## Unreleased",
        "## [Unreleased] - YYYY-MM-DD",
        "## Master",
        "<!-- Template -->\n## Unreleased",
    ] {
        let text = format!("{OLDER}\n{start}\n\n### Added\n\n- Describe your change\n");
        assert_eq!(output(&text, &["extract", "unreleased"]), "", "{start}");
        assert!(!output(&text, &["extract", "1.0.0"]).contains("Describe"), "{start}");
        assert_quiet(&text);
    }
}

#[test]
fn releases_in_other_forms() {
    for (newer, older) in [
        ("## Version 2 (2024-01-31)", "## Version 1 (2023-01-31)"),
        ("## 2 - 2024-01-31", "## 1 - 2023-01-31"),
        ("<h2>v2</h2>", "<h2 id=\"one\"><b>v1</b></h2>"),
        ("## v2", "\u{feff}## v1"),
    ] {
        assert_eq!(
            output(&format!("{newer}\n\n- Stop it\n\n{older}\n\n- Start it\n"), &["extract", "2"]),
            "- Stop it\n",
            "{newer}"
        );
    }
}

#[test]
fn the_latest_release_follows_a_pinned_order() {
    let project = Project::with(&[
        ("CHANGELOG.md", "## 2024-01-01\n\n- Start it\n\n## 2024-02-01\n\n- Stop it\n"),
        ("changelint.toml", "convention.order = 'oldest-first'"),
    ]);
    assert_eq!(project.run(&["extract", "latest"]).stdout, "- Stop it\n");
}

#[test]
fn dates_may_put_the_month_first() {
    let dates = ["12/31/2024", "11/30/2024", "10/05/2024", "09/28/2024", "08/27/2024", "07/26/2024"];
    assert_quiet(
        &dates.iter().zip((0..6).rev()).map(|(date, minor)| format!("## 1.{minor}.0 - {date}\n\n")).collect::<String>(),
    );
}

#[test]
fn the_repository_is_the_one_that_the_project_has_now() {
    let own = Some("acme/widget".to_owned());
    let former = cited(10..50).replace("REPO", "https://github.com/founder/widget");
    assert_eq!(repository(&format!("## 2.0.0\n\n{}\n## 1.0.0\n\n{former}", cited(50..53))), own);
    let upstream = cited(10..20).replace("REPO", "https://github.com/example/compiler");
    assert_eq!(repository(&format!("## [2.0.0](REPO/compare/v1.0.0...v2.0.0)\n\n{upstream}")), own);
    let fork = cited(60..61).replace("REPO", "https://github.com/someone/widget");
    assert_eq!(repository(&(fork + &cited(10..20))), own);
    assert_eq!(repository("- Stop it REPO/pull/3\n- Start it REPO/pull/2\n- Pause it REPO/pull/1\n"), own);
}

#[test]
fn a_few_links_to_another_project_do_not_name_the_repository() {
    assert_eq!(repository("- Stop it\n- Work around https://github.com/example/compiler/issues/5\n"), None);
    assert_eq!(repository("- Take [example/compiler#5](https://github.com/example/compiler/pull/5)\n"), None);
}

#[test]
fn a_version_may_have_its_marks_escaped() {
    let release = |version: &str| format!("## v{version}\n\n- Change a setting in {version}\n\n");
    assert_quiet(&[r"1\.1\.0", r"1\.0\.0", r"1\.0\.0\-rc\.1"].map(release).concat());
    assert_reports(&[r"1\.1\.0", r"1\.1\.0"].map(release).concat(), r"release-duplicate: 1\.1\.0");
}

#[test]
fn inspect_gives_the_order_of_day_and_month_that_the_dates_show() {
    let text = "## 1.1.0 - 12/31/2025\n\n- Stop it\n\n## 1.0.0 - 03/04/2025\n\n- Start it\n";
    let shown = Project::with(&[("CHANGELOG.md", text)]).run(&["inspect", "CHANGELOG.md"]).stdout;
    assert!(shown.contains("MM/DD/YYYY (2 of 2)"), "{shown}");
}
