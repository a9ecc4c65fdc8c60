//! SudokuPad's own links. Their clues, regions and cages are data, but their other rules are only drawn.

mod compact;
mod shorthand;

pub(super) use compact::read as read_compact;
use serde_json::Value;

use super::setting::*;
use crate::grid::{Cell, Geometry, Layout, Puzzle};
use crate::prose::list;
use crate::variants::{AntiKing, AntiKnight, Cage, NonConsecutive, Sum};

const DRAWINGS: [&str; 4] = ["lines", "arrows", "overlays", "underlays"];
const FOG: [&str; 2] = ["FOW", "FOGLIGHT"];

/// Reads what follows `scl` or `ctc`, once it is unpacked.
pub(super) fn read(text: &str, ignores_drawings: bool) -> Result<Reading, String> {
    let json: Value =
        serde_json::from_str(&shorthand::to_json(text)).map_err(|_| "the link is damaged".to_owned())?;
    let rows = items(&json["cells"], "rows")?;
    let width = rows.first().map_or(0, |row| entries(row).len());
    if let Some(row) = rows.iter().position(|row| entries(row).len() != width) {
        return Err(format!("row {} has another length than the first", row + 1));
    }
    let metadata = metadata(&json);
    let is_on = |key: &str| metadata[key] == true || metadata[key] == "true";
    let layout = Layout::new(rows.len(), width).boxes(None);
    let layout = if is_on("norowcol") { layout.without_lines() } else { layout };
    let bare = layout.geometry().map_err(|error| error.to_string())?;
    check_length([&json["regions"], &json["cages"]].into_iter(), &bare)?;

    let regions: Vec<_> =
        entries(&json["regions"]).iter().map(|own| cells(own, &bare)).collect::<Result<_, _>>()?;
    let is_outside =
        |cell: &&Cell| !regions.is_empty() && !regions.iter().any(|region| region.contains(cell));
    if let Some(cell) = bare.cells().iter().find(is_outside) {
        return Err(format!("{cell} is in no region, so the grid cannot be told from its frame"));
    }
    let mut puzzle = with_regions(layout, regions)?;
    for (&cell, json) in bare.cells().iter().zip(rows.iter().flat_map(entries)) {
        if !is_empty(&json["value"]) {
            set_clue(&mut puzzle, cell, &json["value"])?;
        }
    }
    let mut drawn: Vec<_> = DRAWINGS.into_iter().filter(|&kind| !is_empty(&json[kind])).collect();
    for (place, cage) in (1..).zip(entries(&json["cages"])) {
        puzzle = add_cage(puzzle, cage, &mut drawn).map_err(|cause| format!("cage {place}: {cause}"))?;
    }
    puzzle = if is_on("antiknight") { add(puzzle, AntiKnight)? } else { puzzle };
    puzzle = if is_on("antiking") { add(puzzle, AntiKing)? } else { puzzle };
    puzzle = if is_on("nonconsecutive") { add(puzzle, NonConsecutive)? } else { puzzle };

    let reading = with_notes(puzzle, [&metadata["title"], &metadata["author"], &metadata["rules"]]);
    drawn.dedup();
    match (list(drawn, "and"), ignores_drawings) {
        (drawn, _) if drawn.is_empty() => Ok(reading),
        (drawn, true) => {
            let warning =
                format!("any rule that stands only in the prose or the drawings ({drawn}) is not enforced");
            Ok(Reading { warning: Some(warning), ..reading })
        }
        (drawn, false) => Err(format!(
            "its drawings ({drawn}) may stand for rules that the link does not state; --ignore-drawings reads it without them"
        )),
    }
}

/// Older links keep it in cages without cells, as `name: text`.
fn metadata(json: &Value) -> Value {
    let mut metadata = json["metadata"].as_object().cloned().unwrap_or_default();
    let tags = entries(&json["cages"]).iter().filter(|cage| is_empty(&cage["cells"]));
    for (name, text) in tags.filter_map(|cage| cage["value"].as_str()?.split_once(':')) {
        metadata.entry(name).or_insert(text.trim().into());
    }
    metadata.into()
}

/// Each is its row and its column, from 0.
fn cells(json: &Value, geometry: &Geometry) -> Result<Vec<Cell>, String> {
    let cell = |json: &Value| {
        let cell = geometry.cell(number(&json[0])?, number(&json[1])?);
        cell.ok_or_else(|| format!("{} is no cell of the grid", shown(json)))
    };
    items(json, "cells")?.iter().map(cell).collect()
}

fn add_cage(puzzle: Puzzle, cage: &Value, drawn: &mut Vec<&str>) -> Added {
    if is_empty(&cage["cells"]) || FOG.iter().any(|&fog| cage["value"] == fog) {
        return Ok(puzzle);
    }
    let (cells, is_hidden) = (cells(&cage["cells"], puzzle.geometry())?, cage["hidden"] == true);
    let differs = if is_hidden { cage["unique"] == true } else { cage["unique"] != false };
    let is_known = puzzle.geometry().sets().any(|set| cells.iter().all(|&cell| set.contains(cell)));
    let stated = if is_empty(&cage["sum"]) { &cage["value"] } else { &cage["sum"] };
    match optional::<u32>(stated) {
        Ok(None) if is_hidden && (is_known || !differs) => Ok(puzzle),
        Ok(None) if differs => add(puzzle, Cage::without_total(cells)),
        Ok(Some(total)) if differs => add(puzzle, Cage::new(cells, total)),
        Ok(Some(total)) if !is_empty(&cage["sum"]) => add(puzzle, Sum::new(cells, total.into())),
        _ => {
            drawn.push("cages");
            Ok(puzzle)
        }
    }
}
