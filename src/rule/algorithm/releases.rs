//! Releases against the one before, the base of a change, the tags and the release that is being made.

use rustc_hash::FxHashSet;

use super::report::Report;
use crate::changelog::history::{TagName, VersionTag};
use crate::changelog::{Release, Threshold, Version};
use crate::finding::{Safety, Severity};
use crate::rule::node::LintContext;
use crate::rule::poll::Poll;
use crate::text::{Located, quote};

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

/// The version that `--release` names has no heading.
pub(super) fn unlisted(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some(planned) = context.history().planned.as_ref().filter(|it| it.release.is_none()) else { return };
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
    report.add_on(planned.span, format!("there is no release {version} in this changelog")).help(help);
}

pub(super) fn without_notes(context: &LintContext<'_>, report: &mut Report<'_>) {
    let changelog = context.changelog;
    let release = context.history().planned.as_ref().and_then(|planned| Some(&changelog.releases[planned.release?]));
    if let Some(release) = release.filter(|release| !changelog.has_notes(release)) {
        let message = format!("{} has no entries", quote(&release.name(context.text())));
        report
            .add(release.version.unwrap_or(release.span()), message)
            .within(release.span())
            .help("say what it changes");
    }
}

pub(super) fn manifest_mismatch(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, history) = (context.changelog, context.history());
    let Some((planned, plan)) = history.planned.as_ref().zip(context.facts.history.plan.as_ref()) else { return };
    let (release, said, declared) = match plan.declared.iter().find(|declared| !planned.agrees_with(declared)) {
        Some(other) => {
            (changelog.release_of(planned.span.start()), format!("the release is {}", quote(&planned.version)), other)
        }
        None => {
            let Some((newer, declared)) = planned.overtaken_by(changelog, &history.tagging).zip(plan.declared.first())
            else {
                return;
            };
            (
                Some(newer),
                format!("the newest release is {}", context.quote(newer.version.unwrap_or_default())),
                declared,
            )
        }
    };
    let span = release.and_then(|release| release.version).unwrap_or(planned.span.first_line(context.text()));
    let message = format!("{said}, but {} says {}", quote(&declared.file), quote(&declared.version));
    report.add(span, message).within(planned.span).help("give both the same version");
}

pub(super) fn link_stale(context: &LintContext<'_>, report: &mut Report<'_>) {
    let history = &context.facts.history;
    let Some((planned, plan)) = context.history().planned.as_ref().zip(history.plan.as_ref()) else { return };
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
    let merged = context.facts.history.plan.as_ref().and_then(|plan| plan.merged.as_ref());
    let Some((planned, merged)) = context.history().planned.as_ref().zip(merged) else { return };
    for pr in planned.uncited(context.changelog, merged) {
        report
            .add_on(planned.span, format!("no entry cites pull request {}: {}", pr.number, quote(&pr.title)))
            .help("add an entry if users will notice the change, or exempt its paths or author under `[changes]`");
    }
}
