//! A file that is open in the editor, and the way between the protocol's URIs, ranges and diagnostics and our own.

use std::path::PathBuf;

use gen_lsp_types::{
    self as lsp, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location,
    TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri,
};
use percent_encoding::percent_decode_str;

use crate::finding::{Finding, Severity};
use crate::text::{Lines, Position, Span, Unit, printable};

pub(super) struct OpenFile {
    pub uri: Uri,
    pub path: PathBuf,
    pub version: i32,
    pub text: String,
    /// Whether the text or the settings have changed since `findings` were made.
    pub is_stale: bool,
    /// What the editor was last told. Nothing for a file that is not being linted.
    pub findings: Option<Vec<Finding>>,
    /// Why it cannot be linted.
    pub failure: Option<String>,
}

impl OpenFile {
    pub fn open(TextDocumentItem { uri, version, text, .. }: TextDocumentItem) -> Option<Self> {
        Some(Self { path: path(&uri)?, uri, version, text, is_stale: true, findings: None, failure: None })
    }

    pub fn edit(&mut self, version: i32, changes: Vec<Change>) {
        for change in changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => self.text = whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let span = self.places().span(part.range);
                    self.text.replace_range(span.range(), &part.text);
                }
            }
        }
        self.version = version;
        self.is_stale = true;
    }

    pub fn places(&self) -> Places<'_> {
        Places::new(&self.uri, &self.text)
    }
}

/// An open document, as the editor counts in it: from 0, in UTF-16.
pub(super) struct Places<'d> {
    pub uri: &'d Uri,
    pub lines: Lines<'d>,
}

impl<'d> Places<'d> {
    pub fn new(uri: &'d Uri, text: &'d str) -> Self {
        Self { uri, lines: Lines::new(text, Unit::Utf16) }
    }

    pub fn range(&self, span: Span) -> lsp::Range {
        let from_zero = |number: usize| u32::try_from(number - 1).unwrap_or(u32::MAX);
        let position = |offset| {
            let Position { line, column } = self.lines.position(offset);
            lsp::Position { line: from_zero(line), character: from_zero(column) }
        };
        lsp::Range { start: position(span.start()), end: position(span.end()) }
    }

    pub fn span(&self, range: lsp::Range) -> Span {
        let from_one = |number: u32| (number as usize).saturating_add(1);
        let offset =
            |at: lsp::Position| self.lines.offset(Position { line: from_one(at.line), column: from_one(at.character) });
        Span::new(offset(range.start), offset(range.end))
    }

    pub fn diagnostic(&self, finding: &Finding) -> Diagnostic {
        let help = finding.help().map(|help| format!("\nhelp: {}", printable(help))).unwrap_or_default();
        let related = finding.evidence().map(|label| DiagnosticRelatedInformation {
            location: Location { uri: self.uri.clone(), range: self.range(label.span) },
            message: printable(&label.message),
        });
        Diagnostic {
            range: self.range(finding.span),
            severity: Some(match finding.severity {
                Severity::Error => DiagnosticSeverity::Error,
                Severity::Warning => DiagnosticSeverity::Warning,
                Severity::Note => DiagnosticSeverity::Information,
            }),
            code: Some(finding.rule.clone().into()),
            source: Some("changelint".into()),
            message: (printable(&finding.message) + &help).into(),
            related_information: related.map(|related| vec![related]),
            ..Diagnostic::default()
        }
    }
}

/// The file that `uri` names. An unsaved buffer or a view of an old revision has none.
pub(super) fn path(uri: &Uri) -> Option<PathBuf> {
    path_text(&uri.0, cfg!(windows)).map(PathBuf::from)
}

fn path_text(uri: &str, has_drives: bool) -> Option<String> {
    let rest = percent_decode_str(uri.strip_prefix("file:")?).decode_utf8_lossy();
    let local = ["///", "//localhost/"].iter().find_map(|start| rest.strip_prefix(start));
    Some(match local {
        Some(path) if has_drives => path.to_owned(),
        Some(path) => format!("/{path}"),
        None => rest.into_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::path_text;

    #[test]
    fn uris_become_paths() {
        assert_eq!(path_text("file:///a%20b/%E6%97%A5.md", false).unwrap(), "/a b/日.md");
        assert_eq!(path_text("file://localhost/a/NEWS.md", false).unwrap(), "/a/NEWS.md");
        assert_eq!(path_text("file:/a/NEWS.md", false).unwrap(), "/a/NEWS.md");
        assert_eq!(path_text("file:///c%3A/a/NEWS.md", true).unwrap(), "c:/a/NEWS.md");
        assert_eq!(path_text("file://host/share/NEWS.md", true).unwrap(), "//host/share/NEWS.md");
        assert_eq!(path_text("untitled:NEWS.md", false), None);
    }
}
