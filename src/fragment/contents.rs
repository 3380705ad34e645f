//! What a fragment or a description holds.

use std::sync::Arc;

use super::naming::Placement;
use super::passage::Passage;
use super::system::System;
use super::types::Type;
use super::yaml::{Scalar, SyntaxError};
use crate::syntax::{self, Document, Format, Place};
use crate::text::{FxIndexSet, Sorted, Span, edit_between, nearest};

/// How many unknown names of one file get a suggestion, each of which is compared with all the valid ones.
const MOST_SUGGESTIONS: usize = 50;
/// The most valid names that a message can list.
const MOST_LISTED: usize = 12;

/// Spans count in the file's text. Every list is in its order.
pub(crate) struct Fragment {
    pub system: Arc<System>,
    /// Absent for a description.
    pub placement: Option<Placement>,
    /// That of the entries' texts.
    pub format: Format,
    /// The first line that is not blank.
    pub span: Span,
    pub entries: Vec<LoneEntry>,
    pub values: Vec<FragmentValue>,
    pub blocks: Vec<Block>,
    pub syntax_error: Option<SyntaxError>,
    /// For each of these, the system drops or refuses it.
    pub faults: Vec<(Span, Fault)>,
    /// The keys that the system wants, and that are absent or empty.
    pub missing_keys: FxIndexSet<String>,
    /// Whether it is of a kind that needs no text, or says that no entry is needed.
    pub needs_no_text: bool,
    /// Those that it names.
    pub packages: Vec<String>,
    pub(super) scalars: Vec<Scalar>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    NoFrontMatter,
    /// The system copies an entry as it is, and it has no list marker.
    NoMarker,
    /// It names this ignored package beside one that is released.
    IgnoredPackage,
    /// This fence shares its line with the entry, or with spaces.
    CrowdedFence,
    /// This is meant to say that no entry is needed, and is taken for one.
    UnclearNone,
    /// This makes the system drop the entries.
    DropsEntries,
}

pub(crate) struct LoneEntry {
    pub passage: Passage,
    /// The heading that it will get.
    pub section: Option<String>,
    /// Whether it brings its own list markers.
    pub is_list: bool,
    /// Whether it brings its own headings too.
    pub has_headings: bool,
    /// Whether the system reads it. One that it passes over is still proofread.
    pub is_read: bool,
}

/// A key or a value of which the system demands something.
pub(crate) struct FragmentValue {
    pub span: Span,
    /// `type`, `bump`, `package`, `key`, or the key that it is the value of.
    pub role: String,
    pub is_known: bool,
    pub nearest: Option<String>,
    /// The valid names, if it is unknown and they are few.
    pub allowed: Option<String>,
    /// What the system expects, if that is not what YAML reads here.
    pub expected: Option<&'static str>,
    /// What YAML takes for a comment, at the end of an entry's line.
    pub comment: Option<Span>,
}

/// A fenced block that holds an entry, or was meant to.
pub(crate) struct Block {
    /// The fence and its tag.
    pub span: Span,
    /// How it would have to open for the system to read it, if it does not.
    pub nearest: Option<String>,
    pub is_closed: bool,
    /// The opening of an earlier block, if the system reads only that one.
    pub first: Option<Span>,
    pub has_entry: bool,
}

impl FragmentValue {
    pub(super) fn new(span: Span, role: &str) -> Self {
        Self {
            span,
            role: role.to_owned(),
            is_known: true,
            nearest: None,
            allowed: None,
            expected: None,
            comment: None,
        }
    }
}

impl Fragment {
    /// One that holds nothing.
    pub fn new(system: &Arc<System>, placement: Option<&Placement>, format: Format) -> Self {
        Self {
            system: Arc::clone(system),
            placement: placement.cloned(),
            format,
            span: Span::default(),
            entries: Vec::new(),
            values: Vec::new(),
            blocks: Vec::new(),
            syntax_error: None,
            faults: Vec::new(),
            missing_keys: FxIndexSet::default(),
            needs_no_text: false,
            packages: Vec::new(),
            scalars: Vec::new(),
        }
    }

    /// Whether the system would take it, and it has an entry or needs none.
    pub fn is_taken(&self) -> bool {
        self.placement.as_ref().is_none_or(|placement| placement.is_read() && placement.twin.is_none())
            && self.is_well_formed()
            && (self.needs_no_text || self.entries.iter().any(|entry| entry.is_read))
    }

    /// Whether its type is one that is enough for a change.
    pub fn counts(&self) -> bool {
        let name = self.placement.as_ref().and_then(|placement| placement.change_type.as_ref());
        name.and_then(|name| self.system.types.get(name)).is_none_or(|known| known.counts)
    }

    /// Whether it has all the parts that the system needs, and each is as the system wants it.
    pub fn is_well_formed(&self) -> bool {
        self.syntax_error.is_none()
            && self.faults.is_empty()
            && self.missing_keys.is_empty()
            && self.values.iter().all(|value| value.is_known && value.expected.is_none())
            && self.blocks.iter().all(|block| block.is_closed && block.nearest.is_none())
    }

    /// `replacement` as it must be written at `span`. Nothing if it cannot stand there.
    pub fn escaped(&self, span: Span, replacement: &str) -> Option<String> {
        match self.scalars.last_from(span.start()) {
            Some(index) => self.scalars[index].escaped(span, replacement),
            None => Some(replacement.to_owned()),
        }
    }

    /// Adds an entry, unless `passage` has only comments, headings or the text of a template. Says whether it did.
    pub(super) fn add_entry(&mut self, passage: Passage, change_type: Option<&Type>, is_list: bool) -> bool {
        // A text that passes a limit is refused when it is linted.
        let document = syntax::parse(passage.text.clone(), self.format).ok();
        let has_text = document.as_ref().is_none_or(has_text) && !self.is_placeholder(&passage.text);
        let has_headings = is_list && document.as_ref().is_some_and(|document| !document.headings.is_empty());
        let lacks_marker = is_list && self.system.needs_marker && document.as_ref().is_some_and(starts_without_marker);
        self.faults.extend((has_text && lacks_marker).then_some((self.span, Fault::NoMarker)));
        let is_list = !lacks_marker && (is_list || (!self.system.adds_marker && has_marker(&passage.text)));
        let section = change_type.map(|known| known.title.clone());
        self.entries.extend(has_text.then_some(LoneEntry { passage, section, is_list, has_headings, is_read: true }));
        has_text
    }

    /// Notes `name`, which must be one of `valid`.
    pub(super) fn add_name<'v>(
        &mut self,
        span: Span,
        role: &str,
        name: &str,
        valid: impl Iterator<Item = &'v String> + Clone,
    ) {
        let mut value =
            FragmentValue { is_known: valid.clone().any(|known| known == name), ..FragmentValue::new(span, role) };
        if !value.is_known && self.values.len() < MOST_SUGGESTIONS {
            let valid = Vec::from_iter(FxIndexSet::from_iter(valid.map(String::as_str)));
            value.nearest = nearest(name, valid.iter().copied()).map(str::to_owned);
            value.allowed = (1..=MOST_LISTED).contains(&valid.len()).then(|| valid.join(", "));
        }
        self.values.push(value);
    }

    pub(super) fn add_package(&mut self, span: Span, name: &str) {
        self.packages.push(name.to_owned());
        match &Arc::clone(&self.system).packages {
            Some(all) => self.add_name(span, "package", name, all.iter().map(|package| &package.name)),
            None => self.values.push(FragmentValue::new(span, "package")),
        }
    }

    /// Notes a type, and gives what the system knows of it.
    pub(super) fn add_type(&mut self, span: Span, name: &str) -> Option<Type> {
        let system = Arc::clone(&self.system);
        let types = &system.types;
        let known = types.get(name);
        let is_slip =
            |other: &Type| name.strip_suffix('s') != Some(&other.name) && edit_between(name, &other.name).is_some();
        if known.is_some() || types.all.is_empty() || (types.is_open && !types.all.iter().any(is_slip)) {
            self.values.push(FragmentValue::new(span, "type"));
        } else {
            self.add_name(span, "type", name, types.names().iter());
        }
        known.cloned()
    }

    fn is_placeholder(&self, text: &str) -> bool {
        self.system.placeholders.iter().any(|placeholder| {
            let mut words = text.split_whitespace();
            let starts_alike = placeholder.split_whitespace().all(|word| word == "..." || words.next() == Some(word));
            starts_alike && (placeholder.ends_with(" ...") || words.next().is_none())
        })
    }
}

pub(super) fn has_marker(text: &str) -> bool {
    ["- ", "* ", "+ "].iter().any(|marker| text.starts_with(marker))
}

fn starts_without_marker(document: &Document) -> bool {
    let first = document.paragraphs.iter().find(|paragraph| paragraph.place != Place::Heading);
    document.items.is_empty() || first.is_some_and(|paragraph| paragraph.place != Place::Item)
}

fn has_text(document: &Document) -> bool {
    let has_prose = document.paragraphs.iter().any(|it| it.place != Place::Heading && !document.is_blank(it.span));
    let is_skeleton = !document.headings.is_empty() || !document.items.is_empty();
    has_prose || !(is_skeleton || document.is_blank(Span::new(0, document.text.len())))
}
