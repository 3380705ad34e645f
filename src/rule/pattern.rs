//! Regular expressions in rules.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use regex::bytes::{Captures, Regex, RegexBuilder};
use thread_local::ThreadLocal;

use super::prefilter::Prefilter;
use crate::data::{Data, Result};
use crate::span::Span;

/// The longest pattern, in bytes.
const MAX_LENGTH: usize = 16 << 10;
/// The most memory that one compiled pattern may take.
const MAX_COMPILED_SIZE: usize = 10 << 20;

/// Built-in patterns use ASCII classes and compile on first use: Unicode classes would cost more than a small
/// file's whole run. Users' patterns compile at load, so that a mistake shows at once.
pub(super) struct Pattern {
    source: String,
    prefilter: OnceLock<Prefilter>,
    compiled: OnceLock<Option<Regex>>,
    /// Threads that share one `Regex` contend for its scratch space, which costs more than matching a short field.
    copies: ThreadLocal<Option<Regex>>,
}

impl Pattern {
    pub fn read(data: &Data) -> Result<Arc<Self>> {
        let source = data.text()?;
        if source.len() > MAX_LENGTH {
            return Err(data.error(format!("the pattern is longer than the limit of {} KiB", MAX_LENGTH >> 10)));
        }
        // Test builds try built-in patterns at load too, so that a bad one cannot pass unseen.
        if data.file.is_built_in && (!cfg!(test) || compile(source, false).is_ok()) {
            return Ok(Self::built_in(source));
        }
        match compile(source, !data.file.is_built_in) {
            Ok(regex) => Ok(Arc::new(Self {
                prefilter: Prefilter::NONE.into(),
                compiled: Some(regex).into(),
                ..Self::new(source)
            })),
            Err(regex::Error::CompiledTooBig(_)) => {
                Err(data
                    .error(format!("the compiled pattern is larger than the limit of {} MiB", MAX_COMPILED_SIZE >> 20)))
            }
            Err(error) => {
                let text = error.to_string();
                let cause = text.rsplit("error: ").next().unwrap_or(&text);
                Err(data.error(format!("invalid regular expression: {cause}")))
            }
        }
    }

    /// Many checks use the same pattern, which is then compiled once.
    fn built_in(source: &str) -> Arc<Self> {
        static SHARED: Mutex<BTreeMap<String, Arc<Pattern>>> = Mutex::new(BTreeMap::new());
        let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(shared.entry(source.to_owned()).or_insert_with(|| Arc::new(Self::new(source))))
    }

    fn new(source: &str) -> Self {
        Self {
            source: source.to_owned(),
            prefilter: OnceLock::new(),
            compiled: OnceLock::new(),
            copies: ThreadLocal::new(),
        }
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// The names of its groups.
    pub fn names(&self) -> Vec<String> {
        match self.compiled.get().and_then(Option::as_ref) {
            Some(regex) => regex.capture_names().flatten().map(str::to_owned).collect(),
            None => {
                self.source.split("(?<").skip(1).filter_map(|rest| Some(rest.split_once('>')?.0.to_owned())).collect()
            }
        }
    }

    #[inline]
    pub fn is_match(&self, text: &str) -> bool {
        self.prefilter.get_or_init(|| Prefilter::of(&self.source)).passes(text.as_bytes()) && self.search(text)
    }

    fn search(&self, text: &str) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text.as_bytes()))
    }

    pub fn matches(&self, text: &str) -> impl Iterator<Item = Span> {
        self.regex().into_iter().flat_map(|regex| regex.find_iter(text.as_bytes())).map(|found| found.range().into())
    }

    pub fn captures<'t>(&self, text: &'t str) -> impl Iterator<Item = Captures<'t>> {
        self.regex().into_iter().flat_map(|regex| regex.captures_iter(text.as_bytes()))
    }

    fn regex(&self) -> Option<&Regex> {
        self.copies.get_or(|| self.compiled.get_or_init(|| compile(&self.source, false).ok()).clone()).as_ref()
    }
}

fn compile(source: &str, is_unicode: bool) -> Result<Regex, regex::Error> {
    RegexBuilder::new(source).unicode(is_unicode).size_limit(MAX_COMPILED_SIZE).build()
}
