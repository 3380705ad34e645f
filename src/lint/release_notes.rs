//! The notes of one release, as a text that stands on its own. Does no I/O.

use rustc_hash::FxHashSet;

use super::parsed::Parsed;
use crate::changelog::history::TagName;
use crate::changelog::{Changelog, Release, Version};
use crate::syntax::{Definition, normalize_label};
use crate::text::{Sorted, Span, gaps};

/// How many other releases an error names.
const MOST_SUGGESTIONS: usize = 3;

#[derive(Debug, thiserror::Error)]
pub(crate) enum NotFound {
    #[error("it has no releases")]
    NoReleases,
    #[error("it has no release `{wanted}`; the nearest: {}", nearest.join(", "))]
    Unknown { wanted: String, nearest: Vec<String> },
    #[error("`{wanted}` could be any of these, so name one in full: {}", names.join(", "))]
    Ambiguous { wanted: String, names: Vec<String> },
}

/// `wanted` is a version, `latest` or `unreleased`. The notes have LF line ends, and no heading. A file that has no
/// release is all the notes of the version `in_name`.
pub(crate) fn notes(
    original: &str,
    parsed: &Parsed,
    in_name: Option<Version<'_>>,
    wanted: &str,
) -> Result<String, NotFound> {
    let (text, document) = (parsed.changelog.text(), &parsed.changelog.document);
    let is_wanted = |own: Version<'_>| {
        wanted.eq_ignore_ascii_case("latest") || TagName::read(wanted).is_some_and(|tag| tag.version.key() == own.key())
    };
    let body = match find(&parsed.changelog, wanted) {
        Err(NotFound::NoReleases) if in_name.is_some_and(is_wanted) => Span::new(document.body_start, text.len()),
        found => found?.body,
    };
    // The cleaned text has lost the trailing spaces that make a line break.
    let written = |span: Span| parsed.offsets.to_original(span).of(original).replace("\r\n", "\n").replace('\r', "\n");
    let is_definition = |definition: &&Definition| definition.has_colon && !definition.follows_text;
    let own_definitions = document.definitions.starting_in(body).iter().filter(is_definition);
    let lines = own_definitions.map(|it| Span::new(it.span.start(), (it.span.end() + 1).min(body.end())));
    let notes: String = gaps(body, lines).map(written).collect();
    let first_line = notes.len() - notes.trim_start().len();
    let notes = notes[notes[..first_line].rfind('\n').map_or(0, |end| end + 1)..].trim_end();
    let keys = document.links.starting_in(body).iter().filter_map(|link| link.key);
    let mut used: FxHashSet<_> = keys.map(|key| normalize_label(key.of(text))).collect();
    let needed = document.definitions.iter().filter(is_definition);
    let needed = needed.filter(|definition| used.remove(&normalize_label(definition.label.of(text))));
    let definitions: Vec<_> = needed.map(|definition| written(definition.span)).collect();
    Ok(match (notes, definitions.join("\n").as_str()) {
        ("", _) => String::new(),
        (notes, "") => format!("{notes}\n"),
        (notes, definitions) => format!("{notes}\n\n{definitions}\n"),
    })
}

fn find<'c>(changelog: &'c Changelog, wanted: &str) -> Result<&'c Release, NotFound> {
    let text = changelog.text();
    let releases = changelog.releases_newest_first();
    let found: Vec<_> = match wanted.to_ascii_lowercase().as_str() {
        "latest" => changelog.latest_release().into_iter().collect(),
        "unreleased" => releases.iter().copied().filter(|release| release.unreleased.is_some()).collect(),
        _ => named(changelog, wanted),
    };
    let mut names: Vec<_> = found.iter().map(|release| release.name(text)).collect();
    names.dedup();
    match found.first() {
        Some(release) if names.len() == 1 => Ok(release),
        Some(_) => Err(NotFound::Ambiguous { wanted: wanted.to_owned(), names }),
        None if releases.is_empty() => Err(NotFound::NoReleases),
        None => Err(NotFound::Unknown { wanted: wanted.to_owned(), nearest: nearest(text, &releases, wanted) }),
    }
}

/// Takes a release's own name, and a version as tags spell it: `v1.2.0`, `widget-v1.2.0` or `widget@1.2.0`.
fn named<'c>(changelog: &'c Changelog, wanted: &str) -> Vec<&'c Release> {
    let by_tag = TagName::read(wanted).map(|name| changelog.releases_named(&name)).filter(|found| !found.is_empty());
    let text = changelog.text();
    let mut releases = changelog.releases_newest_first();
    releases.retain(|release| match &by_tag {
        Some(found) => {
            changelog.release_at(release.heading.span.start()).is_some_and(|it| found.binary_search(&it).is_ok())
        }
        None => {
            release.name(text).eq_ignore_ascii_case(wanted)
                || release.version.is_some_and(|it| it.of(text) == wanted.trim_start_matches('v'))
        }
    });
    releases
}

fn nearest(text: &str, releases: &[&Release], wanted: &str) -> Vec<String> {
    let wanted = wanted.trim_start_matches('v');
    let mut names: Vec<_> = releases.iter().map(|release| release.name(text)).collect();
    names.sort_by_cached_key(|name| {
        let shared = name.bytes().zip(wanted.bytes()).take_while(|(one, other)| one == other).count();
        (std::cmp::Reverse(shared), strsim::levenshtein(name, wanted))
    });
    names.dedup();
    names.truncate(MOST_SUGGESTIONS);
    names
}
