//! `path:line:column: severity: message [rule]`, which editors and problem matchers read.

use std::io::{self, Write};

use super::{FileReport, faulty};
use crate::finding::{Completion, Finding};
use crate::text::{Position, printable, printable_path};

/// The most characters that a remedy adds to the line.
const LONGEST_REMEDY: usize = 120;
/// A help that quotes something within so many words, as "rename it to `…`" does, says what to write.
const MOST_LEADING_WORDS: usize = 3;

pub(super) fn write(files: &[FileReport], out: &mut dyn Write) -> io::Result<()> {
    for file in faulty(files) {
        let (path, lines) = (printable_path(&file.path), &file.lines);
        for finding in &file.findings {
            let Position { line, column } = lines.position(finding.span.start());
            let remedy = remedy(finding).map(|remedy| format!("; {remedy}")).unwrap_or_default();
            let message = printable(&(finding.message.clone() + &remedy));
            writeln!(out, "{path}:{line}:{column}: {}: {message} [{}]", finding.severity, finding.rule)?;
        }
    }
    Ok(())
}

/// An entry that was composed, or else the first clause of the help if that says what to write.
fn remedy(finding: &Finding) -> Option<String> {
    let is_rewritten = finding.has_composed_fix() && finding.completion != Some(Completion::Move);
    let lines = finding.corrected.iter().filter(|_| is_rewritten).flat_map(|corrected| corrected.lines());
    // Headings may come with it, but no other entry and no definition.
    let mut from_entry =
        lines.skip_while(|line| !["- ", "* ", "+ "].iter().any(|it| line.trim_start().starts_with(it)));
    let entry = from_entry.next().filter(|_| from_entry.next().is_none());
    let from_help = || {
        let help = finding.help()?;
        let (lead, rest) = help.split_once('`')?;
        let (quoted, rest) = rest.split_once('`')?;
        let clause = &help[..help.len() - rest.len() + rest.find([',', ';']).unwrap_or(rest.len())];
        let is_news = !finding.message.contains(&format!("`{quoted}`"));
        let is_whole = clause.matches('`').count() % 2 == 0;
        ((1..=MOST_LEADING_WORDS).contains(&lead.split_whitespace().count()) && is_news && is_whole)
            .then(|| clause.to_owned())
    };
    let is_short = |remedy: &String| remedy.chars().count() <= LONGEST_REMEDY;
    entry.map(|line| format!("write `{line}`")).filter(is_short).or_else(|| from_help().filter(is_short))
}
