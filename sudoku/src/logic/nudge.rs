//! Where to look for a step, which is the least that a hint can say.

use crate::grid::{Cell, Digit, DigitSet, HouseKind};
use crate::prose::list;
use crate::rules::{Link, Words};

/// More boxes than this are no help.
const MOST_BOXES: usize = 3;

/// From the houses that a step names, its pattern and its chain.
pub(super) fn nudge(houses: &[usize], pattern: &[(Cell, Digit)], links: &[Link], words: &Words) -> String {
    let geometry = words.geometry();
    let digits: DigitSet = pattern.iter().map(|&(_, digit)| digit).collect();
    let holds_all = |house: &usize| pattern.iter().all(|&(cell, _)| geometry.houses()[*house].contains(cell));
    // Boxes come after lines, and are easier to take in.
    let home =
        houses.iter().copied().find(holds_all).or_else(|| (0..geometry.houses().len()).rfind(holds_all));
    let is_touched = |house: &usize| {
        let house = &geometry.houses()[*house];
        matches!(house.kind(), HouseKind::Box | HouseKind::Region)
            && pattern.iter().any(|&(cell, _)| house.contains(cell))
    };
    let boxes: Vec<_> =
        (0..geometry.houses().len()).filter(is_touched).map(|house| words.house(house)).collect();
    let place = match (home, digits.single(), links.first(), pattern.first()) {
        (.., None) => "the whole grid".into(),
        (Some(house), ..) => words.house(house),
        (_, Some(digit), ..) => format!("the places of {}", words.digit(digit)),
        (_, _, Some(link), _) => format!("what follows from the candidates of {}", link.from.cell),
        _ if (1..=MOST_BOXES).contains(&boxes.len()) => list(boxes, "and"),
        (.., Some((cell, _))) => format!("{cell} and the cells that it is tied to"),
    };
    format!("Look at {place}.")
}
