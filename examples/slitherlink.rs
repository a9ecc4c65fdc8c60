//! Slitherlink: draw one loop along the grid's lines. A digit says how many sides of its cell it uses.
//!
//! Each argument is a row, with `.` for a cell that has no digit.
//! `cargo run --release --example slitherlink -- 33 ..`

use std::collections::BTreeMap;

use arcwise::constraints::{ArcCircuit, Clause};
use arcwise::{LinearExpr, Model};
use arcwise_examples::Outcome;

/// The arguments to use when none are given.
pub const DEFAULT: &[&str] = &["22.23", "113.2", "1111.", ".3112", "3.333"];

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// The answer to print.
pub fn solve(rows: &[&str]) -> Outcome {
    let is_row = |row: &str| row.len() == rows[0].len() && row.chars().all(|cell| ".0123".contains(cell));
    if let Some(row) = rows.iter().find(|row| !is_row(row)) {
        return Err(format!("'{row}' must be as long as the first row, and have only . and 0 to 3").into());
    }
    // The nodes are the corners of the cells.
    let (width, nodes) = (rows[0].len() + 1, (rows[0].len() + 1) * (rows.len() + 1));
    let across = (0..nodes).filter(|node| node % width > 0).map(|node| (node - 1, node));
    let lines = across.chain((width..nodes).map(|node| (node - width, node)));

    let mut model = Model::new();
    let ways: BTreeMap<_, _> = lines.map(|line| (line, [model.bool_var(), model.bool_var()])).collect();
    let skips = (0..nodes).map(|node| (node, node, model.bool_var()));
    let arcs: Vec<_> = ways
        .iter()
        .flat_map(|(&(a, b), &[there, back])| [(a, b, there), (b, a, back)])
        .chain(skips)
        .collect();
    model.post(ArcCircuit::new(nodes, arcs));
    model.post(Clause::new(ways.values().flatten()));
    ways.values().for_each(|&[there, back]| model.post(Clause::new([!there, !back])));
    for (y, row) in rows.iter().enumerate() {
        for (x, count) in row.chars().enumerate().filter_map(|(x, cell)| Some((x, cell.to_digit(4)?))) {
            let [a, b, c, d] = [0, 1, width, width + 1].map(|step| y * width + x + step);
            let sides = [(a, b), (c, d), (a, c), (b, d)].into_iter().flat_map(|side| ways[&side]);
            model.post(LinearExpr::sum(sides).eq(i64::from(count)));
        }
    }

    let Some(found) = model.solver()?.solve()? else { return Ok("no solution".into()) };
    let is_drawn = |a, b| ways.get(&(a, b)).is_some_and(|&[there, back]| found[there] || found[back]);
    let mut picture = Vec::new();
    for y in 0..=rows.len() {
        let corners = || y * width..(y + 1) * width;
        picture.push(
            corners().map(|node| if is_drawn(node, node + 1) { "+---" } else { "+   " }).collect::<String>(),
        );
        let cells = rows.get(y).map(|row| corners().zip(row.chars().chain([' '])));
        let cell = |(node, digit): (usize, char)| {
            format!(
                "{} {} ",
                if is_drawn(node, node + width) { '|' } else { ' ' },
                if digit == '.' { ' ' } else { digit }
            )
        };
        picture.extend(cells.map(|cells| cells.map(cell).collect()));
    }
    Ok(picture.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n"))
}
