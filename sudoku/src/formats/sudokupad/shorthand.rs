//! SudokuPad shortens its JSON: short keys without quotes, single quotes, `t` and `f`, and nothing for `{}`.

/// The short keys that a rule depends on.
const KEYS: [(&str, &str); 8] = [
    ("ce", "cells"),
    ("ca", "cages"),
    ("re", "regions"),
    ("v", "value"),
    ("l", "lines"),
    ("a", "arrows"),
    ("o", "overlays"),
    ("u", "underlays"),
];

/// Plain JSON stays as it is.
pub(super) fn to_json(text: &str) -> String {
    let (mut json, mut rest, mut last) = (String::new(), text.trim_start(), ' ');
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '[' | ']' | '{' | '}' | ',' | ':' => 1,
            '\'' | '"' => quoted_length(rest, first),
            _ => rest.find(['[', ']', '{', '}', ',', ':']).unwrap_or(rest.len()),
        };
        let (token, after) = (rest[..length].trim_end(), rest[length..].trim_start());
        if matches!((last, first), ('[' | ',', ',') | (',', ']')) {
            json += "{}";
        }
        json += &match token {
            _ if first == '\'' => requoted(token),
            _ if "[]{},:\"".contains(first) => token.into(),
            _ if after.starts_with(':') => {
                format!(
                    "\"{}\"",
                    KEYS.iter().find(|(short, _)| *short == token).map_or(token, |(_, long)| long)
                )
            }
            "t" => "true".into(),
            "f" => "false".into(),
            _ if serde_json::from_str::<serde_json::Value>(token).is_ok() => token.into(),
            _ => format!("\"{token}\""),
        };
        (rest, last) = (after, first);
    }
    json
}

/// The bytes up to and including the closing quote.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_escaped = true;
    let closes = |symbol| {
        let closes = symbol == quote && !is_escaped;
        is_escaped = symbol == '\\' && !is_escaped;
        closes
    };
    text.find(closes).map_or(text.len(), |at| at + 1)
}

fn requoted(token: &str) -> String {
    let inner = token[1..].strip_suffix('\'').unwrap_or(&token[1..]);
    format!("\"{}\"", inner.replace("\\'", "'").replace("\\\"", "\"").replace('"', "\\\""))
}
