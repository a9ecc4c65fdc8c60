use std::fmt;

use super::Level;
use super::nudge::nudge;
use crate::grid::{Cell, Digit};
use crate::rules::{Board, Difficulty, Premise, Proof, Words, conclusion, title};

const GUESS: &str = "guess";

/// A deduction told to a player, or a guess: what changes, and the pattern that proves it.
/// It displays as its [`text`](Self::text).
///
/// ```
/// use arcwise_sudoku::logic::Explainer;
///
/// let step = Explainer::new().hint(&"123.............".parse()?)?.expect("row 1 lacks one digit");
/// let (cell, digit) = step.placement().expect("it places that");
/// assert_eq!(format!("{}: {cell} is {digit}", step.technique()), "full-house: r1c4 is 4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    technique: &'static str,
    difficulty: Option<Difficulty>,
    placement: Option<(Cell, Digit)>,
    eliminations: Vec<(Cell, Digit)>,
    pattern: Vec<(Cell, Digit)>,
    cells: Vec<Cell>,
    proof: Proof,
    text: String,
}

/// What a step changes.
#[derive(Default)]
pub(super) struct Effect {
    pub(super) placement: Option<(Cell, Digit)>,
    pub(super) eliminations: Vec<(Cell, Digit)>,
}

impl Step {
    pub(super) fn new(
        technique: &'static str,
        difficulty: Option<Difficulty>,
        mut effect: Effect,
        prove: &dyn Fn(&mut Proof),
        board: &Board,
        words: &Words,
    ) -> Self {
        effect.eliminations.sort_unstable();
        effect.eliminations.dedup();
        let mut proof = Proof::told_in(words);
        prove(&mut proof);
        let Effect { placement, eliminations } = effect;
        let text = match (proof.told(words), conclusion(placement, &eliminations, words)) {
            (reasoning, conclusion) if reasoning.is_empty() => format!("{conclusion}."),
            (reasoning, conclusion) => format!("{reasoning}. So {conclusion}."),
        };
        let mut pattern = pattern(&proof, board);
        pattern.retain(|candidate| !eliminations.contains(candidate));
        let mut cells: Vec<_> = pattern.iter().map(|&(cell, _)| cell).collect();
        if let (Some((_, digit)), &[Premise::House { house, .. }]) = (placement, proof.premises()) {
            cells.extend(board.blockers(house, digit));
        }
        cells.sort_unstable();
        cells.dedup();
        Self { technique, difficulty, placement, eliminations, pattern, cells, proof, text }
    }

    pub(super) fn guess(cell: Cell, digit: Digit, board: &Board, words: &Words) -> Self {
        let prove = |proof: &mut Proof| {
            proof.cell_holds(cell, board.candidates(cell));
            proof.say(|words| {
                let options = words.any_digit(board.candidates(cell));
                format!("No technique applies. {cell} can be {options}; this guess is from the solution")
            });
        };
        Self::new(
            GUESS,
            None,
            Effect { placement: Some((cell, digit)), ..Effect::default() },
            &prove,
            board,
            words,
        )
    }

    /// The name of its technique, such as `xy-wing`, or `guess`.
    pub fn technique(&self) -> &'static str {
        self.technique
    }

    /// That name as a heading, such as `XY-wing`.
    pub fn title(&self) -> String {
        title(self.technique)
    }

    /// Whether it is a guess, taken from the solution as no technique applied.
    pub fn is_guess(&self) -> bool {
        self.difficulty.is_none()
    }

    /// How hard this very step is, unless it is a guess.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.difficulty
    }

    /// Whether a player would need pencil marks to see it.
    pub fn needs_pencil_marks(&self) -> bool {
        self.difficulty.is_none_or(|difficulty| Level::of(difficulty.rating()) > Level::Medium)
    }

    /// The digit that it places. That the cell's peers lose the digit goes without saying.
    pub fn placement(&self) -> Option<(Cell, Digit)> {
        self.placement
    }

    /// The candidates that it removes, in reading order.
    pub fn eliminations(&self) -> &[(Cell, Digit)] {
        &self.eliminations
    }

    /// The reasoning and the conclusion, in whole sentences. A long chain is a numbered list, on several lines.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where to look for it, as a sentence that gives no more away: `Look at box 3.`
    pub fn nudge(&self) -> String {
        let words = self.proof.words().expect("a step is told in words");
        nudge(&self.houses(), &self.pattern, self.proof.links(), words)
    }

    /// The candidates that prove it, in reading order. None of them is among the eliminations.
    pub fn pattern(&self) -> &[(Cell, Digit)] {
        &self.pattern
    }

    /// The cells that prove it, in reading order: those of the [`pattern`](Self::pattern), and for
    /// a hidden single the placed digits that leave it one place.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells.iter().copied()
    }

    /// The houses in which it confines a digit, as rising indices into
    /// [`Geometry::houses`](crate::Geometry::houses).
    pub fn houses(&self) -> Vec<usize> {
        let house = |premise: &Premise| match *premise {
            Premise::House { house, .. } => Some(house),
            Premise::Cell { .. } => None,
        };
        let mut houses: Vec<_> = self.proof.premises().iter().filter_map(house).collect();
        houses.sort_unstable();
        houses.dedup();
        houses
    }

    /// Its premises, covering houses, fins and links.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// Makes its placement and eliminations.
    pub fn apply(&self, board: &mut Board) {
        self.placement.into_iter().for_each(|(cell, digit)| board.place(cell, digit));
        self.eliminations.iter().for_each(|&(cell, digit)| board.eliminate(cell, digit.into()));
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

fn pattern(proof: &Proof, board: &Board) -> Vec<(Cell, Digit)> {
    let mut pattern = proof.fins().to_vec();
    let mut add =
        |cell, digits| pattern.extend((board.candidates(cell) & digits).iter().map(|digit| (cell, digit)));
    for &premise in proof.premises() {
        match premise {
            Premise::Cell { cell, digits } => add(cell, digits),
            Premise::House { house, digits, places } => {
                places.iter().for_each(|place| add(board.cells(house)[place], digits));
            }
        }
    }
    for statement in proof.links().iter().flat_map(|link| [link.from, link.to]) {
        add(statement.cell, statement.digit.into());
    }
    pattern.sort_unstable();
    pattern.dedup();
    pattern
}
