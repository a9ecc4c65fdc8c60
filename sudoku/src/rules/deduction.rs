use super::{Link, Places, Statement, Words};
use crate::grid::{Cell, Digit, DigitSet};

/// A fact about the board on which a deduction rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Premise {
    /// A cell has no candidates but these.
    Cell {
        /// The cell.
        cell: Cell,
        /// The digits to which it is confined.
        digits: DigitSet,
    },
    /// In a house, some digits have no places but these.
    House {
        /// The house.
        house: usize,
        /// The digits.
        digits: DigitSet,
        /// The places to which they are confined.
        places: Places,
    },
}

/// Why a deduction holds.
///
/// The premises and the rules of Sudoku must imply it on their own, since a learning search
/// takes them as its reason. With no premise at all, it is taken to rest on the whole board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proof {
    premises: Vec<Premise>,
    covers: Vec<usize>,
    fins: Vec<(Cell, Digit)>,
    links: Vec<Link>,
    /// The statements of the chains inside it.
    nested: usize,
    /// Present only if the proof is for a player.
    words: Option<Words>,
    reasoning: Option<String>,
}

impl Proof {
    pub(crate) fn told_in(words: &Words) -> Self {
        Self { words: Some(words.clone()), ..Self::default() }
    }

    /// States that `cell` has no candidates but `digits`.
    pub fn cell_holds(&mut self, cell: Cell, digits: DigitSet) {
        self.premises.push(Premise::Cell { cell, digits });
    }

    /// States that in `house`, `digits` have no places but `places`.
    pub fn house_holds(&mut self, house: usize, digits: DigitSet, places: Places) {
        self.premises.push(Premise::House { house, digits, places });
    }

    /// Names a house whose ban on repeated digits makes the eliminations.
    pub fn cover(&mut self, house: usize) {
        self.covers.push(house);
    }

    /// Marks a candidate that spoils the pure pattern, such as the fin of a fish.
    pub fn fin(&mut self, cell: Cell, digit: Digit) {
        self.fins.push((cell, digit));
    }

    /// Adds an inference, to be drawn as an arrow. A strong one needs its premise too.
    pub fn link(&mut self, from: Statement, to: Statement) {
        self.links.push(Link { from, to });
    }

    /// Puts the reasoning in words, without the last full stop. A hint adds the conclusion:
    /// `So r1c2 cannot be 5.` Without this, it recites the premises. `tell` runs only for a hint.
    #[inline]
    pub fn say(&mut self, tell: impl FnOnce(&Words) -> String) {
        if let Some(words) = &self.words {
            self.reasoning = Some(tell(words));
        }
    }

    /// The premises, in the order in which they were stated.
    pub fn premises(&self) -> &[Premise] {
        &self.premises
    }

    /// The houses that were named by [`cover`](Self::cover).
    pub fn covers(&self) -> &[usize] {
        &self.covers
    }

    /// The candidates that were marked by [`fin`](Self::fin).
    pub fn fins(&self) -> &[(Cell, Digit)] {
        &self.fins
    }

    /// The inferences, in the order of the argument.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub(crate) fn words(&self) -> Option<&Words> {
        self.words.as_ref()
    }

    pub(crate) fn nest(&mut self, inner: &Self) {
        self.nested += inner.statements();
    }

    /// How many different statements its chains make.
    pub(crate) fn statements(&self) -> usize {
        let ends = self.links.iter().flat_map(|link| [link.from, link.to]);
        let mut ends: Vec<_> = ends.map(|end| (end.cell, end.digit, end.holds)).collect();
        ends.sort_unstable();
        ends.dedup();
        ends.len() + self.nested
    }

    pub(super) fn reasoning(&self) -> Option<&str> {
        self.reasoning.as_deref()
    }

    pub(crate) fn clear(&mut self) {
        self.nested = 0;
        self.fins.clear();
        self.links.clear();
        self.premises.clear();
        self.covers.clear();
    }
}

/// One step that a technique found: a placement, some eliminations, or a contradiction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub(super) technique: &'static str,
    pub(super) placement: Option<(Cell, Digit)>,
    pub(super) eliminations: Vec<(Cell, Digit)>,
    pub(super) proof: Proof,
}

impl Deduction {
    /// The name of the technique.
    pub fn technique(&self) -> &'static str {
        self.technique
    }

    /// The digit that it places.
    pub fn placement(&self) -> Option<(Cell, Digit)> {
        self.placement
    }

    /// The candidates that it removes.
    pub fn eliminations(&self) -> &[(Cell, Digit)] {
        &self.eliminations
    }

    /// Whether it shows that the board has no solution.
    pub fn is_contradiction(&self) -> bool {
        self.placement.is_none() && self.eliminations.is_empty()
    }

    /// Why it holds.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }
}
