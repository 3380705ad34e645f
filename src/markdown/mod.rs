//! Markdown as flat lists of spans. Broken syntax is kept as nodes. Knows nothing of changelogs.

mod brackets;
mod definitions;
mod events;
mod html;
mod nesting;
mod unspaced;
mod urls;

pub(crate) use definitions::normalize_label;
pub(crate) use nesting::{MAX_DEPTH, TooDeep};

use crate::scan::separated;
use crate::span::{Cursor, Span, gaps, located};

/// Stands in [`Document::prose`] for each byte that is not prose.
pub(crate) const MASK: u8 = 0x1A;

/// Every list is sorted by where its elements start.
#[derive(Default)]
pub(crate) struct Document {
    pub text: String,
    /// `text` with code, HTML, URLs and link syntax masked, so that offsets in one hold in the other.
    pub prose: String,
    /// Those that are not empty.
    pub lines: Vec<Span>,
    pub headings: Vec<Heading>,
    pub paragraphs: Vec<Paragraph>,
    pub items: Vec<Item>,
    pub links: Vec<Link>,
    pub definitions: Vec<Definition>,
    pub brackets: Vec<Bracket>,
    pub code_spans: Vec<Span>,
    pub code_blocks: Vec<CodeBlock>,
    pub tags: Vec<Tag>,
    pub comments: Vec<Span>,
}

#[derive(Clone, Copy)]
pub(crate) struct Heading {
    pub span: Span,
    pub content: Span,
    pub level: usize,
    pub form: HeadingForm,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HeadingForm {
    Hashes,
    Underlined,
    /// `##Fixed`, which renders as text.
    Unspaced,
    /// A line of text that serves as a heading. Markdown has none; a reader of the document may see some.
    Plain,
}

/// A run of inline text.
#[derive(Clone, Copy)]
pub(crate) struct Paragraph {
    pub span: Span,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Top,
    Heading,
    Item,
    Quote,
    Table,
}

pub(crate) struct Item {
    /// From the marker to the end of the last nested item.
    pub span: Span,
    /// The same without the marker.
    pub content: Span,
    /// The content before any nested item.
    pub lead: Span,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub span: Span,
    /// Absent for a URL that stands alone.
    pub label: Option<Span>,
    /// For a link by reference, this lies in the definition.
    pub url: Span,
    /// The name of the definition that it uses.
    pub key: Option<Span>,
}

pub(crate) struct Definition {
    pub span: Span,
    pub label: Span,
    pub url: Span,
    pub has_colon: bool,
    /// Text directly above makes it a part of that paragraph, and so no definition.
    pub follows_text: bool,
}

/// Square brackets that make no link: `[a]`, `[a][b]`, or a bracket without its partner.
pub(crate) struct Bracket {
    pub span: Span,
    /// Absent unless both brackets are there.
    pub label: Option<Span>,
    /// The inside of a second pair.
    pub second: Option<Span>,
}

impl Bracket {
    /// The name of the definition that would make it a link.
    pub fn key(&self) -> Option<Span> {
        self.second.filter(|second| !second.is_empty()).or(self.label)
    }
}

pub(crate) struct CodeBlock {
    pub span: Span,
    pub opening_fence: Option<Span>,
    pub closing_fence: Option<Span>,
}

/// An opening or closing HTML tag.
pub(crate) struct Tag {
    pub span: Span,
    pub name: Span,
    pub partner: Option<Span>,
}

located!(Heading, Paragraph, Item, Link, Definition, Bracket, CodeBlock, Tag);

impl Document {
    /// `text` must have LF line ends.
    pub fn parse(text: String) -> Result<Self, TooDeep> {
        let lines: Vec<_> = separated(&text, [b'\n'..=b'\n']).map(|line| Span::locate(&text, line)).collect();
        nesting::check(&text, &lines)?;
        let (mut document, mut mask) = events::read(&text);
        (document.text, document.lines) = (text, lines);
        html::pair_tags(&mut document);
        html::trim_closing_comments(&mut document);
        unspaced::add_headings(&mut document);
        let targets = definitions::complete(&mut document, &mut mask);
        urls::add_bare_links(&mut document, &mut mask);
        brackets::add(&mut document, &mut mask, &targets);
        document.prose = mask.into_prose();
        Ok(document)
    }

    /// Whether `span` holds only white space and comments.
    pub fn is_blank(&self, span: Span) -> bool {
        if span.of(&self.text).trim_start().is_empty() {
            return true;
        }
        let first = self.comments.partition_point(|comment| comment.start() < span.start());
        let comments = self.comments[first..].iter().copied().take_while(|comment| comment.start() < span.end());
        gaps(span, comments).all(|gap| gap.of(&self.text).trim_start().is_empty())
    }

    fn lines_starting_with(&self, byte: u8) -> impl Iterator<Item = Span> {
        self.lines.iter().copied().filter(move |line| self.text.as_bytes()[line.start()] == byte)
    }

    /// The running text that lies in no link and no table.
    pub fn unlinked_text(&self) -> Vec<Span> {
        let mut links = Cursor::new(&self.links);
        let paragraphs = self.paragraphs.iter().filter(|paragraph| paragraph.place != Place::Table);
        paragraphs.flat_map(|it| gaps(it.span, links.starting_in(it.span).iter().map(|link| link.span))).collect()
    }
}

/// The prose while it is being masked.
#[derive(Default)]
struct Mask(Vec<u8>);

impl Mask {
    fn hide(&mut self, span: Span) {
        for byte in self.0.get_mut(span.range()).unwrap_or_default() {
            *byte = if *byte == b'\n' { b'\n' } else { MASK };
        }
    }

    /// Hides a link, all but its label.
    fn hide_around(&mut self, link: Span, label: Span) {
        self.hide(Span::new(link.start(), label.start()));
        self.hide(Span::new(label.end(), link.end()));
    }

    fn bytes(&self, span: Span) -> &[u8] {
        self.0.get(span.range()).unwrap_or_default()
    }

    fn into_prose(self) -> String {
        // Only whole characters are hidden, so the bytes are still UTF-8.
        String::from_utf8(self.0).unwrap_or_default()
    }
}
