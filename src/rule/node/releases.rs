//! The headings of releases.

use super::headings::{FORM, LEVEL, MARKER, TITLE, body, form, level};
use super::history::index;
use super::table::{Table, field};
use super::{LintContext, Value, history, releasing};
use crate::changelog::{Date, Release, Version};
use crate::text::Span;

pub(super) static RELEASE: Table<Release> = Table {
    name: "release",
    about: "The heading of a version or of unreleased changes",
    nodes: |context| &context.changelog.releases,
    columns: &[
        field::<Release>("title", TITLE, &|context, release| context.at(release.heading.content)),
        field::<Release>("form", FORM, &|_, release| form(&release.heading)),
        field::<Release>("level", LEVEL, &|_, release| level(&release.heading)),
        field::<Release>("marker", MARKER, &|context, release| context.at(release.heading.marker)),
        field::<Release>(
            "below-neighbour",
            "Whether it lies at a deeper level than a release next to it",
            &|context, release| {
                let (releases, index) = (&context.changelog.releases, index(context, release)?);
                Value::flag(
                    releases
                        .iter()
                        .skip(index.saturating_sub(1))
                        .take(3)
                        .any(|other| other.heading.level < release.heading.level),
                )
            },
        ),
        field::<Release>(
            "levels-around",
            "How many different levels the ten releases around it have",
            &|context, release| {
                let (before, rest) = context.changelog.releases.split_at(index(context, release)?);
                let others = before.iter().rev().take(5).chain(rest.iter().skip(1).take(5)).filter(|it| !it.is_nested);
                Some(Value::number(
                    others.fold(0_u8, |levels, other| levels | 1 << other.heading.level).count_ones() as usize
                ))
            },
        ),
        field::<Release>(
            "nested",
            "Whether it is a pre-release under the heading of its final release",
            &|_, release| Value::flag(release.is_nested),
        ),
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
        field::<Release>(
            "previous-version",
            "The version of the release next to it on the older side",
            &|context, release| context.at(context.changelog.release_before(index(context, release)?)?.version),
        ),
        field::<Release>(
            "repeated-entry",
            "The first line of its first entry that that release has too, with the same commit",
            &|context, release| {
                context.at(context
                    .changelog
                    .repeated_entries(index(context, release)?)
                    .first()?
                    .first_line(context.text()))
            },
        ),
        field::<Release>("repeated-entries", "How many such entries it has", &|context, release| {
            Some(Value::number(context.changelog.repeated_entries(index(context, release)?).len()))
        }),
        field::<Release>("oldest", "Whether it stands at the old end of the file", &|context, release| {
            let last = if context.changelog.is_oldest_first { 0 } else { context.changelog.releases.len() - 1 };
            Value::flag(index(context, release)? == last)
        }),
        releasing::LOWER_VERSION,
        releasing::RAISES,
        releasing::MAJOR_IS_YEAR,
        releasing::BREAKING,
        releasing::HAS_NOTES,
        releasing::PLANNED,
        releasing::AFTER_PLANNED,
        history::TAG,
        history::TAG_DATE,
        history::DAYS_FROM_TAG,
        history::FOLLOWS_A_TAG,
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
