use std::ops::ControlFlow;

use super::conjugate::Conjugate;
use crate::grid::HouseKind::{Column, Row};
use crate::rules::{Board, Difficulty, Findings, Statement, Technique};

/// Two houses each have two places for a digit, and a place of one sees a place of the other.
/// One of the two far places holds the digit, which leaves the cells that see both.
#[derive(Clone, Copy, Debug)]
pub struct TurbotFish {
    name: &'static str,
    tenths: u8,
    shape: Shape,
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Parallel,
    Crossed,
    Any,
}

impl TurbotFish {
    /// Two parallel lines, joined by a line across them.
    pub const SKYSCRAPER: Self = Self { name: "skyscraper", tenths: 41, shape: Shape::Parallel };
    /// A row and a column, joined in a box.
    pub const TWO_STRING_KITE: Self = Self { name: "two-string-kite", tenths: 41, shape: Shape::Crossed };
    /// Any houses.
    pub const ANY: Self = Self { name: "turbot-fish", tenths: 43, shape: Shape::Any };

    fn fits(&self, board: &Board, first: Conjugate, second: Conjugate) -> bool {
        let ([a, b], [c, d]) = (first.cells, second.cells);
        let kinds = [first, second].map(|pair| board.geometry().houses()[pair.house].kind());
        let has_shape = match (self.shape, kinds) {
            (Shape::Parallel, [Row, Row]) => b.column() == c.column() && a.column() != d.column(),
            (Shape::Parallel, [Column, Column]) => b.row() == c.row() && a.row() != d.row(),
            (Shape::Crossed, [Row, Column]) | (Shape::Any, _) => true,
            _ => false,
        };
        has_shape && a != c && a != d && b != d && board.geometry().sees(b, c)
    }
}

impl Technique for TurbotFish {
    fn name(&self) -> &'static str {
        self.name
    }

    fn group(&self) -> Option<&'static str> {
        Some("single-digit-patterns")
    }

    fn difficulty(&self) -> Difficulty {
        Difficulty::estimated(self.tenths)
    }

    fn find(&self, board: &Board, found: &mut Findings<'_>) -> ControlFlow<()> {
        for digit in board.open_digits() {
            let pairs: Vec<_> =
                Conjugate::all(board, digit).into_iter().flat_map(Conjugate::both_ways).collect();
            for (index, &first) in pairs.iter().enumerate() {
                for &second in pairs[index + 1..].iter().filter(|&&second| self.fits(board, first, second)) {
                    let ([a, b], [c, d]) = (first.cells, second.cells);
                    found.eliminate(board.seeing(&[a, d], digit), |proof| {
                        first.prove(board, proof);
                        proof.link(Statement::on(b, digit), Statement::off(c, digit));
                        second.prove(board, proof);
                        proof.say(|words| {
                            let (first, second) = (first.describe(words), second.describe(words));
                            let digit = words.digit(digit);
                            format!(
                                "{b} and {c} see each other, so they are not both {digit}. But {first}, \
                                 and {second}. Then {a} or {d} is {digit}, and no cell that sees both can be"
                            )
                        });
                    })?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
