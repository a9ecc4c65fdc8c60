use arcwise_sudoku::{Count, Format, Outcome, Puzzle, Solution, SolveError, Solver};

use crate::options::{InputOptions, RunOptions, SearchOptions, named};
use crate::status::{Fatal, Status};
use crate::stream::{self, Batch, Frame, Reply};

#[derive(clap::Args)]
pub struct Solve {
    /// Stop at the first solution, and do not prove that it is the only one
    #[arg(long, conflicts_with = "all")]
    first: bool,

    /// Print every solution
    #[arg(long)]
    all: bool,

    /// How to print solutions [default: a grid for one puzzle on a terminal, else line]
    #[arg(long, value_parser = named(Format::ALL, Format::name))]
    format: Option<Format>,

    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Solve {
    pub fn run(self) -> Result<Status, Fatal> {
        let Self { first, all, format, .. } = self;
        let (header, invalid) = match format {
            Some(Format::Csv) => ("puzzle,solution,status\n", "invalid,,invalid"),
            Some(Format::Json) => ("", r#"{"puzzle":null,"solution":null,"status":"invalid"}"#),
            Some(Format::Grid) => ("", "invalid\n"),
            _ => ("", "invalid"),
        };
        let builder = self.search.builder();
        stream::run(&self.input, &self.run, Frame { header, invalid, stats: self.search.stats }, move || {
            let mut solver = builder.build()?;
            Ok(move |batch: Batch<'_, '_>| {
                let default = || if all { Format::Line } else { batch.default_format() };
                let printer =
                    Printer { format: format.unwrap_or_else(default), spaced: format == Some(Format::Grid) };
                if all {
                    return batch.answer(|puzzle, reply| print_all(&mut solver, puzzle, printer, reply));
                }
                let mut outcomes = solver.search_batch(batch.puzzles(), Some(if first { 1 } else { 2 }));
                batch.answer(|puzzle, reply| {
                    let outcome = outcomes.next().expect("an outcome for each puzzle");
                    print_one(&outcome, puzzle, printer, reply);
                });
            })
        })
    }
}

#[inline]
fn print_one(outcome: &Outcome, puzzle: &Puzzle, printer: Printer, reply: &mut Reply<'_, '_>) {
    reply.tally().statistics += outcome.statistics;
    let (Ok(count), Some(solution)) = (outcome.count, &outcome.solution) else {
        if outcome.count == Err(SolveError::Timeout) && outcome.solution.is_some() {
            reply.warn(
                "timed out after a first solution",
                "a solution was found, but not proved unique; --first prints it",
            );
        }
        return print_none(outcome.count.err(), puzzle, printer, reply);
    };
    let status = match count {
        Count::Exactly(1) => "unique",
        Count::AtLeast(1) => "solved",
        _ => {
            reply.warn("have more than one solution", "more than one solution; this is one of them");
            "multiple"
        }
    };
    printer.print(puzzle, Some(solution), status, reply.results());
}

fn print_all(solver: &mut Solver, puzzle: &Puzzle, printer: Printer, reply: &mut Reply<'_, '_>) {
    let outcome = solver.for_each_solution(puzzle, |solution| {
        printer.print(puzzle, Some(&solution), "solved", reply.results());
        reply.flush_if_long()
    });
    reply.tally().statistics += outcome.statistics;
    match outcome.count {
        Ok(Count::Exactly(1..)) => {}
        Ok(Count::AtLeast(_)) => reply.cut(),
        count => print_none(count.err(), puzzle, printer, reply),
    }
}

fn print_none(error: Option<SolveError>, puzzle: &Puzzle, printer: Printer, reply: &mut Reply<'_, '_>) {
    let word = match error {
        Some(error) => reply.stopped(error),
        None => Some(reply.impossible(puzzle)),
    };
    if let Some(word) = word {
        printer.print(puzzle, None, word, reply.results());
    }
}

#[derive(Clone, Copy)]
struct Printer {
    format: Format,
    /// Whether an empty line follows each result.
    spaced: bool,
}

impl Printer {
    #[inline]
    fn print(self, puzzle: &Puzzle, solution: Option<&Solution>, status: &str, out: &mut Vec<u8>) {
        let field = |before: &str, grid: Option<&Puzzle>, out: &mut Vec<u8>| {
            out.extend_from_slice(before.as_bytes());
            if let Some(grid) = grid {
                Format::Line.write_without_variants(grid, out);
                out.pop();
            }
        };
        let solution = solution.map(Solution::as_puzzle);
        match (self.format, solution) {
            (Format::Csv, _) => {
                field("", Some(puzzle), out);
                field(",", solution, out);
                out.extend([",", status, "\n"].concat().bytes());
            }
            (Format::Json, _) => {
                let (open, close) = if solution.is_some() { ("\"", "\"") } else { ("null", "") };
                field("{\"puzzle\":\"", Some(puzzle), out);
                field(&["\",\"solution\":", open].concat(), solution, out);
                out.extend([close, ",\"status\":\"", status, "\"}\n"].concat().bytes());
            }
            (format, Some(solution)) => format.write_without_variants(solution, out),
            (_, None) => out.extend([status, "\n"].concat().bytes()),
        }
        if self.spaced {
            out.push(b'\n');
        }
    }
}
