//! Headings and sections.

use super::table::{Table, fields};
use super::{LintContext, Value};
use crate::changelog::Section;
use crate::syntax::{Heading, HeadingForm};
use crate::text::{Sorted, Span};

pub(super) const FORM: &str = "`hashes`, `underlined`, `html`, `plain` (a line of text above a list), or a form that does not render: `unspaced` (as in `##Fixed`), `after-bom` (after a byte order mark) or `swallowed` (underlined, directly below an item)";
pub(super) const LEVEL: &str = "1 to 6; absent for plain text";
pub(super) const MARKER: &str = "The `#` signs";
pub(super) const TITLE: &str = "The text without its `#` signs";

pub(super) static HEADING: Table<Heading> = Table {
    name: "heading",
    about: "Any heading: the title, a release or a section",
    nodes: |context| &context.changelog.headings,
    columns: fields! { |context, heading: Heading|
        "title": TITLE => context.at(Some(heading.content).filter(|content| !content.is_empty())),
        "form": FORM => form(heading),
        "level": LEVEL => level(heading),
        "role": "`release`, `category` (a section with a well-known name) or `other`" => role(context, heading),
        "marker": MARKER => context.at(heading.marker),
        "marker-and-space": "All that precedes the title" =>
            context.at(Span::new(heading.span.start(), heading.content.start())),
    },
};

pub(super) static SECTION: Table<Section> = Table {
    name: "section",
    about: "A heading that is neither a release nor the title. It belongs to the release before it",
    nodes: |context| &context.changelog.sections,
    columns: fields! { |context, section: Section|
        "title": TITLE => context.at(section.heading.content),
        "form": FORM => form(&section.heading),
        "level": LEVEL => level(&section.heading),
        "marker": MARKER => context.at(section.heading.marker),
        "name": "The title without emphasis, emoji and a closing colon" => context.at(section.name),
        "category": "For a well-known name: `added`, `changed`, `breaking`, `deprecated`, `removed`, `fixed`, `security`, `documentation` or `internal`" =>
            section.category.map(Value::computed),
        "parent": "The position of the section that it lies under" => Some(Value::number(section.parent? + 1)),
        "parent-name": "That section's name" => context.at(parent(context, section)?.name),
        "parent-category": "That section's category" => parent(context, section)?.category.map(Value::computed),
        "body": "Its text up to the next heading, if it has any" => body(context, section.body),
        "entries": "How many entries that text has" =>
            Some(Value::number(context.changelog.entries.starting_in(section.body).len())),
        "fold": "A number that the sections in one `<details>` element share" =>
            fold(context, section.heading.span).map(Value::number),
        "subsections": "Whether other sections lie under it" => Value::flag(section.has_subsections),
    },
};

pub(super) fn form(heading: &Heading) -> Option<Value<'static>> {
    Some(Value::computed(match heading.form {
        HeadingForm::Hashes => "hashes",
        HeadingForm::Underlined => "underlined",
        HeadingForm::Unspaced => "unspaced",
        HeadingForm::AfterByteOrderMark => "after-bom",
        HeadingForm::Swallowed => "swallowed",
        HeadingForm::Html => "html",
        HeadingForm::Plain => "plain",
    }))
}

fn role<'s>(context: &'s LintContext<'s>, heading: &Heading) -> Option<Value<'s>> {
    let (changelog, start) = (context.changelog, heading.span.start());
    Some(Value::computed(match changelog.sections.holding(start) {
        Some(index) if changelog.sections[index].category.is_some() => "category",
        _ if changelog.releases.holding(start).is_some() => "release",
        _ => "other",
    }))
}

fn fold(context: &LintContext<'_>, span: Span) -> Option<usize> {
    /// How many tags back the element may start. It keeps the work linear.
    const REACH: usize = 200;
    let tags = &context.changelog.document.tags;
    let encloses = |&index: &usize| {
        tags[index].partner.is_some_and(|closer| closer > span)
            && tags[index].name.of(context.text()).eq_ignore_ascii_case("details")
    };
    (0..=tags.last_from(span.start())?).rev().take(REACH).find(encloses)
}

pub(super) fn level(heading: &Heading) -> Option<Value<'static>> {
    heading.written_level().map(Value::number)
}

/// Link definitions at the end of a file are no part of the last release's notes.
pub(super) fn body<'s>(context: &'s LintContext<'s>, span: Span) -> Option<Value<'s>> {
    let document = &context.changelog.document;
    let mut span = span.trimmed(context.text());
    while let Some(last) = document.definitions.holding(span.end().saturating_sub(1)).filter(|_| !span.is_empty()) {
        span = Span::new(span.start(), document.definitions[last].span.start()).trimmed(context.text());
    }
    context.at(Some(span).filter(|&span| !document.is_blank(span)))
}

fn parent<'s>(context: &LintContext<'s>, section: &Section) -> Option<&'s Section> {
    context.changelog.sections.get(section.parent?)
}
