//! Tells the findings that a change brought from those that its base had.

use std::cell::LazyCell;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::known_findings::{FindingKey, KnownFindings, underlined_entry, unreleased_urls};
use super::openings::Openings;
use super::parsed::Parsed;
use super::subject::Subject;
use super::{complete, engine};
use crate::changelog::diff::{self, Change};
use crate::changelog::{Changelog, Entry, Section};
use crate::error::Error;
use crate::finding::Finding;
use crate::text::{Sorted, Span, merged};

/// A changelog before a change. It is linted at most once, and any number of texts can then be compared with it.
pub(crate) struct Base {
    /// A merge has several, and only what is new against each of them is new.
    parents: Vec<Parent>,
}

struct Parent {
    changelog: Changelog,
    /// Needed only once the text that is compared has a finding.
    old_findings: OnceLock<Vec<FindingKey>>,
}

/// The findings of a text, in order, with spans in its normalized form.
pub(super) struct NewAndOld {
    pub new: Vec<Finding>,
    pub old: Vec<Finding>,
}

impl Base {
    /// `texts` are those of the parents. That of a new file is empty.
    pub fn new(texts: impl IntoIterator<Item: AsRef<str>>, subject: Subject<'_>) -> Result<Self, Error> {
        let parent = |text: &str| {
            let changelog = Parsed::new(text, subject.format, subject.settings)?.changelog;
            Ok(Parent { changelog, old_findings: OnceLock::new() })
        };
        Ok(Self { parents: texts.into_iter().map(|text| parent(text.as_ref())).collect::<Result<_, _>>()? })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.parents.iter().all(|parent| parent.changelog.text().is_empty())
    }

    /// For a file without releases, in which a finding is known by its rule and its text alone.
    pub(super) fn split_unknown(&self, file: &Changelog, subject: Subject<'_>, findings: Vec<Finding>) -> NewAndOld {
        let parents = self.parents.iter().filter(|_| !findings.is_empty());
        let mut known: Vec<_> = parents.map(|parent| parent.known_findings(file, subject)).collect();
        let (old, new) = findings.into_iter().partition(|it| known.iter_mut().any(|known| known.take_match(it)));
        NewAndOld { new, old }
    }

    pub(super) fn changelogs(&self) -> impl Iterator<Item = &Changelog> {
        self.parents.iter().map(|parent| &parent.changelog)
    }

    pub(super) fn split_new(&self, changelog: &Changelog, subject: Subject<'_>) -> Result<NewAndOld, Error> {
        let Subject { settings, facts, .. } = subject;
        let describe = |parent: &Parent, others: &[Change]| diff::describe(&parent.changelog, changelog, facts, others);
        let changes: Vec<_> = self.parents.iter().map(|parent| describe(parent, &[])).collect();
        let merge = match (&self.parents[..], &changes[..]) {
            ([first, _, ..], [_, others @ ..]) => Some(describe(first, others)),
            _ => None,
        };
        let change = merge.as_ref().or(changes.first());
        let findings = engine::findings(changelog, settings, facts, change)?;
        let mut is_old = vec![false; findings.len()];
        for (parent, change) in self.parents.iter().zip(&changes).filter(|_| !findings.is_empty()) {
            let new = parent.new_findings(changelog, subject, change, &findings);
            is_old.iter_mut().enumerate().for_each(|(index, is_old)| *is_old |= !new.contains(&index));
        }
        let mut split = NewAndOld { new: Vec::new(), old: Vec::new() };
        for (finding, is_old) in findings.into_iter().zip(is_old) {
            if is_old { &mut split.old } else { &mut split.new }.push(finding);
        }
        change.iter().for_each(|change| complete::offer(changelog, change, facts, &mut split.new));
        Ok(split)
    }
}

impl Parent {
    /// Its findings, for those of `head` to claim.
    fn known_findings<'h>(&self, head: &'h Changelog, subject: Subject<'_>) -> KnownFindings<'h> {
        let text = self.changelog.text();
        let keys = self.old_findings.get_or_init(|| match subject.text_findings(&self.changelog, false) {
            Ok(found) if !text.is_empty() => found.iter().map(|finding| FindingKey::of(finding, text)).collect(),
            // The change may be the one that brings a fragment within the limits.
            _ => Vec::new(),
        });
        KnownFindings::new(keys.iter().map(|key| (key.clone(), 1)), head)
    }

    /// The indices of the `findings` of `head` that it did not have.
    fn new_findings(
        &self,
        head: &Changelog,
        subject: Subject<'_>,
        change: &Change,
        findings: &[Finding],
    ) -> FxHashSet<usize> {
        let base = &self.changelog;
        let old_releases: FxHashSet<_> = base.releases.iter().map(|release| release.name(base.text())).collect();
        let mut known = self.known_findings(head, subject);
        // Text that was there is matched first, so that of two copies of a fault the one just written is reported.
        let (mut touched, mut untouched): (Vec<_>, Vec<_>) =
            (0..findings.len()).partition(|&index| change.touches(findings[index].node));
        untouched.retain(|&index| !known.take_match(&findings[index]));
        // A habit that shifts does not fault old text, but a release does change what some of that text means.
        let affected = LazyCell::new(|| affected(base, head, &old_releases));
        untouched.retain(|&index| {
            let finding = &findings[index];
            !known.take_moved(finding) && (!finding.learned || affected.any_overlaps(finding.span))
        });
        touched.retain(|&index| {
            let finding = &findings[index];
            !(known.take_match(finding) || (!old_releases.contains(&finding.release) && known.take_renamed(finding)))
        });
        touched.retain(|&index| !known.take_mended(&findings[index]));
        // An entry that is touched no longer counts towards the habits, which may be all that excused it.
        let mut old_entries = None;
        let mut is_only_mended = FxHashMap::default();
        touched.retain(|&index| {
            let entry = underlined_entry(&findings[index], head).filter(|_| findings[index].learned);
            entry.filter(|entry| !change.new_entries.any_overlaps(entry.span)).is_none_or(|entry| {
                let old_entries = old_entries.get_or_insert_with(|| openings(base));
                let find = || old_entries.take(outline(head, entry), entry.span.of(head.text())).is_some();
                !*is_only_mended.entry(entry.span.start()).or_insert_with(find)
            })
        });
        touched.into_iter().chain(untouched).collect()
    }
}

/// The untouched text that a change can make wrong: the headings of the sections that it published or emptied, and the
/// links of the releases that follow one that it made.
fn affected(base: &Changelog, head: &Changelog, old_releases: &FxHashSet<String>) -> Vec<Span> {
    let state = |changelog: &Changelog, section: &Section| {
        let (text, release) = (changelog.text(), changelog.release_of(section.name.start()));
        (release.map(|it| it.name(text)), section.name.of(text).to_owned(), changelog.document.is_blank(section.body))
    };
    let old_sections: FxHashSet<_> = base.sections.iter().map(|section| state(base, section)).collect();
    let sections = head.sections.iter().filter(|section| !old_sections.contains(&state(head, section)));
    let mut spans: Vec<_> = sections.map(|section| section.heading.span).collect();
    let releases = head.releases_newest_first();
    let is_new: Vec<_> = releases.iter().map(|release| !old_releases.contains(&release.name(head.text()))).collect();
    let following = releases.iter().zip(is_new.iter().skip(1)).filter(|(_, is_new)| **is_new);
    spans.extend(following.filter_map(|(release, _)| release.url));
    if is_new.contains(&true) {
        spans.extend(unreleased_urls(head));
    }
    merged(spans)
}

/// What mending a typo leaves as it is: how much an entry cites and credits, and how it ends.
type Outline = (usize, usize, Option<char>);

fn outline(changelog: &Changelog, entry: &Entry) -> Outline {
    let attributions = entry.attributions(changelog);
    let end = entry.span.of(changelog.text()).chars().next_back().filter(|last| !last.is_alphanumeric());
    (attributions.references.len(), attributions.credits.len(), end)
}

fn openings(changelog: &Changelog) -> Openings<Outline, ()> {
    let mut openings = Openings::new();
    changelog.entries.iter().for_each(|it| openings.insert(outline(changelog, it), it.span.of(changelog.text()), ()));
    openings
}
