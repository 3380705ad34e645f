//! Cheap signs that a pattern cannot match a text. Most fields show one, and so need no regex.

use memchr::memmem::Finder;
use regex_syntax::ParserBuilder;
use regex_syntax::hir::literal::{ExtractKind, Extractor, Seq};
use regex_syntax::hir::{HirKind, Look};

/// Whether each byte is allowed.
type Bytes = [bool; 256];

const ANY: Bytes = [true; 256];

pub(super) struct Prefilter {
    first: Bytes,
    last: Bytes,
    /// The pattern, if it is plain text.
    literal: Option<Finder<'static>>,
}

impl Prefilter {
    pub const NONE: Self = Self { first: ANY, last: ANY, literal: None };

    /// `source` must have only ASCII classes.
    pub fn of(source: &str) -> Self {
        let Ok(pattern) = ParserBuilder::new().unicode(false).utf8(false).build().parse(source) else {
            return Self::NONE;
        };
        let edge = |is_anchored: bool, kind| {
            let extract = || Extractor::new().kind(kind).limit_literal_len(1).extract(&pattern);
            is_anchored.then(extract).as_ref().and_then(single_bytes).unwrap_or(ANY)
        };
        Self {
            first: edge(pattern.properties().look_set_prefix().contains(Look::Start), ExtractKind::Prefix),
            last: edge(pattern.properties().look_set_suffix().contains(Look::End), ExtractKind::Suffix),
            literal: if let HirKind::Literal(text) = pattern.kind() {
                Some(Finder::new(&text.0).into_owned())
            } else {
                None
            },
        }
    }

    #[inline]
    pub fn passes(&self, text: &[u8]) -> bool {
        let fit = |(&first, &last)| self.first[usize::from(first)] & self.last[usize::from(last)];
        text.first().zip(text.last()).is_none_or(fit) && self.literal.as_ref().is_none_or(|it| it.find(text).is_some())
    }
}

/// Nothing if there is no end to them, or if one is empty.
fn single_bytes(literals: &Seq) -> Option<Bytes> {
    let mut bytes = [false; 256];
    for literal in literals.literals()? {
        bytes[usize::from(*literal.as_bytes().first()?)] = true;
    }
    Some(bytes)
}
