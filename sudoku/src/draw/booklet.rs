//! Pictures laid out on pages. Lengths are in points.

use std::num::NonZeroUsize;

use super::scene::pdf::{self, PdfError};
use super::scene::{Color, Layer, Paint, Point, Scene, Text};
use super::{Picture, caption};
use crate::named::named_enum;

const MARGIN: f32 = 45.0;
const HEADER: f32 = 44.0;
const FOOTER: f32 = 14.0;
/// The share of a slot's width that is left between two grids.
const GAP: f32 = 0.1;
/// The most that a cell measures, so that a small grid does not fill a page.
const LARGEST_CELL: f32 = 60.0;

named_enum! {
    /// A size of paper, held upright.
    #[derive(Default)]
    pub enum Paper {
        /// 210 by 297 mm.
        #[default]
        A4 = "a4",
        /// 8½ by 11 inches.
        Letter = "letter",
    }
}

impl Paper {
    fn size(self) -> Point {
        match self {
            Self::A4 => Point::new(595.28, 841.89),
            Self::Letter => Point::new(612.0, 792.0),
        }
    }
}

/// Puzzles on numbered pages, with their answers at the back.
///
/// ```
/// use arcwise_sudoku::draw::{Booklet, Paper, Picture};
/// use arcwise_sudoku::{Puzzle, Solver};
///
/// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
/// let solution = Solver::new().first_solution(&puzzle)?.expect("it has one");
/// let mut booklet = Booklet::new().title("For the train").paper(Paper::Letter);
/// booklet.add_puzzle(Picture::puzzle(&puzzle).title("No. 1").label("Easy"));
/// booklet.add_answer(Picture::solution(&puzzle, &solution).title("No. 1"));
/// assert!(booklet.pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Booklet {
    title: String,
    paper: Paper,
    per_page: Option<NonZeroUsize>,
    puzzles: Vec<Picture>,
    answers: Vec<Picture>,
}

impl Booklet {
    /// An empty booklet on A4, with no title.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the text at the head of each page.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Chooses the paper.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Puts this many puzzles on a page. By default, as many as leave room to write in the cells.
    pub fn per_page(self, per_page: NonZeroUsize) -> Self {
        Self { per_page: Some(per_page), ..self }
    }

    /// Adds a picture to the front part.
    pub fn add_puzzle(&mut self, picture: Picture) {
        self.puzzles.push(picture);
    }

    /// Adds a picture to the back part, which starts on a new page and has smaller grids.
    pub fn add_answer(&mut self, picture: Picture) {
        self.answers.push(picture);
    }

    /// The booklet as a PDF file. The same booklet always gives the same bytes.
    ///
    /// # Errors
    ///
    /// If there is no picture, or a text has a character outside Windows-1252.
    pub fn pdf(&self) -> Result<Vec<u8>, PdfError> {
        let all = || self.puzzles.iter().chain(&self.answers);
        let largest = all()
            .map(|picture| picture.puzzle.geometry().rows().max(picture.puzzle.geometry().columns()))
            .max()
            .ok_or(PdfError::Empty)?;
        let (puzzles, answers) = match largest {
            ..=9 => (6, 12),
            10..=12 => (2, 6),
            13..=16 => (1, 6),
            17..=25 => (1, 2),
            _ => (1, 1),
        };
        let puzzles = self.per_page.map_or(self.puzzles.len().clamp(1, puzzles), NonZeroUsize::get);
        let answers = answers.max(puzzles);
        let front = self.puzzles.chunks(puzzles).map(|pictures| (pictures, puzzles, ""));
        let back = self.answers.chunks(answers).map(|pictures| (pictures, answers, "Answers"));
        let pages = front.chain(back).zip(1..).map(|((pictures, slots, part), number)| {
            let mut page = self.blank_page(part, number);
            Slots::new(self.paper.size(), slots).fill(&mut page, pictures);
            page
        });
        pdf::document(&self.title, self.paper.size(), pages)
    }

    fn blank_page(&self, part: &str, number: usize) -> Scene {
        let (mut page, paper) = (Scene::default(), self.paper.size());
        let (left, width) = (Point::new(MARGIN, MARGIN + 6.0), paper.x - 2.0 * MARGIN);
        let words = if self.title.is_empty() { [part, ""] } else { [&self.title, part] };
        caption::heading(&mut page, words, left, width, 18.0);
        if !words[0].is_empty() {
            let rule = [0.0, width].map(|x| left + Point::new(x, 15.0));
            page.line(Layer::Grid, rule, Paint::stroke(Color::BLACK, 0.75));
        }
        let foot = Point::new(paper.x / 2.0, paper.y - MARGIN + 6.0);
        page.text(Layer::Grid, Text::new(number, foot, 9.0).color(Color::GREY));
        page
    }
}

/// The places for pictures on a page.
struct Slots {
    /// The top left corner of the first.
    corner: Point,
    /// From one to the next, across and down.
    pitch: Point,
    columns: usize,
    /// The width and height of a picture, without its heading.
    side: f32,
}

impl Slots {
    /// The rows and columns in which `count` pictures come out largest.
    fn new(paper: Point, count: usize) -> Self {
        let area = paper - Point::new(2.0 * MARGIN, 2.0 * MARGIN + HEADER + FOOTER);
        let layout = |columns: usize| {
            let (across, down) = (columns as f32, count.div_ceil(columns) as f32);
            let side = (area.x / (across + (across - 1.0) * GAP)).min(area.y / down / (1.0 + 1.7 * GAP));
            // What is left over goes between the grids, up to a limit, and then into the margins.
            let gap = ((area.x - across * side) / (across - 1.0).max(1.0)).min(2.5 * GAP * side);
            let indent = (area.x - across * side - (across - 1.0) * gap) / 2.0;
            let pitch = Point::new(side + gap, (area.y / down).min(side * (1.0 + 3.5 * GAP)));
            Self { corner: Point::new(MARGIN + indent, MARGIN + HEADER), pitch, columns, side }
        };
        let wider = (2..=count.isqrt() + 1).map(layout);
        wider.fold(layout(1), |best, other| if other.side > best.side { other } else { best })
    }

    fn fill(&self, page: &mut Scene, pictures: &[Picture]) {
        let size = (self.side * 0.055).min(13.0);
        for (index, picture) in pictures.iter().enumerate() {
            let (column, row) = ((index % self.columns) as f32, (index / self.columns) as f32);
            let corner = self.corner + Point::new(column * self.pitch.x, row * self.pitch.y);
            let scene = picture.scene();
            let bounds = scene.bounds();
            let scale = (self.side / bounds.size().x.max(bounds.size().y)).min(LARGEST_CELL);
            let indent = (self.side - bounds.size().x * scale) / 2.0;
            let offset = corner + Point::new(indent, size * 1.4) - bounds.min * scale;
            let left = Point::new(offset.x, corner.y + size / 2.0);
            caption::heading(page, [&picture.title, &picture.label], left, picture.side() * scale, size);
            page.place(scene, scale, offset);
        }
    }
}
