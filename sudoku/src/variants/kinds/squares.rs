use super::shared::*;

const MAX_CLASSES: usize = 4;

/// Every square of four cells holds a digit of each of some classes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MixedSquares(Vec<Vec<u8>>);

impl MixedSquares {
    /// Up to four classes of digits.
    pub fn new(classes: impl IntoIterator<Item = impl IntoIterator<Item = u8>>) -> Self {
        Self(classes.into_iter().map(Vec::from_iter).collect())
    }

    /// Global entropy: a low, a middle and a high digit of nine.
    pub fn entropy() -> Self {
        Self::new([[1, 2, 3], [4, 5, 6], [7, 8, 9]])
    }

    /// Global mod: a digit of nine with each remainder by 3.
    pub fn modular() -> Self {
        Self::new([[1, 4, 7], [2, 5, 8], [3, 6, 9]])
    }

    fn said(&self) -> String {
        let classes = self.0.iter().map(|class| format!("one of {}", list(class, "or")));
        format!("square of four cells holds {}", classes.collect::<Vec<_>>().join("; "))
    }
}

fn squares(geometry: &Geometry) -> impl Iterator<Item = Vec<Cell>> {
    geometry.cells().iter().filter_map(|&cell| square(geometry, cell))
}

fn read(puzzle: Puzzle, variant: MixedSquares) -> Added {
    require(puzzle.geometry(), puzzle.geometry().numbers() == (1..=9), "it needs the digits 1 to 9")?;
    puzzle.with_variant(variant)
}

impl Variant for MixedSquares {
    fn name(&self) -> &'static str {
        "mixed-squares"
    }

    fn fit(&self, geometry: &Geometry) -> Result<Geometry, VariantError> {
        let is_class = |class: &Vec<u8>| {
            !class.is_empty() && class.iter().all(|&digit| geometry.digit(digit.into()).is_some())
        };
        require(
            geometry,
            self.0.len() <= MAX_CLASSES && self.0.iter().all(is_class),
            "it needs up to four classes of this grid's digits",
        )
    }

    fn holds(&self, _: &Puzzle, solution: &Solution) -> bool {
        squares(solution.geometry()).all(|square| {
            let digits = values(solution, &square);
            self.0.iter().all(|class| class.iter().any(|&digit| digits.contains(&digit.into())))
        })
    }

    fn post(&self, parts: &mut Parts<'_>) {
        let (geometry, words) = (parts.geometry(), format!("Each {}", self.said()));
        let classes = |digit: i64| {
            self.0.iter().fold(0, |all, class| all << 1 | u8::from(class.contains(&(digit as u8))))
        };
        for square in squares(geometry) {
            parts.add(&square, &words, |model, vars| {
                let is_all = |seen: u8| seen.count_ones() as usize == self.0.len();
                model.post(automaton(vars, geometry, 0, |seen, digit| Some(seen | classes(digit)), is_all));
            });
        }
    }

    fn draw(&self, sketch: &mut Sketch) {
        sketch.note(format!("each {}", self.said()));
    }

    fn save(&self, form: &mut Form<'_>) {
        form.no_more_terms();
        match [("GlobalEntropy", Self::entropy()), ("GlobalMod", Self::modular())]
            .iter()
            .find(|(_, known)| known == self)
        {
            Some((kind, _)) if form.geometry().numbers() == (1..=9) => form.term(kind, &[], &[]),
            _ => {
                for class in &self.0 {
                    let symbols: String =
                        class.iter().flat_map(|&digit| char::from_digit(digit.into(), 36)).collect();
                    squares(form.geometry()).for_each(|square| {
                        super::pattern::save_regex(form, &format!(".*[{symbols}].*"), &square)
                    });
                }
            }
        }
    }
}

pub(super) const TERMS: Terms = &[
    ("GlobalEntropy", |_, puzzle| read(puzzle, MixedSquares::entropy())),
    ("GlobalMod", |_, puzzle| read(puzzle, MixedSquares::modular())),
];
