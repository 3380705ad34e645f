//! How each open file is linted, kept until something that its settings came from changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Error;
use crate::facts::Facts;
use crate::finding::{Finding, Severity};
use crate::lint::baseline::Record;
use crate::lint::{self, Base, Loaded, Outcome, Subject};
use crate::settings::CliOverrides;
use crate::shell::config::{ConfigCache, FILE_NAMES};
use crate::shell::error::RunError;
use crate::shell::git::Committed;
use crate::shell::project::fragments::Systems;
use crate::shell::project::{Baselines, Project};
use crate::shell::snapshot::Snapshot;
use crate::text::Source;

pub(super) struct FileLinter {
    pub subject: Subject,
    baseline: Option<Record>,
    base: Option<Arc<Base>>,
}

impl FileLinter {
    /// `committed` is the file as HEAD has it. Without that, a fragment is new, and nothing in a changelog is.
    pub fn new(subject: Subject, baseline: Option<Record>, committed: Option<Vec<u8>>) -> Self {
        let bytes = committed.or_else(|| (!subject.is_changelog()).then(Vec::new));
        let source = bytes.and_then(|bytes| Source::decode(&bytes).ok());
        let base = source.and_then(|source| subject.base([source.text]).ok()).map(Arc::new);
        Self { subject, baseline, base }
    }

    pub fn lint(&self, text: &str) -> Result<Outcome, Error> {
        let (head, facts) = (Arc::new(self.subject.parse(text)?), Facts::default());
        let run = |base| {
            lint::run(text, &Loaded::new(Arc::clone(&head), base), self.subject.input(&facts, self.baseline.as_ref()))
        };
        let mut outcome = run(None)?;
        if self.base.is_some() {
            let mut notes = run(self.base.clone())?.findings;
            let shown: FxHashSet<_> = outcome.findings.iter().map(|it| (it.rule(), it.range())).collect();
            // Other verdicts on a change take its other files, and an entry that is gone may be on the clipboard.
            let is_of_text = |it: &Finding| match it.rule() {
                "entry-convention" => true,
                "entry-lost" => false,
                _ => it.severity == Severity::Note,
            };
            notes.retain(|it| is_of_text(it) && !shown.contains(&(it.rule(), it.range())));
            outcome.findings.extend(notes);
            outcome.findings.sort_by_key(|finding| finding.span.start());
        }
        Ok(outcome)
    }
}

/// When a file was written and how long it is, if it exists.
type Stamp = Option<(SystemTime, u64)>;

pub(super) struct Workspace {
    explicit: Option<PathBuf>,
    flags: CliOverrides,
    configs: Option<ConfigCache>,
    linters: FxHashMap<PathBuf, Option<FileLinter>>,
    /// Every place where a configuration was looked for, and the files that show a new commit.
    stamps: FxHashMap<PathBuf, Stamp>,
}

impl Workspace {
    pub fn new(explicit: Option<&Path>, flags: CliOverrides) -> Self {
        Self {
            explicit: explicit.map(Path::to_owned),
            flags,
            configs: None,
            linters: FxHashMap::default(),
            stamps: FxHashMap::default(),
        }
    }

    /// Nothing if `file`, which holds `text`, is neither a changelog nor a fragment.
    pub fn linter(&mut self, file: &Path, text: &str) -> Result<Option<&FileLinter>, RunError> {
        if !self.linters.contains_key(file) {
            let loaded = self.load(file)?;
            self.linters.insert(file.to_owned(), loaded);
        }
        let is_other = || self.configs.as_ref().is_some_and(|it| Project::new(it).is_other_page(file, Some(text)));
        Ok(self.linters.get(file).and_then(Option::as_ref).filter(|it| !(it.subject.is_changelog() && is_other())))
    }

    pub fn has_changed(&self) -> bool {
        self.stamps.iter().any(|(path, known)| stamp(path) != *known)
    }

    pub fn forget(&mut self) {
        self.configs = None;
        self.linters.clear();
        self.stamps.clear();
    }

    fn load(&mut self, file: &Path) -> Result<Option<FileLinter>, RunError> {
        let candidates = file.ancestors().skip(1).flat_map(|folder| FILE_NAMES.map(|name| folder.join(name)));
        for path in candidates.chain(self.explicit.clone()) {
            self.stamps.entry(path).or_insert_with_key(|path| stamp(path));
        }
        let configs = match &mut self.configs {
            Some(configs) => configs,
            empty => empty.insert(ConfigCache::new(Snapshot::default(), self.explicit.as_deref(), self.flags.clone())?),
        };
        let project = Project::new(configs);
        let (config, mut systems) = (configs.for_file(file)?, Systems::new(&project));
        let target = match systems.find_own(file, Path::new(".")) {
            Some(found) if found.is_readable(file) && !config.excludes(file) => {
                systems.target(file.to_owned(), found)?
            }
            None if project.is_changelog(file)? && !project.is_foreign(file, Path::new(".")) => project.target(file)?,
            _ => return Ok(None),
        };
        let baseline = Baselines::new(configs).take(file)?;
        let committed = Committed::read(file).and_then(|Committed { bytes, witnesses }| {
            witnesses.into_iter().for_each(|path| _ = self.stamps.entry(path).or_insert_with_key(|path| stamp(path)));
            bytes
        });
        Ok(Some(FileLinter::new(target.subject, baseline, committed)))
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
