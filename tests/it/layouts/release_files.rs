//! A folder with one file for each release.

use super::*;

const NEW: &str = "docs/release-notes/0.11.0.md";

fn notes(version: &str, month: usize, entries: &[&str]) -> String {
    let entries: String = entries.iter().map(|entry| format!("- {entry}\n")).collect();
    format!("---\ntitle: Notes\n---\n\n(v{version})=\n## {version} - 2025-0{month}-01\n\n### Fixed\n\n{entries}")
}

/// Three releases, each too short to show a habit alone.
fn project() -> Project {
    let project = repository(&[("main.c", ""), ("docs/release-notes/index.md", "# Releases\n")]);
    for (month, minor) in [(1, 8), (2, 9), (3, 10)] {
        let entries = [("Teach", 1), ("Show", 2), ("Sort", 3)]
            .map(|(verb, n)| format!("{verb} `KwarvexPolicy` in window {minor} ([#{minor}{n}])"));
        let links: String =
            (1..=3).map(|n| format!("[#{minor}{n}]: https://github.com/acme/widget/pull/{minor}{n}\n")).collect();
        let text = notes(&format!("0.{minor}.0"), month, &entries.each_ref().map(String::as_str)) + "\n" + &links;
        project.write(format!("docs/release-notes/0.{minor}.0.md"), text);
    }
    commit(&project);
    project
}

fn rules(run: Run) -> Vec<String> {
    run.findings().iter().map(|it| it.replace("docs/release-notes/", "")).collect()
}

#[test]
fn the_files_share_their_habits_and_words() {
    let project = project();
    assert_clean(project.check(&[]));
    for name in ["0.11.0", "0.8.1"] {
        let path = format!("docs/release-notes/{name}.md");
        project.write(&path, notes(name, 4, &["Pin `KwavrexPolicy`"]));
        let expected = [format!("{name}.md:10 pr-link-missing"), format!("{name}.md:10 identifier-typo")];
        assert_eq!(rules(project.check(&[])), expected);
        assert_eq!(rules(project.check(&[&path])), expected);
        std::fs::remove_file(project.path(path)).unwrap();
    }
}

#[test]
fn each_file_is_still_a_page_of_its_own() {
    let project = project();
    project
        .write(NEW, notes("0.11.0", 4, &["Pin a tab ([#101][])"]) + "\n<!-- changelint-disable-file typo -->\n\n```\n");
    project.write(
        "docs/release-notes/0.12.0.md",
        notes("0.12.0", 5, &["Pin teh window (https://github.com/acme/widget/pull/7)"]),
    );
    let found = rules(project.check(&["--select", "typo,link-undefined,unclosed-code"]));
    assert_eq!(found, ["0.11.0.md:10 link-undefined", "0.11.0.md:14 unclosed-code", "0.12.0.md:10 typo"]);
}

#[test]
fn a_fix_stays_in_its_file() {
    let project = project();
    let text = notes("0.11.0", 4, &["Pin teh tab (#111)"]).replace('\n', "\r\n");
    project.write(NEW, text.trim_end());
    project.check(&["--fix", "--unsafe-fixes", "--select", "typo"]);
    assert_eq!(project.read(NEW), text.trim_end().replace("teh", "the"));
}

#[test]
fn a_title_must_agree_with_the_name() {
    let project = project();
    project.write(NEW, notes("0.10.0", 4, &["Pin a tab (#111)"]));
    assert_eq!(rules(project.check(&["--select", "headings"])), ["0.11.0.md:6 release-misnamed"]);
    for (name, version) in [("v0.11.0", "0.11.0-rc.1"), ("0.11.x", "0.11.3"), ("0.11", "0.11.0")] {
        let alone = Project::with(&[(&format!("changelog/{name}.md"), &notes(version, 4, &["Pin a tab"]))]);
        assert_clean(alone.check(&[]));
    }
}

#[test]
fn extract_and_release_find_the_file_of_their_version() {
    let project = project();
    let extract = |version| project.run(&["extract", version]).stdout;
    assert!(extract("v0.9.0").starts_with("### Fixed\n\n- Teach `KwarvexPolicy` in window 9"));
    project.write("docs/release-notes/unreleased.md", "## Unreleased\n\n- Mute teh tab\n");
    assert!(extract("latest").contains("window 10") && extract("unreleased").contains("Mute"));
    std::fs::remove_file(project.path("docs/release-notes/unreleased.md")).unwrap();

    assert_eq!(rules(project.check(&["--release", "0.9.0"])), ["0.9.0.md:6 release-date-stale"]);
    assert_eq!(rules(project.check(&["--release", "0.11.0"])), ["0.10.0.md:6 release-unfinished"]);
    project.write(NEW, "---\ntitle: 0.11\n---\n\n- Pin teh tab (#111)\n");
    assert_eq!(extract("0.11.0"), "- Pin teh tab (#111)\n");
    assert_eq!(rules(project.check(&["--release", "0.11.0"])), ["0.11.0.md:5 typo"]);
}

#[test]
fn the_gate_takes_the_folder_for_one_changelog() {
    let project = project();
    project.write("main.c", "changed");
    assert_eq!(rules(since_main(&project, &["--require-entry"])), ["0.10.0.md:1 entry-required"]);
    project.write(NEW, notes("0.11.0", 4, &["Pin a tab (#3)", "Mute a tab"]));
    let run = since_main(&project, &["--require-entry", "--pr", "120"]);
    assert_eq!(run.status, 0, "{run:?}");
    project.git(&["rm", "--quiet", "docs/release-notes/0.9.0.md"]);
    assert!(rules(since_main(&project, &[])).contains(&"0.9.0.md:1 release-removed".to_owned()));
}
