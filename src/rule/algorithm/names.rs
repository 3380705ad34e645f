//! Names from the program that its code does not have, although it has one much like each.

use super::report::Report;
use crate::facts::Misnames;
use crate::rule::node::LintContext;
use crate::spelling::{Basis, CodeName, NameSearch, SpellInput, judge_name};
use crate::text::{Sorted, Span, quote};

/// In the lines of a change, by what a search of the repository has found.
pub(super) fn not_in_code(context: &LintContext<'_>, report: &mut Report<'_>) {
    let misnames = &context.facts.misnames;
    let Some(change) = context.change.filter(|_| !misnames.is_empty()) else { return };
    report_all(context, &context.changelog.code_names(&change.written), misnames, report);
}

/// In the newest notes, by the files that `sources` names. Older notes may have names that have changed since.
pub(super) fn not_in_sources(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, identifiers) = (context.changelog, context.allowed_words.identifiers());
    // A change is compared with all the files.
    if identifiers.len() == 0 || context.change.is_some() {
        return;
    }
    let ages = changelog.releases.iter().zip(&context.convention.ages);
    let mut newest: Vec<_> = ages.filter(|(_, age)| **age == 0).map(|(release, _)| release.body).collect();
    newest.extend(changelog.releases.is_empty().then(|| Span::new(0, context.text().len())));
    let names = changelog.code_names(&newest);
    let sought = names.iter().map(|name| (name.span.of(context.text()).to_owned(), name.is_literal));
    // The sources are not read for the hyphens in a name.
    let mut search = NameSearch::new(sought.filter(|(name, _)| !name.contains('-')).collect());
    let mut identifiers = Vec::from_iter(identifiers);
    identifiers.sort_unstable();
    search.read("a source file", &identifiers.join(" "), false);
    report_all(context, &names, &search.misnames(true), report);
}

fn report_all(context: &LintContext<'_>, names: &[CodeName], misnames: &Misnames, report: &mut Report<'_>) {
    let input = SpellInput::new(&context.changelog.document);
    for &CodeName { span, .. } in names {
        let name = span.of(context.text());
        let judged = misnames.get(name).and_then(|misname| Some((misname, judge_name(&input, span, misname)?)));
        let Some((misname, basis)) = judged else { continue };
        if context.allowed_words.allows(name) || context.misspellings().any_overlaps(span) {
            continue;
        }
        let (name, meant, file) = (quote(name), quote(&misname.meant), quote(&misname.file));
        report
            .add(span, format!("the code has no `{name}`, but {file} has `{meant}`"))
            .note_if(basis == Basis::Doubtful)
            .help(format!("write `{meant}`, or add the name to `allow` under `[spelling]`"))
            .guess(Some(&misname.meant));
    }
}
