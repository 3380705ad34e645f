//! What every parser gives: flat lists of spans, in which broken syntax is kept as nodes.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::format::Format;
use crate::text::{Cursor, Sorted, Span, gaps, located};

/// Stands in [`Document::prose`] for each byte that is not prose.
pub(crate) const MASK: u8 = 0x1A;

const LONGEST_DEFINED_URL: usize = 1000;
/// More than any list is indented.
const DEEPEST_MARGIN: usize = 40;

/// Every list is sorted by where its elements start.
#[derive(Default)]
pub(crate) struct Document {
    pub format: Format,
    pub text: String,
    /// `text` with code, HTML, URLs and link syntax masked, so that offsets in one hold in the other.
    pub prose: String,
    /// Where any front matter ends.
    pub body_start: usize,
    /// Those that are not empty.
    pub lines: Vec<Span>,
    pub headings: Vec<Heading>,
    pub paragraphs: Vec<Paragraph>,
    pub items: Vec<Item>,
    pub links: Vec<Link>,
    pub definitions: Vec<Definition>,
    pub brackets: Vec<Bracket>,
    pub code_spans: Vec<Span>,
    /// In Markdown, text in italics or in bold type, with its marks.
    pub emphases: Vec<Span>,
    pub code_blocks: Vec<CodeBlock>,
    /// Raw HTML, in which nothing is read as Markdown.
    pub html_blocks: Vec<Span>,
    pub tags: Vec<Tag>,
    pub comments: Vec<Comment>,
    pub underlines: Vec<Underline>,
    pub text_roles: Vec<TextRole>,
    pub cross_references: Vec<CrossReference>,
    pub delimiters: Vec<Delimiter>,
    pub directives: Vec<Directive>,
    pub misalignments: Vec<Misalignment>,
    /// Whether a directive or a template brings in text from elsewhere.
    pub has_includes: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Heading {
    pub span: Span,
    pub content: Span,
    /// What gives it its level: the `#` signs, or in reStructuredText the underline.
    pub marker: Option<Span>,
    pub level: usize,
    pub form: HeadingForm,
}

impl Heading {
    /// Plain text has none of its own.
    pub fn written_level(&self) -> Option<usize> {
        (self.form != HeadingForm::Plain).then_some(self.level)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HeadingForm {
    Hashes,
    Underlined,
    /// `##Fixed`, which renders as text.
    Unspaced,
    /// `## Fixed` after a byte order mark in mid-file, which renders as text.
    AfterByteOrderMark,
    /// An underlined heading directly below a list item, which renders as more of that item.
    Swallowed,
    /// `<h3>Fixed</h3>`
    Html,
    /// A line of text that serves as a heading. Markdown has none; a reader of the document may see some.
    Plain,
}

/// A run of inline text.
#[derive(Clone, Copy)]
pub(crate) struct Paragraph {
    pub span: Span,
    pub place: Place,
    /// Whether all of it is in bold type, but for a closing colon.
    pub is_bold: bool,
}

impl Paragraph {
    pub(super) fn new(text: &str, span: Span, place: Place) -> Self {
        let text = span.of(text);
        Self { span, place, is_bold: text.starts_with("**") && text.trim_end_matches(':').ends_with("**") }
    }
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
    pub own_text: Span,
    pub is_quoted: bool,
    /// In reStructuredText, text directly above makes it a part of that paragraph.
    pub follows_text: bool,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

impl Item {
    /// How many bytes precede it on its line.
    pub fn margin(&self, text: &str) -> usize {
        self.span.before(text, DEEPEST_MARGIN).len()
    }

    /// Its bullet or number.
    pub fn marker(&self, text: &str) -> Span {
        Span::new(self.span.start(), self.content.start()).trimmed(text)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub span: Span,
    /// Absent for a URL that stands alone.
    pub label: Option<Span>,
    /// For a link by reference, this lies in the definition, and has at most 1,000 bytes of its URL.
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

#[derive(Clone, Copy)]
pub(crate) struct Comment {
    pub span: Span,
    /// The same without its delimiters.
    pub body: Span,
    /// Whether it ends where it was meant to. One in reStructuredText always does.
    pub is_closed: bool,
}

located!(Comment, Heading, Paragraph, Item, Link, Definition, Bracket, CodeBlock, Tag);

impl Document {
    /// Whether `span` holds only white space and comments.
    pub fn is_blank(&self, span: Span) -> bool {
        if span.of(&self.text).trim_start().is_empty() {
            return true;
        }
        let first = self.comments.partition_point(|comment| comment.span.start() < span.start());
        let comments =
            self.comments[first..].iter().map(|it| it.span).take_while(|comment| comment.start() < span.end());
        gaps(span, comments).all(|gap| gap.of(&self.text).trim_start().is_empty())
    }

    /// The opening and the closing tag of each HTML element that has one of `names`.
    pub fn elements(&self, names: &[&str]) -> impl Iterator<Item = (Span, Span)> {
        let is_named = |tag: &&Tag| names.iter().any(|name| tag.name.of(&self.text).eq_ignore_ascii_case(name));
        let tags = self.tags.iter().filter(is_named);
        tags.filter_map(|tag| Some((tag.span, tag.partner.filter(|&closer| closer > tag.span)?)))
    }

    pub(super) fn lines_starting_with(&self, byte: u8) -> impl Iterator<Item = Span> {
        self.lines.iter().copied().filter(move |line| self.text.as_bytes()[line.start()] == byte)
    }

    /// A comment that ends a heading or an item is no part of what it says.
    pub(super) fn trim_closing_comments(&mut self) {
        let Self { text, comments, headings, items, .. } = self;
        let contents = headings.iter_mut().map(|heading| &mut heading.content);
        for span in contents.chain(items.iter_mut().flat_map(|item| [&mut item.content, &mut item.own_text])) {
            while let Some(last) = comments.holding(span.end().saturating_sub(1)).filter(|_| !span.is_empty()) {
                *span = Span::new(span.start(), comments[last].span.start()).trimmed(text);
            }
        }
    }

    /// Any number of links can use one definition, and whatever reads a link would read all of its URL each time.
    pub(super) fn clip_defined_urls(&mut self) {
        for link in self.links.iter_mut().filter(|link| link.key.is_some() && link.url.len() > LONGEST_DEFINED_URL) {
            link.url.set_end(self.text.floor_char_boundary(link.url.start() + LONGEST_DEFINED_URL));
        }
    }

    /// The running text that lies in no link and no table.
    pub fn unlinked_text(&self) -> Vec<Span> {
        let mut links = Cursor::new(&self.links);
        let paragraphs = self.paragraphs.iter().filter(|paragraph| paragraph.place != Place::Table);
        paragraphs.flat_map(|it| gaps(it.span, links.starting_in(it.span).iter().map(|link| link.span))).collect()
    }
}

/// Labels match whatever their letter case and spacing.
pub(crate) fn normalize_label(label: &str) -> Cow<'_, str> {
    if label.bytes().all(|byte| byte.is_ascii_graphic() && !byte.is_ascii_uppercase()) {
        return label.into();
    }
    label.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().into()
}

/// The line of punctuation under a title.
pub(crate) struct Underline {
    pub span: Span,
    pub overline: Option<Span>,
    pub title: Span,
    /// How many columns an overlined title is indented.
    pub inset: usize,
    /// How many levels the title lies under the one before it.
    pub step: usize,
    /// Whether it is the first title with its kind of lines to skip a level.
    pub is_first_skip: bool,
    /// Text directly above makes the title a part of that paragraph.
    pub follows_text: bool,
}

impl Underline {
    /// The title with its lines.
    pub fn heading(&self) -> Span {
        Span::new(self.overline.unwrap_or(self.title).start(), self.span.end())
    }

    /// By how many columns it would fail to cover `title`.
    pub fn shortfall(&self, title: &str) -> usize {
        (self.inset + title.width()).saturating_sub(self.span.len())
    }

    /// The heading with `title`, and with equal lines that cover it. `None` if the present lines are that.
    pub fn refitted(&self, text: &str, title: &str) -> Option<String> {
        if self.shortfall(title) == 0 && self.overline.is_none_or(|overline| overline.len() == self.span.len()) {
            return None;
        }
        // An inset title keeps the same margin on its other side.
        let line = self.span.of(text).get(..1)?.repeat((title.width() + 2 * self.inset).max(self.span.len()));
        Some(match self.overline {
            Some(_) => format!("{line}\n{}{title}\n{line}", " ".repeat(self.inset)),
            None => format!("{title}\n{line}"),
        })
    }
}

/// Text between single backticks, with any name that marks it: ``:pr:`12` ``, ``:func:`the timer <widget.timer>` ``.
pub(crate) struct TextRole {
    pub span: Span,
    pub name: Option<Span>,
    pub title: Option<Span>,
    pub target: Span,
}

/// A link whose target stands elsewhere, or nowhere.
pub(crate) struct CrossReference {
    pub span: Span,
    pub name: Span,
    /// The name where it is defined, or the URL of an anonymous target.
    pub target: Option<Span>,
}

/// Backticks that make no markup, or asterisks that open emphasis without an end.
pub(crate) struct Delimiter {
    pub span: Span,
    /// Whether it stands where markup can start.
    pub can_open: bool,
}

/// The first line of a directive.
pub(crate) struct Directive {
    pub span: Span,
    pub name: Span,
    pub argument: Span,
}

/// The first line of an item's paragraph that starts in another column than the paragraph does.
pub(crate) struct Misalignment {
    pub span: Span,
    pub column: usize,
    pub expected_column: usize,
    pub lines_above: usize,
}

located!(Misalignment, Underline, TextRole, CrossReference, Delimiter, Directive);
