//! The suppression comments that a change adds, moves or lets reach further.

use rustc_hash::FxHashSet;

use super::loaded::Loaded;
use super::parsed::Parsed;
use super::suppression::{Silencer, silencers};
use crate::changelog::Changelog;
use crate::settings::Settings;
use crate::text::{Sorted, Span};

/// How many lines at each end of a reach are searched for an old one.
const MOST_LINES: usize = 200;

/// Where they stand in the head.
pub(super) fn find(loaded: &Loaded, settings: &Settings) -> Vec<Span> {
    let (head, mut new) = (&*loaded.head.changelog, all_in(&loaded.head, settings));
    for parent in loaded.parents() {
        let base = &*parent.changelog;
        if new.is_empty() {
            break;
        }
        let shared: FxHashSet<_> = lines(head).intersection(&lines(base)).copied().collect();
        let old: FxHashSet<_> = all_in(parent, settings).iter().filter_map(|it| likeness(it, base, &shared)).collect();
        new.retain(|silencer| likeness(silencer, head, &shared).is_none_or(|own| !old.contains(&own)));
    }
    new.dedup_by_key(|silencer| silencer.span);
    new.into_iter().map(|silencer| silencer.span).collect()
}

/// Also those in the entries of a fragment, which YAML or a fence may hide from a reader of the whole.
fn all_in(file: &Parsed, settings: &Settings) -> Vec<Silencer> {
    let (whole, mut all) = (&file.changelog, silencers(&file.changelog, settings));
    let passages = file.fragment.iter().flat_map(|fragment| &fragment.entries).map(|entry| &entry.passage);
    for passage in passages.filter(|passage| passage.text.contains("changelint-")) {
        let Ok(parsed) = Parsed::new(&passage.text, whole.document.format, settings) else { continue };
        let relocate = |it: Silencer| Silencer {
            span: passage.origin(parsed.offsets.to_original(it.span)),
            reach: Span::new(0, whole.text().len()),
        };
        all.extend(silencers(&parsed.changelog, settings).into_iter().map(relocate));
    }
    if file.fragment.is_some() {
        all.sort_by_key(|it| it.span.start());
        all.dedup_by_key(|it| it.span.start());
    }
    all
}

fn lines(changelog: &Changelog) -> FxHashSet<&str> {
    changelog.document.lines.iter().map(|line| line.of(changelog.text())).collect()
}

/// Its text, and the first and the last of the `shared` lines that it reaches. Nothing if it reaches only new text.
fn likeness<'t>(silencer: &Silencer, changelog: &'t Changelog, shared: &FxHashSet<&str>) -> Option<[&'t str; 3]> {
    let (text, all) = (changelog.text(), &changelog.document.lines);
    let from = all.holding(silencer.reach.start()).map_or(silencer.reach.start(), |index| all[index].start());
    let reached = all.starting_in(Span::new(from, silencer.reach.end())).iter().map(|line| line.of(text));
    let is_old = |line: &&str| shared.contains(line);
    let (first, last) = (reached.clone().take(MOST_LINES).find(is_old), reached.rev().take(MOST_LINES).find(is_old));
    Some([silencer.span.of(text), first.or(last)?, last.or(first)?])
}
