//! Rewrites an entry with its link and its credit, and judges whether that can alter what it says.

use crate::changelog::{Changelog, Credit, Entry, EntryParts, EntryTemplate, Layout, Part, numbers};
use crate::finding::{Fix, Safety};
use crate::text::Span;

/// Rewrites what surrounds the entry's own words, with the link and the credit that it already has.
pub(super) fn attributed(
    changelog: &Changelog,
    entry: &Entry,
    template: &EntryTemplate,
    pr: &str,
    author: Option<&str>,
) -> Option<Fix> {
    let text = changelog.text();
    let parts = EntryParts::of(changelog, entry);
    let layout = Layout::of(text, &parts)?;
    let written = |part| parts.get(part).map(|span| span.of(text).to_owned());
    let cites_in_passing = written(Part::Link).is_none() && !entry.attributions(changelog).references.is_empty();
    let new_credit = template.credit.as_ref().zip(author).map(|(slot, author)| slot.with(author));
    if cites_in_passing || (written(Part::Link).is_some() && new_credit.is_none()) {
        return None;
    }
    let link = match written(Part::Link) {
        // In `PR 12`, only the word makes it a citation, and the template's words take its place.
        Some(number) if number.parse::<u64>().is_ok() => template.link.with(&number),
        link => link.unwrap_or_else(|| template.link.with(pr)),
    };
    let span = Span::new(parts.span.start(), parts.closing_stop.unwrap_or(parts.span).end());
    let fix = |words, credit, safety| Fix { span, replacement: template.write(words, &link, credit), safety };
    // Where the template has no place for a credit, the entry's own stays a part of its text.
    if written(Part::Author).is_some() && !template.layout.has(Part::Author) {
        return Some(fix(span.of(text), None, Safety::Safe));
    }
    let foreign = foreign_parts(changelog, &parts, pr, author);
    if foreign.iter().any(|&part| parts.is_in_sentence(text, part)) {
        return None;
    }
    let is_stand_in = parts.attributions_in(Part::Author).credits.iter().any(|credit| credit.is_stand_in(text));
    let credit = written(Part::Author).filter(|_| !is_stand_in || new_credit.is_none()).or(new_credit);
    let shortened = parts.before_unfinished_citation(text, pr);
    // "Thanks @a" is not "By @a", and "see #7" is not "in #7".
    let is_reworded = foreign.iter().any(|&part| layout.words_before(part) != template.layout.words_before(part));
    let safety = if is_reworded || shortened.is_some() { Safety::Unsafe } else { Safety::Safe };
    Some(fix(shortened.unwrap_or(parts.text.of(text)), credit.as_deref(), safety))
}

/// The link and the credit that the entry has, where they name another pull request or another person than the change's.
fn foreign_parts(changelog: &Changelog, parts: &EntryParts<'_>, pr: &str, author: Option<&str>) -> Vec<Part> {
    let text = changelog.text();
    let is_own_credit = |credit: &Credit| {
        credit.is_stand_in(text) || author.is_some_and(|author| credit.handle.of(text).eq_ignore_ascii_case(author))
    };
    let is_foreign = |&(part, span): &(Part, Span)| match part {
        Part::Text => false,
        Part::Link => numbers(changelog, span).all(|number| number != pr),
        Part::Author => !parts.attributions_in(part).credits.iter().any(is_own_credit),
    };
    parts.parts.iter().filter(|it| is_foreign(it)).map(|&(part, _)| part).collect()
}
