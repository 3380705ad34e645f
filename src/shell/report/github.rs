//! Workflow commands, which GitHub Actions turns into annotations.

use std::io::{self, Write};

use super::{FileReport, ReportContext, faulty, paragraphs};
use crate::finding::Severity;
use crate::text::printable;

pub(super) fn write(files: &[FileReport], context: &ReportContext<'_>, out: &mut dyn Write) -> io::Result<()> {
    for file in faulty(files) {
        let (path, lines) = (escaped(&printable(&context.place_of(file))), &file.lines);
        let property = path.replace(':', "%3A").replace(',', "%2C");
        for finding in &file.findings {
            let (start, end) = (lines.position(finding.span.start()), lines.position(finding.span.end()));
            let level = if finding.severity == Severity::Note { "notice".into() } else { finding.severity.to_string() };
            write!(out, "::{level} file={property},line={},endLine={}", start.line, end.line)?;
            if start.line == end.line {
                write!(out, ",col={},endColumn={}", start.column, end.column)?;
            }
            let message = paragraphs(finding, lines).collect::<Vec<_>>().join("\n");
            // The log shows only the message, so that names the place too.
            writeln!(out, ",title=changelint ({})::{path}, line {}: {}", finding.rule, start.line, escaped(&message))?;
        }
    }
    Ok(())
}

fn escaped(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}
