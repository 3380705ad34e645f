//! `path:line:column: severity: message [rule]`, which editors and problem matchers read.

use std::io::{self, Write};

use super::{FileReport, faulty};
use crate::text::{Position, printable, printable_path};

pub(super) fn write(files: &[FileReport], out: &mut dyn Write) -> io::Result<()> {
    for file in faulty(files) {
        let (path, lines) = (printable_path(&file.path), &file.lines);
        for finding in &file.findings {
            let Position { line, column } = lines.position(finding.span.start());
            writeln!(
                out,
                "{path}:{line}:{column}: {}: {} [{}]",
                finding.severity,
                printable(&finding.message),
                finding.rule
            )?;
        }
    }
    Ok(())
}
