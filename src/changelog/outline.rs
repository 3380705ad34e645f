//! Decides which headings are releases and which are sections.

use rustc_hash::{FxHashMap, FxHashSet};

use super::release::{Likelihood, without_emoji_codes};
use super::{Date, Release, category, words};
use crate::markdown::{Document, Heading, HeadingForm, Place};
use crate::span::{Located, Sorted, Span};
use crate::tally::most_common;

/// The level of a plain-text label, which lies under every heading.
const PLAIN_LEVEL: usize = 7;
const LONGEST_LABEL: usize = 50;

pub(super) struct Outline {
    pub headings: Vec<Heading>,
    pub releases: Vec<Release>,
    pub sections: Vec<Section>,
}

/// A heading that is neither a release nor the title.
pub(crate) struct Section {
    pub heading: Heading,
    /// The heading's text without emphasis, emoji and a closing colon.
    pub name: Span,
    pub category: Option<&'static str>,
    /// From the heading to the next heading of any level.
    pub body: Span,
    pub parent: Option<usize>,
    pub has_subsections: bool,
}

impl Located for Section {
    fn span(&self) -> Span {
        self.heading.span
    }

    fn extent(&self) -> Span {
        Span::new(self.heading.span.start(), self.body.end())
    }
}

pub(super) fn read(document: &Document) -> Outline {
    let mut headings = document.headings.clone();
    headings.extend(plain_labels(document));
    headings.sort_by_key(|heading| heading.span.start());
    let mut releases = choose_releases(document, &headings);
    let packages = package_headings(&headings, &releases);
    for index in 0..releases.len() {
        let start = releases[index].heading.span.start();
        let package = packages.last_from(start);
        let next_package = packages.get(package.map_or(0, |package| package + 1)).map(|heading| heading.span.start());
        let next_release = releases.get(index + 1).map(|next| next.heading.span.start());
        let release = &mut releases[index];
        release.body.set_end(next_release.into_iter().chain(next_package).min().unwrap_or(document.text.len()));
        release.package = release.package.or(package.map(|package| packages[package].content));
        release.date = release.date.or_else(|| date_below(document, release.body));
    }
    let sections = sections(document, &headings, &releases, &packages);
    Outline { headings, releases, sections }
}

/// Short lines such as `BUG FIXES:` or `**Fixed**` that stand directly above a list.
fn plain_labels(document: &Document) -> impl Iterator<Item = Heading> {
    let text = &document.text;
    let short = document.paragraphs.iter().filter(|it| it.place == Place::Top && it.span.len() <= LONGEST_LABEL);
    short.filter_map(move |paragraph| {
        let (span, line) = (paragraph.span, paragraph.span.of(text));
        let next_item = document.items.get(document.items.last_from(span.start()).map_or(0, |index| index + 1))?;
        let heading = Heading { span, content: span, level: PLAIN_LEVEL, form: HeadingForm::Plain };
        let is_above_list = document.is_blank(Span::new(span.end(), next_item.span.start()));
        let is_bold = line.starts_with("**") && line.trim_end_matches(':').ends_with("**");
        let is_capitals = line.contains(char::is_uppercase) && !line.contains(char::is_lowercase);
        let count = words(line).count();
        let is_label = (count <= 4 && (is_bold || is_capitals)) || (count <= 2 && !line.ends_with('.'));
        let is_plain = !line.contains(['\n', '#']) && is_above_list;
        (is_plain && (is_label || Release::read(document, heading).is_some())).then_some(heading)
    })
}

fn choose_releases(document: &Document, headings: &[Heading]) -> Vec<Release> {
    // Most headings are the same few section names, and each needs turning down only once.
    let mut turned_down = FxHashSet::default();
    let read = |&heading: &Heading| {
        let text = heading.span.of(&document.text);
        let release = (!turned_down.contains(text)).then(|| Release::read(document, heading))?;
        release.or_else(|| {
            turned_down.insert(text);
            None
        })
    };
    let mut candidates: Vec<_> = headings.iter().filter_map(read).collect();
    let versioned =
        |likelihood| candidates.iter().filter(move |it| it.likelihood == likelihood && it.version.is_some());
    let best = [Likelihood::Certain, Likelihood::AtReleaseLevel, Likelihood::LastResort]
        .into_iter()
        .find(|&likelihood| versioned(likelihood).next().is_some());
    let exemplars =
        candidates.iter().filter(|it| best.is_none_or(|best| it.likelihood == best && it.version.is_some()));
    let levels = exemplars.clone().fold([0; PLAIN_LEVEL + 1], |mut counts, release| {
        counts[release.heading.level] += 1;
        counts
    });
    let usual_level =
        most_common(exemplars.clone().map(|release| release.heading.level).filter(|&level| level < PLAIN_LEVEL));
    let usual_prefix = exemplars.clone().next().map(|release| release.prefix.of(&document.text));

    // Among plain versions, the only heading to name something else is a topic: "Widget 1.2 Release Notes".
    let package = |release: &Release| release.package.map(|package| package.of(&document.text));
    let mut uses = FxHashMap::default();
    candidates.iter().for_each(|release| *uses.entry(package(release)).or_insert(0) += 1);
    let is_lone_name = |release: &Release| {
        best == Some(Likelihood::Certain) && package(release).is_some_and(|name| uses.get(&Some(name)) == Some(&1))
    };
    candidates.retain(|release| {
        let level = release.heading.level;
        let is_usual = usual_level.is_some_and(|(usual, count)| level == usual || levels[level] * 3 >= count);
        match release.likelihood {
            // Far below the others, a bare version is a topic: a dependency's, say, under known issues.
            Likelihood::Certain => {
                is_usual || release.date.is_some() || usual_level.is_none_or(|(usual, _)| level < usual + 3)
            }
            Likelihood::AtReleaseLevel => is_usual && !is_lone_name(release),
            Likelihood::LastResort => {
                best == Some(Likelihood::LastResort) && Some(release.prefix.of(&document.text)) == usual_prefix
            }
        }
    });
    candidates
}

/// The headings that each gather the releases of one package, in a file that has several.
fn package_headings(headings: &[Heading], releases: &[Release]) -> Vec<Heading> {
    let is_release = |heading: &Heading| releases.holding(heading.span.start()).is_some();
    let top_level = releases.iter().map(|release| release.heading.level).min().unwrap_or(0);
    let gathers = |pair: &&[Heading]| pair[0].level < top_level && is_release(&pair[1]);
    let packages: Vec<_> = headings.windows(2).filter(gathers).map(|pair| pair[0]).collect();
    let is_title = |heading: &Heading| Some(heading.span) == headings.first().map(|first| first.span);
    let is_one_package = packages.iter().all(is_title) || packages.len() < 2;
    if is_one_package { Vec::new() } else { packages }
}

/// A date on a line of its own under the heading, such as `Released 2025-01-31`.
fn date_below(document: &Document, body: Span) -> Option<Span> {
    let line = body.of(&document.text).trim_start().lines().next().filter(|line| line.len() <= LONGEST_LABEL)?;
    let date = Date::find(line)
        .filter(|_| !line.starts_with(['#', '[', '<']) && !line.starts_with("- ") && !line.starts_with("* "))?;
    (words(line).count() <= words(date.text).count() + 2).then(|| Span::locate(&document.text, date.text))
}

fn sections(document: &Document, headings: &[Heading], releases: &[Release], packages: &[Heading]) -> Vec<Section> {
    let text = &document.text;
    let mut sections: Vec<Section> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    for (index, &heading) in headings.iter().enumerate() {
        let name = without_emoji_codes(heading.content.of(text));
        let name = name.trim_matches(|c: char| !c.is_alphanumeric() && !"()[]`'\"?@".contains(c) && !is_combining(c));
        let category = category(name);
        let is_title = index == 0 && heading.level == 1 && category.is_none();
        if is_title
            || releases.holding(heading.span.start()).is_some()
            || packages.holding(heading.span.start()).is_some()
        {
            open.clear();
            continue;
        }
        open.retain(|&outer| sections[outer].heading.level < heading.level);
        let parent = open.last().copied();
        if let Some(parent) = parent {
            sections[parent].has_subsections = true;
        }
        let body = Span::new(heading.span.end(), headings.get(index + 1).map_or(text.len(), |next| next.span.start()));
        let name = if name.is_empty() { heading.content } else { Span::locate(text, name) };
        open.push(sections.len());
        sections.push(Section { heading, name, category, body, parent, has_subsections: false });
    }
    sections
}

fn is_combining(character: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&character)
}
