//! Writes `english.fst` and `misspellings.fst`. See `rules/words/README.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fs;
use std::path::Path;

/// SCOWL's larger sizes hold so many oddities that real typos are among them.
const LARGEST_SIZE: u64 = 80;
/// Added to the size of a name or an abbreviation.
const NAME: u64 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [scowl, output] = arguments.as_slice() else {
        return Err("usage: word-lists SCOWL_FOLDER OUTPUT_FOLDER".into());
    };
    let output = Path::new(output);
    let english = fst::Map::from_iter(english_words(Path::new(scowl))?)?;
    fs::write(output.join("english.fst"), english.as_fst().as_bytes())?;
    let misspellings = fst::Set::from_iter(misspellings())?;
    fs::write(output.join("misspellings.fst"), misspellings.as_fst().as_bytes())?;
    Ok(())
}

/// Each word in lower case, with the smallest SCOWL size that holds it.
fn english_words(scowl: &Path) -> Result<BTreeMap<String, u64>, Box<dyn Error>> {
    let mut words = BTreeMap::new();
    for file in fs::read_dir(scowl)? {
        let path = file?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some((category, Ok(size))) = name.split_once('.').map(|(category, size)| (category, size.parse::<u64>()))
        else {
            continue;
        };
        // The third variant lists are spellings that dictionaries barely accept.
        if size > LARGEST_SIZE || category.contains("variant_3") {
            continue;
        }
        let rank = if category.ends_with("-words") { size } else { NAME + size };
        for word in String::from_utf8_lossy(&fs::read(&path)?).lines() {
            if word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                let known = words.entry(word.to_ascii_lowercase()).or_insert(rank);
                *known = rank.min(*known);
            }
        }
    }
    Ok(words)
}

/// `misspelling=correction,correction`. Shorter entries are mostly abbreviations in a changelog.
fn misspellings() -> BTreeSet<String> {
    typos_dict::WORD
        .map
        .entries()
        .map(|(word, corrections)| (word.into_inner().to_ascii_lowercase(), corrections))
        .filter(|(word, corrections)| word.len() >= 3 && !corrections.is_empty())
        .map(|(word, corrections)| format!("{word}={}", corrections.join(",")))
        .collect()
}
