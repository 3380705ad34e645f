//! The pages of the manual that list rules and nodes, and the snapshots of what each check says of its rule's examples.

use std::collections::BTreeMap;

use super::assert_fresh;
use crate::lint::examples;
use crate::rule::node::{NODE_TYPES, common_fields};
use crate::rule::{NamedConditions, RuleDefinition};
use crate::settings::RuleRegistry;
use crate::shell::cli::manual;

const NOTICE: &str = "<!-- Generated. Run `UPDATE_DOCS=1 cargo test` after a change to its source. -->";

fn table(fields: impl IntoIterator<Item = (&'static str, &'static str)>) -> String {
    let rows: String = fields.into_iter().map(|(name, about)| format!("| `{name}` | {about} |\n")).collect();
    format!("| Field | Holds |\n|---|---|\n{rows}")
}

fn pages() -> BTreeMap<String, String> {
    let mut pages = BTreeMap::new();
    let mut index = format!(
        "{NOTICE}\n\n# Rules\n\n`--select`, `--ignore` and `[rules]` take the name of a rule or of a group.\n\n| Rule | Group | Default | Reports |\n|---|---|---|---|\n"
    );
    for rule in RuleRegistry::new(None, Vec::new()).unwrap().rules() {
        let page = pages
            .entry(format!("rules/{}.md", rule.group))
            .or_insert_with(|| format!("{NOTICE}\n\n# Rules: {}\n", rule.group));
        *page += &format!("\n{}", manual::rule(rule, 2).unwrap());
        let default = if rule.is_enabled { rule.severity.to_string() } else { "off".into() };
        index += &format!("| [`{0}`]({1}.md#{0}) | {1} | {default} | {2} |\n", rule.name, rule.group, rule.summary);
    }
    index += "\n## Named conditions\n\nRules share these, and a configuration can [change them](../configuration.md#conditions).\n\n| Condition | Holds if |\n|---|---|\n";
    for condition in NamedConditions::built_in().unwrap().iter() {
        index += &format!("| `{}` | {} |\n", condition.name, condition.about);
    }
    pages.insert("rules/README.md".into(), index);
    let mut nodes = format!(
        "{NOTICE}\n\n# Nodes and fields\n\nA [rule](writing-rules.md) checks the fields of one type of node. A field that does not apply is absent, and so is a fact that does not hold. A node can also use the fields of the `entry`, `section`, `release` and `document` around it, as in `section.name`, and those of the `change`. `changelint inspect --nodes FILE` shows them all for a real file.\n\n## Every node\n\n{}",
        table(common_fields())
    );
    for node in NODE_TYPES {
        nodes += &format!("\n## {}\n\n{}.\n\n{}", node.name(), node.about(), table(node.fields()));
    }
    pages.insert("nodes.md".into(), nodes);
    pages
}

#[test]
fn generated_pages_are_up_to_date() {
    assert_fresh(pages().into_iter().map(|(name, text)| (format!("docs/{name}"), text)));
}

/// For each check, run alone: the underline and the message of each finding.
fn findings_by_check(registry: &RuleRegistry, rule: &RuleDefinition) -> Vec<String> {
    let mut by_check = vec![String::new(); rule.checks().len()];
    for example in &rule.examples().unwrap() {
        let Some(text) = &example.invalid else { continue };
        for (index, said) in by_check.iter_mut().enumerate() {
            let mut settings = examples::settings(registry, rule, example).unwrap();
            settings.rules[0].keep_only_check(index);
            for finding in examples::Trial::new(settings, example).unwrap().find(text).unwrap().findings {
                *said += &format!("  {:?}\n    {}: {}\n", finding.span.of(text), finding.severity, finding.message);
            }
        }
    }
    by_check
}

#[test]
fn every_check_fires_in_an_example_and_says_what_its_snapshot_does() {
    let registry = RuleRegistry::new(None, Vec::new()).unwrap();
    let (mut snapshots, mut silent) = (Vec::new(), Vec::new());
    for rule in registry.rules() {
        let mut snapshot = String::new();
        for (number, said) in (1..).zip(findings_by_check(&registry, rule)) {
            silent.extend(said.is_empty().then(|| format!("check {number} of {}", rule.name)));
            snapshot += &format!("check {number}\n{said}");
        }
        snapshots.push((format!("tests/snapshots/{}.txt", rule.name), snapshot));
    }
    assert_fresh(snapshots);
    assert!(silent.is_empty(), "no example makes these fire: {silent:#?}");
}
