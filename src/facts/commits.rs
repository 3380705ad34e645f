//! A repository's commits, and the pull requests that brought them.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Origin, PullRequest};
use crate::text::split_run;

/// A pull request whose number is lower than that of the merge around it by this many, and by half, is one of a fork.
const FORK_GAP: u64 = 200;

pub(crate) struct LoggedCommit {
    pub id: String,
    pub parents: Vec<String>,
    pub author: String,
    pub email: String,
    pub message: String,
}

pub(crate) struct CommitGraph {
    commits: Vec<LoggedCommit>,
    by_id: FxHashMap<String, usize>,
    parents: Vec<Vec<usize>>,
}

/// What arrived in one step: a pull request with all its commits, or a commit alone.
pub(crate) struct Landing<'g> {
    /// The commit whose difference from its first parent is the whole of it.
    pub tip: &'g LoggedCommit,
    /// Oldest first, and so ending with the tip.
    pub commits: Vec<&'g LoggedCommit>,
    /// The pull requests that the tip says it merged: one, unless a queue merged several at once.
    pub numbers: Vec<u64>,
    /// Whether it came with a pull request that gathered others, as one from `develop` to `main` does.
    is_gathered: bool,
}

impl CommitGraph {
    pub fn new(commits: Vec<LoggedCommit>) -> Self {
        let by_id: FxHashMap<_, _> = commits.iter().enumerate().map(|(index, it)| (it.id.clone(), index)).collect();
        let parents = commits.iter().map(|it| it.parents.iter().filter_map(|id| by_id.get(id).copied()).collect());
        Self { parents: parents.collect(), commits, by_id }
    }

    /// A test of whether a commit is `tip` or one of its ancestors.
    pub fn reached_from<'g>(&'g self, tip: &str) -> impl Fn(&str) -> bool + use<'g> {
        let mut seen = vec![false; self.commits.len()];
        self.walk(tip, &mut seen);
        move |id| self.by_id.get(id).is_some_and(|&index| seen[index])
    }

    /// What `tip` has and `since` has not, oldest first.
    pub fn landings(&self, since: Option<&str>, tip: &str) -> Vec<Landing<'_>> {
        let mut seen = vec![false; self.commits.len()];
        since.into_iter().for_each(|since| _ = self.walk(since, &mut seen));
        let (mut landings, mut positions) = (Vec::<Landing<'_>>::new(), Vec::new());
        for (position, (index, branch_start)) in self.walk(tip, &mut seen).into_iter().enumerate() {
            let mut landing = Landing::of(&self.commits[index]);
            if !landing.numbers.is_empty() {
                let first = positions.partition_point(|&earlier| earlier < branch_start);
                if landing.gathers(&landings[first..]) {
                    landings[first..].iter_mut().for_each(|inner| inner.is_gathered = true);
                    continue;
                }
                landing.commits.splice(..0, landings.drain(first..).flat_map(|inner| inner.commits));
                positions.truncate(first);
            }
            landings.push(landing);
            positions.push(position);
        }
        landings
    }

    /// The commits from `tip` back that are not yet `seen`, each after its parents and a first parent before a second.
    /// So the branch that a commit merges stands directly before it, and it comes with the position where that starts.
    fn walk(&self, tip: &str, seen: &mut [bool]) -> Vec<(usize, usize)> {
        let mut order = Vec::new();
        let mut enter = |index: usize| (!std::mem::replace(&mut seen[index], true)).then_some((index, 0, 0));
        let mut stack: Vec<_> = self.by_id.get(tip).and_then(|&index| enter(index)).into_iter().collect();
        while let Some((index, entered, branch_start)) = stack.pop() {
            let branch_start = if entered <= 1 { order.len() } else { branch_start };
            match self.parents[index].get(entered) {
                Some(&parent) => stack.extend([(index, entered + 1, branch_start)].into_iter().chain(enter(parent))),
                None => order.push((index, branch_start)),
            }
        }
        order
    }
}

impl<'g> Landing<'g> {
    fn of(commit: &'g LoggedCommit) -> Self {
        let mut numbers = merged_numbers(&commit.message);
        // Any others are those that it backports or reverts.
        if !commit.message.starts_with("Merge #") {
            numbers.truncate(1);
        }
        Self { tip: commit, commits: vec![commit], numbers, is_gathered: false }
    }

    /// Where its entries came from, if that can be told.
    pub fn origin(&self) -> Option<Origin> {
        match self.numbers.as_slice() {
            [] => (!self.is_gathered).then_some(Origin::Direct),
            [number] => Some(Origin::PullRequest(*number)),
            _ => None,
        }
    }

    pub fn title(&self) -> &'g str {
        title(&self.tip.message)
    }

    pub fn pull_requests(&self, areas: &str) -> Vec<PullRequest> {
        let after_signs = self.commits.iter().flat_map(|commit| commit.message.split('#').skip(1));
        let mentions = after_signs.filter_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
        let mentions: Vec<_> = mentions.filter(|number| !number.is_empty()).map(str::to_owned).collect();
        let pull_request = |&number: &u64| PullRequest {
            number,
            title: self.title().to_owned(),
            commits: self.commits.iter().map(|commit| commit.id.clone()).collect(),
            mentions: mentions.clone(),
            bot: self.authors().find(|name| name.ends_with("[bot]")).map(str::to_owned),
            areas: areas.to_owned(),
        };
        self.numbers.iter().map(pull_request).collect()
    }

    /// The name of whoever wrote it, and any handle that a private address of GitHub or GitLab gives away.
    pub fn authors(&self) -> impl Iterator<Item = &'g str> {
        let LoggedCommit { author, email, .. } = *self.commits.first().unwrap_or(&self.tip);
        let private = email.split_once("@users.noreply.").map(|(account, _)| account);
        let numbered = |account: &'g str| account.split_once(['+', '-']).filter(|(id, _)| id.parse::<u64>().is_ok());
        let handle = private.map(|account| numbered(account).map_or(account, |(_, handle)| handle));
        [author.as_str()].into_iter().chain(handle)
    }

    fn is_merge(&self) -> bool {
        self.tip.parents.len() > 1
    }

    /// Whether the branch that it merges is made of pull requests. One subject with a number may only name an issue.
    fn gathers(&self, branch: &[Self]) -> bool {
        let number = |landing: &Self| landing.numbers.first().copied();
        let Some(own) = number(self) else { return false };
        let is_of_project = |other: u64| other >= own / 2 || own - other < FORK_GAP;
        let mut inner = branch.iter().filter(|landing| number(landing).is_some_and(is_of_project));
        inner
            .next()
            .is_some_and(|first| first.is_merge() || inner.any(|it| it.is_merge() || it.numbers != first.numbers))
    }
}

/// What forges and merge bots write before the number, at the start of the subject.
const SUBJECT_STARTS: [&str; 4] = ["Merge pull request #", "Auto merge of #", "Rollup merge of #", "Merge #"];
/// The same for Azure Repos and Bitbucket Data Center, which go on with a colon and the title.
const TITLED_STARTS: [&str; 2] = ["Merged PR ", "Pull request #"];
/// The starts of the lines in the body that end in the number.
const BODY_STARTS: [&str; 3] = ["See merge request ", "Reviewed-on: ", "PR-URL: "];

/// Whether it is the message that GitHub gives the merge of a security advisory's private fork, today or formerly.
pub(crate) fn merges_advisory(message: &str) -> bool {
    ["Merge commit from fork", "Merge pull request from GHSA-"].iter().any(|start| message.starts_with(start))
}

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
fn merged_numbers(message: &str) -> Vec<u64> {
    let (subject, body) = message.split_once('\n').unwrap_or((message, ""));
    let leading = |text: &str| split_run(text, |byte| byte.is_ascii_digit()).0.parse::<u64>().ok();
    let mut numbers = Vec::new();
    if let Some(rest) = SUBJECT_STARTS.iter().chain(&TITLED_STARTS).find_map(|start| subject.strip_prefix(start)) {
        // One merge of bors can hold several: `Merge #1 #2`.
        let words = rest.split(' ').enumerate();
        numbers.extend(words.map_while(|(at, word)| leading(if at == 0 { word } else { word.strip_prefix('#')? })));
    }
    let lines = body.lines().filter(|line| BODY_STARTS.iter().any(|start| line.starts_with(start)));
    numbers.extend(lines.filter_map(|line| line.trim_end().rsplit(['!', '/']).next()?.parse::<u64>().ok()));
    let enclosed = |part: &str| {
        part.trim_start_matches("pull request ").strip_prefix(['#', '!'])?.split_once(')')?.0.parse::<u64>().ok()
    };
    // The subject that `git revert` writes ends in that of another commit.
    if !subject.ends_with(")\"") {
        numbers.extend(subject.rsplit('(').take(subject.matches('(').count()).filter_map(enclosed));
    }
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
    if let Some((_, title)) = TITLED_STARTS.iter().find_map(|start| subject.strip_prefix(start)?.split_once(": ")) {
        return title;
    }
    let is_written =
        SUBJECT_STARTS.iter().chain(&["Merge branch '", "Merged in "]).any(|start| subject.starts_with(start));
    let in_body = lines.next().filter(|line| is_written && !line.starts_with("See merge request "));
    let unnumbered = subject.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    let unnumbered = unnumbered.filter(|(_, number)| number.starts_with(['#', '!'])).map(|(title, _)| title);
    in_body.or(unnumbered).unwrap_or(subject)
}

#[cfg(test)]
mod tests {
    use super::{merged_numbers, title};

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
            ("Revert \"Stop the timer (#12)\"", &[]),
            ("Revert \"Stop the timer (#12)\" (#15)", &[15, 12]),
            ("Merge branch 'timer' into 'main'\n\nCloses #3\n\nSee merge request acme/widget!12", &[12]),
            ("Stop the timer, as #12 asks (fixes #3)", &[]),
        ] {
            assert_eq!(merged_numbers(message), expected, "{message}");
        }
    }

    #[test]
    fn azure_bitbucket_and_gitea_give_the_number_and_the_title() {
        for message in [
            "Merged PR 12: Stop the timer\n\nIt ran on.",
            "Merged in timer (pull request #12)\n\nStop the timer\n\nApproved-by: Octocat",
            "Pull request #12: Stop the timer\n\nMerge in ACME/widget from timer to main",
            "Stop the timer (!12)",
        ] {
            assert_eq!((merged_numbers(message), title(message)), (vec![12], "Stop the timer"), "{message}");
        }
    }
}
