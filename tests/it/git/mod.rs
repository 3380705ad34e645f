//! Checks of a change, in real repositories.

mod changes;
mod deleted;
mod fix_pr;
mod kinds;
mod lost;
mod merges;
mod names;
mod numbers;
mod old_text;
mod oracle;
mod own_gate;
mod pins;
mod pre_commit;
mod review;
mod search;
mod shape;
mod since;
mod staged;
mod unchecked;
mod workspaces;
