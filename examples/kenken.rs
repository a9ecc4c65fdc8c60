//! KenKen: a Latin square whose cages each reach a target by one operation.
//!
//! The first argument draws the cages as letters, with `/` between rows. Each cage then has a
//! clue with one of `+ - x /`, or a bare number:
//! `cargo run --release --example kenken -- aab/ccb/dee a=3+ b=3x c=1- d=3 e=2/`

use arcwise::constraints::{AllDifferent, Product};
use arcwise::{IntVar, LinearExpr, Model};
use arcwise_examples::{Outcome, number, table};

/// The arguments to use when none are given.
pub const DEFAULT: &[&str] =
    &["abbb/ccde/ffde/fghh", "a=1", "b=9+", "c=12x", "d=4/", "e=1-", "f=8x", "g=3", "h=3+"];

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// The answer to print.
pub fn solve(args: &[&str]) -> Outcome {
    let (layout, clues) = args.split_first().ok_or("the cages are missing")?;
    let size = layout.split('/').count();
    if size > 9 || layout.split('/').any(|row| row.chars().count() != size) {
        return Err(
            format!("'{layout}' must have as many letters in each row as it has rows, at most 9").into()
        );
    }
    let letters = layout.replace('/', "");
    if let Some(cage) = letters.chars().find(|cage| !clues.iter().any(|clue| clue.starts_with(*cage))) {
        return Err(format!("cage {cage} has no clue").into());
    }

    let mut model = Model::new();
    let grid = model.int_grid(size, size, 1..=size as i64);
    for line in 0..size {
        model.post(AllDifferent::new(&grid[line]));
        model.post(AllDifferent::new(grid.iter().map(|row| row[line])));
    }
    for clue in clues {
        let (cage, rule) = clue.split_once('=').ok_or(format!("the clue '{clue}' needs an '='"))?;
        let cells = letters.chars().zip(grid.concat()).filter(|(letter, _)| letter.to_string() == cage);
        let cells: Vec<IntVar> = cells.map(|(_, cell)| cell).collect();
        let (target, operation) = rule.split_at(rule.find(['+', '-', 'x', '/']).unwrap_or(rule.len()));
        let target = number(target, &format!("the target of cage {cage}"), 0..=1_000_000_000)?;
        match (operation, &cells[..]) {
            ("", &[cell]) => model.post(cell.is(target)),
            ("+", [_, ..]) => model.post(LinearExpr::sum(&cells).eq(target)),
            ("x", [first, others @ ..]) => {
                let product = others.iter().fold(*first, |so_far, &cell| {
                    let next = model.int_var(0..=target);
                    model.post(Product::new(so_far, cell, next));
                    next
                });
                model.post(product.is(target));
            }
            ("-" | "/", &[a, b]) => {
                let gives = |high: IntVar, low: IntVar| {
                    if operation == "-" { high.eq(low + target) } else { high.eq(low * target) }
                };
                let a_is_higher = model.reify(a.gt(b));
                model.post(a_is_higher.implies(gives(a, b)));
                model.post((!a_is_higher).implies(gives(b, a)));
            }
            _ => {
                return Err(format!("the clue '{clue}' does not suit a cage of {} cells", cells.len()).into());
            }
        }
    }

    let Some(solution) = model.solver()?.solve()? else { return Ok("no solution".into()) };
    Ok(table(grid.iter().map(|row| solution.values(row))))
}
