//! A changelog, and the way back from its normalized text to the text as it was given.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::changelog::{Changelog, OwnPart};
use crate::error::Error;
use crate::finding::Finding;
use crate::fragment::Fragment;
use crate::settings::Settings;
use crate::syntax::{self, Editor, Format};
use crate::text::{MAX_BYTES, OffsetMap, Span, line_end_at, next_line_end};

pub(crate) struct Parsed {
    /// The whole text, also where it is that of a fragment.
    pub changelog: Arc<Changelog>,
    pub fragment: Option<Fragment>,
    pub offsets: OffsetMap,
}

impl Parsed {
    pub fn new(original: &str, format: Format, settings: &Settings) -> Result<Self, Error> {
        Self::with(original, format, settings, |_| None)
    }

    /// `extend` may add other files' text to the normalized one, and then says which part is its own.
    pub(super) fn with(
        original: &str,
        format: Format,
        settings: &Settings,
        extend: impl FnOnce(&mut String) -> Option<OwnPart>,
    ) -> Result<Self, Error> {
        if original.len() > MAX_BYTES {
            return Err(Error::TooLarge);
        }
        syntax::expect_few_marks(original)?;
        let (mut text, offsets) = OffsetMap::new(original);
        let own_part = extend(&mut text);
        let mut changelog = Changelog::new(syntax::parse(text, format)?, &settings.pins);
        changelog.own_part = own_part;
        Ok(Self { changelog: Arc::new(changelog), fragment: None, offsets })
    }

    /// Moves the findings' spans from the normalized text to `original`, and fits their fixes to its syntax and line ends.
    pub(super) fn restore(&self, original: &str, mut findings: Vec<Finding>) -> Vec<Finding> {
        let text = self.changelog.text();
        let restore = |span: &mut Span| *span = self.offsets.to_original(span.widened(text)).widened(original);
        let editor = Editor::new(&self.changelog.document);
        for finding in &mut findings {
            finding.evidence.take_if(|label| self.changelog.is_lent(label.span.end()));
            finding.fix.take_if(|fix| {
                self.changelog.is_lent(fix.span.end()) || !editor.keep_valid(&mut fix.span, &mut fix.replacement)
            });
            restore(&mut finding.span);
            restore(&mut finding.node);
            finding.evidence.iter_mut().for_each(|label| restore(&mut label.span));
            if let Some(fix) = &mut finding.fix {
                restore(&mut fix.span);
                // New lines go after the white space that ends the old one.
                if fix.span.is_empty() && fix.replacement.starts_with('\n') {
                    let spaces = Span::new(fix.span.end(), next_line_end(original.as_bytes(), fix.span.end()));
                    fix.span = if spaces.of(original).trim().is_empty() { Span::empty(spaces.end()) } else { fix.span };
                }
                if fix.replacement.contains('\n') {
                    fix.replacement = with_line_ends(&fix.replacement, original, fix.span);
                }
            }
        }
        findings
    }
}

/// A line that `replacement` keeps from the text at `span` stays as it was saved. Where the two have as many lines, any
/// other ends as the one in its place did, since two spaces there are a line break.
fn with_line_ends(replacement: &str, original: &str, span: Span) -> String {
    let old: Vec<_> = span.of(original).split_inclusive('\n').filter(|line| line.ends_with('\n')).collect();
    let mut saved: FxHashMap<_, Vec<_>> = FxHashMap::default();
    old.iter().rev().for_each(|&line| saved.entry(OffsetMap::new(line).0).or_default().push(line));
    let has_as_many = old.len() == replacement.matches('\n').count();
    let usual_end = line_end_at(original, span.start());
    let restored = |(index, line): (usize, &str)| {
        let Some(content) = line.strip_suffix('\n') else { return line.to_owned() };
        let in_its_place = old.get(index).filter(|_| has_as_many).map(|old| &old[old.trim_ascii_end().len()..]);
        let kept = saved.get_mut(line).and_then(Vec::pop);
        kept.map_or_else(|| [content, in_its_place.unwrap_or(usual_end)].concat(), str::to_owned)
    };
    replacement.split_inclusive('\n').enumerate().map(restored).collect()
}
