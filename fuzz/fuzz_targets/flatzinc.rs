//! Any bytes are accepted as FlatZinc or refused: reading, bounding and translating never panic.

#![no_main]
#![expect(dead_code, unused_imports, reason = "the search, which uses the rest, is left out")]

// The program has no library, so its modules are compiled here again.
#[path = "../../flatzinc/src/error.rs"]
mod error;
#[path = "../../flatzinc/src/problem/mod.rs"]
mod problem;
#[path = "../../flatzinc/src/range/mod.rs"]
mod range;
#[path = "../../flatzinc/src/read/mod.rs"]
mod read;
#[path = "../../flatzinc/src/translate/mod.rs"]
mod translate;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let source = String::from_utf8_lossy(data);
    let checked = read::read(&source).and_then(|(mut problem, _)| match range::bound(&mut problem) {
        Ok(_) => translate::translate(problem, false).map(drop),
        Err(_) => Ok(()),
    });
    if let Err(note) = checked {
        note.located(&source, "error");
    }
});
