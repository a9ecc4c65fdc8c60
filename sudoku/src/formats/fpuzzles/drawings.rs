//! The drawings of f-puzzles JSON, which may only show a constraint, or may stand for a rule of their own.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use super::constraints::kind;
use super::entry::{entries, is_empty};

pub(super) const KINDS: [&str; 5] = ["line", "cage", "circle", "rectangle", "text"];
/// How the versions of SudokuSolver's script mark the drawing of a constraint, the current one first.
const MARKS: [&str; 3] = ["fromConstraint", "isNewConstraint", "fromRangskSolver"];

/// The kinds among the drawings that do more than show a constraint, fog or metadata.
pub(super) fn unexplained(json: &Value) -> impl Iterator<Item = &'static str> {
    let constraints = json.as_object().into_iter().flatten().filter(|(key, _)| kind(key).is_some());
    let ruled: HashSet<&Value> = constraints.flat_map(|(_, list)| entries(list)).flat_map(lines).collect();
    let is_explained = move |kind: &str, drawing: &Value| match kind {
        "line" => is_marked(drawing) && lines(drawing).iter().all(|line| ruled.contains(line)),
        "cage" => drawing["value"] == "FOW" || drawing["value"] == "FOGLIGHT" || tag(drawing).is_some(),
        _ => false,
    };
    KINDS.into_iter().filter(move |&kind| !entries(&json[kind]).iter().all(|own| is_explained(kind, own)))
}

/// The `name: text` of a cage that SudokuPad takes for metadata.
pub(super) fn tag(cage: &Value) -> Option<(&str, &str)> {
    let (name, text) = cage["value"].as_str()?.split_once(": ")?;
    (!name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase())).then_some((name, text))
}

/// How a constraint that SudokuPad does not know is drawn for it.
struct Pen {
    name: String,
    color: &'static str,
    width: f64,
}

impl Pen {
    /// That of SudokuSolver's script, which takes a line with one of its names for a mere drawing.
    fn of(key: &str, entry: &Value, size: usize) -> Option<Self> {
        let pen = |name: &str, color, width| Some(Self { name: name.into(), color, width });
        match (key, entry["value"].as_str().and_then(|gap| gap.parse::<usize>().ok())) {
            ("renban", _) => pen("Renban", "#F067F0", 0.25),
            ("regionsumline", _) => pen("Region Sum Line", "#2ECBFF", 0.15625),
            ("whispers", Some(gap)) if gap == size.div_ceil(2) => pen("German Whispers", "#67F067", 0.1875),
            ("whispers", Some(gap)) if gap + 1 == size.div_ceil(2) => {
                pen("Dutch Whispers", "#FF9A00", 0.1875)
            }
            ("whispers", Some(gap)) => pen(&format!("Whispers of {gap}"), "#357D35", 0.1875),
            _ => None,
        }
    }
}

/// Draws each line that SudokuPad would not show, unless the setter's own drawing of it is there.
pub(super) fn add_lines(json: &mut Value, size: usize) {
    let kept = entries(&json["line"]);
    let marked = kept.iter().enumerate().filter(|(_, drawing)| is_marked(drawing));
    let places: HashMap<&Value, usize> =
        marked.flat_map(|(at, drawing)| lines(drawing).iter().map(move |line| (line, at))).collect();
    let mut drawn = kept.to_vec();
    for (key, list) in json.as_object().into_iter().flatten() {
        for (entry, pen) in entries(list).iter().filter_map(|own| Some((own, Pen::of(key, own, size)?))) {
            match places.get(&entry["lines"][0]).map(|&at| &mut drawn[at]) {
                Some(drawing) if is_empty(&drawing[MARKS[0]]) => drawing[MARKS[0]] = pen.name.into(),
                Some(_) => {}
                None => drawn.push(json!({
                    "lines": entry["lines"], "outlineC": pen.color, "width": pen.width, MARKS[0]: pen.name,
                })),
            }
        }
    }
    if !drawn.is_empty() {
        json["line"] = drawn.into();
    }
}

fn is_marked(drawing: &Value) -> bool {
    MARKS.iter().any(|&mark| !is_empty(&drawing[mark]))
}

fn lines(entry: &Value) -> &[Value] {
    entries(&entry["lines"])
}
