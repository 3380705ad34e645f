//! The checks that take more than a pattern or a habit. Each is one function, which a built-in rule's file names.

mod entry_marker;
mod entry_order;
mod entry_shape;
mod entry_text;
mod fragments;
mod heading_level;
mod links;
mod names;
mod new_entries;
mod numbers;
mod old_entries;
mod planned;
mod releases;
mod report;
mod rst;
mod suppressions;
mod swallowed;

pub(super) use report::Report;

use super::node::{LintContext, Stage};

pub(super) struct Algorithm {
    pub name: &'static str,
    pub stage: Stage,
    /// The numbers that it takes from its rule's parameters, each with the highest that it may be.
    pub parameters: &'static [(&'static str, usize)],
    pub run: Function,
}

type Function = fn(&LintContext<'_>, &mut Report<'_>);

const fn on_text(name: &'static str, run: Function) -> Algorithm {
    Algorithm { name, stage: Stage::Text, parameters: &[], run }
}

const fn on_file(name: &'static str, run: Function) -> Algorithm {
    Algorithm { stage: Stage::File, ..on_text(name, run) }
}

pub(super) static ALGORITHMS: &[Algorithm] = &[
    on_text("compare-link", links::comparisons),
    on_text("entry-bypasses-fragments", new_entries::bypasses_fragments),
    on_text("entry-convention", entry_shape::check_pins),
    on_text("entry-emphasis", entry_text::emphasis),
    on_text("entry-filler", new_entries::filler),
    on_text("entry-in-released-version", new_entries::in_released_version),
    on_text("entry-lost", old_entries::lost),
    on_text("entry-marker", entry_marker::check),
    on_text("entry-order", entry_order::check),
    on_text("entry-required", new_entries::missing_in_changelog),
    on_file("lone-entry-required", new_entries::missing_as_lone_entry),
    Algorithm {
        parameters: &[("min-percent", 100), ("min-percent-lenient", 100)],
        ..on_text("entry-shape", entry_shape::check)
    },
    on_text("entry-swallowed", swallowed::check),
    on_text("entry-takes-link", new_entries::takes_link),
    on_text("wrong-number", numbers::wrong_number),
    on_text("other-pr", numbers::other_pr),
    on_text("no-pr", numbers::no_pr),
    on_file("fragment-of-other-pr", numbers::fragment_of_other_pr),
    on_file("fragment-breaking-patch", fragments::breaking_patch),
    on_file("fragment-empty", fragments::empty),
    on_file("fragment-name", fragments::name),
    on_file("fragment-syntax", fragments::syntax),
    on_file("fragment-unknown-value", fragments::unknown_value),
    on_file("note-block", fragments::note_block),
    on_text("heading-level", heading_level::check),
    on_text("id-mismatch", links::id_mismatch),
    on_text("key-mismatch", links::key_mismatch),
    on_text("name-not-in-code", names::not_in_code),
    on_text("name-not-in-sources", names::not_in_sources),
    on_text("repository-swapped", links::repository_swapped),
    on_text("entries-repeated", releases::entries_repeated),
    on_text("fragments-left", planned::fragments_left),
    on_text("manifest-mismatch", planned::manifest_mismatch),
    on_text("manifest-out-of-step", releases::manifest_out_of_step),
    on_text("pr-unlisted", planned::pr_unlisted),
    on_text("release-already-tagged", planned::already_tagged),
    Algorithm { parameters: &[("days", u32::MAX as usize)], ..on_text("release-date-stale", planned::date_stale) },
    on_text("release-edited", old_entries::release_edited),
    on_text("release-link-stale", planned::link_stale),
    Algorithm { parameters: &[("dormant-from", u32::MAX as usize)], ..on_text("release-missing", releases::missing) },
    on_text("release-misnamed", releases::misnamed),
    on_text("release-removed", releases::removed),
    on_text("release-unlisted", planned::unlisted),
    on_text("release-without-notes", planned::without_notes),
    on_text("rst-bullet-changed", rst::bullet_changed),
    on_text("rst-indentation", rst::indentation),
    on_text("rst-title-after-text", rst::title_after_text),
    on_text("rst-title-level", rst::title_level),
    on_text("rst-underline", rst::underline),
    on_text("update-goes-down", entry_text::update_goes_down),
    Algorithm { stage: Stage::Suppressions, ..on_text("suppression-unused", suppressions::unused) },
];
