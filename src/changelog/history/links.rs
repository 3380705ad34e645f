//! The links that making a release changes: its own, and that of the unreleased changes.

use super::plan::PlannedRelease;
use super::spelling::TagName;
use super::tags::Tagging;
use crate::changelog::citation::{Address, UrlTarget};
use crate::changelog::model::Changelog;
use crate::changelog::release::{Release, Version};
use crate::facts::{Plan, Tag};
use crate::syntax::Format;
use crate::text::{Sorted, Span, with_replaced};

pub(crate) struct ReleaseLink {
    /// The URL, or where there is none the name in the heading.
    pub span: Span,
    pub name: String,
    pub url: Option<Span>,
    /// The URL itself, if that is right.
    pub expected: String,
    /// The edit that writes it. A link by reference takes two in turn: the brackets, and then the definition.
    pub place: Span,
    pub correction: String,
}

/// A URL that opens a tag, or compares two revisions.
#[derive(Clone, Copy)]
struct TagUrl<'t> {
    text: &'t str,
    base: Option<&'t str>,
    head: &'t str,
}

struct Linker<'c> {
    changelog: &'c Changelog,
    tagging: &'c Tagging,
    tags: &'c [Tag],
    /// The lower versions of the planned release's package, highest first.
    earlier: Vec<(usize, Version<'c>)>,
}

impl PlannedRelease {
    /// In the order of the text. Empty where the changelog does not link its releases to a forge.
    pub fn links(&self, changelog: &Changelog, plan: &Plan, tagging: &Tagging, tags: &[Tag]) -> Vec<ReleaseLink> {
        let Some(own) = self.release else { return Vec::new() };
        let packages = changelog.releases_by_package();
        let Some(package) = packages.iter().find(|it| it.iter().any(|(index, _)| *index == own)) else { return vec![] };
        let earlier = package.iter().take_while(|(index, _)| *index != own).copied().collect::<Vec<_>>();
        let is_highest = earlier.len() + 1 == package.len();
        let linker = Linker { changelog, tagging, tags, earlier: earlier.into_iter().rev().collect() };
        let is_open = |it: &&Release| it.unreleased.is_some() && it.version.is_none();
        let unreleased = changelog.releases.iter().filter(is_open).find(|it| self.is_followed_by(changelog, it));
        let tag = linker.planned_tag(own, plan, unreleased);
        let mut links = Vec::from_iter(linker.own_link(own, &tag, unreleased));
        links.extend(unreleased.filter(|_| is_highest).and_then(|it| linker.unreleased_link(it, own, &tag)));
        links.sort_by_key(|link| link.span);
        links
    }
}

impl<'c> Linker<'c> {
    fn url(&self, release: &Release) -> Option<TagUrl<'c>> {
        let text = release.url?.of(self.changelog.text());
        match Address::parse(text)?.target {
            UrlTarget::Compare { base, head } => Some(TagUrl { text, base: Some(base), head }),
            UrlTarget::Tag(head) if text.contains("/tree/") && self.is_branch(head, release) => None,
            UrlTarget::Tag(head) => Some(TagUrl { text, base: None, head }),
            _ => None,
        }
    }

    /// A branch such as `main` or `release-1.2` has fewer numbers than the release that is made from it.
    fn is_branch(&self, revision: &str, release: &Release) -> bool {
        let stops = |version: Version<'_>| version.text.trim_end_matches(version.suffix).matches('.').count();
        TagName::read(revision).map(|name| stops(name.version))
            < release.parsed_version(self.changelog.text()).map(stops)
    }

    fn tag(&self, release: usize) -> Option<&'c Tag> {
        self.tagging.own_tag(release).map(|index| &self.tags[index])
    }

    /// The name of a release's tag, from the repository or else from its link.
    fn known_tag(&self, release: usize) -> Option<TagName<'c>> {
        let (written, text) = (&self.changelog.releases[release], self.changelog.text());
        let name = self.tag(release).map(|tag| tag.name.as_str()).or_else(|| Some(self.url(written)?.head));
        TagName::read(name?).filter(|name| Some(name.version) == written.parsed_version(text))
    }

    /// The tag that it has, or the one that both the user and its link name, or else one spelt as the last was.
    fn planned_tag(&self, own: usize, plan: &Plan, unreleased: Option<&Release>) -> String {
        let release = &self.changelog.releases[own];
        let is_agreed = |url: &TagUrl<'_>| url.head == plan.name && plan.name.starts_with(|c: char| !c.is_numeric());
        let certain =
            self.tag(own).map(|tag| tag.name.as_str()).or(self.url(release).filter(is_agreed).map(|it| it.head));
        let model = self.earlier.iter().find_map(|(index, _)| self.known_tag(*index)).or(self.known_tag(own));
        let model = model.or_else(|| TagName::read(self.url(unreleased?)?.base?));
        // A version alone does not say whether the tag has `1.2` or `1.2.0`.
        let named = TagName::read(&plan.name).filter(|name| !name.prefix.is_empty()).or(self.known_tag(own));
        let version = named.map(|name| name.version).or(release.parsed_version(self.changelog.text()));
        let spelt = model.zip(version).map(|(model, version)| [model.prefix, version.text].concat());
        certain.map(str::to_owned).or(spelt).unwrap_or_else(|| plan.name.clone())
    }

    fn own_link(&self, own: usize, tag: &str, unreleased: Option<&Release>) -> Option<ReleaseLink> {
        let (release, name) = (&self.changelog.releases[own], TagName::read(tag)?);
        let previous = self.earlier.first().map(|&(index, version)| {
            let known = self.known_tag(index).unwrap_or(TagName { version, ..name });
            [known.prefix, known.version.text].concat()
        });
        if release.url.is_some() {
            let url = self.url(release)?;
            let base = url.base.filter(|base| self.may_start_from(base, name.version)).or(previous.as_deref());
            return self.rewritten(release, url.with(base, tag));
        }
        let model = &self.changelog.releases[self.earlier.first()?.0];
        // The first release has nothing to compare with, so its link does not show the form of the next.
        let comparison =
            unreleased.and_then(|it| self.url(it)).filter(|it| it.base.is_some() && self.earlier.len() == 1);
        let url = self.url(model).map(|url| comparison.unwrap_or(url))?;
        self.added(release, model, url.with(previous.as_deref(), tag))
    }

    fn unreleased_link(&self, unreleased: &Release, own: usize, tag: &str) -> Option<ReleaseLink> {
        if unreleased.url.is_some() {
            let url = self.url(unreleased).filter(|url| url.base.is_some())?;
            return self.rewritten(unreleased, url.with(Some(tag), url.head));
        }
        let model = &self.changelog.releases[own];
        let url = self.url(model).filter(|url| url.base.is_some() && unreleased.link.is_some())?;
        self.added(unreleased, model, url.with(Some(tag), "HEAD"))
    }

    /// Whether a comparison from `base` leaves out no more than candidates, and releases that HEAD may not have.
    fn may_start_from(&self, base: &str, own: Version<'_>) -> bool {
        let Some(start) = TagName::read(base).filter(|start| start.version.sort_key() < own.sort_key()) else {
            return false;
        };
        let has_tags = self.earlier.iter().any(|(index, _)| self.tag(*index).is_some());
        self.earlier.iter().filter(|(_, version)| version.sort_key() >= start.version.sort_key()).all(
            |&(index, version)| {
                if version == start.version {
                    return self.known_tag(index).is_none_or(|known| known.prefix == start.prefix);
                }
                let may_be_on_a_branch = version.bump() == "patch" && version.series() != own.series();
                let is_reached = self.tag(index).map_or(!has_tags && !may_be_on_a_branch, |tag| tag.is_reached);
                !is_reached
                    || !version.suffix.is_empty()
                    || self.changelog.releases[index].is_yanked(self.changelog.text())
            },
        )
    }

    fn rewritten(&self, release: &Release, expected: String) -> Option<ReleaseLink> {
        let (span, name) = (release.url?, release.name(self.changelog.text()));
        Some(ReleaseLink { span, name, url: Some(span), correction: expected.clone(), expected, place: span })
    }

    /// A link in the form of `model`'s.
    fn added(&self, release: &Release, model: &Release, expected: String) -> Option<ReleaseLink> {
        let (text, document) = (self.changelog.text(), &self.changelog.document);
        let with_v =
            |version: Span| Span::new(version.start() - usize::from(version.before(text, 1) == "v"), version.end());
        let span = release.link.or(release.version.map(with_v)).filter(|_| document.format != Format::Rst)?;
        let bracket = document.brackets.starting_in(span).first();
        let label = bracket.map_or(Some(span), |bracket| bracket.key())?.of(text);
        let definition = document.definitions.holding(model.url?.start()).map(|it| document.definitions[it].span);
        let (place, correction) = match definition {
            None => (span, format!("[{label}]({expected})")),
            Some(_) if bracket.is_none() => (span, format!("[{label}]")),
            Some(at) if self.changelog.is_oldest_first => (Span::empty(at.end()), format!("\n[{label}]: {expected}")),
            Some(at) => (Span::empty(at.start()), format!("[{label}]: {expected}\n")),
        };
        Some(ReleaseLink { span, name: release.name(text), url: None, expected, place, correction })
    }
}

impl TagUrl<'_> {
    /// The same URL with other revisions. Bitbucket writes the head first.
    fn with(&self, base: Option<&str>, head: &str) -> String {
        with_replaced(self.text, self.base.zip(base).into_iter().chain([(self.head, head)]))
    }
}
