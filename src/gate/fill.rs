//! Fixes that need the pull request's number or its author: they complete a new entry as the old ones are written.

use super::style::{Anatomy, Pattern, Style};
use crate::changelog::{Changelog, Credit, Entry, Form, Reference};
use crate::finding::{Finding, Fix, Safety};
use crate::node::Change;
use crate::span::{Sorted, Span, merged};
use crate::tally::most_common;

/// How many old entries show the style.
const MOST_MODELS: usize = 40;
/// At least one in this many of them must have the style that is copied.
const RAREST_STYLE: usize = 8;
/// How many bytes from a placeholder its credit can be.
const NEAR: usize = 300;
/// What templates have in place of a handle.
const STAND_IN_HANDLES: [&str; 9] =
    ["username", "user", "author", "handle", "yourname", "yourhandle", "yourusername", "todo", "tbd"];

struct Filler<'c> {
    changelog: &'c Changelog,
    change: &'c Change,
    pr: &'c str,
    author: Option<&'c str>,
    style: Option<Style<'c>>,
    /// Where a definition of the number goes, and what it says. Likewise for the author.
    definitions: [Option<Fix>; 2],
}

/// Gives fixes to the findings that `--pr` and `--author` can mend. They are safe, since the user supplied the facts.
pub(super) fn offer(changelog: &Changelog, change: &Change, findings: &mut [Finding]) {
    let Some(pr) = change.request.pr.as_deref().filter(|_| !findings.is_empty()) else { return };
    // The name of an app, such as `renovate[bot]`, has no profile at the usual address.
    let is_handle = |name: &&str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    let author = change.request.author.as_deref().filter(is_handle);
    let definitions = [number_definition(changelog, pr), author.and_then(|name| handle_definition(changelog, name))];
    let filler = Filler { changelog, change, pr, author, style: usual_style(changelog, change), definitions };
    for finding in findings {
        let fix = match finding.rule.as_str() {
            "pr-link-missing" | "author-missing" => filler.complete(finding.span),
            "pr-link-placeholder" => filler.replace_placeholder(finding.span),
            "link-undefined" => filler.define(finding.span),
            _ => None,
        };
        finding.fix = fix.or(finding.fix.take());
    }
}

impl Filler<'_> {
    fn new_entry(&self, at: Span) -> Option<&Entry> {
        self.change.new_entries.holding(at.start())?;
        self.changelog.entries.holding(at.start()).map(|index| &self.changelog.entries[index])
    }

    /// Rewrites what surrounds the entry's own words, with the link and the credit that it already has.
    fn complete(&self, at: Span) -> Option<Fix> {
        let (text, style) = (self.changelog.text(), self.style.as_ref()?);
        let Anatomy { opening, ending, reference, credit } = Anatomy::of(self.changelog, self.new_entry(at)?)?;
        let cites_in_passing = reference.is_none() && !self.new_entry(at)?.marks(self.changelog).references.is_empty();
        let link = reference.map_or_else(|| style.link.with(self.pr), |own| own.span.of(text).to_owned());
        let own_credit = credit.filter(|own| self.author.is_none() || !self.is_stand_in(own));
        let new_credit = style.credit.as_ref().zip(self.author).map(|(pattern, author)| pattern.with(author));
        if cites_in_passing || (reference.is_some() && new_credit.is_none()) {
            return None;
        }
        let credit = own_credit.map(|own| own.span.of(text).to_owned()).or(new_credit);
        let words = Span::new(opening.end(), ending.start()).of(text);
        let (words, ending_text) = match style.ending(&link, credit.as_deref()) {
            Some(ending) => (punctuated(words, &ending, style.has_stop), ending),
            None if style.around_opening.is_some() => (words.to_owned(), ending.of(text).to_owned()),
            None => ([words, ending.of(text)].concat(), style.ending(&link, None)?),
        };
        let opening_text = style.around_opening.map(|(before, after)| [before, &link, after].concat());
        Some(safe(Span::new(opening.start(), ending.end()), opening_text.unwrap_or_default() + &words + &ending_text))
    }

    fn replace_placeholder(&self, at: Span) -> Option<Fix> {
        let (changelog, text) = (self.changelog, self.changelog.text());
        let reference = changelog.references.holding(at.start()).map(|index| &changelog.references[index]);
        let entry = self.new_entry(at);
        let is_new_definition = reference.is_some_and(|it| it.form == Form::Definition) && self.change.touches(at);
        if entry.is_none() && !is_new_definition {
            return None;
        }
        let link = self.style.as_ref().map(|style| style.link.with(self.pr));
        let mut edits = match (reference, link) {
            (None, link) => vec![(at, link.unwrap_or_else(|| format!("#{}", self.pr)))],
            (Some(bare), Some(link)) if bare.form == Form::Bare => vec![(bare.span, link)],
            (Some(reference), _) => self.ids(reference, at)?.into_iter().map(|id| (id, self.pr.to_owned())).collect(),
        };
        if let Some((entry, author)) = entry.zip(self.author) {
            let near = Span::new(
                at.start().saturating_sub(NEAR).max(entry.span.start()),
                (at.end() + NEAR).min(entry.span.end()),
            );
            for credit in changelog.credits.starting_in(near).iter().filter(|credit| self.is_stand_in(credit)) {
                let handles = credit.account.into_iter().chain([credit.handle]).filter(|&it| credit.span.contains(it));
                edits.extend(merged(handles.collect()).into_iter().map(|handle| (handle, author.to_owned())));
            }
        }
        edits.sort();
        let mut fix = safe(Span::empty(edits.first()?.0.start()), String::new());
        for (span, replacement) in edits {
            fix.replacement.extend([Span::new(fix.span.end(), span.start()).of(text), &replacement]);
            fix.span.set_end(span.end());
        }
        Some(fix)
    }

    /// Where `reference` has its number. Nothing if a half of it names another pull request.
    fn ids(&self, reference: &Reference, placeholder: Span) -> Option<Vec<Span>> {
        let text = self.changelog.text();
        let ids = [reference.written, reference.opened].into_iter().flatten().map(|citation| citation.id);
        let is_other =
            |id: Span| id != placeholder && id.of(text) != self.pr && id.of(text).parse().is_ok_and(|it: u64| it > 0);
        (!ids.clone().any(is_other)).then(|| merged(ids.filter(|&id| reference.span.contains(id)).collect()))
    }

    fn define(&self, at: Span) -> Option<Fix> {
        self.new_entry(at)?;
        let label = at.of(self.changelog.text()).trim_end_matches("[]");
        let defines =
            |fix: &&Fix| fix.replacement.trim_start().strip_prefix(label).is_some_and(|rest| rest.starts_with(':'));
        self.definitions.iter().flatten().find(defines).cloned()
    }

    fn is_stand_in(&self, credit: &Credit) -> bool {
        let handle = credit.handle.of(self.changelog.text()).to_ascii_lowercase().replace(['-', '_'], "");
        STAND_IN_HANDLES.contains(&handle.as_str()) || (handle.len() > 2 && handle.bytes().all(|byte| byte == b'x'))
    }
}

/// The style of most of the old entries that are nearest to the first new one.
fn usual_style<'c>(changelog: &'c Changelog, change: &Change) -> Option<Style<'c>> {
    let first = changelog.entries.last_from(change.span.start()).unwrap_or(0);
    let mut models: Vec<_> = changelog.entries.iter().enumerate().filter(|(_, it)| !change.touches(it.span)).collect();
    models.sort_by_key(|(index, _)| index.abs_diff(first));
    models.truncate(MOST_MODELS);
    let styles = models.iter().filter_map(|(_, entry)| Style::of(changelog, entry));
    most_common(styles).filter(|&(_, count)| count * RAREST_STYLE >= models.len()).map(|(style, _)| style)
}

/// `words` with a full stop where the style has one, before `ending` or in it.
fn punctuated(words: &str, ending: &str, has_stop: bool) -> String {
    let goes_on = ending.trim_start().starts_with(|first: char| first == ',' || first.is_lowercase());
    if has_stop && ending.ends_with('.') && !words.ends_with(['.', '!', '?']) {
        format!("{words}.")
    } else if !has_stop && (goes_on || ending.ends_with('.')) {
        words.strip_suffix('.').unwrap_or(words).to_owned()
    } else {
        words.to_owned()
    }
}

/// A definition beside that of the highest number, on its far side from the others.
fn number_definition(changelog: &Changelog, pr: &str) -> Option<Fix> {
    let text = changelog.text();
    let definitions = changelog.references.iter().filter(|it| it.form == Form::Definition).filter_map(|reference| {
        Some((
            reference.citation()?.id.of(text).parse::<u64>().ok()?,
            reference.span,
            Pattern::of_reference(text, reference)?,
        ))
    });
    let definitions: Vec<_> = definitions.collect();
    let (_, highest, pattern) = definitions.iter().max_by_key(|(number, ..)| *number)?;
    Some(if definitions.len() > 1 && definitions[0].1 == *highest {
        safe(Span::empty(highest.start()), pattern.with(pr) + "\n")
    } else {
        safe(Span::empty(highest.end()), format!("\n{}", pattern.with(pr)))
    })
}

/// A definition after that of the last handle.
fn handle_definition(changelog: &Changelog, author: &str) -> Option<Fix> {
    let mut definitions = changelog.credits.iter().rev().filter(|credit| credit.form == Form::Definition);
    let (end, pattern) = definitions.find_map(|it| Some((it.span.end(), Pattern::of_credit(changelog.text(), it)?)))?;
    Some(safe(Span::empty(end), format!("\n{}", pattern.with(author))))
}

fn safe(span: Span, replacement: String) -> Fix {
    Fix { span, replacement, safety: Safety::Safe }
}
