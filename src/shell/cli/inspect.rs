//! `changelint inspect`

use std::io::Write;
use std::path::Path;

use super::console::{Console, Status};
use super::global::{Global, LoadedFile};
use crate::changelog::{ConventionSummary, Majority, PinnedConvention};
use crate::facts::Facts;
use crate::rule::node::{Field, LintContext, NODE_TYPES, Nodes};
use crate::shell::error::RunError;
use crate::shell::project::Project;
use crate::text::{Lines, Position, Unit, printable};

/// The most characters of a value that are shown.
const LONGEST_VALUE: usize = 70;

pub(super) fn run(global: &Global, file: &Path, shows_nodes: bool, console: &mut Console) -> Result<Status, RunError> {
    let LoadedFile { target, parsed, .. } = LoadedFile::read(Some(file), None, &Project::new(&global.configs()?))?;
    let settings = &target.subject.settings;
    for (name, value) in describe(&settings.summarize(&parsed.changelog), &settings.pins) {
        writeln!(console, "{name:15}{}", printable(&value))?;
    }
    if shows_nodes {
        write_nodes(
            &LintContext::new(&parsed.changelog, &settings.pins, &settings.allowed_words, &Facts::default(), None),
            console,
        )?;
    }
    Ok(Status::Clean)
}

fn describe(summary: &ConventionSummary, pins: &PinnedConvention) -> [(&'static str, String); 10] {
    let unknown = || "unknown".to_owned();
    let level = |pin: Option<usize>, learned| {
        pin.map(|level| format!("{level} (pinned)")).or_else(|| usual(learned)).unwrap_or_else(unknown)
    };
    let need = |pin, share: &Majority<()>| match pin {
        Some(true) => "required (pinned)".to_owned(),
        Some(false) => "optional (pinned)".to_owned(),
        None => format!(
            "{} ({} of the newest {} entries)",
            if share.is_habit { "expected" } else { "not expected" },
            share.agreeing,
            share.asked
        ),
    };
    let forge = summary.forge.map(|forge| format!(" ({})", forge.name())).unwrap_or_default();
    [
        (
            "contents",
            format!("{} releases, {} sections, {} entries", summary.releases, summary.sections, summary.entries),
        ),
        ("repository", summary.repository.clone().unwrap_or_else(unknown)),
        ("host", summary.host.clone().unwrap_or_else(unknown) + &forge),
        ("order", if summary.is_oldest_first { "oldest-first" } else { "newest-first" }.to_owned()),
        ("release-level", level(pins.release_level, summary.release_level.as_ref())),
        ("section-level", level(pins.section_level, summary.section_level.as_ref())),
        ("dates", usual(summary.date_format.as_ref()).unwrap_or_else(|| "none".to_owned())),
        ("links", need(pins.requires_links, &summary.citing)),
        ("authors", need(pins.requires_authors, &summary.crediting)),
        ("entry", summary.sample_entry.clone().unwrap_or_else(unknown)),
    ]
}

fn usual(usual: Option<&Majority<impl std::fmt::Display>>) -> Option<String> {
    usual.map(|usual| format!("{} ({} of {})", usual.value, usual.agreeing, usual.asked))
}

fn write_nodes(context: &LintContext<'_>, console: &mut Console) -> Result<(), RunError> {
    let lines = Lines::new(context.text(), Unit::Character);
    // Every line is a node, and listing them would only repeat the file.
    let types = NODE_TYPES.into_iter().filter(|it| it.name() != "line").map(|it| Nodes::all(context, it));
    let mut nodes: Vec<_> = types.flat_map(|all| (0..all.len()).map(move |position| all.at(position))).collect();
    nodes.sort_by_key(|node| node.span().start());
    let mut introduced = Vec::new();
    for node in nodes {
        let Position { line, column } = lines.position(node.span().start());
        writeln!(console, "\n{} at {line}:{column}", node.node_type.name())?;
        if !introduced.contains(&node.node_type.name()) {
            introduced.push(node.node_type.name());
            writeln!(console, "  # {}", node.node_type.about())?;
        }
        for name in std::iter::once("text").chain(node.node_type.fields().into_iter().map(|(name, _)| name)) {
            let Some(value) = Field::find(node.node_type, name).and_then(|field| node.get(field)) else { continue };
            let shown: String = value.text.chars().take(LONGEST_VALUE).collect();
            let ellipsis = if shown.len() < value.text.len() { "…" } else { "" };
            writeln!(console, "  {name} = {}{ellipsis}", printable(&format!("{shown:?}")))?;
        }
    }
    Ok(())
}
