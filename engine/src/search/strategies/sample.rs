//! A solution drawn from a seed.

use crate::random::Random;
use crate::search::core::Core;
use crate::variables::IntVar;

/// Advises `core` to decide `vars` in a random order and with random values. If that proves hard,
/// the search goes by its conflicts as usual, but still leans towards random values.
pub(in crate::search) fn scatter(core: &mut Core, mut vars: Vec<IntVar>, seed: u64) {
    let mut random = Random::new(seed);
    for last in 1..vars.len() {
        vars.swap(last, random.below(last as u64 + 1) as usize);
    }
    core.ask(&[]);
    let domains = core.domains();
    let draw = |var| domains.min(var) + random.below(domains.max(var).abs_diff(domains.min(var)) + 1) as i64;
    core.guide().values = domains.all_vars().map(draw).map(Some).collect();
    core.open_with(vars, random);
}
