//! The pages of the manual that list rules and nodes.

use std::collections::BTreeMap;

use super::fresh::assert_fresh;
use crate::rule::NamedConditions;
use crate::rule::node::{NODE_TYPES, common_fields};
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
