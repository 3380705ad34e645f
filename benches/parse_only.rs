//! Parses each file as changelint does, and nothing more: the floor for its time.

use std::{env, fs, io};

use pulldown_cmark::{Options, Parser};

fn main() -> io::Result<()> {
    // The options of src/syntax/markdown/events.rs, which are private to the library.
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_GFM;
    let mut events = 0;
    for path in env::args_os().skip(1) {
        let text = String::from_utf8(fs::read(path)?)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        events += Parser::new_ext(&text, options).into_offset_iter().count();
    }
    println!("{events} events");
    Ok(())
}
