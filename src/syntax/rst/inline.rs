//! The markup in a paragraph: literals, roles, links, substitutions and emphasis.

use super::Draft;
use super::boundaries::{can_end, can_start, is_escaped, name_length, opens};
use super::names::Mention;
use crate::syntax::document::{Delimiter, Link, TextRole};
use crate::text::{Span, run_length};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Markup {
    Literal,
    /// Between single backticks: a role, a link or a target.
    Interpreted,
    Strong,
    Emphasis,
    Substitution,
}

impl Markup {
    fn starting(rest: &str) -> Self {
        match rest.as_bytes() {
            [b'`', b'`', ..] => Self::Literal,
            [b'`', ..] => Self::Interpreted,
            [b'*', b'*', ..] => Self::Strong,
            [b'*', ..] => Self::Emphasis,
            _ => Self::Substitution,
        }
    }

    fn delimiter(self) -> &'static str {
        match self {
            Self::Literal => "``",
            Self::Interpreted => "`",
            Self::Strong => "**",
            Self::Emphasis => "*",
            Self::Substitution => "|",
        }
    }
}

pub(super) fn read(text: &str, paragraph: Span, draft: &mut Draft) {
    let mut reader = Reader { text: &text[..paragraph.end()], draft, read: paragraph.start(), is_unclosed: [false; 5] };
    while let Some(offset) = memchr::memchr3(b'`', b'*', b'|', &reader.text.as_bytes()[reader.read..]) {
        reader.read = reader.read_markup(reader.read + offset);
    }
}

struct Reader<'r> {
    /// The file up to the end of the paragraph.
    text: &'r str,
    draft: &'r mut Draft,
    read: usize,
    /// For each kind of markup, whether a search for its end has failed. Searching again would be quadratic.
    is_unclosed: [bool; 5],
}

impl<'r> Reader<'r> {
    /// Reads what starts with the delimiter at `at`, and gives where to go on.
    fn read_markup(&mut self, at: usize) -> usize {
        let (before, rest) = self.text.split_at(at);
        if is_escaped(before) {
            return at + 1;
        }
        let markup = Markup::starting(rest);
        let start = at + markup.delimiter().len();
        let is_target = markup == Markup::Interpreted && before.strip_suffix('_').is_some_and(can_start);
        let can_open = opens(if is_target { &before[..at - 1] } else { before }, &self.text[start..]);
        let Some((close, end)) = can_open.then(|| self.find_end(markup, start)).flatten() else {
            let run = run_length(rest, |byte| byte == rest.as_bytes()[0]);
            if rest.starts_with('`') || (can_open && markup != Markup::Substitution) {
                self.draft.document.delimiters.push(Delimiter { span: Span::new(at, at + run), can_open });
            }
            return at + run;
        };
        let (span, content) = (Span::new(at, end), Span::new(start, close));
        match markup {
            Markup::Literal => self.add_code(span, span),
            Markup::Interpreted if is_target => {
                self.draft.names.add_anchor(content);
                self.draft.mask.hide_around(Span::new(at - 1, end), content);
            }
            Markup::Interpreted if span.of(self.text).ends_with('_') => self.add_link(span, content),
            Markup::Interpreted => self.add_role(span, content),
            // Markup does not nest, so backticks in emphasis show as they are. They are still meant as code.
            Markup::Strong | Markup::Emphasis => self.read_emphasized(content),
            Markup::Substitution => {
                // Its name keeps the bars, which sets it apart from those of links.
                let name = Span::new(at, close + 1);
                self.draft.names.mentions.push(Mention { span, label: content, name: Some(name) });
                self.draft.mask.hide(span);
            }
        }
        end
    }

    /// Where the closing delimiter starts, and where the markup ends.
    fn find_end(&mut self, markup: Markup, start: usize) -> Option<(usize, usize)> {
        if self.is_unclosed[markup as usize] {
            return None;
        }
        let (text, delimiter) = (self.text, markup.delimiter());
        let candidates = memchr::memchr_iter(delimiter.as_bytes()[0], &text.as_bytes()[start..]);
        let found = candidates.filter(|&offset| offset > 0).find_map(|offset| {
            let (before, rest) = text.split_at(start + offset);
            let after = rest.strip_prefix(delimiter)?;
            if before.ends_with(char::is_whitespace) || (markup != Markup::Literal && is_escaped(before)) {
                return None;
            }
            let after = match markup {
                Markup::Interpreted | Markup::Substitution => after_suffix(after),
                _ => after,
            };
            can_end(after).then_some((before.len(), text.len() - after.len()))
        });
        self.is_unclosed[markup as usize] = found.is_none();
        found
    }

    fn read_emphasized(&mut self, content: Span) {
        let mut unread = content.of(self.text);
        while let Some(start) = unread.find('`') {
            let Some((_, rest)) = unread[start..].trim_start_matches('`').split_once('`') else { break };
            let rest = rest.trim_start_matches('`');
            let code = Span::locate(self.text, &unread[start..unread.len() - rest.len()]);
            self.add_code(code, code);
            unread = rest;
        }
    }

    fn add_code(&mut self, markup: Span, code: Span) {
        self.draft.document.code_spans.push(code);
        self.draft.mask.hide(markup);
    }

    /// `markup` starts at the opening backtick. The role's name stands before it, after it, or nowhere.
    fn add_role(&mut self, markup: Span, content: Span) {
        let text = self.text;
        let suffix = Some(Span::new(content.end() + 2, markup.end().saturating_sub(1))).filter(|it| !it.is_empty());
        let prefix = self.name_before(markup.start()).map(|name| Span::locate(text, name));
        let span = Span::new(prefix.map_or(markup.start(), |name| name.start() - 1), markup.end());
        let (title, target) = split_target(text, content).unwrap_or((None, content));
        self.draft.document.text_roles.push(TextRole { span, name: prefix.or(suffix), title, target });
        self.add_code(span, Span::new(markup.start(), content.end() + 1));
    }

    /// The name in the `:name:` that ends at `at`.
    fn name_before(&self, at: usize) -> Option<&'r str> {
        let before = self.text[self.read..at].strip_suffix(':')?;
        let (rest, name) = before.split_at(before.len() - name_length(before.chars().rev()));
        let start = self.read + rest.strip_suffix(':')?.len();
        (!name.is_empty() && can_start(&self.text[..start])).then_some(name)
    }

    fn add_link(&mut self, span: Span, content: Span) {
        let is_anonymous = span.of(self.text).ends_with("__");
        let Some((label, url)) = split_target(self.text, content) else {
            let name = (!is_anonymous).then_some(content);
            self.draft.mask.hide_around(span, content);
            return self.draft.names.mentions.push(Mention { span, label: content, name });
        };
        self.draft.mask.hide_around(span, label.unwrap_or(Span::empty(span.start())));
        let alias = url.of(self.text).strip_suffix('_').filter(|name| !name.ends_with('\\') && !name.contains("://"));
        if let Some(name) = alias.map(|name| Span::locate(self.text, name.trim_matches('`'))) {
            self.draft.names.mentions.push(Mention { span, label: label.unwrap_or(name), name: Some(name) });
        } else {
            self.draft.document.links.push(Link { span, label, url, key: None });
        }
        if let Some(label) = label.filter(|_| !is_anonymous) {
            self.draft.names.add_link(label, alias.is_none().then_some(url));
        }
    }
}

/// `after` without the `_` or `__` of a link, or the `:name:` of a role.
fn after_suffix(after: &str) -> &str {
    let after_role = || {
        let name = after.strip_prefix(':')?;
        let length = name_length(name.chars());
        name[length..].strip_prefix(':').filter(|rest| length > 0 && can_end(rest))
    };
    after.strip_prefix("__").or_else(|| after.strip_prefix('_')).or_else(after_role).unwrap_or(after)
}

/// The two parts of `title <target>`, of which the title may be left out.
fn split_target(text: &str, content: Span) -> Option<(Option<Span>, Span)> {
    let (title, target) = content.of(text).strip_suffix('>')?.rsplit_once('<')?;
    let is_apart = title.is_empty() || title.ends_with(char::is_whitespace);
    let title = Some(Span::locate(text, title.trim_end())).filter(|title| !title.is_empty());
    (is_apart && !target.is_empty()).then(|| (title, Span::locate(text, target)))
}
