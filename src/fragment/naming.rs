//! Which files are a system's fragments, or were meant to be, and the types of change, such as `bugfix`, that it knows.

use globset::{Glob, GlobSet};
use regex::{Captures, Regex};
use serde_json::Value;

use super::config::{ToolConfig, elements};
use super::spec::{ConfiguredTypes, Spec, TypesSpec};
use crate::text::{capitalized, nearest, with_replaced};

/// What people write an entry in. A file of another kind in the folder is a script, a template or a setting.
const TEXT_EXTENSIONS: [&str; 8] = ["md", "rst", "txt", "yaml", "yml", "markdown", "mdx", "rest"];
/// What any folder may hold besides its fragments.
const NEVER_FRAGMENTS: [&str; 3] = [".*", "readme", "readme.*"];

#[derive(Default)]
pub(super) struct Naming {
    /// From the system's root, with `/` between the steps.
    pub folders: Vec<String>,
    reads_subfolders: bool,
    /// Absent if any name will do.
    pattern: Option<Regex>,
    issue_pattern: Option<Regex>,
    /// Whether two names that agree in all the pattern's groups collide.
    is_unique: bool,
    /// In lower case.
    ignored: GlobSet,
}

/// What the path of a file says of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Placement {
    pub file_name: String,
    pub has_valid_name: bool,
    /// For a name that is not valid, a valid one that is close to it.
    pub nearest_name: Option<String>,
    /// The folder that it belongs in, if it lies in another.
    pub right_folder: Option<String>,
    pub change_type: Option<String>,
    /// What the name has in the place of an issue or a pull request.
    pub number: Option<String>,
    /// The number of the pull request, where a name gives that.
    pub pr: Option<String>,
    /// What no other name in the folder may share.
    pub identity: Option<String>,
    /// Another file that shares it.
    pub twin: Option<String>,
}

impl Spec {
    /// The folders that the system reads, from its root.
    pub fn folders_in(&self, config: &ToolConfig) -> Vec<String> {
        config.values(&self.folders).iter().map(|folder| cleaned(folder)).collect()
    }
}

impl Placement {
    /// Whether the system would open the file.
    pub fn is_read(&self) -> bool {
        self.has_valid_name && self.right_folder.is_none()
    }
}

impl Naming {
    pub fn new(spec: &Spec, config: &ToolConfig) -> Result<Self, regex::Error> {
        let ignored = config.values(&spec.ignore);
        let ignored = ignored.iter().filter_map(|path| path.rsplit('/').next()).chain(NEVER_FRAGMENTS);
        Ok(Self {
            folders: spec.folders_in(config),
            reads_subfolders: spec.subfolders,
            pattern: spec.file_name.as_ref().map(|pattern| Regex::new(&config.fill_pattern(pattern))).transpose()?,
            // The project wrote it for another engine, so it may be one that this engine lacks.
            issue_pattern: config.value(&spec.issue_pattern).and_then(|it| Regex::new(&format!("^(?:{it})$")).ok()),
            is_unique: spec.unique,
            ignored: GlobSet::new(ignored.filter_map(|it| Glob::new(&it.to_lowercase()).ok())).unwrap_or_default(),
        })
    }

    /// `path` starts at the system's root. Nothing if the file is no fragment, and no attempt at one.
    pub fn place(&self, path: &str, types: &Types) -> Option<Placement> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let is_read = |own: &String| own == folder || (self.reads_subfolders && below(folder, own).is_some());
        let right_folder = if self.folders.iter().any(is_read) { None } else { Some(self.folder_meant(folder, name)?) };
        if self.ignored.is_match(name.to_lowercase()) {
            return None;
        }
        let placement = Placement { file_name: name.to_owned(), right_folder, ..Placement::default() };
        if self.is_valid(name) {
            return Some(self.with_parts(placement));
        }
        let retyped = retyped(name, types).find(|it| self.is_valid(it));
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let is_text = extension.is_empty() || TEXT_EXTENSIONS.contains(&extension.to_lowercase().as_str());
        let is_attempt = retyped.is_some() || (is_text && !folder.is_empty()) || is_numbered(name);
        let renamed = || TEXT_EXTENSIONS.iter().map(|other| format!("{stem}.{other}")).find(|it| self.is_valid(it));
        (is_attempt && placement.right_folder.is_none())
            .then(|| Placement { nearest_name: retyped.or_else(renamed), ..placement })
    }

    fn is_valid(&self, name: &str) -> bool {
        let fits = |parts: Captures<'_>| match (parts.name("issue"), &self.issue_pattern) {
            (Some(issue), Some(pattern)) => pattern.is_match(without_zeros(issue.as_str())),
            _ => true,
        };
        self.pattern.as_ref().is_none_or(|pattern| pattern.captures(name).is_some_and(fits))
    }

    fn with_parts(&self, placement: Placement) -> Placement {
        let name = placement.file_name.clone();
        let parts = self.pattern.as_ref().and_then(|pattern| pattern.captures(&name));
        let part = |group| Some(without_zeros(parts.as_ref()?.name(group)?.as_str()).to_owned());
        let identity = parts.as_ref().filter(|parts| self.is_unique && parts.name("orphan").is_none()).map(|parts| {
            let groups = parts.iter().skip(1).map(|group| group.map_or("0", |it| without_zeros(it.as_str())));
            groups.collect::<Vec<_>>().join("/")
        });
        let number = ["issue", "pr"].iter().find_map(|group| Some(parts.as_ref()?.name(group)?.as_str().to_owned()));
        Placement { has_valid_name: true, change_type: part("type"), number, pr: part("pr"), identity, ..placement }
    }

    /// The system's folder that `folder` is a slip for: it lies under it or just above it, or is spelt nearly alike.
    fn folder_meant(&self, folder: &str, name: &str) -> Option<String> {
        let is_near = |own: &&String| match below(folder, own) {
            Some(subfolder) => !own.is_empty() && !is_archive(subfolder),
            None if own.rsplit_once('/').is_some_and(|(parent, _)| parent == folder) => !name.ends_with(".md"),
            None => {
                let depth = |path: &str| path.matches('/').count();
                depth(own) == depth(folder) && folder.len() > 5 && strsim::osa_distance(own, folder) <= 1
            }
        };
        // A name such as `7.bugfix.md` speaks for itself, unless it lies as deep as the data of tests does.
        let speaks = || is_numbered(name) && name.matches('.').count() > 1 && !folder.contains('/');
        let has_type = || self.pattern.as_ref().is_some_and(|it| it.capture_names().flatten().any(|it| it == "type"));
        self.folders.iter().find(is_near).or_else(|| self.folders.first().filter(|_| speaks() && has_type())).cloned()
    }
}

/// `name` with one part replaced by the type nearest to it, or with one separator made a full stop.
fn retyped<'n>(name: &'n str, types: &'n Types) -> impl Iterator<Item = String> + 'n {
    let by_type = name.rsplit('.').chain(name.split(['_', '-'])).filter_map(move |part| {
        Some(with_replaced(name, [(part, nearest(part, types.all.iter().map(|it| it.name.as_str()))?)]))
    });
    let by_separator = name
        .rmatches(['_', '-', '.'])
        .flat_map(move |mark| [".", "_"].map(|separator| with_replaced(name, [(mark, separator)])));
    by_separator.chain(by_type).filter(|_| !types.all.is_empty())
}

/// The rest of `folder`, if it lies under `parent`.
fn below<'f>(folder: &'f str, parent: &str) -> Option<&'f str> {
    folder.strip_prefix(parent)?.strip_prefix('/')
}

/// Some projects keep the fragments of each release.
fn is_archive(folder: &str) -> bool {
    folder.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit())
        || ["archive", "old", "released"].iter().any(|start| folder.starts_with(start))
}

fn is_numbered(name: &str) -> bool {
    name.split('.').next().is_some_and(|start| start.parse::<u64>().is_ok())
}

fn without_zeros(part: &str) -> &str {
    let is_number = !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { &part[part.find(|digit| digit != '0').unwrap_or(part.len() - 1)..] } else { part }
}

/// Without empty steps and `.`, which placeholders leave behind.
pub(super) fn cleaned(path: &str) -> String {
    path.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")).collect::<Vec<_>>().join("/")
}

#[derive(Default)]
pub(super) struct Types {
    pub all: Vec<Type>,
    /// Whether a project may use others too, so that only a near miss is unknown.
    pub is_open: bool,
    /// Whether a type may also be written as its title.
    by_title: bool,
}

#[derive(Clone)]
pub(super) struct Type {
    pub name: String,
    /// The heading that its entries get.
    pub title: String,
    pub wants_text: bool,
}

impl Types {
    pub fn new(spec: &TypesSpec, config: &ToolConfig) -> Self {
        let mut types = Self { all: Vec::new(), is_open: spec.open, by_title: spec.by_title };
        types.all = spec.configured.iter().flat_map(|keys| types.configured(keys, config)).collect();
        if types.all.is_empty() {
            let named =
                |name: String| Type { title: capitalized(&name), wants_text: !spec.textless.contains(&name), name };
            types.all = spec.names.iter().cloned().map(named).collect();
        }
        types
    }

    pub fn get(&self, name: &str) -> Option<&Type> {
        self.all.iter().find(|known| known.name == name || (self.by_title && known.title == name))
    }

    pub fn names(&self) -> Vec<String> {
        self.all.iter().map(|known| known.name.clone()).collect()
    }

    /// Those of the project's configuration, which has a list of them, or a table by their names.
    fn configured(&self, keys: &ConfiguredTypes, config: &ToolConfig) -> Vec<Type> {
        let records = config.find(&keys.at).into_iter().flat_map(|found| match found {
            Value::Object(table) => table.iter().map(|(name, record)| (Some(name.as_str()), record)).collect(),
            list => elements(list).iter().map(|record| (None, record)).collect::<Vec<_>>(),
        });
        let read = |(name, record): (Option<&str>, &Value)| {
            let field = |key: &str| record.get(key).or_else(|| record.get(key.parse::<usize>().ok()?))?.as_str();
            let title = field(&keys.title).map(str::to_owned);
            let from_title = || title.as_ref().map(|it| if self.by_title { it.clone() } else { it.to_lowercase() });
            let name = name.or(field(&keys.name)).map(str::to_owned).or_else(from_title)?;
            let is_set = |(key, flag): (&String, &bool)| field(key) == Some(&flag.to_string());
            let title = title.unwrap_or_else(|| capitalized(&name));
            Some(Type { name, title, wants_text: !keys.textless.iter().any(is_set) })
        };
        records.filter_map(read).collect()
    }
}
