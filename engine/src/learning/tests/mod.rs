//! The clause database and the learner against brute force, with all that is rare made frequent:
//! reductions, pauses, suspensions and growth.

mod problem;

use problem::Problem;

use super::Learner;
use crate::domains::{Domains, Position, Shape};
use crate::propagation::{Halt, Inference, Network, NetworkBuilder, Stopped};
use crate::random::Random;
use crate::variables::{Atom, IntSet};

const SEEDS: u64 = 300;

fn decision(domains: &Domains, random: &mut Random) -> Option<Atom> {
    let open = Vec::from_iter(domains.all_vars().filter(|&var| !domains.is_fixed(var)));
    let var = (!open.is_empty()).then(|| random.pick(&open))?;
    let value = random.pick(&Vec::from_iter(domains.values(var).skip(1)));
    Some(random.pick(&[var.is(value), var.is_not(value), var.at_least(value), !var.at_least(value)]))
}

fn values(domains: &Domains) -> Vec<i64> {
    domains.all_vars().map(|var| domains.min(var)).collect()
}

/// Runs `step` to its end, in slices of `slice` units of work.
fn in_slices<T>(
    network: &mut Network,
    slice: Option<u64>,
    mut step: impl FnMut(&mut Network) -> Result<T, Halt>,
) -> bool {
    loop {
        network.interrupt.limit_work(slice.map(|slice| network.interrupt.work() + slice));
        match step(network) {
            Err(Halt::Stopped(stopped)) => assert_eq!(stopped, Stopped::WorkLimit),
            outcome => return outcome.is_ok(),
        }
    }
}

/// The solutions that a search without learning finds.
fn list(network: &mut Network, slice: Option<u64>, random: &mut Random) -> Vec<Vec<i64>> {
    if !in_slices(network, slice, Network::propagate) {
        return Vec::new();
    }
    let Some(atom) = decision(&network.domains, random) else { return vec![values(&network.domains)] };
    let (level, mut found) = (network.domains.level(), Vec::new());
    for atom in [atom, !atom] {
        network.domains.push_level();
        network.domains.enforce(atom).unwrap();
        found.extend(list(network, slice, random));
        network.pop_to(level);
    }
    found.sort();
    found
}

/// A solution that a learning search finds. It reduces the nogoods every few conflicts.
fn solve(
    learner: &mut Learner,
    network: &mut Network,
    slice: Option<u64>,
    random: &mut Random,
) -> Option<Vec<i64>> {
    loop {
        if !in_slices(network, slice, |network| learner.propagate(network)) {
            learner.learn(network).ok()?;
            if random.one_in(3) {
                learner.reduction.reduce(3, network, &mut learner.choice);
                learner.choice.retain(&network.clauses.free_literals(&network.domains));
            }
            continue;
        }
        let active = learner.most_active(network).filter(|_| random.one_in(2));
        let Some(atom) = active.or_else(|| decision(&network.domains, random)) else {
            let solution = values(&network.domains);
            learner.backjump(network, learner.root);
            return Some(solution);
        };
        assert!(!network.domains.is_true(atom));
        learner.decide(network, atom).unwrap();
    }
}

/// A problem and its network, unless that was refuted as it was built.
fn built(seed: u64, inference: Inference, combinations: u64) -> (Problem, Option<Network>) {
    let (mut problem, mut builder) =
        (Problem::new(seed.is_multiple_of(2)), NetworkBuilder::new(Domains::new(), inference, false));
    problem.grow(&mut builder, combinations, &mut Random::new(seed));
    let network = (!builder.refuted).then(|| builder.build());
    let network = network.and_then(|mut network| {
        network.wake_all();
        network.propagate().ok().map(|()| network)
    });
    assert!(network.is_some() || problem.solutions.is_empty(), "seed {seed}");
    (problem, network)
}

#[test]
fn the_database_has_the_fixpoints_and_degrees_of_plain_checks() {
    for seed in 0..SEEDS {
        let [(problem, Some(mut stored)), (_, Some(mut scanned))] =
            [Inference::Mac, Inference::Backtrack].map(|inference| built(seed, inference, 1 << 11))
        else {
            continue;
        };
        let open = Vec::from_iter(stored.domains.all_vars().filter(|&var| !stored.domains.is_fixed(var)));
        for var in open {
            assert_eq!(stored.degree(var.index()), scanned.degree(var.index()), "seed {seed}");
        }
        let mut random = Random::new(seed);
        assert_eq!(list(&mut stored, None, &mut random), problem.solutions, "seed {seed}");
        while let Some(atom) = decision(&stored.domains, &mut random) {
            let [first, second] = [&mut stored, &mut scanned].map(|network| {
                let own = Atom::new(
                    network.domains.var(atom.index()).model(),
                    atom.index(),
                    atom.relation(),
                    atom.value,
                );
                network.domains.push_level();
                network.domains.enforce(own).unwrap();
                let outcome = network.propagate().ok();
                outcome.map(|()| {
                    Vec::from_iter(network.domains.all_vars().map(|var| network.domains.to_set(var)))
                })
            });
            assert_eq!(first, second, "seed {seed}");
            if first.is_none() {
                break;
            }
        }
    }
}

/// Lists the solutions of a problem that grows, each time ruling out the last by a new clause.
/// Returns them in their order, with the work that it took.
fn session(seed: u64, slice: Option<u64>) -> Option<(Vec<Vec<i64>>, u64)> {
    let (mut problem, network) = built(seed, Inference::Learning, 1 << 11);
    let (mut network, mut learner, mut random, mut found) =
        (network?, Learner::default(), Random::new(seed), Vec::new());
    learner.begin(&mut network);
    while let Some(solution) = solve(&mut learner, &mut network, slice, &mut random) {
        assert!(problem.solutions.contains(&solution), "seed {seed}");
        if random.one_in(8) {
            learner.suspend(&mut network);
            assert_eq!(list(&mut network, slice, &mut random), problem.solutions, "seed {seed}");
            learner.resume(&mut network);
        }
        problem.solutions.retain(|other| *other != solution);
        let mut builder = NetworkBuilder::reopen(network, Inference::Learning);
        builder.clause(&Vec::from_iter(
            problem.vars.iter().zip(&solution).map(|((var, _), &value)| var.is_not(value)),
        ));
        if found.len() < 6 && random.one_in(2) {
            problem.grow(&mut builder, 1 << 5, &mut random);
        }
        found.push(solution);
        let refuted = builder.refuted;
        network = builder.build();
        if refuted {
            break;
        }
    }
    assert_eq!(problem.solutions, [[0; 0]; 0], "seed {seed}");
    Some((found, network.interrupt.work()))
}

#[test]
fn a_network_that_grows_keeps_its_nogoods_and_loses_no_solution() {
    let found: usize = (0..SEEDS).filter_map(|seed| session(seed, None)).map(|(found, _)| found.len()).sum();
    assert!(found > 1_000);
}

#[test]
fn pauses_change_neither_the_search_nor_its_count_of_work() {
    for seed in 0..SEEDS / 3 {
        assert_eq!(session(seed, Some(1 + seed % 20)), session(seed, None), "seed {seed}");
    }
}

#[test]
fn nogoods_go_with_the_assumptions_of_their_root() {
    for seed in 0..SEEDS {
        let (problem, Some(mut network)) = built(seed, Inference::Learning, 1 << 11) else { continue };
        let (mut learner, mut random) = (Learner::default(), Random::new(seed));
        for _ in 0..6 {
            network.start_afresh();
            network.domains.push_level();
            let assumed = problem.atom(&mut random);
            let is_possible = network.domains.enforce(assumed).is_ok() && network.propagate().is_ok();
            let solution = is_possible.then(|| {
                learner.begin(&mut network);
                solve(&mut learner, &mut network, None, &mut random)
            });
            let mut allowed =
                problem.solutions.iter().filter(|tuple| assumed.holds_for(tuple[assumed.index()]));
            match solution.flatten() {
                Some(solution) => assert!(allowed.any(|tuple| *tuple == solution), "seed {seed}"),
                None => assert_eq!(allowed.next(), None, "seed {seed}"),
            }
            network.pop_to(0);
            network.domains.set_recording(false);
        }
        assert_eq!(list(&mut network, None, &mut random), problem.solutions, "seed {seed}");
    }
}

#[test]
fn the_log_finds_each_of_many_earlier_bounds() {
    let mut domains = Domains::new();
    let x = domains.declare(&IntSet::from(0..=10_000), Shape::Word);
    domains.set_recording(true);
    domains.push_level();
    (1..=3_000).for_each(|step| assert_eq!(domains.set_min(x, 3 * step), Ok(true)));
    for step in 0..3_000 {
        assert_eq!(domains.state_at(0, step as Position).min(), 3 * step);
        assert_eq!(domains.origin(x.at_least(3 * step + 2)), Some(step as Position));
    }
    assert_eq!((domains.origin(x.at_least(0)), domains.state_at(0, 3_000).min()), (None, 9_000));
}
