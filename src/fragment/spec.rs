//! A fragment system as a file under `rules/systems`, or a `[[changes.system]]` table, describes it.
//!
//! The comment of each key is its description in the JSON Schema.

use std::collections::BTreeMap;

use serde::Deserialize;

/// A tool that gathers fragments into a changelog.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "FragmentSystem"))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Spec {
    /// What messages call it. It takes the place of a built-in system of the same name.
    pub name: String,
    /// The files that may configure it. Each `${key}` in the other settings is looked up there.
    #[serde(default)]
    pub config: Vec<ConfigFile>,
    /// For a built-in system that nothing configures: the files that show that a project uses it.
    #[serde(default)]
    pub signs: Vec<Sign>,
    /// The files that show that its folder is another tool's.
    #[serde(default)]
    pub unless: Vec<Sign>,
    /// The folders that it reads.
    pub(super) folders: Setting,
    /// Whether it reads the folders under those too.
    #[serde(default)]
    pub(super) subfolders: bool,
    /// If it reads only some of those, and not the folders themselves: a pattern for their paths from there.
    pub(super) subfolder_name: Option<String>,
    /// Whether one configuration also serves each package below it that has the folders and the changelog.
    #[serde(default)]
    pub(super) shared: bool,
    /// A pattern for the names that it reads. Its groups may be `type`, `pr`, `issue` and `orphan`.
    pub(super) file_name: Option<String>,
    /// A pattern that the whole of the group `issue` must match.
    #[serde(default)]
    pub(super) issue_pattern: Setting,
    /// What it writes for the group `issue`, where `{issue}` stands for that.
    #[serde(default)]
    pub(super) issue_link: Setting,
    /// A pattern for an `issue` that is no number, and that it would still put into such a link.
    #[serde(default)]
    pub(super) slug: Setting,
    /// Whether two names collide if they agree in all groups, and neither has the group `orphan`.
    #[serde(default)]
    pub(super) unique: bool,
    /// Globs for the names in its folders that are no fragments.
    #[serde(default)]
    pub(super) ignore: Setting,
    /// The changelogs that it writes.
    #[serde(default)]
    pub(super) changelog: Setting,
    /// What becomes of a fragment that it has released. Without this, `--release` only notes those that are left.
    pub(super) released: Option<Released>,
    /// The file in which it lists the fragments that it has released, if it keeps them.
    #[serde(default)]
    pub(super) ledger: Setting,
    /// `md` or `rst`: the markup of a fragment whose extension does not say. By default, that of the changelog.
    #[serde(default)]
    pub(super) format: Setting,
    /// Where in a file the entries are.
    #[serde(default)]
    pub(super) layout: Layout,
    /// The types of change.
    #[serde(default)]
    pub(super) types: TypesSpec,
    /// For the layouts `yaml` and `json`: the keys of a fragment.
    #[serde(default)]
    pub(super) keys: Vec<KeySpec>,
    /// For the layout `blocks`: the fences that hold entries.
    #[serde(default)]
    pub(super) blocks: Vec<BlockKind>,
    /// For the layout `blocks`: the words, in lower case, which say that no entry is needed.
    #[serde(default)]
    pub(super) none: Vec<String>,
    /// A pattern for the notes that it takes for one of those words. By default, any with punctuation around one.
    pub(super) none_pattern: Option<String>,
    /// For the layout `blocks`: a pattern that, anywhere in the text, makes it drop every entry.
    pub(super) dropped_by: Option<String>,
    /// Which packages a fragment may name.
    #[serde(default)]
    pub packages: PackagesSpec,
    /// For the layout `front-matter`: whether the entry is written as a heading, with any details below it.
    #[serde(default)]
    pub(super) titled: bool,
    /// For the layout `front-matter`: what a package may be given.
    #[serde(default)]
    pub(super) bumps: Setting,
    /// The bumps that need no entry.
    #[serde(default)]
    pub(super) textless_bumps: Vec<String>,
    /// Whether an entry is written as the changelog will have it, with its marker, its link and its credit.
    #[serde(default)]
    pub(super) finished: bool,
    /// Whether a finished fragment may be prose, with no list marker.
    #[serde(default)]
    pub(super) allows_prose: bool,
    /// `"false"` if the tool adds no list marker to an entry, which may then have its own. `"true"` if it adds one even to
    /// a finished entry.
    #[serde(default)]
    pub(super) adds_marker: Setting,
    /// Whether the tool makes the first letter of an entry a capital.
    #[serde(default)]
    pub(super) adds_capital: bool,
    /// The links that the tool defines by itself.
    pub(super) definitions: Option<Definitions>,
    /// The texts that its template leaves to be replaced. One that ends in ` ...` is the start of such a text.
    #[serde(default)]
    pub(super) placeholders: Vec<String>,
    /// The name of a new fragment, for messages. `NUMBER` stands for the pull request, and `TYPE` for a type.
    #[serde(default)]
    pub(super) new_file: Setting,
    /// The command that creates a fragment, for messages.
    pub(super) command: Option<String>,
}

/// Texts in which `${key}` or `${key:default}` stands for each value of that key in the tool's configuration,
/// `${keys of key}` for the keys of a table, and `${key?text}` for the text if the key is set and not false.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "FragmentSetting"))]
#[serde(untagged, deny_unknown_fields, expecting = "expected a string, a list of strings, or `{ first = [...] }`")]
pub(super) enum Setting {
    One(String),
    All(Vec<String>),
    First {
        /// Only the first that has a value counts.
        first: Vec<String>,
    },
}

impl Default for Setting {
    fn default() -> Self {
        Self::All(Vec::new())
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct ConfigFile {
    /// A JSON, TOML, YAML or INI file. A `${key:default}` in its path is looked up in the other files.
    pub file: String,
    /// The tool's own table in it, such as `tool.towncrier`. By default, the whole file.
    #[serde(default)]
    pub table: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Sign {
    /// A file or a folder. Its last step may be a glob.
    pub path: String,
    /// A text that the file must contain.
    pub holds: Option<String>,
    /// Whether it is enough even without the folders, which git does not keep once they are empty.
    #[serde(default)]
    pub suffices: bool,
}

/// By default, those of the npm workspace.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "FragmentPackages"))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct PackagesSpec {
    /// The names, if the tool has its own.
    pub(super) names: Option<Setting>,
    /// The changelog of each of those, where `NAME` stands for its name.
    pub(super) changelog: Option<String>,
    /// Globs for those that it does not release. A fragment cannot name both kinds.
    pub(super) ignored: Setting,
    /// Whether it knows none that is marked as private.
    pub only_public: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "FragmentReleased"))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Released {
    /// It is deleted, or moved out of the folders.
    Deleted,
    /// It stays where it is.
    Kept,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "FragmentLayout"))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Layout {
    /// The whole file is the entry.
    #[default]
    Text,
    /// The entry follows YAML that gives each package its bump.
    FrontMatter,
    /// The entries are values in YAML.
    Yaml,
    /// The same in JSON.
    Json,
    /// The entries are in fenced blocks.
    Blocks,
    /// For the files that `fragments` names: all after any front matter, and nothing is demanded.
    #[serde(skip)]
    Any,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "FragmentTypes"))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct TypesSpec {
    /// The types, unless the tool's configuration has its own.
    pub names: Vec<String>,
    /// Those of them that need no entry.
    pub textless: Vec<String>,
    /// Whether a project may use others too, so that only a near miss is unknown.
    pub open: bool,
    /// Whether a type may also be written as its title.
    pub by_title: bool,
    /// Where the tool's configuration has its own.
    pub configured: Option<ConfiguredTypes>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct ConfiguredTypes {
    /// The key that holds a list of types, or a table of them by their names.
    pub at: String,
    /// The key of a type's name.
    pub name: String,
    /// The key of its heading in the changelog.
    pub title: String,
    /// A key, and the value with which the type needs no entry.
    #[serde(default)]
    pub textless: BTreeMap<String, bool>,
    /// A key, and the value with which the type does not count as a change's entry.
    #[serde(default)]
    pub uncounted: BTreeMap<String, bool>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "FragmentKey"))]
#[serde(deny_unknown_fields)]
pub(super) struct KeySpec {
    /// The key, or several that are alike. One that ends in `*` is the start of any.
    pub name: Setting,
    /// What its value is.
    #[serde(default)]
    pub holds: Holds,
    /// Whether the tool refuses a fragment without it.
    #[serde(default)]
    pub required: bool,
    /// Whether its text becomes a paragraph, or is not shown, and so need not be like the entries.
    #[serde(default)]
    pub prose: bool,
    /// For a name, all that are valid.
    #[serde(default)]
    pub values: Setting,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Holds {
    /// The entry.
    Entry,
    /// One entry or a list of them, whose type is the key.
    Entries,
    /// The same, where even one entry must be in a list.
    EntryList,
    /// A list of whole fragments, in place of the other keys.
    Fragments,
    /// Data from which the tool writes an entry itself.
    Data,
    /// More text for the entry.
    Detail,
    /// One of the types.
    Type,
    /// A name, such as a component's.
    Name,
    /// A list of such names.
    Names,
    /// One of the packages.
    Package,
    /// A date, perhaps with a time.
    Time,
    /// A list of numbers.
    Numbers,
    /// Anything, which is not checked.
    #[default]
    Anything,
}

impl Holds {
    /// Whether the key is a type, with the entries of that type under it.
    pub fn is_by_type(self) -> bool {
        matches!(self, Self::Entries | Self::EntryList)
    }
}

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct BlockKind {
    /// What follows the three backticks.
    pub tag: String,
    /// Whether `:TYPE` follows the tag.
    #[serde(default, rename = "typed")]
    pub is_typed: bool,
    /// Whether only the first block with this tag is read.
    #[serde(default, rename = "single")]
    pub is_single: bool,
    /// Whether the fence must start its line, as that of a typed block always must.
    #[serde(default)]
    pub starts_line: bool,
    /// Whether a line must end directly after the tag, and another directly before the closing fence.
    #[serde(default)]
    pub own_lines: bool,
    /// A text directly after which the fence needs no tag.
    pub untagged_after: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "FragmentDefinitions"))]
#[serde(deny_unknown_fields)]
pub(super) struct Definitions {
    /// A pattern for such a link.
    pub pattern: String,
    /// Its definition, in which `$1` is the pattern's first group.
    pub write: String,
}
