//! The document, and its text, code, HTML and other markup.

use super::table::{Table, fields};
use super::{LintContext, Value};
use crate::syntax::{
    CodeBlock, Comment, CrossReference, Delimiter, Directive, Document, Paragraph, Place, Tag, TextRole,
};
use crate::text::{Sorted, Span};

pub(super) static DOCUMENT: Table<Span> = Table {
    name: "document",
    about: "The whole file",
    nodes: |context| &context.whole,
    columns: fields! { |context, node: Span|
        "title": "The text of a first heading of level 1 that is not a release" => {
            let first = context.changelog.headings.first().filter(|heading| heading.level == 1)?;
            context.at(context.changelog.releases.holding(first.span.start()).is_none().then_some(first.content))
        },
        "first-release": "The heading of the first release in the file" =>
            context.at(context.changelog.releases.first()?.heading.span),
        "repository": "The project's repository, pinned or learned" =>
            context.convention.repository.as_deref().map(Value::computed),
        "pinned-repository": "The same, if the configuration names it" =>
            context.pins.repository.as_deref().map(Value::computed),
        "requires-authors": "Whether the configuration requires every entry to credit its author" =>
            Value::flag(context.pins.requires_authors == Some(true)),
        "requires-links": "Whether the configuration requires every entry to cite its change" =>
            Value::flag(context.pins.requires_links == Some(true)),
        "includes": "Whether a directive brings in text from elsewhere" =>
            Value::flag(context.changelog.document.has_includes),
        "definitions": "Whether it defines any link" => Value::flag(!context.changelog.document.definitions.is_empty()),
    },
};

pub(super) static PARAGRAPH: Table<Paragraph> = Table {
    name: "paragraph",
    about: "A run of text: a paragraph, a heading's text, an item's own text or a table cell",
    nodes: |context| &context.changelog.document.paragraphs,
    columns: fields! { |context, paragraph: Paragraph|
        "place": "`top`, `heading`, `item`, `quote` or `table`" =>
            Some(Value::computed(match paragraph.place {
                Place::Top => "top",
                Place::Heading => "heading",
                Place::Item => "item",
                Place::Quote => "quote",
                Place::Table => "table",
            })),
        "role": "That of the [item](#item) that it lies in" => Some(Value::computed(context.changelog.role_at(paragraph.span.start())?.name())),
    },
};

pub(super) static LINE: Table<Span> = Table {
    name: "line",
    about: "A line that is not blank",
    nodes: |context| &context.changelog.document.lines,
    columns: fields! { |context, node: Span|
        "place": "`heading`, `code`, `comment` or `text`" => line_place(context, node),
    },
};

pub(super) static CODE_SPAN: Table<Span> = Table {
    name: "code-span",
    about: "Text between backticks",
    nodes: |context| &context.changelog.document.code_spans,
    columns: fields! { |context, span: Span|
        "code": "The text without the backticks" => context.part(span.of(context.text()).trim_matches('`')),
    },
};

pub(super) static CODE_BLOCK: Table<CodeBlock> = Table {
    name: "code-block",
    about: "A fenced or indented block of code",
    nodes: |context| &context.changelog.document.code_blocks,
    columns: fields! { |context, block: CodeBlock|
        "opening-fence": "The backticks or tildes that open it" => context.at(block.opening_fence),
        "language": "What follows them" =>
            context.part(
                Some(block.opening_fence?.after(context.text(), 100).trim()).filter(|language| !language.is_empty())?,
            ),
        "closing-fence": "Those that close it" => context.at(block.closing_fence),
    },
};

pub(super) static TAG: Table<Tag> = Table {
    name: "tag",
    about: "What renders as an opening or closing HTML tag",
    nodes: |context| &context.changelog.document.tags,
    columns: fields! { |context, tag: Tag|
        "name": "The element's name" => context.at(tag.name),
        "partner": "The tag that closes it, or that it closes" => context.at(tag.partner),
        "word": "The tag with the text that is joined to it, such as `Vec<char>`" =>
            context.at(word_around(context.text(), tag.span)?),
    },
};

/// Absent if its brackets do not balance, or if it touches code or a link.
fn word_around(text: &str, tag: Span) -> Option<Span> {
    const LONGEST: usize = 80;
    let is_joined = |byte: u8| byte.is_ascii_alphanumeric() || b"<>_-./:=@$&+~#%?".contains(&byte);
    let depth =
        |span: Span| span.of(text).bytes().map(|it| isize::from(it == b'<') - isize::from(it == b'>')).sum::<isize>();
    let (before, after) = (tag.before(text, LONGEST).as_bytes(), tag.after(text, LONGEST).as_bytes());
    let mut word = tag;
    word.set_end(tag.end() + after.iter().take_while(|&&byte| is_joined(byte)).count());
    // Inside outer brackets, as in `Map<K, Vec<V>>`, spaces and commas belong to it too.
    let belongs = |byte: u8, is_inside: bool| is_joined(byte) || (is_inside && b", ".contains(&byte));
    for &byte in before.iter().rev() {
        if !belongs(byte, depth(word) < 0) {
            break;
        }
        word.set_start(word.start() - 1);
    }
    for &byte in &after[word.end() - tag.end()..] {
        if !belongs(byte, depth(word) > 0) {
            break;
        }
        word.set_end(word.end() + 1);
    }
    if word.after(text, 2) == "()" {
        word.set_end(word.end() + 2);
    }
    let word = Span::locate(text, word.of(text).trim_end_matches(['.', ':', '?']));
    let touches_markup = word.before(text, 1) == "`" || word.after(text, 1) == "`" || word.of(text).contains("://");
    (depth(word) == 0 && !touches_markup).then_some(word)
}

fn line_place<'s>(context: &'s LintContext<'s>, line: &Span) -> Option<Value<'s>> {
    let (document, last) = (&context.changelog.document, line.end() - 1);
    Some(Value::computed(match () {
        () if document.code_blocks.holding(last).is_some() => "code",
        () if document.headings.holding(last).is_some() => "heading",
        () if document.comments.holding(last).is_some() => "comment",
        () => "text",
    }))
}

pub(super) static COMMENT: Table<Comment> = Table {
    name: "comment",
    about: "Text that does not render",
    nodes: |context| &context.changelog.document.comments,
    columns: fields! { |context, it: Comment|
        "body": "The text without its delimiters" => context.at(it.body),
        "closed": "Whether it has an end of its own" => Value::flag(it.is_closed),
    },
};

pub(super) static ROLE: Table<TextRole> = Table {
    name: "role",
    about: "In reStructuredText, text between single backticks, with any `:name:` that marks it. In Markdown, code after MyST's `{name}`",
    nodes: |context| &context.changelog.document.text_roles,
    columns: fields! { |context, it: TextRole|
        "name": "The name between the colons" => context.at(it.name),
        "title": "What precedes a target in angle brackets" => context.at(it.title),
        "target": "That target, or else all between the backticks" => context.at(it.target),
    },
};

pub(super) static CROSS_REFERENCE: Table<CrossReference> = Table {
    name: "cross-reference",
    about: "In reStructuredText, a link whose target stands elsewhere, such as `name_`",
    nodes: |context| &context.changelog.document.cross_references,
    columns: fields! { |context, it: CrossReference|
        "name": "The name as written" => context.at(it.name),
        "target": "Where the file defines it" => context.at(it.target),
    },
};

pub(super) static DELIMITER: Table<Delimiter> = Table {
    name: "delimiter",
    about: "In reStructuredText, backticks that make no markup, or asterisks that open emphasis without an end",
    nodes: |context| &context.changelog.document.delimiters,
    columns: fields! { |context, it: Delimiter|
        "opens": "Whether it stands where markup can start" => Value::flag(it.can_open),
        "first": "Whether it is the first in its paragraph" => {
            let Document { paragraphs, delimiters, .. } = &context.changelog.document;
            let start = paragraphs[paragraphs.holding(it.span.start())?].span.start();
            Value::flag(delimiters[delimiters.partition_point(|other| other.span.start() < start)].span == it.span)
        },
    },
};

pub(super) static DIRECTIVE: Table<Directive> = Table {
    name: "directive",
    about: "In reStructuredText, the first line of a directive, such as `.. note::`",
    nodes: |context| &context.changelog.document.directives,
    columns: fields! { |context, it: Directive|
        "name": "What precedes the two colons" => context.at(it.name),
        "argument": "What follows them" => context.at(Some(it.argument).filter(|argument| !argument.is_empty())),
    },
};
