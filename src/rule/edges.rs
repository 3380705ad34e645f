//! The bytes that an anchored pattern allows at the ends of a text. Most fields have others, and so need no regex.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::Look;
use regex_syntax::hir::literal::{ExtractKind, Extractor, Seq};

/// Whether each byte is allowed.
type Bytes = [bool; 256];

const ANY: Bytes = [true; 256];

pub(super) struct Edges {
    first: Bytes,
    last: Bytes,
}

impl Edges {
    pub const ANY: Self = Self { first: ANY, last: ANY };

    /// `source` must have only ASCII classes.
    pub fn of(source: &str) -> Self {
        let Ok(pattern) = ParserBuilder::new().unicode(false).utf8(false).build().parse(source) else {
            return Self::ANY;
        };
        let edge = |is_anchored: bool, kind| {
            let extract = || Extractor::new().kind(kind).limit_literal_len(1).extract(&pattern);
            is_anchored.then(extract).as_ref().and_then(single_bytes).unwrap_or(ANY)
        };
        Self {
            first: edge(pattern.properties().look_set_prefix().contains(Look::Start), ExtractKind::Prefix),
            last: edge(pattern.properties().look_set_suffix().contains(Look::End), ExtractKind::Suffix),
        }
    }

    pub fn fit(&self, text: &[u8]) -> bool {
        text.first()
            .zip(text.last())
            .is_none_or(|(&first, &last)| self.first[usize::from(first)] & self.last[usize::from(last)])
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
