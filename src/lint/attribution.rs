//! Rewrites an entry with its link and its credit, and judges whether that can alter what it says.

use rustc_hash::FxHashMap;

use crate::changelog::{Changelog, Credit, Entry, EntryParts, EntryTemplate, Layout, Part, numbers};
use crate::finding::{Fix, Safety};
use crate::text::{Sorted, Span};

/// Rewrites what surrounds the entry's own words, with the link and the credit that it already has.
pub(super) fn attributed(
    changelog: &Changelog,
    entry: &Entry,
    template: &EntryTemplate,
    pr: &str,
    author: Option<&str>,
) -> Option<Fix> {
    let text = changelog.text();
    let parts = entry.parts(changelog);
    let layout = Layout::of(text, parts)?;
    let written = |part| parts.get(part).map(|span| span.of(text).to_owned());
    let cites_in_passing = written(Part::Link).is_none() && !entry.attributions(changelog).references.is_empty();
    let new_credit = template.credit.as_ref().zip(author).map(|(slot, author)| slot.with(author));
    // In front of a checkbox, a link would make it text.
    let starts_paragraph = changelog.document.paragraphs.holding(parts.span.start()).is_some();
    let has_room =
        parts.ends_in_paragraph(&changelog.document) && (starts_paragraph || template.layout.starts_with_text());
    if !has_room || cites_in_passing || (written(Part::Link).is_some() && new_credit.is_none()) {
        return None;
    }
    // The template's words take the place of "PR" in `PR 12`, which is no citation without it.
    let is_number_alone = written(Part::Link).is_some_and(|link| link.parse::<u64>().is_ok());
    if !is_number_alone && parts.may_lose_word_to(text, &template.layout) {
        return None;
    }
    let link = match written(Part::Link) {
        Some(number) if is_number_alone => template.link.with(&number),
        link => link.unwrap_or_else(|| template.link.with(pr)),
    };
    // Where old entries end in no tags, words in brackets are words.
    let own_tags = parts.tags_in_sentence().filter(|_| !template.has_tags);
    let end = |part: Span| own_tags.unwrap_or(part).end();
    let span = Span::new(parts.span.start(), end(parts.closing_stop.unwrap_or(parts.span)));
    let fix = |words: &str, credit: Option<&str>, replaced: &str, is_guess: bool| {
        let replacement = template.write(words, parts.prefix_in_text().of(text), &link, credit);
        let splits_off_tags = parts.tags_in_sentence().is_some() && template.has_tags;
        let keeps_stop = parts.stop.is_empty() || replacement.contains(words) || replacement.ends_with('.');
        let is_safe = !is_guess
            && !splits_off_tags
            && keeps_stop
            && keeps_words(&span.of(text).replacen(replaced, "", 1), &replacement);
        Fix { span, replacement, safety: if is_safe { Safety::Safe } else { Safety::Unsafe } }
    };
    // Where the template has no place for a credit, the entry's own stays a part of its text.
    if written(Part::Author).is_some() && !template.layout.has(Part::Author) {
        return Some(fix(span.of(text), None, "", false));
    }
    let foreign = foreign_parts(changelog, parts, pr, author);
    if foreign.iter().any(|&part| parts.is_in_sentence(text, part)) {
        return None;
    }
    let stand_in =
        parts.attributions_in(changelog, Part::Author).credits.iter().find(|credit| credit.is_stand_in(text));
    let credit = written(Part::Author).filter(|_| stand_in.is_none() || new_credit.is_none()).or(new_credit);
    let replaced = stand_in.map_or("", |it| it.span.of(text));
    let shortened = parts.before_unfinished_citation(text, pr).filter(|_| own_tags.is_none());
    // "Thanks @a" is not "By @a", and "see #7" is not "in #7".
    let is_reworded = foreign.iter().any(|&part| layout.words_before(part) != template.layout.words_before(part));
    let may_be_in_sentence = [Part::Link, Part::Author].iter().any(|&part| !template.sets_apart(text, parts, part));
    let words = shortened.unwrap_or(Span::new(parts.text.start(), end(parts.text)).of(text));
    Some(fix(words, credit.as_deref(), replaced, is_reworded || may_be_in_sentence || shortened.is_some()))
}

/// Whether `new` has every word of `old`, and every mark that stands alone, such as the `--` of a command.
fn keeps_words(old: &str, new: &str) -> bool {
    fn words(text: &str) -> impl Iterator<Item = String> {
        let chunks = text.split(|c: char| c.is_whitespace() || "()[]".contains(c)).filter(|chunk| !chunk.is_empty());
        chunks
            .map(|chunk| chunk.trim_end_matches([',', '.', ':']))
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
    }
    let mut unmatched: FxHashMap<_, isize> = FxHashMap::default();
    words(old).for_each(|word| *unmatched.entry(word).or_default() += 1);
    words(new).for_each(|word| *unmatched.entry(word).or_default() -= 1);
    unmatched.values().all(|&count| count <= 0)
}

/// The link and the credit that the entry has, where they name another pull request or another person than the change's.
fn foreign_parts(changelog: &Changelog, parts: &EntryParts, pr: &str, author: Option<&str>) -> Vec<Part> {
    let text = changelog.text();
    let is_own_credit = |credit: &Credit| {
        credit.is_stand_in(text) || author.is_some_and(|author| credit.handle.of(text).eq_ignore_ascii_case(author))
    };
    let is_foreign = |&(part, span): &(Part, Span)| match part {
        Part::Text => false,
        Part::Link => numbers(changelog, span).all(|number| number != pr),
        Part::Author => !parts.attributions_in(changelog, part).credits.iter().any(is_own_credit),
    };
    parts.parts.iter().filter(|it| is_foreign(it)).map(|&(part, _)| part).collect()
}
