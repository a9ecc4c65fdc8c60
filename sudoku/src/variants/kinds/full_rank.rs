use arcwise::constraints::{Clause, Lex, When};

use super::margin::{Margin, in_margin};
use super::shared::*;

in_margin! {
    /// Each row and column is read as a number from both ends. The clue is the place of its own among all
    /// of those, from 1 for the lowest. No other may equal it, unless [`RankTies`] says so.
    FullRank
}

/// Which readings of rows and columns may be equal. Without this, all but those with a [`FullRank`] clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RankTies {
    /// None.
    Forbidden,
    /// Any. Equal ones share the lowest of their places.
    Allowed,
}

const SIDES: [fn(usize) -> Margin; 4] = [Margin::Left, Margin::Right, Margin::Top, Margin::Bottom];

fn readings(solution: &Solution) -> Vec<Vec<i64>> {
    let margins = SIDES.iter().flat_map(|side| (0..solution.geometry().size()).map(side));
    margins.map(|margin| values(solution, &margin.cells(solution.geometry()))).collect()
}

fn reading(margin: Margin, geometry: &Geometry, grid: &[IntVar]) -> Vec<IntVar> {
    margin.cells(geometry).iter().map(|cell| grid[cell.index()]).collect()
}

fn allows_ties(puzzle: &Puzzle) -> bool {
    puzzle.variants_of::<RankTies>().any(|&ties| ties == RankTies::Allowed)
}

fn check_square(geometry: &Geometry) -> Result<Geometry, VariantError> {
    require(geometry, geometry.is_square(), "ranks need a square grid with a digit for each row")
}

impl Variant for FullRank {
    fn name(&self) -> &'static str {
        "full-rank"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        check_square(geometry)?;
        require(
            geometry,
            (1..=4 * geometry.size()).contains(&(self.clue as usize)),
            "there is no such rank",
        )?;
        self.margin.fit(geometry)
    }

    fn holds(&self, puzzle: &Puzzle, solution: &Solution) -> bool {
        let (own, all) = (values(solution, &self.margin.cells(solution.geometry())), readings(solution));
        all.iter().filter(|&other| *other < own).count() + 1 == self.clue as usize
            && (allows_ties(puzzle) || all.iter().filter(|&other| *other == own).count() == 1)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (geometry, may_tie, rank) =
            (parts.geometry(), allows_ties(parts.puzzle()), i64::from(self.clue) - 1);
        let (first, digit) = (self.margin.cells(geometry)[0], geometry.numbers().start() + rank / 4);
        let words =
            format!("Four readings start with each digit, so that of rank {} starts with {digit}", self.clue);
        parts.add(&[first], words, |model, vars| model.post(vars[0].is(digit)));
        let words =
            format!("Of the readings that start with {digit}, {} are lower than that from {first}", rank % 4);
        parts.add(geometry.cells(), words, |model, grid| {
            let own = reading(self.margin, geometry, grid);
            let sides = SIDES.into_iter().filter(|side| side(self.margin.split().1) != self.margin);
            let lower = model.bool_vars(3);
            for (side, &is_lower) in sides.zip(&lower) {
                for other in (0..geometry.size()).map(|line| reading(side(line), geometry, grid)) {
                    let (starts, rest) = (other[0].is(digit), &other[1..]);
                    model.post(When::new([starts, is_lower.into()], Lex::less(rest, &own[1..])));
                    let above = if may_tie {
                        Lex::less_or_equal(&own[1..], rest)
                    } else {
                        Lex::less(&own[1..], rest)
                    };
                    model.post(When::new([starts, (!is_lower).into()], above));
                }
            }
            model.post(LinearExpr::sum(lower).eq(rank % 4));
        });
    }

    fn draw(&self, sketch: &mut Sketch) {
        let spot = self.margin.spot(sketch);
        sketch.text(spot, 0.4, format!("#{}", self.clue));
        sketch.note(
            "A number after # is its line's place among all rows and columns, read as numbers from both ends",
        );
    }

    fn save(&self, form: &mut Form<'_>) {
        self.margin.term(form, "FullRank", self.clue);
    }
}

impl Variant for RankTies {
    fn name(&self) -> &'static str {
        "rank-ties"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        check_square(geometry)
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        let mut all = readings(solution);
        all.sort_unstable();
        *self == Self::Allowed || all.is_sorted_by(|a, b| a < b)
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let geometry = parts.geometry();
        // Two readings are equal just if their reverses are, which leaves these pairs of sides.
        let sides = [[0, 1], [2, 3], [0, 2], [0, 3]].into_iter().filter(|_| *self == Self::Forbidden);
        for [first, second] in sides.map(|pair| pair.map(|side| SIDES[side])) {
            for (a, b) in (0..geometry.size().pow(2))
                .map(|at| (first(at / geometry.size()), second(at % geometry.size())))
            {
                let (a, b) = (a.cells(geometry), b.cells(geometry));
                if a.iter().zip(&b).all(|(&a, &b)| !geometry.sees(a, b)) {
                    parts.add(&[a, b].concat(), "No two rows or columns read alike", |model, vars| {
                        let (a, b) = vars.split_at(vars.len() / 2);
                        let differences: Vec<_> =
                            a.iter().zip(b).map(|(a, &b)| model.reify(a.ne(b))).collect();
                        model.post(Clause::new(differences));
                    });
                }
            }
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note(if *self == Self::Allowed {
            "ranks may tie"
        } else {
            "no two rows or columns read alike"
        });
    }

    fn save(&self, form: &mut Form<'_>) {
        form.term("FullRankTies", &[&if *self == Self::Allowed { "any" } else { "none" }], &[]);
    }
}

pub(super) const TERMS: Terms = &[
    ("FullRank", |term, puzzle| Margin::read(term, puzzle, FullRank::new)),
    ("FullRankTies", |term, puzzle| match term.word()? {
        "none" => puzzle.with_variant(RankTies::Forbidden),
        "any" => puzzle.with_variant(RankTies::Allowed),
        "only-unclued" => Ok(puzzle),
        _ => Err(VariantError::new("expected none, only-unclued or any")),
    }),
];
