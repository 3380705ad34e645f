//! reviewdog's diagnostics, one to a line. A suggestion replaces whole lines.

use std::io::{self, Write};

use serde::Serialize;

use super::markdown::inline;
use super::{FileReport, ReportContext, faulty, json_stream};
use crate::finding::{Finding, Fix, Severity};
use crate::text::Span;

/// GitLab takes no longer suggestion.
const MOST_LINES: usize = 100;

#[derive(Serialize)]
struct Diagnostic<'f> {
    /// In Markdown, which is how forges show it.
    message: String,
    location: Location<'f>,
    severity: &'static str,
    source: Source,
    code: Code<'f>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestions: Option<[Suggestion; 1]>,
}

#[derive(Serialize)]
struct Location<'f> {
    path: &'f str,
    range: Range,
}

#[derive(Serialize)]
struct Source {
    name: &'static str,
}

#[derive(Serialize)]
struct Code<'f> {
    value: &'f str,
}

#[derive(Serialize)]
struct Suggestion {
    range: Range,
    text: String,
}

#[derive(Clone, Copy, Serialize)]
struct Range {
    start: Position,
    end: Position,
}

#[derive(Clone, Copy, Serialize)]
struct Position {
    line: usize,
    /// In bytes. Without it, a range has the whole of its last line.
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

pub(super) fn write(files: &[FileReport], context: &ReportContext<'_>, out: &mut dyn Write) -> io::Result<()> {
    for file in faulty(files) {
        let (path, can_be_edited) = (context.place_of(file), context.place_in_repository(&file.path).is_some());
        for finding in &file.findings {
            let suggestion = suggestion(file, &finding.line_edits).filter(|_| can_be_edited);
            json_stream::write_line(&diagnostic(file, &path, finding, suggestion), out)?;
        }
    }
    Ok(())
}

fn diagnostic<'f>(
    file: &FileReport,
    path: &'f str,
    finding: &'f Finding,
    suggestion: Option<Suggestion>,
) -> Diagnostic<'f> {
    let position = |offset| {
        let line = file.lines.position(offset).line;
        let mark = file.mark.filter(|_| line == 1).unwrap_or_default();
        Position { line, column: Some(mark.len() + offset - file.lines.line(line).start() + 1) }
    };
    let own = Range { start: position(finding.span.start()), end: position(finding.span.end()) };
    // On GitLab, a suggestion counts its lines from that of the comment.
    let other = suggestion.as_ref().map(|it| it.range).filter(|it| it.start.line != own.start.line);
    let paragraphs = [Some(finding.message()), finding.help()].into_iter().flatten().map(inline);
    Diagnostic {
        message: paragraphs.collect::<Vec<_>>().join("\n\n"),
        location: Location { path, range: other.unwrap_or(own) },
        severity: match finding.severity {
            Severity::Error => "ERROR",
            Severity::Warning => "WARNING",
            Severity::Note => "INFO",
        },
        source: Source { name: "changelint" },
        code: Code { value: &finding.rule },
        suggestions: suggestion.map(|suggestion| [suggestion]),
    }
}

/// One for all the `edits`, since half of a move would lose the entry.
fn suggestion(file: &FileReport, edits: &[Fix]) -> Option<Suggestion> {
    let (lines, text, mark) = (&file.lines, file.lines.text(), file.mark?);
    let Fix { span, replacement, .. } = Fix::combined(edits.to_vec(), text)?;
    // New lines come with the one above them, or at the top with the one below.
    let last = lines.position(span.end().saturating_sub(1)).line;
    let first = lines.position(span.start()).line.min(last);
    let (start, end) = (lines.line(first).start(), lines.line(last + 1).start().max(span.end()));
    let (above, below) = (Span::new(start, span.start()).of(text), Span::new(span.end(), end).of(text));
    let written = [if first == 1 { mark } else { "" }, above, &replacement, below].concat();
    let range = Range { start: Position { line: first, column: None }, end: Position { line: last, column: None } };
    (last - first < MOST_LINES && !text.is_empty())
        .then(|| Suggestion { range, text: written.lines().collect::<Vec<_>>().join("\n") })
}
