//! Which files are a system's fragments, or were meant to be.

use globset::{Glob, GlobSet};
use regex::{Captures, Regex};

use super::config::ToolConfig;
use super::spec::Spec;
use super::types::Types;
use crate::text::{nearest, with_replaced};

/// What people write an entry in. A file of another kind in the folder is a script, a template or a setting.
const TEXT_EXTENSIONS: [&str; 8] = ["md", "rst", "txt", "yaml", "yml", "markdown", "mdx", "rest"];
/// What any folder may hold besides its fragments.
const NEVER_FRAGMENTS: [&str; 3] = [".*", "readme", "readme.*"];
/// How a link to a forge, or a role of Sphinx, takes the number of an issue.
const NUMBERED_LINKS: [&str; 4] = ["/issues/{issue}", "/pull/{issue}", "/merge_requests/{issue}", "`{issue}`"];

#[derive(Default)]
pub(super) struct Naming {
    /// From the system's root, with `/` between the steps.
    pub folders: Vec<String>,
    reads_subfolders: bool,
    /// Present if it reads only these.
    subfolder_pattern: Option<Regex>,
    /// Whether a package below its root may have a folder of the same name for it.
    pub is_shared: bool,
    /// Absent if any name will do.
    pattern: Option<Regex>,
    issue_pattern: Option<Regex>,
    /// Present if it links each issue to a tracker that has only numbers.
    slug_pattern: Option<Regex>,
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
    /// Whether that is no number, although the system will link it as one.
    pub has_slug: bool,
    /// Whether the name says that there is no such number.
    pub is_orphan: bool,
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
        let compiled = |pattern: &Option<String>| {
            pattern.as_ref().and_then(|it| config.fill_pattern(it)).map(|it| Regex::new(&it))
        };
        let links_numbers =
            config.value(&spec.issue_link).is_some_and(|link| NUMBERED_LINKS.iter().any(|it| link.contains(it)));
        Ok(Self {
            folders: spec.folders_in(config),
            reads_subfolders: spec.subfolders,
            subfolder_pattern: compiled(&spec.subfolder_name).transpose()?,
            is_shared: spec.shared,
            pattern: compiled(&spec.file_name).transpose()?,
            slug_pattern: config.value(&spec.slug).filter(|_| links_numbers).map(|it| Regex::new(&it)).transpose()?,
            // The project wrote it for another engine, so it may be one that this engine lacks.
            issue_pattern: config.value(&spec.issue_pattern).and_then(|it| Regex::new(&format!("^(?:{it})$")).ok()),
            is_unique: spec.unique,
            ignored: GlobSet::new(ignored.filter_map(|it| Glob::new(&it.to_lowercase()).ok())).unwrap_or_default(),
        })
    }

    /// `path` starts at the system's root. Nothing if the file is no fragment, and no attempt at one.
    pub fn place(&self, path: &str, types: &Types) -> Option<Placement> {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let is_read = |own: &String| match (&self.subfolder_pattern, below(folder, own)) {
            (Some(pattern), subfolder) => subfolder.is_some_and(|it| pattern.is_match(it)),
            (None, subfolder) => own == folder || (self.reads_subfolders && subfolder.is_some()),
        };
        let right_folder = if self.folders.iter().any(is_read) { None } else { Some(self.folder_meant(folder, name)?) };
        if self.ignored.is_match(name.to_lowercase()) {
            return None;
        }
        let placement = Placement { file_name: name.to_owned(), right_folder, ..Placement::default() };
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let is_text = extension.is_empty() || TEXT_EXTENSIONS.contains(&extension.to_lowercase().as_str());
        if self.is_valid(name) {
            // Where any name will do, it says nothing of a file in another folder.
            let is_meant = placement.right_folder.is_none() || is_text || !self.is_valid(stem);
            return is_meant.then(|| self.with_parts(placement, types));
        }
        let retyped = retyped(name, types).find(|it| self.is_valid(it));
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

    fn with_parts(&self, placement: Placement, types: &Types) -> Placement {
        let name = placement.file_name.clone();
        let parts = self.pattern.as_ref().and_then(|pattern| pattern.captures(&name));
        let part = |group| Some(without_zeros(parts.as_ref()?.name(group)?.as_str()).to_owned());
        let (change_type, pr, is_orphan) = (part("type"), part("pr"), part("orphan").is_some());
        let identity = parts.as_ref().filter(|_| self.is_unique && !is_orphan).map(|parts| {
            let groups = parts.iter().skip(1).map(|group| group.map_or("0", |it| without_zeros(it.as_str())));
            groups.collect::<Vec<_>>().join("/")
        });
        let number = ["issue", "pr"].iter().find_map(|group| Some(parts.as_ref()?.name(group)?.as_str().to_owned()));
        let is_shown = change_type.as_ref().and_then(|name| types.get(name)).is_none_or(|known| known.wants_text);
        let has_slug =
            is_shown && part("issue").zip(self.slug_pattern.as_ref()).is_some_and(|(it, slug)| slug.is_match(&it));
        Placement { has_valid_name: true, change_type, number, has_slug, is_orphan, pr, identity, ..placement }
    }

    /// The system's folder that `folder` is a slip for: it lies under it or just above it, is spelt nearly alike, or has
    /// the same name in another place.
    fn folder_meant(&self, folder: &str, name: &str) -> Option<String> {
        let has_type = || self.pattern.as_ref().is_some_and(|it| it.capture_names().flatten().any(|it| it == "type"));
        // A plain word such as `change` may be the name of any folder.
        let is_moved = |own: &str| {
            let ends_in = |path: &str, end: &str| path.strip_suffix(end).is_some_and(|start| start.ends_with('/'));
            (own.contains('.') || has_type()) && (ends_in(own, folder) || (ends_in(folder, own) && !self.is_shared))
        };
        let is_near = |own: &&String| match below(folder, own) {
            None if *own == folder || is_moved(own) => true,
            Some(subfolder) => !own.is_empty() && !is_archive(subfolder),
            None if own.rsplit_once('/').is_some_and(|(parent, _)| parent == folder) => !name.ends_with(".md"),
            None => {
                let depth = |path: &str| path.matches('/').count();
                depth(own) == depth(folder) && folder.len() > 5 && strsim::osa_distance(own, folder) <= 1
            }
        };
        // A name such as `7.bugfix.md` speaks for itself, unless it lies as deep as the data of tests does.
        let speaks = || is_numbered(name) && name.matches('.').count() > 1 && !folder.contains('/');
        let own =
            self.folders.iter().find(is_near).or_else(|| self.folders.first().filter(|_| speaks() && has_type()))?;
        Some(if self.subfolder_pattern.is_some() { format!("{own}/TYPE") } else { own.clone() })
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

/// Without the empty steps, `.` and `..` that placeholders leave behind.
pub(super) fn cleaned(path: &str) -> String {
    let mut steps = Vec::new();
    for step in path.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")) {
        if steps.pop_if(|last| step == ".." && *last != "..").is_none() {
            steps.push(step);
        }
    }
    steps.join("/")
}
