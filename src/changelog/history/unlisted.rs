//! The merged pull requests that a release should list, and does not.

use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::PlannedRelease;
use super::versions::versions_in;
use crate::changelog::citation::IdKind;
use crate::changelog::convention::Threshold;
use crate::changelog::entry::numbers;
use crate::changelog::model::Changelog;
use crate::changelog::release::{Release, Version};
use crate::facts::{Merged, PullRequest};
use crate::text::{Located, Sorted, Span};

/// How many entries show whether a project cites numbers.
const MOST_SAMPLES: usize = 40;
/// How much of a commit's name identifies it.
const SHORT_HASH: usize = 7;
/// How many of the latest pull requests of a kind must be uncited for the changelog to leave that kind out.
const LEFT_OUT: Threshold = Threshold::new(20, 75, 3);

/// What a pull request has in common with others.
#[derive(PartialEq, Eq, Hash)]
enum Kind<'p> {
    /// The first word of its title, such as `Bump` or `chore(deps):`, in lower case.
    Opening(String),
    Bot(&'p str),
    Areas(&'p str),
}

impl PlannedRelease {
    /// Those that no entry cites, where entries mostly do. One that names the version prepares the release.
    pub fn uncited<'m>(&self, changelog: &Changelog, merged: &'m Merged) -> Vec<&'m PullRequest> {
        let release = self.release.map(|index| &changelog.releases[index]);
        let Some(release) = release.filter(|it| citing_percent(changelog, it) >= 50) else { return Vec::new() };
        let text = changelog.text();
        let in_notes = changelog.references.iter().filter(|it| changelog.release_of(it.span.start()).is_some());
        let citations: Vec<_> = in_notes.filter_map(|reference| reference.citation()).collect();
        let ids = |kind: IdKind| citations.iter().filter(move |it| it.kind == kind).map(|it| it.id.of(text));
        let cited: FxHashSet<_> = ids(IdKind::Number).collect();
        let hashes: FxHashSet<_> = ids(IdKind::Hash).filter_map(|hash| hash.get(..SHORT_HASH)).collect();
        let is_cited = |pr: &PullRequest, issues: &FxHashSet<&str>| {
            cited.contains(pr.number.to_string().as_str())
                || pr.mentions.iter().any(|number| issues.contains(number.as_str()))
                || pr.commits.iter().filter_map(|id| id.get(..SHORT_HASH)).any(|id| hashes.contains(id))
        };
        let mut answers: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for pr in merged.earlier.iter().rev() {
            kinds(pr).for_each(|kind| answers.entry(kind).or_default().push(is_cited(pr, &cited)));
        }
        answers.retain(|_, answers| {
            answers.truncate(LEFT_OUT.window);
            LEFT_OUT.is_met(answers.iter().filter(|is_cited| !**is_cited).count(), answers.len())
        });
        let (cited_here, own) = (numbers(changelog, release.body).collect(), Version::read(&self.version));
        let is_accounted_for = |pr: &PullRequest| {
            is_cited(pr, &cited_here)
                || kinds(pr).any(|kind| answers.contains_key(&kind))
                || versions_in(&pr.title).any(|version| Some(version) == own)
        };
        merged.new.iter().filter(|pr| !is_accounted_for(pr)).collect()
    }
}

fn kinds(pr: &PullRequest) -> impl Iterator<Item = Kind<'_>> {
    let opening = pr.title.split_whitespace().next().unwrap_or_default().to_lowercase();
    // A conventional type is a kind with its scope, and without.
    let plain = opening.split_once('(').map(|(word, _)| format!("{word}:"));
    let openings = [opening].into_iter().chain(plain).map(Kind::Opening);
    openings.chain(pr.bot.as_deref().map(Kind::Bot)).chain([Kind::Areas(&pr.areas)])
}

/// Going by the entries that are older than `release`, or by its own if there are none.
fn citing_percent(changelog: &Changelog, release: &Release) -> usize {
    let entries = |span: Span| changelog.entries.starting_in(span).iter();
    let mut samples: Vec<_> = if changelog.is_oldest_first {
        entries(Span::new(0, release.span().start())).rev().take(MOST_SAMPLES).collect()
    } else {
        entries(Span::new(release.body.end(), changelog.text().len())).take(MOST_SAMPLES).collect()
    };
    if samples.is_empty() {
        samples.extend(entries(release.body));
    }
    100 * samples.iter().filter(|entry| numbers(changelog, entry.span).next().is_some()).count() / samples.len().max(1)
}
