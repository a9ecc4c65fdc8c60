//! From terms to a puzzle.

use base64::alphabet::URL_SAFE;

use super::grid;
use super::nodes::{Flaw, Node, nest, pieces};
use crate::grid::{DigitSet, Puzzle};
use crate::prose::quoted;
use crate::variants::{Either, ReadTerm, Setting, Term, VariantError, term_reader};

/// The most terms and arguments, with each copy that `Replicate` makes, for each cell and in any grid.
const MAX_WORDS_PER_CELL: usize = 16;
const MAX_WORDS: usize = 20_000;
/// These hold wherever no mark is, so they need to know all the marks.
const NEGATIVE: [(&str, [&str; 2]); 2] =
    [("StrictKropki", ["WhiteDot", "BlackDot"]), ("StrictXV", ["X", "V"])];

/// The user's own kinds of term.
pub(crate) type Readers = Vec<(&'static str, ReadTerm)>;

/// A term, and the rows and columns by which it is moved.
type Placed<'a> = (&'a Node<'a>, (isize, isize));

pub(crate) fn read(text: &str, readers: &Readers) -> Result<Puzzle, Flaw> {
    let pieces = pieces(text);
    let nodes = nest(&pieces)?;
    let (blank, setting) = grid::read(&Vec::from_iter(&nodes))?;
    check_negatives(&nodes)?;
    let words_left = MAX_WORDS + MAX_WORDS_PER_CELL * blank.geometry().cells().len();
    let mut reading = Reading { setting: &setting, readers, words_left };
    let rules = nodes.iter().filter(|node| !grid::KINDS.contains(&node.kind));
    reading.add_all(blank, rules.map(|node| (node, (0, 0))))
}

fn check_negatives(nodes: &[Node<'_>]) -> Result<(), Flaw> {
    fn find<'a>(nodes: &'a [Node<'a>], test: &dyn Fn(&Node<'_>) -> bool) -> Option<&'a Node<'a>> {
        nodes.iter().find_map(|node| if test(node) { Some(node) } else { find(&node.children, test) })
    }
    for (kind, marks) in NEGATIVE.iter().filter(|(kind, _)| find(nodes, &|node| node.kind == *kind).is_some())
    {
        let has_mark = |node: &Node<'_>| find(&node.children, &|child| marks.contains(&child.kind)).is_some();
        if let Some(node) = find(nodes, &|node| node.kind == "Or" && has_mark(node)) {
            return Err((node.offset, format!("Or: {kind} cannot tell whether a mark in it is given")));
        }
    }
    Ok(())
}

struct Reading<'a> {
    setting: &'a Setting,
    readers: &'a Readers,
    words_left: usize,
}

fn flaw(node: &Node<'_>, error: VariantError) -> Flaw {
    (node.offset, if node.kind.is_empty() { error.to_string() } else { format!("{}: {error}", node.kind) })
}

impl<'a> Reading<'a> {
    fn add_all(&mut self, puzzle: Puzzle, terms: impl Iterator<Item = Placed<'a>>) -> Result<Puzzle, Flaw> {
        let mut flat = Vec::new();
        terms.into_iter().try_for_each(|placed| self.flatten(placed, &mut flat))?;
        // That one has to see the dots.
        flat.sort_by_key(|(node, _)| node.kind == "AntiConsecutive");
        flat.into_iter().try_fold(puzzle, |puzzle, placed| self.add(puzzle, placed))
    }

    fn term(&self, (node, shift): Placed<'a>) -> Term<'a> {
        Term { arguments: &node.arguments, setting: self.setting, shift }
    }

    fn flatten(
        &mut self,
        placed @ (node, shift): Placed<'a>,
        flat: &mut Vec<Placed<'a>>,
    ) -> Result<(), Flaw> {
        let too_many = || (node.offset, "the terms list too many cells and numbers".into());
        self.words_left = self.words_left.checked_sub(1 + node.arguments.len()).ok_or_else(too_many)?;
        let shifts = match node.kind {
            "And" => vec![shift],
            "Replicate" => copies(self.term(placed)).map_err(|error| flaw(node, error))?,
            _ => {
                flat.push(placed);
                return Ok(());
            }
        };
        shifts.into_iter().try_for_each(|shift| {
            node.children.iter().try_for_each(|child| self.flatten((child, shift), flat))
        })
    }

    fn add(&mut self, puzzle: Puzzle, placed @ (node, shift): Placed<'a>) -> Result<Puzzle, Flaw> {
        let own = self.readers.iter().find(|(kind, _)| *kind == node.kind).map(|&(_, read)| read);
        let read = match (node.kind, own.or_else(|| term_reader(node.kind))) {
            (_, Some(read)) => read,
            ("", _) => read_marks,
            ("Or", _) if node.children.is_empty() => return Ok(puzzle),
            ("Or", _) => {
                let blank = Puzzle::new(self.setting.geometry.clone());
                let branch = |child| self.add_all(blank.clone(), [(child, shift)].into_iter());
                let branches = node.children.iter().map(branch).collect::<Result<Vec<_>, _>>()?;
                return puzzle.with_variant(Either::new(branches)).map_err(|error| flaw(node, error));
            }
            // It steers a search, and is no rule.
            ("SearchPriority", _) => return Ok(puzzle),
            (kind, _) if grid::KINDS.contains(&kind) => {
                return Err((node.offset, format!("{kind} cannot stand inside another term")));
            }
            (kind, _) => {
                return Err((
                    node.offset,
                    format!("unknown constraint {}: ignoring it would give a wrong answer", quoted(kind)),
                ));
            }
        };
        let mut term = self.term(placed);
        let puzzle = read(&mut term, puzzle).map_err(|error| flaw(node, error))?;
        match term.arguments.iter().find(|word| !word.is_empty()) {
            Some(word) => {
                Err(flaw(node, VariantError::new(format!("{} is one argument too many", quoted(word)))))
            }
            None => Ok(puzzle),
        }
    }
}

/// Each argument is a cell and its digits: `R1C2_3_4`.
fn read_marks(term: &mut Term<'_>, mut puzzle: Puzzle) -> Result<Puzzle, VariantError> {
    let geometry = &term.setting.geometry;
    while let Ok(word) = term.word() {
        let mut parts = word.split('_');
        let cell = term.named(parts.next().unwrap_or_default())?;
        let digit = |number| {
            geometry
                .digit(Term::parse(number)?)
                .ok_or_else(|| VariantError::new(format!("{number} in {cell} is no digit of this grid")))
        };
        let digits: DigitSet = parts.map(digit).collect::<Result<_, _>>()?;
        match digits.single() {
            Some(digit) if puzzle.candidates(cell).contains(digit) => puzzle.set_clue(cell, Some(digit)),
            None if digits.is_empty() => return Err(VariantError::new(format!("{cell} is given no digit"))),
            _ => puzzle.restrict(cell, digits),
        }
    }
    Ok(puzzle)
}

/// The shifts of a `Replicate`, which has a bit for each cell from its origin on.
fn copies(mut term: Term<'_>) -> Result<Vec<(isize, isize)>, VariantError> {
    let (bits, cells, outer) = (term.word()?, term.setting.geometry.cells(), std::mem::take(&mut term.shift));
    let origin = if term.arguments.iter().all(|word| word.is_empty()) { cells[0] } else { term.cell()? };
    let mut shifts = Vec::new();
    for (at, symbol) in bits.chars().enumerate() {
        let value = URL_SAFE
            .as_str()
            .find(symbol)
            .ok_or_else(|| VariantError::new("its list of cells is damaged"))?;
        for bit in (0..6).filter(|bit| value >> bit & 1 == 1) {
            let cell = cells
                .get(origin.index() + 6 * at + bit)
                .ok_or_else(|| VariantError::new("a copy lies outside the grid"))?;
            let (down, across) = (
                cell.row() as isize - origin.row() as isize,
                cell.column() as isize - origin.column() as isize,
            );
            shifts.push((outer.0 + down, outer.1 + across));
        }
    }
    Ok(shifts)
}
