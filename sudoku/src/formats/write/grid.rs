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
    let texts: Vec<String> = geometry.cells().iter().map(text).collect();
    let mut widths = vec![if alphabet.symbols().is_none() && size > 9 { 2 } else { 1 }; geometry.columns()];
    for (cell, text) in geometry.cells().iter().zip(&texts) {
        widths[cell.column()] = widths[cell.column()].max(text.len());
    }
    let whole = (geometry.rows(), geometry.columns());
    let (height, width) = geometry.box_shape().map_or(whole, |shape| (shape.rows(), shape.columns()));
    let room = |stack: usize| widths[stack * width..][..width].iter().sum::<usize>() + width + 1;
    // A line with a `joint` round each stack that `is_there`, and with spaces for the others.
    let mut line = |joint: char, is_there: &dyn Fn(usize) -> bool, inside: &dyn Fn(usize) -> String| {
        let mut text = String::new();
        for stack in 0..=widths.len() / width {
            text.push(if is_there(stack) || stack > 0 && is_there(stack - 1) { joint } else { ' ' });
            if stack < widths.len() / width {
                text += &if is_there(stack) { inside(stack) } else { " ".repeat(room(stack)) };
            }
        }
        out.extend(text.trim_end().bytes().chain(*b"\n"));
    };
    for row in 0..=geometry.rows() {
        let has = |row: usize, stack: usize| geometry.cell(row, stack * width).is_some();
        if row.is_multiple_of(height) {
            line('+', &|stack| has(row, stack) || has(row.wrapping_sub(1), stack), &|stack| {
                "-".repeat(room(stack))
            });
        }
        let padded = |cell: Cell| match (&texts[cell.index()], widths[cell.column()]) {
            (text, room) if has_lists => format!(" {text:<room$}"),
            (text, room) => format!(" {text:>room$}"),
        };
        let cells = |stack: usize| {
            (0..width).flat_map(|at| geometry.cell(row, stack * width + at)).map(padded).collect::<String>()
                + " "
        };
        if row < geometry.rows() {
            line('|', &|stack| has(row, stack), &cells);
        }
    }
    out.pop();
}
