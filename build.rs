//! Does at build time what every run would otherwise do again: it parses the rules, and indexes the common words.

#[path = "src/spelling/fingerprint.rs"]
mod fingerprint;
#[path = "src/data/tokens.rs"]
#[expect(dead_code, reason = "here, tokens are read only through `Debug`")]
mod tokens;
#[path = "src/spelling/word.rs"]
#[expect(dead_code, reason = "here, words are only indexed")]
mod word;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use fingerprint::{BUCKETS, Bucket, COMMON, EMPTY, Probe};
use tokens::Flat;
use word::{Trigrams, Word};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=rules");
    let rules = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("rules");
    let output = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(output.join("embedded.rs"), embedded(&rules)?)?;
    let common = common_words(&rules.join("words/english.fst"))?;
    fs::write(output.join("common-words"), hash_table(&common)?)?;
    let mut trigrams = Trigrams::new();
    common.iter().for_each(|&word| trigrams.add(word));
    fs::write(output.join("trigrams.rs"), format!("{:?}", trigrams.letters))?;
    Ok(())
}

/// Every TOML file under `rules`, so that a new rule or preset is one new file.
fn embedded(rules: &Path) -> Result<String> {
    let mut paths = Vec::new();
    for folder in fs::read_dir(rules)? {
        let folder = folder?.path();
        if folder.is_dir() {
            for file in fs::read_dir(folder)? {
                paths.push(file?.path());
            }
        }
    }
    paths.sort();
    let mut list = String::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "toml")) {
        let folder = path.parent().and_then(|folder| folder.file_name()).ok_or("a rule lies in no folder")?;
        let name = path.file_stem().ok_or("a rule has no name")?;
        let text = fs::read_to_string(path)?;
        let Flat { tokens, strings } = Flat::parse(&text).map_err(|error| format!("{}: {error}", path.display()))?;
        write!(
            list,
            "Embedded {{ folder: {folder:?}, name: {name:?}, text: {text:?}, strings: {strings:?}, tokens: &["
        )?;
        tokens.iter().try_for_each(|(token, start, end)| write!(list, "(Token::{token:?}, {start}, {end}),"))?;
        writeln!(list, "] }},")?;
    }
    Ok(format!("&[{list}]"))
}

fn common_words(english: &Path) -> Result<Vec<Word>> {
    let sized = fst::Map::new(fs::read(english)?)?.stream().into_str_vec()?;
    Ok(sized.iter().filter(|&&(_, size)| size <= COMMON).filter_map(|(word, _)| Word::new(word)).collect())
}

fn hash_table(words: &[Word]) -> Result<Vec<u8>> {
    let mut table = vec![Bucket::default(); BUCKETS];
    for probe in words.iter().map(|word| Probe::new(word.packed())) {
        let free = probe.buckets().find_map(|at| Some((at, table[at].iter().position(|&slot| slot == EMPTY)?)));
        let (bucket, slot) = free.ok_or("the table of common words is full")?;
        table[bucket][slot] = probe.fingerprint;
    }
    Ok(table.concat().concat())
}
