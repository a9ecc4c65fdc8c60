//! One try at a puzzle.

use std::borrow::Cow;

use super::builder::{GeneratorBuilder, RequestError};
use super::dig::Site;
use super::fill::{LARGEST_SMALL, fill};
use super::goal::{Goal, Verdict};
use super::random::Random;
use super::symmetry::Orbit;
use super::{cages, regions};
use crate::grid::{Puzzle, Solution};
use crate::rules::Rating;
use crate::solver::{Budget, Count, SolveError, Solver};
use crate::variants::Jigsaw;

/// The nodes in which the engine must prove a puzzle unique, on a small grid and on a large one.
const SMALL_PROOF: u64 = 2000;
const LARGE_PROOF: u64 = 50;
/// The hardest step that the engine takes without a guess.
const POINTING: Rating = Rating::from_tenths(26);
/// A 9×9 puzzle with no clue to spare is seldom easier than this.
const EASIEST_DUG: Rating = Rating::from_tenths(15);

/// A puzzle, and a hash by which to know it again.
pub(super) struct Made {
    pub(super) puzzle: Puzzle,
    pub(super) fingerprint: u64,
}

/// What one thread needs to make attempts.
pub(super) struct Workshop {
    settings: GeneratorBuilder,
    /// Those that may be blanked.
    orbits: Vec<Orbit>,
    goal: Option<Goal>,
    solver: Solver,
}

impl Workshop {
    pub(super) fn new(settings: &GeneratorBuilder) -> Result<Self, RequestError> {
        let GeneratorBuilder { template, ratings, techniques, .. } = settings;
        let is_free = |orbit: &Orbit| orbit.iter().all(|&cell| template.clue(cell).is_none());
        let has_goal = ratings.is_some() || techniques.iter().len() > 0;
        Ok(Self {
            settings: settings.clone(),
            orbits: settings.symmetry.orbits(template.geometry()).filter(is_free).collect(),
            goal: has_goal.then(|| Goal::new(ratings.clone(), techniques.clone())),
            solver: Solver::builder().simd(settings.simd).build()?,
        })
    }

    /// Refuses a template that leaves nothing to blank, or that is quickly seen to have no solution.
    pub(super) fn check_template(&mut self) -> Result<(), RequestError> {
        let template = &self.settings.template;
        if self.settings.is_jigsaw {
            template.clone().with_variant(Jigsaw::new(regions::boxes(template.geometry())))?;
        }
        let outcome =
            self.solver.search_within(&self.settings.template, 1, Some(0), &Budget::new(None, None));
        match outcome {
            Ok(Some(outcome)) if outcome.solution.is_none() => Err(RequestError::Impossible),
            _ if self.orbits.is_empty() => Err(RequestError::Full),
            _ => Ok(()),
        }
    }

    /// Whether attempts are so quick that a new one is cheaper than mending the last.
    pub(super) fn is_quick(&self) -> bool {
        !self.settings.is_killer
            && !self.settings.is_jigsaw
            && self.solver.uses_kernel(&self.settings.template)
    }

    /// The puzzle that the attempt with this number makes, if it succeeds.
    pub(super) fn attempt(&mut self, number: u64, budget: &Budget) -> Result<Option<Made>, SolveError> {
        let (nodes, eases) = (self.proof_nodes(), self.eases());
        let Self { settings, orbits, goal, solver } = self;
        let mut random = Random::new(settings.seed, number);
        let mut template = Cow::Borrowed(&settings.template);
        let Some(mut solution) = fill(&template, solver, &mut random, budget)? else { return Ok(None) };
        if settings.is_jigsaw {
            let Some(jigsaw) = regions::jigsaw(&template, solution, solver, &mut random, budget)? else {
                return Ok(None);
            };
            (template, solution) = (Cow::Owned(jigsaw.0), jigsaw.1);
        }
        if settings.is_killer {
            let Some(killer) = killer(&template, &solution, orbits, nodes, solver, &mut random, budget)?
            else {
                return Ok(None);
            };
            template = Cow::Owned(killer);
        }
        let mut site = Site::new(&template, &solution);
        let mut dug: Vec<&Orbit> = orbits.iter().collect();
        random.shuffle(&mut dug);
        if settings.is_killer {
            site.blank_only(&dug, dug.len());
        } else {
            site.dig(&mut dug, solver, nodes, budget)?;
        }
        // Digging single cells leaves none to spare, but an orbit that had to stay may hold one.
        let has_orbits = orbits.len() < template.values().iter().filter(|&&value| value == 0).count();
        if dug.is_empty() || settings.is_minimal && has_orbits && !site.is_minimal(solver, budget)? {
            return Ok(None);
        }
        if let Some(goal) = goal {
            let mut verdict = goal.judge(&site.puzzle, &solution, budget)?;
            if verdict == Verdict::TooHard && eases {
                site.ease(&dug, |puzzle| goal.is_fair(puzzle, budget))?;
                verdict = goal.judge(&site.puzzle, &solution, budget)?;
            }
            if verdict != Verdict::Fits || !site.puzzle.values().contains(&0) {
                return Ok(None);
            }
        }
        Ok(Some(Made { fingerprint: fingerprint(&site.puzzle, &solution), puzzle: site.puzzle }))
    }

    /// A clue stays if the proof that it can go takes more nodes than this. A large grid that
    /// needs any search is beyond most players, so it gets none unless the goal calls for it.
    fn proof_nodes(&self) -> Option<u64> {
        let is_hard = self.goal.as_ref().is_some_and(|goal| goal.ceiling() > POINTING);
        match self.settings.template.geometry().size() {
            _ if self.settings.is_minimal => None,
            ..=LARGEST_SMALL => Some(SMALL_PROOF),
            _ => Some(if is_hard { LARGE_PROOF } else { 0 }),
        }
    }

    /// Whether a puzzle that is too hard gets clues back.
    fn eases(&self) -> bool {
        let is_very_easy = self.goal.as_ref().is_some_and(|goal| goal.ceiling() < EASIEST_DUG);
        !self.settings.is_minimal && (is_very_easy || !self.is_quick())
    }
}

/// `template` with cages that leave it only this solution, if that can be proved with a fixed effort.
fn killer(
    template: &Puzzle,
    solution: &Solution,
    orbits: &[Orbit],
    nodes: Option<u64>,
    solver: &mut Solver,
    random: &mut Random,
    budget: &Budget,
) -> Result<Option<Puzzle>, SolveError> {
    let tiling = cages::tiling(solution, random);
    let draft = cages::caged(template, &tiling, solution);
    let (mut site, mut dug) = (Site::new(&draft, solution), orbits.iter().collect::<Vec<_>>());
    random.shuffle(&mut dug);
    site.dig(&mut dug, solver, nodes.or(Some(SMALL_PROOF)), budget)?;
    let tiling = cages::split(tiling, |cell| site.puzzle.clue(cell) != template.clue(cell));
    // The pieces of a cage may repeat each other's digits, so the proof is made again.
    let puzzle = cages::caged(template, &tiling, solution);
    let outcome = solver.search_within(&puzzle, 2, Some(2 * SMALL_PROOF), budget)?;
    Ok(outcome.is_some_and(|outcome| outcome.count == Ok(Count::Exactly(1))).then_some(puzzle))
}

/// The same on every machine, so that even a collision skips the same puzzle everywhere.
fn fingerprint(puzzle: &Puzzle, solution: &Solution) -> u64 {
    let word = |bytes: &[u8]| bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let words = puzzle.values().chunks(8).chain(solution.values().chunks(8)).map(word);
    words.fold(1, |hash, word| arcwise::Random::mix(hash ^ word))
}
