//! Headings, releases and sections.

use super::table::{Table, field};
use super::{Subject, Value};
use crate::changelog::{Date, Release, Section, Version};
use crate::markdown::{Heading, HeadingForm};
use crate::span::{Sorted, Span};

const FORM: &str = "`hashes`, `underlined`, `unspaced` (as in `##Fixed`) or `plain` (a line of text above a list)";
const LEVEL: &str = "1 to 6; absent for plain text";
const MARKER: &str = "The `#` signs";
const TITLE: &str = "The text without its `#` signs";

pub(super) static HEADING: Table<Heading> = Table {
    name: "heading",
    about: "Any heading: the title, a release or a section",
    nodes: |subject| &subject.changelog.headings,
    columns: &[
        field::<Heading>("title", TITLE, &|subject, heading| {
            subject.at(Some(heading.content).filter(|content| !content.is_empty()))
        }),
        field::<Heading>("form", FORM, &|_, heading| form(heading)),
        field::<Heading>("level", LEVEL, &|_, heading| level(heading)),
        field::<Heading>("marker", MARKER, &marker),
        field::<Heading>("opening", "All that precedes the title", &|subject, heading| {
            subject.at(Span::new(heading.span.start(), heading.content.start()))
        }),
    ],
};

pub(super) static RELEASE: Table<Release> = Table {
    name: "release",
    about: "The heading of a version or of unreleased changes",
    nodes: |subject| &subject.changelog.releases,
    columns: &[
        field::<Release>("title", TITLE, &|subject, release| subject.at(release.heading.content)),
        field::<Release>("form", FORM, &|_, release| form(&release.heading)),
        field::<Release>("level", LEVEL, &|_, release| level(&release.heading)),
        field::<Release>("marker", MARKER, &|subject, release| marker(subject, &release.heading)),
        field::<Release>(
            "deeper",
            "Whether it lies at a deeper level than a release next to it",
            &|subject, release| {
                let (releases, index) = (&subject.changelog.releases, index(subject, release)?);
                Value::flag(
                    releases
                        .iter()
                        .skip(index.saturating_sub(1))
                        .take(3)
                        .any(|other| other.heading.level < release.heading.level),
                )
            },
        ),
        field::<Release>("name", "Its package and version, or `Unreleased`", &|subject, release| {
            Some(Value::computed(release.name(subject.text())))
        }),
        field::<Release>("prefix", "What precedes the version, such as `v` or `Release `", &|subject, release| {
            subject.at(release.version.and(Some(release.prefix)))
        }),
        field::<Release>("package", "The package, in a file that has several", &|subject, release| {
            subject.at(release.package)
        }),
        field::<Release>("version", "The version, without `v`", &|subject, release| subject.at(release.version)),
        field::<Release>("suffix", "What follows the version's numbers, such as `-rc.1`", &|subject, release| {
            subject.part(Some(version(subject, release)?.suffix).filter(|suffix| !suffix.is_empty())?)
        }),
        field::<Release>("major", "The major number", &|subject, release| {
            Some(Value::computed(version(subject, release)?.series().0.to_string()))
        }),
        field::<Release>("series", "The major and minor number", &|subject, release| {
            version(subject, release)
                .map(|version| version.series())
                .map(|(major, minor)| Value::computed(format!("{major}.{minor}")))
        }),
        field::<Release>("bump", "`major`, `minor` or `patch`", &|subject, release| {
            Some(Value::computed(version(subject, release)?.bump()))
        }),
        field::<Release>("date", "The date, in the heading or on a line of its own below", &|subject, release| {
            subject.at(release.date)
        }),
        field::<Release>("date-format", "Such as `YYYY-MM-DD` or `Month D, YYYY`", &|subject, release| {
            Some(Value::computed(date(subject, release)?.format()))
        }),
        field::<Release>("month", "The month, if it is written as a name", &|subject, release| {
            subject.part(date(subject, release)?.month_name()?)
        }),
        field::<Release>("day", "The day, with any ordinal ending", &|subject, release| {
            subject.part(date(subject, release)?.day?)
        }),
        field::<Release>(
            "date-layout",
            "The date's format with the punctuation that joins it to the version",
            &date_layout,
        ),
        field::<Release>("unreleased", "The word that says it is not published", &|subject, release| {
            subject.at(release.unreleased)
        }),
        field::<Release>("yanked", "Whether it was withdrawn", &|subject, release| {
            Value::flag(release.is_yanked(subject.text()))
        }),
        field::<Release>("link", "The link or the square brackets in the heading", &|subject, release| {
            subject.at(release.link)
        }),
        field::<Release>("url", "Where that link leads", &|subject, release| subject.at(release.url)),
        field::<Release>("body", "Its notes, if it has any", &|subject, release| body(subject, release.body)),
        field::<Release>(
            "age",
            "How many published releases of its package stand on its newer side",
            &|subject, release| Some(Value::number(*subject.convention.ages.get(index(subject, release)?)?)),
        ),
        field::<Release>("oldest", "Whether it stands at the old end of the file", &|subject, release| {
            let last = if subject.convention.is_oldest_first { 0 } else { subject.changelog.releases.len() - 1 };
            Value::flag(index(subject, release)? == last)
        }),
    ],
};

pub(super) static SECTION: Table<Section> = Table {
    name: "section",
    about: "A heading that is neither a release nor the title. It belongs to the release before it",
    nodes: |subject| &subject.changelog.sections,
    columns: &[
        field::<Section>("title", TITLE, &|subject, section| subject.at(section.heading.content)),
        field::<Section>("form", FORM, &|_, section| form(&section.heading)),
        field::<Section>("level", LEVEL, &|_, section| level(&section.heading)),
        field::<Section>("marker", MARKER, &|subject, section| marker(subject, &section.heading)),
        field::<Section>("name", "The title without emphasis, emoji and a closing colon", &|subject, section| {
            subject.at(section.name)
        }),
        field::<Section>(
            "category",
            "For a well-known name: `added`, `changed`, `breaking`, `deprecated`, `removed`, `fixed`, `security`, `documentation` or `internal`",
            &|_, section| section.category.map(Value::computed),
        ),
        field::<Section>(
            "depth",
            "How many levels it lies under its release; 0 if it does not",
            &|subject, section| {
                Some(Value::number(section.heading.level.saturating_sub(release_level(subject, section)?)))
            },
        ),
        field::<Section>(
            "step",
            "How many levels it lies under its parent section, or else its release",
            &|subject, section| {
                let outer =
                    parent(subject, section).map(|parent| parent.heading.level).or(release_level(subject, section))?;
                Some(Value::number(section.heading.level.saturating_sub(outer)))
            },
        ),
        field::<Section>("parent", "The position of the section that it lies under", &|_, section| {
            Some(Value::number(section.parent? + 1))
        }),
        field::<Section>("parent-name", "That section's name", &|subject, section| {
            subject.at(parent(subject, section)?.name)
        }),
        field::<Section>("parent-category", "That section's category", &|subject, section| {
            parent(subject, section)?.category.map(Value::computed)
        }),
        field::<Section>("body", "Its text up to the next heading, if it has any", &|subject, section| {
            body(subject, section.body)
        }),
        field::<Section>("subsections", "Whether other sections lie under it", &|_, section| {
            Value::flag(section.has_subsections)
        }),
    ],
};

fn form(heading: &Heading) -> Option<Value<'static>> {
    Some(Value::computed(match heading.form {
        HeadingForm::Hashes => "hashes",
        HeadingForm::Underlined => "underlined",
        HeadingForm::Unspaced => "unspaced",
        HeadingForm::Plain => "plain",
    }))
}

fn level(heading: &Heading) -> Option<Value<'static>> {
    (heading.form != HeadingForm::Plain).then(|| Value::number(heading.level))
}

fn marker<'s>(subject: &'s Subject<'s>, heading: &Heading) -> Option<Value<'s>> {
    let has_marker = matches!(heading.form, HeadingForm::Hashes | HeadingForm::Unspaced);
    subject.at(has_marker.then(|| Span::new(heading.span.start(), heading.span.start() + heading.level)))
}

/// Link definitions at the end of a file are no part of the last release's notes.
fn body<'s>(subject: &'s Subject<'s>, span: Span) -> Option<Value<'s>> {
    let document = &subject.changelog.document;
    let mut span = span.trimmed(subject.text());
    while let Some(last) = document.definitions.holding(span.end().saturating_sub(1)).filter(|_| !span.is_empty()) {
        span = Span::new(span.start(), document.definitions[last].span.start()).trimmed(subject.text());
    }
    subject.at(Some(span).filter(|&span| !document.is_blank(span)))
}

fn index(subject: &Subject<'_>, release: &Release) -> Option<usize> {
    subject.changelog.releases.last_from(release.heading.span.start())
}

fn version<'s>(subject: &Subject<'s>, release: &Release) -> Option<Version<'s>> {
    release.parsed_version(subject.text())
}

fn date<'s>(subject: &Subject<'s>, release: &Release) -> Option<Date<'s>> {
    Date::find(release.date?.of(subject.text()))
}

fn date_layout<'s>(subject: &'s Subject<'s>, release: &Release) -> Option<Value<'s>> {
    let (versions, written) = (release.versions?, release.date.filter(|date| release.heading.span.contains(*date))?);
    let after_link = release.link.map(|link| link.end()).filter(|&end| end <= written.start()).unwrap_or(0);
    let joint = Span::new(versions.end().max(after_link), written.start()).of(subject.text());
    let format = date(subject, release)?.format();
    (!joint.contains(char::is_alphanumeric)).then(|| {
        Value::computed(format!(
            "{}{format}",
            joint.split_whitespace().map(|mark| format!("{mark} ")).collect::<String>().replace("( ", "(")
        ))
    })
}

fn parent<'s>(subject: &Subject<'s>, section: &Section) -> Option<&'s Section> {
    subject.changelog.sections.get(section.parent?)
}

fn release_level(subject: &Subject<'_>, section: &Section) -> Option<usize> {
    let heading = subject.changelog.releases[subject.changelog.release_at(section.heading.span.start())?].heading;
    (heading.form != HeadingForm::Plain).then_some(heading.level)
}
