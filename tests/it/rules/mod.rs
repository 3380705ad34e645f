//! What the rules find.

mod accuracy;
mod cases;
mod language;
mod user_rules;
