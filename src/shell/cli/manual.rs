//! A rule's documentation, as Markdown, for `explain` and for the pages under `docs/rules/`.

use crate::rule::{Example, RuleDefinition};
use crate::text::toml::Result;

/// `level` is that of the rule's heading.
pub(crate) fn rule(rule: &RuleDefinition, level: usize) -> Result<String> {
    let state = if rule.is_enabled { "On" } else { "Off" };
    let mut blocks =
        vec![format!("{} {}", "#".repeat(level), rule.name), rule.summary.clone(), rule.explanation.clone()];
    blocks.push(format!("{state} by default. Group: `{}`. Severity: {}.", rule.group, rule.severity));
    let parameters = rule.parameters();
    if !parameters.is_empty() {
        let lines = parameters.iter().map(|it| format!("# {}\n{} = {}", it.about, it.name, it.default.written()));
        blocks.push("Parameters, with their defaults:".into());
        blocks.push(fenced("toml", &format!("[rules.{}]\n{}", rule.name, lines.collect::<Vec<_>>().join("\n"))));
    }
    blocks.extend(rule.examples()?.iter().flat_map(example));
    blocks.retain(|block| !block.is_empty());
    Ok(blocks.join("\n\n") + "\n")
}

fn example(example: &Example) -> Vec<String> {
    let setting =
        example.config.as_ref().map(|config| format!(", with the settings `{}`", config.written())).unwrap_or_default();
    let valid_caption = if example.is_fix { "Fixed" } else { "Left alone" };
    let changed = example.changed.as_ref().map(|path| format!(", with `--require-entry` and a change to `{path}`"));
    let pr = example.pr.map(|number| format!(", as `--pr {number}`"));
    let language = example.config.as_ref().and_then(|config| config.get("format")?.as_str()).unwrap_or("markdown");
    let given = |key| example.data.get(key).map(|value| format!("`{key} = {}`", value.written()));
    let facts: Vec<_> = ["fragment", "release", "manifest", "tags", "merged"].into_iter().filter_map(given).collect();
    let setting = if facts.is_empty() { setting } else { format!("{setting}, given {}", facts.join(" and ")) };
    let texts = [
        ("Before the change".to_owned(), &example.base),
        (format!("Reported{setting}{}{}", changed.unwrap_or_default(), pr.unwrap_or_default()), &example.invalid),
        (valid_caption.to_owned(), &example.valid),
    ];
    texts
        .into_iter()
        .filter_map(|(caption, text)| Some(format!("{caption}:\n\n{}", fenced(language, text.as_ref()?))))
        .collect()
}

fn fenced(language: &str, code: &str) -> String {
    let fence = if code.contains("```") { "````" } else { "```" };
    format!("{fence}{language}\n{}\n{fence}", code.trim_end())
}
