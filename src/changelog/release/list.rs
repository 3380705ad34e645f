//! Decides which of the headings that read like releases are releases.

use rustc_hash::{FxHashMap, FxHashSet};

use super::date::Date;
use super::heading::{Likelihood, PLAIN_LEVEL, Release, section_name};
use crate::changelog::names::{self, words};
use crate::syntax::{Document, Heading, HeadingForm};
use crate::text::{Sorted, Span, most_common};

pub(super) struct ReleaseList {
    pub releases: Vec<Release>,
    /// Where a template for the next release starts, after the last real one.
    pub template: Option<usize>,
}

/// `bold_titles` are those of the `headings` that need no further proof, though they are plain text.
pub(super) fn read(document: &Document, headings: &[Heading], bold_titles: &[Heading]) -> ReleaseList {
    let mut releases = at_their_levels(document, headings, bold_titles);
    fold_nested(&document.text, &mut releases);
    let template = take_template(document, headings, &mut releases);
    mark_unreleased(document, headings, &mut releases);
    let dates = releases.iter().filter_map(|release| Date::find(release.date?.of(&document.text)));
    let is_month_first = most_common(dates.filter_map(|date| date.is_month_first())).is_some_and(|(it, _)| it);
    releases.iter_mut().for_each(|release| release.is_month_first = is_month_first);
    ReleaseList { releases, template }
}

fn at_their_levels(document: &Document, headings: &[Heading], bold_titles: &[Heading]) -> Vec<Release> {
    // Most headings are the same few section names, and each needs turning down only once.
    let mut turned_down = FxHashSet::default();
    let read = |&heading: &Heading| {
        let text = heading.span.of(&document.text);
        let read =
            if bold_titles.holding(heading.span.start()).is_some() { Release::read_title } else { Release::read };
        let release = (!turned_down.contains(text)).then(|| read(document, heading))?;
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

/// Under a release, a deeper heading with the same version is a section, and one with the same numbers a pre-release.
fn fold_nested(text: &str, releases: &mut Vec<Release>) {
    let numbers = |release: &Release| Some(release.parsed_version(text)?.sort_key().0);
    let written = |span: Option<Span>| span.map(|span| span.of(text));
    let mut outer: Option<Release> = None;
    releases.retain_mut(|release| {
        let is_inside = |outer: &&Release| {
            outer.heading.level < release.heading.level
                && (release.package.is_none() || written(release.package) == written(outer.package))
        };
        if let Some(outer) = outer.as_ref().filter(is_inside) {
            let is_same = release.version.or(release.unreleased).is_some()
                && outer.version.or(outer.unreleased).is_some()
                && written(release.versions) == written(outer.versions);
            let is_prerelease = release.parsed_version(text).is_some_and(|version| !version.suffix.is_empty());
            release.is_nested = is_prerelease && numbers(outer).is_none_or(|outer| Some(outer) == numbers(release));
            if is_same || release.is_nested {
                return !is_same;
            }
        }
        outer = Some(release.clone());
        true
    });
}

/// Removes an unreleased heading at the old end of the file that is only there to be copied. Gives where it starts.
fn take_template(document: &Document, headings: &[Heading], releases: &mut Vec<Release>) -> Option<usize> {
    let text = &document.text;
    let [earlier @ .., oldest, last] = releases.as_slice() else { return None };
    let (start, above) = (last.heading.span.start(), headings[headings.last_from(last.heading.span.start() - 1)?]);
    let is_announced = names::mentions_template(above.content.of(text));
    let paragraph_above = document.paragraphs.last_from(start - 1).map(|index| document.paragraphs[index].span);
    let comment_above = document.comments.last_from(start - 1).map(|index| document.comments[index].span);
    let line_above = paragraph_above.max(comment_above).filter(|it| document.items.holding(it.start()).is_none());
    let is_named = is_announced
        || names::mentions_template(last.heading.content.of(text))
        || line_above.is_some_and(|line| names::mentions_template(line.of(text)));
    let is_at_old_end = !earlier.is_empty() && oldest.version.is_some() && !ascends(text, releases);
    let is_blank_form = last.date_placeholder.is_some() || last.likelihood != Likelihood::Certain;
    let is_undated = last.date.is_none() && last.unreleased.or(last.date_placeholder).is_some();
    if !is_undated || !(is_named || (is_at_old_end && is_blank_form && last.version.is_none())) {
        return None;
    }
    let start = if is_announced && above.span != oldest.heading.span { above.span.start() } else { start };
    releases.pop();
    Some(start)
}

/// At the new end of the file, a placeholder for the date, or the sections of a release under any name, mean unreleased.
fn mark_unreleased(document: &Document, headings: &[Heading], releases: &mut Vec<Release>) {
    let text = &document.text;
    let is_oldest_first = ascends(text, releases);
    // Further back, `dev / 2014-07-09` is a snapshot of that day.
    let older = if is_oldest_first { 0..releases.len().saturating_sub(1) } else { 1..releases.len() };
    for release in releases.get_mut(older).into_iter().flatten().filter(|it| it.date.is_some()) {
        release.unreleased.take_if(|word| *word == release.heading.content);
    }
    let Some(newest) = (if is_oldest_first { releases.last_mut() } else { releases.first_mut() }) else { return };
    // `2.0.0 (Next)` has a name for them in the place of its date.
    let remark = newest.versions.map(|it| Span::new(it.end(), newest.heading.content.end()).trimmed(text));
    let remark = remark.filter(|it| names::is_unreleased_name(&Vec::from_iter(words(it.of(text)))));
    newest.unreleased = newest.unreleased.or(newest.date_placeholder).or(remark.filter(|_| newest.date.is_none()));
    if is_oldest_first || newest.unreleased.is_some() {
        return;
    }
    let (above, below) = headings.split_at(headings.partition_point(|it| it.span < newest.heading.span));
    let Some(at) = above.iter().rposition(|heading| heading.level <= newest.heading.level) else { return };
    let (heading, name) = (above[at], section_name(above[at].content.of(text)));
    let category = |heading: &Heading| Some((names::category(section_name(heading.content.of(text)))?, heading.level));
    let first_section =
        above.get(at + 1).filter(|it| document.is_blank(Span::new(heading.span.end(), it.span.start())));
    let has_usual_sections =
        first_section.and_then(category).is_some_and(|first| below.iter().any(|other| category(other) == Some(first)));
    let is_title = at == 0 && (heading.level == 1 || name.to_ascii_lowercase().replace(' ', "").contains("changelog"));
    let is_name = (1..=3).contains(&words(name).count()) && category(&heading).is_none() && !is_title;
    let is_plain = heading.form == HeadingForm::Plain || names::mentions_template(name);
    if heading.level == newest.heading.level && is_name && has_usual_sections && !is_plain {
        releases.insert(0, Release { unreleased: Some(heading.content), ..Release::unread(document, heading) });
    }
}

/// Whether the versions more often rise than fall from one release to the next.
pub(crate) fn ascends(text: &str, releases: &[Release]) -> bool {
    let versions: Vec<_> = releases.iter().filter_map(|release| release.parsed_version(text)).collect();
    let steps = |order| versions.windows(2).filter(|pair| pair[0].partial_cmp(&pair[1]) == Some(order)).count();
    steps(std::cmp::Ordering::Less) > steps(std::cmp::Ordering::Greater)
}
