//! What a link is compared with: the file's anchors, its releases, and the neighbours that it may be a copy of.

use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};

use super::citation::{Citation, IdKind, Reference, UrlTarget};
use super::model::{Changelog, Entry};
use super::names::words;
use super::release::{Release, Version};
use crate::syntax::{Document, HeadingForm, Place, rendered_heading};
use crate::text::{Sorted, Span, alphanumerics, located};

/// How many headings are searched for one that a broken link meant. It keeps the work linear.
const MOST_SEARCHED: usize = 2000;

pub(crate) struct Anchors {
    /// Each heading's title, with the anchor that GitHub gives it.
    headings: Vec<(String, String)>,
    exact: FxHashSet<String>,
    /// The same without punctuation, on which renderers differ.
    loose: FxHashSet<String>,
}

impl Anchors {
    pub fn new(document: &Document) -> Self {
        let in_paragraphs = document.paragraphs.iter().filter(|it| it.place == Place::Heading).map(|it| it.span);
        let others =
            document.headings.iter().filter(|it| !matches!(it.form, HeadingForm::Hashes | HeadingForm::Underlined));
        let mut titles: Vec<Span> = in_paragraphs.chain(others.map(|heading| heading.content)).collect();
        titles.sort_unstable();
        let mut uses = FxHashMap::default();
        let anchored = |span: Span| {
            let has_definitions = document.links.starting_in(span).iter().any(|link| link.key.is_some());
            let mut title = rendered_heading(span.of(&document.text), has_definitions);
            // A broken link in a heading is reported there, and not again at each link to the heading.
            title.truncate(title.find("](").unwrap_or(title.len()));
            let slug = slug(&title);
            let earlier = uses.entry(slug.clone()).and_modify(|count| *count += 1).or_insert(0_usize);
            (title.trim().replace('[', ""), if *earlier == 0 { slug } else { format!("{slug}-{earlier}") })
        };
        let headings: Vec<_> = titles.iter().copied().map(anchored).collect();
        let written =
            document.tags.iter().map(|tag| tag.span).chain(titles).flat_map(|it| stated_ids(it.of(&document.text)));
        let lines = document.lines.iter().map(|line| line.of(&document.text));
        // MyST's `(name)=`
        let labels = lines.clone().filter_map(|line| line.strip_prefix('(')?.strip_suffix(")="));
        let footnotes = lines.filter_map(|line| Some(line.strip_prefix("[^")?.split_once("]:")?.0));
        let footnotes =
            footnotes.flat_map(|name| ["fn", "fnref"].map(|start| format!("{start}-{name}").to_lowercase()));
        let slugs = headings.iter().map(|(_, slug)| slug.clone());
        let exact: FxHashSet<_> = slugs.chain(written.chain(labels).map(str::to_lowercase)).chain(footnotes).collect();
        Self { loose: exact.iter().map(|anchor| alphanumerics(anchor)).collect(), exact, headings }
    }

    pub fn has(&self, anchor: &str) -> bool {
        self.exact.contains(anchor.to_lowercase().trim_start_matches("user-content-"))
    }

    pub fn has_but_for_punctuation(&self, anchor: &str) -> bool {
        self.loose.contains(&alphanumerics(anchor))
    }

    /// The anchor of the first heading that starts with the whole words of `label`.
    pub fn of_title(&self, label: &str) -> Option<&str> {
        let starts = |title: &str| {
            let rest = title.trim_start_matches('v').strip_prefix(label.trim_start_matches('v'));
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', ']', ':']))
        };
        self.headings.iter().take(MOST_SEARCHED).find(|(title, _)| starts(title)).map(|(_, anchor)| anchor.as_str())
    }
}

/// GitHub keeps the characters of words, among which are combining marks, and so the selector in an emoji such as ⚠️.
fn slug(title: &str) -> String {
    let is_kept = |&c: &char| regex_syntax::is_word_character(c) || matches!(c, '-' | ' ');
    title.to_lowercase().chars().filter(is_kept).map(|c| if c == ' ' { '-' } else { c }).collect()
}

/// The names in `id="a"`, `name='a'` and `{#a}`.
fn stated_ids(text: &str) -> impl Iterator<Item = &str> {
    let starts = [" id=", " name=", "{#", "{ #"].into_iter().filter_map(|lead| Some(text.split_once(lead)?.1));
    starts.filter_map(|rest| rest.trim_start_matches(['"', '\'']).split(['"', '\'', ' ', '>', '}']).next())
}

pub(crate) struct Comparison {
    /// The URL.
    pub span: Span,
    /// The version that the heading or the definition's label names. Absent for unreleased changes.
    pub version: Option<Span>,
    pub base: Option<Span>,
    pub head: Span,
    /// The release that comes between the base and this one, and that no branch could have left out.
    pub skipped: Option<Span>,
    /// How the file spells the tag of this version where it is the base of another comparison.
    pub head_as_base: Option<Span>,
}

located!(Comparison);

impl Changelog {
    pub fn comparisons(&self) -> Vec<Comparison> {
        let text = self.text();
        let mut comparisons: Vec<_> =
            self.release_urls().filter_map(|(version, url)| self.comparison(version, url)).collect();
        if comparisons.is_empty() {
            return comparisons;
        }
        comparisons.sort_by_key(|comparison| comparison.span);
        let version_of = |tag: Span| Version::find(tag.of(text)).map(|(_, version)| version);
        // Where packages share the file, the tags of one say nothing of another's.
        let is_shared =
            are_several(comparisons.iter().filter(|it| it.version.is_some()).map(|it| package_of(it.head.of(text))));
        let package = |tag: Span| if is_shared { package_of(tag.of(text)) } else { "" };
        comparisons
            .iter_mut()
            .for_each(|it| _ = it.base.take_if(|base| it.version.is_some() && package(*base) != package(it.head)));
        let bases = comparisons.iter().filter_map(|comparison| comparison.base);
        let spellings: FxHashSet<_> = bases.clone().map(|base| base.of(text)).collect();
        let bases: FxHashMap<_, _> =
            bases.filter_map(|base| Some(((package(base), version_of(base)?.sort_key()), base))).collect();
        let published =
            self.releases.iter().filter(|it| it.unreleased.is_none() && it.package.is_none() && !it.is_yanked(text));
        let mut finals: Vec<_> =
            published.filter_map(|it| it.parsed_version(text)).filter(|it| it.suffix.is_empty()).collect();
        finals.sort_by_cached_key(Version::sort_key);
        let tags: FxHashMap<_, _> = comparisons.iter().filter_map(|it| Some((it.version?, it.head))).collect();
        let mut by_package: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for version in finals {
            let tag = tags.get(&Span::locate(text, version.text));
            by_package.entry(tag.map_or("", |tag| package(*tag))).or_default().push(version);
        }
        for comparison in &mut comparisons {
            let own = comparison.version.and_then(version_of);
            let is_a_base = spellings.contains(comparison.head.of(text));
            comparison.head_as_base = own.and_then(|own| {
                bases
                    .get(&(package(comparison.head), own.sort_key()))
                    .copied()
                    .filter(|base| !is_a_base && !is_same_tag(base.of(text), comparison.head.of(text)))
                    .or(is_a_base.then_some(comparison.head))
            });
            let base = comparison.base.and_then(|base| Some((by_package.get(package(base))?, version_of(base)?)));
            comparison.skipped = base
                .and_then(|(finals, base)| skipped(finals, base, own))
                .map(|version| Span::locate(text, version.text));
        }
        comparisons
    }

    /// Each URL that stands for a release, with the version that it stands for.
    fn release_urls(&self) -> impl Iterator<Item = (Option<Span>, Span)> {
        let (text, document) = (self.text(), &self.document);
        let defined = document.definitions.iter().filter_map(move |definition| {
            let label = definition.label.of(text);
            let version =
                Version::read(label.trim_start_matches('v')).filter(|it| it.is_dotted() && label.ends_with(it.text));
            (version.is_some() || label.eq_ignore_ascii_case("unreleased"))
                .then(|| (version.map(|it| Span::locate(text, it.text)), definition.url))
        });
        let single =
            self.releases.iter().filter(|it| it.version == it.versions && it.version.xor(it.unreleased).is_some());
        let inline = single.flat_map(move |release| {
            let in_heading = release.url.filter(|url| release.heading.span.contains(*url));
            in_heading.into_iter().chain(self.full_changelog_url(release)).map(|url| (release.version, url))
        });
        defined.chain(inline)
    }

    /// Where the "Full Changelog" link in a release's notes leads.
    pub fn full_changelog_url(&self, release: &Release) -> Option<Span> {
        let text = self.text();
        let is_full = |label: &str| label.get(..14).is_some_and(|start| start.eq_ignore_ascii_case("full changelog"));
        let full = self.document.links.starting_in(release.body).iter().find(|link| match link.label {
            Some(label) => link.key.is_none() && is_full(label.of(text)),
            None => is_full(link.span.before(text, 24).trim_start_matches(['*', '('])),
        });
        full.map(|link| link.url)
    }

    fn comparison(&self, version: Option<Span>, url: Span) -> Option<Comparison> {
        let (text, address) = (self.text(), self.address(url)?);
        let (base, head) = match address.target {
            UrlTarget::Compare { base, head } => (Some(Span::locate(text, base)), head),
            UrlTarget::Tag(tag) => (None, tag),
            _ => return None,
        };
        let own = version.and_then(|version| Version::read(version.of(text)));
        let is_series = own.is_some_and(|own| own.suffix.eq_ignore_ascii_case(".x"));
        let is_branch = is_series || own.is_some_and(|own| is_branch_of(head, &own, address.route == Some("tree")));
        let head = Span::locate(text, head);
        (!is_branch).then_some(Comparison { span: url, version, base, head, skipped: None, head_as_base: None })
    }
}

/// What precedes the version in `tag`, without a `v` or a separator.
fn package_of(tag: &str) -> &str {
    let prefix = Version::find(tag).map_or("", |(prefix, _)| prefix);
    prefix.trim_end_matches('v').trim_end_matches("%40").trim_end_matches("%2F").trim_end_matches(['-', '_', '@', '/'])
}

/// Whether more than one of the `packages` has a name. One alone is a project that has changed how it spells its tags.
fn are_several<'t>(packages: impl Iterator<Item = &'t str>) -> bool {
    let mut named = packages.filter(|name| !name.is_empty());
    named.next().is_some_and(|first| named.any(|other| other != first))
}

/// Whether `name`, such as `release-1.2` or `1.x`, is the branch of the series that `own` belongs to.
fn is_branch_of(name: &str, own: &Version<'_>, is_browsed: bool) -> bool {
    Version::find(name).is_some_and(|(prefix, series)| {
        let is_named_so = series.suffix.starts_with(['.', '-']) || words(prefix).any(|word| word.len() > 1);
        series.is_series_of(own) && series.text != own.text && (is_browsed || is_named_so)
    })
}

/// Patches of an older series may live on a branch of their own, so only the series' first release counts.
fn skipped<'t>(finals: &[Version<'t>], base: Version<'_>, own: Option<Version<'_>>) -> Option<Version<'t>> {
    let earlier =
        &finals[..own.map_or(finals.len(), |own| finals.partition_point(|it| it.sort_key() < own.sort_key()))];
    let previous = *earlier.last()?;
    let first_of_series = earlier[earlier.partition_point(|it| it.series() < previous.series())];
    let is_direct = own.is_none_or(|own| own.series() == previous.series());
    (base < if is_direct { previous } else { first_of_series }).then_some(previous)
}

/// A URL may write `@` and `/` as they are, or encoded.
fn is_same_tag(one: &str, other: &str) -> bool {
    percent_decode_str(one).eq(percent_decode_str(other))
}

/// How many references to each side are searched for the one that was copied.
const REACH: usize = 40;
/// How many of them show which numbers belong here.
const NEAREST: usize = 3;

/// One of the two places where a link names a change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Half {
    Label,
    Url,
}

impl Half {
    fn of(self, reference: &Reference) -> Option<Citation> {
        if self == Self::Label { reference.in_label } else { reference.in_url }
    }
}

impl Changelog {
    /// The only half of `reference` that a neighbouring link has too.
    pub fn shared_half(&self, reference: &Reference) -> Option<Half> {
        let id = |half: Half, reference: &Reference| Some(half.of(reference)?.id.of(self.text()));
        let [before, after] = self.beside(reference)?;
        let links = before.iter().chain(after).filter(|other| other.url.is_some() && other.url != reference.url);
        only(|half| links.clone().any(|other| id(half, other).is_some() && id(half, other) == id(half, reference)))
    }

    /// The half of `reference` whose number fits worse among those of its neighbours, if one clearly does.
    pub fn outlying_half(&self, reference: &Reference) -> Option<Half> {
        let number = |citation: Option<Citation>| {
            let digits = citation.filter(|it| it.kind != IdKind::Hash)?.id.of(self.text()).rsplit('-').next()?;
            digits.parse::<u64>().ok()
        };
        let [before, after] = self.beside(reference)?;
        let of_other = |other: &Reference| number(other.citation()).filter(|_| other.url != reference.url);
        let above: Vec<_> = before.iter().rev().filter_map(of_other).take(NEAREST).collect();
        let below: Vec<_> = after.iter().filter_map(of_other).take(NEAREST).collect();
        let (label, url) = (number(reference.in_label)?, number(reference.in_url)?);
        let own = |half| if half == Half::Label { label } else { url };
        let keeps_order = |half| {
            let numbers: Vec<_> = above.iter().rev().copied().chain([own(half)]).chain(below.iter().copied()).collect();
            numbers.len() > 2 && (numbers.is_sorted() || numbers.iter().rev().is_sorted())
        };
        let distance = |half| above.iter().chain(&below).map(|other| other.abs_diff(own(half))).min().unwrap_or(0);
        let nearer = distance(Half::Label).min(distance(Half::Url));
        only(|half| !keeps_order(half)).or_else(|| only(|half| distance(half) / 4 > nearer))
    }

    fn beside(&self, reference: &Reference) -> Option<[&[Reference]; 2]> {
        let (before, rest) = self.references.split_at(self.references.last_from(reference.span.start())?);
        Some([&before[before.len().saturating_sub(REACH)..], &rest[1..rest.len().min(REACH + 1)]])
    }

    pub fn release_before(&self, index: usize) -> Option<&Release> {
        self.releases.get(if self.is_oldest_first { index.checked_sub(1)? } else { index + 1 })
    }

    /// The entries of a release that the release before it has too, in the same words and with the same commit.
    pub fn repeated_entries(&self, index: usize) -> Vec<Span> {
        let commit = |entry: &Entry| {
            // A commit that the text only mentions, as a known issue does, is not the entry's own.
            let is_own = |it: &&Reference| {
                it.span.start() - entry.span.start() <= 1
                    || it.span.before(self.text(), 2).trim_end().ends_with(['(', '['])
                    || entry.span.end() <= it.span.end() + 2
            };
            let mut citations =
                entry.attributions(self).references.iter().filter(is_own).filter_map(Reference::citation);
            citations.find(|it| it.kind == IdKind::Hash).map(|it| it.id.of(self.text()))
        };
        let committed = |release: &Release| {
            self.entries.starting_in(release.body).iter().filter_map(move |entry| Some((commit(entry)?, entry)))
        };
        let older: FxHashMap<_, _> = self.release_before(index).into_iter().flat_map(committed).collect();
        let is_repeat = |(commit, entry): &(&str, &Entry)| {
            older
                .get(commit)
                .is_some_and(|older| older.span.len() == entry.span.len() && older.summary(self) == entry.summary(self))
        };
        committed(&self.releases[index]).filter(is_repeat).map(|(_, entry)| entry.span).collect()
    }
}

fn only(holds: impl Fn(Half) -> bool) -> Option<Half> {
    match (holds(Half::Label), holds(Half::Url)) {
        (true, false) => Some(Half::Label),
        (false, true) => Some(Half::Url),
        _ => None,
    }
}
