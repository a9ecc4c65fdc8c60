//! What f-puzzles JSON holds besides its rules. It is kept, and whatever in it could be a rule is named.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::constraints::{Kind, kind};
use super::entry::{FOG, entries, is_empty, is_fog, quoted};
use super::{cells, drawings};
use crate::grid::{Notes, Puzzle};
use crate::prose::list;

const PROSE: [&str; 2] = ["ruleset", "rules"];
const ABOUT: [&str; 7] = ["title", "author", "solution", "metadata", "id", "source", "successMessage"];
/// The settings of an editor, which are not worth keeping.
const SETTINGS: [&str; 3] = ["disabledlogic", "truecandidatesoptions", "highlightConflicts"];
/// The keys of a constraint that say how it looks.
const STYLE: [&str; 8] = ["baseC", "outlineC", "fontC", "color", "width", "height", "size", "angle"];
/// The most keys that a message names.
pub(super) const MOST_NAMED: usize = 10;

pub(super) fn is_note(key: &str) -> bool {
    [&PROSE[..], &ABOUT, &FOG, &SETTINGS, &drawings::KINDS].iter().any(|keys| keys.contains(&key))
}

/// The notes of a puzzle whose grid has been read. Those of its cells stay in a `grid`.
pub(super) fn keep(json: &Value) -> Notes {
    let is_kept = |key: &str| is_note(key) && !SETTINGS.contains(&key);
    let mut kept = filtered(json, is_kept);
    let cell = |json: &Value| {
        let is_entry = !cells::is_clue(json) && json["value"] != 0;
        filtered(json, |key| if key == "value" { is_entry } else { !cells::RULES.contains(&key) })
    };
    let grid: Vec<Vec<_>> =
        entries(&json["grid"]).iter().map(|row| entries(row).iter().map(cell).collect()).collect();
    if grid.iter().flatten().any(|cell| !cell.is_empty()) {
        kept.insert("grid".into(), grid.into());
    }
    if entries(&json["negative"]).iter().any(is_fog) {
        kept.insert(
            "negative".into(),
            entries(&json["negative"]).iter().filter(|own| is_fog(own)).cloned().collect(),
        );
    }
    Notes::new(kept)
}

fn filtered(object: &Value, is_kept: impl Fn(&str) -> bool) -> Map<String, Value> {
    stated(object).filter(|(key, _)| is_kept(key)).map(|(key, value)| (key.into(), value.clone())).collect()
}

/// The members of an object that say something.
fn stated(object: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let members = object.as_object().into_iter().flatten();
    members.filter(|(_, value)| !is_empty(value)).map(|(key, value)| (key.as_str(), value))
}

/// SudokuPad's metadata, from the key of that name and from cages, each with whether it is switched on.
fn metadata(json: &Value) -> impl Iterator<Item = (&str, bool)> {
    let is_on = |value: &Value| *value == true || value == "true" || value.is_array() || value.is_object();
    let tags = entries(&json["cage"]).iter().filter_map(drawings::tag);
    stated(&json["metadata"])
        .map(move |(key, value)| (key, is_on(value)))
        .chain(tags.map(|(key, text)| (key, text.trim() == "true")))
}

/// The switches of the metadata that are on. Some are rules, such as `antiknight`.
pub(super) fn switches(json: &Value) -> impl Iterator<Item = &str> {
    metadata(json).filter(|&(key, is_on)| is_on && !is_note(key)).map(|(key, _)| key)
}

/// Names what may hold a rule that is not enforced.
pub(super) fn warning(json: &Value, puzzle: &Puzzle) -> Option<String> {
    let mut places = Vec::new();
    if PROSE.iter().any(|&key| !is_empty(&json[key])) || metadata(json).any(|(key, _)| PROSE.contains(&key)) {
        places.push("the prose".into());
    }
    let drawn = list(drawings::unexplained(json), "and");
    places.extend((!drawn.is_empty()).then(|| format!("the drawings ({drawn})")));
    places.extend(unread_keys(json).into_iter().take(MOST_NAMED));
    // With pencil marks, the copy is a string of candidates.
    if !is_empty(&json["puzzle"]) && !puzzle.has_pencil_marks() && json["puzzle"] != puzzle.to_string() {
        places.push("the key 'puzzle', which differs from the grid,".into());
    }
    let is_blank = |entry: &Value| is_empty(&entry["value"]);
    if entries(&json["negative"]).iter().any(|kind| kind == "xv") && entries(&json["xv"]).iter().any(is_blank)
    {
        places.push("an XV with no letter".into());
    }
    (!places.is_empty())
        .then(|| format!("any rule that stands only in {} is not enforced", list(places, "or")))
}

/// The keys of cells, constraints and metadata that are neither read nor known to be no rules.
fn unread_keys(json: &Value) -> BTreeSet<String> {
    let mut unread = BTreeSet::new();
    let mut check = |object: &Value, owner: &str, known: [&[&str]; 2]| {
        let keys = stated(object).filter(|(key, _)| !known.iter().any(|known| known.contains(key)));
        unread.extend(keys.map(|(key, _)| format!("the key {} of {owner}", quoted(key))));
    };
    for cell in entries(&json["grid"]).iter().flat_map(entries) {
        check(cell, "a cell", [&cells::RULES, &cells::NO_RULES]);
    }
    for (key, value) in stated(json) {
        if let Some(Kind::List(fields, _)) = kind(key) {
            entries(value).iter().for_each(|entry| check(entry, key, [fields, &STYLE]));
        }
    }
    let unknown = switches(json).filter(|key| !matches!(kind(key), Some(Kind::Switch(_))));
    unread.extend(unknown.map(|key| format!("the key {} of the metadata", quoted(key))));
    unread
}
