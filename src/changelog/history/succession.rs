//! The order of releases by version, wherever they stand in the file, and what each holds.

use crate::changelog::model::Changelog;
use crate::changelog::release::{Release, Version};
use crate::changelog::words::words;
use crate::syntax::Paragraph;
use crate::text::{FxIndexMap, Sorted, Span};

impl Changelog {
    /// For each package, the indices and versions of its releases, lowest first. No list is empty.
    pub fn releases_by_package(&self) -> Vec<Vec<(usize, Version<'_>)>> {
        let text = self.text();
        let mut packages: FxIndexMap<_, Vec<_>> = FxIndexMap::default();
        for (index, release) in self.releases.iter().enumerate() {
            if let Some(version) = release.parsed_version(text) {
                packages.entry(release.package.map(|name| name.of(text))).or_default().push((index, version));
            }
        }
        packages.values_mut().for_each(|releases| releases.sort_by_key(|(_, version)| version.sort_key()));
        packages.into_values().collect()
    }

    /// For each release, the one of its package with the next lower version.
    pub fn predecessors(&self) -> Vec<Option<usize>> {
        let mut predecessors = vec![None; self.releases.len()];
        for pair in self.releases_by_package().iter().flat_map(|releases| releases.windows(2)) {
            let ((lower, lower_version), (higher, version)) = (pair[0], pair[1]);
            predecessors[higher] = if lower_version == version { predecessors[lower] } else { Some(lower) };
        }
        predecessors
    }

    /// Whether `release` says anything, in an entry or in prose. Its date may stand on a line of its own.
    pub fn has_notes(&self, release: &Release) -> bool {
        let says_something = |paragraph: &Paragraph| {
            self.headings.holding(paragraph.span.start()).is_none()
                && !release.date.is_some_and(|date| paragraph.span.contains(date))
                && !self.document.is_blank(paragraph.span)
        };
        self.document.paragraphs.starting_in(release.body).iter().any(says_something)
    }

    /// The first section or entry of `release` that says it breaks something.
    pub fn breaking_change(&self, release: &Release) -> Option<Span> {
        let text = self.text();
        let entries = self.entries.starting_in(release.body).iter().map(|entry| entry.span.first_line(text));
        let sections = self.sections.starting_in(release.body).iter();
        let mut sections = sections.filter(|it| it.category == Some("breaking") && !self.document.is_blank(it.body));
        sections.next().map(|it| it.heading.span).or_else(|| entries.into_iter().find(|it| is_marked(it.of(text))))
    }
}

/// As in `**Breaking:** Drop`, `[breaking] Drop` and `api: BREAKING CHANGE`, but not in `Fix line breaking`.
fn is_marked(entry: &str) -> bool {
    words(entry).take(3).any(|word| {
        let span = Span::locate(entry, word);
        let (before, after) = (span.before(entry, 40), span.after(entry, 40).to_ascii_lowercase());
        let is_label = !before.contains(char::is_alphabetic) || before.ends_with(['[', '(', '*']);
        let ends_label = after.trim_start_matches(" change").starts_with([':', ']', ')', '*', '_', '!']);
        let is_denied = before.to_ascii_lowercase().trim_end_matches(['-', ' ']).ends_with("non");
        !is_denied && (word == "BREAKING" || (word.eq_ignore_ascii_case("breaking") && is_label && ends_label))
    })
}
