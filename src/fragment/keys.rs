//! Entries under the keys of YAML or JSON, as changie, reno and beachball have them.

use jiff::Timestamp;
use jiff::civil::DateTime;
use serde::de::IgnoredAny;

use super::contents::{Fragment, FragmentValue};
use super::passage::Passage;
use super::spec::Holds;
use super::system::Key;
use super::types::Type;
use super::yaml::{self, Content, Failure, Node, Quoting, SyntaxError};
use crate::text::{Span, edit_between};

const TEXT: &str = "text; put it in quotation marks, or on the next line after `|`";

pub(super) fn read(fragment: &mut Fragment, text: &str) -> Result<(), Failure> {
    read_table(fragment, text, &yaml::parse(text, Span::new(0, text.len()))?);
    Ok(())
}

/// JSON is YAML too, but allows less.
pub(super) fn read_json(fragment: &mut Fragment, text: &str) -> Result<(), Failure> {
    let Err(error) = serde_json::from_str::<IgnoredAny>(text) else { return read(fragment, text) };
    let line = text.lines().take(error.line()).filter(|line| !line.is_empty()).last();
    let cause = error.to_string().split(" at line ").next().unwrap_or_default().to_owned();
    Err(Failure::Syntax(SyntaxError { span: line.map_or(fragment.span, |it| Span::locate(text, it.trim())), cause }))
}

fn read_table(fragment: &mut Fragment, text: &str, table: &Node) {
    let system = fragment.system.clone();
    let pairs = match &table.content {
        Content::Map(pairs) => pairs.as_slice(),
        Content::Null => &[],
        _ => return mistyped(fragment, text, table, "key", "keys with values"),
    };
    let mut filled = known_keys(fragment, &system.keys, text, pairs);
    filled.retain(|(_, value)| !value.is_empty());
    if let Some((_, list)) = filled.iter().find(|(key, _)| key.holds == Holds::Fragments) {
        return list.one_or_more().iter().for_each(|table| read_table(fragment, text, table));
    }
    let mut change_type = None;
    for &(key, value) in &filled {
        change_type = change_type.or(read_label(fragment, text, key, value));
    }
    fragment.needs_no_text = change_type.as_ref().is_some_and(|known| !known.wants_text)
        || filled.iter().any(|(key, _)| key.holds == Holds::Data);
    filled.sort_by_key(|(key, _)| key.holds == Holds::Detail);
    for &(key, value) in &filled {
        read_text(fragment, text, key, value, change_type.as_ref().or(system.types.get(&key.name)));
    }
    let is_wanted = |key: &&Key| key.is_required && !(key.holds == Holds::Type && system.types.all.is_empty());
    let is_misspelt =
        |key: &Key| fragment.values.iter().any(|it| it.role == "key" && it.nearest.as_ref() == Some(&key.name));
    let is_missing = |key: &&Key| !filled.iter().any(|(other, _)| other.name == key.name) && !is_misspelt(key);
    let missing: Vec<_> = system.keys.iter().filter(is_wanted).filter(is_missing).map(|key| key.name.clone()).collect();
    fragment.missing_keys.extend(missing);
}

/// Where keys are types, any other loses its entries. Elsewhere a project may add keys, so only a near miss is unknown.
fn known_keys<'f, 'n>(
    fragment: &mut Fragment,
    keys: &'f [Key],
    text: &str,
    pairs: &'n [(Node, Node)],
) -> Vec<(&'f Key, &'n Node)> {
    let names: Vec<_> = keys.iter().map(|key| key.name.clone()).collect();
    let are_types = keys.iter().any(|key| key.holds.is_by_type());
    let mut known = Vec::new();
    for (written, value) in pairs {
        let name = written.text().unwrap_or_default();
        let is_near = |other: &String| other.eq_ignore_ascii_case(name) || edit_between(name, other).is_some();
        match keys.iter().find(|key| key.is_called(name)) {
            Some(key) if key.holds == Holds::EntryList && !matches!(value.content, Content::List(_)) => {
                mistyped(fragment, text, written, name, "a list under this key, with `- ` before each entry");
            }
            Some(key) => known.push((key, value)),
            None if are_types || names.iter().any(is_near) => {
                fragment.add_name(written.unquoted(text), "key", name, names.iter());
            }
            None => {}
        }
    }
    known
}

/// Reads a value that is no prose. Gives the type, if it is one.
fn read_label(fragment: &mut Fragment, text: &str, key: &Key, value: &Node) -> Option<Type> {
    match (key.holds, &value.content) {
        (Holds::Type, Content::Text(name, _)) => return fragment.add_type(value.unquoted(text), name),
        (Holds::Name, Content::Text(name, _)) if !key.values.is_empty() => {
            fragment.add_name(value.unquoted(text), &key.name, name, key.values.iter());
        }
        (Holds::Package, Content::Text(name, _)) => fragment.add_package(value.unquoted(text), name),
        (Holds::Names, Content::List(names)) => {
            for name in names.iter().filter(|_| !key.values.is_empty()) {
                fragment.add_name(name.unquoted(text), &key.name, name.text().unwrap_or_default(), key.values.iter());
            }
        }
        (Holds::Names, _) => mistyped(fragment, text, value, &key.name, "a list of names, in square brackets"),
        (Holds::Time, Content::Text(time, _))
            if time.parse::<DateTime>().is_ok() || time.parse::<Timestamp>().is_ok() => {}
        (Holds::Time, _) => mistyped(fragment, text, value, &key.name, "a time, such as `2025-01-31T12:00:00Z`"),
        (Holds::Type | Holds::Name | Holds::Package, Content::List(_) | Content::Map(_)) => {
            mistyped(fragment, text, value, &key.name, "one name");
        }
        (Holds::Numbers, Content::List(elements)) if elements.iter().all(Node::is_number) => {}
        (Holds::Numbers, _) => mistyped(fragment, text, value, &key.name, "a list of numbers, such as `[123]`"),
        _ => {}
    }
    None
}

fn read_text(fragment: &mut Fragment, text: &str, key: &Key, value: &Node, change_type: Option<&Type>) {
    let nodes = match key.holds {
        Holds::Entries | Holds::EntryList => value.one_or_more(),
        Holds::Entry | Holds::Detail => std::slice::from_ref(value),
        _ => return,
    };
    for node in nodes {
        let Some(passage) = passage(fragment, text, &key.name, node) else { continue };
        match fragment.entries.last_mut().filter(|_| key.holds == Holds::Detail) {
            Some(entry) => entry.passage.append(&passage),
            None => _ = fragment.add_entry(passage, change_type, fragment.system.has_marker || key.is_prose),
        }
    }
}

fn passage(fragment: &mut Fragment, text: &str, key: &str, node: &Node) -> Option<Passage> {
    let Some((passage, scalar)) = node.passage(text).filter(|_| !node.is_number()) else {
        mistyped(fragment, text, node, key, TEXT);
        return None;
    };
    let after = scalar.span.after(text, 200).trim_start();
    let is_cut = scalar.quoting == Quoting::Plain && after.starts_with('#') && !after[1..].starts_with([' ', '#']);
    fragment.values.push(FragmentValue {
        comment: is_cut.then(|| Span::locate(text, after)),
        ..FragmentValue::new(scalar.span, key)
    });
    fragment.scalars.push(scalar);
    Some(passage)
}

pub(super) fn mistyped(fragment: &mut Fragment, text: &str, node: &Node, role: &str, expected: &'static str) {
    fragment.values.push(FragmentValue {
        expected: Some(expected),
        ..FragmentValue::new(node.span.trimmed(text).first_line(text), role)
    });
}
