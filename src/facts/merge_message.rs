//! Reads from a commit's message which pull requests it merged.

use crate::text::split_run;

/// What forges and merge bots write before the number, at the start of the subject.
const SUBJECT_STARTS: [&str; 4] = ["Merge pull request #", "Auto merge of #", "Rollup merge of #", "Merge #"];
/// The starts of the lines in the body that end in the number.
const BODY_STARTS: [&str; 3] = ["See merge request ", "Reviewed-on: ", "PR-URL: "];

/// The commit's own pull request comes first. A backport or a revert also names the one that it repeats or undoes.
pub(crate) fn merged_numbers(message: &str) -> Vec<u64> {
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
