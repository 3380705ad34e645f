//! Releases against the one before, the base of a change and the tags.

use rustc_hash::FxHashSet;

use super::report::Report;
use crate::changelog::history::{TagName, VersionTag};
use crate::changelog::{Threshold, Version};
use crate::facts::HalfBump;
use crate::finding::Severity;
use crate::rule::node::LintContext;
use crate::rule::poll::Poll;
use crate::text::{Located, Span, quote};

/// Entries that the release before has too, with the same commit.
pub(super) fn entries_repeated(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, text) = (context.changelog, context.text());
    // A final release may sum up its pre-releases.
    let is_final = |version: &&str| version.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let compared =
        changelog.releases.iter().enumerate().filter(|(_, it)| it.package.is_none()).filter_map(|(index, it)| {
            let previous = Some(changelog.release_before(index)?.version?.of(text)).filter(is_final)?;
            Some((it, previous, changelog.repeated_entries(index)))
        });
    let compared: Vec<_> = compared.collect();
    let answers = compared.iter().map(|(.., repeated)| Some((0, repeated.is_empty()))).collect();
    let poll = Poll::new(context, answers, Threshold::new(10, 80, 0), |index| compared[index].0.span());
    for (index, (release, previous, repeated)) in compared.iter().enumerate() {
        // A withdrawn release is made again.
        if poll.breach(index).is_some() && release.version.is_none_or(|own| own.of(text) != *previous) {
            let message =
                format!("{}, the release before, already has this entry with the same commit", quote(previous));
            let help =
                format!("remove it from {}, which repeats {} in all", quote(&release.name(text)), repeated.len());
            let draft = report.add(repeated[0].first_line(text), message).within(release.span());
            draft.learned().severity(Severity::Warning).help(help);
        }
    }
}

pub(super) fn removed(context: &LintContext<'_>, report: &mut Report<'_>) {
    let elsewhere = context.facts.history.versions_elsewhere.iter().filter_map(|it| Some(Version::read(it)?.key()));
    let elsewhere: FxHashSet<_> = elsewhere.collect();
    for release in context.change.iter().flat_map(|change| &change.removed_releases) {
        // A pre-release is often folded into its final release.
        if Version::read(&release.version).is_some_and(|it| !it.suffix.is_empty() || elsewhere.contains(&it.key())) {
            continue;
        }
        let name = quote(&release.name);
        let (message, help) = match &release.tag {
            _ if release.is_unreleased => (
                format!("{name} was released, but this change makes it unreleased again"),
                "restore its heading, and keep only the new entries above it",
            ),
            _ if !release.is_renamed => (
                format!("this change deletes the published release {name}"),
                "restore it, or move it in the same change to an archive that is checked",
            ),
            Some(tag) => (
                format!("{name} is tagged as `{}`, but this change gives it another version", quote(tag)),
                "restore its heading, and give the new version a heading of its own",
            ),
            None => continue,
        };
        let is_rolled_back = context.facts.restores_fragments && release.was_among_newest;
        report.add_on(release.span, message).help(help).note_if(is_rolled_back);
    }
}

/// The heading in the file of one release has another version than the file's name.
pub(super) fn misnamed(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, text) = (context.changelog, context.text());
    let Some(named) = changelog.named_version() else { return };
    let mut headed = changelog.own_releases().iter().filter_map(|it| Some((it, it.parsed_version(text)?)));
    let agrees = |(_, own): (_, Version<'_>)| {
        // The file of a final release is begun under the heading of its candidate.
        let has_same_numbers =
            named.sort_key().0 == own.sort_key().0 && (named.suffix.is_empty() || own.suffix.is_empty());
        named.key() == own.key() || named.is_series_of(&own) || has_same_numbers
    };
    if let Some((release, own)) = headed.clone().next().filter(|_| !headed.any(agrees)) {
        let message =
            format!("this heading is for {}, but the file is named for {}", quote(own.text), quote(named.text));
        let draft = report.add(Span::locate(text, own.text), message).within(release.span());
        draft.help("correct the heading, or rename the file").guess(Some(named.text));
    }
}

/// A tag without a release.
pub(super) fn missing(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (tags, dormant_from) = (&context.history().tagging.tags, report.parameter("dormant-from"));
    let read = |it: &VersionTag| {
        let tag = &context.facts.history.tags[it.tag];
        let version = TagName::read(&tag.name)?.version;
        let is_due = tag.is_reached && version.suffix.is_empty() && !it.precedes_file && it.overhang < dormant_from;
        is_due.then_some(((&tag.name, tag.date?), version))
    };
    let of_all = Poll::of(context, tags, Threshold::new(1000, 100, 5), |it| read(it).map(|_| ((), it.is_listed)));
    let of_like = Poll::of(context, tags, Threshold::new(40, 60, 0), |it| Some((read(it)?.1.bump(), it.is_listed)));
    for (index, node) in tags.iter().enumerate() {
        let is_only_gap = of_all.breach(index).is_some();
        if let Some(((tag, date), version)) = read(node).filter(|_| is_only_gap || of_like.breach(index).is_some()) {
            let message = format!("the tag `{}` of {date} has no release in this changelog", quote(tag));
            let draft = report.add_on(node.span, message).learned().severity(Severity::Warning).note_if(!is_only_gap);
            draft.help(format!("add a release {} next to this one", quote(version.text)));
        }
    }
}

/// A change moves the manifest's version or the changelog's, and not the other.
pub(super) fn manifest_out_of_step(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, bump) = (context.changelog, context.facts.half_bump.as_ref());
    let Some(HalfBump { declared, is_against_habit }) = bump.filter(|it| changelog.is_out_of_step(&it.declared)) else {
        return;
    };
    let Some(highest) = changelog.published_versions().first().copied() else { return };
    let (file, version) = (quote(&declared.file), quote(&declared.version));
    let message = format!("the newest release is {}, but {file} says {version}", quote(highest.text));
    let help = if declared.parsed() > Some(highest) {
        format!("add the release {version}")
    } else {
        format!("raise the version in {file}")
    };
    // A staged commit may be the first of several.
    let draft = report.add(Span::locate(context.text(), highest.text), message).help(help + " in the same change");
    draft.note_if(!is_against_habit || context.facts.is_staged);
}
