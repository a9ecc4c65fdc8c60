//! A puzzle as f-puzzles JSON.

use serde_json::{Value, json};

use super::drawings;
use super::entry::{entries, push};
use crate::grid::{Alphabet, BoxShape, Cell, House, HouseKind, Puzzle};
use crate::variants::*;

/// The puzzle with its notes. An error names what f-puzzles cannot hold.
pub(crate) fn json(puzzle: &Puzzle) -> Result<Value, &'static str> {
    let (geometry, size) = (puzzle.geometry(), puzzle.geometry().size());
    if !geometry.is_ordinary() {
        return Err("a grid other than a square with a digit from 1 for each row");
    } else if puzzle.variants_of::<Jigsaw>().count() > 1 {
        return Err("a second set of regions");
    }
    let (regions, others) = regions(puzzle);
    let mut out = Value::Object(puzzle.notes.members().cloned().unwrap_or_default());
    out["size"] = size.into();
    out["grid"] = grid(puzzle, &regions, &out["grid"])?.into();
    if *puzzle.alphabet() != Alphabet::for_size(size) {
        out["alphabet"] = puzzle.alphabet().to_string().into();
    }
    let mut form = Form::new(puzzle);
    for variant in puzzle.variants() {
        variant.save(&mut form);
        for member in form.members.take().ok_or(variant.name())? {
            match member {
                Member::Switch(key) => out[key] = true.into(),
                Member::Entry(key, entry) => push(&mut out, key, entry),
            }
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
        let entry = json!({ "cells": Form::names(house.cells()) });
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
