//! The tree of modules against what docs/architecture.md says of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;

use crate::support::repository_file;

/// The names from the crate's root to a module or an item.
type ModulePath = Vec<String>;

/// The source of each module under `folder`, without its tests.
fn modules(folder: &Path, path: &ModulePath, all: &mut BTreeMap<ModulePath, String>) {
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = if ["mod", "lib"].contains(&name.as_str()) { path.clone() } else { [&path[..], &[name]].concat() };
        if file.is_dir() {
            modules(&file, &own, all);
        } else {
            let source = fs::read_to_string(file).unwrap();
            all.insert(own, source.split("#[cfg(test)]\nmod tests").next().unwrap().to_owned());
        }
    }
}

/// What the module at `own` imports from the crate.
fn imports(own: &ModulePath, source: &str) -> Vec<ModulePath> {
    let statement = Regex::new(r"(?m)^(?:pub\S* )?use ((?:crate|super)(?:::\w+)*)(?:::\{([^;]*)\})?;").unwrap();
    let mut all = Vec::new();
    for found in statement.captures_iter(source) {
        for member in found.get(2).map_or("", |list| list.as_str()).split(',') {
            let mut path = own.clone();
            for step in found[1].split("::").chain(member.trim().split("::")) {
                match step {
                    "crate" => path.clear(),
                    "super" => _ = path.pop(),
                    _ => path.push(step.to_owned()),
                }
            }
            all.push(path);
        }
    }
    all
}

/// Each module with the modules beside it that it, or any module in it, imports by name.
fn siblings_used() -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
    let mut all = BTreeMap::new();
    modules(&repository_file("src"), &Vec::new(), &mut all);
    let mut used: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (own, source) in &all {
        for other in imports(own, source) {
            let shared = own.iter().zip(&other).take_while(|(one, other)| one == other).count();
            if let Some((from, to)) = own.get(..=shared).zip(other.get(..=shared).filter(|it| all.contains_key(*it))) {
                used.entry(from.to_vec()).or_default().insert(to.to_vec());
            }
        }
    }
    used
}

#[test]
fn no_imports_go_in_a_circle() {
    let mut used = siblings_used();
    assert!(used.len() > 100);
    // What uses nothing that is left, or is used by nothing that is left, lies on no circle.
    while let Some(free) = used.iter().find(|(own, others)| {
        others.iter().all(|it| !used.contains_key(it)) || used.values().all(|it| !it.contains(*own))
    }) {
        used.remove(&free.0.clone());
    }
    assert_eq!(used.keys().map(|path| path.join("::")).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_folder_of_the_core_uses_only_those_above_it_in_the_table() {
    let page = fs::read_to_string(repository_file("docs/architecture.md")).unwrap();
    let table = page.split("## The core").nth(1).unwrap().split("## The shell").next().unwrap();
    let order: Vec<_> = table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    let rank = |name: &str| order.iter().chain(&["shell"]).position(|known| *known == name);
    let is_folder = |path: &ModulePath| path.len() == 1 && repository_file("src").join(&path[0]).is_dir();
    for (own, others) in siblings_used().iter().filter(|(own, _)| is_folder(own)) {
        for other in others.iter().filter(|other| is_folder(other)) {
            assert!(rank(&other[0]).is_some() && rank(&other[0]) < rank(&own[0]), "{own:?} uses {other:?}");
        }
    }
}
