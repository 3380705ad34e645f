//! Quotations from a changelog, cut to fit a message.

/// The first `limit` characters of `text` on one line, with `…` for any more.
pub(crate) fn abridged(text: &str, limit: usize) -> String {
    let mut characters = text.chars().filter(|&c| c != '\r').map(|c| if c == '\n' { ' ' } else { c });
    let start: String = characters.by_ref().take(limit).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
