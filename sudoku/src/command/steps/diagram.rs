//! A position on a terminal, with a step's pattern in colour.

use std::fmt::Display;

use arcwise_sudoku::logic::Step;
use arcwise_sudoku::rules::Board;
use arcwise_sudoku::{Alphabet, Cell, Digit};

pub(super) const BOLD: &str = "1";
const FAINT: &str = "2";
/// Black on a colour reads as well on a light terminal as on a dark one.
const PLACED: &str = "30;42";
const REMOVED: &str = "9;97;41";
const PATTERN: &str = "30;46";
const FIN: &str = "30;43";

pub(super) fn paint(style: &str, text: impl Display) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

/// Without `shows_marks`, an open cell is a dot unless the step concerns it.
pub(super) fn diagram(board: &Board, alphabet: &Alphabet, step: &Step, shows_marks: bool) -> String {
    let geometry = board.geometry();
    let (rows, size) = (geometry.rows(), geometry.columns());
    let (high, wide) = geometry.box_shape().map_or((rows, size), |shape| (shape.rows(), shape.columns()));
    let place = |at: usize| geometry.cell(at / size, at % size);
    let shown = |cell| entry(board, alphabet, step, cell, shows_marks);
    let entries: Vec<_> = (0..rows * size).map(|at| place(at).map_or((String::new(), 0), shown)).collect();
    let label = |kind: char, line: usize| format!("{kind}{}", line + 1);
    let widths: Vec<_> = (0..size)
        .map(|column| {
            entries[column..]
                .iter()
                .step_by(size)
                .map(|entry| entry.1)
                .fold(label('c', column).len(), usize::max)
        })
        .collect();
    let line = |start: &str, bar: &str, entries: &[(String, usize)]| {
        let mut line = paint(FAINT, format_args!("{start:>4} "));
        for (column, (text, width)) in entries.iter().enumerate() {
            line += &format!(
                "{}{text}{} ",
                if column % wide == 0 { bar } else { "" },
                " ".repeat(widths[column] - width)
            );
        }
        format!("{line}{}\n", bar.trim_end())
    };
    let rule = |[left, middle, right]: [&str; 3]| {
        let spans: Vec<_> =
            widths.chunks(wide).map(|own| "─".repeat(own.iter().sum::<usize>() + wide + 1)).collect();
        format!("     {left}{}{right}\n", spans.join(middle))
    };
    let heads: Vec<_> =
        (0..size).map(|column| label('c', column)).map(|head| (paint(FAINT, &head), head.len())).collect();
    let mut picture = line("", "  ", &heads) + &rule(["┌", "┬", "┐"]);
    for (row, entries) in entries.chunks(size).enumerate() {
        if row > 0 && row % high == 0 {
            picture += &rule(["├", "┼", "┤"]);
        }
        picture += &line(&label('r', row), "│ ", entries);
    }
    picture + &rule(["└", "┴", "┘"]) + &legend(step)
}

/// What a cell shows, and how wide that is.
fn entry(board: &Board, alphabet: &Alphabet, step: &Step, cell: Cell, shows_marks: bool) -> (String, usize) {
    let style = |digit: Digit| match (cell, digit) {
        candidate if step.placement() == Some(candidate) => Some(PLACED),
        candidate if step.eliminations().contains(&candidate) => Some(REMOVED),
        candidate if step.proof().fins().contains(&candidate) => Some(FIN),
        candidate if step.pattern().contains(&candidate) => Some(PATTERN),
        _ if board.is_open(cell) => shows_marks.then_some(FAINT),
        _ => Some(if step.cells().any(|own| own == cell) { PATTERN } else { BOLD }),
    };
    let shown: Vec<_> = board
        .candidates(cell)
        .iter()
        .filter_map(|digit| Some((style(digit)?, alphabet.symbol(digit).to_string())))
        .collect();
    let Some(gaps) = shown.len().checked_sub(1) else { return (paint(FAINT, '.'), 1) };
    let gap = if *alphabet == Alphabet::NUMBERS { "," } else { "" };
    let width = shown.iter().map(|(_, symbol)| symbol.len()).sum::<usize>() + gaps * gap.len();
    (shown.iter().map(|(style, symbol)| paint(style, symbol)).collect::<Vec<_>>().join(gap), width)
}

fn legend(step: &Step) -> String {
    let keys = [
        (step.cells().any(|cell| step.placement().is_none_or(|placed| placed.0 != cell)), PATTERN, "pattern"),
        (!step.proof().fins().is_empty(), FIN, "exception"),
        (!step.eliminations().is_empty(), REMOVED, "removed"),
        (step.placement().is_some(), PLACED, "placed"),
    ];
    let keys: Vec<_> = keys
        .iter()
        .filter(|key| key.0)
        .map(|(_, style, name)| format!("{} {name}", paint(style, ' ')))
        .collect();
    format!("     {}\n", keys.join("  "))
}
