//! A search that is shown an event at a time.

mod problem;
mod recorder;

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, channel};

use arcwise::{Inference, IntVar, Progress, Search, Solver, Statistics, Task};
use arcwise_sudoku::rules::Rules;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::Result;
use problem::Problem;
use recorder::{Decision, Recorder};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Subject {
    Queens(i64),
    Puzzle(String),
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Level {
    Backtrack,
    ForwardChecking,
    MacBinary,
    #[default]
    Mac,
    Probing,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Order {
    Input,
    #[default]
    SmallestDomain,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    strategy: Level,
    order: Order,
    rules: Vec<String>,
}

enum Event {
    Decided(Decision),
    DeadEnd,
    Solved(Vec<u64>),
    Impossible,
}

#[wasm_bindgen]
pub struct Watch {
    task: Task,
    vars: Vec<IntVar>,
    decisions: Receiver<Decision>,
    ahead: VecDeque<(Event, Statistics)>,
    /// The last event, and the domains and the decision that it shows.
    event: &'static str,
    shown: Decision,
    statistics: Statistics,
}

#[wasm_bindgen]
impl Watch {
    #[wasm_bindgen(constructor)]
    pub fn new(subject: &str, settings: &str) -> Result<Self> {
        let Settings { strategy, order, rules } = serde_json::from_str(settings)?;
        let (inference, is_global) = match strategy {
            Level::Backtrack => (Inference::Backtrack, false),
            Level::ForwardChecking => (Inference::ForwardChecking, false),
            Level::MacBinary => (Inference::Mac, false),
            Level::Mac => (Inference::Mac, true),
            Level::Probing => (Inference::Probing, true),
        };
        let rules = if rules.is_empty() { Rules::none() } else { rules.join(",").parse()? };
        let Problem { model, vars, givens } = match serde_json::from_str(subject)? {
            Subject::Queens(count) => Problem::queens(count, is_global)?,
            Subject::Puzzle(text) => Problem::sudoku(&text.parse()?, is_global, &rules),
        };
        let (sender, decisions) = channel();
        let recorder = Recorder::new(&vars, order == Order::SmallestDomain, sender);
        let mut solver = Solver::new(&model, &Search::new().inference(inference).branch(recorder))?;
        solver.assume(givens)?;
        let task = solver.into_solutions();
        let (shown, statistics) =
            (Decision { domains: Vec::new(), variable: 0, value: 0, depth: 0 }, task.statistics());
        Ok(Self { task, vars, decisions, ahead: VecDeque::new(), event: "start", shown, statistics })
    }

    /// Goes on to the next event. False if the search is over.
    pub fn step(&mut self) -> Result<bool> {
        if matches!(self.event, "solved" | "no solution") {
            return Ok(false);
        }
        let event;
        (event, self.statistics) = self.next()?;
        self.event = match event {
            Event::Decided(decision) => {
                self.shown = decision;
                if self.shown.domains[self.shown.variable].is_power_of_two() { "forced" } else { "guess" }
            }
            Event::DeadEnd if matches!(self.event, "guess" | "forced") => "dead end",
            Event::DeadEnd => "backtrack",
            Event::Solved(domains) => {
                self.shown.domains = domains;
                "solved"
            }
            Event::Impossible => "no solution",
        };
        Ok(true)
    }

    pub fn frame(&self) -> String {
        let values = |&word: &u64| (1..=64).filter(|value| word >> (value - 1) & 1 == 1).collect::<Value>();
        let Decision { domains, variable, value, depth } = &self.shown;
        let Statistics { nodes, guesses, failures, work, .. } = self.statistics;
        let decision = json!({"variable": variable, "value": value});
        let frame = json!({
            "event": self.event,
            "domains": domains.iter().map(values).collect::<Value>(),
            "decision": matches!(self.event, "guess" | "forced" | "dead end").then_some(decision),
            "depth": depth,
            "statistics": {"nodes": nodes, "guesses": guesses, "failures": failures, "work": work},
        });
        frame.to_string()
    }

    /// The search runs in its smallest slices, so that dead ends and decisions are seen in their order.
    fn next(&mut self) -> Result<(Event, Statistics)> {
        loop {
            if let Some(next) = self.ahead.pop_front() {
                return Ok(next);
            }
            let (before, progress) = (self.task.statistics().failures, self.task.run(1)?);
            let now = self.task.statistics();
            let end = match progress {
                Progress::Finished => Some(Event::Impossible),
                Progress::Found(found) => {
                    Some(Event::Solved(self.vars.iter().map(|&var| 1 << (found.value(var) - 1)).collect()))
                }
                _ => None,
            };
            let events = self
                .decisions
                .try_iter()
                .map(Event::Decided)
                .chain((before..now.failures).map(|_| Event::DeadEnd));
            self.ahead.extend(events.chain(end).map(|event| (event, now)));
        }
    }
}
