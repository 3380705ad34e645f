//! What an entry is made of. `[#12](url) Store: Stop the timer. (@octocat).` has a link, a prefix, words, a full stop, an
//! author and a closing full stop.

use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Part {
    /// The prefix, the words and their full stop.
    Text,
    /// One or more citations in a row.
    Link,
    /// One or more credits in a row.
    Author,
}

pub(crate) struct EntryParts {
    /// All the parts and what separates them. It leaves out the closing full stop, tags such as `[SIG Node]`, and a
    /// prefix that stands before the link.
    pub span: Span,
    /// In the order of the text.
    pub parts: Vec<(Part, Span)>,
    pub text: Span,
    pub prefix: Option<Prefix>,
    /// The name of the part of the project that it is about, or else that of its tag.
    pub scope: Option<Span>,
    /// The text without its prefixes and its full stop.
    pub words: Span,
    /// The full stop after the words, or the empty place for one.
    pub stop: Span,
    /// The same after the citations and credits, if any follow the text.
    pub closing_stop: Option<Span>,
    /// The tags in brackets that end it, if it has any.
    pub tags: Option<Span>,
}

impl Part {
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "wording",
            Self::Link => "link",
            Self::Author => "author",
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Prefix {
    /// With its punctuation, and the space after it.
    pub span: Span,
    pub name: Span,
}
