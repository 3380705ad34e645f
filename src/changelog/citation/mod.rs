//! Citations and credits, in every form that a text gives them. Knows no entries.

pub(super) mod bare;
pub(super) mod credit;
mod forge;
mod form;
mod identifier;
pub(super) mod reference;
pub(super) mod text_role;

pub(crate) use credit::Credit;
pub(crate) use forge::{Address, Forge, UrlTarget};
pub(crate) use form::{Form, Trackers, Url, linked};
pub(crate) use identifier::{Citation, IdKind};
pub(crate) use reference::Reference;
