//! Tells from a folder's own files whether a fragment system has its root there, and which packages it serves.

use std::path::{Path, PathBuf};

use globset::{Glob, GlobBuilder, GlobSet};

use crate::fragment::{Layout, Sign, Spec, System, ToolConfig, parse_config};
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, shown, slashed};
use crate::shell::snapshot::Snapshot;

/// How many files are opened in search of one sign.
const MOST_OPENED: usize = 20;

/// The system as `root` configures it, if it is used there. `is_certain` if the user has said that it is.
pub(super) fn detect(
    snapshot: &Snapshot,
    spec: &Spec,
    root: &Path,
    is_certain: bool,
) -> Result<Option<System>, RunError> {
    let config = read_config(snapshot, spec, root)?;
    let is_seen = |sign| is_present(snapshot, sign, root);
    let has_folder = || spec.folders_in(&config).iter().any(|folder| snapshot.is_folder(&root.join(folder)));
    let is_used =
        is_certain || config.has_table() || (!spec.signs.is_empty() && has_folder() && spec.signs.iter().any(is_seen));
    if !is_used || spec.unless.iter().any(is_seen) {
        return Ok(None);
    }
    let invalid =
        |error| RunError::Other(format!("the fragment system `{}` has an invalid pattern: {error}", spec.name));
    let mut system = System::new(spec, config).map_err(invalid)?;
    if system.layout == Layout::FrontMatter
        && let Some(packages) = packages(snapshot, root)
    {
        let folders = packages.iter().map(|(folder, _)| folder).filter(|folder| !folder.is_empty());
        system.changelogs.extend(folders.map(|folder| format!("{folder}/CHANGELOG.md")));
        system.packages = Some(packages.into_iter().map(|(_, name)| name).collect());
    }
    Ok(Some(system))
}

/// The names of which a folder must have one, if it is the system's root.
pub(super) fn markers(spec: &Spec) -> impl Iterator<Item = String> {
    let paths = spec.config.iter().map(|it| it.file.clone()).chain(spec.folders_in(&ToolConfig::default()));
    paths.filter_map(|path| path.split('/').next().map(str::to_owned))
}

fn read_config(snapshot: &Snapshot, spec: &Spec, root: &Path) -> Result<ToolConfig, RunError> {
    let mut config = ToolConfig::default();
    for (file, table) in
        spec.config.iter().map(|it| (&it.file, &it.table)).filter(|it| snapshot.is_file(&root.join(it.0)))
    {
        let path = PathBuf::from(shown(&root.join(file)));
        let source = snapshot.read(&path, &Bounds::of(root));
        // A fault in a file that many tools share matters only if this one is among them.
        let is_own =
            file.contains(&spec.name) || table.is_empty() || source.as_ref().is_ok_and(|it| it.text.contains(table));
        if is_own {
            let broken = |cause| format!("this configuration is broken, so no fragment is checked: {cause}");
            let document = parse_config(file, &source?.text).map_err(|it| RunError::in_file(&path, broken(it)))?;
            config.add(document, table);
        } else if config.has_table()
            && let Some(document) = source.ok().and_then(|source| parse_config(file, &source.text).ok())
        {
            // towncrier falls back on the name of the project, whichever file configures it.
            config.add(document, table);
        }
    }
    Ok(config)
}

fn is_present(snapshot: &Snapshot, sign: &Sign, root: &Path) -> bool {
    let holds = |path: &Path| {
        let has = |text: &String| {
            snapshot.is_file(path)
                && snapshot.read(path, &Bounds::of(root)).is_ok_and(|it| it.text.contains(text.as_str()))
        };
        sign.holds.as_ref().map_or_else(|| snapshot.exists(path), has)
    };
    let (folder, name) = sign.path.rsplit_once('/').unwrap_or(("", &sign.path));
    if !name.contains(['*', '?', '[', '{']) {
        return holds(&root.join(&sign.path));
    }
    let Ok(glob) = Glob::new(name).map(|glob| glob.compile_matcher()) else { return false };
    let names = file_names(snapshot, &root.join(folder)).into_iter().filter(|name| glob.is_match(name));
    names.take(MOST_OPENED).any(|name| holds(&root.join(folder).join(name)))
}

/// Sorted. A folder that cannot be read has none.
pub(super) fn file_names(snapshot: &Snapshot, folder: &Path) -> Vec<String> {
    let names = snapshot.names(folder, &Bounds::OwnTree).unwrap_or_default();
    names.iter().map(|name| name.to_string_lossy().into_owned()).collect()
}

/// The files that may list a workspace's folders, each with where it does so. The first that does wins.
const LISTS: [(&str, &str); 4] = [
    ("pnpm-workspace.yaml", "${packages}"),
    ("package.json", "${workspaces.packages|workspaces|bolt.workspaces}"),
    ("lerna.json", "${packages:packages/*}"),
    ("rush.json", "${projects.projectFolder}"),
];

/// The folder of each from `root`, and its name. Nothing if they cannot all be known.
pub(super) fn packages(snapshot: &Snapshot, root: &Path) -> Option<Vec<(String, String)>> {
    let bounds = &Bounds::of(root);
    let name_in = |folder: &Path| values(snapshot, &folder.join("package.json"), bounds, "${name}")?.into_iter().next();
    let mut lists = LISTS
        .iter()
        .filter(|(file, _)| snapshot.is_file(&root.join(file)))
        .map(|(file, at)| values(snapshot, &root.join(file), bounds, at));
    let Some(patterns) = lists.find(|patterns| patterns.as_ref().is_none_or(|it| !it.is_empty())) else {
        return Some(vec![(String::new(), name_in(root)?)]);
    };
    let (excluded, included): (Vec<_>, Vec<_>) = patterns?.into_iter().partition(|pattern| pattern.starts_with('!'));
    let depth = |pattern: &String| if pattern.contains("**") { usize::MAX } else { pattern.split('/').count() };
    let depth = included.iter().map(depth).max().map(|depth| depth.saturating_add(1));
    let files = snapshot.list(root, depth, |folder| folder.ends_with("node_modules") || folder.ends_with(".git"));
    let (excluded, included) = (globs(&excluded)?, globs(&included)?);
    let package = |manifest: PathBuf| {
        let folder = manifest.parent().filter(|_| manifest.ends_with("package.json"))?;
        let place = slashed(folder.strip_prefix(root).ok()?);
        (included.is_match(&place) && !excluded.is_match(&place)).then(|| Some((place, name_in(folder)?)))?
    };
    let mut packages: Vec<_> = files.into_iter().flatten().filter_map(package).collect();
    packages.sort();
    // Outside a change, a sparse checkout may have none of them.
    Some(packages).filter(|packages| !packages.is_empty())
}

/// Nothing if the file cannot be read.
fn values(snapshot: &Snapshot, file: &Path, bounds: &Bounds, template: &str) -> Option<Vec<String>> {
    let mut config = ToolConfig::default();
    config.add(parse_config(&file.to_string_lossy(), &snapshot.read(file, bounds).ok()?.text).ok()?, "");
    Some(config.fill(template))
}

fn globs(patterns: &[String]) -> Option<GlobSet> {
    let glob = |pattern: &String| {
        let pattern = pattern.trim_start_matches('!').trim_start_matches("./").trim_end_matches('/');
        GlobBuilder::new(if pattern == "." { "" } else { pattern }).literal_separator(true).build().ok()
    };
    GlobSet::new(patterns.iter().map(glob).collect::<Option<Vec<_>>>()?).ok()
}
