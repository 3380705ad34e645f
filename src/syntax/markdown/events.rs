//! The one pass over pulldown-cmark's events.

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::{definitions, html};
use crate::error::{Error, MAX_DEPTH};
use crate::syntax::document::{CodeBlock, Document, Heading, HeadingForm, Item, Link, Paragraph, Place};
use crate::syntax::prose::Mask;
use crate::text::{Span, run_length};

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_GFM);

/// The structure is that of `commonmark`, which has the offsets of `text`.
pub(super) fn read(text: &str, commonmark: &str) -> (Document, Mask) {
    let body = front_matter_length(text);
    let mut reader = Reader { text, mask: Mask(text.as_bytes().to_vec()), ..Reader::default() };
    reader.mask.hide(Span::new(0, body));
    reader.document.body_start = body;
    // Room for a typical changelog, so that the lists are not copied as they grow.
    let Document { paragraphs, items, links, .. } = &mut reader.document;
    let typical = text.len().min(8 << 20);
    paragraphs.reserve(typical / 80);
    items.reserve(typical / 120);
    links.reserve(typical / 100);
    let events = Parser::new_ext(commonmark.get(body..).unwrap_or_default(), OPTIONS).into_offset_iter();
    let parsed = events.reference_definitions().iter().map(|(_, definition)| Span::from(definition.span.clone()));
    reader.document.definitions = parsed.filter_map(|span| definitions::read(text, span.shifted(body))).collect();
    for (event, range) in events {
        reader.take(&event, Span::from(range).shifted(body));
    }
    (reader.document, reader.mask)
}

/// The characters that a heading with this `content` shows. `has_definitions` if its links by reference are links.
pub(crate) fn rendered_heading(content: &str, has_definitions: bool) -> String {
    if !content.contains(['*', '_', '~', '`', '[', '<', '&', '\\', '\n']) {
        return content.to_owned();
    }
    let (heading, mut image_depth) = (format!("# {} #", content.replace('\n', " ")), 0_usize);
    let define = |_| has_definitions.then(|| ("".into(), "".into()));
    let shown = |event| {
        match event {
            Event::Start(Tag::Image { .. }) => image_depth += 1,
            Event::End(TagEnd::Image) => image_depth = image_depth.saturating_sub(1),
            Event::Text(text) | Event::Code(text) if image_depth == 0 => return Some(text.into_string()),
            _ => {}
        }
        None
    };
    Parser::new_with_broken_link_callback(&heading, OPTIONS, Some(define)).filter_map(shown).collect()
}

/// The length of any YAML or TOML front matter. Its first line must be a setting, since `---` is also a rule.
fn front_matter_length(text: &str) -> usize {
    let mut lines = text.trim_start_matches('\n').split('\n');
    let Some(fence @ ("---" | "+++")) = lines.next() else { return 0 };
    let is_setting = |line: &str| !line.starts_with(['-', '*']) && line.contains([':', '=']);
    let first = lines.clone().find(|line| !line.starts_with("# "));
    if !first.is_some_and(|line| line == fence || fence == "+++" || is_setting(line)) {
        return 0;
    }
    lines.find(|&line| line == fence || line == "...").map_or(0, |line| Span::locate(text, line).end())
}

#[derive(Default)]
struct Reader<'t> {
    text: &'t str,
    document: Document,
    mask: Mask,
    places: Vec<Place>,
    open_items: Vec<usize>,
    /// The inline text so far. Tight list items have no paragraph events to delimit it.
    run: Option<Span>,
    /// Where the last inline event ended, which at the end of a link is the end of its label.
    inline_end: usize,
    open_links: Vec<LinkType>,
    /// Where the last outermost image ends.
    image_end: usize,
    in_code_block: bool,
}

impl Reader<'_> {
    fn take(&mut self, event: &Event<'_>, span: Span) {
        match event {
            Event::Start(Tag::Link { link_type, .. }) => {
                self.extend_run(span);
                self.inline_end = span.start() + 1;
                self.open_links.push(*link_type);
            }
            Event::End(TagEnd::Link) => self.end_link(span),
            Event::Text(_) if self.in_code_block => {}
            Event::Code(_) => {
                self.document.code_spans.push(span);
                self.hide_inline(span);
            }
            Event::InlineHtml(_) => {
                html::scan(self.text, span, &mut self.document);
                self.hide_inline(span);
            }
            // An image inside another is hidden already, and hiding it again at each depth would be quadratic.
            Event::Start(Tag::Image { .. }) if span.start() >= self.image_end => {
                self.image_end = span.end();
                self.hide_inline(span);
            }
            Event::FootnoteReference(_) => self.hide_inline(span),
            Event::Start(Tag::Emphasis | Tag::Strong) => {
                self.document.emphases.push(span);
                self.extend_run(span);
            }
            Event::Text(_)
            | Event::SoftBreak
            | Event::HardBreak
            | Event::Start(Tag::Strikethrough | Tag::Image { .. })
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Image) => {
                self.extend_run(span)
            }
            Event::Start(tag) => self.start_block(tag, span),
            Event::End(tag) => self.end_block(*tag, span),
            Event::Rule => self.end_run(),
            _ => {}
        }
    }

    fn start_block(&mut self, tag: &Tag<'_>, span: Span) {
        self.end_run();
        match tag {
            Tag::Heading { .. } => self.places.push(Place::Heading),
            Tag::BlockQuote(_) => self.places.push(Place::Quote),
            Tag::Table(_) => self.places.push(Place::Table),
            Tag::Item => self.start_item(span),
            Tag::CodeBlock(kind) => self.start_code_block(kind, span.trimmed(self.text)),
            Tag::HtmlBlock => {
                html::scan(self.text, span, &mut self.document);
                self.document.html_blocks.push(span);
                self.mask.hide(span);
            }
            _ => {}
        }
    }

    fn end_block(&mut self, tag: TagEnd, span: Span) {
        if let TagEnd::Heading(level) = tag {
            self.add_heading(level as usize, span.trimmed(self.text));
        }
        self.end_run();
        if matches!(tag, TagEnd::Heading(_) | TagEnd::BlockQuote(_) | TagEnd::Table | TagEnd::Item) {
            self.places.pop();
        }
        if tag == TagEnd::Item {
            self.open_items.pop();
        }
        self.in_code_block = false;
    }

    fn add_heading(&mut self, level: usize, span: Span) {
        let form = if span.of(self.text).contains('\n') { HeadingForm::Underlined } else { HeadingForm::Hashes };
        // A heading inside an item or a quotation is a part of that text, not of the outline.
        if self.places.len() == 1 {
            let content = self.run.unwrap_or(Span::empty(span.end()));
            let marker = (form == HeadingForm::Hashes).then(|| Span::new(span.start(), span.start() + level));
            self.document.headings.push(Heading { span, content, marker, level, form });
        }
    }

    fn start_item(&mut self, span: Span) {
        let span = span.trimmed(self.text);
        let after_marker = span.of(self.text).trim_start_matches(|c: char| c.is_ascii_digit()).get(1..);
        let content = after_marker.map_or(span, |rest| Span::locate(self.text, rest).trimmed(self.text));
        let (index, parent) = (self.document.items.len(), self.open_items.last().copied());
        if let Some(parent) = parent.map(|parent| &mut self.document.items[parent]) {
            if parent.children.is_empty() {
                parent.own_text = Span::new(parent.content.start(), span.start()).trimmed(self.text);
            }
            parent.children.push(index);
        }
        let is_quoted = self.places.contains(&Place::Quote);
        let (own_text, children) = (content, Vec::new());
        self.document.items.push(Item { span, content, own_text, is_quoted, follows_text: false, parent, children });
        self.open_items.push(index);
        self.places.push(Place::Item);
    }

    fn start_code_block(&mut self, kind: &CodeBlockKind<'_>, span: Span) {
        let (text, block) = (self.text, span.of(self.text));
        let fence = &block[..block.len() - block.trim_start_matches(['`', '~']).len()];
        let opening_fence = kind.is_fenced().then(|| Span::locate(text, fence));
        let last_line = block.rsplit_once('\n').map(|(_, line)| line.trim_start_matches([' ', '\t', '>']));
        let closes = |line: &&str| line.starts_with(fence) && line.trim_start_matches(['`', '~']).is_empty();
        // A fence that runs into the next block has only borrowed the end of that.
        let margin = span.before(text, 40).len();
        let opens_another = |line: &str| {
            let language = line.get(margin..).and_then(|rest| rest.strip_prefix(fence));
            line.len() - line.trim_start().len() == margin
                && language.is_some_and(|it| it.starts_with(char::is_alphabetic))
        };
        let is_own = |_: &&str| !block.lines().skip(1).any(opens_another);
        let closing_fence =
            opening_fence.and(last_line).filter(closes).filter(is_own).map(|line| Span::locate(text, line));
        self.document.code_blocks.push(CodeBlock { span, opening_fence, closing_fence });
        self.mask.hide(span);
        self.in_code_block = true;
    }

    fn end_link(&mut self, mut span: Span) {
        let text = self.text;
        let label = Span::new(span.start() + 1, self.inline_end.min(span.end().saturating_sub(1)));
        let tail = Span::new(label.end(), span.end()).of(text);
        let by_reference = |span, key| Link { span, label: Some(label), url: Span::default(), key: Some(key) };
        let link = match self.open_links.pop() {
            Some(LinkType::Inline) => Link { span, label: Some(label), url: destination(text, tail), key: None },
            Some(LinkType::Autolink | LinkType::Email) => Link { span, label: None, url: label, key: None },
            Some(LinkType::Reference) => {
                let key = tail.split_once('[').map_or(tail, |(_, key)| key.strip_suffix(']').unwrap_or(key));
                by_reference(span, Span::locate(text, key))
            }
            _ => {
                let key = Span::new(label.start(), span.end().saturating_sub(1));
                // The range of a collapsed link leaves out its `[]`.
                if span.after(text, 2) == "[]" {
                    span.set_end(span.end() + 2);
                }
                by_reference(span, key)
            }
        };
        match link.label {
            Some(label) => self.mask.hide_around(span, label),
            None => self.mask.hide(span),
        }
        self.document.links.push(link);
        self.extend_run(span);
    }

    fn hide_inline(&mut self, span: Span) {
        self.mask.hide(span);
        self.extend_run(span);
    }

    fn extend_run(&mut self, span: Span) {
        self.inline_end = span.end();
        self.run = Some(match self.run {
            Some(run) => Span::new(run.start(), run.end().max(span.end())),
            // The range of an escaped character leaves out its backslash.
            None if self.text.as_bytes()[..span.start()].ends_with(b"\\") => Span::new(span.start() - 1, span.end()),
            None => span,
        });
    }

    fn end_run(&mut self) {
        if let Some(span) = self.run.take() {
            let place = self.places.last().copied().unwrap_or(Place::Top);
            self.document.paragraphs.push(Paragraph::new(self.text, span, place));
        }
    }
}

/// The URL in `](url "title")`.
fn destination(text: &str, tail: &str) -> Span {
    let inner = tail.strip_prefix("](").or_else(|| Some(tail.split_once('(')?.1));
    let inner = inner.map_or(tail, |inner| inner.strip_suffix(')').unwrap_or(inner)).trim_start();
    let url = match inner.strip_prefix('<') {
        Some(enclosed) => enclosed.split('>').next().unwrap_or(enclosed),
        None => &inner[..run_length(inner, |byte| byte > b' ')],
    };
    Span::locate(text, url)
}

/// Each list or quotation that a line opens costs the parser some fifty times its size.
pub(super) fn expect_shallow(text: &str, lines: &[Span]) -> Result<(), Error> {
    let is_too_deep = |line: &str| {
        let is_thematic_break = || line.bytes().all(|byte| matches!(byte, b'-' | b'*' | b' '));
        std::iter::successors(Some(line), |rest| after_marker(rest)).nth(MAX_DEPTH + 1).is_some()
            && !is_thematic_break()
    };
    if lines.iter().any(|line| line.len() > MAX_DEPTH && is_too_deep(line.of(text))) {
        Err(Error::TooDeep)
    } else {
        Ok(())
    }
}

fn after_marker(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '\t']);
    line.strip_prefix('>').or_else(|| after_list_marker(line))
}

/// The rest of a line that starts as a list item does, with the space before it.
pub(crate) fn after_list_marker(line: &str) -> Option<&str> {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let markers: &[char] = if unnumbered.len() < line.len() { &['.', ')'] } else { &['-', '*', '+'] };
    unnumbered.strip_prefix(markers).filter(|rest| rest.starts_with([' ', '\t']))
}
