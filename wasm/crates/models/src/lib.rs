//! Saved models for JavaScript. It is a module of its own, as it needs every constraint.

use arcwise::{IntVar, Model, Progress, Task};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// The work of a few milliseconds.
const SLICE: u64 = 1 << 18;

fn thrown(message: impl ToString) -> String {
    json!({"kind": "input", "message": message.to_string()}).to_string()
}

#[wasm_bindgen]
pub struct Search {
    task: Task,
    names: Vec<(String, IntVar)>,
}

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(model: &str) -> Result<Self, String> {
        let model = Model::from_json(model.trim_start_matches('\u{feff}'))
            .map_err(|error| thrown(error.message()))?;
        let task = model.solver().map_err(|error| thrown(error.message()))?.into_solutions();
        Ok(Self { task, names: model.named_vars().map(|(name, var)| (name.into(), var)).collect() })
    }

    /// Works for a moment. Returns a solution, `null` at the end, or nothing yet. Numbers are strings, as
    /// JavaScript's would round them.
    pub fn run(&mut self) -> Result<Option<String>, String> {
        let found = match self.task.run(SLICE).map_err(thrown)? {
            Progress::Finished => return Ok(Some(Value::Null.to_string())),
            Progress::Found(found) => found,
            _ => return Ok(None),
        };
        let solution = json!({
            "values": found.assignment().map(|(_, value)| value.to_string()).collect::<Value>(),
            "named": self.names.iter().map(|(name, var)| json!([name, found.value(*var).to_string()])).collect::<Value>(),
            "objectives": found.objectives().iter().map(i64::to_string).collect::<Value>(),
        });
        Ok(Some(solution.to_string()))
    }

    pub fn found(&self) -> f64 {
        self.task.found() as f64
    }

    pub fn nodes(&self) -> f64 {
        self.task.statistics().nodes as f64
    }
}
