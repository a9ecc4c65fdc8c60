//! The drawings of f-puzzles JSON, which may only show a constraint, or may stand for a rule of their own.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use super::entry::{entries, is_empty, push};

pub(super) const KINDS: [&str; 5] = ["line", "cage", "circle", "rectangle", "text"];
/// How the versions of SudokuSolver's script mark the drawing of a constraint, the current one first.
const MARKS: [&str; 3] = [FROM, "isNewConstraint", "fromRangskSolver"];
const FROM: &str = "fromConstraint";

/// The kinds among the drawings that do more than show a constraint, fog or metadata.
pub(super) fn unexplained(json: &Value) -> impl Iterator<Item = &'static str> {
    let constraints =
        json.as_object().into_iter().flatten().filter(|(key, _)| !KINDS.contains(&key.as_str()));
    let ruled: HashSet<&Value> = constraints.flat_map(|(_, list)| entries(list)).flat_map(lines).collect();
    let is_explained = move |kind: &str, drawing: &Value| match (kind, drawing[FROM].as_str()) {
        ("line", _) => is_marked(drawing) && lines(drawing).iter().all(|line| ruled.contains(line)),
        (_, Some(name)) => !is_empty(&json[name.to_lowercase().replace(' ', "")]),
        ("cage", _) => drawing["value"] == "FOW" || drawing["value"] == "FOGLIGHT" || tag(drawing).is_some(),
        _ => false,
    };
    KINDS.into_iter().filter(move |&kind| !entries(&json[kind]).iter().all(|own| is_explained(kind, own)))
}

/// The `name: text` of a cage that SudokuPad takes for metadata.
pub(super) fn tag(cage: &Value) -> Option<(&str, &str)> {
    let (name, text) = cage["value"].as_str()?.split_once(": ")?;
    (!name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase())).then_some((name, text))
}

/// Draws each constraint that SudokuPad would not show, unless the setter's own drawing of it is there.
pub(super) fn add(json: &mut Value, size: usize) {
    let before = json.clone();
    let marked = entries(&before["line"]).iter().enumerate().filter(|(_, drawing)| is_marked(drawing));
    let places: HashMap<&Value, usize> =
        marked.flat_map(|(at, drawing)| lines(drawing).iter().map(move |line| (line, at))).collect();
    let names: HashSet<(&str, &Value)> = KINDS
        .iter()
        .flat_map(|&kind| entries(&before[kind]).iter().map(move |own| (kind, &own[FROM])))
        .collect();
    for (key, list) in before.as_object().into_iter().flatten() {
        for (kind, drawing) in entries(list).iter().flat_map(|entry| of(key, entry, size)) {
            match places.get(&drawing["lines"][0]) {
                Some(&at) if is_empty(&before["line"][at][FROM]) => {
                    json["line"][at][FROM] = drawing[FROM].clone()
                }
                None if kind == "line" || !names.contains(&(kind, &drawing[FROM])) => {
                    push(json, kind, drawing)
                }
                _ => {}
            }
        }
    }
}

/// The drawings of one constraint, with the names by which SudokuSolver's script and SudokuPad know them.
fn of(key: &str, entry: &Value, size: usize) -> Vec<(&'static str, Value)> {
    let line = |name: &str, color: &str, width: f64| {
        ("line", json!({ "lines": entry["lines"], "outlineC": color, "width": width, FROM: name }))
    };
    let bulb = |name: &str, color: &str| {
        let cells = [&entry["lines"][0][0]];
        (
            "circle",
            json!({ "cells": cells, "baseC": color, "outlineC": color, "width": 0.8, "height": 0.8, FROM: name }),
        )
    };
    let cage = |name: &str, color: &str| {
        vec![("cage", json!({ "cells": entry["cells"], "outlineC": color, "fontC": "#000000", FROM: name }))]
    };
    let framed = |name: &str, frame: &str| {
        let text = |value: Value, size: f64| {
            (
                "text",
                json!({ "cells": [entry["cell"]], "value": value, "fontC": "#000000", "size": size, FROM: name }),
            )
        };
        vec![text(frame.into(), 1.2), text(entry["value"].clone(), 0.7)]
    };
    match (key, entry["value"].as_str().and_then(|gap| gap.parse::<usize>().ok())) {
        ("renban", _) => vec![line("Renban", "#F067F0", 0.25)],
        ("regionsumline", _) => vec![line("Region Sum Line", "#2ECBFF", 0.15625)],
        ("whispers", Some(gap)) if gap == size.div_ceil(2) => {
            vec![line("German Whispers", "#67F067", 0.1875)]
        }
        ("whispers", Some(gap)) if gap + 1 == size.div_ceil(2) => {
            vec![line("Dutch Whispers", "#FF9A00", 0.1875)]
        }
        // The script drops any other gap, and with it a line under one of its own names.
        ("whispers", Some(gap)) => vec![line(&format!("Whispers of {gap}"), "#357D35", 0.1875)],
        ("zipperline", _) => vec![line("Zipper Line", "#CDB1EC", 0.15625)],
        ("entropicline", _) => vec![line("Entropic Line", "#FFCCAA", 0.15625)],
        ("slowthermometer", _) if !is_empty(&entry["lines"][0]) => {
            vec![line("Slow Thermometer", "#6495ED", 0.3), bulb("Slow Thermometer", "#6495ED")]
        }
        ("rowindexer", _) => cage("Row Indexer", "#7CC77C"),
        ("columnindexer", _) => cage("Column Indexer", "#C77C7C"),
        ("xsum", _) => framed("X Sum", "◯"),
        ("skyscraper", _) => framed("Skyscraper", "▯"),
        _ => Vec::new(),
    }
}

fn is_marked(drawing: &Value) -> bool {
    MARKS.iter().any(|&mark| !is_empty(&drawing[mark]))
}

fn lines(entry: &Value) -> &[Value] {
    entries(&entry["lines"])
}
