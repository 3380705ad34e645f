//! The release that `--release` checks, and how a release stands to the one before it.

use super::history::index;
use super::table::{Column, Table, field};
use super::{LintContext, Value};
use crate::changelog::Release;
use crate::changelog::history::{MergedPr, PlannedRelease, ReleaseLink};
use crate::facts::DeclaredVersion;

pub(super) static PLANNED_RELEASE: Table<PlannedRelease> = Table {
    name: "planned-release",
    about: "The version that `--release` checks. It lies at its heading, or else at the newest one",
    nodes: |context| context.history().planned.as_slice(),
    columns: &[
        field::<PlannedRelease>("version", "The version, without the rest of a tag's name", &|_, planned| {
            Some(Value::computed(&planned.version))
        }),
        field::<PlannedRelease>("listed", "Whether the changelog has a release of that version", &|_, planned| {
            Value::flag(planned.release.is_some())
        }),
        field::<PlannedRelease>(
            "manifest",
            "The file that declares the package's version; of several, one that disagrees",
            &|context, planned| Some(Value::computed(&declared(context, planned)?.file)),
        ),
        field::<PlannedRelease>("manifest-version", "The version that it declares", &|context, planned| {
            Some(Value::computed(&declared(context, planned)?.version))
        }),
        field::<PlannedRelease>(
            "manifest-agrees",
            "Whether its ecosystem takes the two for one",
            &|context, planned| Value::flag(planned.agrees_with(declared(context, planned)?)),
        ),
        field::<PlannedRelease>(
            "overtaken-by",
            "A higher version on its newer side, unless dates or tags show this one to be a backport",
            &|context, planned| {
                context.at(planned.overtaken_by(context.changelog, &context.history().tagging)?.version)
            },
        ),
    ],
};

pub(super) static RELEASE_LINK: Table<ReleaseLink> = Table {
    name: "release-link",
    about: "With `--release`, the link of that release or of the unreleased changes, where the changelog has such links",
    nodes: |context| &context.history().links,
    columns: &[
        field::<ReleaseLink>("name", "The version, or `Unreleased`", &|_, link| Some(Value::computed(&link.name))),
        field::<ReleaseLink>("url", "Where it leads, if it is there", &|context, link| context.at(link.url)),
        field::<ReleaseLink>("expected", "The same URL with the tags that it stands for", &|_, link| {
            Some(Value::computed(&link.expected))
        }),
        field::<ReleaseLink>("edit-range", "What must be replaced to write that URL", &|context, link| {
            context.at(link.place)
        }),
        field::<ReleaseLink>("edit-text", "What takes its place, in the form of the link before", &|_, link| {
            Some(Value::computed(&link.correction))
        }),
    ],
};

pub(super) static MERGED_PR: Table<MergedPr> = Table {
    name: "merged-pr",
    about: "With `--release`, a pull request of the package since its previous tag, unless it is exempt. It lies at the release",
    nodes: |context| &context.history().merged,
    columns: &[
        field::<MergedPr>("number", "Its number", &|_, pr| Some(Value::computed(pr.number.to_string()))),
        field::<MergedPr>("title", "Its title, from the commit that merged it", &|_, pr| {
            Some(Value::computed(&pr.title))
        }),
        field::<MergedPr>(
            "cited",
            "Whether the changelog cites it or one of its commits, or the release cites a number in their messages",
            &|_, pr| Value::flag(pr.is_cited),
        ),
        field::<MergedPr>("names-version", "Whether its title has the release's version", &|_, pr| {
            Value::flag(pr.names_version)
        }),
        field::<MergedPr>("citing-percent", "How many in 100 of the last 40 older entries cite a number", &|_, pr| {
            Some(Value::number(pr.citing_percent))
        }),
    ],
};

pub(super) const PLANNED: Column<Release> =
    field::<Release>("planned", "Whether it is the release that `--release` checks", &|context, release| {
        Value::flag(context.history().planned.as_ref()?.release? == index(context, release)?)
    });

pub(super) const AFTER_PLANNED: Column<Release> =
    field::<Release>("after-planned", "Whether it stands on the newer side of that release", &|context, release| {
        Value::flag(context.history().planned.as_ref()?.is_followed_by(context.changelog, release))
    });

pub(super) const LOWER_VERSION: Column<Release> =
    field::<Release>("lower-version", "The next lower version of its package", &|context, release| {
        context.at(previous(context, release)?.version)
    });

pub(super) const RAISES: Column<Release> = field::<Release>(
    "raises",
    "What it raises by one over that version: `major`, `minor`, `patch`, or only the `suffix`. Absent if it skips",
    &|context, release| {
        let previous = previous(context, release)?.parsed_version(context.text())?;
        release.parsed_version(context.text())?.step_from(&previous).map(Value::computed)
    },
);

pub(super) const MAJOR_IS_YEAR: Column<Release> = field::<Release>(
    "major-is-year",
    "Whether its major number is the year of its date, in full or in two digits",
    &|context, release| {
        let year = u64::try_from(release.parsed_date(context.text())?.certain()?.year()).ok()?;
        Value::flag([year, year % 100].contains(&release.parsed_version(context.text())?.series().0))
    },
);

pub(super) const BREAKING: Column<Release> =
    field::<Release>("breaking", "Its first section or entry that is marked as breaking", &|context, release| {
        context.at(context.changelog.breaking_change(release))
    });

pub(super) const HAS_NOTES: Column<Release> =
    field::<Release>("has-notes", "Whether it has any entry or text besides headings", &|context, release| {
        Value::flag(context.changelog.has_notes(release))
    });

fn declared<'s>(context: &LintContext<'s>, planned: &PlannedRelease) -> Option<&'s DeclaredVersion> {
    let all = &context.facts.history.plan.as_ref()?.declared;
    all.iter().find(|declared| !planned.agrees_with(declared)).or(all.first())
}

fn previous<'s>(context: &LintContext<'s>, release: &Release) -> Option<&'s Release> {
    context.history().predecessors[index(context, release)?].map(|previous| &context.changelog.releases[previous])
}
