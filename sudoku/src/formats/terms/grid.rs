//! The terms that say what the grid is.

use std::collections::BTreeMap;

use super::nodes::{Flaw, Node};
use crate::grid::{BoxShape, Cell, Geometry, House, HouseKind, Layout, Puzzle};
use crate::prose::quoted;
use crate::variants::{Form, Jigsaw, Setting, Term, VariantError, box_size};

pub(super) const KINDS: [&str; 4] = ["Shape", "NoBoxes", "RegionSize", "Jigsaw"];
const LABELS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The empty puzzle, and what its other terms need to know.
pub(super) fn read(nodes: &[&Node<'_>]) -> Result<(Puzzle, Setting), Flaw> {
    let of = |kind: &'static str| nodes.iter().copied().filter(move |node| node.kind == kind);
    let flaw = |node: Option<&Node<'_>>, error: VariantError| {
        node.map_or((0, error.to_string()), |node| (node.offset, format!("{}: {error}", node.kind)))
    };
    let only = |kind| match (of(kind).next(), of(kind).next_back()) {
        (Some(first), Some(last)) if first.arguments != last.arguments => {
            Err(flaw(Some(last), VariantError::new("it differs from an earlier one")))
        }
        (first, _) => Ok(first),
    };
    let (shape, sized, has_boxes) = (only("Shape")?, only("RegionSize")?, of("NoBoxes").next().is_none());
    let box_size = sized
        .map(|node| Term::parse(&node.arguments.join("~")))
        .transpose()
        .map_err(|error| flaw(sized, error))?;
    let arguments = shape.map_or(&["9x9"][..], |node| &node.arguments);
    let mut puzzle =
        Puzzle::new(shaped(arguments, has_boxes, box_size).map_err(|error| flaw(shape.or(sized), error))?);
    for node in of("Jigsaw") {
        puzzle = with_labelled_regions(puzzle, node.arguments.last().unwrap_or(&""))
            .map_err(|error| flaw(Some(node), error))?;
    }
    let geometry = puzzle.geometry().clone();
    Ok((puzzle, Setting { geometry, box_size }))
}

fn shaped(arguments: &[&str], has_boxes: bool, box_size: Option<usize>) -> Result<Geometry, VariantError> {
    let (sides, mut rest) = arguments.split_first().unwrap_or((&"", &[]));
    let (rows, columns) =
        sides.split_once('x').ok_or_else(|| VariantError::new("expected rows and columns, such as 6x8"))?;
    let (rows, columns): (usize, usize) = (Term::parse(rows)?, Term::parse(columns)?);
    let mut layout = Layout::new(rows, columns);
    if let Some(digits) = rest.first().filter(|word| !word.starts_with(char::is_alphabetic)) {
        let (low, high) = digits.split_once('-').unwrap_or(("1", digits));
        layout =
            if digits.is_empty() { layout } else { layout.digits(Term::parse(low)?..=Term::parse(high)?) };
        rest = &rest[1..];
    }
    let boxes = BoxShape::tiling(rows, columns, box_size.unwrap_or(rows.max(columns))).filter(|_| has_boxes);
    Ok(match rest {
        [] | ["Sudoku"] => layout.boxes(boxes).geometry()?,
        ["Raw"] => layout.boxes(None).without_lines().geometry()?,
        ["Samurai"] if arguments == SAMURAI && has_boxes && box_size.is_none() => Geometry::samurai(),
        _ => return Err(VariantError::new(format!("{} is no kind of grid", quoted(&rest.join("~"))))),
    })
}

const SAMURAI: [&str; 3] = ["21x21", "9", "Samurai"];

/// A label for each cell. The cells of one label may be too few or too many, and are then in no region.
fn with_labelled_regions(mut puzzle: Puzzle, labels: &str) -> Result<Puzzle, VariantError> {
    let geometry = puzzle.geometry().clone();
    let (found, expected) = (labels.chars().count(), geometry.cells().len());
    if found != expected {
        return Err(VariantError::new(format!("{found} region labels, expected {expected}")));
    }
    let mut by_label = BTreeMap::<char, Vec<Cell>>::new();
    labels
        .chars()
        .zip(geometry.cells())
        .for_each(|(label, &cell)| by_label.entry(label).or_default().push(cell));
    let (mut regions, rest): (Vec<_>, Vec<_>) =
        by_label.into_values().partition(|cells| is_region(cells, &geometry));
    if let [_, cells, ..] = &rest[..] {
        return Err(VariantError::new(format!("the region of {} has {} cells", cells[0], cells.len())));
    } else if geometry.box_shape().is_none()
        && rest.is_empty()
        && regions.iter().all(|cells| cells.len() == geometry.size())
    {
        return puzzle.with_variant(Jigsaw::new(labels.chars()));
    }
    regions.sort_unstable();
    puzzle.geometry = geometry.with_sets(HouseKind::Region, regions, 1)?;
    Ok(puzzle)
}

fn is_region(cells: &[Cell], geometry: &Geometry) -> bool {
    (geometry.rows().max(geometry.columns())..=geometry.size()).contains(&cells.len())
        && cells.len() < geometry.cells().len()
}

/// Writes the shape, and as many of the boxes and regions as these terms can hold.
pub(super) fn write(form: &mut Form<'_>) {
    let geometry = form.puzzle().geometry();
    let (rows, columns, (low, high)) = (geometry.rows(), geometry.columns(), geometry.numbers().into_inner());
    let is_stated = |set: &&House| {
        matches!(set.kind(), HouseKind::Row | HouseKind::Column)
            || set.kind() == HouseKind::Box
                && (geometry.has_gaps() || geometry.has_lines() && box_size(geometry).is_some())
    };
    form.covered_by_terms.extend(geometry.sets().filter(is_stated).map(|set| set.cells().to_vec()));
    let (sides, digits) =
        (format!("{rows}x{columns}"), if low == 0 { format!("0-{high}") } else { high.to_string() });
    if geometry.has_gaps() {
        return form.term("Shape", &[&SAMURAI[0], &SAMURAI[1], &SAMURAI[2]], &[]);
    } else if !geometry.has_lines() {
        return form.term("Shape", &[&sides, &digits, &"Raw"], &[]);
    } else if (low, high) == (1, rows.max(columns) as i64) {
        form.term("Shape", &[&sides], &[]);
    } else {
        form.term("Shape", &[&sides, &digits], &[]);
    }
    let is_tile = |set: &&House| {
        matches!(set.kind(), HouseKind::Box | HouseKind::Region) && is_region(set.cells(), geometry)
    };
    let mut tiles: Vec<_> =
        geometry.sets().filter(is_tile).filter(|set| !is_stated(set)).map(House::cells).collect();
    // Boxes and regions have one size.
    let size = box_size(geometry).or(tiles.first().map(|cells| cells.len())).unwrap_or(rows.max(columns));
    tiles.retain(|cells| cells.len() == size);
    if size != rows.max(columns) {
        form.term("RegionSize", &[&size], &[]);
    }
    if box_size(geometry).is_none() && BoxShape::tiling(rows, columns, size).is_some() {
        form.term("NoBoxes", &[], &[]);
    }
    while !tiles.is_empty() {
        let (mut labels, mut layer) = (vec![b'_'; geometry.cells().len()], Vec::new());
        tiles.retain(|cells| {
            let is_free = layer.len() < LABELS.len() && cells.iter().all(|cell| labels[cell.index()] == b'_');
            if is_free {
                cells.iter().for_each(|cell| labels[cell.index()] = LABELS[layer.len()]);
                layer.push(cells.to_vec());
            }
            !is_free
        });
        // The cells that are left over must not pass for a region.
        let rest: Vec<_> =
            geometry.cells().iter().copied().filter(|cell| labels[cell.index()] == b'_').collect();
        if !is_region(&rest, geometry) {
            form.term("Jigsaw", &[&String::from_utf8_lossy(&labels)], &[]);
            form.covered_by_terms.extend(layer);
        }
    }
}
