//! Takes an entry apart. The rules, `inspect` and the fixes all see an entry through this one reader.

use super::own_words::is_connective;
use super::sentence::{closing_stop_of, stop_of};
use crate::changelog::model::{Attributions, Changelog, Entry};
use crate::changelog::names::is_one_of;
use crate::changelog::parts::{EntryParts, Part, Prefix};
use crate::syntax::{Document, Place};
use crate::text::{Sorted, Span, gaps, merged};

/// The most bytes between an entry's text, its link and its credit.
const LONGEST_SEPARATOR: usize = 40;
/// A citation or a credit directly after one of these is a part of the sentence, as in "Revert #12".
const WORDS_WITH_AN_OBJECT: [&str; 14] = [
    "issue", "issues", "bug", "fix", "fixes", "close", "closes", "resolves", "revert", "reverts", "of", "since",
    "after", "for",
];

impl Entry {
    /// Those of its text before any nested item, and before any block that ends it. They are read once.
    pub fn parts(&self, changelog: &Changelog) -> &EntryParts {
        let document = &changelog.document;
        let read = || EntryParts::within(changelog, self, without_blocks(document, document.items[self.item].own_text));
        self.parts.get_or_init(|| Box::new(read()))
    }
}

impl EntryParts {
    /// `span` starts where `entry` does.
    pub fn within(changelog: &Changelog, entry: &Entry, span: Span) -> Self {
        let source = changelog.text();
        let (end_of_all, mut span) = (span.end(), without_tags(changelog, span));
        let last_tag = changelog.document.brackets.starting_in(Span::new(span.end(), end_of_all)).last();
        let tags = last_tag.map(|tag| Span::new(span.end(), tag.span.end()));
        let attributions = entry.attributions(changelog).within(span);
        let citations = attributions.references.iter().filter(|it| it.is_short()).map(|it| (Part::Link, it.span));
        let mut others: Vec<_> =
            citations.chain(attributions.credits.iter().map(|it| (Part::Author, it.span))).collect();
        others.sort_by_key(|&(_, span)| span);
        // Until it has a definition, `[@name][]` is no link, and its span stops short of the second brackets.
        for (_, other) in others.iter_mut().filter(|(_, other)| other.after(source, 2) == "[]") {
            other.set_end(other.end() + 2);
        }

        let leading = prefix_before_link(&changelog.document, span, &others);
        span.set_start(leading.map_or(span.start(), |prefix| prefix.span.end()));
        let (opening, start) = opening(source, span, &others);
        let (ending, end) = ending(source, Span::new(start, span.end()), &others[opening..]);
        let text = Span::new(start, end);
        let closing_stop = (ending > 0).then(|| closing_stop_of(source, span));
        span.set_end(closing_stop.map_or(span.end(), Span::start));

        let (before, after) = (&others[..opening], &others[others.len() - ending..]);
        let mut parts = [before, &[(Part::Text, text)], after].concat();
        parts.dedup_by(|(next, more), (kept, run)| {
            let continues = next == kept;
            if continues {
                run.set_end(more.end());
            }
            continues
        });
        let prefix = Prefix::read(&changelog.document, text);
        let after_prefix = Span::new(prefix.map_or(start, |it| it.span.end()), end);
        // A tag may have a scope after it: `[BUGFIX] Store: `.
        let second = prefix.and_then(|_| Prefix::read(&changelog.document, after_prefix));
        let after_tag = second.filter(|_| text.of(source).starts_with('['));
        let prefix = leading.or(prefix);
        let scope = after_tag.or(prefix).map(|prefix| prefix.scope(source));
        let stop = stop_of(source, text);
        let words = Span::new(second.map_or(after_prefix.start(), |it| it.span.end()), stop.start());
        Self { span, parts, text, prefix, scope, words, stop, closing_stop, tags }
    }

    pub fn get(&self, wanted: Part) -> Option<Span> {
        self.parts.iter().find(|&&(part, _)| part == wanted).map(|&(_, span)| span)
    }

    /// Whether its prefix stands before its link.
    pub fn leads_with_prefix(&self) -> bool {
        self.prefix.is_some_and(|prefix| prefix.span.start() < self.span.start())
    }

    /// The prefix that starts its text, or else the empty place for one.
    pub fn prefix_in_text(&self) -> Span {
        self.prefix.filter(|_| !self.leads_with_prefix()).map_or(Span::empty(self.text.start()), |it| it.span)
    }

    /// Whether its parts can be moved: it has words, no part twice, no bracket that a part opens or closes for
    /// another, and no colon that leads into what follows it.
    pub fn is_regular(&self, source: &str) -> bool {
        let count = |wanted| self.parts.iter().filter(|&&(part, _)| part == wanted).count();
        let brackets = |mark| self.words.of(source).matches(mark).count();
        let is_whole = |&(part, span): &(Part, Span)| part == Part::Text || is_balanced(span.of(source));
        !self.words.is_empty()
            && brackets('(') <= brackets(')')
            && count(Part::Link) <= 1
            && count(Part::Author) <= 1
            && self.parts.iter().all(is_whole)
            && !self.span.of(source).ends_with(':')
    }

    /// Whether no mark sets `part` apart from the text, so that it may belong to the sentence, as in "reported by @a".
    pub fn is_in_sentence(&self, source: &str, part: Part) -> bool {
        self.parts.windows(2).any(|pair| {
            let [(first, before), (second, after)] = *pair else { return false };
            let separator = Span::new(before.end(), after.start()).of(source);
            let goes_on = match (first, second) {
                (Part::Text, _) => second == part && self.stop.is_empty(),
                (_, Part::Text) => {
                    first == part
                        && self.words.start() == after.start()
                        && after.of(source).starts_with(char::is_lowercase)
                }
                _ => false,
            };
            goes_on && separator.chars().all(|c| c.is_alphabetic() || c.is_whitespace())
        })
    }

    /// Whether its text ends in a paragraph of the item, and not in a directive, a heading or a quotation.
    pub fn ends_in_paragraph(&self, document: &Document) -> bool {
        let last = document.paragraphs.holding(self.text.end().saturating_sub(1));
        last.is_some_and(|index| document.paragraphs[index].place == Place::Item)
    }

    /// Its tags, if nothing sets them apart from its words. They may then end the sentence: "Read the table [display]".
    pub fn tags_in_sentence(&self) -> Option<Span> {
        self.tags.filter(|_| self.stop.is_empty() && self.closing_stop.is_none())
    }

    /// The text before a last `see #` or `(12)`, which seems meant to cite the pull request `number` and is no citation.
    pub fn before_unfinished_citation<'t>(&self, source: &'t str, number: &str) -> Option<&'t str> {
        let text = self.text.of(source).trim_end_matches(['.', ')', ']']);
        let before = text.strip_suffix(number).or_else(|| text.strip_suffix('#'))?;
        let rest = without_lead_in(before);
        (before.ends_with([' ', '\n', '(', '[']) && !rest.is_empty() && rest != before.trim_end()).then_some(rest)
    }

    /// What stands before, between and after the parts.
    pub fn separators(&self) -> impl Iterator<Item = Span> {
        let starts = [self.span.start()].into_iter().chain(self.parts.iter().map(|(_, span)| span.end()));
        let ends = self.parts.iter().map(|(_, span)| span.start()).chain([self.span.end()]);
        starts.zip(ends).map(|(start, end)| Span::new(start, end))
    }

    /// The citations and credits that stand apart from the text.
    pub fn attributions_in<'c>(&self, changelog: &'c Changelog, part: Part) -> Attributions<'c> {
        changelog.attributions_in(self.get(part).unwrap_or_default())
    }
}

/// That of `(core) #12 Stop the timer.`, which opens with its link too. Nothing if another link ends the entry.
fn prefix_before_link(document: &Document, span: Span, others: &[(Part, Span)]) -> Option<Prefix> {
    let (source, (_, first)) = (&document.text, others.first()?);
    // Most links follow a sentence, and no mark that could end a prefix.
    let before = Span::new(span.start(), first.start()).of(source);
    if !before.trim_end_matches(|c: char| c.is_whitespace() || "([*".contains(c)).ends_with(['_', ']', ')', ':']) {
        return None;
    }
    // In `Issue #12: `, the link is a part of the prefix.
    let prefix = Prefix::read(document, span).filter(|prefix| prefix.span.end() <= first.start())?;
    let (opening, start) = opening(source, Span::new(prefix.span.end(), span.end()), others);
    let later = &others[opening..];
    let (ending, end) = ending(source, Span::new(start, span.end()), later);
    let ends_in_link = later.iter().rev().take(ending).any(|&(part, _)| part == Part::Link);
    (opening > 0 && start < end && !ends_in_link).then_some(prefix)
}

/// How many of `others` open the entry, and where its text starts.
fn opening(source: &str, span: Span, others: &[(Part, Span)]) -> (usize, usize) {
    let (mut count, mut end) = (0, span.start());
    for &(part, next) in others {
        let gap = Span::new(end, next.start()).of(source);
        let adjoins = if count == 0 { gap.chars().all(|c| "([*".contains(c)) } else { is_separator(gap) };
        if part != Part::Link || !adjoins {
            break;
        }
        (count, end) = (count + 1, next.end());
    }
    if count == 0 {
        return (0, end);
    }
    let rest = Span::new(end, span.end()).of(source);
    let is_closer = |c: char| ")]:".contains(c) || (c == '*' && span.of(source).starts_with('*'));
    let rest = rest.trim_start_matches(is_closer).trim_start();
    let rest = ["- ", ": ", "– ", "— "].iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest);
    (count, span.end() - rest.trim_start().len())
}

/// How many of `others` end the entry, and where its text ends.
fn ending(source: &str, span: Span, others: &[(Part, Span)]) -> (usize, usize) {
    let (mut count, mut start) = (0, span.end());
    for &(_, last) in others.iter().rev() {
        let previous_word = last.before(source, 12).strip_suffix(' ').and_then(|rest| rest.rsplit([' ', '(']).next());
        let is_object = previous_word.is_some_and(|word| is_one_of(word, &WORDS_WITH_AN_OBJECT));
        if is_object || last.end() > start || !is_separator(Span::new(last.end(), start).of(source)) {
            break;
        }
        (count, start) = (count + 1, last.start());
    }
    let text = Span::new(span.start(), start).of(source);
    (count, if count == 0 { span.end() } else { span.start() + without_lead_in(text).len() })
}

/// `span` without the code blocks and tables that end it.
fn without_blocks(document: &Document, span: Span) -> Span {
    if !span.of(&document.text).contains('\n') {
        return span;
    }
    let last = document.paragraphs.starting_in(span).iter().rfind(|paragraph| paragraph.place == Place::Item);
    Span::new(span.start(), last.map_or(span.start(), |paragraph| paragraph.span.end().min(span.end())))
}

/// `span` without the comments and the bracketed tags that end it.
fn without_tags(changelog: &Changelog, span: Span) -> Span {
    let (text, document) = (changelog.text(), &changelog.document);
    let is_tag = |span: &Span| {
        span.before(text, 1).trim().is_empty()
            && changelog.references.starting_in(*span).is_empty()
            && changelog.credits.starting_in(*span).is_empty()
    };
    let brackets = document.brackets.starting_in(span).iter().map(|bracket| bracket.span).filter(is_tag);
    let tags = merged(brackets.chain(document.comments.starting_in(span).iter().map(|it| it.span)).collect());
    let last_words = gaps(span, tags).map(|gap| gap.trimmed(text)).filter(|gap| !gap.is_empty()).last();
    last_words.map_or(span, |words| Span::new(span.start(), words.end()))
}

fn is_balanced(text: &str) -> bool {
    let step = |depth: usize, byte| match byte {
        b'(' | b'[' => Some(depth + 1),
        b')' | b']' => depth.checked_sub(1),
        _ => Some(depth),
    };
    text.bytes().try_fold(0, step) == Some(0)
}

fn is_separator(text: &str) -> bool {
    text.len() <= LONGEST_SEPARATOR
        && text.split(|c| " \n()[],.:;-!&+/–—".contains(c)).all(|word| word.is_empty() || is_connective(word))
}

/// `text` without the ` (by ` that leads to a link or a credit.
fn without_lead_in(text: &str) -> &str {
    let marks = [' ', '\n', '(', '[', ',', '-', '–', '—'];
    let bracket = text.rfind(['(', '[']).filter(|&at| is_separator(&text[at..]) && !text[at..].contains([')', ']']));
    let rest = bracket.map_or(text, |at| &text[..at]).trim_end_matches(marks);
    // A word that a mark parts from the link ends the sentence, as in "Let guests sign in - @a".
    let is_parted = text[rest.len()..].contains([',', '-', '–', '—']) && !rest.ends_with("hanks");
    if bracket.is_some() || is_parted {
        return rest;
    }
    // Outside brackets one word leads in, since another is likely the entry's own. "To" does so only after "thanks".
    let rest = rest.strip_suffix(" to").filter(|rest| rest.ends_with("hanks")).unwrap_or(rest);
    let before_word =
        rest.rsplit_once([' ', '\n']).filter(|&(_, word)| is_connective(word.trim_end_matches(':')) && word != "to");
    before_word.map_or(rest, |(before, _)| before.trim_end_matches(marks))
}
