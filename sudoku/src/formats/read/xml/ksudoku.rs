//! Games saved by KSudoku: the houses and cages in a `<graph>`, the clues in `<values>`, and the moves in `<history>`.
//! It numbers the cells down each column in turn.

use super::element::Element;
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Fault, Parsed};
use crate::formats::read::tokens::quoted;
use crate::grid::{BoxShape, Cell, Digit, Game, Geometry, Puzzle};
use crate::variants::{Cage, Diagonal, ExtraRegion, Jigsaw};

fn fault(cause: impl ToString) -> Fault {
    Fault::new(0, cause.to_string())
}

pub(super) fn read(game: &Element, _: &ReadOptions) -> Result<Parsed, Fault> {
    let puzzle = game.children("puzzle").next().ok_or_else(|| fault("a game without <puzzle>"))?;
    let child =
        |name| puzzle.children(name).next().ok_or_else(|| fault(format!("a puzzle without <{name}>")));
    let (graph, symbols) = (child("graph")?, child("values")?.text.trim_ascii());
    let size = number(graph, "order")?.ok_or_else(|| fault("a graph without `order`"))? as usize;
    let kind = graph.attribute("specific-type")?.unwrap_or_default();
    let is_flat = number(graph, "sizeZ")?.is_none_or(|depth| depth == 1)
        && graph.attribute("type")?.as_deref() != Some("roxdoku");
    if !is_flat || kind == "Mathdoku" || number(graph, "sizeX")?.is_some_and(|width| width as usize != size) {
        let name = quoted(&graph.attribute("name")?.unwrap_or(kind));
        return Err(fault(format!(
            "KSudoku's shape {name} cannot be solved: it is not one square Sudoku grid"
        )));
    }
    let geometry = Geometry::new(size).map_err(fault)?;
    if symbols.len() != size * size {
        return Err(fault(format!("{} cells, expected {}", symbols.len(), size * size)));
    }
    let value = |cell: &Cell| match symbols[cell.column() * size + cell.row()] {
        b'_' => Ok(0),
        letter @ b'a'..=b'z' => Ok(letter - b'a'),
        _ => Err(fault(format!("the value of {cell} is neither a small letter nor `_`"))),
    };
    let values = geometry.cells().iter().map(value).collect::<Result<Vec<_>, _>>()?;
    let mut puzzle = with_houses(Puzzle::from_values(geometry.clone(), &values).map_err(fault)?, graph)?;
    for cage in graph.children("cage") {
        let sum = number(cage, "value")?.ok_or_else(|| fault("a cage without `value`"))?;
        puzzle = puzzle.with_variant(Cage::new(cells(cage, &geometry)?, sum)).map_err(fault)?;
    }
    let mut played = Game::new(puzzle.clone());
    game.children("history").try_for_each(|history| replay(history, &mut played))?;
    Ok(Parsed::from(puzzle).played(Some(played)))
}

/// An event gives a cell a `value`, or `markers` with a 0 or a 1 for each digit, or holds further events.
fn replay(event: &Element, game: &mut Game) -> Result<(), Fault> {
    let geometry = game.puzzle().geometry();
    let place =
        |index: u32| geometry.cell(index as usize % geometry.size(), index as usize / geometry.size());
    if let Some(cell) = number(event, "index")?.and_then(place) {
        let markers = event.attribute("markers")?.unwrap_or_default();
        game.enter(cell, number(event, "value")?.and_then(|value| Digit::new(value.try_into().ok()?)));
        game.mark(
            cell,
            (1..=u8::MAX)
                .zip(markers.bytes())
                .filter(|&(_, bit)| bit != b'0')
                .flat_map(|(value, _)| Digit::new(value))
                .collect(),
        );
    }
    event.children.iter().try_for_each(|inner| replay(inner, game))
}

/// Each `<clique>` is a house. Without blocks, they take the place of the boxes.
fn with_houses(puzzle: Puzzle, graph: &Element) -> Result<Puzzle, Fault> {
    let geometry = puzzle.geometry().clone();
    let cliques = graph.children("clique").map(|clique| cells(clique, &geometry));
    let mut cliques = cliques.take(4 * geometry.size() + 1).collect::<Result<Vec<_>, _>>()?;
    let has_blocks = match graph.children("sudokugroups").next() {
        _ if cliques.len() > 4 * geometry.size() => return Err(fault("more cliques than four for each row")),
        Some(groups) => number(groups, "withblocks")? != Some(0),
        None => cliques.is_empty(),
    };
    if !has_blocks {
        // Older files list the rows and columns too.
        let lines = &geometry.houses()[..2 * geometry.size()];
        cliques.retain(|clique| lines.iter().all(|line| line.cells() != clique));
    }
    let regions: Vec<_> =
        cliques.drain(..if has_blocks { 0 } else { geometry.size().min(cliques.len()) }).collect();
    let puzzle = if has_blocks { puzzle } else { jigsaw_unless_boxes(puzzle, &regions)? };
    cliques.into_iter().try_fold(puzzle, |puzzle, clique| {
        match [Diagonal::Falling, Diagonal::Rising]
            .into_iter()
            .find(|diagonal| diagonal.cells(&geometry) == clique)
        {
            Some(diagonal) => puzzle.with_variant(diagonal),
            None => puzzle.with_variant(ExtraRegion::new(clique)),
        }
        .map_err(fault)
    })
}

fn jigsaw_unless_boxes(puzzle: Puzzle, regions: &[Vec<Cell>]) -> Result<Puzzle, Fault> {
    let cells = puzzle.geometry().cells();
    let jigsaw =
        Jigsaw::new(cells.iter().map(|cell| regions.iter().position(|region| region.contains(cell))));
    let usual = BoxShape::for_size(puzzle.geometry().size()).map_err(fault)?;
    let are_boxes = jigsaw == Jigsaw::new(cells.iter().map(|&cell| usual.box_of(cell)));
    if are_boxes { Ok(puzzle) } else { puzzle.with_variant(jigsaw).map_err(fault) }
}

fn number(element: &Element, name: &str) -> Result<Option<u32>, Fault> {
    let parsed =
        |text: &str| text.parse().map_err(|_| fault(format!("`{name}` is {}, and no number", quoted(text))));
    element.attribute(name)?.as_deref().map(parsed).transpose()
}

/// The cells that an element lists, in reading order.
fn cells(element: &Element, geometry: &Geometry) -> Result<Vec<Cell>, Fault> {
    let cell = |word: &str| {
        let cell = word
            .parse()
            .ok()
            .and_then(|index: usize| geometry.cell(index % geometry.size(), index / geometry.size()));
        cell.ok_or_else(|| fault(format!("{} is no cell of the grid", quoted(word))))
    };
    let mut cells =
        String::from_utf8_lossy(&element.text).split_whitespace().map(cell).collect::<Result<Vec<_>, _>>()?;
    cells.sort_unstable();
    Ok(cells)
}
