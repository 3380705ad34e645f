//! Classifies a document: first its outline, then its citations and credits, and last its entries.

use super::citation::{Url, bare, credit, linked, reference, text_role};
use super::convention::PinnedConvention;
use super::entry::classify;
use super::model::Changelog;
use super::release::{Outline, ascends, outline};
use crate::syntax::Document;

impl Changelog {
    pub fn new(document: Document, pins: &PinnedConvention) -> Self {
        let trackers = &pins.trackers;
        let Outline { headings, releases, sections } = outline::read(&document);
        let unlinked = document.unlinked_text();
        let mut references = reference::unlinked(&document, &unlinked);
        let mut credits = credit::unlinked(&document.prose, &unlinked);
        let mut urls = Vec::with_capacity(document.links.len());
        references.reserve(document.links.len());
        for link in linked(&document, trackers) {
            urls.extend(Url::of(&document.text, &link));
            references.extend(reference::linked(&document.text, &link));
            credits.extend(credit::linked(&document.text, &link, trackers));
        }
        bare::drop_ordinary_words(&mut references, &document, trackers);
        for role in &document.text_roles {
            text_role::read(&document.text, role, &mut references, &mut credits);
        }
        references.sort_by_key(|reference| reference.span.start());
        urls.sort_by_key(|url| url.span.start());
        credits.sort_by_key(|credit| credit.span.start());
        let is_oldest_first = pins.is_oldest_first.unwrap_or_else(|| ascends(&document.text, &releases));
        let (entries, roles) = (Vec::new(), Vec::new());
        let mut changelog = Self {
            document,
            headings,
            releases,
            sections,
            entries,
            roles,
            references,
            credits,
            urls,
            is_oldest_first,
            own_part: None,
            trackers: trackers.clone(),
        };
        (changelog.entries, changelog.roles) = classify(&changelog);
        changelog
    }
}
