//! Byte ranges, and searches in lists that are sorted by them.

use std::ops::Range;

use memchr::{memchr, memrchr};

/// A byte range. Unlike [`Range`] it is `Copy`, and reading through it cannot panic: a wrong span reads as
/// nothing. Builds with debug assertions stop at one, so that tests and the fuzzer find it.
///
/// Nodes are mostly spans, and narrow ones keep more of them in the cache. The limit on a file's size keeps
/// every offset within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    from: u32,
    to: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        let (from, to) = (start as u32, end as u32);
        Self { from, to: to.max(from) }
    }

    pub fn start(self) -> usize {
        self.from as usize
    }

    pub fn end(self) -> usize {
        self.to as usize
    }

    pub fn set_start(&mut self, start: usize) {
        *self = Self::new(start, self.end());
    }

    pub fn set_end(&mut self, end: usize) {
        *self = Self::new(self.start(), end);
    }

    pub fn empty(at: usize) -> Self {
        Self::new(at, at)
    }

    /// Where `part`, a slice of `whole`, lies in it.
    pub fn locate(whole: &str, part: &str) -> Self {
        let (outer, inner) = (whole.as_bytes().as_ptr_range(), part.as_bytes().as_ptr_range());
        debug_assert!(part.is_empty() || (outer.start <= inner.start && inner.end <= outer.end), "not a slice of it");
        let start = part.as_ptr().addr().saturating_sub(whole.as_ptr().addr()).min(whole.len());
        Self::new(start, (start + part.len()).min(whole.len()))
    }

    pub fn of(self, text: &str) -> &str {
        let part = text.get(self.range());
        debug_assert!(part.is_some() || self.is_empty(), "{self:?} leaves its text or splits a character");
        part.unwrap_or_default()
    }

    /// At most `limit` bytes of the line before the span.
    pub fn before(self, text: &str, limit: usize) -> &str {
        let window = Self::new(self.start().saturating_sub(limit), self.start()).widened(text).of(text);
        &window[memrchr(b'\n', window.as_bytes()).map_or(0, |end| end + 1)..]
    }

    /// At most `limit` bytes of the line after the span.
    pub fn after(self, text: &str, limit: usize) -> &str {
        Self::new(self.end(), self.end().saturating_add(limit)).widened(text).first_line(text).of(text)
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn len(self) -> usize {
        (self.to - self.from) as usize
    }

    pub fn is_empty(self) -> bool {
        self.from == self.to
    }

    pub fn shifted(self, by: usize) -> Self {
        Self::new(self.start() + by, self.end() + by)
    }

    pub fn contains(self, other: Self) -> bool {
        self.start() <= other.start() && other.end() <= self.end()
    }

    /// An empty span overlaps a span that it lies in or touches.
    pub fn overlaps(self, other: Self) -> bool {
        (self.start() < other.end() && other.start() < self.end()) || self.contains(other) || other.contains(self)
    }

    pub fn trimmed(self, text: &str) -> Self {
        match self.of(text).trim() {
            "" => Self::empty(self.start()),
            trimmed => Self::locate(text, trimmed),
        }
    }

    pub fn first_line(self, text: &str) -> Self {
        Self::new(
            self.start(),
            memchr(b'\n', self.of(text).as_bytes()).map_or(self.end(), |length| self.start() + length),
        )
    }

    /// The nearest span that lies in `text` and splits no character.
    pub fn widened(self, text: &str) -> Self {
        Self::new(text.floor_char_boundary(self.start()), text.ceil_char_boundary(self.end()))
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

/// Something with a place in the text.
pub(crate) trait Located {
    fn span(&self) -> Span;

    /// The span with all that belongs to it, such as the text under a heading.
    fn extent(&self) -> Span {
        self.span()
    }
}

impl Located for Span {
    fn span(&self) -> Span {
        *self
    }
}

/// Implements [`Located`] for types with a `span` field.
macro_rules! located {
    ($($type:ty),+) => {
        $(impl $crate::text::Located for $type {
            fn span(&self) -> $crate::text::Span {
                self.span
            }
        })+
    };
}
pub(crate) use located;

/// Searches in a slice that is sorted by where its elements start.
pub(crate) trait Sorted<T> {
    /// The index of the last element that starts at or before `offset`.
    fn last_from(&self, offset: usize) -> Option<usize>;
    /// The index of the element that holds `offset`. Elements must not nest.
    fn holding(&self, offset: usize) -> Option<usize>;
    /// The elements that start in `span`.
    fn starting_in(&self, span: Span) -> &[T];
    /// Whether an element overlaps `span`. Elements must not nest.
    fn any_overlaps(&self, span: Span) -> bool;
}

impl<T: Located> Sorted<T> for [T] {
    fn last_from(&self, offset: usize) -> Option<usize> {
        self.partition_point(|element| element.span().start() <= offset).checked_sub(1)
    }

    fn holding(&self, offset: usize) -> Option<usize> {
        self.last_from(offset).filter(|&index| offset < self[index].span().end())
    }

    fn starting_in(&self, span: Span) -> &[T] {
        let passed = self.partition_point(|element| element.span().start() < span.start());
        Cursor { elements: self, passed }.starting_in(span)
    }

    fn any_overlaps(&self, span: Span) -> bool {
        let reached = self.partition_point(|element| element.span().start() <= span.end());
        self[..reached].iter().rev().take(2).any(|element| element.span().overlaps(span))
    }
}

/// The parts of `span` that none of the sorted `holes` covers.
pub(crate) fn gaps(span: Span, holes: impl IntoIterator<Item = Span>) -> impl Iterator<Item = Span> {
    let mut from = span.start();
    holes.into_iter().chain([Span::empty(span.end())]).filter_map(move |hole| {
        let gap = Span::new(from, hole.start().min(span.end()));
        from = from.max(hole.end());
        (!gap.is_empty()).then_some(gap)
    })
}

/// Sorts `spans` and joins those that overlap.
pub(crate) fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_unstable();
    spans.dedup_by(|next, kept| {
        let joins = next.start() < kept.end();
        if joins {
            kept.set_end(kept.end().max(next.end()));
        }
        joins
    });
    spans
}

/// The searches of [`Sorted`], for offsets that never fall. It walks the slice once, in place of bisecting it each time.
pub(crate) struct Cursor<'e, T> {
    elements: &'e [T],
    /// How many elements start before the last offset asked for.
    passed: usize,
}

impl<'e, T: Located> Cursor<'e, T> {
    pub fn new(elements: &'e [T]) -> Self {
        Self { elements, passed: 0 }
    }

    /// The elements that start at `offset` or after it.
    pub fn from(&mut self, offset: usize) -> &'e [T] {
        self.passed += self.elements[self.passed..].iter().take_while(|it| it.span().start() < offset).count();
        &self.elements[self.passed..]
    }

    pub fn indices_in(&mut self, span: Span) -> Range<usize> {
        let count = self.from(span.start()).iter().take_while(|element| element.span().start() < span.end()).count();
        self.passed..self.passed + count
    }

    pub fn starting_in(&mut self, span: Span) -> &'e [T] {
        &self.elements[self.indices_in(span)]
    }

    /// The index of the element whose extent holds `offset`. Extents must not nest.
    pub fn holder(&mut self, offset: usize) -> Option<usize> {
        self.from(offset + 1);
        self.passed.checked_sub(1).filter(|&index| offset < self.elements[index].extent().end())
    }

    pub fn holders(mut self, offsets: impl Iterator<Item = usize>) -> Vec<Option<usize>> {
        offsets.map(|offset| self.holder(offset)).collect()
    }
}
