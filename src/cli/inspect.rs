//! `changelint inspect`

use std::io::Write;
use std::path::Path;

use super::Status;
use super::args::Global;
use super::console::Console;
use super::opened::Opened;
use crate::convention::{Pins, Survey, Usual};
use crate::failure::Failure;

use crate::node::{Field, NODE_TYPES, Nodes, Subject};
use crate::report::printable;
use crate::source::{Lines, Position, Unit};

/// The most characters of a value that are shown.
const LONGEST_VALUE: usize = 70;

pub(super) fn run(global: &Global, file: &Path, shows_nodes: bool, console: &mut Console) -> Result<Status, Failure> {
    let opened = Opened::read(Some(file), &mut global.configs()?, console)?;
    let (parsed, settings) = (opened.parse()?, &opened.settings);
    for (name, value) in describe(&Survey::take(&parsed.changelog, &settings.pins), &settings.pins) {
        writeln!(console, "{name:15}{}", printable(&value))?;
    }
    if shows_nodes {
        write_nodes(&Subject::new(&parsed.changelog, &settings.pins, &settings.lexicon, &[]), console)?;
    }
    Ok(Status::Clean)
}

fn describe(survey: &Survey, pins: &Pins) -> [(&'static str, String); 9] {
    let unknown = || "unknown".to_owned();
    let level = |pin: Option<usize>, learned| {
        pin.map(|level| format!("{level} (pinned)")).or_else(|| usual(learned)).unwrap_or_else(unknown)
    };
    let need = |pin, share: &Usual<()>| match pin {
        Some(true) => "required (pinned)".to_owned(),
        Some(false) => "optional (pinned)".to_owned(),
        None => format!(
            "{} ({} of the newest {} entries)",
            if share.is_habit() { "expected" } else { "not expected" },
            share.agreeing,
            share.asked
        ),
    };
    let forge = survey.forge.map(|forge| format!(" ({})", forge.name())).unwrap_or_default();
    [
        ("contents", format!("{} releases, {} sections, {} entries", survey.releases, survey.sections, survey.entries)),
        ("repository", survey.repository.clone().unwrap_or_else(unknown)),
        ("host", survey.host.clone().unwrap_or_else(unknown) + &forge),
        ("order", if survey.is_oldest_first { "oldest-first" } else { "newest-first" }.to_owned()),
        ("release-level", level(pins.release_level, survey.release_level.as_ref())),
        ("section-level", level(pins.section_level, survey.section_level.as_ref())),
        ("dates", usual(survey.date_format.as_ref()).unwrap_or_else(|| "none".to_owned())),
        ("links", need(pins.requires_links, &survey.citing)),
        ("authors", need(pins.requires_authors, &survey.crediting)),
    ]
}

fn usual(usual: Option<&Usual<impl std::fmt::Display>>) -> Option<String> {
    usual.map(|usual| format!("{} ({} of {})", usual.value, usual.agreeing, usual.asked))
}

fn write_nodes(subject: &Subject<'_>, console: &mut Console) -> Result<(), Failure> {
    let lines = Lines::new(subject.text(), Unit::Character);
    // Every line is a node, and listing them would only repeat the file.
    let types = NODE_TYPES.into_iter().filter(|it| it.name() != "line").map(|it| Nodes::all(subject, it));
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
