//! A new puzzle as it is printed. In a table it has its solution, its rating and the seed.

use arcwise_sudoku::logic::Explainer;
use arcwise_sudoku::{Answer, Format, Puzzle};

use crate::command::pipeline::Report;
use crate::command::status::{Fatal, Status};

pub fn write(
    puzzle: &Puzzle,
    format: Format,
    seed: u64,
    is_first: bool,
    explainer: &mut Explainer,
    report: &mut Report<'_>,
) {
    if is_first && format == Format::Csv {
        report.line("puzzle,solution,rating,level,seed");
    } else if !is_first && format == Format::Grid {
        report.line("");
    }
    if format == Format::Grid {
        format.write_without_variants(puzzle, report.results());
    } else {
        match row(puzzle, format, seed, explainer) {
            Ok(row) => report.line(row),
            Err(_) if crate::command::signals::interrupted() => return report.cut(),
            Err(error) => return report.message(Status::Error, format_args!("error: {error}")),
        }
    }
    report.tally().puzzles += 1;
}

fn row(puzzle: &Puzzle, format: Format, seed: u64, explainer: &mut Explainer) -> Result<String, Fatal> {
    let mut text = format.text(puzzle)?;
    text.pop();
    if format == Format::Line {
        return Ok(text);
    }
    let (Answer::Unique(solution), grade) = (explainer.solve(puzzle)?, explainer.rate(puzzle)?) else {
        return Err("a new puzzle has no single solution".into());
    };
    let (rating, level) = (grade.rating(), grade.level());
    Ok(match text.strip_suffix('}').filter(|_| format == Format::Json) {
        Some(object) => {
            format!(r#"{object},"solution":"{solution}","rating":{rating},"level":"{level}","seed":{seed}}}"#)
        }
        None => format!("{text},{solution},{rating},{level},{seed}"),
    })
}
