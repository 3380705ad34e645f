//! A file that holds one entry, which towncrier or changesets will later move into the changelog.

use super::rewording::numbers;
use crate::finding::{Finding, Fix, Label};
use crate::lint::Parsed;
use crate::node::Additions;
use crate::settings::Settings;
use crate::span::Span;

/// The changelog that a fragment is linted in.
const SURROUNDINGS: &str = "# Changelog\n\n## Unreleased\n\n### Changed\n\n";
/// The tool adds the link and the credit, and the changelog holds the link definitions.
const RULES_FOR_LATER: [&str; 3] = ["pr-link-missing", "author-missing", "link-undefined"];

pub(crate) struct Fragment<'t> {
    front_matter: &'t str,
    body: &'t str,
}

impl<'t> Fragment<'t> {
    pub fn new(text: &'t str) -> Self {
        let mut lines = text.trim_start().split(['\n', '\r']).map(str::trim_end);
        let fence = lines.next().filter(|&first| first == "---").and_then(|_| lines.find(|&line| line == "---"));
        let rest = Span::new(fence.map_or(0, |fence| Span::locate(text, fence).end()), text.len()).of(text);
        let (front_matter, body) = text.split_at(text.len() - rest.trim_start().len());
        Self { front_matter, body }
    }

    /// Whether it concerns `package`. A changeset lists its packages; an empty one says that none needs an entry.
    pub fn is_for(&self, package: &str) -> bool {
        let keys = self.front_matter.split(['\n', '\r']).filter_map(|line| line.rsplit_once(':'));
        let mut names = keys.map(|(key, _)| key.trim().trim_matches(['"', '\''])).peekable();
        names.peek().is_none() || names.any(|name| name == package)
    }

    /// One entry, which cites the numbers in its text and the one that starts its name, as in `123.bugfix.md`.
    pub fn additions(&self, file_name: &str, settings: &Settings) -> Additions {
        let text = self.as_changelog();
        let parsed = Parsed::new(&text, settings).ok();
        let in_text = parsed.iter().flat_map(|parsed| numbers(&parsed.changelog, Span::new(0, usize::MAX)));
        let in_name = file_name.split('.').next().filter(|start| start.parse::<u64>().is_ok());
        Additions { entries: 1, releases: 0, numbers: in_name.into_iter().chain(in_text).map(str::to_owned).collect() }
    }

    /// A changelog with this one entry. Both tools allow an empty fragment, which has none.
    pub fn as_changelog(&self) -> String {
        let has_marker = self.body.is_empty() || ["- ", "* ", "+ "].iter().any(|marker| self.body.starts_with(marker));
        [SURROUNDINGS, if has_marker { "" } else { "- " }, self.body].concat()
    }

    /// Those of the findings in [`Self::as_changelog`] that apply to the fragment, with spans in its own text.
    pub fn own_findings(&self, findings: Vec<Finding>) -> Vec<Finding> {
        let start = self.as_changelog().len() - self.body.len();
        let own = |span: Span| {
            Some(Span::new(span.start().checked_sub(start)?, span.end() - start).shifted(self.front_matter.len()))
        };
        let relocate = |mut finding: Finding| {
            finding.span = own(finding.span)?;
            finding.node = own(finding.node).unwrap_or(finding.span);
            finding.evidence = finding.evidence.and_then(|label| Some(Label { span: own(label.span)?, ..label }));
            finding.fix = finding.fix.and_then(|fix| Some(Fix { span: own(fix.span)?, ..fix }));
            Some(finding)
        };
        let applies = |finding: &Finding| !RULES_FOR_LATER.contains(&finding.rule.as_str());
        findings.into_iter().filter(applies).filter_map(relocate).collect()
    }
}
