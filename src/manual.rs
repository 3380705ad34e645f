//! A rule's documentation, as Markdown, for `explain` and for the pages under `docs/rules/`.

use crate::rule::{Definition, Example};

/// `level` is that of the rule's heading.
pub(crate) fn rule(rule: &Definition, level: usize) -> String {
    let state = if rule.is_enabled { "On" } else { "Off" };
    let mut blocks =
        vec![format!("{} {}", "#".repeat(level), rule.name), rule.summary.clone(), rule.explanation.clone()];
    blocks.push(format!("{state} by default. Group: `{}`. Severity: {}.", rule.group, rule.severity));
    if !rule.parameters.is_empty() {
        let lines = rule.parameters.iter().map(|it| format!("# {}\n{} = {}", it.about, it.name, it.default.written()));
        blocks.push("Parameters, with their defaults:".into());
        blocks.push(fenced("toml", &format!("[rules.{}]\n{}", rule.name, lines.collect::<Vec<_>>().join("\n"))));
    }
    blocks.extend(rule.examples.iter().flat_map(example));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn example(example: &Example) -> Vec<String> {
    let setting =
        example.config.as_ref().map(|config| format!(", with the settings `{}`", config.written())).unwrap_or_default();
    let valid_caption = if example.is_fix { "Fixed" } else { "Left alone" };
    let changed = example.changed.as_ref().map(|path| format!(", with `--require-entry` and a change to `{path}`"));
    let pr = example.pr.map(|number| format!(", as `--pr {number}`"));
    let texts = [
        ("Before the change".to_owned(), &example.base),
        (format!("Reported{setting}{}{}", changed.unwrap_or_default(), pr.unwrap_or_default()), &example.invalid),
        (valid_caption.to_owned(), &example.valid),
    ];
    texts
        .into_iter()
        .filter_map(|(caption, text)| Some(format!("{caption}:\n\n{}", fenced("markdown", text.as_ref()?))))
        .collect()
}

fn fenced(language: &str, code: &str) -> String {
    let fence = if code.contains("```") { "````" } else { "```" };
    format!("{fence}{language}\n{}\n{fence}", code.trim_end())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::path::Path;

    use crate::node::{NODE_TYPES, common_fields};
    use crate::settings::Catalogue;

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
        for rule in Catalogue::new(None, Vec::new()).unwrap().rules() {
            let page = pages
                .entry(format!("rules/{}.md", rule.group))
                .or_insert_with(|| format!("{NOTICE}\n\n# Rules: {}\n", rule.group));
            *page += &format!("\n{}", super::rule(rule, 2));
            let default = if rule.is_enabled { rule.severity.to_string() } else { "off".into() };
            index += &format!("| [`{0}`]({1}.md#{0}) | {1} | {default} | {2} |\n", rule.name, rule.group, rule.summary);
        }
        pages.insert("rules/README.md".into(), index);
        let mut nodes = format!(
            "{NOTICE}\n\n# Nodes and fields\n\nA [rule](writing-rules.md) checks the fields of one type of node. A field that does not apply is absent, and so is a fact that does not hold. A node can also use the fields of the `entry`, `section`, `release` and `document` around it, as in `section.name`. `changelint inspect --nodes FILE` shows them all for a real file.\n\n## Every node\n\n{}",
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
        let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
        for (name, expected) in pages() {
            let path = docs.join(&name);
            if std::env::var_os("UPDATE_DOCS").is_some() {
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(&path, &expected).unwrap();
            }
            let actual = std::fs::read_to_string(path).unwrap_or_default();
            assert!(actual == expected, "docs/{name} is stale: run `UPDATE_DOCS=1 cargo test`");
        }
    }
}
