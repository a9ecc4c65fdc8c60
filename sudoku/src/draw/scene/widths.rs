//! The measures of Helvetica, which Arial and Liberation Sans share, for a font of size 1.

pub(super) const CAP_HEIGHT: f32 = 0.71;

/// Exact for ASCII in the regular weight and for bold digits, and otherwise a little generous.
pub(super) fn width(text: &str, is_bold: bool) -> f32 {
    let weighted = |symbol: char| match thousandths(symbol) {
        width if is_bold && !symbol.is_ascii_digit() && !symbol.is_uppercase() => width + 55,
        width => width,
    };
    text.chars().map(|symbol| f32::from(weighted(symbol))).sum::<f32>() / 1000.0
}

fn thousandths(symbol: char) -> u16 {
    match symbol {
        '\'' => 191,
        'i' | 'j' | 'l' => 222,
        '|' => 260,
        ' ' | '!' | ',' | '.' | '/' | ':' | ';' | 'I' | '[' | '\\' | ']' | 'f' | 't' => 278,
        '(' | ')' | '-' | '`' | 'r' | '{' | '}' => 333,
        '"' => 355,
        '*' => 389,
        '^' => 469,
        'J' | 'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' => 500,
        '+' | '<' | '=' | '>' | '~' => 584,
        'F' | 'T' | 'Z' => 611,
        '&' | 'A' | 'B' | 'E' | 'K' | 'P' | 'S' | 'V' | 'X' | 'Y' => 667,
        'C' | 'D' | 'H' | 'N' | 'R' | 'U' | 'w' => 722,
        'G' | 'O' | 'Q' => 778,
        'M' | 'm' => 833,
        '%' => 889,
        'W' => 944,
        '@' => 1015,
        _ if symbol.is_ascii() => 556,
        _ if symbol.is_lowercase() => 611,
        _ if symbol.is_uppercase() => 778,
        _ => 1000,
    }
}

/// No less than the text takes in any likely font: DejaVu Sans and Verdana are wide, and so is a typewriter's.
pub(super) fn widest(text: &str, is_bold: bool) -> f32 {
    (width(text, is_bold) * if is_bold { 1.3 } else { 1.18 }).max(0.61 * text.chars().count() as f32)
}
