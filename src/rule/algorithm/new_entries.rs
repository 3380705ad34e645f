//! New entries that are missing, say nothing, or stand in the wrong place.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::numbers::Citations;
use super::report::Report;
use crate::changelog::diff::{Change, ChangeKind};
use crate::changelog::{EntryStyle, Threshold, Title, numbers};
use crate::facts::Facts;
use crate::finding::{Completion, Fix, Severity};
use crate::fragment::MissingEntry;
use crate::rule::node::LintContext;
use crate::text::{LONGEST_EXAMPLE, Sorted, abridged, quote};

/// More entries than this do not land in a published release by accident.
const MOST_SLIPS: usize = 2;

pub(super) fn filler(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, Some(change)) = (context.changelog, context.change) else { return };
    let base = &change.base;
    // A template leaves such entries, as it does empty bullets under a heading that had none.
    let old_texts = LazyCell::new(|| FxHashSet::from_iter(base.entries.iter().map(|it| it.span.of(base.text()))));
    let had_unreleased =
        base.releases.iter().any(|it| it.unreleased.is_some() && !base.entries.starting_in(it.body).is_empty());
    let example = LazyCell::new(|| {
        let sample = style(context, change).and_then(|style| sample(&style, context.facts, None));
        sample.map(|it| format!(", as in `{it}`")).unwrap_or_default()
    });
    for new in change.new_entries.iter().filter(|new| !new.is_written) {
        let (entry, span) = (&changelog.entries[new.index], new.span);
        let is_bare = entry.first_word(changelog).is_none() && entry.attributions(changelog).references.is_empty();
        let is_unreleased = changelog.release_of(span.start()).is_some_and(|it| it.unreleased.is_some());
        let is_template = (is_bare && is_unreleased && !had_unreleased) || old_texts.contains(span.of(context.text()));
        if entry.says_nothing(changelog) && !is_template && context.kind != ChangeKind::Release {
            let help = format!("describe the change for its users{}", *example);
            report.add_on(span, "this entry does not say what changed").help(help);
        }
        if let Some(credit) = entry.stand_in(changelog) {
            let own = context.facts.author.as_ref().map(|author| format!("write `@{author}`"));
            report
                .add(credit.label, format!("`{}` is a placeholder", context.quote(credit.label)))
                .within(span)
                .help(own.unwrap_or_else(|| "put your own handle here".to_owned()))
                .completed_by(Completion::Handle);
        }
    }
}

pub(super) fn in_released_version(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, Some(change)) = (context.changelog, context.change) else { return };
    let citations = LazyCell::new(|| Citations::of(context));
    let in_published = change.new_entries.iter().filter(|new| new.is_in_published_release);
    let is_meant =
        matches!(context.kind, ChangeKind::Backfill | ChangeKind::Release) || context.facts.consumes_fragments;
    // In a commit or a pull request that is still being made, the code may be elsewhere or yet to come.
    let is_finished =
        context.kind == ChangeKind::Backfill && context.facts.is_changelog_commit && context.facts.pr.is_none();
    if is_finished || (is_meant && in_published.clone().nth(MOST_SLIPS).is_some()) {
        return;
    }
    let is_merged = |id: &str| Some(context.facts.merged.as_ref()?.contains_key(&id.parse().ok()?));
    let place = LazyCell::new(|| place(context, change));
    for new in in_published {
        let Some(release) = changelog.release_of(new.span.start()) else { continue };
        let number = citations.as_ref().and_then(|citations| citations.number_of(new));
        let is_forgotten = is_meant
            && (change.brings_section_of(changelog, new.span)
                || numbers(changelog, new.span).any(|id| is_merged(id) == Some(true)));
        if !is_forgotten && !number.as_ref().is_some_and(|number| number.was_merged_before(release)) {
            let name = quote(&release.name(context.text()));
            let draft = report.add_on(new.span, format!("this entry is new, but {name} is already released"));
            let draft = draft.help(format!(
                "move it{}; if it was only forgotten, end it with `<!-- changelint-ignore entry-in-released-version -->`",
                *place
            ));
            if is_meant || number.is_some_and(|number| number.is_forgotten()) {
                draft.severity(Severity::Note);
            } else {
                draft.completed_by(Completion::Move);
            }
        }
    }
}

pub(super) fn bypasses_fragments(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some((change, tool)) = context.change.zip(context.facts.bypassed.as_ref()) else { return };
    // The fix of an advisory is released at once.
    for new in
        change.new_entries.iter().filter(|it| !it.is_in_published_release && context.kind != ChangeKind::Advisory)
    {
        let file = tool.new_file.as_ref().map(|file| format!(", `{}`", quote(file))).unwrap_or_default();
        report
            .add_on(new.span, format!("{} writes this file from fragments, so an entry does not go here", tool.name))
            .note_if(context.facts.is_changelog_only)
            .help(format!("move it into a new fragment{file}"));
    }
}

pub(super) fn takes_link(context: &LintContext<'_>, report: &mut Report<'_>) {
    for new in context.change.iter().flat_map(|it| &it.new_entries).filter(|new| new.took_citation_of.is_some()) {
        report
            .add_on(new.span, "this entry has taken the link of the entry above it")
            .help("move it below that link, and give it a link of its own");
    }
}

fn style<'c>(context: &LintContext<'c>, change: &'c Change) -> Option<EntryStyle<'c>> {
    let changelog = context.changelog;
    EntryStyle::of(changelog, change.neighbours(changelog, Threshold::default()), change.template(changelog))
        .if_complete()
}

/// An entry as the nearest old ones are written, with capitals for what is not known.
fn sample(style: &EntryStyle<'_>, facts: &Facts, title: Option<&Title>) -> Option<String> {
    let values = [facts.pr.as_deref().unwrap_or("NUMBER"), facts.author.as_deref().unwrap_or("AUTHOR")];
    Some(abridged(&style.sample(title, values)?, LONGEST_EXAMPLE))
}

/// Where a new entry goes, with a space before it. Empty in a file without releases.
fn place(context: &LintContext<'_>, change: &Change) -> String {
    let changelog = context.changelog;
    let Some(release) = change.open_release.map(|index| &changelog.releases[index]) else {
        let heading = changelog.unreleased_heading().unwrap_or_default();
        let title = heading.lines().find(|line| line.contains(char::is_alphabetic));
        return title.map(|title| format!(" under a new heading `{}`", quote(title))).unwrap_or_default();
    };
    let name = release.unreleased.filter(|_| release.version.is_none()).map(|word| context.quote(word));
    format!(" under `{}`", name.unwrap_or_else(|| quote(&release.name(context.text()))))
}

pub(super) fn missing_in_changelog(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (facts, additions) = (context.facts, &context.additions);
    let Some((change, path)) = context.change.zip(facts.changed_path.as_deref().map(quote)) else { return };
    if !facts.requires_entry || additions.entries + additions.releases > 0 {
        return;
    }
    if change.new_entries.holding(change.span.start()).is_some() {
        report
            .add(
                change.span,
                format!("`{path}` changed, and the new entry does not count while it holds a placeholder"),
            )
            .help("say what changed, and put your own handle in place of a template's");
        return;
    }
    if let Some(unknown) = &facts.unknown_fragment {
        report
            .add(change.span, "this changelog has no new entry, but the change may have a fragment of an unknown tool")
            .help(format!("{}; if not, add an entry{}", unknown.advice(), place(context, change)));
        return;
    }
    let (pr, style) = (facts.pr.as_deref(), style(context, change));
    let title = facts.title.as_deref().and_then(|title| Title::read(title, pr));
    let fix = title.as_ref().zip(style.as_ref()).and_then(|(title, style)| {
        change.next_release(context.changelog)?.add_titled(style.entry(title, [pr, facts.handle()])?, title)
    });
    let sample = style.filter(|_| fix.is_none()).and_then(|style| sample(&style, facts, title.as_ref()));
    let entry = place(context, change) + &sample.map(|it| format!(", such as `{it}`")).unwrap_or_default();
    let exemption = match &facts.exempt_label {
        Some(label) => format!("ask for the label `{label}`"),
        None => "exempt its paths, its author, its title or a label under `[changes]` in the configuration".to_owned(),
    };
    let draft = report.add(change.span, format!("`{path}` changed, but this changelog has no new entry"));
    let draft = draft.help(format!("add one{entry}; if the change needs none, {exemption}"));
    if let Some(Fix { span, replacement, safety }) = fix {
        draft.fix(span, replacement, safety).completed_by(Completion::Entry);
    }
}

pub(super) fn missing_as_lone_entry(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some(missing) = context.focus.missing() else { return };
    if missing.is_attempted {
        report
            .add(missing.span, "the new entry does not count, since its tool would drop or refuse it")
            .help("mend the other faults that are reported in the fragment or the description");
    } else if let Some(fence) = &missing.fence {
        let place = match &missing.heading {
            Some(heading) => format!("under the heading `{heading}`"),
            None => format!("between a line ```{} and a line ```", quote(fence)),
        };
        report
            .add(missing.span, "the description of this pull request has no release note")
            .help(format!("write the note {place}; if users will notice no change, write NONE there"));
    } else {
        let path = quote(&missing.changed_path);
        let message = format!("`{path}` changed, but there is no new changelog fragment");
        report.add(missing.span, message).help(how_to_create(missing));
    }
}

fn how_to_create(MissingEntry { new_file, draft, package, command, types, .. }: &MissingEntry) -> String {
    let Some(file) = new_file else { return "create one where `fragments` in the configuration says".to_owned() };
    if draft.is_some() {
        return format!("create `{file}`, by hand or with `--fix --unsafe-fixes`");
    }
    let said = |before: &str, value: &Option<String>, after: &str| {
        value.as_ref().map(|value| format!("{before}{value}{after}")).unwrap_or_default()
    };
    let (package, command) = (said(" for the package `", package, "`"), said(", by hand or with `", command, "`"));
    format!("create `{file}`{package}{command}{}", said("; TYPE is one of: ", types, ""))
}
