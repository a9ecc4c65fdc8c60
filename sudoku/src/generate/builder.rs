use std::ops::RangeInclusive;

use arcwise::Cancel;

use super::goal::base;
use super::{Generator, Symmetry, scale};
use crate::grid::{Cell, Geometry, Puzzle};
use crate::logic::Level;
use crate::rules::{Rating, Rules};
use crate::simd::Simd;
use crate::solver::SetupError;
use crate::variants::VariantError;

/// Why a [`Generator`] could not be built. Settings that pass may still be too much to ask.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// The range of ratings is empty.
    #[error("the lowest rating is above the highest")]
    NoRating,
    /// Each wanted technique is above the highest rating.
    #[error("the technique is rated {0} or more, which is above the highest rating asked for")]
    TechniqueTooHard(Rating),
    /// The template has no solution.
    #[error("no grid meets these rules and clues")]
    Impossible,
    /// The template's clues, with the symmetry, take every cell.
    #[error("the template leaves no cell to blank")]
    Full,
    /// The template cannot have irregular regions.
    #[error(transparent)]
    Variant(#[from] VariantError),
    /// The solver could not be built.
    #[error(transparent)]
    Solver(#[from] SetupError),
    /// The range of ratings lies in a gap of the scale, or beyond it.
    #[error("no technique gives such a puzzle a rating in this range: ask for a wider one")]
    Unrated,
    /// The symmetry exchanges rows and columns, which differ in number.
    #[error("this symmetry needs as many rows as columns")]
    Oblong,
    /// No such puzzle has a number of clues that is asked for, or that the pattern has.
    #[error("such a puzzle has {0} to {1} clues")]
    Clues(usize, usize),
    /// The pattern has a cell of another grid.
    #[error("the pattern is for another grid")]
    Pattern,
}

/// The settings of a [`Generator`].
#[derive(Clone, Debug)]
#[must_use]
pub struct GeneratorBuilder {
    pub(super) template: Puzzle,
    pub(super) seed: u64,
    pub(super) symmetry: Symmetry,
    pub(super) is_minimal: bool,
    pub(super) is_killer: bool,
    pub(super) has_single_cages: bool,
    pub(super) is_jigsaw: bool,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) pattern: Option<Vec<Cell>>,
    pub(super) ratings: Option<RangeInclusive<Rating>>,
    pub(super) techniques: Rules,
    pub(super) threads: usize,
    pub(super) simd: Simd,
    pub(super) cancel: Option<Cancel>,
}

impl Default for GeneratorBuilder {
    fn default() -> Self {
        Self {
            template: Puzzle::new(Geometry::classic()),
            seed: 0,
            symmetry: Symmetry::None,
            is_minimal: false,
            is_killer: false,
            has_single_cages: false,
            is_jigsaw: false,
            clues: None,
            pattern: None,
            ratings: None,
            techniques: Rules::none(),
            threads: 1,
            simd: Simd::Auto,
            cancel: None,
        }
    }
}

impl GeneratorBuilder {
    /// Makes each puzzle by adding clues to this one, whose size, rules, alphabet, clues and
    /// pencil marks it keeps.
    pub fn template(self, template: Puzzle) -> Self {
        Self { template, ..self }
    }

    /// Tiles each puzzle with killer cages of its own. Up to 9×9, it then gets clues only where the
    /// settings need them.
    pub fn killer(self, is_killer: bool) -> Self {
        Self { is_killer, ..self }
    }

    /// Lets a killer have cages of one cell, which take the place of the clues that it would need.
    pub fn single_cages(self, has_single_cages: bool) -> Self {
        Self { has_single_cages, ..self }
    }

    /// Makes only puzzles with so many clues, the template's among them. By default as few are left as the
    /// other settings allow, but an [easy](Level::Easy) grid up to 6×6 is for children and keeps half.
    pub fn clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Puts clues in just these cells, besides the template's. It takes the place of a symmetry.
    pub fn pattern(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { pattern: Some(cells.into_iter().collect()), ..self }
    }

    /// Gives each puzzle irregular regions of its own, in place of the boxes.
    pub fn jigsaw(self, is_jigsaw: bool) -> Self {
        Self { is_jigsaw, ..self }
    }

    /// Chooses the series.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Chooses the pattern of the clues.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Makes only puzzles that would have several solutions without any one added clue.
    pub fn minimal(self, is_minimal: bool) -> Self {
        Self { is_minimal, ..self }
    }

    /// Makes only puzzles of this level. It replaces [`ratings`](Self::ratings).
    pub fn level(self, level: Level) -> Self {
        self.ratings(level.ratings())
    }

    /// Makes only puzzles with a rating in this range. If it ends at [`Rating::MAX`], a
    /// [lower bound](crate::logic::Grade::is_lower_bound) within it will do.
    pub fn ratings(self, ratings: RangeInclusive<Rating>) -> Self {
        Self { ratings: Some(ratings), ..self }
    }

    /// Makes only puzzles whose [path](crate::logic::Explainer::explain) uses one of these
    /// techniques, which may be your own. Unless a level or ratings are set, it uses no harder one.
    pub fn techniques(self, techniques: Rules) -> Self {
        Self { techniques, ..self }
    }

    /// Works ahead on this many threads, which end with the generator. With 1, the default, or
    /// 0, the caller's thread does the work.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Chooses the kernel's instruction set, which does not change the puzzles.
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Stops every call once this token is cancelled.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Makes a generator with these settings.
    ///
    /// # Errors
    ///
    /// If the settings contradict each other, or the processor lacks the instruction set.
    pub fn build(&self) -> Result<Generator, RequestError> {
        self.check_clues()?;
        match (&self.ratings, self.techniques.iter().map(base).min()) {
            _ if !self.symmetry.suits(self.template.geometry()) => Err(RequestError::Oblong),
            (Some(ratings), _) if ratings.is_empty() => Err(RequestError::NoRating),
            (Some(ratings), Some(least)) if least > *ratings.end() => {
                Err(RequestError::TechniqueTooHard(least))
            }
            (Some(ratings), _) if !scale::reaches(self, ratings) => Err(RequestError::Unrated),
            _ => Generator::new(self),
        }
    }

    /// No classic puzzle has fewer than 17 clues, as McGuire, Tugemann and Civario showed.
    fn check_clues(&self) -> Result<(), RequestError> {
        let (template, geometry) = (&self.template, self.template.geometry());
        let is_classic = geometry.is_classic() && !template.has_variants() && !template.has_pencil_marks();
        let (fewest, most) = (
            if is_classic && !self.is_killer && !self.is_jigsaw { 17 } else { 0 },
            geometry.cells().len() - 1,
        );
        let mut asked = self.clues.clone().unwrap_or(0..=most);
        if let Some(cells) = &self.pattern {
            if cells.is_empty() || !cells.iter().all(|&cell| geometry.has(cell)) {
                return Err(RequestError::Pattern);
            }
            let count = geometry
                .cells()
                .iter()
                .filter(|&&cell| cells.contains(&cell) || template.clue(cell).is_some())
                .count();
            asked = count.max(*asked.start())..=count.min(*asked.end());
        }
        if (fewest.max(*asked.start())..=most.min(*asked.end())).is_empty() {
            Err(RequestError::Clues(fewest, most))
        } else {
            Ok(())
        }
    }
}
