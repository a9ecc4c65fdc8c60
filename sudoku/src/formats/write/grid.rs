//! A puzzle drawn with borders.

use crate::grid::{Cell, Puzzle};

pub(super) fn write(puzzle: &Puzzle, out: &mut Vec<u8>) {
    let geometry = puzzle.geometry();
    let (size, alphabet) = (geometry.size(), puzzle.alphabet());
    // Lists cannot show a cell without candidates, and would read as numbers in a big grid.
    let has_lists = puzzle.has_pencil_marks();
    if has_lists && (size > 9 || geometry.cells().iter().any(|&cell| puzzle.candidates(cell).is_empty())) {
        return super::line::write(puzzle, out);
    }
    let text = |&cell: &Cell| match puzzle.clue(cell) {
        None if !has_lists => ".".to_owned(),
        _ => puzzle.candidates(cell).iter().map(|digit| alphabet.symbol(digit).to_string()).collect(),
    };
    let cells: Vec<String> = geometry.cells().iter().map(text).collect();
    let widest = |column| cells.iter().skip(column).step_by(size).map(String::len).max().unwrap_or(1);
    let number_width = if alphabet.symbols().is_none() && size > 9 { 2 } else { 1 };
    let widths: Vec<usize> = (0..size).map(|column| widest(column).max(number_width)).collect();
    let (height, width) = geometry.box_shape().map_or((size, size), |shape| (shape.rows(), shape.columns()));

    let dashes = |stack: &[usize]| "-".repeat(stack.iter().sum::<usize>() + stack.len() + 1) + "+";
    let rule = format!("+{}", widths.chunks(width).map(dashes).collect::<String>());
    let mut drawing = rule.clone();
    for (index, row) in cells.chunks(size).enumerate() {
        drawing += "\n|";
        for (column, (cell, &room)) in row.iter().zip(&widths).enumerate() {
            drawing += &if has_lists { format!(" {cell:<room$}") } else { format!(" {cell:>room$}") };
            drawing += if (column + 1).is_multiple_of(width) { " |" } else { "" };
        }
        if (index + 1).is_multiple_of(height) {
            drawing = drawing + "\n" + &rule;
        }
    }
    out.extend_from_slice(drawing.as_bytes());
}
