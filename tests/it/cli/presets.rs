//! The presets.

use std::fs;

use crate::support::{Project, repository_file};

fn fixture(preset: &str) -> String {
    fs::read_to_string(repository_file(&format!("fixtures/presets/{preset}.md"))).unwrap()
}

/// Each of `faults` is a text of the preset's fixture, what replaces it, and a rule that must then report.
fn assert_catches(preset: &str, faults: &[(&str, &str, &str)]) {
    let (project, text) = (Project::new(), fixture(preset));
    let is_missed = |(right, wrong, rule): &&(&str, &str, &str)| {
        assert!(text.contains(right), "the fixture lacks {right:?}");
        project.write("CHANGELOG.md", text.replace(right, wrong));
        !project.check(&["--preset", preset]).stdout.contains(&format!(" [{rule}]\n"))
    };
    let missed: Vec<_> = faults.iter().filter(is_missed).collect();
    assert!(missed.is_empty(), "{preset} misses {missed:#?}");
}

#[test]
fn a_file_that_follows_its_style_passes_its_preset() {
    let files: Vec<_> = fs::read_dir(repository_file("rules/presets")).unwrap().map(|it| it.unwrap().path()).collect();
    assert_eq!(files.len(), 7);
    for preset in files.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()) {
        let run = Project::with(&[("CHANGELOG.md", &fixture(preset))]).check(&["--preset", preset]);
        assert_eq!((run.status, run.stdout.as_str()), (0, ""), "{preset}: {}", run.stderr);
    }
}

#[test]
fn keep_a_changelog_checks_the_top_of_the_file() {
    assert_catches(
        "keep-a-changelog",
        &[
            ("# Changelog\n", "", "title"),
            ("# Changelog\n", "# History\n", "title"),
            ("# Changelog\n", "# [Changelog](https://example.com)\n", "title"),
            ("# Changelog\n", "Read this first.\n\n# Changelog\n", "title"),
            ("## [1.0.0] -", "# Changelog\n\n## [1.0.0] -", "title"),
            ("All notable changes to this project will be documented in this file.\n", "", "preamble-missing"),
            ("## [Unreleased]\n\n### Added\n\n- A dark theme.\n", "", "unreleased-missing"),
            ("## [2.0.0] -", "## [Unreleased]\n\n## [2.0.0] -", "release-duplicate"),
            (
                "## [Unreleased]\n",
                "## [3.0.0] - 2025-04-01\n\n### Added\n\n- Tabs.\n\n## [Unreleased]\n",
                "release-order",
            ),
        ],
    );
}

#[test]
fn keep_a_changelog_checks_releases() {
    assert_catches(
        "keep-a-changelog",
        &[
            ("## [2.0.0] -", "## Notes\n\nSome text.\n\n## [2.0.0] -", "release-format"),
            ("## [Unreleased]", "## [Unreleased] - 2025-04-01", "release-format"),
            (" - 2025-03-04", "", "release-format"),
            (" - 2025-03-04", " 2025-03-04", "release-format"),
            ("2025-03-04", "04/03/2025", "release-format"),
            ("2025-03-04", "2025-3-4", "release-format"),
            ("2025-03-04", "2025-02-30", "release-date"),
            ("2025-02-11", "2024-02-11", "release-date"),
            ("[YANKED]", "[yanked]", "release-format"),
            ("[YANKED]", "YANKED", "release-format"),
            ("2.0.0", "2.0", "version-scheme"),
            ("2.0.0", "2.00.0", "version-scheme"),
            ("## [1.1.0] -", "## [2.0.0] -", "release-duplicate"),
            ("[1.1.0] - 2025-02-11", "[2.1.0] - 2025-04-01", "release-order"),
            ("### Added\n\n- Export as CSV.\n", "", "notes-missing"),
        ],
    );
}

#[test]
fn keep_a_changelog_checks_sections_and_links() {
    assert_catches(
        "keep-a-changelog",
        &[
            ("### Changed", "### Improved", "section-unknown"),
            ("### Changed", "### changed", "section-unknown"),
            ("### Changed", "### **Changed**", "section-unknown"),
            ("### Removed", "### Changed", "section-duplicate"),
            ("- The legacy importer.\n", "", "notes-missing"),
            ("- A dark theme.\n", "", "notes-missing"),
            ("- The legacy importer.", "The legacy importer.", "section-prose"),
            ("- The legacy importer.", "> The legacy importer.", "section-prose"),
            ("### Changed\n", "", "entry-outside-section"),
            ("## [2.0.0]", "## 2.0.0", "release-link-missing"),
            ("[1.0.0]: https://github.com/acme/widget/releases/tag/v1.0.0\n", "", "link-undefined"),
            ("The legacy importer", "The [legacy importer][importer]", "link-undefined"),
            ("[1.0.0]: ", "[guide]: https://example.com/guide\n[1.0.0]: ", "link-definition-unused"),
        ],
    );
}

#[test]
fn the_other_presets_catch_departures_from_their_styles() {
    assert_catches(
        "common-changelog",
        &[
            ("## [2.0.0] -", "## Unreleased\n\n## [2.0.0] -", "release-format"),
            ("### Fixed", "### Security", "section-unknown"),
            ("### Changed", "### Fixed", "section-order"),
            ("- Add a", "- add a", "entry-capital"),
            (" ([#20](https://github.com/acme/widget/pull/20))", "", "pr-link-missing"),
        ],
    );
    assert_catches(
        "conventional",
        &[("(2025-03-04)", "- 2025-03-04", "release-format"), ("Bug Fixes", "Repairs", "section-unknown")],
    );
    assert_catches(
        "changesets",
        &[("## 2.0.0\n", "## v2.0.0\n", "release-format"), ("Minor Changes", "Features", "section-unknown")],
    );
    assert_catches(
        "kubernetes",
        &[
            ("# v1.30.0-rc.1", "# v1.30.0-rc1", "release-format"),
            ("[SIG CLI]", "[SIG Command Line]", "sig-suffix"),
            ("Node and Storage", "Node, Storage", "sig-suffix"),
        ],
    );
    assert_catches(
        "fastapi",
        &[("## Latest Changes", "## Unreleased", "release-format"), ("# Release Notes", "# Changelog", "title")],
    );
    assert_catches("tensorflow", &[("# Release 2.3.1", "# 2.3.1", "release-format")]);
}

#[test]
fn a_configuration_changes_its_preset_and_the_flag_replaces_it() {
    let text = fixture("keep-a-changelog").replace("### Changed", "### Improved");
    let project = Project::with(&[("CHANGELOG.md", &text), ("changelint.toml", "preset = 'keep-a-changelog'")]);
    assert_eq!(project.check(&[]).findings(), ["CHANGELOG.md:18 section-unknown"]);
    project.write("changelint.toml", "preset = 'keep-a-changelog'\nrules.section-unknown = 'off'");
    assert_eq!(project.check(&[]).status, 0);
    project.write("changelint.toml", "preset = 'tensorflow'");
    assert_eq!(project.check(&["--preset", "keep-a-changelog"]).findings(), ["CHANGELOG.md:18 section-unknown"]);
}
