//! Reading, writing and drawing.

use arcwise_sudoku::draw::Picture;
use arcwise_sudoku::rules::Board;
use arcwise_sudoku::variants::Preset;
use arcwise_sudoku::{Digit, Format, Puzzle, ReadOptions, Reader, Record, Solution};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{self, Fault, Result};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Reading {
    format: Option<String>,
    r#box: Option<String>,
    alphabet: Option<String>,
    variants: Vec<String>,
    ignore_drawings: bool,
    limit: Option<usize>,
}

#[wasm_bindgen]
pub fn read(input: &[u8], options: &str) -> Result<String> {
    let wanted: Reading = serde_json::from_str(options)?;
    let mut options = ReadOptions::default().await_progress(true).ignore_drawings(wanted.ignore_drawings);
    if let Some(format) = wanted.format {
        options = options.format(format.parse()?);
    }
    if let Some(shape) = wanted.r#box {
        options = options.box_shape(shape.parse()?);
    }
    if let Some(alphabet) = wanted.alphabet {
        options = options.alphabet(alphabet.parse()?);
    }
    for name in wanted.variants {
        options = options.variant(name.parse::<Preset>()?);
    }
    let entry = |record: Record| -> Result<Value> {
        let puzzle = record.game().map_or(&record.puzzle, |game| game.puzzle());
        Ok(json!({
            "puzzle": puzzle.line()?,
            "title": puzzle.title(),
            "position": record.game().map(json::position),
            "line": record.location.line,
            "warning": record.warning,
        }))
    };
    let records = Reader::with_options(input, options).take(wanted.limit.unwrap_or(usize::MAX));
    let entries = records
        .map(|record| entry(record?))
        .map(|entry| entry.unwrap_or_else(|fault| json!({"error": fault.0})));
    Ok(entries.collect::<Value>().to_string())
}

#[wasm_bindgen]
pub fn write(puzzle: &str, format: &str, notes: &str) -> Result<String> {
    let notes: Value = serde_json::from_str(notes)?;
    let given = |key: &str| notes[key].as_str().filter(|own| !own.is_empty()).into_iter();
    let puzzle = given("title").fold(puzzle.parse()?, Puzzle::with_title);
    let puzzle = given("author").fold(puzzle, Puzzle::with_author);
    let puzzle = given("ruleset").fold(puzzle, Puzzle::with_ruleset);
    Ok(match format {
        "line" => puzzle.line()?,
        "f-puzzles" => puzzle.fpuzzles_link()?,
        "sudokupad" => puzzle.sudokupad_link()?,
        "iss" => puzzle.iss_link()?,
        "iss-text" => puzzle.iss_text()?,
        "csv" => format!("{}{}\n", Format::Csv.header(), puzzle.line()?),
        _ => format.parse::<Format>()?.text(&puzzle)?,
    })
}

#[wasm_bindgen]
pub fn describe(puzzle: &str) -> Result<String> {
    let puzzle: Puzzle = puzzle.parse()?;
    let (geometry, picture) = (puzzle.geometry(), Picture::blank(&puzzle).bare());
    let cell = |cell| {
        let (clue, allowed) = (puzzle.clue(cell), puzzle.candidates(cell));
        json!({
            "row": cell.row() + 1,
            "column": cell.column() + 1,
            "clue": clue.map_or(0, Digit::get),
            "allowed": (clue.is_none() && allowed != geometry.digits()).then(|| json::digits(allowed)),
            "peers": json::indexes(geometry.peers(cell).iter().copied()),
        })
    };
    let description = json!({
        "rows": geometry.rows(),
        "columns": geometry.columns(),
        "symbols": geometry.digits().iter().map(|digit| puzzle.alphabet().symbol(digit).to_string()).collect::<Value>(),
        "lowest": geometry.numbers().start(),
        "cells": json::per_cell(&puzzle, cell),
        "rules": picture.rules().map(|(text, sample)| json!({"text": text, "sample": sample})).collect::<Value>(),
        "svg": picture.svg(),
        "title": puzzle.title(),
        "author": puzzle.author(),
        "ruleset": puzzle.ruleset(),
    });
    Ok(description.to_string())
}

#[wasm_bindgen]
pub fn draw(puzzle: &str, solution: Option<Vec<u8>>, candidates: bool, title: &str) -> Result<String> {
    let puzzle: Puzzle = puzzle.parse()?;
    let picture = match solution {
        Some(values) => {
            let solution = Solution::verify(&puzzle, &values);
            Picture::solution(
                &puzzle,
                &solution.ok_or_else(|| Fault::input("that is no solution of this puzzle"))?,
            )
        }
        None if candidates => Picture::position(&puzzle, &Board::new(&puzzle)),
        None => Picture::puzzle(&puzzle),
    };
    Ok(picture.title(title).svg())
}
