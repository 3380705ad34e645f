//! Releases: their headings, and what the repository says of them.

use super::headings::{FORM, LEVEL, MARKER, TITLE, body, form, level};
use super::table::{Table, fields};
use super::{LintContext, Value};
use crate::changelog::history::TagName;
use crate::changelog::{Date, Release, Version};
use crate::facts::Tag;
use crate::text::{Sorted, Span};

pub(super) static RELEASE: Table<Release> = Table {
    name: "release",
    about: "The heading of a version or of unreleased changes",
    nodes: |context| &context.changelog.releases,
    columns: fields! { |context, release: Release|
        "title": TITLE => context.at(release.heading.content),
        "form": FORM => form(&release.heading),
        "level": LEVEL => level(&release.heading),
        "marker": MARKER => context.at(release.heading.marker),
        "name": "Its package and version, or `Unreleased`" => Some(Value::computed(release.name(context.text()))),
        "prefix": "What precedes the version, such as `v` or `Release `" =>
            context.at(release.version.and(Some(release.prefix))),
        "package": "The package, in a file that has several" => context.at(release.package),
        "version": "The version, without `v`" => context.at(release.version),
        "suffix": "What follows the version's numbers, such as `-rc.1`" =>
            context.part(Some(version(context, release)?.suffix).filter(|suffix| !suffix.is_empty())?),
        "major": "The major number" => Some(Value::computed(version(context, release)?.series().0.to_string())),
        "series": "The major and minor number" =>
            version(context, release)
                .map(|version| version.series())
                .map(|(major, minor)| Value::computed(format!("{major}.{minor}"))),
        "bump": "`major`, `minor` or `patch`" => Some(Value::computed(version(context, release)?.bump())),
        "date": "The date, in the heading or on a line of its own below" => context.at(release.date),
        "date-format": "Such as `YYYY-MM-DD` or `Month D, YYYY`" =>
            Some(Value::computed(date(context, release)?.format())),
        "year": "The year of its date" => context.part(date(context, release)?.year),
        "nearest-year": "Of the years of the releases around it, the closest to its own" =>
            Some(Value::number(years(context, release)?.1)),
        "years-apart": "How far that is from its own" =>
            years(context, release).map(|(own, nearest)| Value::number(own.abs_diff(nearest))),
        "month": "The month, if it is written as a name" => context.part(date(context, release)?.month_name()?),
        "day": "The day, with any ordinal ending" => context.part(date(context, release)?.day?),
        "date-layout": "The date's format with the punctuation that joins it to the version" =>
            date_layout(context, release),
        "unreleased": "The word that says it is not published" => context.at(release.unreleased),
        "yanked": "Whether it was withdrawn" => Value::flag(release.is_yanked(context.text())),
        "link": "The link or the square brackets in the heading" => context.at(release.link),
        "url": "Where that link leads" => context.at(release.url),
        "body": "Its notes, if it has any" => body(context, release.body),
        "newer-releases": "How many published releases of its package stand on its newer side" =>
            Some(Value::number(*context.convention.ages.get(index(context, release)?)?)),
        "oldest": "Whether it stands at the old end of the file" => {
            let last = if context.changelog.is_oldest_first { 0 } else { context.changelog.releases.len() - 1 };
            Value::flag(index(context, release)? == last)
        },
        "lower-version": "The next lower version of its package" => context.at(previous(context, release)?.version),
        "raises": "What it raises by one over that version, or over the tag before it: `major`, `minor`, `patch`, or only the `suffix`. Absent if it skips" =>
            raises(context, release).map(Value::computed),
        "major-is-year": "Whether its major number is the year of its date, in full or in two digits" => {
            let year = u64::try_from(release.parsed_date(context.text())?.certain()?.year()).ok()?;
            Value::flag([year, year % 100].contains(&release.parsed_version(context.text())?.series().0))
        },
        "breaking": "Its first section or entry that is marked as breaking" =>
            context.at(context.changelog.breaking_change(release)),
        "planned": "Whether it is the release that `--release` checks" =>
            Value::flag(context.history().planned.as_ref()?.release? == index(context, release)?),
        "after-planned": "Whether it stands on the newer side of that release" =>
            Value::flag(context.history().planned.as_ref()?.is_followed_by(context.changelog, release)),
        "tag": "Its tag, with `--history` or `--release`" => Some(Value::computed(&tag_of(context, release)?.name)),
        "tag-date": "The day that its tag was made, in the form of its own date" => {
            let day = tag_of(context, release)?.date?;
            let rewritten = release.parsed_date(context.text()).and_then(|date| date.rewritten(day));
            Some(Value::computed(rewritten.unwrap_or_else(|| day.to_string())))
        },
        "days-from-tag": "How far its date lies outside the days from the tagged commit to the tag" => {
            let days = release.parsed_date(context.text())?.days_from(tag_of(context, release)?)?;
            Some(Value::computed(days.to_string()))
        },
        "follows-a-tag": "Whether a lower version of its package has a tag" =>
            Value::flag(context.history().tagging.follows_a_tag[index(context, release)?]),
    },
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
            "{}{format}{}",
            separator.split_whitespace().map(|mark| format!("{mark} ")).collect::<String>().replace("( ", "("),
            if separator.contains('(') { ")" } else { "" }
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

/// A version that was tagged and withdrawn has no heading, and is still used up.
fn raises(context: &LintContext<'_>, release: &Release) -> Option<&'static str> {
    let (own, lower) = (version(context, release)?, previous(context, release)?);
    own.step_from(&version(context, lower)?).or_else(|| {
        let unlisted = context.history().tagging.tags.starting_in(lower.heading.span).iter();
        let tags = unlisted.filter_map(|it| TagName::read(&context.facts.history.tags[it.tag].name));
        tags.filter(|tag| tag.version.key().numbers < own.key().numbers).find_map(|tag| own.step_from(&tag.version))
    })
}
