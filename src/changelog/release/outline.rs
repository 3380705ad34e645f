//! Decides which headings are releases and which are sections.

use super::date::Date;
use super::heading::{Likelihood, PLAIN_LEVEL, Release, Section, section_name};
use super::list::{self, ReleaseList};
use crate::changelog::names::{self, words};
use crate::syntax::{Document, Heading, HeadingForm, Place};
use crate::text::{Sorted, Span};

const LONGEST_LABEL: usize = 50;

pub(crate) struct Outline {
    pub headings: Vec<Heading>,
    pub releases: Vec<Release>,
    pub sections: Vec<Section>,
}

pub(crate) fn read(document: &Document) -> Outline {
    let mut headings = document.headings.clone();
    let bold_titles = bold_titles(document);
    headings.extend(plain_labels(document).chain(bold_titles.iter().copied()));
    headings.sort_by_key(|heading| heading.span.start());
    headings.dedup_by_key(|heading| heading.span);
    let ReleaseList { mut releases, template } = list::read(document, &headings, &bold_titles);
    let packages = package_headings(document, &headings, &releases);
    let mut subtitles = Vec::new();
    for index in 0..releases.len() {
        let start = releases[index].heading.span.start();
        let package = packages.last_from(start);
        let next_package = packages.get(package.map_or(0, |package| package + 1)).map(|heading| heading.span.start());
        let next_release = releases.get(index + 1).map(|next| next.heading.span.start());
        let release = &mut releases[index];
        release
            .body
            .set_end(next_release.into_iter().chain(next_package).chain(template).min().unwrap_or(document.text.len()));
        release.package = release.package.or(package.map(|package| packages[package].content));
        let Some(line) = line_below(document, release.body).filter(|_| release.date.is_none()) else { continue };
        release.date = date_in(&document.text, line);
        let is_unreleased = release.version.is_some() && says_only_unreleased(line.of(&document.text));
        release.unreleased = release.unreleased.or(is_unreleased.then_some(line));
        subtitles.extend((release.date.is_some() || is_unreleased).then_some(line));
    }
    let is_subtitle = |span: Span| subtitles.binary_search(&span).is_ok() && releases.holding(span.start()).is_none();
    headings.retain(|heading| !is_subtitle(heading.span));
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
        let heading = plain_heading(span);
        let is_above_list = document.is_blank(Span::new(span.end(), next_item.span.start()));
        let is_capitals = line.contains(char::is_uppercase) && !line.contains(char::is_lowercase);
        let count = words(line).count();
        let is_label = (count <= 4 && (paragraph.is_bold || is_capitals)) || (count <= 2 && !line.ends_with('.'));
        let is_plain = !line.contains(['\n', '#']) && is_above_list;
        (is_plain && (is_label || Release::read(document, heading).is_some())).then_some(heading)
    })
}

/// Lines such as `**1.2.0**`, in a file where no real heading names a version.
fn bold_titles(document: &Document) -> Vec<Heading> {
    let names_version = |&heading: &Heading| Release::read(document, heading).is_some_and(|it| it.version.is_some());
    if document.headings.iter().any(names_version) {
        return Vec::new();
    }
    let bold = document.paragraphs.iter().filter(|it| it.place == Place::Top && it.is_bold).map(|it| it.span);
    let lines = bold.filter(|span| span.len() <= LONGEST_LABEL && !span.of(&document.text).contains('\n'));
    let is_release = |&heading: &Heading| {
        Release::read_title(document, heading).is_some_and(|release| release.likelihood == Likelihood::Certain)
    };
    lines.map(plain_heading).filter(is_release).collect()
}

fn plain_heading(span: Span) -> Heading {
    Heading { span, content: span, marker: None, level: PLAIN_LEVEL, form: HeadingForm::Plain }
}

/// The headings that each gather the releases of one package, in a file that has several.
fn package_headings(document: &Document, headings: &[Heading], releases: &[Release]) -> Vec<Heading> {
    let text = &document.text;
    let is_release = |heading: &Heading| releases.holding(heading.span.start()).is_some();
    let top_level = releases.iter().map(|release| release.heading.level).min().unwrap_or(0);
    // An entry that starts with `#` is a sentence, and often has a number.
    let is_name = |heading: &Heading| {
        let title = heading.content.of(&document.prose);
        title.split(' ').nth(5).is_none() && !title.contains('#')
    };
    let gathers = |pair: &&[Heading]| pair[0].level < top_level && is_release(&pair[1]) && is_name(&pair[0]);
    let packages: Vec<_> = headings.windows(2).filter(gathers).map(|pair| pair[0]).collect();
    let is_title =
        |heading: &Heading| headings.first().is_some_and(|first| first.content.of(text) == heading.content.of(text));
    let is_one_package = packages.iter().all(is_title) || packages.len() < 2;
    if is_one_package { Vec::new() } else { packages }
}

/// A short line of text directly under a release's heading.
fn line_below(document: &Document, body: Span) -> Option<Span> {
    let first = document.paragraphs.get(document.paragraphs.partition_point(|it| it.span.start() < body.start()))?;
    let is_directly_below =
        body.contains(first.span) && Span::new(body.start(), first.span.start()).trimmed(&document.text).len() <= 1;
    let line = first.span.first_line(&document.text);
    let is_linked = document.links.holding(line.start()).is_some() || document.brackets.holding(line.start()).is_some();
    let is_text = matches!(first.place, Place::Top | Place::Quote) && is_directly_below && !is_linked;
    (is_text && line.len() <= LONGEST_LABEL).then_some(line)
}

/// The date in a line that says little else, such as `Released 2025-01-31`.
fn date_in(text: &str, line: Span) -> Option<Span> {
    let date = Date::find(line.of(text))?;
    (words(line.of(text)).count() <= words(date.text).count() + 2).then(|| Span::locate(text, date.text))
}

fn says_only_unreleased(line: &str) -> bool {
    let mut words = words(line);
    words.next().is_some_and(names::says_unreleased) && words.next().is_none()
}

fn sections(document: &Document, headings: &[Heading], releases: &[Release], packages: &[Heading]) -> Vec<Section> {
    let text = &document.text;
    let mut sections: Vec<Section> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    for (index, &heading) in headings.iter().enumerate() {
        let name = section_name(heading.content.of(text));
        let category = names::category(name);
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
