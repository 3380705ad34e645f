//! What rules can say: defaults, conditions, and what becomes of several findings in one place.

use changelint::{Safety, Settings, Severity, fix, lint};

use crate::support::Project;

/// Settings with the rule `mine`, whose tables are written as in a rule file.
fn settings(config: &str, rule: &str) -> Result<Settings, String> {
    let rule = rule.replace("[[check]]", "[[rule.check]]").replace("[defaults]", "[rule.defaults]");
    Settings::from_toml(&format!("{config}\n[[rule]]\nname = 'mine'\n{rule}")).map_err(|error| error.to_string())
}

/// `underline: message` for each finding of `mine`.
fn found_with(config: &str, rule: &str, text: &str) -> Vec<String> {
    let findings = lint(text, &settings(config, rule).unwrap()).unwrap();
    let own = findings.iter().filter(|finding| finding.rule() == "mine");
    own.map(|finding| format!("{}: {}", &text[finding.range()], finding.message())).collect()
}

fn found(rule: &str, text: &str) -> Vec<String> {
    found_with("", rule, text)
}

#[test]
fn the_conditions_of_the_defaults_and_of_a_check_both_apply() {
    let rule = "[defaults]\non = 'entry'\nwhen = [{ text = 'a' }, { text = 'b' }]\nunless.text = 'x'\nmessage = 'old'\n\
                [[check]]\nwhen.text = 'c'\nunless.text = 'y'\nmessage = 'new'";
    assert_eq!(found(rule, "- a\n- c\n- ac\n- bc\n- acx\n- acy\n"), ["ac: new", "bc: new"]);
}

#[test]
fn a_check_adds_to_the_default_kind_or_replaces_it() {
    let rule = "[defaults]\non = 'entry'\nforbid.field = 'text'\nmessage = 'no'\n\
                [[check]]\nforbid.pattern = 'WIP'\n[[check]]\nrequire.field = 'scope'";
    assert_eq!(found(rule, "- **cli:** WIP\n- Stop\n"), ["WIP: no", "Stop: no"]);
}

#[test]
fn a_configuration_extends_replaces_and_defines_conditions() {
    let (rule, text) = (
        "[[check]]\non = 'entry'\nunless = 'narrative'\nmessage = ''",
        "The main changes are these:\n- A\n## Plans\n- B\n",
    );
    let plans = "{ section.name = ['Plans'] }";
    assert_eq!(found(rule, text), ["B: "]);
    assert_eq!(found_with(&format!("conditions.narrative.extend = {plans}"), rule, text), [""; 0]);
    assert_eq!(found_with(&format!("conditions.narrative.when = {plans}"), rule, text), ["A: "]);
    assert_eq!(found_with("rules.mine.narrative-sections = 'Plans'", rule, text), [""; 0]);
    let own = rule.replace("narrative", "planned");
    assert_eq!(found_with(&format!("conditions.planned.when = {plans}"), &own, text), ["A: "]);
}

#[test]
fn one_setting_of_a_condition_reaches_every_built_in_rule_that_names_it() {
    let pins = "convention = { links = 'required', authors = 'required' }";
    let count = |config: &str| {
        let findings =
            lint("## 1.0.0\n### Plans\n- Stop the timer\n- Add tabs (#12)\n", &Settings::from_toml(config).unwrap());
        findings.unwrap().iter().filter(|finding| finding.rule().ends_with("-missing")).count()
    };
    assert_eq!((count(pins), count(&format!("{pins}\nconditions.narrative.extend.section.name = 'Plans'"))), (2, 0));
}

#[test]
fn numbers_are_tested_against_a_range_and_fields_against_each_other() {
    let releases = "## 10.0.0\n## 9.9.0\n## 2.0.0\n## 1.0.0\n## Unreleased\n";
    let links = "- [A.org](a.org)\n- [b.org](c.org)\n- <https://d.org>\n";
    for (node, test, text, expected) in [
        ("release", "major = { min = 2, max = 9 }", releases, &["## 9.9.0: ", "## 2.0.0: "][..]),
        ("release", "major.min = 10", releases, &["## 10.0.0: "]),
        ("release", "release.major.max = 1", releases, &["## 1.0.0: "]),
        ("link", "label.same-as = 'url'", links, &["[A.org](a.org): "]),
        ("link", "url.differs-from = 'label'", links, &["[b.org](c.org): "]),
        ("code-span", "inside = 'entry'", "`a`\n- `b`\n", &["`b`: "]),
        ("code-span", "outside = 'entry'", "`a`\n- `b`\n", &["`a`: "]),
    ] {
        assert_eq!(
            found(&format!("[[check]]\non = '{node}'\nwhen = {{ {test} }}\nmessage = ''"), text),
            expected,
            "{test}"
        );
    }
}

#[test]
fn a_check_without_a_kind_can_have_a_habit() {
    let rule = "[[check]]\non = 'entry'\nreport-when.scope = false\nhabit.min-count = 2\nmessage = '{passing}'";
    assert_eq!(found(rule, "- **a:** A\n- **b:** B\n- C\n"), ["C: 2"]);
    assert_eq!(found(rule, "- **a:** A\n- B\n- C\n"), [""; 0]);
}

#[test]
fn any_node_can_read_the_change() {
    let project = Project::with(&[(
        "changelint.toml",
        "[[rule]]\nname = 'mine'\n[[rule.check]]\non = 'reference'\nwhen.id.differs-from = 'change.pr'\n\
         message = 'not {change.pr}'\nfix.replace = '#{change.pr}'\n\
         [[rule.example]]\nbase = ''\npr = 12\ninvalid = '- Stop (#13)'\nfixed = '- Stop (#12)'\n\
         [[rule.example]]\nvalid = '- Stop (#13)'",
    )]);
    let run = project.run(&["test-rules"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
}

#[test]
fn a_message_can_hold_parameters() {
    let rule = "params = { most.default = 3, names.default = ['a', 'b'] }\n\
                [[check]]\non = 'entry'\nwhen.text = true\nmessage = '{params.names}, or {params.most}'";
    assert_eq!(found_with("rules.mine.most = 4", rule, "- A\n"), ["A: a, b, or 4"]);
}

#[test]
fn a_later_check_is_hidden_only_by_the_same_message_unless_the_first_wins() {
    let check = |field, message| format!("[[check]]\non = 'entry'\nrequire.field = '{field}'\nmessage = '{message}'\n");
    let checks = [check("scope", "no scope"), check("author-name", "no credit"), check("quoted", "no scope")].concat();
    assert_eq!(found(&checks, "- A\n"), ["A: no scope", "A: no credit"]);
    assert_eq!(found(&format!("first-check-wins = true\n{checks}"), "- A\n"), ["A: no scope"]);
}

#[test]
fn findings_in_one_entry_merge_with_their_fixes() {
    let rule = "merge-within = 'entry'\nseverity = 'note'\n[defaults]\nforbid.field = 'text'\nfix.safety = 'safe'\n\
                [[check]]\non = 'paragraph'\nforbid.pattern = '!'\nmessage = 'loud'\nfix.replace = '.'\n\
                [[check]]\non = 'item'\nforbid.pattern = '^[*]'\nmessage = 'star'\nfix.replace = '-'\n\
                [[check]]\non = 'entry'\nforbid.pattern = 'WIP '\nmessage = 'draft'\nseverity = 'error'\n\
                fix = { replace = '', safety = 'unsafe' }";
    let text = "Hello! Again!\n\n* Stop the timer!\n* WIP Add tabs!\n";
    assert_eq!(found(rule, text), ["!: loud", "!: loud", "!: loud; star", "!: loud; star; draft"]);
    let settings = settings("", rule).unwrap();
    let findings = lint(text, &settings).unwrap();
    assert_eq!(findings.iter().rfind(|finding| finding.rule() == "mine").unwrap().severity(), Severity::Error);
    assert_eq!(fix(text, &settings, Safety::Safe).unwrap(), "Hello. Again.\n\n- Stop the timer.\n* WIP Add tabs!\n");
    assert_eq!(fix(text, &settings, Safety::Unsafe).unwrap(), "Hello. Again.\n\n- Stop the timer.\n- Add tabs.\n");
}

#[test]
fn an_item_does_not_hold_itself() {
    let rule = "[[check]]\non = 'item'\nhas.node = 'item'\nmessage = ''";
    assert_eq!(found(rule, "- A\n  - B\n- C\n"), ["- B: ", "- C: "]);
}

#[test]
fn a_users_rule_wins_over_a_built_in_rule_or_group_of_its_name() {
    let rule = |name: &str, more: &str| {
        format!("[[rule]]\nname = '{name}'\n{more}\ncheck = {{ on = 'entry', when.text = 'WIP', message = 'no' }}\n")
    };
    let findings = |config: &str, text: &str, flags: &[&str]| {
        let run = Project::with(&[("changelint.toml", config), ("NEWS.md", text)]).check(flags);
        assert_eq!(run.stderr, "");
        run.findings().join(" ").replace("NEWS.md:", "")
    };
    let text = "- WIP on teh timer\n";
    assert_eq!(findings(&rule("typo", ""), "- WIP\n- Stop teh timer\n", &["--select", "typo"]), "1 typo");

    let group = rule("spelling", "");
    assert_eq!(findings(&group, text, &[]), "1 spelling 1 typo");
    assert_eq!(findings(&group, text, &["--select", "spelling"]), "1 spelling");
    assert_eq!(findings(&format!("rules.spelling = 'off'\n{group}"), text, &[]), "1 typo");
    assert_eq!(findings(&group, "- WIP on teh timer <!-- changelint-ignore spelling -->\n", &[]), "1 typo");
    assert_eq!(findings(&(group + &rule("strong", "supersedes = ['spelling']")), text, &[]), "1 strong 1 typo");

    // The built-in `entry-doubled-marker` supersedes `entry-capital`, and the preset gives `title` a parameter.
    let flags = ["--select", "entry-capital,entry-doubled-marker"];
    assert_eq!(findings(&rule("entry-capital", ""), "- * WIP\n", &flags), "1 entry-capital 1 entry-doubled-marker");
    assert_eq!(
        findings(&format!("preset = 'fastapi'\n{}", rule("title", "")), text, &["--select", "title"]),
        "1 title"
    );
}

#[test]
fn a_mistake_in_a_condition_or_a_default_names_its_cause() {
    for (config, keys, message) in [
        ("", "", "neither a kind nor a condition"),
        ("", "when = 'narative'", "did you mean `narrative`?"),
        ("", "when.items.mni = 1", "unknown key `mni`"),
        ("", "when.items = { min = 2, max = 1 }", "expected a number from 2"),
        ("", "when.scope.same-as = 'sumary'", "did you mean `summary`?"),
        ("", "when.scope = true\n[defaults]\nhlep = ''", "did you mean `help`?"),
        ("conditions.narative.extend.text = true", "when.scope = true", "did you mean `narrative`?"),
        ("conditions.own.when = ['narrative']", "when = 'own'", "expected a table, found a string"),
    ] {
        let error = settings(config, &format!("[[check]]\non = 'entry'\nmessage = ''\n{keys}")).unwrap_err();
        assert!(error.contains(message), "{keys}: {error}");
    }
}

#[test]
fn a_condition_or_a_weak_habit_makes_a_note_unless_the_user_chose_the_severity() {
    let severities = |config: &str, keys: &str| {
        let rule =
            format!("[[check]]\non = 'entry'\nforbid = {{ field = 'text', pattern = '!' }}\nmessage = 'no'\n{keys}");
        let text = "## 2.0.0\n- Stop!\n- Go\n- Wait\n## 1.0.0\n- Run!\n- Walk\n- Sit\n";
        let findings = lint(text, &settings(config, &rule).unwrap()).unwrap();
        findings.iter().filter(|it| it.rule() == "mine").map(|it| it.severity()).collect::<Vec<_>>()
    };
    assert_eq!(severities("", "note-unless = 'recent'"), [Severity::Warning, Severity::Note]);
    assert_eq!(severities("", "note-when = { text = 'Stop' }"), [Severity::Note, Severity::Warning]);
    assert_eq!(severities("", "habit = { note-below = 80 }"), [Severity::Warning; 2]);
    assert_eq!(severities("", "habit = { note-below = 81 }"), [Severity::Note; 2]);
    assert_eq!(severities("rules.mine = 'error'", "note-unless = 'recent'"), [Severity::Error; 2]);
}

#[test]
fn a_scope_is_known_in_each_of_its_forms() {
    let rule = "[[check]]\non = 'entry'\nwhen.scope = true\nat = 'scope'\nmessage = ''";
    for start in ["**cli:**", "(cli)", "[cli]", "cli:", "fix(cli):", "[FIX] cli:"] {
        assert_eq!(found(rule, &format!("- {start} Stop the timer\n- Start it\n")), ["cli: "], "{start}");
    }
}

#[test]
fn only_a_built_in_rule_names_an_algorithm() {
    let error = settings("", "[[check]]\nalgorithm = 'entry-marker'").err().unwrap();
    assert!(error.contains("only a built-in rule can name an algorithm"), "{error}");
}

#[test]
fn a_broken_entry_draws_no_finding_from_a_habit() {
    let text = "## 1.0.0\n\n- WIP on teh tabs\n- Stop `it\n- Start it (#1)\n";
    let rules = |rule: &str| {
        let findings = lint(text, &settings("convention.links = 'required'", rule).unwrap()).unwrap();
        findings.iter().map(|finding| finding.rule()).collect::<Vec<_>>().join(" ")
    };
    let draft = "[[check]]\non = 'entry'\nwhen.text = 'WIP'\nmessage = ''";
    assert_eq!(rules(draft), "mine pr-link-missing typo unclosed-code");
    assert_eq!(rules(&format!("breaks-entry = true\n{draft}")), "mine typo unclosed-code");
    // A habit of the user's own still speaks.
    let habit = "[[check]]\non = 'entry'\nhas.node = 'reference'\nhabit.pin = 'links'\nmessage = ''";
    assert_eq!(rules(habit), "mine pr-link-missing typo mine unclosed-code");
}
