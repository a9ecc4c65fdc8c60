//! Steps as one JSON object a puzzle. Rows, columns and digits count from 1.

use arcwise_sudoku::logic::{Mistake, Step};
use arcwise_sudoku::rules::{Difficulty, Link, Statement};
use arcwise_sudoku::{Cell, Digit, Puzzle};
use serde_json::{Value, json};

use crate::command::results::write_cells;

pub const INVALID: &str = r#"{"puzzle":null,"status":"invalid","steps":[]}"#;

pub fn object(puzzle: &Puzzle, status: &str, steps: &[Step]) -> Value {
    let steps: Vec<_> = steps.iter().map(|own| step(puzzle, own)).collect();
    let mut object = json!({"puzzle": cells_of(puzzle), "status": status});
    object["steps"] = steps.into();
    object
}

pub fn cells_of(puzzle: &Puzzle) -> String {
    let mut cells = Vec::new();
    write_cells(puzzle, &mut cells);
    String::from_utf8_lossy(&cells).into()
}

pub fn with_mistakes(mut object: Value, mistakes: &[Mistake]) -> Value {
    let mistake = |mistake: &Mistake| {
        let (cell, entry) = (mistake.cell(), mistake.entry().map(Digit::get));
        json!({"cell": [cell.row() + 1, cell.column() + 1], "entry": entry, "text": mistake.to_string()})
    };
    if !mistakes.is_empty() {
        object["mistakes"] = mistakes.iter().map(mistake).collect();
    }
    object
}

fn step(puzzle: &Puzzle, step: &Step) -> Value {
    let names = |houses: &[usize]| -> Value {
        houses.iter().map(|&house| puzzle.geometry().houses()[house].to_string()).collect()
    };
    json!({
        "rule": step.technique(),
        "rating": step.difficulty().map(|difficulty| f64::from(difficulty.rating().tenths()) / 10.0),
        "rated": matches!(step.difficulty(), Some(Difficulty::Rated(_))),
        "place": candidates(step.placement().as_slice()),
        "eliminate": candidates(step.eliminations()),
        "text": step.text(),
        "nudge": step.nudge(),
        "cells": step.cells().map(|cell| [cell.row() + 1, cell.column() + 1]).collect::<Vec<_>>(),
        "pattern": candidates(step.pattern()),
        "fins": candidates(step.proof().fins()),
        "houses": names(&step.houses()),
        "covers": names(step.proof().covers()),
        "links": step.proof().links().iter().map(link).collect::<Value>(),
    })
}

fn candidate(cell: Cell, digit: Digit) -> [usize; 3] {
    [cell.row() + 1, cell.column() + 1, digit.get().into()]
}

fn candidates(candidates: &[(Cell, Digit)]) -> Vec<[usize; 3]> {
    candidates.iter().map(|&(cell, digit)| candidate(cell, digit)).collect()
}

fn link(link: &Link) -> Value {
    let end = |statement: Statement| candidate(statement.cell, statement.digit);
    json!({"from": end(link.from), "to": end(link.to), "strong": link.is_strong()})
}
