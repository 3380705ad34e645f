//! Entries in YAML: under keys, as changie, chloggen and reno have them, or below front matter, as Changesets does.

use super::contents::{Fragment, FragmentValue};
use super::naming::Type;
use super::passage::Passage;
use super::spec::Holds;
use super::system::Key;
use super::yaml::{self, Content, Failure, Node, Quoting};
use crate::text::{Span, edit_between};

const TEXT: &str = "text; put it in quotation marks, or on the next line after `|`";

pub(super) fn read(fragment: &mut Fragment, text: &str) -> Result<(), Failure> {
    let (system, root) = (fragment.system.clone(), yaml::parse(text, Span::new(0, text.len()))?);
    let pairs = match &root.content {
        Content::Map(pairs) => pairs.as_slice(),
        Content::Null => &[],
        _ => {
            mistyped(fragment, text, &root, "key", "keys with values");
            return Ok(());
        }
    };
    let mut filled = known_keys(fragment, &system.keys, text, pairs);
    filled.retain(|(_, value)| !value.is_empty());
    let mut change_type = None;
    for &(key, value) in &filled {
        change_type = change_type.or(read_label(fragment, text, key, value));
    }
    fragment.needs_no_text = change_type.as_ref().is_some_and(|known| !known.wants_text);
    filled.sort_by_key(|(key, _)| key.holds == Holds::Detail);
    for &(key, value) in &filled {
        read_text(fragment, text, key, value, change_type.as_ref().or(system.types.get(&key.name)));
    }
    let is_wanted = |key: &&Key| key.is_required && !(key.holds == Holds::Type && system.types.all.is_empty());
    let is_misspelt =
        |key: &Key| fragment.values.iter().any(|it| it.role == "key" && it.nearest.as_ref() == Some(&key.name));
    let is_missing = |key: &&Key| !filled.iter().any(|(other, _)| other.name == key.name) && !is_misspelt(key);
    fragment.missing_keys =
        system.keys.iter().filter(is_wanted).filter(is_missing).map(|key| key.name.clone()).collect();
    Ok(())
}

/// Where keys are types, any other loses its entries. Elsewhere a project may add keys, so only a near miss is unknown.
fn known_keys<'f, 'n>(
    fragment: &mut Fragment,
    keys: &'f [Key],
    text: &str,
    pairs: &'n [(Node, Node)],
) -> Vec<(&'f Key, &'n Node)> {
    let names: Vec<_> = keys.iter().map(|key| key.name.clone()).collect();
    let are_types = keys.iter().any(|key| key.holds == Holds::Entries);
    let mut known = Vec::new();
    for (written, value) in pairs {
        let name = written.text().unwrap_or_default();
        let is_near = |other: &String| other.eq_ignore_ascii_case(name) || edit_between(name, other).is_some();
        if are_types || names.iter().any(is_near) {
            fragment.add_name(written.unquoted(text), "key", name, &names);
        }
        known.extend(keys.iter().find(|key| key.name == name).map(|key| (key, value)));
    }
    known
}

/// Reads a value that is no prose. Gives the type, if it is one.
fn read_label(fragment: &mut Fragment, text: &str, key: &Key, value: &Node) -> Option<Type> {
    match (key.holds, &value.content) {
        (Holds::Type, Content::Text(name, _)) => return fragment.add_type(value.unquoted(text), name),
        (Holds::Name, Content::Text(name, _)) if !key.values.is_empty() => {
            fragment.add_name(value.unquoted(text), &key.name, name, &key.values);
        }
        (Holds::Type | Holds::Name, Content::List(_) | Content::Map(_)) => {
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
        Holds::Entries => value.one_or_more(),
        Holds::Entry | Holds::Detail => std::slice::from_ref(value),
        _ => return,
    };
    for node in nodes {
        let Some(passage) = passage(fragment, text, &key.name, node) else { continue };
        match fragment.entries.last_mut().filter(|_| key.holds == Holds::Detail) {
            Some(entry) => entry.passage.append(&passage),
            None => _ = fragment.add_entry(passage, change_type, fragment.system.is_finished),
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

pub(super) fn read_front_matter(fragment: &mut Fragment, text: &str) -> Result<(), Failure> {
    let is_any = fragment.system.is_any();
    // Changesets drops what stands before it. For an unknown tool, later lines of `---` may be rules in the entry.
    let (front_matter, body) =
        split_front_matter(text).filter(|_| !is_any || text.trim_start().starts_with("---\n")).unzip();
    let body = body.unwrap_or(Span::new(0, text.len()));
    fragment.add_entry(Passage::copied(text, body.trimmed(text)), None, false);
    let outcome = front_matter.map_or(Ok(()), |span| read_bumps(fragment, text, span));
    if is_any {
        fragment.values.clear();
        fragment.needs_no_text = true;
        return Ok(());
    }
    fragment.lacks_front_matter = front_matter.is_none();
    outcome
}

/// What stands between the first two lines of `---`, and what follows them.
fn split_front_matter(text: &str) -> Option<(Span, Span)> {
    let mut lines = text.split('\n');
    let opening = Span::locate(text, lines.find(|line| line.trim_start() == "---")?);
    let closing = Span::locate(text, lines.find(|line| line.trim_start() == "---")?);
    Some((Span::new(opening.end(), closing.start()), Span::new(closing.end(), text.len())))
}

fn read_bumps(fragment: &mut Fragment, text: &str, span: Span) -> Result<(), Failure> {
    let (system, root) = (fragment.system.clone(), yaml::parse(text, span)?);
    let pairs = match &root.content {
        Content::Map(pairs) => pairs.as_slice(),
        Content::Null => &[],
        _ => {
            mistyped(fragment, text, &root, "package", "lines such as `\"package\": patch`");
            &[]
        }
    };
    fragment.needs_no_text = true;
    for (package, bump) in pairs {
        let (name, size) = (package.text().unwrap_or_default(), bump.text().unwrap_or_default());
        fragment.packages.push(name.to_owned());
        match &system.packages {
            Some(packages) => fragment.add_name(package.unquoted(text), "package", name, packages),
            None => fragment.values.push(FragmentValue::new(package.unquoted(text), "package")),
        }
        if bump.text().is_some() {
            fragment.add_name(bump.unquoted(text), "bump", size, &system.bumps);
        } else {
            let expected = Some("a bump, such as `patch`, after this name");
            fragment.values.push(FragmentValue { expected, ..FragmentValue::new(package.span, "bump") });
        }
        fragment.needs_no_text &= system.textless_bumps.iter().any(|textless| textless == size);
    }
    Ok(())
}
