//! A release or a section at another level than the like ones around it.

use std::collections::BTreeSet;

use super::report::{Draft, Report};
use crate::changelog::{Release, Section, Threshold};
use crate::rule::node::LintContext;
use crate::rule::poll::{Breach, Poll};
use crate::syntax::Heading;

const NEAR: Threshold = Threshold::new(10, 80, 2);

/// The level that a heading should have, and unless that is pinned, the neighbours that have it.
struct Expected<'c> {
    level: usize,
    learned: Option<(Breach, &'c Heading)>,
}

pub(super) fn check(context: &LintContext<'_>, report: &mut Report<'_>) {
    check_releases(context, report);
    check_sections(context, report);
}

fn check_releases(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (releases, text, pin) = (&context.changelog.releases, context.text(), context.pins.release_level);
    if pin.is_none() && releases.iter().all(|release| release.heading.level == releases[0].heading.level) {
        return;
    }
    let headings: Vec<_> = releases.iter().map(|release| &release.heading).collect();
    let bump = |release: &Release| Some(release.parsed_version(text)?.bump());
    let level = |release: &Release| release.heading.written_level().filter(|_| !release.is_nested);
    // A generator chooses the level by the kind of release.
    let of_like = Poll::of(context, releases, NEAR, |it| Some((it.version.map(|_| bump(it))?, level(it)?)));
    let of_all = Poll::of(context, releases, Threshold::new(20, 90, 2), |it| Some(((), level(it)?)));
    let of_stages = Poll::of(context, releases, NEAR, |it| {
        it.parsed_version(text).filter(|version| !version.suffix.is_empty())?;
        Some((bump(it), it.heading.written_level()?))
    });
    for (index, release) in releases.iter().enumerate() {
        let around = |reach: usize| {
            releases[index.saturating_sub(reach)..index].iter().chain(releases[index + 1..].iter().take(reach))
        };
        let is_below_neighbour = around(1).any(|other| other.heading.level < release.heading.level);
        if let Some(expected) = Expected::of(&of_like, index, 1, pin, &headings) {
            let levels: BTreeSet<_> = around(5).filter(|it| !it.is_nested).map(|it| it.heading.level).collect();
            let is_generated = release.link.is_some_and(|link| link.of(text).ends_with(')'));
            let is_certain = pin.is_some() || (levels.len() == 1 && !is_generated);
            // The newest may follow the one before it to another level.
            let has_moved_on =
                context.convention.ages[index] == 0 && around(1).all(|it| it.heading.level != expected.level);
            if is_certain || !has_moved_on {
                expected.report(report, &release.heading, "this release", "like releases").note_if(!is_certain);
            }
        } else if bump(release).is_none_or(|bump| bump != "patch" && is_below_neighbour)
            && let Some(expected) = Expected::of(&of_all, index, 1, pin, &headings)
        {
            expected.report(report, &release.heading, "this release", "releases");
        } else if release.is_nested
            && let Some(expected) = Expected::of(&of_stages, index, 1, None, &headings)
        {
            expected.report(report, &release.heading, "this release", "pre-releases");
        }
    }
}

fn check_sections(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, pin) = (context.changelog, context.pins.section_level);
    let (sections, level) =
        (&changelog.sections, |section: &Section| section.category.and(section.heading.written_level()));
    let headings: Vec<_> = sections.iter().map(|section| &section.heading).collect();
    let poll = Poll::of(context, sections, NEAR, |section| Some(((), level(section)?)));
    for (index, section) in sections.iter().enumerate() {
        let Some(expected) = Expected::of(&poll, index, 3, pin, &headings) else { continue };
        let (own, parent) = (section.heading.level, section.parent.map(|parent| &sections[parent]));
        let release = changelog.release_at(section.heading.span.start());
        let release_level = release.and_then(|index| changelog.releases[index].heading.written_level());
        let step = parent.map(|parent| parent.heading.level).or(release_level).map(|outer| own.saturating_sub(outer));
        let is_in_kind_of_change =
            matches!(parent.and_then(|it| it.category), Some("added" | "changed" | "deprecated" | "removed" | "fixed"));
        let is_misplaced = (pin.is_some() && parent.is_none())
            || release_level.is_some_and(|outer| own <= outer)
            || is_in_kind_of_change
            || step.is_some_and(|step| step >= 2);
        // These name a part of the project too, by which any kind of change may be divided.
        let is_part =
            matches!(section.category, Some("documentation" | "internal")) && parent.is_some() && step == Some(1);
        if is_misplaced && !is_part {
            let name = format!("the section `{}`", context.quote(section.name));
            expected.report(report, &section.heading, &name, "sections");
        }
    }
}

impl<'c> Expected<'c> {
    /// Nothing if the heading at `index` has the level that it should.
    fn of(poll: &Poll<usize>, index: usize, max_run: usize, pin: Option<usize>, all: &[&'c Heading]) -> Option<Self> {
        if let Some(level) = pin {
            return (*poll.answer(index)? != level).then_some(Self { level, learned: None });
        }
        let breach = poll.departure(index, max_run)?;
        let example = all[breach.example?];
        Some(Self { level: example.level, learned: Some((breach, example)) })
    }

    fn report<'r>(&self, report: &'r mut Report<'_>, heading: &Heading, name: &str, others: &str) -> Draft<'r> {
        let (own, level) = (heading.level, self.level);
        let span = heading.marker.unwrap_or(heading.span.first_line(report.context.text()));
        let draft =
            report.add(span, format!("{name} is a level {own} heading, not level {level}")).within(heading.span);
        let Some((Breach { agreeing, asked, .. }, example)) = self.learned else { return draft };
        let draft = draft.learned().help(format!("{agreeing} of the {asked} {others} around it are level {level}"));
        draft.label(Some(example.span), format!("this one is level {level}"))
    }
}
