//! The parts of a changelog in which a change can have made a local check fail.

use crate::changelog::diff::Change;
use crate::changelog::{Changelog, Convention, Release};
use crate::settings::Settings;
use crate::text::{Located, Sorted, Span};

/// The releases that are written otherwise than before, or read otherwise, as when a link has lost its definition.
pub(super) struct Scope {
    pub base: Vec<Span>,
    pub head: Vec<Span>,
}

impl Scope {
    /// Nothing if the change alters what a check of any node may look at: the releases' headings and dates, the text
    /// above them, or what holds for the whole file.
    pub fn of(change: &Change, head: &Changelog, settings: &Settings) -> Option<Self> {
        let base = &*change.base;
        let whole_file = |it: &Changelog| {
            let document = &it.document;
            (Convention::learn(it, &settings.pins).repository, document.definitions.is_empty(), document.has_includes)
        };
        let is_local = !head.releases.is_empty()
            && outline(base).eq(outline(head))
            && whole_file(base) == whole_file(head)
            // Whether such a comment silences anything depends on all that it reaches.
            && [base, head].iter().all(|it| !it.document.comments.iter().any(|comment| comment.body.of(it.text()).contains("changelint-disable")));
        let differ = |&(old, new): &(Span, Span)| {
            old.of(base.text()) != new.of(head.text())
                || counts(base, old) != counts(head, new)
                || !targets(base, old).eq(targets(head, new))
        };
        let (base, head) = is_local.then(|| parts(base).zip(parts(head)).filter(differ).unzip())?;
        Some(Self { base, head })
    }
}

fn outline(changelog: &Changelog) -> impl Iterator<Item = Option<&str>> {
    let preamble = changelog.releases.first().map(|first| Span::new(0, first.span().start()));
    let heading = |release: &Release| [Some(release.span()), release.date, release.unreleased];
    [preamble]
        .into_iter()
        .chain(changelog.releases.iter().flat_map(heading))
        .map(|span| Some(span?.of(changelog.text())))
}

/// The text above the first release, and then each release up to the next.
fn parts(changelog: &Changelog) -> impl Iterator<Item = Span> {
    let starts = changelog.releases.iter().map(|release| release.span().start());
    [0].into_iter()
        .chain(starts.clone())
        .zip(starts.chain([changelog.text().len()]))
        .map(|(start, end)| Span::new(start, end))
}

fn counts(changelog: &Changelog, part: Span) -> [usize; 4] {
    let Changelog { sections, entries, references, credits, .. } = changelog;
    [
        sections.starting_in(part).len(),
        entries.starting_in(part).len(),
        references.starting_in(part).len(),
        credits.starting_in(part).len(),
    ]
}

/// Where the links by reference lead, which is written elsewhere.
fn targets(changelog: &Changelog, part: Span) -> impl Iterator<Item = Option<&str>> {
    let document = &changelog.document;
    let urls = document.links.starting_in(part).iter().filter(|link| link.key.is_some()).map(|link| Some(link.url));
    urls.chain(document.cross_references.starting_in(part).iter().map(|it| it.target))
        .map(|span| Some(span?.of(&document.text)))
}
