//! Chooses the headings that a new entry goes under, and writes them in the file's own form.

use super::title::Title;
use crate::changelog::model::Changelog;
use crate::changelog::names;
use crate::changelog::release::Section;
use crate::syntax::{Heading, HeadingForm};
use crate::text::{Located, Sorted, Span, capitalized};

/// Older releases may have had other sections.
const RECENT_RELEASES: usize = 10;
const MOST_SECTIONS: usize = 500;

/// A section to find or to make.
pub(crate) struct NewSection<'c> {
    /// One of the file's, which may only lend its form to another name.
    pub model: &'c Section,
    pub name: String,
}

impl Changelog {
    /// The section at `index`, after those of its release that it lies in.
    pub fn path_to(&self, index: Option<usize>) -> Vec<NewSection<'_>> {
        let outwards = std::iter::successors(index, |&index| self.sections[index].parent).map(|it| &self.sections[it]);
        let release = index.and_then(|index| self.release_of(self.sections[index].span().start()));
        let own = outwards.take_while(|it| release.is_none_or(|release| release.body.contains(it.span())));
        let mut path: Vec<_> =
            own.map(|model| NewSection { model, name: self.lasting_name(model).to_owned() }).collect();
        path.reverse();
        path
    }

    /// Without the version in `Bug fixes - 1.2.0`.
    fn lasting_name(&self, section: &Section) -> &str {
        let name = section.name.of(self.text());
        let has_version = section.category.is_some() && name.ends_with(|c: char| c.is_ascii_digit());
        if has_version { name.trim_end_matches(|c: char| !c.is_alphabetic()) } else { name }
    }

    /// The section that the scope or the category of `title` names. Nothing if entries have sections, and it names none.
    pub fn sections_for(&self, title: &Title) -> Option<Vec<NewSection<'_>>> {
        let mut bodies: Vec<_> = self.newest_first(&self.releases).take(RECENT_RELEASES).map(|it| it.body).collect();
        bodies.extend(bodies.is_empty().then(|| Span::new(0, self.text().len())));
        let recent: Vec<_> = bodies.iter().flat_map(|&body| self.sections.starting_in(body)).collect();
        let newest_entry = bodies.iter().find_map(|&body| self.entries.starting_in(body).first());
        let Some(nearest) = newest_entry.and_then(|it| self.section_at(it.span.start())) else {
            return Some(Vec::new());
        };
        let name = |section: &Section| self.lasting_name(section);
        let leaves = recent.iter().filter(|it| !it.has_subsections).take(MOST_SECTIONS);
        let paths = leaves.map(|leaf| self.path_to(self.section_at(leaf.span().start())));
        let is_of_scope = |path: &[NewSection<'_>]| {
            path.last().zip(title.scope.as_ref()).is_some_and(|(leaf, scope)| leaf.name.eq_ignore_ascii_case(scope))
        };
        let of_category = |category| {
            let has_it =
                |it: &NewSection<'_>| it.name.split(" and ").any(|part| names::category(part) == Some(category));
            let known = paths.clone().filter(|path| path.iter().any(has_it)).min_by_key(|path| !is_of_scope(path));
            let model = &self.sections[nearest];
            let is_named_alike = model.category.is_some_and(|it| name(model) == capitalized(it));
            let made = || vec![NewSection { model, name: capitalized(category) }];
            known.or_else(|| (is_named_alike && category == title.usual_category()).then(made))
        };
        let has_section = title.category.and_then(of_category).is_some();
        let of_scope = paths.clone().find(|path| !has_section && is_of_scope(path));
        let mut path = of_scope.or_else(|| title.categories().find_map(of_category))?;
        // A heading above it that only one release has is that release's own, unless it is a kind of change.
        let is_lasting = |it: &Section| recent.iter().filter(|other| name(other) == name(it)).count() > 1;
        path.retain(|NewSection { model, .. }| !model.has_subsections || model.category.is_some() || is_lasting(model));
        Some(path)
    }

    /// `rows` under the headings of `path`.
    pub fn headed(&self, path: &[NewSection<'_>], rows: String) -> String {
        let heading = |NewSection { model, name }: &NewSection<'_>| {
            self.retitled(model.heading, model.name, name) + self.gap_below(model.heading)
        };
        path.iter().map(heading).collect::<String>() + &rows
    }

    /// A heading for unreleased changes, in the form of the newest release's. The file of one release takes none.
    pub fn unreleased_heading(&self) -> Option<String> {
        let model = self.newest_first(&self.releases).next().filter(|_| self.named_version().is_none())?;
        let mut labels = self.document.definitions.iter().map(|it| it.label.of(self.text()));
        // Brackets without a definition would show, which is right only where the others do.
        let is_bracketed =
            (model.link.is_some() && model.url.is_none()) || labels.any(|it| it.eq_ignore_ascii_case("unreleased"));
        let (mut heading, content) = (model.heading, model.heading.content.of(self.text()));
        if heading.form == HeadingForm::Hashes {
            heading.span.set_end(heading.content.end());
        }
        let bold = content.strip_prefix("**").and_then(|it| it.strip_suffix("**"));
        let name = if is_bracketed { "[Unreleased]" } else { "Unreleased" };
        Some(self.retitled(heading, Span::locate(self.text(), bold.unwrap_or(content)), name))
    }

    /// `heading` with `name` in place of the text at `old`. Lines that fitted its title fit the new one.
    fn retitled(&self, heading: Heading, old: Span, name: &str) -> String {
        let text = self.text();
        let width = |title: &str| title.chars().count();
        let (before, after) = (Span::new(heading.span.start(), old.start()), Span::new(old.end(), heading.span.end()));
        let (written, fitted) = ([before.of(text), name, after.of(text)].concat(), width(heading.content.of(text)));
        let needed = fitted + width(name) - width(old.of(text)).min(fitted);
        let refitted = |line: &str| match line.chars().next() {
            Some(mark) if mark.is_ascii_punctuation() && line.chars().all(|it| it == mark) && old.of(text) != name => {
                mark.to_string().repeat(if line.len() <= fitted { needed } else { needed.max(line.len()) })
            }
            _ => line.to_owned(),
        };
        written.split('\n').map(refitted).collect::<Vec<_>>().join("\n")
    }

    /// The line end, with a blank line unless a list or a heading follows `heading` directly.
    pub fn gap_below(&self, heading: Heading) -> &'static str {
        let below = self.text()[heading.span.end()..].strip_prefix('\n').unwrap_or_default();
        if below.starts_with(['-', '*', '+', '#']) { "\n" } else { "\n\n" }
    }
}
