use arcwise_sudoku::{Answer, Cell, Contradiction, Puzzle, Slip, SolveError, Solver};
use serde_json::{Value, json};

use crate::command::file_type;
use crate::command::options::{InputOptions, RunOptions, TimeLimit};
use crate::command::results::MULTIPLE;
use crate::command::status::{Fatal, Status};
use crate::command::steps::json::cells_of;
use crate::command::stream::{self, Batch, Frame, Reply};

const IMPOSSIBLE: &str = "no solution";

#[derive(clap::Args)]
pub struct Check {
    /// How many of the likeliest slips to name; 0 for all
    #[arg(long, value_name = "N", default_value_t = 5)]
    limit: usize,

    /// The format to write [default: as -o ends, else text]
    #[arg(long, value_enum)]
    format: Option<Format>,

    #[command(flatten)]
    timeout: TimeLimit,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Sentences
    Text,
    /// An object for each puzzle, a line each
    Json,
}

#[derive(Default)]
struct Findings {
    status: &'static str,
    contradiction: Option<Contradiction>,
    slips: Vec<Slip>,
}

impl Check {
    pub fn run(self) -> Result<Status, Fatal> {
        let is_json = file_type::format(self.format, self.run.output.as_deref(), [("json", Format::Json)])?
            == Some(Format::Json);
        let (builder, most) = (self.timeout.builder(), if self.limit == 0 { usize::MAX } else { self.limit });
        let invalid = if is_json { r#"{"puzzle":null,"status":"invalid"}"# } else { "invalid" }.into();
        stream::run(&self.input, &self.run, Frame { invalid, ..Frame::default() }, move || {
            let mut solver = builder.build()?;
            Ok(move |batch: Batch<'_, '_>| {
                batch.answer(|puzzle, reply| {
                    let mut findings = Findings::default();
                    if let Err(error) = findings.fill(puzzle, &mut solver) {
                        let Some(word) = reply.stopped(error) else { return };
                        findings.status = if findings.status.is_empty() { word } else { findings.status };
                    }
                    if findings.status == IMPOSSIBLE {
                        reply.tally().status = reply.tally().status.max(Status::Unanswered);
                    }
                    if is_json {
                        reply.line(findings.json(puzzle, most))
                    } else {
                        findings.print(puzzle, most, reply)
                    }
                });
            })
        })
    }
}

impl Findings {
    /// What is found before the time runs out stays.
    fn fill(&mut self, puzzle: &Puzzle, solver: &mut Solver) -> Result<(), SolveError> {
        self.status = match solver.solve(puzzle)? {
            Answer::Unique(_) => "unique",
            Answer::Multiple(_) => MULTIPLE,
            Answer::Impossible => IMPOSSIBLE,
        };
        if self.status == IMPOSSIBLE {
            self.contradiction = solver.contradiction(puzzle)?;
        }
        self.slips = solver.slips(puzzle)?;
        Ok(())
    }

    fn print(&self, puzzle: &Puzzle, most: usize, reply: &mut Reply<'_, '_>) {
        reply.line(self.status);
        if let Some(Contradiction { clues, rules, .. }) = &self.contradiction {
            reply.line("  These cannot all hold:");
            rules.iter().for_each(|rule| reply.line(format_args!("    {}.", rule.text)));
            if !clues.is_empty() {
                reply.line(format_args!(
                    "    What is given in {}.",
                    Vec::from_iter(clues.iter().map(Cell::to_string)).join(", ")
                ));
            }
        }
        if !self.slips.is_empty() {
            let shown = self.slips.len().min(most);
            reply.line(format_args!(
                "  It has one solution if (the likeliest {shown} of {}):",
                self.slips.len()
            ));
            self.slips[..shown].iter().for_each(|slip| reply.line(format_args!("    {}", slip.text(puzzle))));
        }
    }

    fn json(&self, puzzle: &Puzzle, most: usize) -> Value {
        let places = |cells: &[Cell]| {
            Value::from_iter(cells.iter().map(|cell| json!([cell.row() + 1, cell.column() + 1])))
        };
        let contradiction = self.contradiction.as_ref().map(|Contradiction { clues, rules, .. }| {
            let rules = rules
                .iter()
                .map(|rule| json!({"name": rule.name, "text": rule.text, "cells": places(&rule.cells)}));
            json!({"clues": places(clues), "rules": Value::from_iter(rules)})
        });
        let slips = self
            .slips
            .iter()
            .take(most)
            .map(|slip| json!({"text": slip.text(puzzle), "puzzle": cells_of(&slip.mend(puzzle))}));
        json!({"puzzle": cells_of(puzzle), "status": self.status, "contradiction": contradiction, "slips": Value::from_iter(slips)})
    }
}
