//! What f-puzzles and the tools around it really write, and what they need of ours.

use arcwise_sudoku::variants::*;
use arcwise_sudoku::{Count, Format, Geometry, Puzzle, Reader, Record, Solution, Solver};
use serde_json::{Value, json};

/// An empty 4×4 grid with these members.
fn four(members: Value) -> Value {
    let mut json = json!({ "size": 4, "grid": vec![vec![json!({}); 4]; 4] });
    json.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    json
}

fn with_cell(cell: Value) -> Value {
    let mut json = four(json!({}));
    json["grid"][0][0] = cell;
    json
}

/// A region's digit per cell, or a dot for none.
fn with_regions(labels: &str, members: Value) -> Value {
    let mut json = four(members);
    for (at, label) in labels.chars().enumerate() {
        json["grid"][at / 4][at % 4]["region"] = label.to_digit(10).into();
    }
    json
}

fn read(json: &Value) -> Result<Record, String> {
    Reader::new(json.to_string().as_bytes()).next().unwrap().map_err(|error| error.message().into())
}

fn written(puzzle: &Puzzle) -> Value {
    serde_json::from_str(&Format::Json.text(puzzle).unwrap()).unwrap()
}

/// The 576 Latin squares, by brute force.
fn squares() -> Vec<[u8; 16]> {
    (0..16).fold(vec![[0; 16]], |squares, at| {
        let next = |square: [u8; 16]| {
            let is_free = move |digit: &u8| {
                (0..4).all(|i| ![square[at / 4 * 4 + i], square[i * 4 + at % 4]].contains(digit))
            };
            (1..=4)
                .filter(is_free)
                .map(move |digit| std::array::from_fn(|i| if i == at { digit } else { square[i] }))
        };
        squares.into_iter().flat_map(next).collect()
    })
}

fn differ(square: &[u8; 16], labels: &str) -> bool {
    let labels = labels.as_bytes();
    (0..16).all(|a| (0..a).all(|b| labels[a] == b'.' || labels[a] != labels[b] || square[a] != square[b]))
}

const BOXES: &str = "0011001122332233";

/// The puzzle, its JSON and its link all have the solutions that `holds` leaves of the Latin squares.
#[track_caller]
fn assert_means(json: &Value, holds: impl Fn(&[u8; 16]) -> bool) {
    let expected = squares().iter().filter(|square| holds(square)).count() as u64;
    let Record { puzzle, warning, .. } = read(json).unwrap();
    assert!(expected > 0 && warning.is_none(), "{warning:?}");
    let again =
        [Format::Json.text(&puzzle), puzzle.fpuzzles_link()].map(|text| text.unwrap().parse().unwrap());
    for puzzle in again.iter().chain([&puzzle]) {
        assert_eq!(Solver::new().count(puzzle, None), Ok(Count::Exactly(expected)), "{json}");
    }
}

#[test]
fn a_null_region_is_none() {
    for labels in ["................", "00..00..........", "0...00.....1...1", "000.0.11..11...."] {
        assert_means(&with_regions(labels, json!({})), |square| differ(square, labels));
    }
    let crossing =
        with_regions("00..00..........", json!({ "regionsumline": [{ "lines": [["R1C2", "R1C3"]] }] }));
    assert!(read(&crossing).unwrap_err().contains("r1c3, which is in no whole region"));
    assert!(read(&with_regions("00000...........", json!({}))).unwrap_err().contains("5 cells"));
}

#[test]
fn older_files_keep_constraints_in_their_cells() {
    let boxed =
        |holds: fn(&[u8; 16]) -> bool| move |square: &[u8; 16]| differ(square, BOXES) && holds(square);
    assert_means(
        &with_cell(json!({ "parity": "Odd", "extreme": "Maximum" })),
        boxed(|s| s[0] == 3 && s[1].max(s[4]) < 3),
    );
    assert_means(
        &with_cell(json!({ "parity": "Even", "extreme": "Minimum" })),
        boxed(|s| s[0] == 2 && s[1].min(s[4]) > 2),
    );
    assert!(read(&with_cell(json!({ "parity": "Prime" }))).unwrap_err().contains("parity of r1c1"));
}

#[test]
fn a_pill_spells_its_number_in_the_order_of_its_cells() {
    let line = ["R1C2", "R2C2", "R2C3", "R3C4", "R4C3", "R4C2"];
    let pill = four(json!({ "arrow": [{ "cells": ["R1C2", "R1C1"], "lines": [line] }] }));
    assert_means(&pill, |s| differ(s, BOXES) && 10 * s[1] + s[0] == s[5] + s[6] + s[11] + s[14] + s[13]);
    assert_eq!(written(&read(&pill).unwrap().puzzle)["arrow"][0]["cells"], json!(["R1C2", "R1C1"]));
}

#[test]
fn disjoint_groups_follow_a_jigsaws_regions() {
    // Each cell's region, and its place in that region.
    let regions = "0001201122312333";
    let places = "0120031212033123";
    let puzzle = read(&with_regions(regions, json!({ "disjointgroups": true }))).unwrap().puzzle;
    for puzzle in [puzzle.fpuzzles_link().unwrap().parse().unwrap(), puzzle] {
        let groups = &puzzle.geometry().houses()[12..];
        let place = |&cell| groups.iter().position(|house| house.contains(cell)).unwrap().to_string();
        assert_eq!(puzzle.geometry().cells().iter().map(place).collect::<String>(), places);
    }
}

#[test]
fn a_little_killer_needs_only_its_cell_and_direction() {
    for (cell, direction, cells) in [
        ("R0C1", "DR", [1, 6, 11]),
        ("R5C4", "UL", [14, 9, 4]),
        ("R4C0", "UR", [8, 5, 2]),
        ("R1C5", "DL", [7, 10, 13]),
    ] {
        let clue =
            four(json!({ "littlekillersum": [{ "cell": cell, "direction": direction, "value": "5" }] }));
        assert_means(&clue, |s| differ(s, BOXES) && cells.iter().map(|&at| s[at]).sum::<u8>() == 5);
    }
    let astray = four(json!({ "littlekillersum": [{ "cell": "R0C1", "direction": "UL", "value": "5" }] }));
    assert!(read(&astray).unwrap_err().contains("does not point into the grid"));
}

#[test]
fn what_is_no_rule_changes_nothing() {
    for members in [
        json!({ "size": 4.0, "metadata": { "source": "x", "msgcorrect": "Well done", "antiking": false } }),
        json!({ "fogofwar": ["R1C1"], "foglight": ["R2C2"], "negative": ["foglight"], "triggereffect": [{}] }),
        json!({ "cage": [{ "cells": ["R1C1"], "value": "FOGLIGHT" }, { "cells": [], "value": "msgcorrect: Yes" }] }),
        json!({ "xv": [{ "cells": ["R1C1", "R1C2"] }], "moonbeam": {} }),
    ] {
        assert_means(&four(members), |square| differ(square, BOXES));
    }
    assert!(read(&four(json!({ "size": 4.5 }))).unwrap_err().starts_with("size"));
}

#[test]
fn no_key_that_could_be_a_rule_is_passed_over() {
    for (json, name) in [
        (with_cell(json!({ "prime": true })), "'prime' of a cell"),
        (four(json!({ "killercage": [{ "cells": ["R1C1"], "unique": "no" }] })), "'unique' of killercage"),
        (four(json!({ "odd": [{ "cell": "R1C1", "value": "3" }] })), "'value' of odd"),
        (four(json!({ "metadata": { "toroidal": true } })), "'toroidal' of the metadata"),
        (four(json!({ "metadata": { "rules": "Primes are shy." } })), "prose"),
        (four(json!({ "cage": [{ "value": "rules: Primes are shy." }] })), "prose"),
        (four(json!({ "line": [{ "lines": [["R1C1", "R1C2"]], "fromConstraint": "Renban" }] })), "(line)"),
        (four(json!({ "xv": [{ "cells": ["R1C1", "R1C2"] }], "negative": ["xv"] })), "no letter"),
        (four(json!({ "puzzle": "1..............." })), "'puzzle'"),
    ] {
        assert!(read(&json).unwrap().warning.is_some_and(|warning| warning.contains(name)), "{name}");
    }
    assert!(read(&four(json!({ "metadata": { "norowcol": true } }))).unwrap_err().contains("'norowcol'"));
    let knight = read(&four(json!({ "metadata": { "antiknight": true } }))).unwrap();
    assert_eq!(knight.puzzle.variants_of::<AntiKnight>().count(), 1);
}

#[test]
fn notes_survive_json_and_a_link() {
    let notes = json!({
        "title": "Café \"𝄞\"", "author": "A\\B", "ruleset": "One.\nTwo.", "solution": vec![1; 16],
        "fogofwar": ["R1C1"], "circle": [{ "cells": ["R1C1"], "baseC": "#FFFFFF" }],
    });
    let mut json = four(notes.clone());
    json["grid"][1][2] = json!({ "c": "#A8A8A8", "value": 2 });
    let puzzle = read(&json).unwrap().puzzle;
    assert!(puzzle.has_notes() && puzzle == Puzzle::new(Geometry::new(4).unwrap()));
    json["puzzle"] = "................".into();
    assert_eq!(written(&puzzle), json);
    assert_eq!(written(&puzzle.fpuzzles_link().unwrap().parse().unwrap()), json);

    // A killer string would be shorter, but has no room for them.
    let all = puzzle.geometry().houses()[..4].to_vec();
    let killer = all
        .iter()
        .fold(puzzle, |puzzle, row| puzzle.with_variant(Cage::new(row.cells().to_vec(), 10)).unwrap());
    assert_eq!(written(&Format::Line.text(&killer).unwrap().parse().unwrap())["title"], notes["title"]);
}

#[test]
fn lines_that_sudokupad_does_not_know_are_drawn_once() {
    let line = |row: u8| json!([[format!("R{row}C1"), format!("R{row}C2"), format!("R{row}C3")]]);
    let json = four(json!({
        "renban": [{ "lines": line(1) }],
        "whispers": [{ "lines": line(2) }, { "lines": line(3), "value": "3" }],
        "regionsumline": [{ "lines": line(4) }],
        "line": [{ "lines": line(1), "outlineC": "#123456", "width": 0.4, "isNewConstraint": true }],
    }));
    let first = written(&read(&json).unwrap().puzzle);
    let drawn = first["line"].as_array().unwrap().iter();
    assert!(drawn.clone().all(|own| own["outlineC"].is_string() && own["width"].is_number()));
    assert_eq!(
        drawn.map(|own| (own["fromConstraint"].as_str().unwrap(), own["lines"].clone())).collect::<Vec<_>>(),
        [
            ("Renban", line(1)),
            ("Region Sum Line", line(4)),
            ("German Whispers", line(2)),
            ("Whispers of 3", line(3))
        ]
    );
    assert_eq!(first["line"][0]["outlineC"], "#123456");
    let again = read(&first).unwrap();
    assert_eq!((written(&again.puzzle), again.warning), (first, None));
}

#[test]
fn the_constraints_of_sudokusolvers_script_are_read_and_drawn() {
    let lines = |cells: &[&str]| json!([{ "lines": [cells] }]);
    let clue = |cell: &str, value: &str| json!([{ "cell": cell, "value": value }]);
    let bent = ["R1C1", "R2C2", "R2C3", "R3C3", "R4C4"];
    type Holds = fn(&[u8; 16]) -> bool;
    let cases: [(&str, Value, &str, Holds); 10] = [
        ("slowthermometer", lines(&bent[1..]), "circle", |s| s[5] <= s[6] && s[6] <= s[10] && s[10] <= s[15]),
        ("zipperline", lines(&bent), "line", |s| s[0] + s[15] == s[6] && s[5] + s[10] == s[6]),
        ("zipperline", lines(&bent[..4]), "line", |s| s[0] + s[10] == s[5] + s[6]),
        ("entropicline", lines(&bent), "line", |s| {
            let ranks = [0, 5, 6, 10, 15].map(|at| [0, 1, 2, 2, 4][usize::from(s[at])]);
            ranks.windows(3).all(|three| three[0] | three[1] | three[2] == 7)
        }),
        ("columnindexer", json!([{ "cells": ["R2C1", "R3C4"] }]), "cage", |s| {
            s[3 + usize::from(s[4])] == 1 && s[7 + usize::from(s[11])] == 4
        }),
        ("rowindexer", json!([{ "cells": ["R2C3"] }]), "cage", |s| s[4 * usize::from(s[6]) - 2] == 2),
        ("xsum", clue("R1C5", "8"), "text", |s| s[..4].iter().rev().take(s[3].into()).sum::<u8>() == 8),
        ("xsum", clue("R0C1", "10"), "text", |s| s[0] == 4),
        ("skyscraper", clue("R2C0", "4"), "text", |s| s[4..8] == [1, 2, 3, 4]),
        ("skyscraper", clue("R5C2", "2"), "text", |s| {
            let line = [s[13], s[9], s[5], s[1]];
            (0..4).filter(|&at| line[..=at].iter().max() == Some(&line[at])).count() == 2
        }),
    ];
    for (key, entries, drawn, holds) in cases {
        let json = four(json!({ key: entries }));
        assert_means(&json, |square| differ(square, BOXES) && holds(square));
        let puzzle = read(&json).unwrap().puzzle;
        for square in squares().iter().filter(|square| differ(square, BOXES)) {
            assert_eq!(Solution::verify(&puzzle, square).is_some(), holds(square), "{key}");
        }
        let first = written(&puzzle);
        let again = read(&first).unwrap();
        assert!(first[drawn][0]["fromConstraint"].is_string(), "{key}");
        assert_eq!((written(&again.puzzle), again.warning), (first, None));
    }
}
