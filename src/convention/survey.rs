//! A summary of a changelog's habits, for people to read.

use std::collections::BTreeSet;

use super::{Convention, Pins, Quorum, RECENT_LINKS, newest_first};
use crate::changelog::{Changelog, Date, Entry};
use crate::forge::Forge;
use crate::markdown::HeadingForm;
use crate::scan::after_last;
use crate::tally::most_common;

pub(crate) struct Survey {
    pub releases: usize,
    pub sections: usize,
    pub entries: usize,
    pub is_oldest_first: bool,
    pub repository: Option<String>,
    /// Repositories of the same name under other owners that the file links again and again.
    pub former_repositories: Vec<String>,
    pub host: Option<String>,
    pub forge: Option<Forge>,
    pub release_level: Option<Usual<usize>>,
    pub section_level: Option<Usual<usize>>,
    pub date_format: Option<Usual<String>>,
    /// Of the newest entries, those that cite a change.
    pub citing: Usual<()>,
    pub crediting: Usual<()>,
    /// Whether every entry does, however old.
    pub always_cites: bool,
    pub always_credits: bool,
    /// Whether most of the newest citations open `repository`. If not, it may only be one that the project depends on.
    pub is_repository_certain: bool,
}

/// The commonest value, and how many of those asked have it.
pub(crate) struct Usual<T> {
    pub value: T,
    pub agreeing: usize,
    pub asked: usize,
}

impl<T> Usual<T> {
    pub fn is_habit(&self) -> bool {
        Quorum::default().is_met(self.agreeing, self.asked)
    }
}

impl Survey {
    pub fn take(changelog: &Changelog, pins: &Pins) -> Self {
        let text = changelog.text();
        let Convention { is_oldest_first, repository, .. } = Convention::learn(changelog, pins);
        let links = changelog.references.iter().filter_map(|it| Some((it.opened?.repository?.of(text), it)));
        let own_link = links.clone().find(|(name, _)| Some(*name) == repository.as_deref()).map(|(_, link)| link);
        let last_step = |path: &str| after_last(path, b"/").to_lowercase();
        let own = repository.as_deref().unwrap_or_default();
        let namesakes: Vec<_> =
            links.map(|(name, _)| name).filter(|name| *name != own && last_step(name) == last_step(own)).collect();
        let is_repeated = |name: &&str| namesakes.iter().filter(|other| *other == name).nth(2).is_some();
        let recent = newest_first(&changelog.entries, is_oldest_first).take(Quorum::default().window);
        let share = |holds: &dyn Fn(&Entry) -> bool| Usual {
            value: (),
            agreeing: recent.clone().filter(|entry| holds(entry)).count(),
            asked: recent.clone().count(),
        };
        let cites = |entry: &Entry| !entry.marks(changelog).references.is_empty();
        let credits = |entry: &Entry| !entry.marks(changelog).credits.is_empty();
        let newest_citations = newest_first(&changelog.references, is_oldest_first).take(RECENT_LINKS);
        let opening_own = newest_citations
            .clone()
            .filter(|it| it.opened.and_then(|opened| opened.repository).is_some_and(|name| name.of(text) == own));
        let categories =
            changelog.sections.iter().filter(|it| it.category.is_some() && it.heading.form != HeadingForm::Plain);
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
            section_level: usual(categories.map(|section| section.heading.level)),
            date_format: usual(
                changelog.releases.iter().filter_map(|it| Some(Date::find(it.date?.of(text))?.format())),
            ),
            citing: share(&cites),
            crediting: share(&credits),
            always_cites: changelog.entries.iter().all(cites),
            always_credits: changelog.entries.iter().all(credits),
            is_repository_certain: opening_own.count() * 2 > newest_citations.count(),
            repository,
        }
    }
}

fn usual<T: Eq + std::hash::Hash>(values: impl Iterator<Item = T> + Clone) -> Option<Usual<T>> {
    most_common(values.clone()).map(|(value, agreeing)| Usual { value, agreeing, asked: values.count() })
}
