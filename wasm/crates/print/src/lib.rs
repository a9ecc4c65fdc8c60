//! PDF and PNG for JavaScript. It is a module of its own, as its fonts are large.

use std::error::Error;

use arcwise_sudoku::draw::{Booklet, Font, Paper, Picture, Vocabulary};
use arcwise_sudoku::{Puzzle, Solution};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
struct Entry {
    puzzle: String,
    solution: Option<Vec<u8>>,
    /// A key of the vocabulary.
    label: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Layout {
    title: String,
    paper: Option<String>,
    language: Option<String>,
    margin: Option<String>,
    gutter: Option<String>,
    per_page: Option<std::num::NonZeroUsize>,
    large_print: bool,
}

fn thrown<T>(work: impl FnOnce() -> Outcome<T>) -> Result<T, String> {
    work().map_err(|error| json!({"kind": "input", "message": error.to_string()}).to_string())
}

fn font(file: Option<Vec<u8>>) -> Outcome<Font> {
    Ok(file.map(Font::new).transpose()?.unwrap_or_default())
}

fn solved(puzzle: &Puzzle, values: &[u8]) -> Outcome<Picture> {
    Ok(Picture::solution(
        puzzle,
        &Solution::verify(puzzle, values).ok_or("that is no solution of this puzzle")?,
    ))
}

#[wasm_bindgen]
pub fn pdf(entries: &str, layout: &str, font_file: Option<Vec<u8>>) -> Result<Vec<u8>, String> {
    thrown(|| {
        let layout: Layout = serde_json::from_str(layout)?;
        let words = Vocabulary::of(layout.language.as_deref().unwrap_or("en"))?;
        let mut booklet = Booklet::new().title(layout.title).large_print(layout.large_print);
        booklet = booklet.vocabulary(words.clone()).font(font(font_file)?);
        if let Some(paper) = layout.paper {
            booklet = booklet.paper(paper.parse::<Paper>()?);
        }
        if let Some(margin) = layout.margin {
            booklet = booklet.margin(margin.parse()?);
        }
        if let Some(gutter) = layout.gutter {
            booklet = booklet.gutter(gutter.parse()?);
        }
        booklet = layout.per_page.into_iter().fold(booklet, Booklet::per_page);
        for (entry, number) in serde_json::from_str::<Vec<Entry>>(entries)?.into_iter().zip(1..) {
            let (puzzle, title): (Puzzle, _) = (entry.puzzle.parse()?, words.number(number));
            booklet.add_puzzle(Picture::puzzle(&puzzle).title(&title).label(words.word(&entry.label)));
            if let Some(values) = entry.solution {
                booklet.add_answer(solved(&puzzle, &values)?.title(title));
            }
        }
        Ok(booklet.pdf()?)
    })
}

#[wasm_bindgen]
pub fn png(
    puzzle: &str,
    solution: Option<Vec<u8>>,
    title: &str,
    pixels: u32,
    font_file: Option<Vec<u8>>,
) -> Result<Vec<u8>, String> {
    thrown(|| {
        let puzzle: Puzzle = puzzle.parse()?;
        let picture =
            solution.map_or_else(|| Ok(Picture::puzzle(&puzzle)), |values| solved(&puzzle, &values))?;
        Ok(picture.title(title).png(pixels, &font(font_file)?)?)
    })
}
