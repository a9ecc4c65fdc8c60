//! Any text loads as a model or is refused. A model saves and loads again, and its solution breaks nothing.

#![no_main]

use arcwise::{Limits, Model};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(model) = Model::from_json(text) else { return };
    let saved = model.to_json().unwrap();
    assert_eq!(Model::from_json(&saved).unwrap().to_json().unwrap(), saved);

    let Ok(mut solver) = model.solver() else { return };
    solver.set_limits(Limits::new().work(20_000));
    if let Ok(Some(solution)) = solver.solve() {
        let values = model.variables().map(|var| (var, solution.value(var)));
        assert_eq!(model.breaches(values).unwrap().first().map(|breach| breach.message()), None);
    }
});
