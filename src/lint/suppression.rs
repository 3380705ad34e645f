//! Comments that silence findings.

use rustc_hash::FxHashMap;

use crate::changelog::Changelog;
use crate::finding::Finding;
use crate::rule::node::Suppression;
use crate::settings::Settings;
use crate::text::{Located, Sorted, Span, nearest};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Directive {
    Ignore,
    Disable,
    Enable,
    DisableFile,
}

/// Only so many names get the nearest valid one, for which each is compared with all of those.
const MOST_SUGGESTIONS: usize = 1000;

const DIRECTIVES: [(&str, Directive); 4] = [
    ("changelint-ignore", Directive::Ignore),
    ("changelint-disable", Directive::Disable),
    ("changelint-enable", Directive::Enable),
    ("changelint-disable-file", Directive::DisableFile),
];

/// Removes the findings that comments silence, and says what each name in a comment achieved.
pub(super) fn apply(changelog: &Changelog, settings: &Settings, findings: &mut Vec<Finding>) -> Vec<Suppression> {
    let text = changelog.text();
    let (mut suppressions, reaches) = read(changelog, settings);
    if suppressions.is_empty() {
        return suppressions;
    }
    let groups: FxHashMap<_, _> = settings.rules.iter().map(|rule| (rule.name.as_str(), rule.group.as_str())).collect();
    let mut waiting: Vec<_> = reaches.into_iter().enumerate().collect();
    waiting.sort_by_key(|(_, reach)| std::cmp::Reverse(reach.start()));
    // For each name, the suppressions that have begun, the latest last. An empty name means every rule.
    let mut open: FxHashMap<&str, Vec<(usize, Span)>> = FxHashMap::default();
    let unsilenceable = settings.unsilenceable();
    findings.sort_by_key(|finding| finding.span.start());
    findings.retain(|finding| {
        if unsilenceable.contains(&finding.rule.as_str()) {
            return true;
        }
        let at = finding.span.start();
        while let Some((index, reach)) = waiting.pop_if(|(_, reach)| reach.start() <= at) {
            open.entry(suppressions[index].name.map_or("", |name| name.of(text))).or_default().push((index, reach));
        }
        let names = [finding.rule.as_str(), groups.get(finding.rule.as_str()).copied().unwrap_or_default(), ""];
        let silencer = names.into_iter().find_map(|name| {
            let begun = open.get_mut(name)?;
            while begun.pop_if(|(_, reach)| reach.end() <= at).is_some() {}
            begun.last().map(|&(index, _)| index)
        });
        silencer.inspect(|&index| suppressions[index].silenced += 1).is_none()
    });
    suppressions
}

/// A comment that can silence findings.
pub(super) struct Silencer {
    pub span: Span,
    pub reach: Span,
}

pub(super) fn silencers(changelog: &Changelog, settings: &Settings) -> Vec<Silencer> {
    let (suppressions, reaches) = read(changelog, settings);
    let all = suppressions.into_iter().zip(reaches).filter(|(_, reach)| !reach.is_empty());
    let mut all: Vec<_> = all.map(|(suppression, reach)| Silencer { span: suppression.comment, reach }).collect();
    all.dedup_by_key(|it| (it.span, it.reach));
    all
}

/// Each suppression, and the text that it reaches.
fn read(changelog: &Changelog, settings: &Settings) -> (Vec<Suppression>, Vec<Span>) {
    let text = changelog.text();
    let (mut suppressions, mut reaches): (Vec<Suppression>, Vec<Span>) = (Vec::new(), Vec::new());
    let mut disabled: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (comment, inner) in changelog.document.comments.iter().map(|it| (it.span, it.body.of(text))) {
        // Whatever follows a colon or two hyphens is the reason.
        let instruction = inner.split(':').next().and_then(|start| start.split(" --").next()).unwrap_or(inner);
        let mut words = instruction.split([' ', ',', '\n', '\t']).filter(|word| !word.is_empty());
        let Some(first) = words.next().filter(|word| word.starts_with("changelint-")) else { continue };
        let Some(&(_, directive)) = DIRECTIVES.iter().find(|(name, _)| *name == first) else {
            suppressions.push(unknown(text, comment, first, DIRECTIVES.map(|(name, _)| name)));
            reaches.push(Span::default());
            continue;
        };
        let names: Vec<_> = words.map(Some).collect();
        for &name in if names.is_empty() { &[None][..] } else { &names } {
            let suppression = named(text, comment, name, settings, suppressions.len() < MOST_SUGGESTIONS);
            let reach = match directive {
                Directive::Ignore => target(changelog, comment),
                Directive::DisableFile => Span::new(0, usize::MAX),
                Directive::Disable => {
                    disabled.entry(name.unwrap_or_default()).or_default().push(reaches.len());
                    Span::new(comment.end(), usize::MAX)
                }
                Directive::Enable => {
                    let ended: Vec<_> = match name {
                        Some(name) => disabled.remove(name).unwrap_or_default(),
                        None => std::mem::take(&mut disabled).into_values().flatten().collect(),
                    };
                    ended.iter().for_each(|&index| reaches[index].set_end(comment.start()));
                    if !ended.is_empty() {
                        continue;
                    }
                    Span::default()
                }
            };
            suppressions.push(suppression);
            reaches.push(reach);
        }
    }
    (suppressions, reaches)
}

fn named(text: &str, comment: Span, name: Option<&str>, settings: &Settings, suggests: bool) -> Suppression {
    let known = settings.known_names.iter().map(String::as_str);
    match name {
        Some(name) if !known.clone().any(|known| known == name) => {
            unknown(text, comment, name, known.filter(|_| suggests))
        }
        _ => {
            let is_active = name.map_or(settings.is_complete, |name| settings.runs_all_of(name));
            let name = name.map(|name| Span::locate(text, name));
            Suppression {
                span: name.unwrap_or(comment),
                comment,
                name,
                nearest: None,
                is_known: true,
                is_active,
                silenced: 0,
            }
        }
    }
}

fn unknown<'k>(text: &str, comment: Span, name: &str, known: impl IntoIterator<Item = &'k str>) -> Suppression {
    let (span, nearest) = (Span::locate(text, name), nearest(name, known).map(str::to_owned));
    Suppression { span, comment, name: Some(span), nearest, is_known: false, is_active: false, silenced: 0 }
}

/// The entry, heading or other block that `comment` ends, or else the one that it precedes.
fn target(changelog: &Changelog, comment: Span) -> Span {
    let (text, document) = (changelog.text(), &changelog.document);
    let indentation = comment.before(text, 200);
    let next = [
        first_after(&changelog.headings, comment),
        first_after(&document.items, comment),
        first_after(&document.paragraphs, comment),
        first_after(&document.definitions, comment),
        first_after(&document.code_blocks, comment),
    ];
    let next = next.into_iter().flatten().min_by_key(|span| span.start());
    let is_alone = indentation.trim().is_empty();
    if let Some(next) = next.filter(|next| is_alone && next.before(text, 200).len() >= indentation.len()) {
        return changelog
            .entries
            .starting_in(next)
            .first()
            .map_or(next, |entry| Span::new(next.start(), next.end().max(entry.span.end())));
    }
    let start = comment.start();
    let entry = changelog.entries.last_from(start).map(|index| &changelog.entries[index]);
    let entry = entry.map(|entry| {
        Span::new(document.items[entry.item].span.start(), document.items[entry.item].span.end().max(entry.span.end()))
    });
    let line = Span::new(start - indentation.len(), comment.end());
    let holder = holder(&changelog.headings, start).or(entry.filter(|entry| entry.contains(comment)));
    holder.or(self::holder(&document.items, start)).or(self::holder(&document.paragraphs, start)).unwrap_or(line)
}

fn holder(nodes: &[impl Located], offset: usize) -> Option<Span> {
    nodes.holding(offset).map(|index| nodes[index].span())
}

fn first_after(nodes: &[impl Located], comment: Span) -> Option<Span> {
    nodes.get(nodes.partition_point(|node| node.span().start() < comment.end())).map(Located::span)
}
