//! What a change does to the entries and the releases that were there before it.

use rustc_hash::FxHashSet;

use super::report::Report;
use crate::changelog::Verb;
use crate::changelog::diff::{Change, Loss, Phrases};
use crate::finding::Fix;
use crate::rule::node::LintContext;
use crate::text::{abridged, quote};

/// How many of the entries in a row a message quotes, and how much of each.
const MOST_QUOTED: usize = 3;
const LONGEST_WORDS: usize = 60;

pub(super) fn lost(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (facts, Some(change)) = (context.facts, context.change) else { return };
    if change.losses.is_empty() || facts.deletion.is_revert || facts.is_new_file || announces_revert(context, change) {
        return;
    }
    let elsewhere = Phrases::of(&facts.deletion.written);
    let without_moved = |loss: &Loss| {
        let mut rest = loss.clone();
        rest.entries.retain(|entry| !elsewhere.has_phrases_of(&entry.words));
        // It would bring back those too.
        rest.restoration.retain(|_| rest.entries.len() == loss.entries.len());
        (!rest.entries.is_empty()).then_some(rest)
    };
    let losses: Vec<_> = change.losses.iter().filter_map(without_moved).collect();
    let entries = losses.iter().flat_map(|loss| &loss.entries);
    let changes: FxHashSet<_> = entries.map(|entry| entry.number.as_ref().unwrap_or(&entry.words)).collect();
    let is_tidying =
        (facts.deletion.touches_only_entries && change.new_entries.is_empty()) || context.kind.is_write_up();
    let mut shared_fix = restore_with_definitions(&losses, context.text());
    for loss in &losses {
        // The change may undo or correct what the entry told of, but no pull request that is published.
        let is_history = loss.published_in.is_some() && loss.entries.iter().any(|entry| entry.number.is_some());
        let may_be_undone = changes.len() == 1 && !is_history;
        let draft = report.add(loss.span, message(loss)).note_if(is_tidying || may_be_undone || change.is_merge).help(
            "put back what a merge conflict has dropped; to delete entries on purpose, do so in a change of its own",
        );
        let fix = if loss.restoration.len() > 1 { shared_fix.take() } else { loss.restoration.first().cloned() };
        if let Some(Fix { span, replacement, safety }) = fix {
            draft.fix(span, replacement, safety);
        }
    }
}

/// One fix for all the losses that took link definitions with them. Their own fixes would each reach down to those, and
/// so overlap. Of two rows that go to one place, the second waits for the next round, which finds its heading there.
fn restore_with_definitions(losses: &[Loss], text: &str) -> Option<Fix> {
    let (mut places, mut insertions) = (FxHashSet::default(), FxHashSet::default());
    let all = losses.iter().map(|loss| &loss.restoration).filter(|it| it.len() > 1 && places.insert(it[0].span));
    let distinct = all.flatten().filter(|fix| insertions.insert((fix.span, &fix.replacement)));
    Fix::combined(distinct.cloned().collect(), text)
}

fn announces_revert(context: &LintContext<'_>, change: &Change) -> bool {
    let (changelog, text) = (context.changelog, context.text());
    let verbs = change.new_entries.iter().map(|new| changelog.entries[new.index].parts(changelog).words);
    verbs.filter_map(|words| Verb::opening(text, words)).any(|verb| verb.is("revert"))
}

fn message(Loss { entries, published_in, .. }: &Loss) -> String {
    let quoted = entries.iter().take(MOST_QUOTED).map(|entry| {
        let number = entry.number.as_ref().map(|number| format!(" (#{})", quote(number))).unwrap_or_default();
        format!("\"{}\"{number}", abridged(&Vec::from_iter(entry.words.split_whitespace()).join(" "), LONGEST_WORDS))
    });
    let count = if entries.len() == 1 { "an entry".to_owned() } else { format!("{} entries", entries.len()) };
    let release = published_in.as_ref().map(|name| format!(" of the published release {}", quote(name)));
    let rest = if entries.len() > MOST_QUOTED { " and more" } else { "" };
    format!("this change deletes {count}{}: {}{rest}", release.unwrap_or_default(), Vec::from_iter(quoted).join(", "))
}

pub(super) fn release_edited(context: &LintContext<'_>, report: &mut Report<'_>) {
    let change = context.change.filter(|_| context.pins.freezes_releases && !context.facts.is_new_file);
    for release in change.iter().flat_map(|change| &change.edited_releases) {
        report
            .add(release.span, format!("{} is published, and this project allows no edit there", quote(&release.name)))
            .help("restore it as it was, and put any correction under the unreleased changes");
    }
}
