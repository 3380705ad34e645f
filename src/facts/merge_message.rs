//! Reads from a commit's message which pull requests it merged.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::text::split_run;

/// What forges and merge bots write before the number, at the start of the subject.
const SUBJECT_STARTS: [&str; 4] = ["Merge pull request #", "Auto merge of #", "Rollup merge of #", "Merge #"];
/// The starts of the lines in the body that end in the number.
const BODY_STARTS: [&str; 3] = ["See merge request ", "Reviewed-on: ", "PR-URL: "];

/// By their numbers.
pub(crate) type MergedPullRequests = BTreeMap<u64, Merge>;

#[derive(Clone, Debug)]
pub(crate) struct Merge {
    pub title: Arc<str>,
    /// How many commits came after it.
    pub age: usize,
}

/// `messages` are newest first, so that a pull request keeps its own commit and not that of its backport.
pub(crate) fn merged_pull_requests<'m>(messages: impl Iterator<Item = &'m str>) -> MergedPullRequests {
    let mut merged = MergedPullRequests::new();
    for (age, message) in messages.enumerate() {
        let merge = Merge { title: title(message).into(), age };
        merged.extend(merged_numbers(message).into_iter().map(|number| (number, merge.clone())));
    }
    merged
}

/// The commit's own pull request comes first. A backport or a revert also names the one that it repeats or undoes.
pub(super) fn merged_numbers(message: &str) -> Vec<u64> {
    let (subject, body) = message.split_once('\n').unwrap_or((message, ""));
    let leading = |text: &str| split_run(text, |byte| byte.is_ascii_digit()).0.parse::<u64>().ok();
    let mut numbers = Vec::new();
    if let Some(rest) = SUBJECT_STARTS.iter().find_map(|start| subject.strip_prefix(start)) {
        // One merge of bors can hold several: `Merge #1 #2`.
        let words = rest.split(' ').enumerate();
        numbers.extend(words.map_while(|(at, word)| leading(if at == 0 { word } else { word.strip_prefix('#')? })));
    }
    let lines = body.lines().filter(|line| BODY_STARTS.iter().any(|start| line.starts_with(start)));
    numbers.extend(lines.filter_map(|line| line.trim_end().rsplit(['!', '/']).next()?.parse::<u64>().ok()));
    let enclosed = |part: &str| part.strip_prefix(['#', '!'])?.split_once(')')?.0.parse::<u64>().ok();
    numbers.extend(subject.rsplit('(').take(subject.matches('(').count()).filter_map(enclosed));
    numbers.dedup();
    numbers
}

/// A forge that writes the subject of a merge puts the title in quotes there, or first in the body.
pub(super) fn title(message: &str) -> &str {
    let mut lines = message.lines().map(str::trim).filter(|line| !line.is_empty());
    let subject = lines.next().unwrap_or_default();
    if let Some((quoted, _)) = subject.strip_prefix("Merge pull request '").and_then(|rest| rest.rsplit_once("' (")) {
        return quoted;
    }
    let is_written = SUBJECT_STARTS.iter().chain(&["Merge branch '"]).any(|start| subject.starts_with(start));
    let in_body = lines.next().filter(|line| is_written && !line.starts_with("See merge request "));
    let unnumbered = subject.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (#")).map(|(title, _)| title);
    in_body.or(unnumbered).unwrap_or(subject)
}

#[cfg(test)]
mod tests {
    use super::merged_numbers;

    #[test]
    fn each_way_of_merging_gives_its_number() {
        for (message, expected) in [
            ("Stop the timer (#12)", &[12][..]),
            ("Stop the timer (#12) (#15)\n\nFixes (#3)", &[15, 12]),
            ("Merge pull request #12 from octocat/timer", &[12]),
            (
                "Merge pull request 'Stop the timer' (#12) from timer into main\n\nReviewed-on: https://a.org/b/c/pulls/12",
                &[12],
            ),
            ("Auto merge of #12 - octocat:timer, r=hubot", &[12]),
            ("Merge #12 #14", &[12, 14]),
            ("Merge branch 'timer' into 'main'\n\nCloses #3\n\nSee merge request acme/widget!12", &[12]),
            ("Stop the timer, as #12 asks (fixes #3)", &[]),
        ] {
            assert_eq!(merged_numbers(message), expected, "{message}");
        }
    }
}
