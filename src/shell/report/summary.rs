//! Counts of findings.

use std::collections::BTreeMap;

use super::FileReport;
use crate::finding::{Finding, Safety, Severity};

/// One line, such as "Found 2 errors and 1 warning in 3 files."
pub(crate) fn summary(files: &[FileReport]) -> String {
    let count = |wanted: &dyn Fn(&Finding) -> bool| findings(files).filter(|finding| wanted(finding)).count();
    let checked = counted(files.len(), "file");
    let severities = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|severity| (count(&|it| it.severity == severity), severity));
    let found: Vec<_> = severities
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, severity)| counted(*count, &severity.to_string()))
        .collect();
    let found = match found.split_last() {
        None => return format!("No findings in {checked}."),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    };
    let fixable = |safety| count(&|finding| finding.fix.as_ref().is_some_and(|fix| fix.safety == safety));
    let fixes = match (fixable(Safety::Safe), fixable(Safety::Unsafe)) {
        (0, 0) => String::new(),
        (safe, 0) => format!(" {safe} can be fixed with --fix."),
        (0, guessed) => format!(" {guessed} can be fixed with --fix --unsafe-fixes."),
        (safe, guessed) => format!(" {safe} can be fixed with --fix, and {guessed} more with --unsafe-fixes."),
    };
    format!("Found {found} in {checked}.{fixes}")
}

/// A line for each rule that found something, the most frequent first.
pub(crate) fn statistics(files: &[FileReport]) -> String {
    let mut counts = BTreeMap::new();
    findings(files).for_each(|finding| *counts.entry(finding.rule.as_str()).or_insert(0_usize) += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.iter().map(|(rule, count)| format!("{count:>6}  {rule}\n")).collect()
}

fn findings(files: &[FileReport]) -> impl Iterator<Item = &Finding> {
    files.iter().flat_map(|file| &file.findings)
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
