//! The files to check. Each version of each is read and parsed once, for all who ask about it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::package::{Manifests, folder_of};
use crate::changelog::Changelog;
use crate::changelog::history::index_tags;
use crate::facts::{Package, TagIndex};
use crate::lint::{Base, Loaded, Parsed, Subject};
use crate::rule::node::Need;
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::files::{
    Bounds, NameKind, absolute, expect_readable, format_of, is_changelog_name, read_standard_input, slashed,
};
use crate::shell::git::listed_tags;
use crate::shell::snapshot::{Revisions, Snapshot};
use crate::syntax::Format;
use crate::text::{Sorted, Source, Span};

pub(crate) struct Target {
    pub path: PathBuf,
    pub bounds: Bounds,
    pub is_standard_input: bool,
    /// Whether the user has asked for this very file.
    pub is_named: bool,
    /// Its place in the repository, if the change deletes it. It is then checked as an empty file.
    pub deleted: Option<PathBuf>,
    pub subject: Subject,
}

impl Target {
    pub fn new(path: PathBuf, subject: Subject) -> Self {
        Self { path, bounds: Bounds::OwnTree, is_standard_input: false, is_named: false, deleted: None, subject }
    }

    /// The changelog at `path`, with the configuration that applies there.
    pub fn changelog(path: &Path, configs: &ConfigCache) -> Result<Self, RunError> {
        let settings = configs.for_file(path)?.settings_for(path)?;
        let by_text = || {
            let is_plain_text = NameKind::of(path) == Some(NameKind::PlainText) && configs.snapshot.is_file(path);
            Some(Format::of_text(&is_plain_text.then(|| configs.snapshot.read(path, &Bounds::OwnTree))?.ok()?.text))
        };
        let format = settings.format(format_of(path)).or_else(by_text).unwrap_or_default();
        Ok(Self::new(path.to_owned(), Subject::changelog(format, settings)))
    }

    /// Whether it is a file of the project, which has versions in git and may have a baseline.
    pub fn is_project_file(&self) -> bool {
        self.deleted.is_none() && !self.subject.is_description()
    }

    /// Whether any of its rules does.
    pub fn needs(&self, need: Need) -> bool {
        self.subject.settings.rules.iter().any(|rule| rule.needs.contains(&need))
    }

    pub fn runs(&self, rule: &str) -> bool {
        self.subject.settings.rules.iter().any(|running| running.name == rule)
    }
}

/// Once so many bytes of text wait for their check, further files are loaded again for it. That bounds the memory.
const MOST_KEPT: usize = 2 << 20;

/// A path, and whether it is standard input, deleted, a changelog, and read with its neighbours.
type Key = (PathBuf, [bool; 4]);

pub(crate) struct Loader<'l> {
    pub snapshot: &'l Snapshot,
    kept: Mutex<Kept>,
    /// What `--tags` gives: a line for each tag that the clone may lack.
    pub listed_tags: String,
    /// Those that the change did not make.
    tags: Mutex<Option<Arc<TagIndex>>>,
    /// What the manifests in a folder call its package.
    package_names: Mutex<FxHashMap<PathBuf, Vec<String>>>,
}

#[derive(Default)]
struct Kept {
    files: FxHashMap<Key, Arc<File>>,
    bytes: usize,
}

/// Each step is taken when it is first needed.
pub(crate) struct File {
    pub source: Source,
    head: OnceLock<Arc<Parsed>>,
    loaded: OnceLock<Arc<Loaded>>,
}

impl<'l> Loader<'l> {
    pub fn new(snapshot: &'l Snapshot) -> Self {
        let (kept, listed_tags, tags, package_names) = Default::default();
        Self { snapshot, kept, listed_tags, tags, package_names }
    }

    /// The package in `folder` under `root`. Its manifests are read once, however many changelogs it has.
    pub fn package_in(&self, root: &Path, folder: &Path) -> Package {
        let mut known = lock(&self.package_names);
        let names = known.entry(root.join(folder)).or_insert_with_key(|it| Manifests::new(self.snapshot, it).names());
        Package { folder: slashed(folder), names: names.clone() }
    }

    /// That of the changelog at `place` under `root`.
    fn package_of(&self, root: &Path, place: &Path) -> Package {
        self.package_in(root, &folder_of(self.snapshot, root, place))
    }

    pub fn read(&self, target: &Target) -> Result<Arc<File>, RunError> {
        let file = self.take(target)?;
        let mut kept = lock(&self.kept);
        // Standard input can be read only once.
        if kept.bytes < MOST_KEPT || target.is_standard_input {
            kept.bytes += file.source.text.len();
            kept.files.insert(key(target), Arc::clone(&file));
        }
        Ok(file)
    }

    /// The same for the last time.
    pub fn take(&self, target: &Target) -> Result<Arc<File>, RunError> {
        let Target { path, bounds, .. } = target;
        let mut kept = lock(&self.kept);
        if let Some(file) = kept.files.remove(&key(target)) {
            kept.bytes -= file.source.text.len();
            if target.is_standard_input || target.deleted.is_some() || !bounds.refuses(path) {
                return Ok(file);
            }
        }
        drop(kept);
        let source = match target {
            Target { deleted: Some(_), .. } => Source::default(),
            Target { is_standard_input: true, .. } => read_standard_input(path)?,
            _ => self.snapshot.read(path, bounds)?,
        };
        if target.subject.is_changelog() && target.deleted.is_none() {
            expect_readable(path, &source.text)?;
        }
        let entry_file = target.subject.entry_file.as_ref().filter(|it| it.placement.is_some());
        if let Some(file) = entry_file.filter(|it| source.utf8_mark().is_none() && it.system.reads_only_utf8()) {
            let cause = format!("it is in UTF-16, which {} cannot read; save it as UTF-8", file.system.name);
            return Err(RunError::in_file(path, cause));
        }
        Ok(Arc::new(File { source, head: OnceLock::new(), loaded: OnceLock::new() }))
    }

    /// The file as it is now. Nothing if it cannot be read, which its own check reports.
    pub fn changelog(&self, target: &Target) -> Option<Arc<Changelog>> {
        Some(Arc::clone(&self.read(target).ok()?.head(target).ok()?.changelog))
    }

    /// The same with its base, and what the change did.
    pub fn loaded(&self, target: &Target) -> Option<Arc<Loaded>> {
        self.load(target, self.read(target).ok()?.as_ref()).ok()
    }

    pub fn load(&self, target: &Target, file: &File) -> Result<Arc<Loaded>, RunError> {
        if let Some(loaded) = file.loaded.get() {
            return Ok(Arc::clone(loaded));
        }
        let loaded = match self.snapshot.revisions.as_ref().filter(|_| !target.subject.is_description()) {
            Some(revisions) => self.compare(target, file, revisions)?,
            None => Loaded::new(file.head(target)?, None),
        };
        Ok(Arc::clone(file.loaded.get_or_init(|| Arc::new(loaded))))
    }

    fn compare(&self, target: &Target, file: &File, revisions: &Revisions) -> Result<Loaded, RunError> {
        let place = target.deleted.clone().map_or_else(|| revisions.locate(&target.path), Ok)?;
        let text = &file.source.text;
        let converted = revisions.converted_from(&place).filter(|_| target.subject.is_changelog());
        let format = converted.as_deref().and_then(format_of).unwrap_or(target.subject.format);
        let subject = Subject { format, ..target.subject.clone() };
        let parse_base =
            || subject.base(revisions.bases(&place, text)?).map_err(|it| RunError::in_file(&target.path, it));
        let (head, base) = rayon::join(|| file.head(target), parse_base);
        let (head, mut base) = (head?, base?);
        if target.needs(Need::Base)
            && head.fragment.is_none()
            && !revisions.adds(&place)
            && (target.subject.settings.pins.freezes_releases || needs_tags(&base, &head.changelog))
        {
            base.package = self.package_of(&revisions.repository.root, &place);
            base.tags = self.tags(revisions)?;
        }
        Ok(Loaded::new(head, Some(Arc::new(base))))
    }

    fn tags(&self, revisions: &Revisions) -> Result<Arc<TagIndex>, RunError> {
        let mut tags = lock(&self.tags);
        if tags.is_none() {
            let tip = revisions.tip()?;
            let own = revisions.repository.tags(tip.as_ref())?.into_iter().map(|(tag, _)| tag);
            let all = own.chain(listed_tags(&self.listed_tags, tip.as_ref())).collect();
            let changelogs = revisions.remaining_under(Path::new("")).filter(|place| is_changelog_name(place));
            let packages = changelogs.map(|place| self.package_of(&revisions.repository.root, place));
            *tags = Some(Arc::new(index_tags(all, packages)));
        }
        Ok(tags.clone().unwrap_or_default())
    }
}

impl File {
    pub fn head(&self, target: &Target) -> Result<Arc<Parsed>, RunError> {
        if let Some(head) = self.head.get() {
            return Ok(Arc::clone(head));
        }
        let head = target.subject.parse(&self.source.text).map_err(|error| RunError::in_file(&target.path, error))?;
        Ok(Arc::clone(self.head.get_or_init(|| Arc::new(head))))
    }
}

/// Whether it matters which releases were published. Most changes touch none that may be, and git is not asked.
fn needs_tags(base: &Base, head: &Changelog) -> bool {
    fn versions(changelog: &Changelog) -> impl Iterator<Item = (String, &str)> {
        let lasting = changelog.releases.iter().filter(|release| release.unreleased.is_none());
        let entries = |body: Span| match changelog.entries.starting_in(body) {
            [first, .., last] | [first @ last] => Span::new(first.span.start(), last.span.end()),
            [] => Span::default(),
        };
        lasting.map(move |release| (release.name(changelog.text()), entries(release.body).of(changelog.text())))
    }
    let now: FxHashMap<_, _> = versions(head).collect();
    // An entry that is still to be written goes under the newest version only if that has no tag.
    let lacks_place = !now.is_empty() && head.releases.iter().all(|release| release.unreleased.is_none());
    base.parents.first().is_some_and(|Parsed { changelog: old, .. }| {
        (lacks_place && old.entries.len() >= head.entries.len())
            || versions(old).any(|(name, entries)| now.get(&name) != Some(&entries))
    })
}

fn key(target: &Target) -> Key {
    let Target { path, is_standard_input, deleted, subject, .. } = target;
    (absolute(path), [*is_standard_input, deleted.is_some(), subject.is_changelog(), subject.release_file.is_some()])
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
