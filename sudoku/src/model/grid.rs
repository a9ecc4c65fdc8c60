use std::sync::Arc;

use arcwise::constraints::{AllDifferent, NotEqual};
use arcwise::{Atom, Domains, IntVar, Model, Priority};

use super::{Houses, Rule};
use crate::grid::{Cell, Digit, DigitSet, Geometry, GridError, House, Puzzle, Solution, Values};
use crate::rules::{NakedSingle, Rules, Technique};
use crate::simd::Simd;
use crate::variants::{Part, for_each_part};

/// A variable for each cell of a [`Geometry`], whose value is the cell's digit. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Grid {
    geometry: Geometry,
    vars: Arc<[IntVar]>,
    /// Each cell's peers, as a bit per cell in `words` words.
    peers: Arc<[u64]>,
    words: usize,
}

impl Grid {
    /// Makes the variables. Nothing constrains them yet.
    pub fn new(model: &mut Model, geometry: &Geometry) -> Self {
        Self::over(geometry, model.int_vars(geometry.cells().len(), 1..=geometry.size() as i64).into())
    }

    /// Takes existing variables, one per cell in reading order, and confines them to the digits.
    ///
    /// # Errors
    /// If there are more or fewer variables than cells.
    pub fn from_vars(model: &mut Model, geometry: &Geometry, vars: &[IntVar]) -> Result<Self, GridError> {
        let (found, expected) = (vars.len(), geometry.cells().len());
        if found != expected {
            return Err(GridError::CellCount { found, expected });
        }
        for var in vars {
            model.post(var.at_least(1));
            model.post(var.at_most(geometry.size() as i64));
        }
        Ok(Self::over(geometry, vars.into()))
    }

    fn over(geometry: &Geometry, vars: Arc<[IntVar]>) -> Self {
        let words = vars.len().div_ceil(64);
        let mut peers = vec![0; vars.len() * words];
        for (&cell, set) in geometry.cells().iter().zip(peers.chunks_mut(words)) {
            geometry.peers(cell).iter().for_each(|peer| set[peer.index() / 64] |= 1 << (peer.index() % 64));
        }
        Self { geometry: geometry.clone(), vars, peers: peers.into(), words }
    }

    /// The cells and houses.
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Every variable, in reading order.
    #[inline]
    pub fn vars(&self) -> &[IntVar] {
        &self.vars
    }

    /// The variable of a cell.
    #[inline]
    pub fn var(&self, cell: Cell) -> IntVar {
        self.vars[cell.index()]
    }

    /// The variables of a house.
    pub fn house_vars(&self, house: &House) -> impl Iterator<Item = IntVar> {
        house.cells().iter().map(|&cell| self.var(cell))
    }

    /// Posts the [`Houses`] and a [`Rule`] for each technique, with priorities in their order.
    ///
    /// `Houses` takes the place of [`NakedSingle`], or goes first where that is not listed, so
    /// every list gives the same solutions. It also does the work of hidden singles that come
    /// next, and of locked candidates that come right after those. In statistics it then has all
    /// their names, with commas between. Techniques that assume uniqueness, or are a last resort, are left out.
    /// Where some lines or boxes are too short to be houses, each gets an [`AllDifferent`] instead.
    pub fn post_rules(&self, model: &mut Model, rules: &Rules) {
        self.post_rules_with(model, rules, true, Simd::Auto);
    }

    /// Without `joins`, each technique has a propagator, and so statistics, of its own.
    pub(crate) fn post_rules_with(&self, model: &mut Model, rules: &Rules, joins: bool, simd: Simd) {
        if !self.geometry.is_all_houses() {
            self.geometry.sets().for_each(|set| model.post(AllDifferent::new(self.house_vars(set))));
            // Those do the work of singles and subsets.
            let is_more = |rule: &&Arc<dyn Technique>| !matches!(rule.group(), Some("singles" | "subsets"));
            let further = rules.iter().filter(is_more).filter(|rule| suits_search(rule));
            return further
                .for_each(|rule| model.post(Rule::new(self, rule.clone()).priority(Priority::CUBIC)));
        }
        let mut houses = Houses::new(self).simd(simd);
        let is_naked_single = |technique: &Arc<dyn Technique>| technique.name() == NakedSingle.name();
        let mut follows_houses = !rules.iter().any(is_naked_single);
        for (place, technique) in rules.iter().enumerate().filter(|(_, rule)| suits_search(rule)) {
            let priority = Priority::new(u8::try_from(place + 1).unwrap_or(u8::MAX));
            if is_naked_single(technique) {
                (houses, follows_houses) = (houses.priority(priority), true);
            } else if !(joins && follows_houses && houses.absorb(&**technique)) {
                follows_houses = false;
                model.post(Rule::new(self, technique.clone()).priority(priority));
            }
        }
        model.post(houses);
    }

    /// Posts the constraints of a puzzle's [variants](crate::variants), and the sums that they imply.
    /// They may add variables, so count solutions [distinct on](arcwise::Search::distinct_on) the grid's.
    ///
    /// # Panics
    /// If the puzzle is of a larger size.
    pub fn post_variants(&self, model: &mut Model, puzzle: &Puzzle) {
        self.post_variants_until(model, puzzle, true, || false);
    }

    /// Leaves out the rest once `gives_up`. Where the engine derives sums itself, it needs no `implied` ones.
    pub(crate) fn post_variants_until(
        &self,
        model: &mut Model,
        puzzle: &Puzzle,
        implied: bool,
        gives_up: impl Fn() -> bool,
    ) {
        for_each_part(puzzle, implied, |_, part| {
            if !gives_up() {
                self.post_part_in(model, &part, puzzle.geometry());
            }
        });
    }

    pub(crate) fn post_part(&self, model: &mut Model, part: &Part<'_>) {
        self.post_part_in(model, part, &self.geometry);
    }

    fn post_part_in(&self, model: &mut Model, part: &Part<'_>, geometry: &Geometry) {
        let shift = geometry.numbers().start() - FIRST_DIGIT;
        (part.post)(model, &Vec::from_iter(part.cells.iter().map(|&cell| self.var(cell) + shift)));
    }

    /// A puzzle's clues and pencil marks, for [`arcwise::Solver::assume`].
    ///
    /// # Panics
    /// If the puzzle is of another size.
    pub fn givens(&self, puzzle: &Puzzle) -> impl Iterator<Item = Atom> {
        assert_eq!(puzzle.values().len(), self.vars.len(), "a puzzle of another size");
        let clues = puzzle.values().iter().zip(self.vars()).filter(|&(&value, _)| value != 0);
        let marked = if puzzle.has_pencil_marks() { self.geometry.cells() } else { &[] };
        let struck = marked
            .iter()
            .flat_map(|&cell| self.lacks(cell, self.geometry.digits() - puzzle.candidates(cell)));
        clues.map(|(&value, var)| var.is(value.into())).chain(struck)
    }

    /// The digits that the engine `found`, if they solve `puzzle`.
    pub fn solution(&self, puzzle: &Puzzle, found: &arcwise::Solution) -> Option<Solution> {
        Solution::verify(puzzle, &self.values(found))
    }

    pub(crate) fn values(&self, found: &arcwise::Solution) -> Values {
        let mut values = Values::from_elem(0, self.vars.len());
        values.iter_mut().zip(self.vars()).for_each(|(value, &var)| *value = found.value(var) as u8);
        values
    }

    /// One `≠` for each pair of peers, even if they share two houses.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = NotEqual> {
        self.geometry.cells().iter().flat_map(move |&cell| {
            let earlier = self.geometry.peers(cell).iter().filter(move |&&peer| peer < cell);
            earlier.map(move |&peer| NotEqual::new(self.var(peer), self.var(cell)))
        })
    }

    /// The atoms which say that `cell` holds none of `digits`.
    pub(crate) fn lacks(&self, cell: Cell, digits: DigitSet) -> impl Iterator<Item = Atom> + use<> {
        let var = self.var(cell);
        digits.iter().map(move |digit| var.is_not(value_of(digit)))
    }

    /// The peers of the cell at `index`, as a bit per cell.
    #[inline]
    pub(super) fn peers(&self, index: usize) -> &[u64] {
        &self.peers[index * self.words..][..self.words]
    }
}

fn suits_search(technique: &Arc<dyn Technique>) -> bool {
    !technique.assumes_uniqueness() && !technique.is_last_resort()
}

/// The value that bit 0 of a [`DigitSet`] stands for.
pub(super) const FIRST_DIGIT: i64 = 1;

#[inline]
pub(super) fn value_of(digit: Digit) -> i64 {
    digit.get().into()
}

/// A variable's candidates, as the bits of a [`DigitSet`].
#[inline]
pub(super) fn candidates(domains: &Domains, var: IntVar) -> u64 {
    domains.word(var, FIRST_DIGIT)
}

/// Whether there is no second bit.
#[inline]
pub(super) fn is_last(candidates: u64) -> bool {
    candidates & candidates.wrapping_sub(1) == 0
}
