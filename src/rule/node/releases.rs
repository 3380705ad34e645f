//! Releases: their headings, and what the repository says of them.

use super::headings::{FORM, LEVEL, MARKER, TITLE, body, form, level};
use super::table::{Table, field};
use super::{LintContext, Value};
use crate::changelog::{Date, Release, Version};
use crate::facts::Tag;
use crate::text::{Sorted, Span};

pub(super) static RELEASE: Table<Release> = Table {
    name: "release",
    about: "The heading of a version or of unreleased changes",
    nodes: |context| &context.changelog.releases,
    columns: &[
        field::<Release>("title", TITLE, &|context, release| context.at(release.heading.content)),
        field::<Release>("form", FORM, &|_, release| form(&release.heading)),
        field::<Release>("level", LEVEL, &|_, release| level(&release.heading)),
        field::<Release>("marker", MARKER, &|context, release| context.at(release.heading.marker)),
        field::<Release>("name", "Its package and version, or `Unreleased`", &|context, release| {
            Some(Value::computed(release.name(context.text())))
        }),
        field::<Release>("prefix", "What precedes the version, such as `v` or `Release `", &|context, release| {
            context.at(release.version.and(Some(release.prefix)))
        }),
        field::<Release>("package", "The package, in a file that has several", &|context, release| {
            context.at(release.package)
        }),
        field::<Release>("version", "The version, without `v`", &|context, release| context.at(release.version)),
        field::<Release>("suffix", "What follows the version's numbers, such as `-rc.1`", &|context, release| {
            context.part(Some(version(context, release)?.suffix).filter(|suffix| !suffix.is_empty())?)
        }),
        field::<Release>("major", "The major number", &|context, release| {
            Some(Value::computed(version(context, release)?.series().0.to_string()))
        }),
        field::<Release>("series", "The major and minor number", &|context, release| {
            version(context, release)
                .map(|version| version.series())
                .map(|(major, minor)| Value::computed(format!("{major}.{minor}")))
        }),
        field::<Release>("bump", "`major`, `minor` or `patch`", &|context, release| {
            Some(Value::computed(version(context, release)?.bump()))
        }),
        field::<Release>("date", "The date, in the heading or on a line of its own below", &|context, release| {
            context.at(release.date)
        }),
        field::<Release>("date-format", "Such as `YYYY-MM-DD` or `Month D, YYYY`", &|context, release| {
            Some(Value::computed(date(context, release)?.format()))
        }),
        field::<Release>("year", "The year of its date", &|context, release| {
            context.part(date(context, release)?.year)
        }),
        field::<Release>(
            "nearest-year",
            "Of the years of the releases around it, the closest to its own",
            &|context, release| Some(Value::number(years(context, release)?.1)),
        ),
        field::<Release>("years-apart", "How far that is from its own", &|context, release| {
            years(context, release).map(|(own, nearest)| Value::number(own.abs_diff(nearest)))
        }),
        field::<Release>("month", "The month, if it is written as a name", &|context, release| {
            context.part(date(context, release)?.month_name()?)
        }),
        field::<Release>("day", "The day, with any ordinal ending", &|context, release| {
            context.part(date(context, release)?.day?)
        }),
        field::<Release>(
            "date-layout",
            "The date's format with the punctuation that joins it to the version",
            &date_layout,
        ),
        field::<Release>("unreleased", "The word that says it is not published", &|context, release| {
            context.at(release.unreleased)
        }),
        field::<Release>("yanked", "Whether it was withdrawn", &|context, release| {
            Value::flag(release.is_yanked(context.text()))
        }),
        field::<Release>("link", "The link or the square brackets in the heading", &|context, release| {
            context.at(release.link)
        }),
        field::<Release>("url", "Where that link leads", &|context, release| context.at(release.url)),
        field::<Release>("body", "Its notes, if it has any", &|context, release| body(context, release.body)),
        field::<Release>(
            "newer-releases",
            "How many published releases of its package stand on its newer side",
            &|context, release| Some(Value::number(*context.convention.ages.get(index(context, release)?)?)),
        ),
        field::<Release>("oldest", "Whether it stands at the old end of the file", &|context, release| {
            let last = if context.changelog.is_oldest_first { 0 } else { context.changelog.releases.len() - 1 };
            Value::flag(index(context, release)? == last)
        }),
        field::<Release>("lower-version", "The next lower version of its package", &|context, release| {
            context.at(previous(context, release)?.version)
        }),
        field::<Release>(
            "raises",
            "What it raises by one over that version: `major`, `minor`, `patch`, or only the `suffix`. Absent if it skips",
            &|context, release| {
                let previous = previous(context, release)?.parsed_version(context.text())?;
                release.parsed_version(context.text())?.step_from(&previous).map(Value::computed)
            },
        ),
        field::<Release>(
            "major-is-year",
            "Whether its major number is the year of its date, in full or in two digits",
            &|context, release| {
                let year = u64::try_from(release.parsed_date(context.text())?.certain()?.year()).ok()?;
                Value::flag([year, year % 100].contains(&release.parsed_version(context.text())?.series().0))
            },
        ),
        field::<Release>("breaking", "Its first section or entry that is marked as breaking", &|context, release| {
            context.at(context.changelog.breaking_change(release))
        }),
        field::<Release>("planned", "Whether it is the release that `--release` checks", &|context, release| {
            Value::flag(context.history().planned.as_ref()?.release? == index(context, release)?)
        }),
        field::<Release>(
            "after-planned",
            "Whether it stands on the newer side of that release",
            &|context, release| {
                Value::flag(context.history().planned.as_ref()?.is_followed_by(context.changelog, release))
            },
        ),
        field::<Release>("tag", "Its tag, with `--history` or `--release`", &|context, release| {
            Some(Value::computed(&tag_of(context, release)?.name))
        }),
        field::<Release>(
            "tag-date",
            "The day that its tag was made, in the form of its own date",
            &|context, release| {
                let day = tag_of(context, release)?.date;
                let rewritten = release.parsed_date(context.text()).and_then(|date| date.rewritten(day));
                Some(Value::computed(rewritten.unwrap_or_else(|| day.to_string())))
            },
        ),
        field::<Release>(
            "days-from-tag",
            "How far its date lies outside the days from the tagged commit to the tag",
            &|context, release| {
                let days = release.parsed_date(context.text())?.days_from(tag_of(context, release)?)?;
                Some(Value::computed(days.to_string()))
            },
        ),
        field::<Release>("follows-a-tag", "Whether a lower version of its package has a tag", &|context, release| {
            Value::flag(context.history().tagging.follows_a_tag[index(context, release)?])
        }),
    ],
};

fn version<'s>(context: &LintContext<'s>, release: &Release) -> Option<Version<'s>> {
    release.parsed_version(context.text())
}

fn date<'s>(context: &LintContext<'s>, release: &Release) -> Option<Date<'s>> {
    release.parsed_date(context.text())
}

fn date_layout<'s>(context: &'s LintContext<'s>, release: &Release) -> Option<Value<'s>> {
    let (versions, written) = (release.versions?, release.date.filter(|date| release.heading.span.contains(*date))?);
    let after_link = release.link.map(|link| link.end()).filter(|&end| end <= written.start()).unwrap_or(0);
    let separator = Span::new(versions.end().max(after_link), written.start()).of(context.text());
    // A dot that ends the version is no part of what joins the date to it.
    let separator = separator.trim_start_matches('.');
    let format = date(context, release)?.format();
    (!separator.contains(char::is_alphanumeric)).then(|| {
        Value::computed(format!(
            "{}{format}",
            separator.split_whitespace().map(|mark| format!("{mark} ")).collect::<String>().replace("( ", "(")
        ))
    })
}

/// Its year, and the closest among those of the releases around it. It takes two others to tell which is off.
fn years(context: &LintContext<'_>, release: &Release) -> Option<(usize, usize)> {
    let year = |release: &Release| date(context, release)?.year.parse::<usize>().ok();
    let (own, (before, rest)) = (year(release)?, context.changelog.releases.split_at(index(context, release)?));
    let others: Vec<_> = before.iter().rev().take(3).chain(rest.iter().skip(1).take(3)).filter_map(year).collect();
    Some((own, *others.iter().filter(|_| others.len() >= 2).min_by_key(|other| other.abs_diff(own))?))
}

fn index(context: &LintContext<'_>, release: &Release) -> Option<usize> {
    context.changelog.releases.last_from(release.heading.span.start())
}

fn tag_of<'s>(context: &LintContext<'s>, release: &Release) -> Option<&'s Tag> {
    context.history().tagging.of_release[index(context, release)?].map(|tag| &context.facts.history.tags[tag])
}

fn previous<'s>(context: &LintContext<'s>, release: &Release) -> Option<&'s Release> {
    context.history().predecessors[index(context, release)?].map(|previous| &context.changelog.releases[previous])
}
