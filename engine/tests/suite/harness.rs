//! The harness passes a right propagator, and names what is wrong with each broken one.

use arcwise::testing::{Consistency, Fault, Harness};
use arcwise::{Conflict, DeadEnd, Domains, Event, IntVar, Propagator, Setup, Status};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    OffByOne,
    NeverFails,
    MissingWatch,
    PrunesOneSide,
    EntailedTooSoon,
    UntrailedState,
    IgnoresRepeats,
    HalfAnExplanation,
    UntrueExplanation,
    DefaultExplanation,
}

/// `x < y`.
#[derive(Clone)]
struct Less {
    x: IntVar,
    y: IntVar,
    flaw: Flaw,
    highest_min: i64,
}

impl Propagator for Less {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch(self.x, Event::Min);
        match self.flaw {
            Flaw::MissingWatch => setup.declare(self.y),
            _ => setup.watch(self.y, Event::Max),
        }
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let Self { x, y, flaw, .. } = *self;
        if flaw == Flaw::NeverFails || flaw == Flaw::IgnoresRepeats && x.shares_variable(y) {
            return Ok(Status::Fixpoint);
        }
        self.highest_min = self.highest_min.max(domains.min(x));
        let min = if flaw == Flaw::UntrailedState { self.highest_min } else { domains.min(x) };
        domains.set_min(y, min + if flaw == Flaw::OffByOne { 2 } else { 1 })?;
        if flaw != Flaw::PrunesOneSide {
            domains.set_max(x, domains.max(y) - 1)?;
        }
        Ok(if flaw == Flaw::EntailedTooSoon { Status::Entailed } else { Status::Fixpoint })
    }

    fn explain(&mut self, dead_end: &mut DeadEnd) {
        match self.flaw {
            Flaw::HalfAnExplanation => {}
            Flaw::UntrueExplanation => dead_end.blame(self.x.at_least(dead_end.min(self.x) + 1)),
            Flaw::DefaultExplanation => dead_end.blame_all(),
            _ => dead_end.blame_min(self.x),
        }
        dead_end.blame_max(self.y);
    }
}

fn fault(flaw: Flaw, consistency: Consistency) -> Option<Fault> {
    let harness = Harness::new([-3..=4, -3..=4]).claims(consistency).claims_sharp_explanations();
    let less = |vars: &[IntVar]| Less { x: vars[0], y: vars[1], flaw, highest_min: i64::MIN };
    harness
        .check(|model, vars| model.post(less(vars)), |x| x[0] < x[1])
        .err()
        .map(|violation| violation.fault())
}

#[test]
fn passes_a_right_propagator() {
    for consistency in [Consistency::Checking, Consistency::Forward, Consistency::Bounds, Consistency::Domain]
    {
        assert_eq!(fault(Flaw::None, consistency), None);
    }
}

#[test]
fn rejects_lost_solutions() {
    assert_eq!(fault(Flaw::OffByOne, Consistency::Checking), Some(Fault::LostSolution));
    assert_eq!(fault(Flaw::UntrailedState, Consistency::Checking), Some(Fault::LostSolution));
}

#[test]
fn rejects_accepted_non_solutions() {
    for flaw in [Flaw::NeverFails, Flaw::EntailedTooSoon, Flaw::IgnoresRepeats] {
        assert_eq!(fault(flaw, Consistency::Checking), Some(Fault::AcceptedNonSolution));
    }
}

#[test]
fn rejects_a_claim_that_is_too_strong() {
    for consistency in [Consistency::Forward, Consistency::Bounds, Consistency::Domain] {
        assert_eq!(fault(Flaw::PrunesOneSide, consistency), Some(Fault::Inconsistent));
        assert_eq!(fault(Flaw::MissingWatch, consistency), Some(Fault::Inconsistent));
    }
}

#[test]
fn rejects_bad_explanations() {
    assert_eq!(fault(Flaw::HalfAnExplanation, Consistency::Checking), Some(Fault::WrongExplanation));
    assert_eq!(fault(Flaw::UntrueExplanation, Consistency::Checking), Some(Fault::WrongExplanation));
    assert_eq!(fault(Flaw::DefaultExplanation, Consistency::Checking), Some(Fault::BluntExplanation));
}

#[test]
fn refuses_domains_too_big_for_brute_force() {
    let outcome = Harness::new([0..=9999, 0..=9999]).check(|_, _| {}, |_| true);
    assert_eq!(outcome.map_err(|violation| violation.fault()), Err(Fault::Unusable));
}

#[test]
fn refuses_to_pass_without_a_round() {
    let outcome = Harness::new([0..=1]).rounds(0).check(|_, _| {}, |_| false);
    assert_eq!(outcome.map_err(|violation| violation.fault()), Err(Fault::Unusable));
}
