//! What the readers of setters' JSON share: its fields, its grids, and what comes of reading it.

use serde_json::Value;

use crate::grid::{BoxShape, Cell, Game, Geometry, HouseKind, Layout, Puzzle};
use crate::prose::quoted;
use crate::variants::{Jigsaw, Variant};

/// The most cells and numbers that the constraints may list between them, for each cell of the grid.
const MAX_MENTIONS: usize = 32;

pub(super) type Added = Result<Puzzle, String>;

/// A puzzle, and what the user should know of it.
pub(crate) struct Reading {
    pub(crate) puzzle: Puzzle,
    pub(crate) warning: Option<String>,
    pub(crate) game: Option<Game>,
}

pub(super) fn add(puzzle: Puzzle, variant: impl Variant + PartialEq) -> Added {
    puzzle.with_variant(variant).map_err(|error| error.to_string())
}

/// Whether a value says nothing, as what is switched off is written.
pub(super) fn is_empty(json: &Value) -> bool {
    match json {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        _ => false,
    }
}

pub(super) fn shown(json: &Value) -> String {
    json.as_str().map_or_else(|| quoted(&json.to_string()), quoted)
}

pub(super) fn items<'a>(json: &'a Value, what: &str) -> Result<&'a [Value], String> {
    json.as_array()
        .map(Vec::as_slice)
        .ok_or_else(|| format!("expected a list of {what}, found {}", shown(json)))
}

/// The items of a list, and none of anything else.
pub(super) fn entries(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// A whole number, perhaps in quotes or with a decimal point.
pub(super) fn number<N: TryFrom<u64>>(json: &Value) -> Result<N, String> {
    let number = json.as_f64().or_else(|| json.as_str()?.trim().parse().ok());
    number
        .filter(|number| number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(number))
        .and_then(|whole| (whole as u64).try_into().ok())
        .ok_or_else(|| format!("{} is no number that fits here", shown(json)))
}

/// A [`number`], unless it is left out.
pub(super) fn optional<N: TryFrom<u64>>(json: &Value) -> Result<Option<N>, String> {
    Some(json).filter(|json| !is_empty(json)).map(number).transpose()
}

/// Refuses constraints that are too long for their grid.
pub(super) fn check_length<'a>(
    constraints: impl Iterator<Item = &'a Value>,
    geometry: &Geometry,
) -> Result<(), String> {
    let most = MAX_MENTIONS * geometry.cells().len();
    if constraints.map(leaves).sum::<usize>() > most {
        return Err(format!("the constraints list more than {most} cells and numbers"));
    }
    Ok(())
}

fn leaves(json: &Value) -> usize {
    match json {
        Value::Array(items) => items.iter().map(leaves).sum::<usize>().max(1),
        Value::Object(members) => members.values().map(leaves).sum(),
        _ => 1,
    }
}

/// The empty puzzle with these regions, which are cells of `layout`. They are its boxes if they look like it.
pub(super) fn with_regions(layout: Layout, mut regions: Vec<Vec<Cell>>) -> Added {
    let geometry = |boxes| layout.clone().boxes(boxes).geometry().map_err(|error| error.to_string());
    let bare = geometry(None)?;
    regions.retain(|region| !region.is_empty());
    regions.iter_mut().for_each(|region| region.sort_unstable());
    regions.sort_unstable();
    let corner = regions.first().and_then(|region| region.last());
    let shape = corner.and_then(|corner| BoxShape::new(corner.row() + 1, corner.column() + 1).ok());
    if let Ok(boxed) = geometry(shape)
        && boxed.sets().filter(|set| set.kind() == HouseKind::Box).map(|set| set.cells()).eq(&regions)
    {
        return Ok(Puzzle::new(boxed));
    }
    let region_of = |cell: &Cell| regions.iter().position(|region| region.binary_search(cell).is_ok());
    let labels: Option<Vec<_>> = bare.cells().iter().map(region_of).collect();
    let tiles = regions.iter().all(|region| region.len() == bare.size())
        && regions.len() * bare.size() == bare.cells().len();
    match labels.filter(|_| tiles) {
        Some(labels) => add(Puzzle::new(bare), Jigsaw::new(labels)),
        None => with_further_regions(Puzzle::new(bare), regions),
    }
}

/// No digit repeats in any of `regions`.
pub(super) fn with_further_regions(mut puzzle: Puzzle, regions: Vec<Vec<Cell>>) -> Added {
    if let Some(region) = regions.iter().find(|region| region.len() > puzzle.geometry.size()) {
        return Err(format!("the region of {} has more cells than there are digits", region[0]));
    }
    let sets = regions.into_iter().filter(|region| !region.is_empty());
    puzzle.geometry =
        puzzle.geometry.with_sets(HouseKind::Region, sets, 1).map_err(|error| error.to_string())?;
    Ok(puzzle)
}

/// Gives `cell` the digit that counts as this number.
pub(super) fn set_clue(puzzle: &mut Puzzle, cell: Cell, value: &Value) -> Result<(), String> {
    let digit = number(value).ok().and_then(|number| puzzle.geometry.digit(number));
    let digit = digit.ok_or_else(|| format!("{} in {cell} is no digit of this grid", shown(value)))?;
    puzzle.set_clue(cell, Some(digit));
    Ok(())
}

/// Keeps the title, the author and the prose, and warns of the last.
pub(super) fn with_notes(mut puzzle: Puzzle, [title, author, prose]: [&Value; 3]) -> Reading {
    let notes = [("title", title), ("author", author), ("ruleset", prose)].into_iter();
    let stated = notes.filter(|(_, value)| !is_empty(value)).map(|(key, value)| (key.into(), value.clone()));
    puzzle.notes = crate::grid::Notes::new(stated.collect());
    let warning = (!is_empty(prose)).then(|| "any rule that stands only in the prose is not enforced".into());
    Reading { puzzle, warning, game: None }
}
