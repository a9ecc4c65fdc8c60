//! How hard a puzzle is to be.

use std::ops::RangeInclusive;

use crate::grid::{Puzzle, Solution};
use crate::logic::{Explainer, Grade, Path, Step};
use crate::rules::{Difficulty, Rating, Rules, Technique};
use crate::solver::{Budget, SolveError};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Fits,
    /// Further clues might make it fit.
    TooHard,
    Unfit,
}

pub(super) struct Goal {
    ratings: RangeInclusive<Rating>,
    /// The path must use one of these, if there are any.
    wanted: Rules,
    /// The techniques that a puzzle may need.
    allowed: Rules,
    with_allowed: Explainer,
    with_all: Explainer,
}

impl Goal {
    /// Without `ratings`, nothing harder than the `wanted` techniques may be needed.
    pub(super) fn new(ratings: Option<RangeInclusive<Rating>>, wanted: Rules) -> Self {
        let all = wanted.iter().cloned().fold(Rules::all(), Rules::with);
        let hardest = wanted.iter().map(base).max().filter(|_| ratings.is_none()).unwrap_or(Rating::MAX);
        let allowed =
            all.iter().filter(|&rule| base(rule) <= hardest).cloned().fold(Rules::none(), Rules::with);
        Self {
            ratings: ratings.unwrap_or(Rating::MIN..=Rating::MAX),
            wanted,
            with_allowed: Explainer::new().rules(allowed.clone()),
            with_all: Explainer::new().rules(all),
            allowed,
        }
    }

    /// No technique whose easiest steps are above this can be needed.
    pub(super) fn ceiling(&self) -> Rating {
        self.allowed.iter().map(base).max().unwrap_or(Rating::MIN).min(*self.ratings.end())
    }

    pub(super) fn judge(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        budget: &Budget,
    ) -> Result<Verdict, SolveError> {
        let verdict = self.judge_rating(puzzle, budget)?;
        if verdict != Verdict::Fits || self.wanted.iter().len() == 0 {
            return Ok(verdict);
        }
        // A path with few techniques is quick to find, but the one that a user will see decides.
        for explainer in [&self.with_allowed, &self.with_all] {
            if !self.suits(&explainer.explain_unique(puzzle, solution, budget)?) {
                return Ok(Verdict::Unfit);
            }
        }
        Ok(Verdict::Fits)
    }

    /// Whether the puzzle is not too hard.
    pub(super) fn is_fair(&self, puzzle: &Puzzle, budget: &Budget) -> Result<bool, SolveError> {
        Ok(!self.with_allowed.rate_unique(puzzle, *self.ratings.end(), budget)?.is_lower_bound())
    }

    fn judge_rating(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Verdict, SolveError> {
        let (low, high) = (*self.ratings.start(), *self.ratings.end());
        let rate = |ceiling| self.with_allowed.rate_unique(puzzle, ceiling, budget);
        let below = |rating: Rating| Rating::from_tenths(rating.tenths().saturating_sub(1));
        // Where easier steps are enough, a path never comes to a wanted technique.
        let least = self.wanted.iter().map(base).min().unwrap_or(Rating::MIN).max(low);
        let fits = |is_fit| if is_fit { Verdict::Fits } else { Verdict::Unfit };
        if self.has_rated_limit() {
            let grade = rate(high)?;
            return Ok(if grade.is_lower_bound() { Verdict::TooHard } else { fits(grade.rating() >= least) });
        }
        // With no upper limit it is enough that easier steps fail, and the slow ones are spared.
        let is_enough = |grade: Grade| grade.rating() >= low;
        let grade = rate(below(least))?;
        Ok(fits(grade.is_lower_bound() && (is_enough(grade) || is_enough(rate(high)?))))
    }

    /// Whether a rating can show a puzzle to be too hard. It knows nothing of unrated techniques.
    fn has_rated_limit(&self) -> bool {
        let is_rated = |rule: &dyn Technique| matches!(rule.difficulty(), Difficulty::Rated(_));
        let is_by_technique = self.ratings == (Rating::MIN..=Rating::MAX);
        *self.ratings.end() < Rating::MAX || is_by_technique && self.wanted.iter().all(|rule| is_rated(rule))
    }

    fn suits(&self, path: &Path) -> bool {
        let has = |rules: &Rules, name| rules.iter().any(|rule| rule.name() == name);
        let known = Rules::all();
        let is_variant = |step: &Step| !step.is_guess() && !has(&known, step.technique());
        path.steps().iter().any(|step| has(&self.wanted, step.technique()))
            && path.steps().iter().all(|step| has(&self.allowed, step.technique()) || is_variant(step))
    }
}

/// The rating of a technique's easiest steps.
pub(super) fn base(technique: &impl Technique) -> Rating {
    technique.difficulty().rating()
}
