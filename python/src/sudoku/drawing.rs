//! Pictures and booklets.

use std::num::NonZeroUsize;

use arcwise_sudoku::Solution;
use arcwise_sudoku::draw::{self, Booklet, Font, Paper, Vocabulary};
use arcwise_sudoku::rules::Board;
use pyo3::prelude::*;

use super::puzzle::Puzzle;
use super::{PuzzleError, fault};

#[pyclass(module = "arcwise._native", frozen)]
pub struct Picture(pub draw::Picture);

fn font(file: Option<Vec<u8>>) -> PyResult<Font> {
    Ok(file.map(Font::new).transpose().map_err(fault)?.unwrap_or_default())
}

#[pymethods]
impl Picture {
    #[new]
    fn new(puzzle: &Puzzle, solution: Option<&[u8]>, candidates: bool, title: &str) -> PyResult<Self> {
        let clues = puzzle.clues();
        let picture = match solution.map(|values| Solution::verify(clues, values)) {
            Some(Some(solution)) => draw::Picture::solution(clues, &solution),
            Some(None) => return Err(PuzzleError::new_err("that is no solution of this puzzle")),
            None if candidates || puzzle.0.has_begun() => {
                draw::Picture::position(clues, &Board::new(&puzzle.0.position()))
            }
            None => draw::Picture::puzzle(clues),
        };
        Ok(Self(picture.title(title)))
    }

    fn svg(&self) -> String {
        self.0.svg()
    }

    fn png(&self, pixels: u32, font_file: Option<Vec<u8>>) -> PyResult<Vec<u8>> {
        self.0.png(pixels, &font(font_file)?).map_err(fault)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Layout {
    title: String,
    language: String,
    paper: Option<String>,
    page_size: Option<[String; 2]>,
    margin: Option<String>,
    gutter: Option<String>,
    per_page: Option<NonZeroUsize>,
    large_print: bool,
    sections: bool,
    font: Option<Vec<u8>>,
}

/// A puzzle, its answer, and its level as a key of the vocabulary.
type Entry<'py> = (PyRef<'py, Picture>, Option<PyRef<'py, Picture>>, String);

#[pyfunction]
pub fn booklet(py: Python<'_>, entries: Vec<Entry<'_>>, layout: Layout) -> PyResult<Vec<u8>> {
    let words = Vocabulary::of(&layout.language).map_err(fault)?;
    let mut booklet = Booklet::new().title(layout.title).large_print(layout.large_print);
    booklet = layout.per_page.into_iter().fold(booklet.font(font(layout.font)?), Booklet::per_page);
    booklet = booklet.vocabulary(words.clone());
    if let Some(paper) = layout.paper {
        booklet = booklet.paper(paper.parse::<Paper>().map_err(fault)?);
    }
    if let Some([width, height]) = layout.page_size {
        booklet = booklet.page_size(width.parse().map_err(fault)?, height.parse().map_err(fault)?);
    }
    if let Some(margin) = layout.margin {
        booklet = booklet.margin(margin.parse().map_err(fault)?);
    }
    if let Some(gutter) = layout.gutter {
        booklet = booklet.gutter(gutter.parse().map_err(fault)?);
    }
    let mut section = None;
    for ((puzzle, answer, level), number) in entries.iter().zip(1..) {
        let (title, label) = (words.number(number), words.word(level));
        if layout.sections && section.replace(level) != Some(level) {
            booklet.begin_section(label);
        }
        let picture = puzzle.0.clone().vocabulary(words.clone()).title(&title);
        booklet.add_puzzle(picture.label(if layout.sections { "" } else { label }));
        answer.iter().for_each(|answer| booklet.add_answer(answer.0.clone().title(&title)));
    }
    py.detach(|| booklet.pdf()).map_err(fault)
}
