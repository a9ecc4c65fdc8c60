//! One try at a puzzle.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::builder::{GeneratorBuilder, RequestError};
use super::dig::Site;
use super::fill::{LARGEST_SMALL, fill};
use super::goal::{Goal, Verdict};
use super::random::Random;
use super::symmetry::{Orbit, Symmetry};
use super::thin::thin;
use super::{killer, pattern, regions};
use crate::grid::{Cell, Puzzle, Solution};
use crate::logic::Level;
use crate::rules::Rating;
use crate::solver::{Budget, SolveError, Solver};
use crate::variants::Jigsaw;

/// The nodes in which the engine must prove a puzzle unique, on a small grid and on a large one.
pub(super) const SMALL_PROOF: u64 = 2000;
const LARGE_PROOF: u64 = 50;
/// The hardest step that the engine takes without a guess.
const POINTING: Rating = Rating::from_tenths(26);
/// A 9×9 puzzle with no clue to spare is seldom easier than this.
const EASIEST_DUG: Rating = Rating::from_tenths(15);
/// A grid up to this size is for children if it is easy, and then has half its cells given.
const LARGEST_FOR_CHILDREN: usize = 6;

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
        let is_open = |cell: &Cell| template.clue(*cell).is_none();
        let pattern = settings.pattern.as_ref().map(|cells| cells.iter().copied().filter(is_open).collect());
        Ok(Self {
            settings: GeneratorBuilder { pattern, ..settings.clone() },
            orbits: settings.symmetry.orbits(template.geometry()).filter(is_free).collect(),
            goal: has_goal.then(|| Goal::new(ratings.clone(), techniques.clone())),
            solver: Solver::builder().simd(settings.simd).guess_singly().build()?,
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
        self.is_plain() && self.settings.pattern.is_none()
    }

    fn is_plain(&self) -> bool {
        !self.settings.is_killer
            && !self.settings.is_jigsaw
            && self.solver.uses_kernel(&self.settings.template)
    }

    /// The puzzle that the attempt with this number makes, if it succeeds.
    pub(super) fn attempt(&mut self, number: u64, budget: &Budget) -> Result<Option<Made>, SolveError> {
        let (nodes, eases) = (self.proof_nodes(), self.eases());
        let (clues, may_thin) = (self.clues(), self.may_thin());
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
        let mut is_settled = false;
        if settings.is_killer {
            let caged = if settings.has_single_cages {
                killer::with_single_cages(&template, &solution, orbits, nodes, solver, &mut random, budget)?
                    .map(|own| (own, true))
            } else {
                killer::without_single_cages(&template, &solution, solver, &mut random, budget)?
            };
            let Some(caged) = caged else { return Ok(None) };
            (template, is_settled) = (Cow::Owned(caged.0), caged.1 && *clues.start() == 0);
        }
        if let Some(cells) = &settings.pattern {
            let fitted = pattern::fitted(&template, cells, &solution, solver, &mut random, budget)?;
            return fitted.map_or(Ok(None), |(puzzle, solution)| self.judged(puzzle, &solution, budget));
        }
        let mut site = Site::new(&template, &solution);
        let mut dug: Vec<&Orbit> = orbits.iter().collect();
        random.shuffle(&mut dug);
        // A range is filled evenly, as far as digging goes.
        let cells = template.values().len();
        let spread =
            if settings.clues.is_some() && *clues.end() < cells { clues.end() - clues.start() } else { 0 };
        site.fewest = clues.start() + if spread > 0 { random.below(spread + 1) } else { 0 };
        if is_settled {
            site.blank_only(&dug, dug.len());
        } else {
            site.dig(&mut dug, solver, nodes, budget)?;
        }
        if may_thin && site.puzzle.clues().count() > *clues.end() {
            thin(&mut site.puzzle, *clues.end(), solver, &mut random, budget)?;
            let (solution, puzzle) = (solver.search_by(&site.puzzle, 1, budget)?.solution, site.puzzle);
            return solution.map_or(Ok(None), |solution| self.judged(puzzle, &solution, budget));
        }
        // Digging single cells leaves none to spare, but an orbit that had to stay may hold one.
        let has_orbits = orbits.len() < template.values().iter().filter(|&&value| value == 0).count();
        if dug.is_empty()
            || settings.is_minimal && (has_orbits || site.fewest > 0) && !site.is_minimal(solver, budget)?
        {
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
        let fits = clues.contains(&site.puzzle.clues().count());
        Ok(fits.then(|| Made { fingerprint: fingerprint(&site.puzzle, &solution), puzzle: site.puzzle }))
    }

    /// A puzzle whose clues are not to be changed, if it meets the settings.
    fn judged(
        &mut self,
        puzzle: Puzzle,
        solution: &Solution,
        budget: &Budget,
    ) -> Result<Option<Made>, SolveError> {
        let (clues, mut less) = (puzzle.clues().count(), puzzle.clone());
        if self.settings.is_minimal {
            let own = puzzle
                .clues()
                .map(|(cell, _)| cell)
                .filter(|&cell| self.settings.template.clue(cell).is_none());
            self.solver.drop_spare_clues(&mut less, own, budget)?;
        }
        let is_counted =
            less == puzzle && self.settings.clues.as_ref().is_none_or(|range| range.contains(&clues));
        let goal = self.goal.as_ref().filter(|_| is_counted);
        let verdict = goal.map_or(Ok(Verdict::Fits), |goal| goal.judge(&puzzle, solution, budget))?;
        Ok((is_counted && verdict == Verdict::Fits)
            .then(|| Made { fingerprint: fingerprint(&puzzle, solution), puzzle }))
    }

    fn clues(&self) -> RangeInclusive<usize> {
        let (settings, geometry) = (&self.settings, self.settings.template.geometry());
        let is_easy = settings.ratings.as_ref().is_some_and(|ratings| *ratings == Level::Easy.ratings());
        let is_for_children =
            is_easy && geometry.size() <= LARGEST_FOR_CHILDREN && !settings.is_minimal && !settings.is_killer;
        settings
            .clues
            .clone()
            .unwrap_or(if is_for_children { geometry.cells().len() / 2 } else { 0 }..=usize::MAX)
    }

    /// Whether clues may be moved, and that is quick.
    fn may_thin(&self) -> bool {
        let template = &self.settings.template;
        self.is_plain()
            && self.settings.symmetry == Symmetry::None
            && *template == Puzzle::new(template.geometry().clone())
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

/// The same on every machine, so that even a collision skips the same puzzle everywhere.
fn fingerprint(puzzle: &Puzzle, solution: &Solution) -> u64 {
    let word = |bytes: &[u8]| bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let words = puzzle.values().chunks(8).chain(solution.values().chunks(8)).map(word);
    words.fold(1, |hash, word| arcwise::Random::mix(hash ^ word))
}
