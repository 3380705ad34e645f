//! A tool that gathers lone entries into a changelog, as its description and the project's configuration have it.

use regex::Regex;

use super::config::ToolConfig;
use super::naming::{Naming, Placement, cleaned};
use super::packages::Package;
use super::spec::{BlockKind, Holds, KeySpec, Layout, Released, Spec};
use super::types::Types;
use crate::syntax::Format;

#[derive(Default)]
pub(crate) struct System {
    pub name: String,
    /// Whether a file of the project configures it.
    pub is_configured: bool,
    /// The files that it writes, from its root.
    pub changelogs: Vec<String>,
    pub released: Option<Released>,
    /// The file in which it lists the fragments that it has released, if it keeps them.
    pub ledger: Option<String>,
    /// That of a file whose own extension does not say.
    pub format: Format,
    pub layout: Layout,
    /// Whether an entry is written as the changelog will have it: with its link and its credit.
    pub is_finished: bool,
    /// Whether an entry brings its own list marker.
    pub has_marker: bool,
    /// Whether a fragment has to start with a list marker.
    pub(super) needs_marker: bool,
    pub(super) adds_marker: bool,
    pub adds_capital: bool,
    /// The name of a new fragment, in which `NUMBER` and other words in capitals are to be filled in.
    pub new_file: String,
    /// What creates one.
    pub(super) command: Option<String>,
    /// Absent if they are not known.
    pub(super) packages: Option<Vec<Package>>,
    /// Whether an entry is written as a heading.
    pub(super) is_titled: bool,
    /// How the texts begin that a template leaves for the author to replace.
    pub placeholders: Vec<String>,
    /// A heading whose section holds entries.
    pub heading: Option<String>,
    pub(super) naming: Naming,
    pub(super) types: Types,
    pub(super) keys: Vec<Key>,
    pub(super) blocks: Vec<BlockKind>,
    pub(super) bumps: Vec<String>,
    pub(super) textless_bumps: Vec<String>,
    /// The words, in lower case, which say that no entry is needed.
    pub(super) none: Vec<String>,
    pub(super) none_pattern: Option<Regex>,
    /// What makes it drop every entry of a text.
    pub(super) dropped_by: Option<Regex>,
    /// A pattern for the links that it defines by itself, and the definition that it writes for each.
    definitions: Option<(Regex, String)>,
}

/// A key of a YAML fragment.
pub(super) struct Key {
    pub name: String,
    pub holds: Holds,
    pub is_required: bool,
    pub is_prose: bool,
    /// For a name, all that are valid. Empty if any is.
    pub values: Vec<String>,
}

impl System {
    /// Fails if a pattern of `spec` is not valid.
    pub fn new(spec: &Spec, config: ToolConfig) -> Result<Self, regex::Error> {
        Self::in_workspace(spec, config, Vec::new())
    }

    /// `workspace` has the folder and the name of each package, in which it writes a changelog too.
    pub fn in_workspace(
        spec: &Spec,
        mut config: ToolConfig,
        workspace: Vec<(String, String)>,
    ) -> Result<Self, regex::Error> {
        let (types, is_configured) = (Types::new(&spec.types, &config), config.has_table());
        let inner =
            workspace.iter().filter(|(folder, _)| !folder.is_empty()).map(|(it, _)| format!("{it}/CHANGELOG.md"));
        let changelogs: Vec<_> = config.values(&spec.changelog).iter().map(|path| cleaned(path)).chain(inner).collect();
        let is_rst = config.value(&spec.format).or(changelogs.first().cloned()).is_some_and(|it| it.ends_with("rst"));
        config.define("types", types.names());
        let (format, extension) = if is_rst { (Format::Rst, "rst") } else { (Format::Markdown, "md") };
        config.define("extension", vec![extension.to_owned()]);
        let adds_marker = config.value(&spec.adds_marker);
        let has_marker = spec.finished && adds_marker.as_ref().is_none_or(|value| value != "true");
        let definitions = spec.definitions.as_ref().map(|it| Ok((Regex::new(&it.pattern)?, it.write.clone())));
        Ok(Self {
            name: spec.name.clone(),
            released: spec.released,
            ledger: config.value(&spec.ledger),
            format,
            layout: spec.layout,
            is_finished: spec.finished,
            has_marker,
            needs_marker: has_marker && !spec.allows_prose,
            adds_marker: adds_marker.is_none_or(|value| value != "false"),
            adds_capital: spec.adds_capital,
            new_file: config.value(&spec.new_file).unwrap_or_else(|| "NAME".to_owned()),
            command: spec.command.clone(),
            packages: spec.packages_in(&config, workspace),
            is_titled: spec.titled,
            placeholders: spec.placeholders.clone(),
            heading: None,
            naming: Naming::new(spec, &config)?,
            keys: spec.keys.iter().flat_map(|key| Key::all(key, &config)).collect(),
            blocks: spec.blocks.clone(),
            bumps: config.values(&spec.bumps),
            textless_bumps: spec.textless_bumps.clone(),
            none: spec.none.clone(),
            none_pattern: spec.none_pattern.as_deref().map(Regex::new).transpose()?,
            dropped_by: spec.dropped_by.as_deref().map(Regex::new).transpose()?,
            definitions: definitions.transpose()?,
            is_configured,
            changelogs,
            types,
        })
    }

    /// The one that stands for any tool, where the configuration names the fragments by patterns.
    pub fn any() -> Self {
        Self { layout: Layout::Any, ..Self::default() }
    }

    pub fn is_any(&self) -> bool {
        self.layout == Layout::Any
    }

    /// A parser of YAML must take UTF-16 too.
    pub fn reads_only_utf8(&self) -> bool {
        !matches!(self.layout, Layout::Yaml | Layout::Any)
    }

    /// Whether it also serves each package below its root that has the folders and the changelog.
    pub fn is_shared(&self) -> bool {
        self.naming.is_shared
    }

    /// The folders that it reads, from its root.
    pub fn folders(&self) -> &[String] {
        &self.naming.folders
    }

    /// What its fragments call the package in `folder`, which starts at its root.
    pub fn package_in(&self, folder: &str) -> Option<&str> {
        self.packages.iter().flatten().find(|package| package.folder == folder).map(|package| package.name.as_str())
    }

    /// Whether it writes the file at `path`, from its root. The root of a workspace need not be one of its packages.
    pub fn writes(&self, path: &str) -> bool {
        self.changelogs.iter().any(|changelog| changelog == path)
            && (path.contains('/') || self.packages.is_none() || self.package_in("").is_some())
    }

    /// The types that count as an entry, if the name of a fragment has one.
    pub fn types_in_name(&self) -> Option<String> {
        let names: Vec<_> = self.types.all.iter().filter(|it| it.counts).map(|it| it.name.as_str()).collect();
        (self.new_file.contains("TYPE") && !names.is_empty()).then(|| names.join(", "))
    }

    /// `path` starts at the system's root, with `/` between its steps. Nothing if the file is no fragment of this
    /// system, and no attempt at one.
    pub fn place(&self, path: &str) -> Option<Placement> {
        self.naming.place(path, &self.types).filter(|_| !self.changelogs.iter().any(|changelog| changelog == path))
    }

    /// Reads the blocks with `tag` too. A message that asks for a block names this one.
    pub fn prefer_fence(&mut self, tag: &str) {
        let own = BlockKind { tag: tag.to_owned(), ..BlockKind::default() };
        let known = self.blocks.iter().position(|kind| kind.tag == tag && !kind.is_typed);
        let kind = known.map_or(own, |index| self.blocks.remove(index));
        self.blocks.insert(0, kind);
    }

    /// The tag of the block that a new entry goes in.
    pub fn fence(&self) -> Option<String> {
        self.blocks.first().map(|kind| if kind.is_typed { format!("{}:TYPE", kind.tag) } else { kind.tag.clone() })
    }

    /// The link definitions that it will write for `entry`.
    pub fn definitions_for<'s>(&'s self, entry: &'s str) -> impl Iterator<Item = String> + 's {
        self.definitions.iter().flat_map(move |(pattern, template)| {
            pattern.captures_iter(entry).map(move |link| {
                let mut definition = String::new();
                link.expand(template, &mut definition);
                definition
            })
        })
    }
}

impl Key {
    pub fn is_called(&self, name: &str) -> bool {
        self.name.strip_suffix('*').map_or(self.name == name, |start| name.starts_with(start))
    }

    fn all(spec: &KeySpec, config: &ToolConfig) -> Vec<Self> {
        let key = |name| Self {
            name,
            holds: spec.holds,
            is_required: spec.required,
            is_prose: spec.prose,
            values: config.values(&spec.values),
        };
        config.values(&spec.name).into_iter().map(key).collect()
    }
}
