//! The way from a technique to whoever runs it.

use std::fmt;
use std::ops::ControlFlow;

use super::{Board, Deduction, Proof, Rating, Technique};
use crate::grid::{Cell, Digit, DigitSet};

/// Takes a technique's findings, and calls `prove` only if it wants the proof.
pub(crate) trait Sink {
    fn place(&mut self, cell: Cell, digit: Digit, prove: &dyn Fn(&mut Proof)) -> ControlFlow<()>;

    /// There is at least one target, and each has the candidates that it is to lose.
    fn eliminate(
        &mut self,
        targets: &mut dyn Iterator<Item = (Cell, DigitSet)>,
        prove: &dyn Fn(&mut Proof),
    ) -> ControlFlow<()>;

    fn contradiction(&mut self, prove: &dyn Fn(&mut Proof)) -> ControlFlow<()>;

    fn rate(&mut self, _: Rating) {}

    fn wants(&self, _: Rating) -> bool {
        true
    }

    fn is_out_of_time(&self) -> bool {
        false
    }
}

/// Where a [`Technique`] reports. Each call is one deduction, and breaks if no more are wanted.
///
/// `prove` fills in the [`Proof`]. It runs only for a hint or a learning search, so a plain
/// search pays nothing for it.
pub struct Findings<'a> {
    board: &'a Board,
    sink: &'a mut dyn Sink,
}

impl<'a> Findings<'a> {
    #[inline]
    pub(crate) fn new(board: &'a Board, sink: &'a mut dyn Sink) -> Self {
        Self { board, sink }
    }

    /// Gives the reports that follow a rating, no lower than the technique's
    /// [`difficulty`](Technique::difficulty).
    #[inline]
    pub fn rated(&mut self, rating: Rating) -> &mut Self {
        self.sink.rate(rating);
        self
    }

    /// Whether a deduction this hard is still of use. If not, the search for it can be skipped.
    pub fn wants(&self, rating: Rating) -> bool {
        self.sink.wants(rating)
    }

    /// Breaks if time has run out. A slow technique should ask now and then.
    pub fn check_time(&self) -> ControlFlow<()> {
        if self.sink.is_out_of_time() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Reports that `cell` must hold `digit`, unless it is placed there already.
    #[inline]
    pub fn place(&mut self, cell: Cell, digit: Digit, prove: impl Fn(&mut Proof)) -> ControlFlow<()> {
        if self.board.placed(cell).contains(digit) {
            return ControlFlow::Continue(());
        }
        self.sink.place(cell, digit, &prove)
    }

    /// Reports that each cell cannot hold the digits beside it. Those that are no candidates
    /// are dropped, and if that leaves none, nothing is reported.
    #[inline]
    pub fn eliminate(
        &mut self,
        targets: impl IntoIterator<Item = (Cell, DigitSet)>,
        prove: impl Fn(&mut Proof),
    ) -> ControlFlow<()> {
        let present = targets.into_iter().map(|(cell, digits)| (cell, digits & self.board.candidates(cell)));
        let mut present = present.filter(|(_, digits)| !digits.is_empty());
        match present.next() {
            Some(first) => self.sink.eliminate(&mut std::iter::once(first).chain(present), &prove),
            None => ControlFlow::Continue(()),
        }
    }

    /// Reports that the board has no solution.
    #[inline]
    pub fn contradiction(&mut self, prove: impl Fn(&mut Proof)) -> ControlFlow<()> {
        self.sink.contradiction(&prove)
    }
}

impl fmt::Debug for Findings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Findings").finish_non_exhaustive()
    }
}

impl Board {
    /// Everything that `technique` finds here. Nothing is applied.
    pub fn deductions(&self, technique: &dyn Technique) -> Vec<Deduction> {
        self.collect(technique, usize::MAX)
    }

    /// The first of the [`deductions`](Self::deductions), without looking for the others.
    pub fn first_deduction(&self, technique: &dyn Technique) -> Option<Deduction> {
        self.collect(technique, 1).into_iter().next()
    }

    fn collect(&self, technique: &dyn Technique, wanted: usize) -> Vec<Deduction> {
        let mut collector = Collector { technique: technique.name(), wanted, kept: Vec::new() };
        let _ = technique.find(self, &mut Findings::new(self, &mut collector));
        collector.kept
    }
}

struct Collector {
    technique: &'static str,
    wanted: usize,
    kept: Vec<Deduction>,
}

impl Collector {
    fn keep(
        &mut self,
        placement: Option<(Cell, Digit)>,
        eliminations: Vec<(Cell, Digit)>,
        prove: &dyn Fn(&mut Proof),
    ) -> ControlFlow<()> {
        let mut proof = Proof::default();
        prove(&mut proof);
        self.kept.push(Deduction { technique: self.technique, placement, eliminations, proof });
        if self.kept.len() < self.wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

impl Sink for Collector {
    fn place(&mut self, cell: Cell, digit: Digit, prove: &dyn Fn(&mut Proof)) -> ControlFlow<()> {
        self.keep(Some((cell, digit)), Vec::new(), prove)
    }

    fn eliminate(
        &mut self,
        targets: &mut dyn Iterator<Item = (Cell, DigitSet)>,
        prove: &dyn Fn(&mut Proof),
    ) -> ControlFlow<()> {
        let each = targets.flat_map(|(cell, digits)| digits.iter().map(move |digit| (cell, digit)));
        self.keep(None, each.collect(), prove)
    }

    fn contradiction(&mut self, prove: &dyn Fn(&mut Proof)) -> ControlFlow<()> {
        self.keep(None, Vec::new(), prove)
    }
}
