//! Works out what a change did to a changelog.

use rustc_hash::FxHashSet;

use super::pieces::{Difference, Side};
use super::rewording::{numbers, unprecedented};
use crate::changelog::{Changelog, Release};
use crate::markdown::normalize_label;
use crate::node::{Additions, Change, NewEntry, Request};
use crate::span::{Sorted, Span, merged};

/// What `head` adds to `base`.
pub(crate) fn additions(base: &Changelog, head: &Changelog) -> Additions {
    describe(base, head, &Request::default()).additions
}

pub(super) fn describe(base: &Changelog, head: &Changelog, request: &Request) -> Change {
    let (old, new) = (Side::new(base), Side::new(head));
    let lines: Vec<_> = Difference::between(&old.lines(), &new.lines()).added.iter().map(|line| line.span).collect();
    let entries = Difference::between(&old.entries(), &new.entries());
    let altered = entries.added.iter().map(|entry| entry.span);
    let touched = merged(lines.iter().copied().chain(altered).chain(redefined(base, head, &lines)).collect());
    let published = published(base);
    // An old item becomes an entry when the list around it changes shape.
    let new_entries: Vec<_> = unprecedented(base, head, entries, &published)
        .into_iter()
        .filter(|entry| lines.any_overlaps(entry.span))
        .map(|entry| NewEntry { span: entry.span, is_in_published_release: published.contains(entry.release) })
        .collect();
    let old_names: FxHashSet<_> = old.names.iter().collect();
    let is_new_version =
        |(release, name): &(&Release, &String)| release.unreleased.is_none() && !old_names.contains(name);
    let mut additions = Additions {
        entries: new_entries.len(),
        releases: head.releases.iter().zip(&new.names).filter(is_new_version).count(),
        numbers: new_entries.iter().flat_map(|entry| numbers(head, entry.span)).map(str::to_owned).collect(),
    };
    additions.add(&request.elsewhere);
    Change {
        span: new_entries.first().map_or_else(|| place_for_an_entry(head), |entry| entry.span),
        touched,
        new_entries,
        additions,
        base_has_entries: !base.entries.is_empty(),
        base_cites_numbers: base.entries.iter().any(|entry| numbers(base, entry.span).next().is_some()),
        request: request.clone(),
    }
}

/// The links by reference whose definition the change deleted or rewrote. `lines` are those that it wrote.
fn redefined<'c>(base: &Changelog, head: &'c Changelog, lines: &'c [Span]) -> impl Iterator<Item = Span> + 'c {
    let used_keys = base.document.links.iter().filter_map(|link| link.key);
    let defined: FxHashSet<_> = used_keys.map(|key| normalize_label(key.of(base.text())).into_owned()).collect();
    let orphaned = head.document.brackets.iter().filter(move |bracket| {
        bracket
            .key()
            .is_some_and(|key| !defined.is_empty() && defined.contains(normalize_label(key.of(head.text())).as_ref()))
    });
    let redirected = head.document.links.iter().filter(|link| link.key.is_some() && lines.any_overlaps(link.url));
    orphaned.map(|bracket| bracket.span).chain(redirected.map(|link| link.span))
}

/// The names of the releases that are out. One without a date may still be in the making, until another follows it.
fn published(changelog: &Changelog) -> FxHashSet<String> {
    let text = changelog.text();
    let mut packages = FxHashSet::default();
    let is_published = |release: &&Release| {
        let is_newest = packages.insert(release.package.map(|package| package.of(text)));
        release.unreleased.is_none() && (release.date.is_some() || !is_newest)
    };
    changelog.releases_newest_first().into_iter().filter(is_published).map(|release| release.name(text)).collect()
}

fn place_for_an_entry(changelog: &Changelog) -> Span {
    let (releases, text) = (&changelog.releases, changelog.text());
    let newest = || changelog.releases_newest_first().first().copied();
    let release = releases.iter().find(|release| release.unreleased.is_some()).or_else(newest);
    release.map_or_else(|| Span::new(0, text.len()).trimmed(text).first_line(text), |release| release.heading.span)
}
