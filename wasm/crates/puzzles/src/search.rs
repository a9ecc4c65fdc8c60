//! Solving and counting, in slices.

use std::cell::RefCell;

use arcwise_sudoku::{Count, Progress, Puzzle, Solution, Solver, Task};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{self, Result};

/// The milliseconds for which the kernel, which cannot pause, has a classic puzzle before the engine takes over.
const KERNEL_TIME: f64 = 100.0;
/// A slice is so many runs, each of which ends at a solution or after so much work: a few milliseconds in all.
const RUNS: usize = 16;
const WORK: u64 = 1 << 15;

thread_local! {
    static KERNEL: RefCell<Solver> = RefCell::new(json::solver(KERNEL_TIME).unwrap_or_else(|_| Solver::new()));
}

#[wasm_bindgen]
pub struct Search {
    puzzle: Puzzle,
    limit: u64,
    task: Option<Task>,
    first: Option<Solution>,
}

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &str, limit: f64) -> Result<Self> {
        Ok(Self { puzzle: puzzle.parse()?, limit: limit as u64, task: None, first: None })
    }

    /// Works for a moment, and returns the result once there is one.
    pub fn run(&mut self) -> Result<Option<String>> {
        let task = match &mut self.task {
            Some(task) => task,
            None => {
                if self.puzzle.geometry().is_classic() && !self.puzzle.has_variants() {
                    let outcome =
                        KERNEL.with_borrow_mut(|solver| solver.search(&self.puzzle, Some(self.limit)));
                    if let Ok(count) = outcome.count {
                        self.first = outcome.solution;
                        return Ok(Some(self.result(count)));
                    }
                }
                self.task.insert(Solver::new().task(&self.puzzle)?)
            }
        };
        for _ in 0..RUNS {
            let count = match task.run(WORK)? {
                Progress::Finished => Count::Exactly(task.found()),
                Progress::Found(solution) => {
                    self.first.get_or_insert(solution);
                    if task.found() < self.limit {
                        continue;
                    }
                    Count::AtLeast(task.found())
                }
                _ => continue,
            };
            return Ok(Some(self.result(count)));
        }
        Ok(None)
    }

    pub fn found(&self) -> f64 {
        self.task.as_ref().map_or(0, Task::found) as f64
    }

    pub fn nodes(&self) -> f64 {
        self.task.as_ref().map_or(0, |task| task.statistics().nodes) as f64
    }

    fn result(&self, count: Count) -> String {
        let solution = self.first.as_ref().map(Solution::to_string);
        json!({"count": count.found(), "exact": matches!(count, Count::Exactly(_)), "solution": solution})
            .to_string()
    }

    pub fn digits(&self) -> Option<Vec<u8>> {
        self.first.as_ref().map(|solution| solution.values().to_vec())
    }
}

#[wasm_bindgen]
pub fn candidates(puzzle: &str, milliseconds: f64) -> Result<String> {
    let marks = json::solver(milliseconds)?.candidates(&puzzle.parse()?)?;
    Ok(json!(marks.map(|marks| json::per_cell(&marks, |cell| json::digits(marks.candidates(cell)))))
        .to_string())
}

#[wasm_bindgen]
pub fn contradiction(puzzle: &str, milliseconds: f64) -> Result<String> {
    let found = json::solver(milliseconds)?.contradiction(&puzzle.parse()?)?.map(|found| {
        let rules = found
            .rules
            .into_iter()
            .map(|rule| json!({"name": rule.name, "text": rule.text, "cells": json::indexes(rule.cells)}));
        json!({"clues": json::indexes(found.clues), "rules": Vec::from_iter(rules)})
    });
    Ok(json!(found).to_string())
}

#[wasm_bindgen]
pub fn slips(puzzle: &str, milliseconds: f64) -> Result<String> {
    let puzzle: Puzzle = puzzle.parse()?;
    let slips = json::solver(milliseconds)?.slips(&puzzle)?.into_iter();
    let told =
        slips.map(|slip| Ok(json!({"text": slip.text(&puzzle), "puzzle": slip.mend(&puzzle).line()?})));
    Ok(json!(told.collect::<Result<Vec<_>>>()?).to_string())
}
