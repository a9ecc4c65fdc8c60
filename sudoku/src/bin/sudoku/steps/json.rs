//! Steps as one JSON object a puzzle. Rows, columns and digits count from 1.

use arcwise_sudoku::logic::Step;
use arcwise_sudoku::rules::{Difficulty, Link, Statement};
use arcwise_sudoku::{Cell, Digit, Puzzle};
use serde_json::{Value, json};

use crate::results::write_cells;

pub const INVALID: &str = r#"{"puzzle":null,"status":"invalid","steps":[]}"#;

pub fn object(puzzle: &Puzzle, status: &str, steps: &[Step]) -> Value {
    let steps: Vec<_> = steps.iter().map(|own| step(puzzle, own)).collect();
    let mut cells = Vec::new();
    write_cells(puzzle, &mut cells);
    let mut object = json!({"puzzle": String::from_utf8_lossy(&cells), "status": status});
    object["steps"] = steps.into();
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
