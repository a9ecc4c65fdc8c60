//! Hints, paths and ratings.

use arcwise_sudoku::draw::Picture;
use arcwise_sudoku::logic::{self, Explainer, Step};
use arcwise_sudoku::rules::{Board, Rating};
use arcwise_sudoku::{Cell, Digit, Puzzle};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{self, Fault, Result};

fn explainer(milliseconds: f64) -> Result<Explainer> {
    Ok(Explainer::with_solver(json::solver(milliseconds)?))
}

fn number(rating: Rating) -> f64 {
    f64::from(rating.tenths()) / 10.0
}

fn marks(puzzle: &Puzzle, board: &Board) -> String {
    json::per_cell(puzzle, |cell| json::digits(board.candidates(cell))).to_string()
}

/// Some steps, kept so that each can be drawn when it is wanted.
#[wasm_bindgen]
pub struct Path {
    puzzle: Puzzle,
    start: Board,
    steps: Vec<Step>,
}

#[wasm_bindgen]
impl Path {
    /// The steps from a position: one, those up to the next `digit`, or all to the `end`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        puzzle: &str,
        position: &str,
        reach: &str,
        rules: Option<String>,
        milliseconds: f64,
    ) -> Result<Self> {
        let (game, mut explainer) = (json::game(puzzle, position)?, explainer(milliseconds)?);
        if let Some(rules) = rules {
            explainer = explainer.rules(rules.parse()?);
        }
        let (position, all) = (game.position(), |path: logic::Path| path.steps().to_vec());
        let steps = match reach {
            "digit" => all(explainer.next_digit(&position)?),
            "end" => all(explainer.explain(&position)?),
            _ => Vec::from_iter(explainer.hint(&position)?),
        };
        Ok(Self { puzzle: game.puzzle().clone(), start: Board::new(&position), steps })
    }

    pub fn steps(&self) -> String {
        let candidate = |&(cell, digit): &(Cell, Digit)| json!({"cell": cell.index(), "digit": digit.get()});
        let step = |step: &Step| {
            json!({
                "rule": step.technique(),
                "title": step.title(),
                "rating": step.difficulty().map(|difficulty| number(difficulty.rating())),
                "text": step.text(),
                "nudge": step.nudge(),
                "place": step.placement().iter().map(candidate).collect::<Value>(),
                "eliminate": step.eliminations().iter().map(candidate).collect::<Value>(),
                "cells": json::indexes(step.cells()),
            })
        };
        self.steps.iter().map(step).collect::<Value>().to_string()
    }

    /// Each cell's candidates once so many steps are taken.
    pub fn candidates(&self, taken: usize) -> String {
        marks(&self.puzzle, &self.board(taken))
    }

    pub fn draw(&self, index: usize, is_bare: bool) -> Result<String> {
        let missing = || Fault::input(format!("there is no step {index} among {}", self.steps.len()));
        let picture =
            Picture::step(&self.puzzle, &self.board(index), self.steps.get(index).ok_or_else(missing)?);
        Ok(if is_bare { picture.bare() } else { picture }.svg())
    }

    fn board(&self, taken: usize) -> Board {
        let mut board = self.start.clone();
        self.steps.iter().take(taken).for_each(|step| step.apply(&mut board));
        board
    }
}

#[wasm_bindgen(js_name = pencilMarks)]
pub fn pencil_marks(puzzle: &str, position: &str) -> Result<String> {
    let position = json::game(puzzle, position)?.position();
    Ok(marks(&position, &Board::new(&position)))
}

#[wasm_bindgen]
pub fn mistakes(puzzle: &str, position: &str, milliseconds: f64) -> Result<String> {
    let mistakes = explainer(milliseconds)?.mistakes(&json::game(puzzle, position)?)?;
    let told = mistakes.iter().map(|own| json!({"cell": own.cell().index(), "entry": own.entry().map(Digit::get), "text": own.to_string()}));
    Ok(told.collect::<Value>().to_string())
}

#[wasm_bindgen]
pub fn rate(puzzle: &str, milliseconds: f64) -> Result<String> {
    let grade = explainer(milliseconds)?.rate(&puzzle.parse()?)?;
    let grade = json!({
        "rating": number(grade.rating()),
        "exact": !grade.is_lower_bound(),
        "level": grade.level().name(),
        "technique": grade.technique(),
    });
    Ok(grade.to_string())
}
