//! What a tool would drop or refuse in the name and the form of a fragment or a description.

use super::report::Report;
use crate::changelog::history::announces_breaking_change;
use crate::finding::Severity;
use crate::fragment::{Fault, Layout};
use crate::rule::node::LintContext;
use crate::text::{Span, quote};

pub(super) fn name(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some((fragment, placement)) = context.focus.placed_fragment() else { return };
    let (system, name) = (&fragment.system.name, quote(&placement.file_name));
    if !placement.has_valid_name {
        let form = &fragment.system.new_file;
        let help = match (&placement.nearest_name, fragment.system.types_in_name()) {
            (Some(nearest), _) => format!("rename it to `{nearest}`"),
            (None, Some(types)) => format!("name it `{form}`, where TYPE is one of: {types}"),
            (None, None) => format!("name it `{form}`"),
        };
        report.add(fragment.span, format!("{system} does not read a file named `{name}`")).help(help);
    }
    if let Some(folder) = &placement.right_folder {
        let help = format!("move the file to `{folder}`");
        report.add(fragment.span, format!("{system} does not read this folder")).help(help);
    }
    if let Some(slug) = placement.number.as_deref().filter(|_| placement.has_slug) {
        report
            .add(
                fragment.span,
                format!("{system} takes `{}` for the number of an issue, and its link leads nowhere", quote(slug)),
            )
            .severity(Severity::Warning)
            .help("name the file with the number alone, or start the name with `+` if there is none");
    }
    if let Some(twin) = &placement.twin {
        let message = format!("{system} takes `{name}` and `{}` for the same fragment", quote(twin));
        report.add(fragment.span, message).help("rename one of them, or merge the two");
    }
}

pub(super) fn empty(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some((fragment, placement)) = context.focus.placed_fragment() else { return };
    if fragment.entries.is_empty() && !fragment.needs_no_text && placement.has_valid_name && fragment.is_well_formed() {
        report.add(fragment.span, "this fragment does not say what changed").help(match fragment.system.fence() {
            Some(fence) => format!("write the entry between a line ```{fence} and a line ```"),
            None => "write the entry, in place of any text from the template".to_owned(),
        });
    }
}

pub(super) fn syntax(context: &LintContext<'_>, report: &mut Report<'_>) {
    let Some(fragment) = context.focus.fragment() else { return };
    let (system, span) = (&fragment.system.name, fragment.span);
    if let Some(error) = &fragment.syntax_error {
        let (format, help) = match fragment.system.layout {
            Layout::Json => ("JSON", "check its commas, and write `\\\"` for a quotation mark in a text"),
            _ => (
                "YAML",
                "check the indentation, and quote any text that starts with `@` or a backtick, or that has `: ` in it",
            ),
        };
        report.add(error.span, format!("this is not valid {format}: {}", quote(&error.cause))).help(help);
    }
    let is_read = context.focus.placed_fragment().is_some_and(|(_, placement)| placement.has_valid_name);
    for &(span, fault) in fragment.faults.iter().filter(|_| is_read) {
        let (message, help) = match fault {
            Fault::NoFrontMatter => (
                "this fragment does not start with front matter".to_owned(),
                "start it with three lines: `---`, then `\"package-name\": patch`, then `---`",
            ),
            Fault::NoMarker => (
                format!("{system} copies this fragment as it is, so without a list marker it is no entry"),
                "write it as a whole entry, as the changelog has them",
            ),
            Fault::IgnoredPackage => (
                format!(
                    "{system} ignores `{}`, and refuses a fragment that also has a package which it releases",
                    context.quote(span)
                ),
                "take it out, or give it a fragment of its own",
            ),
            Fault::CrowdedFence | Fault::UnclearNone | Fault::DropsEntries => continue,
        };
        report.add(span, message).help(help);
    }
    if is_read && !fragment.missing_keys.is_empty() {
        report.add(
            span,
            format!(
                "{system} needs a value for `{}`",
                quote(&Vec::from_iter(fragment.missing_keys.clone()).join("`, `"))
            ),
        );
    }
    for value in &fragment.values {
        if let Some(expected) = value.expected {
            report.add_on(value.span, format!("expected {expected}"));
        }
        if let Some(comment) = value.comment {
            let message = format!("YAML takes `{}` for a comment, and drops it from the entry", context.quote(comment));
            report.add(comment, message).severity(Severity::Warning).help("put the whole text in quotation marks");
        }
    }
}

pub(super) fn unknown_value(context: &LintContext<'_>, report: &mut Report<'_>) {
    for value in context.focus.fragment().iter().flat_map(|it| &it.values).filter(|value| !value.is_known) {
        let nearest = value.nearest.as_ref().map(|nearest| format!("did you mean `{nearest}`?"));
        report
            .add_on(value.span, format!("there is no {} `{}`", quote(&value.role), context.quote(value.span)))
            .help_if_any(nearest.or(value.allowed.as_ref().map(|allowed| format!("use one of: {allowed}"))))
            .guess(value.nearest.as_ref());
    }
}

pub(super) fn breaking_patch(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (text, Some(fragment)) = (context.text(), context.focus.fragment()) else { return };
    let bumps = fragment.values.iter().filter(|value| value.role == "bump").map(|value| value.span);
    // The text may speak of any one of its packages.
    let is_larger = |bump: Span| ["major", "minor"].contains(&bump.of(text));
    let patch = bumps.clone().find(|bump| bump.of(text) == "patch").filter(|_| !bumps.clone().any(is_larger));
    let Some(patch) = patch else { return };
    for passage in fragment.entries.iter().map(|entry| &entry.passage) {
        if let Some(line) = passage.text.lines().find(|line| announces_breaking_change(line)) {
            report
                .add(patch, "this is a patch, but its text announces a breaking change")
                .label(Some(passage.origin(Span::locate(&passage.text, line))), "announced here")
                .help("make it `major`, or `minor` before 1.0");
        }
    }
}

pub(super) fn note_block(context: &LintContext<'_>, report: &mut Report<'_>) {
    for &(span, fault) in context.focus.fragment().iter().flat_map(|fragment| &fragment.faults) {
        let (message, help) = match fault {
            Fault::CrowdedFence => (
                "this fence is not alone on its line, so the note would be lost",
                "put the note on lines of its own, with no space after the tag or before the closing fence",
            ),
            Fault::UnclearNone => {
                ("this is taken for a real note, and would be published", "write only NONE in the block")
            }
            Fault::DropsEntries => {
                ("with this anywhere in the description, even in a comment, the note would be lost", "remove it")
            }
            Fault::NoFrontMatter | Fault::NoMarker | Fault::IgnoredPackage => continue,
        };
        report.add(span, message).help(help);
    }
    for block in context.focus.fragment().iter().flat_map(|fragment| &fragment.blocks) {
        if let Some(nearest) = &block.nearest {
            report
                .add_on(block.span, "a block that opens like this is not read as a release note")
                .help(format!("write {} at the start of the line", quote(nearest)))
                .guess(Some(nearest));
        } else if !block.is_closed {
            report
                .add_on(block.span, "this block is not closed before the next one opens, or before the end")
                .help("end the note with a line ```; a note cannot hold a code block of its own");
        } else if block.first.is_some() && block.has_entry {
            report
                .add_on(block.span, "only the first `release-note` block is read, so this note would be lost")
                .help("move it into the first block");
        }
    }
}
