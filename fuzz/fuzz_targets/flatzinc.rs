//! Any bytes are accepted as FlatZinc or refused: reading, presolving and translating never panic.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = arcwise_flatzinc::check(data);
});
