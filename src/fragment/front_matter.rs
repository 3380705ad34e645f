//! An entry below YAML that gives each package its bump, as Changesets and knope have it.

use super::contents::{Fault, Fragment, FragmentValue};
use super::keys::mistyped;
use super::passage::Passage;
use super::yaml::{self, Content, Failure};
use crate::text::Span;

pub(super) fn read(fragment: &mut Fragment, text: &str) -> Result<(), Failure> {
    let is_any = fragment.system.is_any();
    // Changesets drops what stands before it. For an unknown tool, later lines of `---` may be rules in the entry.
    let (front_matter, body) =
        split_front_matter(text).filter(|_| !is_any || text.trim_start().starts_with("---\n")).unzip();
    let body = body.unwrap_or(Span::new(0, text.len())).of(text);
    let body = if fragment.system.is_titled { body.trim_start().trim_start_matches('#') } else { body };
    fragment.add_entry(Passage::copied(text, Span::locate(text, body.trim())), None, false);
    let outcome = front_matter.map_or(Ok(()), |span| read_bumps(fragment, text, span));
    if is_any {
        fragment.values.clear();
        fragment.needs_no_text = true;
        return Ok(());
    }
    fragment.faults.extend(front_matter.is_none().then_some((fragment.span, Fault::NoFrontMatter)));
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
        fragment.add_package(package.unquoted(text), name);
        if bump.text().is_some() {
            fragment.add_name(bump.unquoted(text), "bump", size, system.bumps.iter());
        } else {
            let expected = Some("a bump, such as `patch`, after this name");
            fragment.values.push(FragmentValue { expected, ..FragmentValue::new(package.span, "bump") });
        }
        fragment.needs_no_text &= system.textless_bumps.iter().any(|textless| textless == size);
    }
    let known = pairs.iter().filter_map(|(name, _)| {
        Some((name, system.packages.iter().flatten().find(|package| Some(package.name.as_str()) == name.text())?))
    });
    let (ignored, released): (Vec<_>, Vec<_>) = known.partition(|(_, package)| package.is_ignored);
    let mixed = ignored.iter().filter(|_| !released.is_empty());
    fragment.faults.extend(mixed.map(|(name, _)| (name.unquoted(text), Fault::IgnoredPackage)));
    Ok(())
}
