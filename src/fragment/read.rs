//! Reads a file in the layout of its system.

use std::sync::Arc;

use super::contents::Fragment;
use super::naming::Placement;
use super::passage::Passage;
use super::spec::Layout;
use super::system::System;
use super::yaml::Failure;
use super::{blocks, keys};
use crate::error::Error;
use crate::syntax::Format;
use crate::text::Span;

/// No forge allows a longer description.
const MAX_FRAGMENT_BYTES: usize = 1 << 20;

impl Fragment {
    /// `text` must have LF line ends. Only a passed limit is an error: what the system would refuse is kept as facts.
    pub fn read(
        text: &str,
        system: &Arc<System>,
        placement: Option<&Placement>,
        format: Format,
    ) -> Result<Self, Error> {
        if text.len() > MAX_FRAGMENT_BYTES {
            return Err(Error::FragmentLimit("it is larger than the limit of 1 MiB for a fragment or a description"));
        }
        let whole = Span::new(0, text.len()).trimmed(text);
        let mut fragment = Self { span: whole.first_line(text), ..Self::new(system, placement, format) };
        let outcome = match system.layout {
            Layout::Any | Layout::FrontMatter => keys::read_front_matter(&mut fragment, text),
            Layout::Yaml => keys::read(&mut fragment, text),
            Layout::Blocks => blocks::read(&mut fragment, text).map_err(Failure::Limit),
            Layout::Text => {
                let change_type = placement.and_then(|it| system.types.get(it.change_type.as_deref()?));
                fragment.needs_no_text = change_type.is_some_and(|known| !known.wants_text);
                fragment.add_entry(Passage::copied(text, whole), change_type, system.is_finished);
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
