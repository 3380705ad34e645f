//! Configuration files: which applies, what each key does, and how a mistake is shown.

use crate::support::Project;

const TYPO: &str = "- Stop teh timer\n";
const NO_TYPOS: &str = "rules.typo = 'off'";
const NOTHING: [&str; 0] = [];

/// `line rule` for each finding in `changelog`.
fn findings(config: &str, changelog: &str) -> Vec<String> {
    let run = Project::with(&[("changelint.toml", config), ("NEWS.md", changelog)]).check(&[]);
    assert_eq!(run.stderr, "");
    run.findings().iter().map(|finding| finding.replace("NEWS.md:", "")).collect()
}

#[test]
fn the_first_of_the_three_files_in_a_folder_applies() {
    let project = Project::with(&[("NEWS.md", TYPO)]);
    for (name, config, status) in [
        ("pyproject.toml", "[tool.changelint.rules]\ntypo = 'off'", 0),
        (".changelint.toml", "", 1),
        ("changelint.toml", NO_TYPOS, 0),
    ] {
        project.write(name, config);
        assert_eq!(project.check(&[]).status, status, "{name}");
    }
}

#[test]
fn the_nearest_applies_alone_unless_one_is_named() {
    let project = Project::with(&[
        ("changelint.toml", NO_TYPOS),
        ("own/changelint.toml", ""),
        ("own/deep/NEWS.md", TYPO),
        ("python/pyproject.toml", "[project]\nname = 'widget'"),
        ("python/NEWS.md", TYPO),
    ]);
    assert_eq!(project.check(&[]).findings(), ["own/deep/NEWS.md:1 typo"]);
    assert_eq!(project.check(&["--config", "changelint.toml"]).status, 0);
    for unusable in ["missing.toml", "python/pyproject.toml"] {
        let run = project.check(&["--config", unusable]);
        assert!(run.status == 2 && run.stderr.contains(unusable), "{run:?}");
    }
}

#[test]
fn a_rule_wins_over_its_group_and_a_flag_over_both() {
    let config = "[rules]\nrepeated-word = 'error'\nspelling = 'off'";
    let project = Project::with(&[("changelint.toml", config), ("NEWS.md", "- Stop teh timer\n- Add the the tabs\n")]);
    let run = project.check(&[]);
    assert_eq!(run.findings(), ["NEWS.md:2 repeated-word"]);
    assert!(run.stdout.contains(": error: "));
    assert_eq!(project.check(&["--select", "typo"]).findings(), ["NEWS.md:1 typo"]);
    assert_eq!(project.check(&["--ignore", "repeated-word"]).status, 0);
}

#[test]
fn parameters_turn_a_rule_on_and_replace_its_defaults() {
    let text = "## 1.0.0\n### Fixes\n- Stop the timer\n### Added\n- Add tabs\n";
    assert_eq!(findings("rules.section-unknown = 'on'", text), ["2 section-unknown"]);
    assert_eq!(findings("rules.section-unknown.allowed = ['Fixes']", text), ["4 section-unknown"]);
    assert_eq!(findings("rules.section-unknown = { allowed = [], severity = 'off' }", text), NOTHING);
}

#[test]
fn include_and_exclude_start_at_the_configuration() {
    let paths = ["RELEASE.md", "a/RELEASE.md", "a/vendor/b/NEWS.md", "notes/1.md", "notes/old/0.md"];
    let project = Project::with(&paths.map(|path| (path, TYPO)));
    project.write("changelint.toml", "include = ['notes/*.md']\nexclude = ['vendor', '/RELEASE.md']");
    assert_eq!(project.check(&[]).findings(), ["a/RELEASE.md:1 typo", "notes/1.md:1 typo"]);
    project.write("changelint.toml", "exclude = ['*.md', '!/RELEASE.md']");
    assert_eq!(project.check(&[]).findings(), ["RELEASE.md:1 typo"]);
}

#[test]
fn overrides_apply_by_path_and_in_order() {
    let config = "[[override]]\npaths = ['old']\nrules.typo = 'off'\n\
                  [[override]]\npaths = ['old/kept']\nrules.typo = 'on'\n\
                  [[override]]\npaths = ['slang']\nspelling.allow = ['teh']";
    let project = Project::with(&["NEWS.md", "old/NEWS.md", "old/kept/NEWS.md", "slang/NEWS.md"].map(|it| (it, TYPO)));
    project.write("changelint.toml", config);
    assert_eq!(project.check(&[]).findings(), ["NEWS.md:1 typo", "old/kept/NEWS.md:1 typo"]);
}

#[test]
fn each_pin_takes_the_place_of_what_is_learned() {
    let fork = "- Stop the timer ([#12](https://github.com/octocat/widget/pull/12))\n";
    let search = "- Stop the timer ([#12](https://git.example.org/acme/widget/pulls/12))\n";
    let releases = "## 1.0.1\n### Fixed\n- Stop the timer\n## 1.0.0\n- Add tabs\n";
    for (pins, text, rule) in [
        ("links = 'required'", "- Stop the timer\n", "pr-link-missing"),
        ("authors = 'required'", "- Stop the timer\n", "author-missing"),
        ("repository = 'acme/widget'", fork, "pr-link-repository"),
        ("host = 'git.example.org'\nforge = 'github'", search, "pr-link-malformed"),
        ("release-level = 1", releases, "heading-level"),
        ("section-level = 3", "## 1.0.0\n#### Fixed\n- Stop the timer\n", "heading-level"),
        ("order = 'oldest-first'", releases, "release-order"),
    ] {
        assert_eq!(findings("", text), NOTHING, "{pins}");
        let found = findings(&format!("[convention]\n{pins}"), text);
        assert!(found.iter().any(|finding| finding.ends_with(rule)), "{pins}: {found:?}");
    }
    let moved = "[convention]\nrepository = 'acme/widget'\nformer-repositories = ['octocat/widget']";
    assert_eq!(findings(moved, fork), NOTHING);
    let tickets = "[convention]\nlinks = 'required'\nticket-keys = ['WID']";
    assert_eq!(findings(tickets, "- Stop the timer (WID-12)\n- Add tabs (OPS-7)\n"), ["2 pr-link-missing"]);
}

#[test]
fn optional_links_are_not_asked_for_whatever_the_habit() {
    let cited: String = (11..19).map(|number| format!("- Add theme {number} (#{number})\n")).collect();
    let text = format!("## 1.0.0\n- Stop the timer\n{cited}");
    assert_eq!(findings("convention.links = 'learn'", &text), ["2 pr-link-missing"]);
    assert_eq!(findings("convention.links = 'optional'", &text), NOTHING);
}

#[test]
fn words_are_allowed_here_or_in_the_configuration_of_typos() {
    assert_eq!(findings("spelling.allow = ['TEH']", TYPO), NOTHING);
    for name in ["typos.toml", "_typos.toml", ".typos.toml"] {
        let words = "[default.extend-words]\nteh = 'teh'\nrecieve = 'receive'";
        let project = Project::with(&[(name, words), ("a/NEWS.md", "- Stop teh timer\n- Do not recieve mail\n")]);
        assert_eq!(project.check(&[]).findings(), ["a/NEWS.md:2 typo"], "{name}");
    }
}

#[test]
fn a_name_in_the_sources_is_right_and_a_near_miss_of_one_is_wrong() {
    let project = Project::with(&[
        ("src/lib.rs", "// Stop teh timer.\nstruct QuorbleSnarfer;\nfn recieve_frame() {}\n"),
        ("NEWS.md", "- Add `recieve_frame`\n- Speed up `QuorbleSnrafer`\n- Stop teh timer\n"),
    ]);
    assert_eq!(project.check(&[]).findings(), ["NEWS.md:1 identifier-typo", "NEWS.md:3 typo"]);
    project.write("changelint.toml", "spelling.sources = ['src/**/*.rs']");
    let run = project.check(&[]);
    assert_eq!(run.findings(), ["NEWS.md:2 identifier-typo", "NEWS.md:3 typo"]);
    assert!(run.stdout.contains("`QuorbleSnarfer`"), "{}", run.stdout);
}

#[test]
fn a_mistake_points_into_the_file_and_names_the_nearest() {
    for (config, place, message) in [
        ("exclued = []", "1:1", "did you mean `exclude`?"),
        ("exclude = 'vendor'", "1:11", "expected a list, found a string"),
        ("exclude = ['a[']", "1:12", "invalid pattern"),
        ("preset = 'kubernets'", "1:10", "did you mean `kubernetes`?"),
        ("ignore-before = 'soon'", "1:17", "expected a version"),
        ("rule-folders = ['missing']", "1:17", "cannot read this folder"),
        ("[rules\n", "1:7", "expected `]`"),
        ("[rules]\ntpyo = 'off'", "2:1", "did you mean `typo`?"),
        ("[rules]\ntypo = 'warnign'", "2:8", "did you mean `warning`?"),
        ("[rules]\ntypo = false", "2:8", "\"off\""),
        ("[rules.title]\npatern = 'a'", "2:1", "did you mean `pattern`?"),
        ("[rules.title]\npattern = 1", "2:11", "expected a string, found a number"),
        ("[rules.title]\npattern = '('", "2:11", "invalid regular expression"),
        ("[convention]\nlink = 'required'", "2:1", "did you mean `links`?"),
        ("[convention]\nrelease-level = 7", "2:17", "from 1 to 6"),
        ("[convention]\nrepository = 'https://github.com/acme/widget'", "2:14", "`owner/name`"),
        ("[convention]\nformer-repositories = ['a/b', 'c']", "2:31", "`owner/name`"),
        ("[convention]\nlinks = 'requierd'", "2:9", "did you mean `required`?"),
        ("[changes]\nexempt-labels = ['a', 1]", "2:23", "expected a string, found a number"),
        ("[[override]]\nrules.typo = 'off'", "1:1", "`paths` is missing"),
        ("[spelling]\nalow = []", "2:1", "did you mean `allow`?"),
        ("[spelling]\nsources = ['src']", "2:11", "match no readable text file"),
        ("[[override]]\npaths = ['unmatched']\nrules.tpyo = 'off'", "3:7", "did you mean `typo`?"),
    ] {
        let run = Project::with(&[("changelint.toml", config), ("NEWS.md", TYPO)]).check(&[]);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{config}");
        let is_shown = run.stderr.contains(&format!("changelint.toml:{place}\n")) && run.stderr.contains(message);
        assert!(is_shown, "{config}\n{}", run.stderr);
    }
}
