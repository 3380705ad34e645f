//! The document, and its text, code and HTML.

use super::table::{Table, field};
use super::{Subject, Suppression, Value, entries};
use crate::markdown::{CodeBlock, Paragraph, Place, Tag};
use crate::span::{Sorted, Span};

pub(super) static DOCUMENT: Table<Span> = Table {
    name: "document",
    about: "The whole file",
    nodes: |subject| &subject.whole,
    columns: &[
        field::<Span>("title", "The text of a first heading of level 1 that is not a release", &|subject, _| {
            let first = subject.changelog.headings.first().filter(|heading| heading.level == 1)?;
            subject.at(subject.changelog.releases.holding(first.span.start()).is_none().then_some(first.content))
        }),
        field::<Span>("first-release", "The heading of the first release in the file", &|subject, _| {
            subject.at(subject.changelog.releases.first()?.heading.span)
        }),
        field::<Span>("repository", "The project's repository, pinned or learned", &|subject, _| {
            subject.convention.repository.as_deref().map(Value::computed)
        }),
        field::<Span>("pinned-repository", "The same, if the configuration names it", &|subject, _| {
            subject.pins.repository.as_deref().map(Value::computed)
        }),
        field::<Span>(
            "requires-authors",
            "Whether the configuration requires every entry to credit its author",
            &|subject, _| Value::flag(subject.pins.requires_authors == Some(true)),
        ),
        field::<Span>("pinned-section-level", "The level of sections, if the configuration names it", &|subject, _| {
            subject.pins.section_level.map(Value::number)
        }),
        field::<Span>("definitions", "Whether it defines any link", &|subject, _| {
            Value::flag(!subject.changelog.document.definitions.is_empty())
        }),
    ],
};

pub(super) static PARAGRAPH: Table<Paragraph> = Table {
    name: "paragraph",
    about: "A run of text: a paragraph, a heading's text, an item's own text or a table cell",
    nodes: |subject| &subject.changelog.document.paragraphs,
    columns: &[
        field::<Paragraph>("place", "`top`, `heading`, `item`, `quote` or `table`", &|_, paragraph| {
            Some(Value::computed(match paragraph.place {
                Place::Top => "top",
                Place::Heading => "heading",
                Place::Item => "item",
                Place::Quote => "quote",
                Place::Table => "table",
            }))
        }),
        field::<Paragraph>("role", entries::ROLE, &|subject, paragraph| {
            Some(Value::computed(subject.changelog.role_at(paragraph.span.start())?.name()))
        }),
    ],
};

pub(super) static LINE: Table<Span> = Table {
    name: "line",
    about: "A line that is not blank",
    nodes: |subject| &subject.changelog.document.lines,
    columns: &[field::<Span>("place", "`heading`, `code`, `comment` or `text`", &line_place)],
};

pub(super) static CODE_SPAN: Table<Span> = Table {
    name: "code-span",
    about: "Text between backticks",
    nodes: |subject| &subject.changelog.document.code_spans,
    columns: &[field::<Span>("code", "The text without the backticks", &|subject, span| {
        subject.part(span.of(subject.text()).trim_matches('`'))
    })],
};

pub(super) static CODE_BLOCK: Table<CodeBlock> = Table {
    name: "code-block",
    about: "A fenced or indented block of code",
    nodes: |subject| &subject.changelog.document.code_blocks,
    columns: &[
        field::<CodeBlock>("opening-fence", "The backticks or tildes that open it", &|subject, block| {
            subject.at(block.opening_fence)
        }),
        field::<CodeBlock>("language", "What follows them", &|subject, block| {
            subject.part(
                Some(block.opening_fence?.after(subject.text(), 100).trim()).filter(|language| !language.is_empty())?,
            )
        }),
        field::<CodeBlock>("closing-fence", "Those that close it", &|subject, block| subject.at(block.closing_fence)),
    ],
};

pub(super) static TAG: Table<Tag> = Table {
    name: "tag",
    about: "What renders as an opening or closing HTML tag",
    nodes: |subject| &subject.changelog.document.tags,
    columns: &[
        field::<Tag>("name", "The element's name", &|subject, tag| subject.at(tag.name)),
        field::<Tag>("partner", "The tag that closes it, or that it closes", &|subject, tag| subject.at(tag.partner)),
    ],
};

pub(super) static SUPPRESSION: Table<Suppression> = Table {
    name: "suppression",
    about: "A name in a suppression comment, or a comment that names no rule",
    nodes: |subject| &subject.suppressions,
    columns: &[
        field::<Suppression>("comment", "The whole comment", &|subject, it| subject.at(it.comment)),
        field::<Suppression>("name", "The rule or group", &|subject, it| subject.at(it.name)),
        field::<Suppression>("known", "Whether there is one of that name", &|_, it| Value::flag(it.is_known)),
        field::<Suppression>("nearest", "The name that an unknown one is nearest to", &|_, it| {
            it.nearest.as_deref().map(Value::computed)
        }),
        field::<Suppression>("active", "Whether that rule is running", &|_, it| Value::flag(it.is_active)),
        field::<Suppression>("silenced", "How many findings it silences", &|_, it| Some(Value::number(it.silenced))),
    ],
};

fn line_place<'s>(subject: &'s Subject<'s>, line: &Span) -> Option<Value<'s>> {
    let (document, last) = (&subject.changelog.document, line.end() - 1);
    Some(Value::computed(match () {
        () if document.code_blocks.holding(last).is_some() => "code",
        () if document.headings.holding(last).is_some() => "heading",
        () if document.comments.holding(last).is_some() => "comment",
        () => "text",
    }))
}
