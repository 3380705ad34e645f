//! A summary of a changelog's habits, for people to read.

use std::collections::BTreeSet;

use super::learned::{Convention, PinnedConvention, RECENT_LINKS};
use super::neighbours::{Majority, Threshold};
use super::style::EntryStyle;
use super::template::EntryTemplate;
use crate::changelog::citation::Forge;
use crate::changelog::model::{Changelog, Entry};
use crate::changelog::parts::Part;
use crate::syntax::HeadingForm;
use crate::text::after_last;

pub(crate) struct ConventionSummary {
    pub releases: usize,
    pub sections: usize,
    pub entries: usize,
    pub is_oldest_first: bool,
    pub repository: Option<String>,
    /// Repositories of the same name under other owners that the file links again and again.
    pub former_repositories: Vec<String>,
    pub host: Option<String>,
    pub forge: Option<Forge>,
    pub release_level: Option<Majority<usize>>,
    pub section_level: Option<Majority<usize>>,
    pub date_format: Option<Majority<String>>,
    /// Of the newest entries, those that cite a change.
    pub citing: Majority<()>,
    pub crediting: Majority<()>,
    /// An invented entry with the shape of the newest ones.
    pub sample_entry: Option<String>,
    /// Whether every entry does, however old.
    pub always_cites: bool,
    pub always_credits: bool,
    /// Whether most of the newest citations open `repository`. If not, it may only be one that the project depends on.
    pub is_repository_certain: bool,
}

impl ConventionSummary {
    /// `threshold_of` says how many entries must have a link, or an author, before a running rule asks a new one for it.
    pub fn take(
        changelog: &Changelog,
        pins: &PinnedConvention,
        threshold_of: impl Fn(Part) -> Option<Threshold>,
    ) -> Self {
        let text = changelog.text();
        let (repository, is_oldest_first) = (Convention::learn(changelog, pins).repository, changelog.is_oldest_first);
        let links = changelog.references.iter().filter_map(|it| Some((it.in_url?.repository?.of(text), it)));
        let own_link = links.clone().find(|(name, _)| Some(*name) == repository.as_deref()).map(|(_, link)| link);
        let last_step = |path: &str| after_last(path, b"/").to_lowercase();
        let own = repository.as_deref().unwrap_or_default();
        let namesakes: Vec<_> =
            links.map(|(name, _)| name).filter(|name| *name != own && last_step(name) == last_step(own)).collect();
        let is_repeated = |name: &&str| namesakes.iter().filter(|other| *other == name).nth(2).is_some();
        let newest = |threshold: Threshold| changelog.newest_first(&changelog.entries).take(threshold.window);
        let share = |part, holds: &dyn Fn(&Entry) -> bool| {
            let (threshold, recent) = (threshold_of(part), newest(threshold_of(part).unwrap_or_default()));
            let (agreeing, asked) = (recent.clone().filter(|entry| holds(entry)).count(), recent.count());
            Majority { value: (), agreeing, asked, is_habit: threshold.is_some_and(|it| it.is_met(agreeing, asked)) }
        };
        let all: Vec<_> = (0..changelog.entries.len()).collect();
        let template = EntryTemplate::learn(changelog, if is_oldest_first { all.len() } else { 0 }, &all);
        let cites = |entry: &Entry| !entry.attributions(changelog).references.is_empty();
        let credits = |entry: &Entry| !entry.attributions(changelog).credits.is_empty();
        let newest_citations = changelog.newest_first(&changelog.references).take(RECENT_LINKS);
        let opening_own = newest_citations
            .clone()
            .filter(|it| it.in_url.and_then(|opened| opened.repository).is_some_and(|name| name.of(text) == own));
        let in_releases =
            changelog.sections.iter().filter(|it| changelog.release_at(it.heading.span.start()).is_some());
        let outermost = in_releases.filter(|it| it.parent.is_none() && it.heading.form != HeadingForm::Plain);
        Self {
            releases: changelog.releases.len(),
            sections: changelog.sections.len(),
            entries: changelog.entries.len(),
            is_oldest_first,
            former_repositories: namesakes
                .iter()
                .copied()
                .collect::<BTreeSet<_>>()
                .into_iter()
                .filter(is_repeated)
                .map(str::to_owned)
                .collect(),
            host: pins.trackers.host.clone().or_else(|| Some(own_link?.host?.of(text).to_owned())),
            forge: pins.trackers.forge.or_else(|| own_link?.forge),
            release_level: usual(
                changelog.releases.iter().filter(|it| it.heading.form != HeadingForm::Plain).map(|it| it.heading.level),
            ),
            section_level: usual(outermost.map(|section| section.heading.level)),
            date_format: usual(changelog.releases.iter().filter_map(|it| Some(it.parsed_date(text)?.format()))),
            citing: share(Part::Link, &cites),
            crediting: share(Part::Author, &credits),
            sample_entry: EntryStyle::of(changelog, newest(Threshold::default()), template)
                .sample(None, ["NUMBER", "AUTHOR"]),
            always_cites: changelog.entries.iter().all(cites),
            always_credits: changelog.entries.iter().all(credits),
            is_repository_certain: opening_own.count() * 2 > newest_citations.count(),
            repository,
        }
    }
}

fn usual<T: Eq + std::hash::Hash>(values: impl Iterator<Item = T>) -> Option<Majority<T>> {
    Threshold::default().majority(values.map(Some))
}
