//! The reader, on samples written here and not by our own writers.

mod code;
mod drawn;
mod errors;
mod forms;
mod labels;
mod programs;
mod round_trip;
mod sizes;
mod tables;

use std::io::{self, Read};

use arcwise_sudoku::{ReadOptions, Reader};

/// Each record as a line, or as `LINE:COLUMN: message`.
fn read(input: impl AsRef<[u8]>) -> Vec<String> {
    read_with(input, &ReadOptions::default())
}

/// It also checks that the input's arrival byte by byte changes nothing.
fn read_with(input: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<String> {
    let whole: Vec<_> = Reader::with_options(input.as_ref(), options.clone()).collect();
    assert_eq!(Reader::with_options(Trickle(input.as_ref()), options.clone()).collect::<Vec<_>>(), whole);
    let show = |record: Result<arcwise_sudoku::Record, arcwise_sudoku::ReadError>| match record {
        Ok(record) => record.puzzle.to_string(),
        Err(error) => format!("{}: {}", error.location(), error.message()),
    };
    whole.into_iter().map(show).collect()
}

/// The warning of each record, or an empty text.
fn warnings(input: &str) -> Vec<String> {
    Reader::new(input.as_bytes()).map(|record| record.unwrap().warning.unwrap_or_default()).collect()
}

/// A third of a valid grid with these boxes, with 0 for a blank.
fn sparse(height: usize, width: usize) -> Vec<u8> {
    let size = height * width;
    let digit = |row: usize, column: usize| ((row * width + row / height + column) % size + 1) as u8;
    (0..size * size).map(|i| if (i * i / 7 + i) % 3 == 0 { digit(i / size, i % size) } else { 0 }).collect()
}

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// A line per row, with `between` between cells and `bar` between boxes.
fn rows(puzzle: &str, between: &str, bar: &str) -> Vec<String> {
    let cells: Vec<String> = puzzle.chars().map(String::from).collect();
    let size = cells.len().isqrt();
    let width = size / (1..=size.isqrt()).rfind(|&height| size.is_multiple_of(height)).unwrap();
    let row = |row: &[String]| row.chunks(width).map(|part| part.join(between)).collect::<Vec<_>>().join(bar);
    cells.chunks(size).map(row).collect()
}

/// The rows, with `rule` between the bands of a 9×9 grid.
fn banded(rows: &[String], rule: &str) -> String {
    rows.chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join(&format!("\n{rule}\n"))
}

fn zeros(puzzle: &str) -> String {
    puzzle.replace('.', "0")
}

fn numbers(puzzle: &str) -> String {
    format!("[{}]", rows(&zeros(puzzle), ",", ",").join(","))
}

/// A way of writing puzzles: what comes first, each puzzle's text, and what comes last.
struct Form(&'static str, fn(&str) -> String, &'static str);

impl Form {
    fn write(&self, puzzles: &[&str]) -> String {
        format!(
            "{}{}{}",
            self.0,
            puzzles.iter().map(|puzzle| self.1(puzzle) + "\n").collect::<String>(),
            self.2
        )
    }
}

const FORMS: &[Form] = {
    use crate::common::HARD_SOLUTION as ANSWER;
    &[
        Form("", |p| p.into(), ""),
        Form("# 3 puzzles\nHard ones, 2024\n2024-05-01\n\n", |p| format!("  {p}  \n// next"), ""),
        Form("3\n", zeros, ""),
        Form("```\n", |p| p.replace('.', "-"), "```\n"),
        Form("--------- Level 1 ---------\n", |p| p.replace('.', "x"), ""),
        Form("", |p| format!("{p} ED=11.9/11.9/3.4"), ""),
        Form("", |p| format!("{p};10.70;1.20;2012_03;12345"), ""),
        Form("", |p| format!("{p}#{ANSWER}"), ""),
        Form("", |p| format!("00015097c6c3 {}  7.2", zeros(p)), ""),
        Form("", |p| format!("#12 {p}"), ""),
        Form("", |p| format!("20240501120000,\"{p}\",{ANSWER}"), ""),
        Form("", |p| format!("https://example.org/sudoku.htm?bd={}", zeros(p)), ""),
        Form("", |p| rows(p, "", "").join(" "), ""),
        Form("", |p| rows(&zeros(p), ",", ",").join(","), ""),
        Form("", |p| rows(p, "", "").join("\n"), ""),
        Form("", |p| rows(&p.replace('.', "-"), "", "").join("\n"), ""),
        Form("", |p| format!("1.\n{}\n", rows(p, "", " ").join("\n")), ""),
        Form("", |p| format!("Grid 01\n{}", rows(&zeros(p), "", "").join("\n")), ""),
        Form("", |p| banded(&rows(&zeros(p), " ", "  "), "") + "\n", ""),
        Form("", |p| rows(p, " ", " ").join("\n\n") + "\n", ""),
        Form("", |p| banded(&rows(p, "", "|"), "-----------"), ""),
        Form("", |p| banded(&rows(p, "", ""), "---------") + "\n", ""),
        Form("", |p| banded(&rows(p, " ", " | "), "------|-------|------") + "\n\nNumber of Givens: 24", ""),
        Form("", |p| banded(&rows(&p.replace('.', "·"), " ", " │ "), "──────┼───────┼──────") + "\n", ""),
        Form("", |p| format!("| {} |", rows(&p.replace('.', " "), " ", " | ").join(" |\n| ")), ""),
        Form(
            "",
            |p| format!("| {} |", rows(&p.replace('.', " "), " | ", " | ").join(" |\n+---+---+\n| ")),
            "",
        ),
        Form("", |p| format!("#AA setter\n#B03-08-2006\n{}", rows(p, "", "").join("\n")), ""),
        Form(
            "",
            |p| {
                format!(
                    "[Puzzle]\n{}\n[State]\n{}",
                    rows(p, "", "").join("\n"),
                    rows(ANSWER, "", "").join("\n")
                )
            },
            "",
        ),
        Form("", |p| rows(p, ",", ",").join("\n").replace('.', ""), ""),
        Form("Puzzle;;;;;;;;\n", |p| rows(p, ";", ";").join("\n").replace('.', "") + "\n;;;;;;;;", ""),
        Form("", |p| rows(p, "\t", "\t").join("\t\n").replace('.', "") + "\t\n", ""),
        Form("quizzes,solutions\n", |p| format!("{},{ANSWER}", zeros(p)), ",\n"),
        Form("Mine\nSolution;Puzzle\n", |p| format!("\"{ANSWER}\";\"{p}\""), ""),
        Form("answer\tcells\n", |p| format!("{ANSWER}\t{p}"), ""),
        Form("note,QUESTION ,\n", |p| format!("\"a, \"\"b\"\"\nc\",{p},"), ""),
        Form("id,puzzle\n", |p| format!("7,\"{}\"", rows(p, "", "").join("\n")), ""),
        Form("", |p| format!(r#"{{"id":17,"solution":"{ANSWER}","Puzzle":"{p}"}}"#), ""),
        Form("```json\n[\n", |p| format!(r#"  {{"a.json": {}}},"#, numbers(p)), "]\n```\n"),
        Form("", numbers, ""),
        Form("", |p| format!("[[{}]]", rows(p, ",", ",").join("],\n[").replace('.', "null")), ""),
        Form("", |p| format!(r#"{{"board": ["{}"]}}"#, rows(p, "", "").join("\",\"")), ""),
        Form("", |p| format!(r#"{{"data": {{"grid": "{}"}}}}"#, rows(p, "", "").join("\\n")), ""),
        Form(
            "<?xml version=\"1.0\"?>\n<!-- a > b <game/> -->\n<opensudoku><folder name=\"é > f\">\n",
            |p| format!("<game data='{}' />", zeros(p)),
            "</folder></opensudoku>",
        ),
    ]
};
