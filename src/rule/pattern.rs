//! Regular expressions in rules.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use regex_automata::meta::{BuildError, Regex};
use regex_automata::util::captures::Captures;
use regex_automata::util::syntax;

use super::automaton::Automaton;
use crate::text::Span;
use crate::text::toml::{Result, TomlValue};

/// The longest pattern, in bytes.
const MAX_LENGTH: usize = 16 << 10;
/// The most memory that one compiled pattern may take.
const MAX_COMPILED_SIZE: usize = 10 << 20;

/// By their source: many checks use the same pattern, which is then compiled once.
static BUILT_IN: Mutex<BTreeMap<String, Arc<Pattern>>> = Mutex::new(BTreeMap::new());

/// Built-in patterns use ASCII classes, and compile only when the place of a match is needed. Users' patterns compile
/// at load, so that a mistake shows at once.
pub(super) struct Pattern {
    source: String,
    automaton: OnceLock<Option<Box<Automaton>>>,
    compiled: OnceLock<Option<Regex>>,
}

/// One match, with its groups.
pub(super) struct Match(Captures);

impl Pattern {
    pub fn read(data: &TomlValue) -> Result<Arc<Self>> {
        let source = data.text()?;
        if source.len() > MAX_LENGTH {
            return Err(data.error(format!("the pattern is longer than the limit of {} KiB", MAX_LENGTH >> 10)));
        }
        let pattern = |automaton, compiled| Arc::new(Self { source: source.to_owned(), automaton, compiled });
        if data.file.is_built_in {
            let mut built_in = BUILT_IN.lock().unwrap_or_else(PoisonError::into_inner);
            let unprepared = || pattern(OnceLock::new(), OnceLock::new());
            return Ok(Arc::clone(built_in.entry(source.to_owned()).or_insert_with(unprepared)));
        }
        let regex = compile(source, false).map_err(|cause| data.error(cause))?;
        Ok(pattern(None.into(), Some(regex).into()))
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// The names of its groups. Those of a built-in pattern are read off its source, so that it need not be compiled.
    pub fn names(&self) -> Vec<String> {
        match self.compiled.get().and_then(Option::as_ref) {
            Some(regex) => group_names(regex),
            None => written_names(&self.source),
        }
    }

    pub fn is_match(&self, text: &str) -> bool {
        match self.automaton.get_or_init(|| Automaton::of(&self.source).map(Box::new)) {
            Some(automaton) => automaton.is_match(text),
            None => self.regex().is_some_and(|regex| regex.is_match(text)),
        }
    }

    pub fn matches(&self, text: &str) -> impl Iterator<Item = Span> {
        self.regex().into_iter().flat_map(move |regex| regex.find_iter(text)).map(|found| found.range().into())
    }

    pub fn captures(&self, text: &str) -> impl Iterator<Item = Match> {
        self.regex().into_iter().flat_map(move |regex| regex.captures_iter(text)).map(Match)
    }

    fn regex(&self) -> Option<&Regex> {
        self.compiled.get_or_init(|| compile(&self.source, true).ok()).as_ref()
    }
}

impl Match {
    pub fn whole(&self) -> Span {
        self.group(0).unwrap_or_default()
    }

    pub fn group(&self, index: usize) -> Option<Span> {
        self.0.get_group(index).map(|group| group.range().into())
    }

    pub fn named(&self, name: &str) -> Option<Span> {
        self.0.get_group_by_name(name).map(|group| group.range().into())
    }
}

fn compile(source: &str, is_built_in: bool) -> Result<Regex, String> {
    // A built-in pattern is compiled for the few values that it matches, so faster engines would not pay.
    let engines = Regex::config().auto_prefilter(!is_built_in).onepass(!is_built_in);
    Regex::builder()
        .syntax(syntax::Config::new().unicode(!is_built_in).utf8(false))
        .configure(engines.utf8_empty(false).nfa_size_limit(Some(MAX_COMPILED_SIZE)))
        .build(source)
        .map_err(|error| describe(&error))
}

fn describe(error: &BuildError) -> String {
    if error.size_limit().is_some() {
        return format!("the compiled pattern is larger than the limit of {} MiB", MAX_COMPILED_SIZE >> 20);
    }
    let text = error.source().unwrap_or(error).to_string();
    format!("invalid regular expression: {}", text.rsplit("error: ").next().unwrap_or(&text))
}

fn group_names(regex: &Regex) -> Vec<String> {
    regex.group_info().all_names().filter_map(|(.., name)| name).map(str::to_owned).collect()
}

fn written_names(source: &str) -> Vec<String> {
    source.split("(?<").skip(1).filter_map(|rest| Some(rest.split_once('>')?.0.to_owned())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Settings;
    use crate::settings::preset_names;

    #[test]
    fn every_built_in_pattern_compiles_with_the_groups_that_it_shows_and_agrees_with_its_automaton() {
        for name in &Settings::default().known_names {
            Settings::from_toml(&format!("[rules]\n{name} = \"warning\"")).unwrap();
        }
        for preset in preset_names() {
            Settings::from_toml(&format!("preset = \"{preset}\"")).unwrap();
        }
        let sources: Vec<_> = BUILT_IN.lock().unwrap().keys().cloned().collect();
        assert!(sources.len() > 50);
        assert!(10 * sources.iter().filter_map(|source| Automaton::of(source)).count() > 8 * sources.len());
        let demo = include_str!("../../fixtures/demo/CHANGELOG.md");
        for source in sources {
            let regex = compile(&source, true).unwrap();
            assert_eq!(group_names(&regex), written_names(&source), "{source}");
            let Some(automaton) = Automaton::of(&source) else { continue };
            for text in demo.lines().chain(demo.split([' ', '(', ')'])).chain([demo]) {
                assert_eq!(automaton.is_match(text), regex.is_match(text), "{source} on {text}");
            }
        }
    }
}
