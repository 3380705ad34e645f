//! The built-in patterns as automata, which `build.rs` has made. Compiling them would be a quarter of a small run.

use std::ops::Range;

use regex_automata::dfa::Automaton as _;
use regex_automata::dfa::dense::DFA;
use regex_automata::{Anchored, Input};

#[repr(C, align(4))]
struct Aligned<Bytes: ?Sized>(Bytes);

static TABLES: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/automata")));
/// Each source, in order, with whether its automaton is reversed and where that lies among the tables.
static SOURCES: &[(&str, bool, Range<usize>)] = &include!(concat!(env!("OUT_DIR"), "/automata.rs"));

/// It tells whether a pattern matches, but not where.
pub(super) struct Automaton {
    table: DFA<&'static [u32]>,
    /// A pattern that ends in `$` is read from the end of the text, and so mostly fails at once.
    is_reversed: bool,
}

impl Automaton {
    /// Nothing for a pattern whose automaton would be large.
    pub fn of(source: &str) -> Option<Self> {
        let (_, is_reversed, place) = &SOURCES[SOURCES.binary_search_by_key(&source, |(it, ..)| it).ok()?];
        Some(Self { table: DFA::from_bytes(TABLES.0.get(place.clone())?).ok()?.0, is_reversed: *is_reversed })
    }

    pub fn is_match(&self, text: &str) -> bool {
        let input = Input::new(text).earliest(true);
        let found = if self.is_reversed {
            self.table.try_search_rev(&input.anchored(Anchored::Yes))
        } else {
            self.table.try_search_fwd(&input)
        };
        matches!(found, Ok(Some(_)))
    }
}
