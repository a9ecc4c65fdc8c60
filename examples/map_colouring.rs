//! Colours a map with the fewest colours, so that neighbours differ.
//!
//! Each argument is a region and its neighbours:
//! `cargo run --release --example map_colouring -- France:Spain,Andorra Spain:Andorra,Portugal`

use std::collections::BTreeMap;

use arcwise::Model;
use arcwise_examples::Outcome;

/// The arguments to use when none are given.
pub const DEFAULT: &[&str] = &["WA:NT,SA", "NT:SA,QLD", "SA:QLD,NSW,VIC", "NSW:QLD,VIC", "TAS"];

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// The answer to print.
pub fn solve(args: &[&str]) -> Outcome {
    let lists: Vec<Vec<&str>> =
        args.iter().map(|arg| arg.split([':', ',']).map(str::trim).collect()).collect();
    if let Some(place) = lists.iter().position(|list| list.contains(&"") || list[1..].contains(&list[0])) {
        return Err(format!("'{}' must name a region, and then other regions", args[place]).into());
    }

    let mut model = Model::new();
    let names = lists.concat();
    let colours_used = model.int_var(1..=names.len() as i64);
    let mut colours = BTreeMap::new();
    for name in names {
        // Colours are interchangeable, so the nth region needs none beyond the nth.
        let choices = 1..=colours.len() as i64 + 1;
        colours.entry(name).or_insert_with(|| model.int_var(choices));
    }
    for list in &lists {
        for neighbour in &list[1..] {
            model.post(colours[list[0]].ne(colours[neighbour]));
        }
    }
    for &colour in colours.values() {
        model.post(colour.le(colours_used));
    }
    model.minimize(colours_used);

    let solution = model.solver()?.solve()?.ok_or("the map has no colouring")?;
    let line = |colour| {
        let regions = colours.iter().filter(|&(_, &var)| solution[var] == colour).map(|(&name, _)| name);
        format!("colour {colour}: {}", regions.collect::<Vec<_>>().join(" "))
    };
    Ok((1..=solution[colours_used]).map(line).collect::<Vec<_>>().join("\n"))
}
