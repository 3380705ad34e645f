//! The list of the kinds, and which of them a check names.

use super::common::{Kind, KindType};
use super::{
    article, consistent, date, equal, forbid, garbled, has, near_miss, one_of, ordered, repeats, require, resolves,
    spelling, substitute, unique,
};
use crate::rule::key::expect_keys;
use crate::rule::node::NodeType;
use crate::text::toml::{Result, TomlValue};

pub(crate) const KINDS: &[KindType] = &[
    forbid::KIND,
    require::KIND,
    has::KIND,
    equal::KIND,
    resolves::KIND,
    near_miss::KIND,
    one_of::KIND,
    unique::KIND,
    consistent::KIND,
    ordered::KIND,
    date::KIND,
    repeats::KIND,
    substitute::KIND,
    spelling::KIND,
    article::KIND,
    garbled::KIND,
];

pub(in crate::rule) fn is_kind(name: &str) -> bool {
    KINDS.iter().any(|kind| kind.name == name)
}

/// Reads the one kind that `check` names, if it names any.
pub(in crate::rule) fn read(check: &TomlValue, on: &dyn NodeType) -> Result<Option<Box<dyn Kind>>> {
    let mut named = KINDS.iter().filter_map(|kind| Some((check.get(kind.name)?, kind)));
    match (named.next(), named.next()) {
        (Some((options, kind)), None) => (kind.read)(expect_keys(options, kind.options)?, on).map(Some),
        (_, Some((second, _))) => {
            Err(second.error("a check has only one kind").help("move this into a check of its own"))
        }
        (None, None) => Ok(None),
    }
}
