//! A file that is open in the editor.

use std::path::PathBuf;

use gen_lsp_types::{TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri};

use super::convert::{self, Places};
use crate::finding::Finding;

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
        Some(Self { path: convert::path(&uri)?, uri, version, text, is_stale: true, findings: None, failure: None })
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
