//! Links from a release to its tag, or to the changes since the release before.

use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::changelog::citation::UrlTarget;
use crate::changelog::model::Changelog;
use crate::changelog::release::{Release, Version};
use crate::changelog::words::words;
use crate::text::{Sorted, Span, located};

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
        let bases = comparisons.iter().filter_map(|comparison| comparison.base);
        let spellings: FxHashSet<_> = bases.clone().map(|base| base.of(text)).collect();
        let bases: FxHashMap<_, _> = bases.filter_map(|base| Some((version_of(base)?.sort_key(), base))).collect();
        let published =
            self.releases.iter().filter(|it| it.unreleased.is_none() && it.package.is_none() && !it.is_yanked(text));
        let mut finals: Vec<_> =
            published.filter_map(|it| it.parsed_version(text)).filter(|it| it.suffix.is_empty()).collect();
        finals.sort_by_cached_key(Version::sort_key);
        for comparison in &mut comparisons {
            let own = comparison.version.and_then(version_of);
            let is_a_base = spellings.contains(comparison.head.of(text));
            comparison.head_as_base = own.and_then(|own| {
                bases
                    .get(&own.sort_key())
                    .copied()
                    .filter(|base| !is_a_base && !is_same_tag(base.of(text), comparison.head.of(text)))
                    .or(is_a_base.then_some(comparison.head))
            });
            let base = comparison.base.and_then(version_of);
            comparison.skipped =
                base.and_then(|base| skipped(&finals, base, own)).map(|version| Span::locate(text, version.text));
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
