//! Fixes that need a pull request's number or its author: they complete an entry as the old ones are written.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::attribution::attributed;
use crate::changelog::diff::Change;
use crate::changelog::{Changelog, Entry, EntryParts, EntryTemplate, Form, Numbered, Part, Reference, Slot, numbers};
use crate::facts::{Facts, Origin};
use crate::finding::{Completion, Finding, Fix, Safety};
use crate::rule::node::LintContext;
use crate::syntax::normalize_label;
use crate::text::{Sorted, Span};

/// An entry with more citations is left as it is, since each of its findings would read them all.
const MOST_CITATIONS: usize = 100;

struct Completer<'c> {
    changelog: &'c Changelog,
    change: &'c Change,
    pr: &'c str,
    author: Option<&'c str>,
    template: Option<EntryTemplate>,
    /// Where a definition of the number goes, and what it says. Likewise for the author.
    definitions: [Option<Fix>; 2],
}

/// Tells the author of a change what to write.
pub(super) fn offer(changelog: &Changelog, change: &Change, facts: &Facts, findings: &mut [Finding]) {
    match &facts.pr {
        Some(pr) if !findings.is_empty() => fill_in(changelog, change, pr, facts.handle(), findings),
        None if facts.is_staged => findings.iter_mut().for_each(|finding| say_how_to_go_on(change, finding)),
        _ => {}
    }
    // One fix moves them all, since they go to one place.
    let mut misplaced: Vec<_> = findings.iter_mut().filter(|it| it.completion == Some(Completion::Move)).collect();
    let indices: Vec<_> = misplaced.iter().filter_map(|it| changelog.entries.holding(it.span.start())).collect();
    if let Some(first) = misplaced.first_mut() {
        first.fix = change.move_to_next_release(changelog, &indices);
    }
}

/// An entry is committed before its pull request has a number.
fn say_how_to_go_on(change: &Change, finding: &mut Finding) {
    let waits_for_number = matches!(finding.completion, Some(Completion::Attribution | Completion::Placeholder));
    if waits_for_number && change.new_entries.holding(finding.span.start()).is_some() {
        let advice = "if the pull request is not open yet, commit with `--no-verify`, open it, and then run \
                      `changelint check --since BRANCH --fix --pr NUMBER --author HANDLE`";
        finding.help = Some(finding.help.take().map_or_else(|| advice.to_owned(), |help| format!("{help}; {advice}")));
    }
}

/// Gives fixes to the findings that `--pr` and `--author` can mend. What only adds the user's facts is safe.
fn fill_in(changelog: &Changelog, change: &Change, pr: &str, author: Option<&str>, findings: &mut [Finding]) {
    let definitions =
        [number_definitions(changelog, &[pr]), author.and_then(|name| handle_definition(changelog, name))];
    let completer = Completer { changelog, change, pr, author, template: change.template(changelog), definitions };
    for finding in findings {
        let fix = finding.completion.and_then(|completion| match completion {
            Completion::Attribution => completer.complete(finding.span),
            Completion::Placeholder => completer.replace_placeholder(finding.span),
            Completion::Definition => completer.define(finding.span),
            Completion::Number => completer.renumber(finding.span),
            Completion::Origin | Completion::Entry | Completion::Move | Completion::Merge => None,
            Completion::Handle => Fix::combined(completer.replace_handles(finding.span), changelog.text()),
        });
        finding.fix = fix.or(finding.fix.take());
    }
}

impl Completer<'_> {
    fn new_entry(&self, at: Span) -> Option<&Entry> {
        self.change.new_entries.holding(at.start())?;
        let entry = &self.changelog.entries[self.changelog.entries.holding(at.start())?];
        (entry.attributions(self.changelog).references.len() <= MOST_CITATIONS).then_some(entry)
    }

    fn complete(&self, at: Span) -> Option<Fix> {
        attributed(self.changelog, self.new_entry(at)?, self.template.as_ref()?, self.pr, self.author)
    }

    fn replace_placeholder(&self, at: Span) -> Option<Fix> {
        let (changelog, text) = (self.changelog, self.changelog.text());
        let reference = changelog.references.holding(at.start()).map(|index| &changelog.references[index]);
        let entry = self.new_entry(at);
        let is_new_definition = reference.is_some_and(|it| it.form == Form::Definition) && self.change.touches(at);
        if entry.is_none() && !is_new_definition {
            return None;
        }
        let link = self.template.as_ref().map(|template| template.link.with(self.pr));
        let mut fixes = match (reference, link) {
            (None, link) => vec![safe(at, link.unwrap_or_else(|| format!("#{}", self.pr)))],
            (Some(bare), Some(link)) if bare.form == Form::Bare => vec![safe(bare.span, link)],
            (Some(reference), _) if self.names_another(reference, at) => return None,
            (Some(reference), _) => self.with_number(reference).collect(),
        };
        fixes.extend(self.replace_handles(at).into_iter().filter(|fix| fix.safety == Safety::Safe));
        let is_certain = match reference {
            // Its links change with it.
            Some(definition) if entry.is_none() => {
                let new = self.change.new_entries.iter().take(MOST_CITATIONS).map(|it| &changelog.entries[it.index]);
                let mut all = new.flat_map(|entry| entry.attributions(changelog).references).take(MOST_CITATIONS);
                all.all(|it| it.url != definition.url || self.stands_for_pull_request(it))
            }
            Some(reference) => self.stands_for_pull_request(reference),
            // A word such as `(TBD)` may be the entry's own, and so may a sign alone.
            None => at.of(text).starts_with('#') && at.len() > 1,
        };
        Fix::combined(fixes, text).map(|fix| if is_certain { fix } else { guessed(fix) })
    }

    /// Whether `reference` stands where a new entry's citation belongs, and can only mean its pull request.
    /// "Closes #XXXX" is an issue, and "colours such as #xxx" cites nothing.
    fn stands_for_pull_request(&self, reference: &Reference) -> bool {
        let Some(entry) = self.new_entry(reference.span) else { return false };
        let (text, parts) = (self.changelog.text(), entry.parts(self.changelog));
        let Some(link) = parts.get(Part::Link).filter(|link| link.contains(reference.span)) else { return false };
        let is_own =
            |repository: Span| self.template.as_ref().is_some_and(|it| it.link.with("").contains(repository.of(text)));
        let is_foreign =
            reference.label.is_none() && !reference.in_url.and_then(|it| it.repository).is_some_and(is_own);
        let is_pull_request = reference.route_name(text).is_some_and(|route| !route.starts_with("issue"));
        let has_no_number = numbers(self.changelog, link).all(|id| id.parse::<u64>().is_err());
        self.is_apart(parts, Part::Link)
            && !is_foreign
            && (is_pull_request || (link == reference.span && has_no_number))
    }

    fn is_apart(&self, parts: &EntryParts, part: Part) -> bool {
        let text = self.changelog.text();
        self.template.as_ref().map_or_else(|| !parts.is_in_sentence(text, part), |it| it.sets_apart(text, parts, part))
    }

    /// Puts the number into the citation of the new entry at `at`, and into a definition that came with it.
    fn renumber(&self, at: Span) -> Option<Fix> {
        let (entry, references) = (self.new_entry(at)?, &self.changelog.references);
        let reference = Numbered::likeliest(self.changelog, entry, None, self.pr.parse().ok()?)?.reference;
        let url = reference.url.filter(|&url| !reference.span.contains(url) && self.change.touches(url));
        let definition = url.and_then(|url| references.holding(url.start())).map(|index| &references[index]);
        let fixes = [reference].into_iter().chain(definition).flat_map(|it| self.with_number(it)).collect();
        Fix::combined(fixes, self.changelog.text()).map(guessed)
    }

    /// Puts the author in place of a template's handles, in the new entry at `at`. Among its words, `@author` may be a tag.
    fn replace_handles(&self, at: Span) -> Vec<Fix> {
        let Some((entry, author)) = self.new_entry(at).zip(self.author) else { return Vec::new() };
        let (text, parts) = (self.changelog.text(), entry.parts(self.changelog));
        let stand_ins =
            parts.attributions_in(self.changelog, Part::Author).credits.iter().filter(|it| it.is_stand_in(text));
        let handles =
            stand_ins.flat_map(|it| it.account.into_iter().chain([it.handle]).filter(|&part| it.span.contains(part)));
        let has_credits = self.template.as_ref().is_some_and(|template| template.credit.is_some());
        let safety = if has_credits && self.is_apart(parts, Part::Author) { Safety::Safe } else { Safety::Unsafe };
        handles.map(|span| Fix { span, replacement: author.to_owned(), safety }).collect()
    }

    /// Puts the number wherever `reference` itself has one.
    fn with_number(&self, reference: &Reference) -> impl Iterator<Item = Fix> {
        ids(reference).filter(|&id| reference.span.contains(id)).map(|id| safe(id, self.pr.to_owned()))
    }

    /// Whether the other half of `reference` names another pull request.
    fn names_another(&self, reference: &Reference, placeholder: Span) -> bool {
        let numbers = ids(reference).filter(|&id| id != placeholder).map(|id| id.of(self.changelog.text()));
        numbers.filter(|&number| number != self.pr).any(|number| number.parse().is_ok_and(|it: u64| it > 0))
    }

    fn define(&self, at: Span) -> Option<Fix> {
        self.new_entry(at)?;
        let label = at.of(self.changelog.text()).trim_end_matches("[]");
        let defines =
            |fix: &&Fix| fix.replacement.trim_start().strip_prefix(label).is_some_and(|rest| rest.starts_with(':'));
        self.definitions.iter().flatten().find(defines).cloned()
    }
}

/// Definitions beside that of the highest number, on its far side from the others.
fn number_definitions(changelog: &Changelog, numbers: &[impl AsRef<str>]) -> Option<Fix> {
    let text = changelog.text();
    let definitions = changelog.references.iter().filter(|it| it.form == Form::Definition).filter_map(|reference| {
        Some((
            reference.citation()?.id.of(text).parse::<u64>().ok()?,
            reference.span,
            Slot::of_reference(text, reference)?,
        ))
    });
    let definitions: Vec<_> = definitions.collect();
    let (_, highest, slot) = definitions.iter().max_by_key(|(number, ..)| *number)?;
    let lines = numbers.iter().map(|number| slot.with(number.as_ref())).collect::<Vec<_>>().join("\n");
    Some(if definitions.len() > 1 && definitions[0].1 == *highest {
        safe(Span::empty(highest.start()), lines + "\n")
    } else {
        safe(Span::empty(highest.end()), format!("\n{lines}"))
    })
}

/// A definition after that of the last handle.
fn handle_definition(changelog: &Changelog, author: &str) -> Option<Fix> {
    let mut definitions = changelog.credits.iter().rev().filter(|credit| credit.form == Form::Definition);
    let (end, slot) = definitions.find_map(|it| Some((it.span.end(), Slot::of_credit(changelog.text(), it)?)))?;
    Some(safe(Span::empty(end), format!("\n{}", slot.with(author))))
}

fn ids(reference: &Reference) -> impl Iterator<Item = Span> {
    [reference.in_label, reference.in_url].into_iter().flatten().map(|citation| citation.id)
}

pub(super) fn guessed(fix: Fix) -> Fix {
    Fix { safety: Safety::Unsafe, ..fix }
}

fn safe(span: Span, replacement: String) -> Fix {
    Fix { span, replacement, safety: Safety::Safe }
}

/// The origin is inferred, so the fixes are unsafe. Links by reference get their definitions in a round before.
pub(super) fn offer_origins(context: &LintContext<'_>, findings: &mut [Finding]) {
    let (changelog, text) = (context.changelog, context.text());
    let is_old = |&index: &usize| !context.excluded_from_learning().any_overlaps(changelog.entries[index].span);
    let samples: Vec<_> = (0..changelog.entries.len()).filter(is_old).collect();
    let labels = changelog.references.iter().filter(|it| it.form == Form::Definition).filter_map(|it| it.label);
    let defined: FxHashSet<_> = labels.map(|label| normalize_label(label.of(text))).collect();
    let (mut undefined, mut first_waiting) = (BTreeSet::new(), None);
    for finding in findings.iter_mut().filter(|finding| finding.completion == Some(Completion::Origin)) {
        let Some(index) = changelog.entries.holding(finding.span.start()) else { continue };
        let entry = &changelog.entries[index];
        let Some(Origin::PullRequest(number)) = context.origin_of(entry) else { continue };
        let Some(template) = EntryTemplate::learn(changelog, index, &samples) else { continue };
        let link = template.link.with(&number.to_string());
        let key = link.trim_end_matches("[]").strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        if key.is_some_and(|key| !defined.is_empty() && !defined.contains(&normalize_label(key))) {
            undefined.insert(number);
            first_waiting.get_or_insert(finding);
        } else {
            finding.fix = attributed(changelog, entry, &template, &number.to_string(), None).map(guessed);
        }
    }
    // They all go to one place, where only one fix can be made in a round.
    if let Some(finding) = first_waiting {
        finding.fix = number_definitions(changelog, &Vec::from_iter(undefined.iter().map(u64::to_string))).map(guessed);
    }
}
