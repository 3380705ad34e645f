//! A tool that gathers lone entries into a changelog, as its description and the project's configuration have it.

use regex::Regex;

use super::config::ToolConfig;
use super::naming::{Naming, Placement, Types, cleaned};
use super::spec::{BlockKind, Holds, KeySpec, Layout, Released, Spec};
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
    /// Whether it also serves each package below its root that has the folders and the changelog.
    pub is_shared: bool,
    /// That of a file whose own extension does not say.
    pub format: Format,
    pub layout: Layout,
    /// Whether an entry is written as the changelog will have it: with its marker, its link and its credit.
    pub is_finished: bool,
    /// Whether a fragment has to start with a list marker.
    pub(super) needs_marker: bool,
    pub(super) adds_marker: bool,
    pub adds_capital: bool,
    /// The name of a new fragment, in which `NUMBER` and other words in capitals are to be filled in.
    pub new_file: String,
    /// What creates one.
    pub(super) command: Option<String>,
    /// The names of the workspace's packages. Absent if they are not known.
    pub packages: Option<Vec<String>>,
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
    /// A pattern for the links that it defines by itself, and the definition that it writes for each.
    definitions: Option<(Regex, String)>,
}

/// A key of a YAML fragment.
pub(super) struct Key {
    pub name: String,
    pub holds: Holds,
    pub is_required: bool,
    /// For a name, all that are valid. Empty if any is.
    pub values: Vec<String>,
}

impl System {
    /// Fails if a pattern of `spec` is not valid.
    pub fn new(spec: &Spec, mut config: ToolConfig) -> Result<Self, regex::Error> {
        let (types, is_configured) = (Types::new(&spec.types, &config), config.has_table());
        let changelogs: Vec<_> = config.values(&spec.changelog).iter().map(|path| cleaned(path)).collect();
        let is_rst = config.value(&spec.format).or(changelogs.first().cloned()).is_some_and(|it| it.ends_with("rst"));
        config.define("types", types.names());
        let (format, extension) = if is_rst { (Format::Rst, "rst") } else { (Format::Markdown, "md") };
        config.define("extension", vec![extension.to_owned()]);
        let definitions = spec.definitions.as_ref().map(|it| Ok((Regex::new(&it.pattern)?, it.write.clone())));
        Ok(Self {
            name: spec.name.clone(),
            released: spec.released,
            ledger: spec.ledger.clone(),
            is_shared: spec.shared,
            format,
            layout: spec.layout,
            is_finished: spec.finished,
            needs_marker: spec.finished && !spec.allows_prose,
            adds_marker: config.value(&spec.adds_marker).is_none_or(|value| value != "false"),
            adds_capital: spec.adds_capital,
            new_file: config.value(&spec.new_file).unwrap_or_else(|| "NAME".to_owned()),
            command: spec.command.clone(),
            packages: None,
            placeholders: spec.placeholders.clone(),
            heading: None,
            naming: Naming::new(spec, &config)?,
            keys: spec.keys.iter().flat_map(|key| Key::all(key, &config)).collect(),
            blocks: spec.blocks.clone(),
            bumps: spec.bumps.clone(),
            textless_bumps: spec.textless_bumps.clone(),
            none: spec.none.clone(),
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

    /// The folders that it reads, from its root.
    pub fn folders(&self) -> &[String] {
        &self.naming.folders
    }

    /// The types, if the name of a fragment has one.
    pub fn types_in_name(&self) -> Option<String> {
        (self.new_file.contains("TYPE") && !self.types.all.is_empty()).then(|| self.types.names().join(", "))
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
    fn all(spec: &KeySpec, config: &ToolConfig) -> Vec<Self> {
        let key =
            |name| Self { name, holds: spec.holds, is_required: spec.required, values: config.values(&spec.values) };
        config.values(&spec.name).into_iter().map(key).collect()
    }
}
