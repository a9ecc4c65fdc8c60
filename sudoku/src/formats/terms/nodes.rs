//! Cutting a text into terms, and nesting them.

use super::NESTING;

const MAX_DEPTH: usize = 16;

/// Where a fault is, as an offset into the text, and what it is.
pub(super) type Flaw = (usize, String);

pub(super) struct Node<'a> {
    pub offset: usize,
    pub kind: &'a str,
    pub arguments: Vec<&'a str>,
    pub children: Vec<Node<'a>>,
}

/// Each term with its offset, without white space and without the lines that are comments.
pub(super) fn pieces(text: &str) -> Vec<(usize, String)> {
    let (mut pieces, mut start) = (Vec::<(usize, String)>::new(), 0);
    for line in text.split_inclusive(['\n', '\r']) {
        let is_comment = line.trim_start().starts_with('#');
        for (at, symbol) in line.char_indices().filter(|(_, symbol)| !is_comment && !symbol.is_whitespace()) {
            match pieces.last_mut() {
                Some((_, piece)) if symbol != '.' => piece.push(symbol),
                _ => pieces.push((start + at, String::new())),
            }
        }
        start += line.len();
    }
    pieces
}

/// What is still open at the end of the text closes there.
pub(super) fn nest(pieces: &[(usize, String)]) -> Result<Vec<Node<'_>>, Flaw> {
    let (mut open, mut nodes) = (Vec::<(Node<'_>, Vec<Node<'_>>)>::new(), Vec::new());
    let close = |open: &mut Vec<_>, nodes: &mut Vec<_>| {
        let (node, outer): (Node<'_>, _) = open.pop()?;
        let children = std::mem::replace(nodes, outer);
        nodes.push(Node { children, ..node });
        Some(())
    };
    for &(offset, ref piece) in pieces.iter().filter(|(_, piece)| !piece.is_empty()) {
        let mut words = piece.split('~');
        let node = Node {
            offset,
            kind: words.next().unwrap_or_default(),
            arguments: words.collect(),
            children: Vec::new(),
        };
        match node.kind {
            "End" => close(&mut open, &mut nodes).ok_or((offset, "an End with nothing to close".into()))?,
            _ if open.len() == MAX_DEPTH => {
                return Err((offset, format!("terms nest more than {MAX_DEPTH} deep")));
            }
            kind if NESTING.contains(&kind) => open.push((node, std::mem::take(&mut nodes))),
            _ => nodes.push(node),
        }
    }
    while close(&mut open, &mut nodes).is_some() {}
    Ok(nodes)
}
