//! Lists the files under `rules/`, so that a new rule or preset is one new file.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=rules");
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("rules");
    let mut paths = Vec::new();
    for folder in fs::read_dir(root)? {
        let folder = folder?.path();
        if folder.is_dir() {
            paths
                .extend(fs::read_dir(folder)?.map(|file| file.map(|file| file.path())).collect::<Result<Vec<_>, _>>()?);
        }
    }
    paths.sort();
    let mut list = String::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "toml")) {
        let folder = path.parent().and_then(|folder| folder.file_name()).ok_or("a rule lies in no folder")?;
        let name = path.file_stem().ok_or("a rule has no name")?;
        writeln!(list, "Embedded {{ folder: {folder:?}, name: {name:?}, text: include_str!({path:?}) }},")?;
    }
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("embedded.rs"), format!("&[{list}]"))?;
    Ok(())
}
