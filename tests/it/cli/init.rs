//! `changelint init` and `changelint inspect`

use std::fs;

use crate::support::{BINARY, Project, Run, repository_file};

const CITING: &str = "\
## 1.1.0
### Added
- Add a dark theme ([!14](https://git.example.org/acme/tools/widget/-/merge_requests/14))
- Export as CSV ([!13](https://git.example.org/acme/tools/widget/-/merge_requests/13))
## 1.0.0
### Fixed
- Stop the timer ([!12](https://git.example.org/acme/tools/widget/-/merge_requests/12))
- Keep the scroll position ([!11](https://git.example.org/acme/tools/widget/-/merge_requests/11))
";

/// Runs `init`, and gives what it wrote.
fn init(project: &Project, arguments: &[&str]) -> String {
    let run = project.run(&[&["init"], arguments].concat());
    assert_eq!(run.status, 0, "{}", run.stderr);
    project.read("changelint.toml")
}

#[test]
fn it_pins_what_the_file_does() {
    let project = Project::with(&[("CHANGELOG.md", CITING)]);
    let written = init(&project, &[]);
    for line in [
        "repository = \"acme/tools/widget\"",
        "host = \"git.example.org\"",
        "forge = \"gitlab\"",
        "release-level = 2",
        "section-level = 3",
        "links = \"required\"",
        "authors = \"optional\"",
    ] {
        assert!(written.lines().any(|own| own == line), "{line} is not in:\n{written}");
    }
    // Too few of these entries cite for that to be a habit.
    project.write("CHANGELOG.md", "## 1.2.0\n### Added\n- Add tabs\n");
    assert_eq!(project.check(&[]).findings(), ["CHANGELOG.md:3 pr-link-missing"]);
}

#[test]
fn it_does_not_pin_a_repository_that_is_only_mentioned() {
    let text =
        "- Stop the timer (#12)\n- Add tabs (#11)\n- Avoid a [bug](https://github.com/other/library/issues/7) (#10)\n";
    let written = init(&Project::with(&[("CHANGELOG.md", text)]), &[]);
    assert!(!written.contains("repository"), "{written}");
}

#[test]
fn its_output_loads_and_brings_no_new_finding() {
    for folder in ["fixtures/cases", "fixtures/presets", "fixtures/demo"] {
        let paths = fs::read_dir(repository_file(folder)).unwrap().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
            let project = Project::with(&[("CHANGELOG.md", &fs::read_to_string(&path).unwrap())]);
            let before = project.check(&[]).findings();
            init(&project, &[]);
            let after = project.check(&[]);
            assert_eq!(after.stderr, "", "{path:?}");
            assert!(after.findings().iter().all(|finding| before.contains(finding)), "{path:?}: {}", after.stdout);
        }
    }
}

#[test]
fn in_a_workspace_it_pins_only_the_changelog_that_it_learns_from() {
    let other = "# 1.0.0\n## Added\n- Add tabs\n# 1.1.0\n## Fixed\n- Stop the timer\n";
    let project = crate::support::history::repository(&[("CHANGELOG.md", CITING), ("a/CHANGELOG.md", other)]);
    let before = project.check(&[]);
    init(&project, &[]);
    assert_eq!(project.check(&[]), before);
    project.write("CHANGELOG.md", "## 1.2.0\n### Added\n- Add tabs\n");
    assert_eq!(project.check(&["CHANGELOG.md"]).findings(), ["CHANGELOG.md:3 pr-link-missing"]);
}

#[test]
fn a_pin_that_would_bring_findings_is_left_out() {
    let (model, project) = (Project::with(&[("CHANGELOG.md", CITING)]), Project::new());
    project.write("CHANGELOG.md", "## 1.0.0\n### Added\n- Add tabs\n");
    let written = init(&project, &[model.path("CHANGELOG.md").to_str().unwrap()]);
    assert!(written.contains("release-level = 2") && !written.contains("links ="), "{written}");
    assert_eq!(project.check(&[]).stdout, "");
}

#[test]
fn it_does_not_replace_settings_further_up_that_keep_a_finding_quiet() {
    for setting in ["spelling.allow = ['recieve']", "exclude = ['old/']"] {
        let faulty = ("a/old/NEWS.md", "## 1.0.0\n\n- Recieve mail\n");
        let project = Project::with(&[("changelint.toml", setting), ("a/CHANGELOG.md", CITING), faulty]);
        let run = Run::of(project.command(BINARY).current_dir(project.path("a")).arg("init"), b"");
        assert!(run.status == 2 && run.stderr.contains("nothing was written"), "{run:?}");
        assert!(!project.path("a/changelint.toml").exists());
    }
}

#[test]
fn it_never_overwrites_or_shadows_a_configuration() {
    for (name, text) in
        [("changelint.toml", "# Mine.\n"), (".changelint.toml", "# Mine.\n"), ("pyproject.toml", "[tool.changelint]\n")]
    {
        let project = Project::with(&[("CHANGELOG.md", CITING), (name, text)]);
        let run = project.run(&["init"]);
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(&format!("{name} already configures")), "{}", run.stderr);
        assert_eq!(project.read(name), text);
        assert_eq!(project.path("changelint.toml").exists(), name == "changelint.toml");
    }
}

#[test]
fn it_learns_from_the_main_changelog() {
    let project =
        Project::with(&[("RELEASE.md", "# How to release\n"), ("changelog.md", CITING), ("a/CHANGELOG.md", "")]);
    assert!(init(&project, &[]).starts_with("# Learned from changelog.md."));
}

#[test]
fn a_named_file_is_included_and_a_preset_is_kept() {
    let project = Project::with(&[("docs/whats [new].md", CITING)]);
    let refused = project.run(&["init"]);
    assert_eq!(refused.status, 2);
    assert!(refused.stderr.contains("name one as the last argument"), "{}", refused.stderr);
    init(&project, &["docs/whats [new].md", "--preset", "changesets"]);
    assert!(project.check(&[]).findings().contains(&"docs/whats [new].md:1 title".to_owned()));
}

#[test]
fn inspect_prints_what_the_docs_show() {
    let demonstration = repository_file("fixtures/demo/CHANGELOG.md");
    let run = Project::new().run(&["inspect", demonstration.to_str().unwrap()]);
    let page = fs::read_to_string(repository_file("docs/configuration.md")).unwrap();
    assert!(page.contains(&format!("```text\n{}```", run.stdout)), "{}", run.stdout);
}

#[test]
fn inspect_shows_pins_and_nodes() {
    let project = Project::with(&[("CHANGELOG.md", CITING), ("changelint.toml", "convention.authors = 'required'")]);
    let shown = project.run(&["inspect", "--nodes", "CHANGELOG.md"]).stdout;
    for part in ["required (pinned)", "\nentry at 3:3\n", "  category = \"added\"\n", "  url-number = \"14\"\n"] {
        assert!(shown.contains(part), "{part:?} is not in:\n{shown}");
    }
}
