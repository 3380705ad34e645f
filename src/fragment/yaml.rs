//! YAML as a tree whose nodes know their places. The only file that knows the parser.

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle};
use rustc_hash::{FxHashMap, FxHashSet};

use super::passage::Passage;
use crate::error::Error;
use crate::text::{Span, located};

const MAX_DEPTH: usize = 32;
const MAX_ALIASES: usize = 100;
/// How much all aliases together may repeat, where each node counts as a byte besides its text.
const MAX_REPEATED: usize = 64 << 10;
const TOO_DEEP: Error = Error::FragmentLimit("its YAML is nested deeper than the limit of 32");
const TOO_MANY_ALIASES: Error = Error::FragmentLimit("its YAML passes the limit of 100 aliases, or of 64 KiB in them");

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub span: Span,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Null,
    Text(String, Quoting),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quoting {
    Plain,
    Single,
    Double,
    Block,
}

/// Where and why a text is no YAML.
#[derive(Clone, Debug)]
pub(crate) struct SyntaxError {
    pub span: Span,
    pub cause: String,
}

pub(super) enum Failure {
    Syntax(SyntaxError),
    Limit(Error),
}

/// A scalar whose text is an entry.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scalar {
    pub span: Span,
    pub quoting: Quoting,
}

located!(Scalar);

/// Parses the part of `file` at `span`.
pub(super) fn parse(file: &str, span: Span) -> Result<Node, Failure> {
    let mut tree = Tree::default();
    let text = span.of(file);
    for event in Parser::new_from_str(text) {
        let (event, place) = event.map_err(|error| {
            if matches!(error.kind(), ErrorKind::RecursionLimitExceeded) {
                return Failure::Limit(TOO_DEEP);
            }
            let at = error.marker().byte_offset().unwrap_or(0).min(text.trim_end().len());
            syntax_error(Span::new(at, text.len()).widened(text).first_line(text).shifted(span.start()), error.info())
        })?;
        tree.take(event, Span::from(place.byte_range().unwrap_or_default()).widened(text).shifted(span.start()))?;
    }
    let mut documents = tree.documents.into_iter().filter(|document| !matches!(document.content, Content::Null));
    match (documents.next(), documents.next()) {
        (_, Some(second)) => Err(syntax_error(second.span.first_line(file), "a second document starts here".into())),
        (first, None) => Ok(first.unwrap_or(Node { span, content: Content::Null })),
    }
}

fn syntax_error(span: Span, cause: String) -> Failure {
    Failure::Syntax(SyntaxError { span, cause })
}

#[derive(Default)]
struct Tree {
    documents: Vec<Node>,
    open: Vec<Collection>,
    anchors: FxHashMap<usize, Node>,
    aliases: usize,
    repeated: usize,
}

/// A list or a map whose end is still to come.
struct Collection {
    start: usize,
    anchor: usize,
    children: Vec<Node>,
}

impl Tree {
    fn take(&mut self, event: Event<'_>, span: Span) -> Result<(), Failure> {
        let (node, anchor) = match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                (Node { span, content: scalar(&value, &style) }, anchor_id)
            }
            Event::Alias { anchor_id, .. } => (self.repeat(anchor_id, span)?, 0),
            Event::SequenceStart { anchor_id: anchor, .. } | Event::MappingStart { anchor_id: anchor, .. } => {
                self.open.push(Collection { start: span.start(), anchor, children: Vec::new() });
                return if self.open.len() > MAX_DEPTH { Err(Failure::Limit(TOO_DEEP)) } else { Ok(()) };
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(Collection { start, anchor, children }) = self.open.pop() else { return Ok(()) };
                let is_list = matches!(event, Event::SequenceEnd { .. });
                let content = if is_list { Content::List(children) } else { map(children)? };
                (Node { span: Span::new(start, span.end()), content }, anchor)
            }
            _ => return Ok(()),
        };
        if anchor != 0 {
            self.anchors.insert(anchor, node.clone());
        }
        self.open.last_mut().map_or(&mut self.documents, |parent| &mut parent.children).push(node);
        Ok(())
    }

    fn repeat(&mut self, anchor: usize, span: Span) -> Result<Node, Failure> {
        let node = self.anchors.get(&anchor).ok_or_else(|| syntax_error(span, "an alias holds itself".into()))?;
        self.aliases += 1;
        self.repeated += node.size();
        if self.aliases > MAX_ALIASES || self.repeated > MAX_REPEATED {
            return Err(Failure::Limit(TOO_MANY_ALIASES));
        }
        Ok(node.clone())
    }
}

fn scalar(value: &str, style: &ScalarStyle) -> Content {
    let quoting = match style {
        ScalarStyle::Plain { .. } if matches!(value, "" | "~" | "null") => return Content::Null,
        ScalarStyle::Plain { .. } => Quoting::Plain,
        ScalarStyle::SingleQuoted { .. } => Quoting::Single,
        ScalarStyle::DoubleQuoted { .. } => Quoting::Double,
        _ => Quoting::Block,
    };
    Content::Text(value.to_owned(), quoting)
}

/// Of a key that occurs twice, a tool refuses both values or drops one.
fn map(children: Vec<Node>) -> Result<Content, Failure> {
    let mut seen = FxHashSet::default();
    for key in children.iter().step_by(2) {
        if let Some(name) = key.text().filter(|name| !seen.insert(*name)) {
            return Err(syntax_error(key.span, format!("the key `{name}` occurs twice")));
        }
    }
    let mut children = children.into_iter();
    Ok(Content::Map(std::iter::from_fn(|| children.next().zip(children.next())).collect()))
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        if let Content::Text(text, _) = &self.content { Some(text) } else { None }
    }

    pub fn is_number(&self) -> bool {
        matches!(&self.content, Content::Text(text, Quoting::Plain) if text.parse::<u64>().is_ok())
    }

    /// The elements of a list, or else the node alone.
    pub fn one_or_more(&self) -> &[Self] {
        if let Content::List(elements) = &self.content { elements } else { std::slice::from_ref(self) }
    }

    pub fn is_empty(&self) -> bool {
        match &self.content {
            Content::Null => true,
            Content::Text(text, _) => text.trim().is_empty(),
            Content::List(elements) => elements.is_empty(),
            Content::Map(pairs) => pairs.is_empty(),
        }
    }

    /// Its place without any quotation marks.
    pub fn unquoted(&self, file: &str) -> Span {
        match self.content {
            Content::Text(_, Quoting::Single | Quoting::Double) => {
                Span::new(self.span.start() + 1, self.span.end().saturating_sub(1)).widened(file)
            }
            _ => self.span.trimmed(file),
        }
    }

    /// The text of a scalar, with the place of each character. Folding changes only white space, so the other
    /// characters of the value and of the file go in step.
    pub fn passage(&self, file: &str) -> Option<(Passage, Scalar)> {
        let Content::Text(value, quoting) = &self.content else { return None };
        let span = self.unquoted(file);
        let mut written = written_characters(file, span, *quoting).peekable();
        let (mut passage, mut reached) = (Passage::default(), span.start());
        for character in value.trim().chars() {
            let next = if character.is_whitespace() {
                written.peek().map(|next| Span::new(reached, next.start()))
            } else {
                written.next()
            };
            let origin = next.unwrap_or(Span::empty(reached));
            passage.push(character, origin);
            reached = origin.end();
        }
        Some((passage, Scalar { span, quoting: *quoting }))
    }

    fn size(&self) -> usize {
        1 + match &self.content {
            Content::Null => 0,
            Content::Text(text, _) => text.len(),
            Content::List(elements) => elements.iter().map(Self::size).sum(),
            Content::Map(pairs) => pairs.iter().map(|(key, value)| key.size() + value.size()).sum(),
        }
    }
}

/// The place of each character or escape in a scalar that stands for something other than white space.
fn written_characters(file: &str, span: Span, quoting: Quoting) -> impl Iterator<Item = Span> {
    let mut rest = span.of(file);
    let all = std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let (length, is_space) = match (quoting, first) {
            (Quoting::Single, '\'') => (2, false),
            (Quoting::Double, '\\') => escape(rest),
            _ => (1, first.is_whitespace()),
        };
        let (written, after) = rest.split_at(rest.ceil_char_boundary(length));
        rest = after;
        Some((!is_space).then(|| Span::locate(file, written)))
    });
    all.flatten()
}

/// The length of the escape that starts `text`, and whether it stands for white space or for nothing.
fn escape(text: &str) -> (usize, bool) {
    let length = match text.as_bytes().get(1) {
        Some(b'x') => 4,
        Some(b'u') => 6,
        Some(b'U') => 10,
        other => return (2, other.is_some_and(|letter| b"tnvfr \t\nN_LP".contains(letter))),
    };
    match text.get(2..length).and_then(|digits| u32::from_str_radix(digits, 16).ok()).and_then(char::from_u32) {
        Some(character) => (length, character.is_whitespace()),
        // The two halves of a surrogate pair.
        None => (2 * length, false),
    }
}

impl Scalar {
    /// `replacement` as it must be written at `span`. Nothing if it would change how the YAML is read.
    pub fn escaped(self, span: Span, replacement: &str) -> Option<String> {
        let is_first = span.start() == self.span.start();
        let breaks_plain = replacement.contains(['#', ':', ',', '[', ']', '{', '}'])
            || (is_first && !replacement.starts_with(char::is_alphanumeric));
        match self.quoting {
            _ if replacement.contains('\n') || !self.span.contains(span) => None,
            Quoting::Plain if breaks_plain => None,
            Quoting::Plain | Quoting::Block => Some(replacement.to_owned()),
            Quoting::Single => Some(replacement.replace('\'', "''")),
            Quoting::Double => Some(replacement.replace('\\', "\\\\").replace('"', "\\\"")),
        }
    }
}
