//! A puzzle as f-puzzles JSON.

use std::any::Any;

use serde_json::{Value, json};

use super::drawings;
use super::entry::{entries, push};
use crate::grid::{Alphabet, BoxShape, Cell, House, HouseKind, Puzzle};
use crate::variants::*;

/// The puzzle with its notes. An error names what f-puzzles cannot hold.
pub(crate) fn json(puzzle: &Puzzle) -> Result<Value, &'static str> {
    let (geometry, size) = (puzzle.geometry(), puzzle.geometry().size());
    if puzzle.variants_of::<Jigsaw>().count() > 1 {
        return Err("a second set of regions");
    }
    let (regions, others) = regions(puzzle);
    let mut out = Value::Object(puzzle.notes.members().cloned().unwrap_or_default());
    out["size"] = size.into();
    out["grid"] = grid(puzzle, &regions, &out["grid"])?.into();
    if *puzzle.alphabet() != Alphabet::for_size(size) {
        out["alphabet"] = puzzle.alphabet().to_string().into();
    }
    for variant in puzzle.variants() {
        match member(variant).ok_or(variant.name())? {
            Member::Switch(key) => out[key] = true.into(),
            Member::Entry(key, entry) => push(&mut out, key, entry),
            Member::Houses => {}
        }
    }
    for house in others {
        let is_switched_on = match house.kind() {
            HouseKind::Diagonal => {
                puzzle.variants_of::<Diagonal>().any(|own| own.cells(geometry) == house.cells())
            }
            HouseKind::Group => puzzle.variants_of::<DisjointGroups>().count() > 0,
            _ => false,
        };
        let entry = json!({ "cells": names(house.cells()) });
        if !is_switched_on && !entries(&out["extraregion"]).contains(&entry) {
            push(&mut out, "extraregion", entry);
        }
    }
    drawings::add(&mut out, size);
    Ok(out)
}

/// The region of each cell, and the houses that are neither lines nor such regions.
fn regions(puzzle: &Puzzle) -> (Vec<Option<usize>>, Vec<&House>) {
    let (geometry, size) = (puzzle.geometry(), puzzle.geometry().size());
    let (mut regions, mut others, mut count) = (vec![None; geometry.cells().len()], Vec::new(), 0);
    for house in &geometry.houses()[2 * size..] {
        let is_free = house.cells().iter().all(|cell| regions[cell.index()].is_none());
        if is_free && matches!(house.kind(), HouseKind::Box | HouseKind::Region) {
            house.cells().iter().for_each(|cell| regions[cell.index()] = Some(count));
            count += 1;
        } else {
            others.push(house);
        }
    }
    // Rows stand in for regions where the size is prime, and under a line that sums by them.
    let is_prime = BoxShape::for_size(size).is_ok_and(|shape| shape.rows() == 1);
    if count == 0 && (is_prime || puzzle.variants_of::<RegionSumLine>().next().is_some()) {
        regions = geometry.cells().iter().map(|cell| Some(cell.row())).collect();
    }
    (regions, others)
}

/// The cells, on top of their `notes`.
fn grid(puzzle: &Puzzle, regions: &[Option<usize>], notes: &Value) -> Result<Vec<Vec<Value>>, &'static str> {
    let geometry = puzzle.geometry();
    let usual = BoxShape::for_size(geometry.size()).ok();
    let cell = |&cell: &Cell| {
        let mut json =
            Value::Object(notes[cell.row()][cell.column()].as_object().cloned().unwrap_or_default());
        let (region, marks) = (regions[cell.index()], puzzle.candidates(cell));
        if region != usual.map(|shape| shape.box_of(cell)) {
            json["region"] = region.into();
        }
        if marks.is_empty() {
            return Err("a cell without candidates");
        } else if let Some(digit) = puzzle.clue(cell) {
            (json["value"], json["given"]) = (digit.get().into(), true.into());
        } else if marks != geometry.digits() {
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
        SlowThermometer: own => line("slowthermometer", &own.0),
        Zipper: own => line("zipperline", &own.0),
        EntropicLine: own => line("entropicline", &own.0),
        Indexer: &Indexer::Row(cell) => valued("rowindexer", &[cell], None::<u8>),
        Indexer: &Indexer::Column(cell) => valued("columnindexer", &[cell], None::<u8>),
        Outside: own => outside(own),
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

fn outside(clue: &Outside) -> Member {
    let ([row, column], key) =
        (clue.margin(), if clue.measure == Measure::XSum { "xsum" } else { "skyscraper" });
    Member::Entry(key, json!({ "cell": format!("R{row}C{column}"), "value": clue.number.to_string() }))
}

fn sandwich(clue: &Sandwich) -> Member {
    let cell = if clue.is_row { format!("R{}C0", clue.line + 1) } else { format!("R0C{}", clue.line + 1) };
    Member::Entry("sandwichsum", json!({ "cell": cell, "value": clue.total.to_string() }))
}
