//! Rules that users write, and the examples in the manual.

use std::fs;

use crate::support::{Project, repository_file};

/// The TOML blocks of a page of the manual.
fn examples(page: &str) -> Vec<String> {
    let page = fs::read_to_string(repository_file(&format!("docs/{page}.md"))).unwrap();
    page.split("```toml\n").skip(1).map(|rest| rest.split_once("```").unwrap().0.to_owned()).collect()
}

/// An example's first line may name its file.
fn write_example(project: &Project, example: &str) {
    project.write(example.lines().next().unwrap().strip_prefix("# ").unwrap_or("changelint.toml"), example);
}

/// A project with the manual's rule file, and the changelog `text`.
fn with_rule_file(text: &str) -> Project {
    let project = Project::with(&[("NEWS.md", text)]);
    write_example(&project, examples("writing-rules").iter().find(|it| it.starts_with("# lint/")).unwrap());
    project
}

#[test]
fn the_four_rules_that_open_the_manual_work() {
    let text = "\
## 1.1.0
### Security
- Escape titles (CVE-2025-1234)
- Hide tokens
### Fixed
- **parsre:** Accept tabs (WID-12)
- **cli:** Find k8s, `k8s` and k8s.io (WID-12)
## 1.0.0
- Stop the timer (WID-12)
";
    let project = Project::with(&[("NEWS.md", text), ("changelint.toml", &examples("writing-rules")[..4].concat())]);
    assert_eq!(
        project.check(&["--select", "custom"]).stdout,
        "\
NEWS.md:4:3: warning: this security entry names no CVE [security-cve]
NEWS.md:6:5: warning: there is no scope `parsre`; did you mean `parser`? [known-scope]
NEWS.md:7:17: warning: write `Kubernetes`, not `k8s` [product-names]
NEWS.md:7:40: warning: WID-12 is already cited in this release [ticket-once]
"
    );
    let shown = project.run(&["--select", "custom", "--fix"]).stdout;
    assert!(shown.contains("did you mean `parser`?") && shown.contains("first cited here"), "{shown}");
    assert_eq!(project.read("NEWS.md"), text.replace("Find k8s", "Find Kubernetes"));
}

#[test]
fn every_example_in_the_manual_loads_and_passes_its_own_examples() {
    for example in ["configuration", "writing-rules"].into_iter().flat_map(examples) {
        let project = with_rule_file("- Stop the timer\n");
        project.write("src/lib.rs", "struct Timer;");
        write_example(&project, &example);
        assert_eq!(project.check(&[]).stderr, "", "{example}");
        if example.contains("example]]") {
            if example.starts_with("# lint/") {
                project.write("changelint.toml", "rule-folders = ['lint']");
            }
            let run = project.run(&["test-rules"]);
            assert_eq!(run.status, 0, "{example}\n{}", run.stderr);
        }
    }
}

#[test]
fn a_rule_file_is_run_listed_explained_and_configured() {
    let project = with_rule_file("- Stop the timer when the window closes, and also when the laptop goes to sleep\n");
    project.write("changelint.toml", "rule-folders = ['lint']");
    assert_eq!(project.check(&[]).stdout, "NEWS.md:1:3: error: this entry is too long [entry-too-long]\n");
    assert!(project.run(&["rules"]).stdout.contains("An entry is too long to scan."));
    assert!(project.run(&["explain", "entry-too-long"]).stdout.contains("Details belong in the pull request."));
    write_example(&project, examples("writing-rules").iter().find(|it| it.contains("{0,120}")).unwrap());
    assert_eq!(project.check(&[]).status, 0);
}

/// A project whose one rule, `mine`, has the text `rule`.
fn with_rule(rule: &str, changelog: &str) -> Project {
    Project::with(&[("changelint.toml", "rule-folders = ['lint']"), ("lint/mine.toml", rule), ("NEWS.md", changelog)])
}

#[test]
fn each_kind_of_check_serves_a_users_rule() {
    let scopes = "- **parser:** A\n- **parser:** B\n- **parsre:** C\n";
    let links = "- [a.org](a.org)\n- [b.org](c.org)\n";
    // The node, the kind, the message, a changelog, and the one finding in it.
    for (node, kind, message, text, expected) in [
        (
            "entry",
            r"forbid = { field = 'prose', pattern = 'by (?<who>\w+)' }",
            "{who}",
            "- `by me`\n- by Zoë\n",
            "2:3 Zoë",
        ),
        ("release", "require = { field = 'date' }", "{version}", "## 1.1.0\n## 1.0.0 - 2025-01-31\n", "1:1 1.1.0"),
        ("entry", "has = { node = 'code-span' }", "{text}", "- `a`\n- B\n", "2:3 B"),
        ("link", "equal = { fields = ['label', 'url'] }", "{url}", links, "2:4 c.org"),
        (
            "code-span",
            "resolves = { field = 'code', node = 'section', to = 'name' }",
            "{value}",
            "### a\n`a` `b`\n",
            "2:6 b",
        ),
        ("entry", "near-miss = { field = 'scope' }", "{expected} {count}", scopes, "3:5 parser 2"),
        (
            "entry",
            "one-of = { field = 'text', split = ', ', values = ['red'] }",
            "{nearest}",
            "- red, rde\n",
            "1:8 red",
        ),
        ("entry", "unique = { field = 'scope' }", "{value}", scopes, "2:5 parser"),
        ("item", "consistent = { field = 'marker', min-count = 2 }", "{expected}", "- A\n- B\n* C\n", "3:1 -"),
        ("entry", "ordered = { field = 'text', as = 'text' }", "{value} {other}", "- A\n- D\n- B\n- C\n", "2:3 D B"),
        ("entry", "date = { field = 'text' }", "{swapped}", "- Ends 2025-01-31\n- Ends 2025-31-01\n", "2:8 2025-01-31"),
        (
            "entry",
            "repeats = { field = 'prose', allowed = ['had'] }",
            "{word}",
            "- It had had the the bug\n",
            "1:14 the",
        ),
        (
            "entry",
            "substitute = { field = 'prose', terms.Node = 'Node.js' }",
            "{match}",
            "- Node.js, Node\n",
            "1:12 Node",
        ),
        ("heading", "spelling = { of = 'words' }", "{correction}", "## Stop teh timer\n- Add teh tabs\n", "1:9 the"),
    ] {
        let run = with_rule(&format!("[[check]]\non = '{node}'\n{kind}\nmessage = '{message}'"), text)
            .check(&["--select", "mine"]);
        let (place, said) = expected.split_once(' ').unwrap();
        assert_eq!(run.stdout, format!("NEWS.md:{place}: warning: {said} [mine]\n"), "{kind}\n{}", run.stderr);
    }
}

const NO_SLIPS: &str = "[[check]]\non = 'entry'\nforbid = { field = 'text', pattern = 'teh' }\nmessage = 'no'\n";

#[test]
fn when_chooses_the_nodes_and_report_when_chooses_the_findings() {
    let repeats = |condition: &str| {
        let rule = format!("[[check]]\non = 'entry'\nunique = {{ field = 'scope' }}\nmessage = 'again'\n{condition}");
        with_rule(&rule, "- **cli:** Old\n- **cli:** New\n").check(&["--select", "mine"]).findings().len()
    };
    let conditions =
        ["when.text = 'New'", "report-when.text = 'New'", "unless.text = 'Old'", "report-unless.text = 'Old'"];
    assert_eq!(conditions.map(repeats), [0, 1, 0, 1]);
}

#[test]
fn a_rule_supersedes_another_only_in_the_same_node() {
    let project = with_rule(&format!("supersedes = ['typo']\n{NO_SLIPS}"), "- Stop teh timer\n- Do not recieve mail\n");
    assert_eq!(project.check(&[]).findings(), ["NEWS.md:1 mine", "NEWS.md:2 typo"]);
}

#[test]
fn a_cycle_of_supersedes_is_an_error() {
    let project = with_rule(&format!("supersedes = ['other']\n{NO_SLIPS}"), "");
    for back in ["mine", "other"] {
        project.write("lint/other.toml", format!("supersedes = ['{back}']\n{NO_SLIPS}"));
        let run = project.check(&[]);
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains("in a circle") && run.stderr.contains("other.toml:1:15"), "{}", run.stderr);
    }
}

#[test]
fn a_mistake_points_into_the_rule_and_names_the_nearest() {
    for (right, wrong, place, message) in [
        ("message", "mesage", "4:1", "did you mean `message`?"),
        ("forbid", "forbdi", "3:1", "did you mean `forbid`?"),
        ("'entry'", "'entyr'", "2:6", "did you mean `entry`?"),
        ("'text'", "'txet'", "3:20", "did you mean `text`?"),
        ("'text'", "'section.nmae'", "3:20", "did you mean `section.name`?"),
        ("'no'", "'{macth}'", "4:11", "did you mean `match`?"),
        ("'no'", "'{match'", "4:11", "has no partner"),
        ("'teh'", "'(teh'", "3:38", "invalid regular expression: unclosed group"),
        ("'teh'", "'{params.words}'", "3:38", "has no parameter `words`"),
        ("'no'", "1", "4:11", "expected a string, found a number"),
        ("'no'", "'no'\nwhen.scpoe = true", "5:6", "did you mean `scope`?"),
        ("'no'", "'no'\nhas.node = 'link'", "5:1", "only one kind"),
        ("message = 'no'", "", "1:1", "`message` is missing"),
        ("[[check]]", "supersedes = ['tpyo']\n[[check]]", "1:15", "did you mean `typo`?"),
        ("[[check]]", "name = 'custom'\n[[check]]", "1:8", "already a rule"),
    ] {
        let run = with_rule(&NO_SLIPS.replace(right, wrong), "").check(&[]);
        assert_eq!(run.status, 2, "{wrong}");
        let is_shown = run.stderr.contains(&format!("mine.toml:{place}\n")) && run.stderr.contains(message);
        assert!(is_shown, "{wrong}\n{}", run.stderr);
    }
}

#[test]
fn test_rules_points_at_each_example_that_fails() {
    let examples = "fix.replace = 'the'\n[[example]]\ninvalid = '- the'\n[[example]]\nvalid = '- teh'\n\
                    [[example]]\ninvalid = '- teh'\nfixed = '- tea'\n[[example]]\ninvalid = '- teh'\nfixed = '- the'";
    let run = with_rule(&format!("{NO_SLIPS}{examples}"), "").run(&["test-rules"]);
    assert!(run.status == 1 && run.stdout.ends_with(" passed, 3 failed\n"), "{run:?}");
    assert!(["7:11", "9:9", "12:9"].iter().all(|at| run.stderr.contains(&format!("mine.toml:{at}"))), "{}", run.stderr);
}
