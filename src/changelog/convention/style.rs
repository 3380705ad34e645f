//! Writes a new entry in the form that most of the old ones have.

use std::hash::Hash;

use super::neighbours::Threshold;
use super::template::{EntryTemplate, Layout};
use super::title::Title;
use crate::changelog::entry::{Verb, takes_stop};
use crate::changelog::model::{Changelog, Entry};
use crate::changelog::names::category_of_type;
use crate::changelog::parts::{EntryParts, Part, Prefix};
use crate::text::{Sorted, Span, most_common};

const MOST: Threshold = Threshold { window: 0, min_percent: 60, min_count: 1 };
/// With fewer, a scope is the exception, and the one in a title is left out.
const MANY: Threshold = Threshold { min_percent: 30, ..MOST };

pub(crate) struct EntryStyle<'c> {
    changelog: &'c Changelog,
    models: Vec<&'c EntryParts>,
    /// With the spaces around it. Absent unless some model has a bullet.
    marker: Option<&'c str>,
    template: Option<EntryTemplate>,
}

fn usual<T: Eq + Hash>(values: impl Iterator<Item = Option<T>>) -> Option<T> {
    MOST.majority(values).filter(|majority| majority.is_habit).map(|majority| majority.value)
}

impl<'c> EntryStyle<'c> {
    /// `template` adds the link and the credit.
    pub fn of(
        changelog: &'c Changelog,
        entries: impl Iterator<Item = &'c Entry> + Clone,
        template: Option<EntryTemplate>,
    ) -> Self {
        let (text, items) = (changelog.text(), &changelog.document.items);
        let markers = entries.clone().filter(|it| it.bullet(changelog).is_some()).map(|entry| {
            let item = &items[entry.item];
            let margin = if item.parent.is_none() && !item.is_quoted { item.margin(text) } else { 0 };
            Span::new(item.span.start() - margin, item.content.start()).of(text)
        });
        let marker =
            most_common(markers.filter(|it| it.ends_with(' ') && !it.contains('\n'))).map(|(marker, _)| marker);
        Self { changelog, models: entries.map(|it| it.parts(changelog)).collect(), marker, template }
    }

    /// Nothing if the entries cite what a number cannot stand for, such as a commit or a ticket.
    pub fn if_complete(self) -> Option<Self> {
        let citing = self.models.iter().filter(|it| !self.changelog.references.starting_in(it.span).is_empty()).count();
        (!MOST.is_met(citing, self.models.len()) || self.usual_template().is_some()).then_some(self)
    }

    /// An invented entry, such as `- SCOPE: Fix something. ([#N](...))`, or one with the words of `title`.
    pub fn sample(&self, title: Option<&Title>, values: [&str; 2]) -> Option<String> {
        let invented = Title::read("Fix something", None)?;
        let prefix = title.and_then(|title| self.prefix(title)).or_else(|| self.prefix_form()).unwrap_or_default();
        let entry = self.write(&prefix, title.unwrap_or(&invented), values.map(Some))?;
        Some(format!("{} {entry}", self.marker?.trim()))
    }

    /// The whole line for `title`. Nothing if it takes a scope, a number or a handle that is not known.
    pub fn entry(&self, title: &Title, values: [Option<&str>; 2]) -> Option<String> {
        Some(self.marker.unwrap_or("- ").to_owned() + &self.write(&self.prefix(title)?, title, values)?)
    }

    /// Only the sentence, for a tool that adds the rest. One that knows no types adds no prefix for them.
    pub fn sentence(&self, title: &Title, knows_types: bool) -> String {
        let own = (!title.has_type).then(|| title.prefix.clone());
        let typed =
            self.prefix(title).filter(|_| !knows_types && MOST.is_met(self.prefixes().0.len(), self.models.len()));
        self.with_stop(typed.or(own).unwrap_or_default() + &self.words(title))
    }

    /// Those of the models that name a type of change, and those that name a scope.
    fn prefixes(&self) -> (Vec<Prefix>, Vec<Prefix>) {
        let prefixes = self.models.iter().filter_map(|it| it.prefix);
        prefixes.partition(|it| category_of_type(it.change_type(self.changelog.text())).is_some())
    }

    fn usually_has(&self, part: Part) -> bool {
        usual(self.models.iter().map(|it| it.get(part).map(drop))).is_some()
    }

    fn usual_template(&self) -> Option<&EntryTemplate> {
        self.template.as_ref().filter(|_| self.usually_has(Part::Link))
    }

    fn prefix_form(&self) -> Option<String> {
        usual(self.models.iter().map(|it| Some(it.prefix?.form(self.changelog.text()))))
    }

    /// Nothing if the entries have one, and `title` does not tell which.
    fn prefix(&self, title: &Title) -> Option<String> {
        let text = self.changelog.text();
        let (types, scopes) = self.prefixes();
        let is_usual = |count: usize| MOST.is_met(count, self.models.len());
        if is_usual(types.len()) {
            let is_as_in_titles = types.iter().any(|it| it.span.of(text).starts_with(char::is_lowercase));
            if is_as_in_titles && title.has_type {
                return Some(title.prefix.clone());
            }
            let of_category = |wanted| types.iter().find(|it| category_of_type(it.change_type(text)) == Some(wanted));
            return title.categories().find_map(of_category).map(|it| it.written_with(text, it.change_type(text)));
        }
        match (&title.scope, MANY.is_met(scopes.len(), self.models.len())) {
            (Some(scope), true) => most_common(scopes.iter().map(|it| it.written_with(text, scope))).map(|it| it.0),
            // It may be the start of the sentence.
            (Some(_), false) if !title.has_type => Some(title.prefix.clone()),
            _ => (!is_usual(scopes.len())).then(String::new),
        }
    }

    fn words(&self, title: &Title) -> String {
        let (text, models) = (self.changelog.text(), self.models.iter());
        let tense = usual(models.clone().filter_map(|it| Verb::opening(text, it.words)).map(|verb| Some(verb.tense)));
        let initials = models.filter_map(|it| it.initial(text));
        let is_lower_case = usual(initials.map(|initial| Some(initial.of(text).starts_with(char::is_lowercase))));
        title.words_in(tense, is_lower_case == Some(true))
    }

    fn with_stop(&self, words: String) -> String {
        let has_stop = usual(self.models.iter().map(|it| (!it.stop.is_empty()).then_some(()))).is_some();
        if has_stop && takes_stop(&words) { words + "." } else { words }
    }

    fn write(&self, prefix: &str, title: &Title, [number, handle]: [Option<&str>; 2]) -> Option<String> {
        let words = prefix.to_owned() + &self.words(title);
        let handle = if self.usually_has(Part::Author) { Some(handle?) } else { handle };
        if let Some(template) = self.usual_template() {
            let credit = template.credit.as_ref().zip(handle).map(|(credit, handle)| credit.with(handle));
            return Some(template.write(&words, prefix, &template.link.with(number?), credit.as_deref()));
        }
        let text = self.with_stop(words);
        let Some(layout) = usual(self.models.iter().map(|it| Layout::of(self.changelog.text(), it))) else {
            return Some(text);
        };
        let number = if layout.has(Part::Link) { number? } else { "" };
        Some(layout.write(|part| match part {
            Part::Text => text.clone(),
            Part::Link => format!("#{number}"),
            Part::Author => format!("@{}", handle.unwrap_or_default()),
        }))
    }
}
