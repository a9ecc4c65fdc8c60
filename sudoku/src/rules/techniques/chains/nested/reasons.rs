//! Running a technique under a supposition: first for what it finds, and later for why.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use super::super::consequences::Fact;
use super::trail::Setting;
use crate::grid::{Cell, Digit, DigitSet};
use crate::rules::{Board, Findings, Premise, Proof, Rating, Sink, Technique, Words};

/// One deduction of a technique inside a chain.
pub(super) struct Reason {
    pub technique: &'static str,
    pub proof: Proof,
    /// The facts of the chain that it rests on, in order.
    pub parents: Vec<Fact>,
    /// The statements of its own, if it is a chain too.
    pub size: usize,
}

/// Takes the facts of a deduction, its rating, and the way to prove it.
type Take<'a> = &'a mut dyn FnMut(&[Fact], Rating, &dyn Fn(&mut Proof)) -> ControlFlow<()>;

/// Turns findings into facts. A contradiction is the opposite of the supposition.
struct Listener<'a> {
    setting: &'a Setting<'a>,
    supposition: Fact,
    rating: Rating,
    is_out_of_time: &'a dyn Fn() -> bool,
    take: Take<'a>,
}

impl Sink for Listener<'_> {
    fn place(&mut self, cell: Cell, digit: Digit, prove: &dyn Fn(&mut Proof)) -> ControlFlow<()> {
        (self.take)(self.setting.fact(cell, digit, true).as_slice(), self.rating, prove)
    }

    fn eliminate(
        &mut self,
        targets: &mut dyn Iterator<Item = (Cell, DigitSet)>,
        prove: &dyn Fn(&mut Proof),
    ) -> ControlFlow<()> {
        let each = targets.flat_map(|(cell, digits)| digits.iter().map(move |digit| (cell, digit)));
        let facts: Vec<_> = each.flat_map(|(cell, digit)| self.setting.fact(cell, digit, false)).collect();
        (self.take)(&facts, self.rating, prove)
    }

    fn contradiction(&mut self, prove: &dyn Fn(&mut Proof)) -> ControlFlow<()> {
        (self.take)(&[self.supposition.opposite()], Rating::MIN, prove)
    }

    fn rate(&mut self, rating: Rating) {
        self.rating = rating;
    }

    fn is_out_of_time(&self) -> bool {
        (self.is_out_of_time)()
    }
}

/// What `technique` finds on `board`, the easiest first.
pub(super) fn news(
    technique: &dyn Technique,
    board: &Board,
    setting: &Setting<'_>,
    supposition: Fact,
    outer: &Findings<'_>,
) -> Vec<Fact> {
    let mut news = Vec::new();
    let take = &mut |facts: &[Fact], rating, _: &dyn Fn(&mut Proof)| {
        news.extend(facts.iter().map(|&fact| (rating, fact)));
        ControlFlow::Continue(())
    };
    let (rating, is_out_of_time) = (technique.difficulty().rating(), &|| outer.check_time().is_break());
    let mut listener = Listener { setting, supposition, rating, is_out_of_time, take };
    let _ = technique.find(board, &mut Findings::new(board, &mut listener));
    news.sort_unstable();
    news.into_iter().map(|(_, fact)| fact).collect()
}

/// The reasons that `technique` has for the `wanted` facts, and for each fact the place of its shortest.
pub(super) fn of(
    wanted: BTreeSet<Fact>,
    technique: &dyn Technique,
    board: &Board,
    setting: &Setting<'_>,
    supposition: Fact,
    words: Option<&Words>,
) -> (Vec<Reason>, BTreeMap<Fact, usize>) {
    let (mut reasons, mut chosen) = (Vec::<Reason>::new(), BTreeMap::<Fact, usize>::new());
    let take = &mut |facts: &[Fact], _, prove: &dyn Fn(&mut Proof)| {
        if facts.iter().any(|fact| wanted.contains(fact)) {
            let mut proof = words.map_or_else(Proof::default, Proof::told_in);
            prove(&mut proof);
            let (parents, size) = (parents(&proof, board, setting), proof.statements());
            // An inner chain is counted with its victim, supposed true and then shown false.
            let size = size + 2 * usize::from(size > 0);
            for &fact in facts.iter().filter(|fact| wanted.contains(fact)) {
                let is_beaten = |old: &Reason| {
                    (size + parents.len(), &parents) < (old.size + old.parents.len(), &old.parents)
                };
                if chosen.get(&fact).is_none_or(|&old| reasons.get(old).is_some_and(is_beaten)) {
                    chosen.insert(fact, reasons.len());
                }
            }
            reasons.push(Reason { technique: technique.name(), proof, parents, size });
        }
        ControlFlow::Continue(())
    };
    let mut listener =
        Listener { setting, supposition, rating: Rating::MIN, is_out_of_time: &|| false, take };
    let _ = technique.find(board, &mut Findings::new(board, &mut listener));
    (reasons, chosen)
}

/// The facts that a proof's premises take on `board`, beyond what held before the supposition.
fn parents(proof: &Proof, board: &Board, setting: &Setting<'_>) -> Vec<Fact> {
    let (mut parents, before) = (Vec::new(), setting.graph.board);
    let lacks =
        |cell, digits: DigitSet| digits.iter().flat_map(move |digit| setting.fact(cell, digit, false));
    for &premise in proof.premises() {
        match premise {
            Premise::Cell { cell, digits } => match board.placed(cell).single() {
                Some(digit) if digits == digit.into() => parents.extend(setting.fact(cell, digit, true)),
                _ => parents.extend(lacks(cell, before.candidates(cell) - digits)),
            },
            Premise::House { house, digits, places } => {
                let others = board.cells(house).iter().enumerate().filter(|&(at, _)| !places.contains(at));
                parents.extend(others.flat_map(|(_, &cell)| lacks(cell, digits)));
            }
        }
    }
    parents.sort_unstable();
    parents.dedup();
    parents
}
