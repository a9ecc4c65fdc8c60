//! The zebra puzzle: five houses in a row, and fourteen clues. Who owns the zebra?
//!
//! `cargo run --release --example zebra -- zebra water` asks about any of its things.

use arcwise::constraints::{AllDifferent, InSet};
use arcwise::{IntVar, Model};
use arcwise_examples::{Outcome, table};

/// The arguments to use when none are given.
pub const DEFAULT: &[&str] = &["zebra", "water"];

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

const THINGS: [[&str; 5]; 5] = [
    ["Englishman", "Spaniard", "Ukrainian", "Norwegian", "Japanese"],
    ["red", "green", "ivory", "yellow", "blue"],
    ["dog", "snails", "fox", "horse", "zebra"],
    ["coffee", "tea", "milk", "juice", "water"],
    ["Old-Gold", "Kools", "Chesterfields", "Lucky-Strike", "Parliaments"],
];

/// The answer to print.
pub fn solve(questions: &[&str]) -> Outcome {
    // Each thing's variable is the number of its house.
    let mut model = Model::new();
    let houses = THINGS.map(|kind| kind.map(|_| model.int_var(1..=5)));
    let [people, colours, pets, drinks, smokes] = houses;
    let [englishman, spaniard, ukrainian, norwegian, japanese] = people;
    let [red, green, ivory, yellow, blue] = colours;
    let [dog, snails, fox, horse, _zebra] = pets;
    let [coffee, tea, milk, juice, _water] = drinks;
    let [old_gold, kools, chesterfields, lucky_strike, parliaments] = smokes;

    for kind in houses {
        model.post(AllDifferent::new(kind));
    }
    model.post(englishman.eq(red));
    model.post(spaniard.eq(dog));
    model.post(coffee.eq(green));
    model.post(ukrainian.eq(tea));
    model.post(green.eq(ivory + 1));
    model.post(old_gold.eq(snails));
    model.post(kools.eq(yellow));
    model.post(milk.is(3));
    model.post(norwegian.is(1));
    model.post(lucky_strike.eq(juice));
    model.post(japanese.eq(parliaments));
    for (one, neighbour) in [(chesterfields, fox), (kools, horse), (norwegian, blue)] {
        let distance = model.define(one - neighbour);
        model.post(InSet::new(distance, [-1, 1]));
    }

    let solution = model.solver()?.solve()?.ok_or("the clues contradict each other")?;
    let in_order = |names: [&'static str; 5], houses: [IntVar; 5]| {
        let mut row = names;
        names.into_iter().zip(houses).for_each(|(name, house)| row[solution[house] as usize - 1] = name);
        row
    };
    let street: Vec<_> =
        THINGS.into_iter().zip(houses).map(|(names, houses)| in_order(names, houses)).collect();
    let mut answer = table(&street) + "\n";
    for thing in questions {
        let house =
            street.iter().find_map(|row| row.iter().position(|name| name.eq_ignore_ascii_case(thing)));
        let house = house.ok_or(format!("'{thing}' is none of {}", THINGS.concat().join(", ")))?;
        answer += &format!("\n{thing}: the {}, in house {}", street[0][house], house + 1);
    }
    Ok(answer)
}
