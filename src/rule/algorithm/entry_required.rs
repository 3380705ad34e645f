//! A change that needs an entry, and adds none.

use super::new_entries::sample;
use super::report::Report;
use crate::fragment::MissingEntry;
use crate::rule::node::LintContext;
use crate::text::{Sorted, quote};

pub(super) fn in_changelog(context: &LintContext<'_>, report: &mut Report<'_>) {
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
    let entry = match (sample(context, change), context.changelog.releases.iter().find_map(|it| it.unreleased)) {
        (Some(sample), Some(place)) => format!(" under `{}`, such as `{sample}`", context.quote(place)),
        (Some(sample), None) => format!(" for the next release, such as `{sample}`"),
        (None, _) => String::new(),
    };
    let exemption = match &facts.exempt_label {
        Some(label) => format!("ask for the label `{label}`"),
        None => "exempt its paths, its author or a label under `[changes]` in the configuration".to_owned(),
    };
    report
        .add(change.span, format!("`{path}` changed, but this changelog has no new entry"))
        .help(format!("add one{entry}; if the change needs none, {exemption}"));
}

pub(super) fn as_lone_entry(context: &LintContext<'_>, report: &mut Report<'_>) {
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

fn how_to_create(MissingEntry { new_file, package, command, types, .. }: &MissingEntry) -> String {
    let Some(file) = new_file else { return "create one where `fragments` in the configuration says".to_owned() };
    let said = |before: &str, value: &Option<String>, after: &str| {
        value.as_ref().map(|value| format!("{before}{value}{after}")).unwrap_or_default()
    };
    let (package, command) = (said(" for the package `", package, "`"), said(", by hand or with `", command, "`"));
    format!("create `{file}`{package}{command}{}", said("; TYPE is one of: ", types, ""))
}
