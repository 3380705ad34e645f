use super::*;

#[test]
fn headings_that_mention_a_version_are_not_releases() {
    assert_quiet(
        "# v1.2.0\n\n## Downloads for v1.2.0\n\n## Changelog since v1.1.0\n\n## Migrating from 1.1 to 1.2.0\n\n## Python 3.8 support\n",
    );
    assert_quiet(
        "# v1.2.0\n\n## Issues\n\n### Docker\n\n#### Old\n\n##### 1.9.1\n\n# v1.1.0\n\n# v1.0.0\n\n# v0.9.0\n",
    );
    assert_quiet("# v1.2.1\n\n## Fixed\n\n- a\n\n# v1.2.0\n\n# Widget 1.2 Release Notes\n\n## Fixed\n\n- b\n");
    assert_quiet("# Release 1.2.0\n\n# Release 1.1.0\n\n## Upcoming Features\n\n- A dark theme\n");
}

#[test]
fn versions_are_found_behind_dates_and_in_ranges() {
    assert_quiet("## 2025.05.13, Version 2.0.1\n\n## 2025.05.30, Version 1.9.4\n");
    assert_quiet(
        "## Changes between 1.0.0a and 1.0.0b\n\n## Changes between 1.0.0 and 1.0.0a\n\n## Changes between 0.9.0 and 1.0.0\n",
    );
    assert_reports("## 2025.05.30, Version 2.0.1\n\n## 2025.05.13, Version 2.0.1\n", "release-duplicate: 2.0.1");
}

#[test]
fn orders_that_are_right() {
    assert_quiet("## 1.0.0\n\n## 1.0.1\n\n## 1.0.2\n\n## Unreleased\n");
    assert_quiet("## 2.0.0\n\n## 2.0.0rc1\n\n## 2.0.0b2\n\n## 1.9.0.post1\n\n## 1.9.0\n");
    assert_quiet("# widget\n\n## 1.0.0\n\n# gadget\n\n## 1.0.1\n\n## 1.0.0\n");
    assert_reports("## 1.1.0\n\n## Unreleased\n\n## 1.0.0\n", "release-order: Unreleased");
}

#[test]
fn mistyped_dates_and_versions() {
    let file =
        |newest: &str| format!("## 1.2.0 ({newest})\n\n## 1.1.0 (March 3rd, 2024)\n\n## 1.0.0 (Feb 1st, 2024)\n");
    assert_quiet(&file("October 22nd, 2024"));
    assert_reports(&file("October 22th, 2024"), "release-date: 22th");
    assert_reports(&file("Januar 2nd, 2025"), "release-date: Januar");
    assert_reports(&file("January 2nd, 2024"), "release-date: January 2nd, 2024");
    assert_reports("## 1.0.0 - 2024-09.28", "release-date: 2024-09.28");
    assert_reports("## 1.0.0.rc-0", "release-malformed: 1.0.0.rc-0");
    assert_quiet("## 1.1.0 (3 mars 2024)\n\n## 1.0.0 (1 janvier 2024)\n");
}

#[test]
fn misspelt_headings_and_labels() {
    assert_reports("## 1.0.0\n\nBUF FIXES:\n\n- Stop the timer\n", "heading-misspelled: BUF FIXES");
    assert_quiet("## 1.1.0\n\n### RBAC\n\n- a\n\n### ABAC\n\n- b\n\n## 1.0.0\n\n### RBAC\n\n- c\n");
    assert_quiet("## 1.0.0\n\n### Dokumentation\n\n- Die Anleitung ist nun auf der Webseite\n");
}

#[test]
fn levels() {
    let release = |minor| format!("## 1.{minor}.0\n\n### Added\n\n- a\n\n### Fixed\n\n- b\n\n");
    let older: String = (1..5).rev().map(release).collect();
    assert_reports(&(release(5).replace("### Fixed", "#### Fixed") + &older), "heading-level: ####");
    assert_reports(&(release(5).replace("## 1.5", "### 1.5") + &older), "heading-level: ###");
    assert_quiet(&format!("## 2.0.0\n\n### Breaking Changes\n\n#### Removed\n\n- a\n\n{older}"));
}

#[test]
fn a_pinned_section_level_holds_without_neighbours() {
    let settings = Settings::from_toml("convention.section-level = 4").unwrap();
    let found = changelint::lint("## 1.0.0\n\n### Fixed\n\n- Stop the timer\n", &settings).unwrap();
    assert_eq!(found.iter().map(changelint::Finding::rule).collect::<Vec<_>>(), ["heading-level"]);
}

#[test]
fn a_kind_of_change_may_be_divided_by_the_parts_of_the_project() {
    let release =
        |version| format!("## {version}\n\n### Added\n\n- Add {version}\n\n### Changed\n\n- Sort {version}\n\n");
    let with = |name| format!("{}#### {name}\n\n- Stop the timer\n\n{}", release("1.1.0"), release("1.0.0"));
    assert_quiet(&with("Internal"));
    assert_quiet(&with("Documentation"));
    assert_reports(&with("Fixed"), "heading-level: ####");
}

#[test]
fn a_stage_in_parentheses_is_a_part_of_the_version() {
    assert_quiet(
        "## 2.0.0\n\n- Pin\n\n## 2.0.0 (rc2)\n\n- Sort\n\n## 2.0.0 (rc1)\n\n- Trim\n\n## 2.0.0 (beta 1)\n\n- Mark\n",
    );
    assert_eq!(findings("## 2.0.0 (beta)\n\n- Pin\n\n## 2.0.0\n\n- Sort\n").len(), 1);
}

#[test]
fn a_dated_snapshot_among_old_releases_is_not_unreleased() {
    assert_quiet(
        "## Unreleased\n\n- Pin\n\n## 1.0.0 / 2015-01-10\n\n- Sort\n\n## dev / 2014-07-09\n\n- Trim\n\n## dev / 2014-06-01\n\n- Mark\n",
    );
}
