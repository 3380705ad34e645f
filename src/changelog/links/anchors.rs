//! The places in the file that a link such as `#fixed` can lead to.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::changelog::release::visible_pieces;
use crate::syntax::{Document, HeadingForm, Place};
use crate::text::Span;

/// How many headings are searched for one that a broken link meant. It keeps the work linear.
const MOST_SEARCHED: usize = 2000;

pub(crate) struct Anchors {
    /// Each heading's title, with the anchor that GitHub gives it.
    headings: Vec<(String, String)>,
    exact: FxHashSet<String>,
    /// The same without punctuation, on which renderers differ.
    loose: FxHashSet<String>,
}

impl Anchors {
    pub fn new(document: &Document) -> Self {
        let in_paragraphs = document.paragraphs.iter().filter(|it| it.place == Place::Heading).map(|it| it.span);
        let others =
            document.headings.iter().filter(|it| !matches!(it.form, HeadingForm::Hashes | HeadingForm::Underlined));
        let mut titles: Vec<Span> = in_paragraphs.chain(others.map(|heading| heading.content)).collect();
        titles.sort_unstable();
        let mut uses = FxHashMap::default();
        let anchored = |span: Span| {
            let title = visible_pieces(document, span, None).concat().replace('[', "");
            let slug = slug(title.trim());
            let earlier = uses.entry(slug.clone()).and_modify(|count| *count += 1).or_insert(0_usize);
            (title, if *earlier == 0 { slug } else { format!("{slug}-{earlier}") })
        };
        let headings: Vec<_> = titles.iter().copied().map(anchored).collect();
        let written =
            document.tags.iter().map(|tag| tag.span).chain(titles).flat_map(|it| stated_ids(it.of(&document.text)));
        let exact: FxHashSet<_> =
            headings.iter().map(|(_, slug)| slug.clone()).chain(written.map(str::to_lowercase)).collect();
        Self { loose: exact.iter().map(|anchor| letters(anchor)).collect(), exact, headings }
    }

    pub fn has(&self, anchor: &str) -> bool {
        self.exact.contains(anchor.to_lowercase().trim_start_matches("user-content-"))
    }

    pub fn has_but_for_punctuation(&self, anchor: &str) -> bool {
        self.loose.contains(&letters(anchor))
    }

    /// The anchor of the first heading that starts with the whole words of `label`.
    pub fn of_title(&self, label: &str) -> Option<&str> {
        let starts = |title: &str| {
            let rest = title.trim_start_matches('v').strip_prefix(label.trim_start_matches('v'));
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', ']', ':']))
        };
        self.headings.iter().take(MOST_SEARCHED).find(|(title, _)| starts(title)).map(|(_, anchor)| anchor.as_str())
    }
}

fn slug(title: &str) -> String {
    let title = title.replace("&amp;", "&").to_lowercase();
    title
        .chars()
        .filter(|&c| c.is_alphanumeric() || "-_ ".contains(c))
        .map(|c| if c == ' ' { '-' } else { c })
        .collect()
}

fn letters(anchor: &str) -> String {
    anchor.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The names in `id="a"`, `name='a'` and `{#a}`.
fn stated_ids(text: &str) -> impl Iterator<Item = &str> {
    let starts = [" id=", " name=", "{#", "{ #"].into_iter().filter_map(|lead| Some(text.split_once(lead)?.1));
    starts.filter_map(|rest| rest.trim_start_matches(['"', '\'']).split(['"', '\'', ' ', '>', '}']).next())
}
