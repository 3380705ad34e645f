//! The value of a field, and the tests by which nodes are found.

use std::borrow::Cow;

use crate::text::Span;

#[derive(Clone, Debug)]
pub(crate) struct Value<'s> {
    pub text: Cow<'s, str>,
    /// Where it is written, byte for byte. Absent for a computed value.
    pub span: Option<Span>,
}

impl<'s> Value<'s> {
    pub fn at(text: &'s str, span: Span) -> Self {
        Self { text: Cow::Borrowed(span.of(text)), span: Some(span) }
    }

    pub fn computed(text: impl Into<Cow<'s, str>>) -> Self {
        Self { text: text.into(), span: None }
    }

    pub fn number(number: usize) -> Self {
        Self::computed("0123456789".get(number..=number).map_or_else(|| Cow::Owned(number.to_string()), Cow::Borrowed))
    }

    /// A fact that does not hold is an absent field.
    pub fn flag(holds: bool) -> Option<Self> {
        holds.then(|| Self::computed("true"))
    }

    /// A part of the value, which is in the file if the whole is.
    pub fn slice(&self, part: Span) -> Self {
        let part = part.widened(&self.text);
        let text = match &self.text {
            Cow::Borrowed(text) => Cow::Borrowed(part.of(text)),
            Cow::Owned(text) => Cow::Owned(part.of(text).to_owned()),
        };
        Self { text, span: self.span.map(|span| part.shifted(span.start())) }
    }
}

/// Which nodes are looked for.
#[derive(Clone, Copy)]
pub(crate) enum Search<'t> {
    Present,
    Absent,
    Passing(&'t dyn Fn(&str) -> bool),
    /// An absent field fails too.
    Failing(&'t dyn Fn(&str) -> bool),
}

impl Search<'_> {
    #[inline]
    pub fn finds(self, value: Option<Value<'_>>) -> bool {
        match self {
            Self::Present => value.is_some(),
            Self::Absent => value.is_none(),
            Self::Passing(test) => value.is_some_and(|value| test(&value.text)),
            Self::Failing(test) => !value.is_some_and(|value| test(&value.text)),
        }
    }
}
