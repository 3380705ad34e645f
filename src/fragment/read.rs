//! Reads a file in the layout of its system.

use std::sync::Arc;

use super::contents::Fragment;
use super::naming::Placement;
use super::passage::Passage;
use super::spec::Layout;
use super::system::System;
use super::yaml::Failure;
use super::{blocks, front_matter, keys};
use crate::error::Error;
use crate::syntax::Format;
use crate::text::{OffsetMap, Span};

/// No forge allows a longer description.
const MAX_FRAGMENT_BYTES: usize = 1 << 20;

impl Fragment {
    /// Spans count in the normalized form of `original`. Only a passed limit is an error: what the system would refuse is
    /// kept as facts.
    pub fn read(
        original: &str,
        system: &Arc<System>,
        placement: Option<&Placement>,
        format: Format,
    ) -> Result<Self, Error> {
        let (text, offsets) = OffsetMap::new(original);
        let text = text.as_str();
        let has_spaces_at = |end| offsets.to_original(Span::empty(end)).after(original, 1).starts_with([' ', '\t']);
        if text.len() > MAX_FRAGMENT_BYTES {
            return Err(Error::FragmentLimit("it is larger than the limit of 1 MiB for a fragment or a description"));
        }
        let whole = Span::new(0, text.len()).trimmed(text);
        let mut fragment = Self { span: whole.first_line(text), ..Self::new(system, placement, format) };
        let outcome = match system.layout {
            Layout::Any | Layout::FrontMatter => front_matter::read(&mut fragment, text),
            Layout::Yaml => keys::read(&mut fragment, text),
            Layout::Json => keys::read_json(&mut fragment, text),
            Layout::Blocks => blocks::read(&mut fragment, text, has_spaces_at).map_err(Failure::Limit),
            Layout::Text => {
                let change_type = placement.and_then(|it| system.types.get(it.change_type.as_deref()?));
                // Without a number, the text is all that could show.
                let is_orphan = placement.is_some_and(|it| it.is_orphan);
                fragment.needs_no_text = change_type.is_some_and(|known| !known.wants_text) && !is_orphan;
                fragment.add_entry(Passage::copied(text, whole), change_type, system.has_marker);
                Ok(())
            }
        };
        match outcome {
            Err(Failure::Limit(error)) => return Err(error),
            Err(Failure::Syntax(error)) => fragment.syntax_error = Some(error),
            Ok(()) => {}
        }
        // An alias repeats the nodes of its anchor, places and all.
        fragment.values.sort_by_key(|value| value.span);
        fragment.scalars.sort_by_key(|scalar| scalar.span);
        Ok(fragment)
    }
}
