//! Citations and credits, in every form that a text gives them. Knows no entries.

pub(super) mod bare;
pub(super) mod credit;
mod forge;
mod form;
mod identifier;
mod linked;
pub(super) mod reference;
mod role_subject;
pub(super) mod text_role;
mod trackers;

pub(crate) use credit::Credit;
pub(crate) use forge::{Address, Forge, UrlTarget};
pub(crate) use form::Form;
pub(crate) use identifier::{Citation, IdKind};
pub(crate) use linked::linked;
pub(crate) use reference::Reference;
pub(crate) use trackers::Trackers;
