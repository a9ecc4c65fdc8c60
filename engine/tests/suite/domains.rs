//! Domains of every width, behind views, against an ordered set.

use std::collections::BTreeSet;

use arcwise::{
    Conflict, Domains, Event, Inference, IntVar, Model, Propagator, Search, Setup, Solver, Status,
    TrailedSlice,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// An operation, the rank of a value that it is about, and a mask.
type Step = (u8, usize, u64);

/// Applies the steps to the engine's domain and to a set, and compares every read.
#[derive(Clone)]
struct Mirror {
    var: IntVar,
    values: BTreeSet<i64>,
    steps: Vec<Step>,
}

impl Propagator for Mirror {
    fn attach(&mut self, setup: &mut Setup) {
        setup.declare(self.var);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let (var, probes) =
            (self.var, Vec::from_iter(self.values.iter().flat_map(|value| value - 1..=value + 1)));
        for &(operation, rank, mask) in &self.steps {
            let at = probes[rank % probes.len()];
            let masked = |value: i64| (at..at + 64).contains(&value) && mask >> (value - at) & 1 == 1;
            let (outcome, keep): (_, &dyn Fn(i64) -> bool) = match operation {
                0 => (domains.set_min(var, at), &|value| value >= at),
                1 => (domains.set_max(var, at), &|value| value <= at),
                2 => (domains.fix(var, at), &|value| value == at),
                3 => (domains.intersect_word(var, at, mask), &masked),
                4..8 => (domains.remove_word(var, at, mask), &|value| !masked(value)),
                _ => (domains.remove(var, at), &|value| value != at),
            };
            let size = self.values.len();
            self.values.retain(|&value| keep(value));
            let values = &self.values;
            assert_eq!(outcome, if values.is_empty() { Err(Conflict) } else { Ok(values.len() < size) });
            outcome?;
            assert_eq!(BTreeSet::from_iter(domains.values(var)), *values);
            assert_eq!((Some(&domains.min(var)), Some(&domains.max(var))), (values.first(), values.last()));
            assert_eq!(domains.size(var), values.len() as u64);
            for &probe in probes.iter().step_by(7).chain(&[i64::MIN, i64::MAX - 64]) {
                assert_eq!(domains.contains(var, probe), values.contains(&probe));
                assert_eq!(domains.is_true(var.at_most(probe)), values.iter().all(|&value| value <= probe));
                assert_eq!(domains.next_value(var, probe), values.range(probe..).next().copied());
                let word = values.range(probe..probe + 64).fold(0, |word, value| word | 1 << (value - probe));
                assert_eq!(domains.word(var, probe), word);
            }
        }
        Ok(Status::Entailed)
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_read_matches_a_set(
        runs in prop::collection::vec((-20..20_i64, 0..12_i64), 1..8),
        spread in prop::sample::select(vec![1, 9, 150, 1 << 56]),
        (offset, negated) in (-100..100_i64, any::<bool>()),
        steps in prop::collection::vec((0..24_u8, any::<usize>(), any::<u64>()), 1..20),
    ) {
        let raw: BTreeSet<i64> = runs.iter().flat_map(|&(start, more)| start * spread..=start * spread + more).collect();
        let mut model = Model::new();
        let var = model.int_var(Vec::from_iter(raw.clone()));
        let var = if negated { offset - var } else { var + offset };
        let values = raw.iter().map(|value| if negated { offset - value } else { value + offset }).collect();
        model.post(Mirror { var, values, steps });
        // A listing is not checked, which would run the steps again on fixed domains.
        model.solver()?.solutions().next().transpose()?;
    }
}

#[test]
fn holes_in_the_widest_domain_are_exact() {
    let mut model = Model::new();
    let x = model.int_var(IntVar::MIN..=IntVar::MAX);
    model.post(x.is_not(IntVar::MAX - 1));
    let mut solver = model.solver().unwrap();
    solver.assume([x.is_not(IntVar::MAX - 3), x.at_least(IntVar::MAX - 4)]).unwrap();
    let below_max: Vec<_> = solver.solutions().map(|found| IntVar::MAX - found.unwrap()[x]).collect();
    assert_eq!(below_max, [4, 2, 0]);
    solver.assume([x.at_least(IntVar::MAX - 4)]).unwrap();
    assert_eq!(solver.count().exact(), Ok(4));
}

/// No value is taken twice. It adds up in a slice what it has seen, so it needs the slice restored.
#[derive(Clone)]
struct Tally {
    vars: Vec<IntVar>,
    /// Per variable, the bit of its value once that is counted.
    counted: TrailedSlice,
}

impl Propagator for Tally {
    fn attach(&mut self, setup: &mut Setup) {
        self.vars.iter().for_each(|&var| setup.watch(var, Event::Fixed));
        self.counted = setup.trailed_slice(&vec![0; self.vars.len()]);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        for (place, &var) in self.vars.iter().enumerate() {
            if let (Some(value), 0) = (domains.value(var), domains.slice(self.counted)[place]) {
                if domains.slice(self.counted).contains(&(1 << value)) {
                    return Err(Conflict);
                }
                domains.slice_mut(self.counted)[place] = 1 << value;
            }
        }
        Ok(Status::Fixpoint)
    }
}

#[test]
fn backtracking_restores_slices() {
    for inference in [Inference::Mac, Inference::Probing, Inference::Learning] {
        let mut model = Model::new();
        let vars = model.int_vars(7, 0..=3);
        for group in [&vars[..4], &vars[3..]] {
            model.post(Tally { vars: group.to_vec(), counted: TrailedSlice::default() });
        }
        let mut solver = Solver::new(&model, &Search::new().inference(inference)).unwrap();
        assert_eq!([solver.count().exact(), solver.count().exact()], [Ok(24 * 6); 2]);
    }
}
