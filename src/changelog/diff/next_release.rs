//! Where new entries go, and the edits that put them there, with any heading that is missing.

use super::change::Change;
use super::restoration::insert;
use crate::changelog::convention::{NewSection, Threshold, Title};
use crate::changelog::entry::numbers;
use crate::changelog::model::{Changelog, Entry, Role};
use crate::changelog::names;
use crate::changelog::release::{Release, Section};
use crate::finding::Fix;
use crate::syntax::Item;
use crate::text::{Located, Sorted, Span};

/// How many sections below a model show where a new one goes.
const MOST_LATER: usize = 20;

pub(crate) struct NextRelease<'c> {
    changelog: &'c Changelog,
    /// Absent if it has no heading yet.
    release: Option<&'c Release>,
    /// Whether the numbers in a list fall, so that a new entry goes at its top.
    is_newest_first: bool,
}

impl Change {
    /// Nothing in a file of several packages.
    pub fn next_release<'c>(&self, head: &'c Changelog) -> Option<NextRelease<'c>> {
        let package = |release: &Release| release.package.map(|package| package.of(head.text()));
        let mut packages = head.releases.iter().filter_map(package);
        let is_one_package = packages.next().is_none_or(|first| packages.all(|other| other == first));
        let number = |entry: &Entry| numbers(head, entry.span).last()?.parse::<u64>().ok();
        let old: Vec<_> =
            self.neighbours(head, Threshold::default()).filter_map(|it| Some((it.list, number(it)?))).collect();
        let steps = old.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1.cmp(&pair[0].1) as isize);
        let (release, is_newest_first) =
            (self.open_release.map(|index| &head.releases[index]), steps.sum::<isize>() < 0);
        is_one_package.then_some(NextRelease { changelog: head, release, is_newest_first })
    }
}

impl<'c> NextRelease<'c> {
    /// Adds `entry` under the section that its `title` tells. Nothing if entries have sections, and it tells none.
    pub fn add_titled(&self, entry: String, title: &Title) -> Option<Fix> {
        Fix::combined(self.add([(self.changelog.sections_for(title)?, entry)])?, self.changelog.text())
    }

    /// Each addition is some rows of a list, after the sections that they lie in.
    pub(super) fn add(&self, additions: impl IntoIterator<Item = (Vec<NewSection<'c>>, String)>) -> Option<Vec<Fix>> {
        let (changelog, text) = (self.changelog, self.changelog.text());
        let newest = changelog.newest_first(&changelog.releases).next();
        let Some(model) = newest.filter(|_| self.release.is_none()) else {
            let extent = self.release.map_or(Span::new(0, text.len()), Located::extent);
            return Some(additions.into_iter().map(|(path, rows)| self.add_within(extent, &path, rows)).collect());
        };
        let blocks: Vec<_> = additions.into_iter().map(|(path, rows)| changelog.headed(&path, rows)).collect();
        let block = changelog.unreleased_heading()? + changelog.gap_below(model.heading) + &blocks.join("\n\n");
        if changelog.is_oldest_first {
            return Some(vec![self.append(model.extent(), &block)]);
        }
        // An anchor above a heading belongs to it.
        let above = text[..model.span().start()].trim_end().rsplit('\n').next().unwrap_or_default();
        let is_anchor = above.starts_with("<a ") || (above.starts_with(".. _") && above.ends_with(':'));
        let start = if is_anchor { Span::locate(text, above).start() } else { model.span().start() };
        Some(vec![insert(start, block + "\n\n")])
    }

    /// `extent` is a release or a section, from its heading on.
    fn add_within(&self, extent: Span, path: &[NewSection<'_>], rows: String) -> Fix {
        let (changelog, text) = (self.changelog, self.changelog.text());
        let sections = changelog.sections.starting_in(Span::new((extent.start() + 1).min(extent.end()), extent.end()));
        let Some((wanted, deeper)) = path.split_first() else {
            let own = Span::new(extent.start(), sections.first().map_or(extent.end(), |it| it.span().start()));
            return self.add_to_list(own, rows);
        };
        let is_like = |one: &Section, name: &str| one.name.of(text).eq_ignore_ascii_case(name);
        let category = names::category(&wanted.name);
        let siblings = || sections.iter().filter(|it| it.heading.level <= wanted.model.heading.level);
        let found = siblings().find(|it| is_like(it, &wanted.name));
        if let Some(found) = found.or_else(|| siblings().find(|it| it.category.is_some() && it.category == category)) {
            let end = siblings().find(|it| it.span() > found.span()).map_or(extent.end(), |it| it.span().start());
            return self.add_within(Span::new(found.span().start(), end), deeper, rows);
        }
        // It goes above those that follow it in the release that it is copied from.
        let model = wanted.model.span();
        let rest = Span::new(model.end(), changelog.release_of(model.start()).map_or(model.end(), |it| it.body.end()));
        let later = changelog
            .sections
            .starting_in(rest)
            .iter()
            .take(MOST_LATER)
            .filter(|_| is_like(wanted.model, &wanted.name));
        let block = changelog.headed(path, rows);
        match siblings().find(|own| later.clone().any(|it| is_like(own, it.name.of(text)))) {
            Some(next) => insert(next.span().start(), block + "\n\n"),
            None => self.append(extent, &block),
        }
    }

    fn add_to_list(&self, extent: Span, rows: String) -> Fix {
        let (changelog, text) = (self.changelog, self.changelog.text());
        let items =
            changelog.document.items.starting_in(extent).iter().filter(|it| it.parent.is_none() && !it.is_quoted);
        let items: Vec<_> = items.collect();
        let is_loose =
            |pair: &[&Item]| Span::new(pair[0].span.end(), pair[1].span.start()).of(text).starts_with("\n\n");
        let gap = if items.windows(2).next().is_some_and(is_loose) { "\n\n" } else { "\n" };
        // An invitation to add an entry stays last.
        let last = items.iter().rfind(|it| changelog.role_at(it.span.start()) != Some(Role::Note));
        match (items.first(), last.filter(|_| !self.is_newest_first)) {
            (_, Some(last)) => insert(last.span.end(), gap.to_owned() + &rows),
            (Some(first), None) => insert(first.span.start() - first.margin(text), rows + gap),
            (None, None) => self.append(extent, &rows),
        }
    }

    /// Below the last text in `extent`, and so above the link definitions and comments that end it.
    fn append(&self, extent: Span, block: &str) -> Fix {
        let (changelog, text) = (self.changelog, self.changelog.text());
        let document = &changelog.document;
        let paragraphs = document.paragraphs.starting_in(extent).iter().map(|it| it.span);
        let spans = (paragraphs.filter(|it| !it.of(text).starts_with("<a ")))
            .chain(changelog.headings.starting_in(extent).iter().map(|it| it.span))
            .chain(document.items.starting_in(extent).iter().map(|it| it.span))
            .chain(document.code_blocks.starting_in(extent).iter().map(|it| it.span));
        let Some(end) = spans.map(Span::end).max() else { return insert(extent.start(), format!("{block}\n")) };
        let end = end + text[end..].find('\n').unwrap_or(text.len() - end);
        let is_text_below = text.as_bytes().get(end + 1).is_some_and(|&byte| byte != b'\n');
        insert(end, format!("\n\n{block}{}", if is_text_below { "\n" } else { "" }))
    }
}
