//! A puzzle as f-puzzles JSON.

use std::any::Any;

use serde_json::{Value, json};

use crate::grid::{BoxShape, Cell, HouseKind, Puzzle};
use crate::variants::*;

/// An error names what f-puzzles cannot hold.
pub(crate) fn json(puzzle: &Puzzle) -> Result<String, &'static str> {
    let mut out = json!({ "size": puzzle.geometry().size(), "grid": grid(puzzle)? });
    for variant in puzzle.variants() {
        match member(variant).ok_or(variant.name())? {
            Member::Switch(key) => out[key] = true.into(),
            Member::Entry(key, entry) => push(&mut out, key, entry),
            Member::Houses => {}
        }
    }
    let (geometry, has_regions) = (puzzle.geometry(), puzzle.variants_of::<Jigsaw>().count());
    if has_regions > 1 {
        return Err("a second set of regions");
    }
    let tiles = if has_regions == 1 || geometry.box_shape().is_some() { 3 } else { 2 };
    for house in &geometry.houses()[tiles * geometry.size()..] {
        let is_switched_on = match house.kind() {
            HouseKind::Diagonal => {
                puzzle.variants_of::<Diagonal>().any(|own| own.cells(geometry) == house.cells())
            }
            HouseKind::Group => puzzle.variants_of::<DisjointGroups>().count() > 0,
            _ => false,
        };
        let entry = json!({ "cells": names(house.cells()) });
        if !is_switched_on && !out["extraregion"].as_array().is_some_and(|regions| regions.contains(&entry)) {
            push(&mut out, "extraregion", entry);
        }
    }
    Ok(out.to_string())
}

fn push(out: &mut Value, key: &str, entry: Value) {
    match out[key].as_array_mut() {
        Some(entries) => entries.push(entry),
        None => out[key] = json!([entry]),
    }
}

fn grid(puzzle: &Puzzle) -> Result<Vec<Vec<Value>>, &'static str> {
    let (geometry, jigsaw) = (puzzle.geometry(), puzzle.variants_of::<Jigsaw>().next());
    let usual = BoxShape::for_size(geometry.size()).ok();
    let cell = |&cell: &Cell| {
        let mut json =
            puzzle.clue(cell).map_or(json!({}), |digit| json!({ "value": digit.get(), "given": true }));
        let boxed = geometry.box_shape().map_or(cell.row(), |shape| shape.box_of(cell));
        let (region, marks) =
            (jigsaw.map_or(boxed, |jigsaw| jigsaw.0[cell.index()]), puzzle.candidates(cell));
        if Some(region) != usual.map(|shape| shape.box_of(cell)) {
            json["region"] = region.into();
        }
        if marks.is_empty() {
            return Err("a cell without candidates");
        } else if puzzle.clue(cell).is_none() && marks != geometry.digits() {
            json["givenPencilMarks"] = marks.iter().map(|digit| digit.get()).collect();
        }
        Ok(json)
    };
    geometry.cells().chunks(geometry.size()).map(|row| row.iter().map(cell).collect()).collect()
}

enum Member {
    Switch(&'static str),
    Entry(&'static str, Value),
    /// It is written with the grid's houses.
    Houses,
}

fn name(cell: Cell) -> String {
    cell.to_string().to_uppercase()
}

fn names(cells: &[Cell]) -> Value {
    cells.iter().copied().map(name).collect()
}

fn line(key: &'static str, cells: &[Cell]) -> Member {
    Member::Entry(key, json!({ "lines": [names(cells)] }))
}

fn marked(key: &'static str, cell: Cell) -> Member {
    Member::Entry(key, json!({ "cell": name(cell) }))
}

fn valued(key: &'static str, cells: &[Cell], value: Option<impl ToString>) -> Member {
    let mut entry = json!({ "cells": names(cells) });
    value.into_iter().for_each(|value| entry["value"] = value.to_string().into());
    Member::Entry(key, entry)
}

/// How a built-in variant is written.
fn member(variant: &dyn Any) -> Option<Member> {
    use Member::{Entry, Houses, Switch};
    macro_rules! by_type {
        ($($kind:ty: $own:pat => $member:expr,)*) => {
            $(if let Some($own) = variant.downcast_ref::<$kind>() {
                return Some($member);
            })*
        };
    }
    by_type! {
        Jigsaw: _ => Houses,
        Windoku: _ => Houses,
        Diagonal: Diagonal::Rising => Switch("diagonal+"),
        Diagonal: Diagonal::Falling => Switch("diagonal-"),
        AntiKnight: _ => Switch("antiknight"),
        AntiKing: _ => Switch("antiking"),
        DisjointGroups: _ => Switch("disjointgroups"),
        NonConsecutive: _ => Switch("nonconsecutive"),
        NegativeRatio: _ => Entry("negative", "ratio".into()),
        NegativeXv: _ => Entry("negative", "xv".into()),
        Parity: &Parity::Odd(cell) => marked("odd", cell),
        Parity: &Parity::Even(cell) => marked("even", cell),
        Fortress: &Fortress::Minimum(cell) => marked("minimum", cell),
        Fortress: &Fortress::Maximum(cell) => marked("maximum", cell),
        Thermometer: own => line("thermometer", &own.0),
        Palindrome: own => line("palindrome", &own.0),
        Renban: own => line("renban", &own.0),
        RegionSumLine: own => line("regionsumline", &own.0),
        BetweenLine: own => line("betweenline", &own.0),
        Whispers: own => Entry("whispers", json!({ "lines": [names(&own.cells)], "value": own.gap.to_string() })),
        ExtraRegion: own => extra_region(own),
        Cage: own => valued("killercage", &own.cells, own.total),
        Kropki: own => dot(own),
        Xv: &Xv::X(a, b) => valued("xv", &[a, b], Some("X")),
        Xv: &Xv::V(a, b) => valued("xv", &[a, b], Some("V")),
        Quadruple: own => Entry("quadruple", json!({ "cells": names(&own.cells), "values": own.digits })),
        Clones: own => Entry("clone", json!({ "cells": names(&own.0[0]), "cloneCells": names(&own.0[1]) })),
        Arrow: own => Entry("arrow", json!({ "cells": names(&own.circle), "lines": [names(&own.path())] })),
        LittleKiller: own => little_killer(own),
        Sandwich: own => sandwich(own),
    }
    None
}

/// In reading order, as its house would be written.
fn extra_region(region: &ExtraRegion) -> Member {
    let mut cells = region.0.clone();
    cells.sort_unstable();
    Member::Entry("extraregion", json!({ "cells": names(&cells) }))
}

fn dot(dot: &Kropki) -> Member {
    let (key, usual) = if dot.is_black { ("ratio", 2) } else { ("difference", 1) };
    valued(key, &dot.cells, Some(dot.number).filter(|&number| number != usual))
}

fn little_killer(clue: &LittleKiller) -> Member {
    let (first, [down, across]) = (clue.cells[0], clue.heading());
    let cell = format!("R{}C{}", first.row() as i8 + 1 - down, first.column() as i8 + 1 - across);
    let direction = [if down > 0 { "D" } else { "U" }, if across > 0 { "R" } else { "L" }].concat();
    let entry = json!({ "cell": cell, "cells": names(&clue.cells), "direction": direction, "value": clue.total.to_string() });
    Member::Entry("littlekillersum", entry)
}

fn sandwich(clue: &Sandwich) -> Member {
    let cell = if clue.is_row { format!("R{}C0", clue.line + 1) } else { format!("R0C{}", clue.line + 1) };
    Member::Entry("sandwichsum", json!({ "cell": cell, "value": clue.total.to_string() }))
}
