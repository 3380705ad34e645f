//! A changelog, and the way back from its normalized text to the text as it was given.

use std::sync::Arc;

use crate::changelog::Changelog;
use crate::error::Error;
use crate::finding::Finding;
use crate::fragment::Fragment;
use crate::settings::Settings;
use crate::syntax::{self, Editor, Format};
use crate::text::{MAX_BYTES, OffsetMap, Span, line_end_at};

pub(crate) struct Parsed {
    /// The whole text, also where it is that of a fragment.
    pub changelog: Arc<Changelog>,
    pub fragment: Option<Fragment>,
    pub offsets: OffsetMap,
}

impl Parsed {
    pub fn new(original: &str, format: Format, settings: &Settings) -> Result<Self, Error> {
        if original.len() > MAX_BYTES {
            return Err(Error::TooLarge);
        }
        syntax::expect_few_marks(original)?;
        let (text, offsets) = OffsetMap::new(original);
        let changelog = Arc::new(Changelog::new(syntax::parse(text, format)?, &settings.pins));
        Ok(Self { changelog, fragment: None, offsets })
    }

    /// Moves the findings' spans from the normalized text to `original`, and fits their fixes to its syntax and line ends.
    pub(super) fn restore(&self, original: &str, mut findings: Vec<Finding>) -> Vec<Finding> {
        let text = self.changelog.text();
        let restore = |span: &mut Span| *span = self.offsets.to_original(span.widened(text)).widened(original);
        let editor = Editor::new(&self.changelog.document);
        for finding in &mut findings {
            finding.fix.take_if(|fix| !editor.keep_valid(&mut fix.span, &mut fix.replacement));
            restore(&mut finding.span);
            restore(&mut finding.node);
            finding.evidence.iter_mut().for_each(|label| restore(&mut label.span));
            if let Some(fix) = &mut finding.fix {
                restore(&mut fix.span);
                if fix.replacement.contains('\n') {
                    fix.replacement = with_line_ends(&fix.replacement, original, fix.span);
                }
            }
        }
        findings
    }
}

/// Where `replacement` has as many lines as the text at `span`, each ends as it did: two spaces there are a line break.
fn with_line_ends(replacement: &str, original: &str, span: Span) -> String {
    let (old, new) = (span.of(original).split_inclusive('\n'), replacement.split_inclusive('\n'));
    if span.of(original).matches('\n').count() != replacement.matches('\n').count() {
        return replacement.replace('\n', line_end_at(original, span.start()));
    }
    let ends = old.map(|line| &line[line.trim_ascii_end().len()..]).chain([""]);
    new.zip(ends).flat_map(|(line, end)| line.strip_suffix('\n').map_or([line, ""], |line| [line, end])).collect()
}
