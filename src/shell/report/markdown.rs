//! Markdown for a step summary or a comment.

use std::io::{self, Write};

use super::{FileReport, ReportContext, faulty, patch, summary};
use crate::text::printable;

/// GitHub drops a step summary of more than 1 MiB. This leaves room for the frame, and for what else the step writes.
const MOST_BYTES: usize = 1_000_000;

pub(super) fn write(files: &[FileReport], context: &ReportContext<'_>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "## changelint\n\n{}{}", summary(files), inline(context.remarks))?;
    let notes: String = context.notes.iter().map(|note| format!("\n**Note:** {}\n", inline(note))).collect();
    out.write_all(notes.as_bytes())?;
    let mut unlisted: usize = files.iter().map(|file| file.findings.len()).sum();
    let mut size = notes.len();
    for item in faulty(files).flat_map(|file| items(file, &context.place_of(file))) {
        size += item.len();
        if size > MOST_BYTES {
            return writeln!(out, "\nThere is no room for the other {unlisted}. Run `changelint` to see them all.");
        }
        out.write_all(item.as_bytes())?;
        unlisted -= 1;
    }
    let code: String = faulty(files).filter_map(|file| patch::of_corrections(file, context)).collect();
    // A patch that is copied from a page has lost its carriage returns.
    let command = if code.contains('\r') { "git apply --ignore-whitespace" } else { "git apply" };
    let fence = fence_for(&code);
    if !code.is_empty() && size + code.len() + 2 * fence.len() <= MOST_BYTES {
        write!(
            out,
            "\n### The corrections as a patch\n\nRead it, then give it to `{command}`.\n\n{fence}diff\n{code}{fence}\n"
        )?;
    }
    Ok(())
}

/// A list item for each finding, the first with the file's heading before it.
fn items<'f>(file: &'f FileReport, path: &str) -> impl Iterator<Item = String> + use<'f> {
    let mut heading = Some(format!("\n### {}\n\n", inline(&format!("`{path}`"))));
    let lines = &file.lines;
    file.with_corrections().map(move |(finding, corrected)| {
        let (heading, line) = (heading.take().unwrap_or_default(), lines.position(finding.span.start()).line);
        let (severity, message, rule) = (finding.severity, inline(&finding.message), &finding.rule);
        let help = finding.help().map(|help| format!("  - help: {}\n", inline(help))).unwrap_or_default();
        let correction = corrected.map(code_block).unwrap_or_default();
        format!("{heading}- Line {line}, **{severity}**: {message} (`{rule}`)\n{help}{correction}")
    })
}

/// A fence that nothing in `code` can close.
fn fence_for(code: &str) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(longest_run.max(2) + 1)
}

/// A nested item with `lines` as code.
fn code_block(lines: &str) -> String {
    let fence = fence_for(lines);
    let code: String = lines.lines().map(|line| format!("    {}\n", printable(line))).collect();
    format!("  - write:\n    {fence}\n{code}    {fence}\n")
}

/// `text` with its quotations as code, where nothing is live, and with the rest escaped.
pub(super) fn inline(text: &str) -> String {
    let text = printable(text);
    if text.matches('`').count() % 2 == 1 || text.contains("``") {
        return escaped(&text);
    }
    let piece = |(index, piece)| if index % 2 == 1 { format!("`{piece}`") } else { escaped(piece) };
    text.split('`').enumerate().map(piece).collect()
}

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        let is_autolink = character == '.' && escaped.ends_with("www");
        // At the start of a comment on GitLab, a slash gives a command.
        let is_command = character == '/' && escaped.trim().is_empty();
        if is_autolink || is_command || "\\`*_~[]<>&|#$:".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
        // Forges look for mentions and references after rendering, so it takes a word joiner to stop them.
        if matches!(character, '@' | '#') {
            escaped.push_str("&#8288;");
        }
    }
    escaped
}
