//! Does at build time what every run would otherwise do again: it parses the rules, turns their patterns into
//! automata, and indexes the familiar words.

#[path = "src/spelling/fingerprint.rs"]
mod fingerprint;
#[path = "src/text/toml/tokens.rs"]
#[expect(dead_code, reason = "here, tokens are read only through `Debug`")]
mod tokens;
#[path = "src/spelling/word.rs"]
#[expect(dead_code, reason = "here, words are only indexed")]
mod word;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use fingerprint::{BUCKETS, Bucket, COMMON, EMPTY, List, Probe};
use regex_automata::dfa::{StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::syntax;
use regex_syntax::hir::Look;
use tokens::Flat;
use toml::de::{DeTable, DeValue};
use word::{Trigrams, Word};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Checking a larger automaton as it is loaded takes longer than compiling its pattern.
const LARGEST_AUTOMATON: usize = 64 << 10;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=rules");
    let rules = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("rules");
    let output = PathBuf::from(env::var("OUT_DIR")?);
    let mut patterns = BTreeSet::new();
    fs::write(output.join("embedded.rs"), embedded(&rules, &mut patterns)?)?;
    let (sources, tables) = automata(&patterns)?;
    fs::write(output.join("automata.rs"), sources)?;
    fs::write(output.join("automata"), tables)?;
    let common = common_words(&rules.join("words/english.fst"))?;
    let software = software_words(&rules.join("words/software.txt"))?;
    fs::write(output.join("familiar-words"), hash_table([(List::Common, &common), (List::Software, &software)])?)?;
    let mut trigrams = Trigrams::default();
    common.iter().chain(&software).for_each(|&word| trigrams.add(word));
    fs::write(output.join("trigrams.rs"), format!("{:?}", trigrams.letters))?;
    Ok(())
}

/// Every TOML file under `rules`, so that a new rule or preset is one new file.
fn embedded(rules: &Path, patterns: &mut BTreeSet<String>) -> Result<String> {
    let list_folder = |folder: &Path| fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<Result<Vec<_>>>();
    let mut paths = list_folder(rules)?;
    for folder in paths.clone().iter().filter(|path| path.is_dir()) {
        paths.extend(list_folder(folder)?);
    }
    paths.sort();
    let mut list = String::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "toml")) {
        let inner = path.strip_prefix(rules)?;
        let (folder, name) = inner.parent().zip(inner.file_stem()).ok_or("a rule has no name")?;
        let shown = Path::new("rules").join(inner).to_string_lossy().replace('\\', "/");
        let text = fs::read_to_string(path)?;
        let Flat { tokens, strings } = Flat::parse(&text, &["example"]).map_err(|error| format!("{shown}: {error}"))?;
        add_patterns(&[], &DeValue::Table(DeTable::parse(&text)?.into_inner()), patterns);
        write!(list, "Embedded {{ folder: {folder:?}, name: {name:?}, path: {shown:?}, text: {text:?}, ")?;
        write!(list, "strings: {strings:?}, tokens: &[")?;
        tokens.iter().try_for_each(|(token, start, end)| write!(list, "(Token::{token:?}, {start}, {end}),"))?;
        writeln!(list, "] }},")?;
    }
    Ok(format!("&[{list}]"))
}

/// The strings under `keys` that may be patterns. One that is missed is compiled when it is needed.
fn add_patterns(keys: &[&str], value: &DeValue<'_>, patterns: &mut BTreeSet<String>) {
    let is_condition = |key: &&str| key.ends_with("when") || key.ends_with("unless");
    match (value, keys) {
        (_, ["example", ..]) => {}
        (DeValue::Table(table), _) => {
            table.iter().for_each(|(key, it)| add_patterns(&[keys, &[key.get_ref()]].concat(), it.get_ref(), patterns));
        }
        (DeValue::Array(values), _) => {
            let tables = values.iter().map(|it| it.get_ref()).filter(|it| it.is_table());
            tables.for_each(|table| add_patterns(keys, table, patterns));
        }
        (DeValue::String(text), [outer @ .., last])
            if matches!(*last, "pattern" | "default") || outer.iter().any(is_condition) =>
        {
            patterns.insert(text.to_string());
        }
        _ => {}
    }
}

/// The list and the tables that `src/rule/automaton.rs` reads.
fn automata(patterns: &BTreeSet<String>) -> Result<(String, Vec<u8>)> {
    let (mut list, mut tables) = (String::new(), Vec::new());
    for source in patterns {
        let Some((table, is_reversed)) = automaton(source) else { continue };
        let (bytes, padding) = table.to_bytes_little_endian();
        let start = tables.len();
        tables.extend(&bytes[padding..]);
        write!(list, "({source:?}, {is_reversed}, {start}..{}),", tables.len())?;
    }
    Ok((format!("[{list}]"), tables))
}

fn automaton(source: &str) -> Option<(dense::DFA<Vec<u32>>, bool)> {
    let syntax = syntax::Config::new().unicode(false).utf8(false);
    let properties = syntax::parse_with(source, &syntax).ok()?.properties().clone();
    let is_reversed =
        properties.look_set_suffix().contains(Look::End) && !properties.look_set_prefix().contains(Look::Start);
    let start = if is_reversed { StartKind::Anchored } else { StartKind::Unanchored };
    let mut builder = dense::Builder::new();
    builder.configure(dense::Config::new().start_kind(start).dfa_size_limit(Some(LARGEST_AUTOMATON)));
    builder.syntax(syntax).thompson(thompson::Config::new().utf8(false).reverse(is_reversed));
    Some((builder.build(source).ok()?, is_reversed))
}

fn common_words(english: &Path) -> Result<Vec<Word>> {
    let sized = fst::Map::new(fs::read(english)?)?.stream().into_str_vec()?;
    Ok(sized.iter().filter(|&&(_, size)| size <= COMMON).filter_map(|(word, _)| Word::new(word)).collect())
}

fn software_words(list: &Path) -> Result<Vec<Word>> {
    let text = fs::read_to_string(list)?;
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    Ok(lines.flat_map(str::split_ascii_whitespace).filter_map(Word::new).collect())
}

fn hash_table(lists: [(List, &[Word]); 2]) -> Result<Vec<u8>> {
    let mut table = vec![Bucket::default(); BUCKETS];
    for probe in lists.iter().flat_map(|&(list, words)| words.iter().map(move |word| Probe::new(word.packed(), list))) {
        let free = probe.buckets().find_map(|at| Some((at, table[at].iter().position(|&slot| slot == EMPTY)?)));
        let (bucket, slot) = free.ok_or("the table of familiar words is full")?;
        table[bucket][slot] = probe.fingerprint;
    }
    Ok(table.concat().concat())
}
