//! One part of a variant, searched on its own.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use arcwise::constraints::NotEqual;
use arcwise::{Inference, IntVar, Limits, Model, Search, Solver};
use smallvec::SmallVec;

use crate::grid::{Cell, Digit, DigitSet, Geometry};
use crate::rules::ones;
use crate::variants::Part;

/// A search that takes longer is no step for a player.
const MAX_NODES: u64 = 20_000;
/// After this many searches, it pays to list the fillings, if there are no more than that.
const SEARCHES_BEFORE_LISTING: usize = 200;
const MAX_LISTED: usize = 4000;
/// Where they are too many, so many are kept. As many lessons are.
const MAX_KEPT: usize = 512;

/// The candidates of each of a part's cells.
pub(super) type Marks = SmallVec<[DigitSet; 9]>;

/// What follows from the part, given its cells' candidates.
pub(super) struct Lesson {
    /// For each cell, the candidates that are in no filling.
    pub unfit: Marks,
    /// For each of the [`onlookers`](Study::onlookers), the digits that every filling puts in their sight.
    /// They are sought only where nothing is unfit.
    pub needed: Marks,
}

pub(super) struct Study {
    pub words: String,
    pub total: Option<i64>,
    pub cells: Vec<Cell>,
    /// The other cells that see two of its own or more, after the places of those.
    pub onlookers: Vec<(u64, Vec<Cell>)>,
    vars: Vec<IntVar>,
    digits: DigitSet,
    solver: Solver,
    /// Ways to fill the cells, end to end, and whether those are all.
    fillings: Vec<Digit>,
    is_listed: bool,
    searches: usize,
    lessons: HashMap<Marks, Arc<Lesson>>,
}

fn fits(filling: &[Digit], marks: &[DigitSet]) -> bool {
    filling.iter().zip(marks).all(|(&digit, marks)| marks.contains(digit))
}

impl Study {
    pub fn new(part: &Part<'_>, geometry: &Geometry) -> Option<Self> {
        let mut cells = part.cells.to_vec();
        cells.sort_unstable();
        cells.dedup();
        let mut model = Model::new();
        let vars = model.int_vars(cells.len(), 1..=geometry.size() as i64);
        let places = part.cells.iter().flat_map(|cell| cells.binary_search(cell));
        let own: Vec<_> = places.map(|at| vars[at] + (geometry.numbers().start() - 1)).collect();
        (part.post)(&mut model, &own);
        for (at, &cell) in cells.iter().enumerate() {
            let peers = (0..at).filter(|&other| geometry.sees(cell, cells[other]));
            peers.for_each(|other| model.post(NotEqual::new(vars[at], vars[other])));
        }
        let search = Search::new().inference(Inference::Mac).distinct_on(vars.iter().copied());
        let mut solver = Solver::new(&model, &search).ok().filter(|_| !cells.is_empty())?;
        solver.set_limits(Limits::new().nodes(MAX_NODES));
        Some(Self {
            words: part.words.to_string(),
            total: part.total.filter(|_| cells.len() == part.cells.len()),
            onlookers: onlookers(&cells, geometry),
            cells,
            vars,
            digits: geometry.digits(),
            solver,
            fillings: Vec::new(),
            is_listed: false,
            searches: 0,
            lessons: HashMap::new(),
        })
    }

    fn known<'a>(&'a self, marks: &'a [DigitSet]) -> impl Iterator<Item = &'a [Digit]> {
        self.fillings.chunks(self.cells.len()).filter(|filling| fits(filling, marks))
    }

    /// Up to `most` fillings within `marks`, end to end, and whether there is no further one.
    fn search(&mut self, marks: &[DigitSet], most: usize) -> (Vec<Digit>, bool) {
        let struck = self.vars.iter().zip(marks).flat_map(|(&var, &marks)| {
            (self.digits - marks).iter().map(move |digit| var.is_not(digit.get().into()))
        });
        self.solver.assume(struck).expect("its own variables");
        let (mut solutions, mut fillings) = (self.solver.solutions(), Vec::new());
        for _ in 0..most {
            match solutions.next() {
                Some(Ok(found)) => {
                    fillings.extend(self.vars.iter().flat_map(|&var| Digit::new(found.value(var) as u8)))
                }
                end => return (fillings, end.is_none()),
            }
        }
        (fillings, false)
    }

    /// Whether it is proved that no filling lies within `marks`.
    pub fn is_impossible(&mut self, marks: &[DigitSet]) -> bool {
        if self.known(marks).next().is_some() {
            return false;
        } else if self.is_listed {
            return true;
        }
        self.searches += 1;
        if self.searches == SEARCHES_BEFORE_LISTING
            && let (all, true) = self.search(&vec![self.digits; marks.len()], MAX_LISTED)
        {
            (self.fillings, self.is_listed) = (all, true);
            return self.is_impossible(marks);
        }
        let (filling, is_impossible) = self.search(marks, 1);
        if self.fillings.len() >= MAX_KEPT * marks.len() {
            self.fillings.drain(..MAX_KEPT / 2 * marks.len());
        }
        self.fillings.extend(filling);
        is_impossible
    }

    /// As [`is_impossible`](Self::is_impossible), with the cells at `places` confined to `digits`.
    pub fn rules_out(&mut self, marks: &[DigitSet], places: &[usize], digits: DigitSet) -> bool {
        let mut marks = Marks::from_slice(marks);
        places.iter().for_each(|&at| marks[at] &= digits);
        self.is_impossible(&marks)
    }

    pub fn lesson(&mut self, marks: &Marks) -> Arc<Lesson> {
        if let Some(lesson) = self.lessons.get(marks) {
            return Arc::clone(lesson);
        }
        let mut unfit = marks.clone();
        for filling in self.known(marks) {
            unfit.iter_mut().zip(filling).for_each(|(unfit, &digit)| unfit.remove(digit));
        }
        if !self.is_listed && !self.is_impossible(marks) {
            for (at, unfit) in unfit.iter_mut().enumerate() {
                *unfit = unfit.iter().filter(|&digit| self.rules_out(marks, &[at], digit.into())).collect();
            }
        }
        let classes = if unfit.iter().all(|unfit| unfit.is_empty()) { self.onlookers.len() } else { 0 };
        let needed = (0..classes).map(|class| self.needed(marks, self.onlookers[class].0)).collect();
        if self.lessons.len() >= MAX_KEPT {
            self.lessons.clear();
        }
        Arc::clone(self.lessons.entry(marks.clone()).or_insert(Arc::new(Lesson { unfit, needed })))
    }

    /// The digits that every filling has at one of `places`, though not always the same.
    fn needed(&mut self, marks: &[DigitSet], places: u64) -> DigitSet {
        let (mut once, mut twice) = (DigitSet::EMPTY, DigitSet::EMPTY);
        ones(places).for_each(|at| (once, twice) = (once | marks[at], twice | (once & marks[at])));
        for filling in self.known(marks) {
            twice &= ones(places).map(|at| filling[at]).collect();
            if twice.is_empty() {
                break;
            }
        }
        let places: SmallVec<[usize; 9]> = ones(places).collect();
        twice
            .iter()
            .filter(|&digit| self.is_listed || self.rules_out(marks, &places, self.digits - digit.into()))
            .collect()
    }

    /// The digits that the cells at `places` can hold together, each list rising, if there are up to `most` lists.
    pub fn combinations(
        &mut self,
        marks: &[DigitSet],
        places: &[usize],
        most: usize,
    ) -> Option<BTreeSet<Vec<Digit>>> {
        let (fillings, is_all) = self.search(marks, MAX_LISTED);
        let sorted = |filling: &[Digit]| {
            let mut digits: Vec<_> = places.iter().map(|&at| filling[at]).collect();
            digits.sort_unstable();
            digits
        };
        Some(BTreeSet::from_iter(fillings.chunks(marks.len()).map(sorted)))
            .filter(|all| is_all && all.len() <= most)
    }
}

fn onlookers(cells: &[Cell], geometry: &Geometry) -> Vec<(u64, Vec<Cell>)> {
    let mut seen = BTreeMap::<Cell, u64>::new();
    for (at, &cell) in cells.iter().enumerate().take(64) {
        geometry.peers(cell).iter().for_each(|&peer| *seen.entry(peer).or_default() |= 1 << at);
    }
    let mut classes = BTreeMap::<u64, Vec<Cell>>::new();
    for (cell, places) in
        seen.into_iter().filter(|(cell, places)| places.count_ones() > 1 && !cells.contains(cell))
    {
        classes.entry(places).or_default().push(cell);
    }
    classes.into_iter().collect()
}
