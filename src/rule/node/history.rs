//! What the repository says of releases and entries: their tags, and where they came from.

use super::table::{Column, Table, field};
use super::{LintContext, Value};
use crate::changelog::diff::RemovedRelease;
use crate::changelog::history::{TagName, VersionTag};
use crate::changelog::{Entry, Release, Version};
use crate::facts::{Origin, Tag};
use crate::text::Sorted;

pub(super) static GIT_TAG: Table<VersionTag> = Table {
    name: "git-tag",
    about: "A tag of the changelog's package, with `--history`. It lies at its release, or else at the one before",
    nodes: |context| &context.history().tagging.tags,
    columns: &[
        field::<VersionTag>("name", "Its name", &|context, it| Some(Value::computed(&tag(context, it).name))),
        field::<VersionTag>("version", "The version in it", &|context, it| {
            Some(Value::computed(version(context, it)?.text))
        }),
        field::<VersionTag>("suffix", "What follows the version's numbers, such as `-rc.1`", &|context, it| {
            Some(version(context, it)?.suffix).filter(|suffix| !suffix.is_empty()).map(Value::computed)
        }),
        field::<VersionTag>("bump", "`major`, `minor` or `patch`", &|context, it| {
            Some(Value::computed(version(context, it)?.bump()))
        }),
        field::<VersionTag>("date", "The day that it was made, as `YYYY-MM-DD`", &|context, it| {
            Some(Value::computed(tag(context, it).date.to_string()))
        }),
        field::<VersionTag>("reached", "Whether it is in the history of `HEAD`", &|context, it| {
            Value::flag(tag(context, it).is_reached)
        }),
        field::<VersionTag>(
            "listed",
            "Whether a heading names its version, here or in another changelog of the package",
            &|_, it| Value::flag(it.is_listed),
        ),
        field::<VersionTag>("precedes-file", "Whether it is lower or older than the oldest release", &|_, it| {
            Value::flag(it.precedes_file)
        }),
        field::<VersionTag>(
            "overhang",
            "If it is above the highest release, how many tags of final versions are; otherwise 0",
            &|_, it| Some(Value::number(it.overhang)),
        ),
    ],
};

pub(super) static REMOVED_RELEASE: Table<RemovedRelease> = Table {
    name: "removed-release",
    about: "A release that the base had published and the change has not, with `--since` or `--staged`. It lies at a heading near its old place",
    nodes: |context| context.change.map_or(&[], |change| &change.removed_releases),
    columns: &[
        field::<RemovedRelease>("name", "Its package and version", &|_, it| Some(Value::computed(&it.name))),
        field::<RemovedRelease>("suffix", "What follows the version's numbers, such as `-rc.1`", &|_, it| {
            Some(Version::read(&it.version)?.suffix).filter(|suffix| !suffix.is_empty()).map(Value::computed)
        }),
        field::<RemovedRelease>("tag", "Its tag, if the base has that in its history", &|_, it| {
            it.tag.as_deref().map(Value::computed)
        }),
        field::<RemovedRelease>("unreleased", "Whether it, or its first entry, is now unreleased", &|_, it| {
            Value::flag(it.is_unreleased)
        }),
        field::<RemovedRelease>("renamed", "Whether a new version has taken its place", &|_, it| {
            Value::flag(it.is_renamed)
        }),
        field::<RemovedRelease>("moved", "Whether another changed file has it now", &|_, it| Value::flag(it.is_moved)),
    ],
};

pub(super) const TAG: Column<Release> =
    field::<Release>("tag", "Its tag, with `--history` or `--release`", &|context, release| {
        Some(Value::computed(&tag_of(context, release)?.name))
    });

pub(super) const TAG_DATE: Column<Release> =
    field::<Release>("tag-date", "The day that its tag was made, in the form of its own date", &|context, release| {
        let day = tag_of(context, release)?.date;
        let rewritten = release.parsed_date(context.text()).and_then(|date| date.rewritten(day));
        Some(Value::computed(rewritten.unwrap_or_else(|| day.to_string())))
    });

pub(super) const DAYS_FROM_TAG: Column<Release> = field::<Release>(
    "days-from-tag",
    "How far its date lies outside the days from the tagged commit to the tag",
    &|context, release| {
        let days = release.parsed_date(context.text())?.days_from(tag_of(context, release)?)?;
        Some(Value::computed(days.to_string()))
    },
);

pub(super) const FOLLOWS_A_TAG: Column<Release> =
    field::<Release>("follows-a-tag", "Whether a lower version of its package has a tag", &|context, release| {
        Value::flag(context.history().tagging.follows_a_tag[index(context, release)?])
    });

pub(super) const ORIGIN: Column<Entry> = field::<Entry>(
    "origin",
    "With `--history`, what brought it: `pull-request`, or `commit` for one outside any. Absent if that is unclear",
    &|context, entry| {
        Some(Value::computed(match origin(context, entry)? {
            Origin::PullRequest(_) => "pull-request",
            Origin::Direct => "commit",
        }))
    },
);

pub(super) const ORIGIN_PR: Column<Entry> =
    field::<Entry>("origin-pr", "The number of that pull request", &|context, entry| match origin(context, entry)? {
        Origin::PullRequest(number) => Some(Value::computed(number.to_string())),
        Origin::Direct => None,
    });

pub(super) fn index(context: &LintContext<'_>, release: &Release) -> Option<usize> {
    context.changelog.releases.last_from(release.heading.span.start())
}

fn tag<'s>(context: &LintContext<'s>, node: &VersionTag) -> &'s Tag {
    &context.facts.history.tags[node.tag]
}

fn version<'s>(context: &LintContext<'s>, node: &VersionTag) -> Option<Version<'s>> {
    TagName::read(&tag(context, node).name).map(|name| name.version)
}

fn tag_of<'s>(context: &LintContext<'s>, release: &Release) -> Option<&'s Tag> {
    context.history().tagging.of_release[index(context, release)?].map(|tag| &context.facts.history.tags[tag])
}

/// The commits of a change that is being checked have yet to be merged.
fn origin(context: &LintContext<'_>, entry: &Entry) -> Option<Origin> {
    let origin = context.changelog.origin_of(entry, context.facts.history.origins.as_ref()?);
    origin.filter(|_| !context.change.is_some_and(|change| change.touches(entry.span)))
}
