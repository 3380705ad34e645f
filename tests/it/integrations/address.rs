//! The docs name the repository and the version that Cargo.toml has. `integrations/release/update-docs` sees to it.

use std::fs;

use regex::Regex;

use crate::support::repository_file;

fn pages() -> String {
    let docs = fs::read_dir(repository_file("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.is_file()).chain(["README.md", "CONTRIBUTING.md"].map(repository_file));
    pages.map(|page| fs::read_to_string(page).unwrap()).collect()
}

#[track_caller]
fn assert_all_are(pattern: &str, expected: &str) {
    let (pattern, pages) = (Regex::new(pattern).unwrap(), pages());
    assert!(pattern.is_match(&pages));
    pattern.captures_iter(&pages).for_each(|found| assert_eq!(&found[1], expected, "in {}", &found[0]));
}

#[test]
fn the_docs_name_the_repository_of_the_manifest() {
    let name = env!("CARGO_PKG_REPOSITORY").splitn(4, '/').last().unwrap();
    let (_, repository) = name.split_once('/').unwrap();
    assert_all_are(&format!(r"(?:github\.com/|uses: )([\w-]+/(?:{repository}|changelint))\b"), name);
}

#[test]
fn the_docs_pin_the_version_of_the_manifest() {
    let pin = r"(?:rev: v|changelint@v|/download/v|--tag v|changelint-)(\d+\.\d+\.\d+(?:-(?:alpha|beta|rc)\.?\d*)?)";
    assert_all_are(pin, env!("CARGO_PKG_VERSION"));
}

#[test]
fn the_docs_install_our_name_from_no_registry() {
    let command =
        r"(?m)^\s*(?:- )?(?:cargo install|pipx? install|npm install|npx|uvx)(?: --[\w-]+)* changelint(?:[\s@=]|$)";
    assert_eq!(Regex::new(command).unwrap().find(&pages()).map(|found| found.as_str().to_owned()), None);
}
