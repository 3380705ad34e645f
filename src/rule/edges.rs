//! The literal text that an anchored pattern needs at its ends. Most fields lack it, and so need no regex.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::Look;
use regex_syntax::hir::literal::{ExtractKind, Extractor, Literal};

/// More alternatives than this take longer to try than the regex does.
const MOST_LITERALS: usize = 12;

/// An absent end can be anything.
#[derive(Default)]
pub(super) struct Edges {
    starts: Option<Vec<Literal>>,
    ends: Option<Vec<Literal>>,
}

impl Edges {
    /// `source` must have only ASCII classes.
    pub fn of(source: &str) -> Self {
        let Ok(pattern) = ParserBuilder::new().unicode(false).utf8(false).build().parse(source) else {
            return Self::default();
        };
        let literals = |kind| {
            let found = Extractor::new().kind(kind).limit_class(4).limit_total(MOST_LITERALS).extract(&pattern);
            found.literals().map(<[_]>::to_vec)
        };
        let properties = pattern.properties();
        Self {
            starts: properties.look_set_prefix().contains(Look::Start).then(|| literals(ExtractKind::Prefix)).flatten(),
            ends: properties.look_set_suffix().contains(Look::End).then(|| literals(ExtractKind::Suffix)).flatten(),
        }
    }

    pub fn fit(&self, text: &[u8]) -> bool {
        // Byte by byte, since the first mostly decides.
        let starts = |literal: &Literal| literal.as_bytes().iter().zip(text).all(|(one, other)| one == other);
        let ends =
            |literal: &Literal| literal.as_bytes().iter().rev().zip(text.iter().rev()).all(|(one, other)| one == other);
        self.starts.as_ref().is_none_or(|it| it.iter().any(starts))
            && self.ends.as_ref().is_none_or(|it| it.iter().any(ends))
    }
}
