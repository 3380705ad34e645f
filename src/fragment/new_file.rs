//! Writes a new fragment in the form that its system reads.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::spec::{Holds, Layout};
use super::system::{Key, System};
use crate::text::with_replaced;

/// The most words of a title that go into the name of a file.
const MOST_WORDS_IN_A_NAME: usize = 6;

/// What is known of the change that it tells of.
pub(crate) struct FragmentDraft<'n> {
    pub words: &'n str,
    pub pr: Option<&'n str>,
    pub scope: Option<&'n str>,
    pub package: Option<&'n str>,
    /// One of the system's types or bumps.
    pub change_type: Option<&'n str>,
}

impl System {
    /// The name and the heading of each type, or each bump twice.
    pub fn change_types(&self) -> impl Iterator<Item = [&str; 2]> + Clone {
        let types = self.types.all.iter().filter(|it| it.counts).map(|it| [it.name.as_str(), it.title.as_str()]);
        types.chain(self.bumps.iter().map(|bump| [bump.as_str(); 2]))
    }
}

impl FragmentDraft<'_> {
    /// The words stand for all that the tool takes from the author or the clock, so every run gives the same name.
    pub fn name(&self, system: &System) -> Option<String> {
        let words = self.words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let separator = if system.new_file.contains('_') { "_" } else { "-" };
        let slug = words.take(MOST_WORDS_IN_A_NAME).collect::<Vec<_>>().join(separator).to_lowercase();
        let mut slug = Some(slug).filter(|slug| !slug.is_empty()).or(self.pr.map(str::to_owned)).map(Some)?;
        let blanks = system.new_file.split(|c: char| !c.is_ascii_uppercase()).filter(|blank| blank.len() > 1);
        let filled = blanks.map(|blank| {
            let value = match blank {
                "NUMBER" => self.pr?.to_owned(),
                "TYPE" => self.change_type?.to_owned(),
                "ID" => format!("{:016x}", FxBuildHasher.hash_one((self.words, self.pr))),
                _ => slug.take().unwrap_or_default(),
            };
            Some((blank, value))
        });
        let name = with_replaced(&system.new_file, filled.collect::<Option<Vec<_>>>()?);
        let (stem, extension) = name.rsplit_once('.')?;
        Some(format!("{}.{extension}", stem.trim_end_matches(['-', '_'])))
    }

    /// Nothing if the system wants something that is not known.
    pub fn text(&self, system: &System, entry: &str) -> Option<String> {
        let wanted = system.keys.iter().filter(|key| key.is_required || key.holds == Holds::Entry);
        match system.layout {
            Layout::Text | Layout::Any => Some(format!("{entry}\n")),
            Layout::FrontMatter if system.is_titled => {
                Some(format!("---\n{}: {}\n---\n\n# {entry}\n", self.package?, self.change_type?))
            }
            Layout::FrontMatter => {
                Some(format!("---\n{}: {}\n---\n\n{entry}\n", quoted(self.package?), self.change_type?))
            }
            Layout::Blocks => {
                let fence = system.fence()?.replace("TYPE", self.change_type.unwrap_or_default());
                Some(format!("```{fence}\n{entry}\n```\n"))
            }
            Layout::Json => {
                let pairs = wanted.map(|key| Some(format!("  {}: {}", quoted(&key.name), self.value(key, entry)?)));
                Some(format!("{{\n{}\n}}\n", pairs.collect::<Option<Vec<_>>>()?.join(",\n")))
            }
            Layout::Yaml => {
                let is_its_list = |key: &&Key| key.holds.is_by_type() && Some(&*key.name) == self.change_type;
                if let Some(list) = system.keys.iter().find(is_its_list) {
                    return Some(format!("{}:\n  - {}\n", list.name, quoted(entry)));
                }
                wanted.map(|key| Some(format!("{}: {}\n", key.name, self.value(key, entry)?))).collect()
            }
        }
    }

    fn value(&self, key: &Key, entry: &str) -> Option<String> {
        match key.holds {
            Holds::Entry => Some(quoted(entry)),
            Holds::Type => self.change_type.map(quoted),
            Holds::Name => self.scope.map(quoted),
            Holds::Numbers => Some(format!("[{}]", self.pr?)),
            Holds::Package => self.package.map(quoted),
            _ => None,
        }
    }
}

/// A string of JSON is one of YAML too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
