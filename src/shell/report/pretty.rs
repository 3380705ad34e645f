//! The source line with the fault underlined, for people.

use std::io::{self, Write};

use codespan_reporting::diagnostic::{Diagnostic, Label};
use codespan_reporting::term::termcolor::Ansi;
use codespan_reporting::term::{self, Config};

use super::snippet::Snippet;
use super::{FileReport, ReportContext, correction, faulty};
use crate::finding::{Finding, Safety, Severity};
use crate::text::toml::SettingsError;
use crate::text::{Lines, Unit, printable, printable_path};

pub(super) fn write(files: &[FileReport], context: &ReportContext<'_>, out: &mut dyn Write) -> io::Result<()> {
    for file in faulty(files) {
        for (finding, corrected) in file.with_corrections() {
            let spans: Vec<_> =
                std::iter::once(finding.span).chain(finding.evidence.iter().map(|label| label.span)).collect();
            let snippet = Snippet::new(printable_path(&file.path), &file.lines, &spans, context.width);
            let mut diagnostic = diagnostic(finding, corrected, &snippet);
            // The file is empty, or only stands in for one that is missing, so there is no line to show.
            if file.lines.text().is_empty() {
                diagnostic.labels.clear();
                diagnostic.notes.insert(0, format!("file: {}", printable_path(&file.path)));
            }
            emit(&snippet, &diagnostic, context.is_colored, out)?;
        }
    }
    Ok(())
}

fn diagnostic(finding: &Finding, corrected: Option<&str>, snippet: &Snippet) -> Diagnostic<()> {
    let mut labels = vec![Label::primary((), snippet.ranges[0].clone())];
    labels.extend(
        finding
            .evidence
            .iter()
            .map(|label| Label::secondary((), snippet.ranges[1].clone()).with_message(printable(&label.message))),
    );
    let help = finding.help.iter().map(|help| format!("help: {}", printable(help)));
    let correction = correction(corrected).map(|line| printable(&line)).collect::<Vec<_>>().join("\n");
    let fix = finding.fix.iter().map(|fix| {
        format!("fix: `--fix{}` mends this", if fix.safety == Safety::Safe { "" } else { " --unsafe-fixes" })
    });
    let diagnostic = match finding.severity {
        Severity::Error => Diagnostic::error(),
        Severity::Warning => Diagnostic::warning(),
        Severity::Note => Diagnostic::note(),
    };
    diagnostic
        .with_code(&finding.rule)
        .with_message(printable(&finding.message))
        .with_labels(labels)
        .with_notes(help.chain(Some(correction).filter(|lines| !lines.is_empty())).chain(fix).collect())
}

pub(crate) fn write_settings_error(error: &SettingsError, is_colored: bool, out: &mut dyn Write) -> io::Result<()> {
    let Some((file, span)) = &error.place else { return writeln!(out, "error: {}", printable(&error.to_string())) };
    let snippet = Snippet::new(printable(&file.name), &Lines::new(file.text.as_ref(), Unit::Character), &[*span], None);
    let diagnostic = Diagnostic::error()
        .with_message(printable(&error.message))
        .with_label(Label::primary((), snippet.ranges[0].clone()))
        .with_notes(error.help.iter().map(|help| format!("help: {}", printable(help))).collect());
    emit(&snippet, &diagnostic, is_colored, out)
}

fn emit(snippet: &Snippet, diagnostic: &Diagnostic<()>, is_colored: bool, out: &mut dyn Write) -> io::Result<()> {
    let config = Config::default();
    let outcome = if is_colored {
        term::emit_to_write_style(&mut Ansi::new(out), &config, snippet, diagnostic)
    } else {
        term::emit_to_io_write(out, &config, snippet, diagnostic)
    };
    outcome.map_err(|error| match error {
        codespan_reporting::files::Error::Io(error) => error,
        other => io::Error::other(other),
    })
}
