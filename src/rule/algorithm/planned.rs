//! The release that `--release` checks, against its repository.

use super::report::Report;
use crate::changelog::history::{PlannedRelease, TagName};
use crate::changelog::{Release, Threshold, Version};
use crate::facts::{DeclaredVersion, Plan, Tag};
use crate::finding::Safety;
use crate::rule::node::LintContext;
use crate::rule::poll::Poll;
use crate::text::{Located, quote};

/// How many files, or titles of pull requests, one message names.
const MOST_NAMED: usize = 10;

fn planned<'c>(context: &'c LintContext<'_>) -> Option<(&'c PlannedRelease, &'c Plan)> {
    context.history().planned.as_ref().zip(context.facts.history.plan.as_ref())
}

/// The version that `--release` names has no heading.
pub(super) fn unlisted(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some((planned, plan)) = planned(context).filter(|(it, _)| it.release.is_none()) else { return };
    if Version::read(&planned.version).is_some_and(|version| context.changelog.is_file_of(&version)) {
        return;
    }
    let version = quote(&planned.version);
    let help = match context.changelog.release_of(planned.span.start()) {
        Some(Release { unreleased: Some(_), .. }) => {
            format!("put the unreleased changes under a heading for {version}")
        }
        Some(newest) => {
            format!("the newest is {}; correct the version, or add the release", quote(&newest.name(context.text())))
        }
        None => "add a heading for it, with its entries".to_owned(),
    };
    let tags = &context.history().tagging.tags;
    let staged =
        tags.iter().filter_map(|it| Some((TagName::read(&context.facts.history.tags[it.tag].name)?.version, it)));
    let staged = staged.filter(|(other, _)| !other.suffix.is_empty() && other.text != planned.version);
    let lists_no_stages = staged.max_by_key(|(other, _)| other.sort_key()).is_some_and(|(_, last)| !last.is_listed);
    let draft = report.add_on(planned.span, format!("there is no release {version} in this changelog"));
    draft.help(help).note_if(plan.is_written_after_tag || (lists_no_stages && !planned.is_final()));
}

pub(super) fn without_notes(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, releases) = (context.changelog, &context.changelog.releases);
    let own = planned(context).and_then(|(planned, _)| planned.release);
    let Some(own) = own.filter(|&own| !changelog.has_notes(&releases[own])) else { return };
    let answer = |it: &Release| it.version.filter(|_| !it.is_nested).map(|_| ((), changelog.has_notes(it)));
    let is_unusual = Poll::of(context, releases, Threshold::new(20, 100, 0), answer).breach(own).is_some();
    let release = &releases[own];
    let message = format!("{} has no entries", quote(&release.name(context.text())));
    let draft = report.add(release.version.unwrap_or(release.span()), message).within(release.span());
    draft.help("say what it changes").note_if(!is_unusual);
}

pub(super) fn manifest_mismatch(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, history, tags) = (context.changelog, context.history(), &context.facts.history.tags);
    let Some((planned, plan)) = planned(context) else { return };
    let previous = planned.lower_tags(changelog, &history.tagging, tags).first().map(|&index| &tags[index]);
    let previous = previous.filter(|tag| tag.is_reached).and_then(|tag| Some(TagName::read(&tag.name)?.version));
    // The last release went out without it, so it is not where the project keeps its version.
    let is_disused = |it: &DeclaredVersion| it.parsed().zip(previous).is_some_and(|(own, previous)| own < previous);
    let (agreeing, others): (Vec<_>, Vec<_>) = plan.declared.iter().partition(|it| planned.agrees_with(it));
    let other = others.into_iter().filter(|it| agreeing.is_empty() || !is_disused(it)).min_by_key(|it| is_disused(it));
    let (release, said, declared) = match (other, planned.overtaken_by(changelog, &history.tagging), agreeing.first()) {
        (Some(other), ..) => {
            (changelog.release_of(planned.span.start()), format!("the release is {}", quote(&planned.version)), other)
        }
        (None, Some(newer), Some(&declared)) => (
            Some(newer),
            format!("the newest release is {}", context.quote(newer.version.unwrap_or_default())),
            declared,
        ),
        _ => return,
    };
    // The build that publishes it may take the mark off.
    let is_snapshot = declared.version.strip_suffix("-SNAPSHOT") == Some(&planned.version);
    let span = release.and_then(|release| release.version).unwrap_or(planned.span.first_line(context.text()));
    let message = format!("{said}, but {} says {}", quote(&declared.file), quote(&declared.version));
    let draft = report.add(span, message).within(planned.span).help("give both the same version");
    draft.note_if(is_snapshot || is_disused(declared));
}

pub(super) fn already_tagged(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some((planned, plan)) = planned(context) else { return };
    if let Some(tag) = planned.earlier_tag(plan, &context.history().tagging, &context.facts.history.tags) {
        let message =
            format!("{} is already tagged as `{}`, on an older commit", quote(&planned.version), quote(&tag.name));
        report.add_on(planned.span, message).help("raise the version, and give the new one its notes");
    }
}

pub(super) fn date_stale(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some((planned, plan)) = planned(context) else { return };
    let Some(own) = planned.release else { return };
    let (releases, text, tags) = (&context.changelog.releases, context.text(), &context.facts.history.tags);
    let head = Tag { date: plan.commit_date, commit_date: plan.commit_date, ..Tag::default() };
    let tag_of = |index: usize| context.history().tagging.own_tag(index).map(|tag| &tags[tag]);
    let is_near = |index: usize| {
        let tag = tag_of(index).or((index == own).then_some(&head))?;
        let days =
            releases[index].parsed_date(text).filter(|_| releases[index].unreleased.is_none())?.days_from(tag)?;
        Some((0, (days as usize) < report.parameter("days")))
    };
    let answers = (0..releases.len()).map(is_near).collect();
    let poll = Poll::new(context, answers, Threshold::new(10, 80, 0), |index| releases[index].span());
    let (release, tag) = (&releases[own], tag_of(own));
    let Some(((span, date), day)) = release.date.zip(release.parsed_date(text)).zip(tag.unwrap_or(&head).date) else {
        return;
    };
    // Its commit is yet to be made.
    let may_be_today = tag.is_none() && !plan.is_committed && date.certain() > Some(day);
    if poll.breach(own).is_some() && !may_be_today {
        let event = if tag.is_some() { "it was tagged on" } else { "the last commit is of" };
        let message = format!("{} is dated {}, but {event} {day}", quote(&release.name(text)), context.quote(span));
        report.add(span, message).within(planned.span).help("write the day of the release").guess(date.rewritten(day));
    }
}

pub(super) fn fragments_left(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some((planned, Plan { leftovers, is_written_after_tag, .. })) = planned(context) else { return };
    let files = leftovers.iter().take(MOST_NAMED).map(|it| it.file.as_str());
    let files = Vec::from_iter(files.chain((leftovers.len() > MOST_NAMED).then_some("…"))).join(", ");
    let message = match leftovers.len() {
        0 => return,
        1 => format!("the release has not consumed the fragment {files}"),
        count => format!("the release has not consumed {count} fragments: {files}"),
    };
    let draft =
        report.add_on(planned.span, message).help("build the changelog again, so that the release lists every change");
    // A tool may keep them for the final release.
    draft.note_if(!planned.is_final() || *is_written_after_tag || !leftovers.iter().any(|it| it.is_due));
}

pub(super) fn link_stale(context: &LintContext<'_>, report: &mut Report<'_>) {
    let history = &context.facts.history;
    let Some((planned, plan)) = planned(context) else { return };
    for link in planned.links(context.changelog, plan, &context.history().tagging, &history.tags) {
        let message = match link.url {
            Some(url) if url.of(context.text()) == link.expected => continue,
            Some(_) => format!("the link of {} names the wrong tags", quote(&link.name)),
            None => format!("{} has no link, although the release before it has one", quote(&link.name)),
        };
        let help = format!("write {}", link.expected);
        report.add_on(link.span, message).help(help).fix(link.place, link.correction, Safety::Safe);
    }
}

pub(super) fn pr_unlisted(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some((planned, Plan { merged: Some(merged), .. })) = planned(context) else { return };
    let uncited = planned.uncited(context.changelog, merged);
    let named = uncited.iter().enumerate().map(|(position, pr)| match position {
        ..MOST_NAMED => format!("{}: {}", pr.number, quote(&pr.title)),
        _ => pr.number.to_string(),
    });
    let subject = match uncited.len() {
        0 => return,
        1 => "pull request",
        _ => "pull requests",
    };
    report
        .add_on(planned.span, format!("no entry cites {subject} {}", Vec::from_iter(named).join("; ")))
        .help("add an entry if users will notice the change, or exempt its paths or author under `[changes]`");
}
