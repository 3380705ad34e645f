//! Tells the findings that a change brought from those that its base had.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::engine::{Engine, NewAndOld};
use super::identity::{quoted, underlined_block, unreleased_urls};
use super::loaded::Loaded;
use crate::changelog::diff::{Change, Lineage, pair_off};
use crate::changelog::{Changelog, Convention, Entry, Release, Section};
use crate::error::Error;
use crate::finding::{Finding, Severity};
use crate::rule::Rule;
use crate::settings::Settings;
use crate::text::{Located, Sorted, Span, merged};

/// How much of its line to each side shows that a finding stands in the same words.
const REACH: usize = 200;

/// A longer entry is not searched for the words of each of its findings.
const LONGEST_SEARCHED: usize = 4000;

/// An entry or a heading, by its index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Block {
    Entry(usize),
    Heading(usize),
}

/// A finding, and all by which it can be known in another version.
struct Sighting<'f> {
    finding: &'f Finding,
    /// What it underlines. Empty if that is a whole entry or line, which is still the same once it is reworded.
    gist: String,
    line: &'f str,
    block: Option<Block>,
}

/// The findings of a changelog that has a base. Outside any `scope`, only the checks that compare nodes look.
pub(super) fn split(engine: Engine<'_>, loaded: &Loaded, scope: Option<&Scope>) -> Result<NewAndOld, Error> {
    let head = &*loaded.head.changelog;
    let mut context = engine.context(head, loaded.change());
    context.scope = scope.map(|scope| &scope.head[..]);
    let findings = engine.findings(context)?;
    let mut is_new = vec![true; findings.len()];
    for change in &loaded.changes[..loaded.parents().len()] {
        let explain = |rules: &FxHashSet<&str>| {
            let mut context = engine.context(&change.base, None);
            context.scope = scope.map(|scope| &scope.base[..]);
            // The change may be the one that brings the file within the limits.
            engine
                .findings_of(context, |rule: &Rule| rules.iter().any(|name| engine.bears_on(rule, name)))
                .unwrap_or_default()
        };
        let own = brought_by(change, head, &findings, explain);
        is_new.iter_mut().enumerate().for_each(|(index, is_new)| *is_new &= own.contains(&index));
    }
    let mut is_new = is_new.into_iter();
    let (new, old) = findings.into_iter().partition(|_| is_new.next() == Some(true));
    Ok(NewAndOld { new, old })
}

/// The indices of the `findings` that the base did not have. `explain` gives those that some rules have in the base.
fn brought_by(
    change: &Change,
    head: &Changelog,
    findings: &[Finding],
    explain: impl FnOnce(&FxHashSet<&str>) -> Vec<Finding>,
) -> FxHashSet<usize> {
    let base = &*change.base;
    let old_releases = LazyCell::new(|| FxHashSet::from_iter(base.release_names()));
    let affected = LazyCell::new(|| affected(base, head, &old_releases));
    // A habit that shifts does not fault old text, but a release does change what some of that text means.
    let may_be_new = |it: &Finding| !it.learned || change.touches(it.node) || affected.any_overlaps(it.span);
    let rules: FxHashSet<_> = findings.iter().filter(|it| may_be_new(it)).map(Finding::rule).collect();
    // Where nothing was taken away, no old fault can have gone into a new entry.
    let may_be_old = |it: &&Finding| !(change.only_adds && change.new_entries.holding(it.span.start()).is_some());
    let doubted: FxHashSet<_> =
        findings.iter().filter(may_be_old).filter(|it| may_be_new(it)).map(Finding::rule).collect();
    let old_findings = if doubted.is_empty() || base.text().is_empty() { Vec::new() } else { explain(&doubted) };
    let old: Vec<_> = old_findings.iter().map(|finding| Sighting::of(finding, base)).collect();
    let new = findings.iter().enumerate().filter(|(_, it)| rules.contains(it.rule()));
    let mut new: Vec<_> = new.map(|(index, finding)| (index, Sighting::of(finding, head))).collect();
    // Of two copies of a fault, the one just written is reported.
    new.sort_by_key(|(_, it)| change.touches(it.finding.node));
    let (mut old, mut new): (Vec<_>, Vec<_>) =
        (old.iter().collect(), new.iter().map(|(index, it)| (*index, it)).collect());

    // Its own entry or heading had it.
    let before = |it: &Sighting<'_>| match it.block? {
        Block::Entry(index) if it.gist.is_empty() && matches!(change.entries[index], Lineage::Replaced(_)) => None,
        Block::Entry(index) => change.entries[index].in_base().map(Block::Entry),
        Block::Heading(index) => change.headings[index].in_base().map(Block::Heading),
    };
    pair_off(&mut old, &mut new, |it| Some((it.fault(), it.block?)), |(_, it)| Some((it.fault(), before(it)?)));
    // Its own words had it, whatever they were a part of then.
    pair_off(&mut old, &mut new, |it| Some((it.fault(), it.line)), |(_, it)| Some((it.fault(), it.line)));
    // Its release had it, in text that is no entry, or in an entry that has since gone into an old one.
    let lasting = head.lasting_names();
    let release = |name: &String| {
        (name.is_empty() || (lasting.contains(name) && old_releases.contains(name))).then(|| name.clone())
    };
    let entries = change.entries.iter().filter_map(|it| it.in_base().map(Block::Entry));
    let headings = change.headings.iter().filter_map(|it| it.in_base().map(Block::Heading));
    let surviving: FxHashSet<_> = entries.chain(headings).collect();
    old.retain(|it| it.block.is_none_or(|block| !surviving.contains(&block)));
    let is_in_new_entry = |it: &Sighting<'_>| change.new_entries.holding(it.finding.span.start()).is_some();
    pair_off(
        &mut old,
        &mut new,
        |it| (!matches!(it.block, Some(Block::Entry(_)))).then(|| (it.fault(), release(&it.finding.release))),
        |(_, it)| Some((it.fault(), release(&it.finding.release))),
    );
    // Words can go from one entry into another, but the fault of a whole entry goes with it.
    let is_own = |it: &Sighting<'_>| is_in_new_entry(it) || (it.gist.is_empty() && before(it).is_some());
    pair_off(
        &mut old,
        &mut new,
        |it| Some((it.fault(), release(&it.finding.release))),
        |(_, it)| (!is_own(it)).then(|| (it.fault(), release(&it.finding.release))),
    );
    // An entry that is touched no longer counts towards the habits, which may be all that excused it.
    let is_only_mended = |it: &Sighting<'_>| match it.block {
        Some(Block::Entry(index)) if it.finding.learned && !is_in_new_entry(it) => {
            let (Lineage::Kept(old) | Lineage::Edited(old)) = change.entries[index] else { return false };
            let (old, new) = (&base.entries[old], &head.entries[index]);
            (it.gist.is_empty() || (old.span.len() <= LONGEST_SEARCHED && old.span.of(base.text()).contains(&it.gist)))
                && outline(base, old) == outline(head, new)
        }
        // Another day or number leaves a heading's form as it was.
        Some(Block::Heading(index)) if it.finding.learned && it.finding.severity == Severity::Note => {
            let form = |file: &Changelog, at: usize| {
                file.headings[at].span.of(file.text()).replace(|c: char| c.is_ascii_digit(), "0")
            };
            change.headings[index].in_base().is_some_and(|old| form(base, old) == form(head, index))
        }
        _ => false,
    };
    // The words are the base's, and so is what they lack. Only the markup is new.
    let is_in_old_words = |it: &Sighting<'_>| {
        let is_word = !it.gist.is_empty() && it.gist.chars().all(|c| c.is_alphanumeric() || "-_' ".contains(c));
        matches!(it.block, Some(Block::Entry(index)) if change.entries[index] == Lineage::Recast)
            && (it.finding.learned || is_word)
    };
    new.retain(|(_, it)| may_be_new(it.finding) && !is_only_mended(it) && !is_in_old_words(it));
    new.into_iter().map(|(index, _)| index).collect()
}

impl<'f> Sighting<'f> {
    fn of(finding: &'f Finding, changelog: &'f Changelog) -> Self {
        let (text, start) = (changelog.text(), Span::empty(finding.span.start()));
        let line =
            Span::new(start.start() - start.before(text, REACH).len(), start.end() + start.after(text, REACH).len());
        let heading = || changelog.headings.holding(start.start()).map(Block::Heading);
        Self {
            finding,
            gist: if underlined_block(finding, changelog).is_some() { String::new() } else { quoted(finding, text) },
            line: line.widened(text).of(text).trim_start_matches([' ', '\t', '-', '*', '+', '>', '#']),
            block: changelog.entry_around(start.start()).map(Block::Entry).or_else(heading),
        }
    }

    fn fault(&self) -> (&str, &str) {
        (self.finding.rule(), &self.gist)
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

/// What mending a typo leaves as it is: how much an entry cites, links and credits, and how it ends.
fn outline(changelog: &Changelog, entry: &Entry) -> ([usize; 3], Option<char>) {
    let attributions = entry.attributions(changelog);
    let end = entry.span.of(changelog.text()).chars().next_back().filter(|last| !last.is_alphanumeric());
    let links = changelog.document.links.starting_in(entry.span);
    ([attributions.references.len(), links.len(), attributions.credits.len()], end)
}

/// The releases that are written otherwise than before, or read otherwise, as when a link has lost its definition.
pub(super) struct Scope {
    pub base: Vec<Span>,
    pub head: Vec<Span>,
}

impl Scope {
    /// Nothing if the change alters what a check of any node may look at: the releases' headings and dates, the text
    /// above them, or what holds for the whole file. A house rule may look at the change itself from any node.
    pub fn of(change: &Change, head: &Changelog, settings: &Settings) -> Option<Self> {
        let base = &*change.base;
        let whole_file = |it: &Changelog| {
            let document = &it.document;
            (Convention::learn(it, &settings.pins).repository, document.definitions.is_empty(), document.has_includes)
        };
        let is_local = !head.releases.is_empty()
            && settings.rules.iter().all(|rule| rule.is_built_in())
            && frame(base).eq(frame(head))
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

fn frame(changelog: &Changelog) -> impl Iterator<Item = Option<&str>> {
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
