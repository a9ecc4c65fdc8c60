//! Kakuro: each run of white cells holds different digits that add up to its clue.
//!
//! Each argument is a row. `.` is white, `#` is black, and `DOWN:ACROSS` gives either clue or both:
//! `cargo run --release --example kakuro -- '# 4: 3:' ':3 . .' ':4 . .'`

use arcwise::constraints::AllDifferent;
use arcwise::{IntVar, LinearExpr, Model};
use arcwise_examples::{Outcome, number, table};

/// The arguments to use when none are given.
pub const DEFAULT: &[&str] = &["# 16: 7: #", ":13 . . 4:", ":11 . . .", "# :3 . ."];

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// The answer to print.
pub fn solve(args: &[&str]) -> Outcome {
    let rows: Vec<Vec<&str>> = args.iter().map(|row| row.split_whitespace().collect()).collect();
    if let Some(row) = rows.iter().position(|row| row.len() != rows[0].len()) {
        return Err(format!(
            "row {} has {} cells, but row 1 has {}",
            row + 1,
            rows[row].len(),
            rows[0].len()
        )
        .into());
    }

    let mut model = Model::new();
    let grid: Vec<Vec<Option<IntVar>>> = rows
        .iter()
        .map(|row| row.iter().map(|&cell| (cell == ".").then(|| model.int_var(1..=9))).collect())
        .collect();
    for (y, row) in rows.iter().enumerate() {
        for (x, cell) in row.iter().enumerate().filter(|(_, cell)| !matches!(**cell, "." | "#")) {
            let place = format!("row {}, column {}", y + 1, x + 1);
            let (down, across) =
                cell.split_once(':').ok_or(format!("{place}: '{cell}' is not '.', '#' or a clue"))?;
            let below: Vec<IntVar> = grid[y + 1..].iter().map_while(|row| row[x]).collect();
            let beside: Vec<IntVar> = grid[y][x + 1..].iter().map_while(|&cell| cell).collect();
            for (clue, run) in
                [(down, below), (across, beside)].into_iter().filter(|(clue, _)| !clue.is_empty())
            {
                model.post(LinearExpr::sum(&run).eq(number(clue, &format!("the clue at {place}"), 1..=45)?));
                model.post(AllDifferent::new(run));
            }
        }
    }

    let Some(solution) = model.solver()?.solve()? else { return Ok("no solution".into()) };
    let show = |cell: &Option<IntVar>| cell.map_or("#".into(), |digit| solution[digit].to_string());
    Ok(table(grid.iter().map(|row| row.iter().map(show))))
}
