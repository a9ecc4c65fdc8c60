//! English for hints and messages.

use std::fmt::Display;

/// The items with commas between them, and `last` before the last.
pub(crate) fn list(items: impl IntoIterator<Item: Display>, last: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(end) if !items.is_empty() => format!("{} {last} {end}", items.join(", ")),
        end => end.unwrap_or_default(),
    }
}

/// `text` in quotes, safe and short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(20).map_or(text.len(), |(at, _)| at);
    format!("'{}{}'", text[..end].escape_debug(), if end < text.len() { "…" } else { "" })
}
