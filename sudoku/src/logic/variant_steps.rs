//! Steps that follow from one part of a variant, such as a cage. The engine finds them by searching
//! that part alone, so a variant needs no code for hints.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use arcwise::constraints::NotEqual;
use arcwise::{Inference, IntVar, Limits, Model, Search, Solver};

use crate::grid::{Cell, Digit, DigitSet, Geometry, Puzzle};
use crate::rules::{Board, Difficulty, Findings, Rating, Technique, Words};
use crate::solver::Budget;
use crate::variants::{Part, for_each_part};

/// Ratings in tenths: after the hidden singles with one cell open, after the naked single with
/// more, and after the pairs if the part has to be worked out first.
const LAST_CELL: u8 = 16;
const COMBINATIONS: u8 = 24;
const IMPLIED: u8 = 35;
/// What it adds to reach a cell outside the part.
const OUTSIDE: u8 = 5;
pub(crate) const RATINGS: [u8; 6] =
    [LAST_CELL, COMBINATIONS, IMPLIED, LAST_CELL + OUTSIDE, COMBINATIONS + OUTSIDE, IMPLIED + OUTSIDE];
/// A search that takes longer is no step for a player.
const MAX_NODES: u64 = 20_000;

/// A technique for each kind of variant in the puzzle.
pub(super) fn techniques(puzzle: &Puzzle, budget: &Budget) -> impl Iterator<Item = Arc<dyn Technique>> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for_each_part(puzzle, true, |name, part| {
        if !budget.is_spent() {
            kinds.entry((name, part.is_implied)).or_default().extend(Study::new(&part, puzzle.geometry()));
        }
    });
    kinds.into_iter().map(|((name, is_implied), studies)| {
        Arc::new(Kind { name, is_implied, studies: Mutex::new(studies) }) as _
    })
}

struct Kind {
    name: &'static str,
    is_implied: bool,
    studies: Mutex<Vec<Study>>,
}

/// One part, and what was last found out about it.
struct Study {
    words: String,
    cells: Vec<Cell>,
    vars: Vec<IntVar>,
    solver: Solver,
    /// The cells' candidates, and the fillings that are known to fit them.
    marks: Vec<DigitSet>,
    fillings: Vec<Vec<Digit>>,
    /// Whether a digit has to lie in some of the cells, given by their places.
    needed: BTreeMap<(Digit, Vec<usize>), bool>,
}

impl Study {
    fn new(part: &Part<'_>, geometry: &Geometry) -> Option<Self> {
        let mut cells = part.cells.to_vec();
        cells.sort_unstable();
        cells.dedup();
        let mut model = Model::new();
        let vars = model.int_vars(cells.len(), 1..=geometry.size() as i64);
        let own: Vec<_> = part
            .cells
            .iter()
            .flat_map(|cell| cells.binary_search(cell))
            .map(|at| vars[at] + (geometry.numbers().start() - 1))
            .collect();
        (part.post)(&mut model, &own);
        for (at, &cell) in cells.iter().enumerate() {
            let peers = (0..at).filter(|&other| geometry.sees(cell, cells[other]));
            peers.for_each(|other| model.post(NotEqual::new(vars[at], vars[other])));
        }
        let mut solver = Solver::new(&model, &Search::new().inference(Inference::Mac)).ok()?;
        solver.set_limits(Limits::new().nodes(MAX_NODES));
        let words = part.words.to_string();
        Some(Self {
            words,
            cells,
            vars,
            solver,
            marks: Vec::new(),
            fillings: Vec::new(),
            needed: BTreeMap::new(),
        })
    }

    fn update(&mut self, board: &Board) {
        let marks: Vec<_> = self.cells.iter().map(|&cell| board.candidates(cell)).collect();
        if marks != self.marks {
            self.fillings
                .retain(|filling| filling.iter().zip(&marks).all(|(&digit, marks)| marks.contains(digit)));
            self.needed.clear();
            self.marks = marks;
        }
    }

    /// Whether no filling has each cell's digit among those that `allowed` leaves of its marks.
    fn is_impossible(&mut self, geometry: &Geometry, allowed: impl Fn(usize, Digit) -> bool) -> bool {
        if self
            .fillings
            .iter()
            .any(|filling| filling.iter().enumerate().all(|(at, &digit)| allowed(at, digit)))
        {
            return false;
        }
        let each =
            (0..self.cells.len()).flat_map(|at| geometry.digits().iter().map(move |digit| (at, digit)));
        let struck = each.filter(|&(at, digit)| !self.marks[at].contains(digit) || !allowed(at, digit));
        self.solver
            .assume(struck.map(|(at, digit)| self.vars[at].is_not(digit.get().into())))
            .expect("its own variables");
        let found = self.solver.solve();
        if let Ok(Some(solution)) = &found {
            self.fillings
                .push(self.vars.iter().filter_map(|&var| Digit::new(solution.value(var) as u8)).collect());
        }
        matches!(found, Ok(None))
    }

    /// The candidates of its own cells that are in no filling.
    fn inside(&mut self, geometry: &Geometry) -> Vec<(Cell, DigitSet)> {
        let mut lost = Vec::new();
        for at in 0..self.cells.len() {
            let marks = self.marks[at].iter();
            let unfit =
                marks.filter(|&own| self.is_impossible(geometry, |place, digit| place != at || digit == own));
            let unfit: DigitSet = unfit.collect();
            lost.extend((!unfit.is_empty()).then_some((self.cells[at], unfit)));
        }
        lost
    }

    /// The other cells that would take `digit` from so many of its cells that no filling is left.
    fn outside(&mut self, board: &Board, digit: Digit) -> Vec<(Cell, DigitSet)> {
        let geometry = board.geometry();
        let mut lost = Vec::new();
        for &cell in geometry.cells().iter().filter(|&&cell| board.candidates(cell).contains(digit)) {
            let sees = |&at: &usize| self.marks[at].contains(digit) && geometry.sees(cell, self.cells[at]);
            let key = (digit, (0..self.cells.len()).filter(sees).collect::<Vec<_>>());
            if key.1.len() < 2 || self.cells.contains(&cell) {
                continue;
            }
            let known = self.needed.get(&key).copied();
            let is_needed = known.unwrap_or_else(|| {
                self.is_impossible(geometry, |at, own| own != digit || !key.1.contains(&at))
            });
            self.needed.insert(key, is_needed);
            lost.extend(is_needed.then_some((cell, digit.into())));
        }
        lost
    }
}

impl Kind {
    fn tenths(&self, open_cells: usize) -> u8 {
        match open_cells {
            _ if self.is_implied => IMPLIED,
            0 | 1 => LAST_CELL,
            _ => COMBINATIONS,
        }
    }
}

impl Technique for Kind {
    fn name(&self) -> &'static str {
        self.name
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::rated(self.tenths(1))
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        let mut studies = self.studies.lock().unwrap_or_else(PoisonError::into_inner);
        // Parts with the same words that rest on the same cells make one step, as a knight's moves do.
        let mut steps = BTreeMap::<_, (Vec<Cell>, Vec<(Cell, DigitSet)>)>::new();
        for study in studies.iter_mut() {
            found.check_time()?;
            let open = study.cells.iter().filter(|&&cell| board.is_open(cell)).count();
            let tenths = self.tenths(open);
            if open == 0 || !found.wants(Rating::from_tenths(tenths)) {
                continue;
            }
            study.update(board);
            let lost = study.inside(board.geometry());
            let mut keep = |tenths, digit, lost: Vec<(Cell, DigitSet)>, study: &Study| {
                let is_ground =
                    |cell: &Cell| study.cells.len() > 2 || lost.iter().all(|(target, _)| target != cell);
                let grounds: Vec<_> = study.cells.iter().copied().filter(is_ground).collect();
                if !lost.is_empty() {
                    let (cells, all) =
                        steps.entry((tenths, grounds, study.words.clone(), digit)).or_default();
                    cells.extend(study.cells.iter().filter(|_| all.is_empty()));
                    all.extend(lost);
                }
            };
            let looks_outside = lost.is_empty() && found.wants(Rating::from_tenths(tenths + OUTSIDE));
            keep(tenths, None, lost, study);
            for digit in board.union(&study.cells).iter().filter(|_| looks_outside) {
                keep(tenths + OUTSIDE, Some(digit), study.outside(board, digit), study);
            }
        }
        for ((tenths, grounds, rule, needed), (cells, lost)) in steps {
            let premises = if grounds.is_empty() { &cells } else { &grounds };
            found.rated(Rating::from_tenths(tenths)).eliminate(lost, |proof| {
                premises.iter().for_each(|&cell| proof.cell_holds(cell, board.candidates(cell)));
                proof.say(|words| reasoning(&rule, premises, needed, board, words));
            })?;
        }
        ControlFlow::Continue(())
    }
}

fn reasoning(rule: &str, cells: &[Cell], needed: Option<Digit>, board: &Board, words: &Words) -> String {
    let narrowed = cells.iter().filter(|&&cell| board.candidates(cell) != board.geometry().digits());
    let fact =
        |&cell: &Cell| match (board.candidates(cell), board.geometry().digits() - board.candidates(cell)) {
            (has, lacks) if has.len() > 2 * lacks.len() => {
                format!("{cell} is not {}", words.any_digit(lacks))
            }
            (has, _) => format!("{cell} is {}", words.any_digit(has)),
        };
    let facts = narrowed.map(fact).collect::<Vec<_>>().join("; ");
    let mut text = if facts.is_empty() { rule.to_owned() } else { format!("{rule}. Here {facts}") };
    if let Some(digit) = needed {
        text += &format!(
            ". Every way to fill these cells puts {} in sight of the same others",
            words.digit(digit)
        );
    }
    text
}
