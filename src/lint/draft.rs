//! The fragment that a pull request lacks, made from its title.

use std::sync::Arc;

use super::fix::fix_until_stable;
use super::loaded::Subject;
use crate::changelog::{EntryStyle, EntryTemplate, Title, category_of_type};
use crate::facts::Facts;
use crate::finding::Safety;
use crate::fragment::{FragmentDraft, Layout, System};
use crate::syntax::{Format, after_list_marker};
use crate::text::capitalized;

pub(crate) struct Draft<'d> {
    title: Title,
    system: &'d System,
    facts: &'d Facts,
    package: Option<&'d str>,
}

impl<'d> Draft<'d> {
    pub fn new(system: &'d System, facts: &'d Facts, package: Option<&'d str>) -> Option<Self> {
        Some(Self { title: Title::read(facts.title.as_ref()?, facts.pr.as_deref())?, system, facts, package })
    }

    pub fn file_name(&self) -> Option<String> {
        self.fragment().name(self.system)
    }

    /// Nothing unless it draws no finding. `subject` is the file of that name.
    pub fn text(&self, subject: &Subject) -> Option<String> {
        let text = self.fragment().text(self.system, &self.entry(subject)?)?;
        let base = Arc::new(subject.base([""]).ok()?);
        let fixed = fix_until_stable(&text, Safety::Unsafe, |text| subject.lint(text, Some(&base), self.facts, None));
        fixed.ok().filter(|fixed| fixed.remaining.findings.is_empty()).map(|fixed| fixed.text)
    }

    fn fragment(&self) -> FragmentDraft<'_> {
        let (title, types) = (&self.title, self.system.change_types());
        let bump = match title.categories().next() {
            Some("breaking") => "major",
            Some("added") => "minor",
            _ => "patch",
        };
        let of_category =
            |wanted| types.clone().find(|names| names.iter().any(|it| category_of_type(it) == Some(wanted)));
        let of_bump = |wanted| types.clone().find(|&[name, _]| name == wanted);
        let change_type =
            if of_bump("patch").is_some() { of_bump(bump) } else { title.categories().find_map(of_category) };
        FragmentDraft {
            words: &title.words,
            pr: self.facts.pr.as_deref(),
            scope: title.scope.as_deref(),
            package: self.package,
            change_type: change_type.map(|[name, _]| name),
        }
    }

    fn entry(&self, subject: &Subject) -> Option<String> {
        let excerpt = subject.entry_file.as_ref()?.host.excerpt(subject.format);
        let old = excerpt.map(|excerpt| Arc::clone(&excerpt.changelog)).unwrap_or_default();
        let template = EntryTemplate::learn(&old, old.entries.len(), &Vec::from_iter(0..old.entries.len()));
        let style = EntryStyle::of(&old, old.entries.iter(), template);
        if !self.system.is_finished {
            return Some(style.sentence(&self.title, self.system.layout != Layout::FrontMatter));
        }
        let entry = style.if_complete()?.entry(&self.title, [self.facts.pr.as_deref(), self.facts.handle()])?;
        if !self.system.has_marker {
            return Some(after_list_marker(&entry)?.trim_start().to_owned());
        }
        // Without a type in its name, it brings the heading of its section.
        if self.system.change_types().next().is_some() || excerpt.is_some_and(|it| it.section.is_none()) {
            return Some(entry);
        }
        let name = capitalized(self.title.usual_category());
        Some(match subject.format {
            Format::Markdown | Format::Mdx => format!("### {name}\n\n{entry}"),
            Format::Rst => format!("{name}\n{}\n\n{entry}", "-".repeat(name.len())),
        })
    }
}
