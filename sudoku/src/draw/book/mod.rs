//! Pictures laid out on pages. Lengths are in points.

mod page;
mod paper;

use std::num::NonZeroUsize;

use page::{Frame, Item, longer_side};
pub use paper::{Length, Paper, ParseLengthError};

use super::scene::font::Font;
use super::scene::pdf::{Document, PdfError};
use super::scene::{Align, Color, Layer, Paint, Point, Scene, Text};
use super::{Picture, Vocabulary, caption};

/// The usual margin, and its most as a share of the paper's width.
const MARGIN: (f32, f32) = (45.0, 0.086);
/// The longest side that a PDF may have.
const LONGEST_SIDE: f32 = 14_400.0;
/// The least that a cell measures: to write in, to write in beside a cage's sum, and in an answer.
const LEAST_CELL: f32 = 21.0;
const LEAST_LABELLED_CELL: f32 = 26.0;
const LEAST_ANSWER_CELL: f32 = 12.5;
const LARGE_PRINT: f32 = 1.6;
/// The most puzzles on a page by default, and the most answers.
const MOST_PUZZLES: usize = 6;
const MOST_ANSWERS: usize = 12;

/// Puzzles on numbered pages, with their answers at the back.
///
/// Each page takes as many as leave room to write in the cells, and states the rules of its variants.
///
/// ```
/// use arcwise_sudoku::draw::{Booklet, Paper, Picture};
/// use arcwise_sudoku::{Puzzle, Solver};
///
/// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
/// let solution = Solver::new().first_solution(&puzzle)?.expect("it has one");
/// let mut booklet = Booklet::new().title("For the train").paper(Paper::A5).gutter("6mm".parse()?);
/// booklet.add_puzzle(Picture::puzzle(&puzzle).title("No. 1").label("Easy"));
/// booklet.add_answer(Picture::solution(&puzzle, &solution).title("No. 1"));
/// assert!(booklet.pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Booklet {
    title: String,
    size: Option<[Length; 2]>,
    margin: Option<Length>,
    gutter: Option<Length>,
    per_page: Option<NonZeroUsize>,
    is_large: bool,
    font: Font,
    vocabulary: Vocabulary,
    /// Each with its heading.
    sections: Vec<(String, Vec<Picture>)>,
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
        Self { size: Some(paper.size()), ..self }
    }

    /// Chooses paper of any size.
    pub fn page_size(self, width: Length, height: Length) -> Self {
        Self { size: Some([width, height]), ..self }
    }

    /// Sets the blank edge on each side, which not even a page's number enters.
    pub fn margin(self, margin: Length) -> Self {
        Self { margin: Some(margin), ..self }
    }

    /// Lays it out for binding: with the `gutter` as further margin at the spine, page numbers at the outer
    /// edge, the answers from a right-hand page on, and an even number of pages.
    pub fn gutter(self, gutter: Length) -> Self {
        Self { gutter: Some(gutter), ..self }
    }

    /// Puts this many puzzles on a page. By default, as many as leave room to write in the cells.
    pub fn per_page(self, per_page: NonZeroUsize) -> Self {
        Self { per_page: Some(per_page), ..self }
    }

    /// Makes the puzzles, the answers and the words larger.
    pub fn large_print(self, is_large: bool) -> Self {
        Self { is_large, ..self }
    }

    /// Sets the font, of which the file gets the letters that it shows.
    pub fn font(self, font: Font) -> Self {
        Self { font, ..self }
    }

    /// Sets the fixed words, and those of the rules.
    pub fn vocabulary(self, vocabulary: Vocabulary) -> Self {
        Self { vocabulary, ..self }
    }

    /// Has the puzzles that follow start on a new page, with this heading on each of their pages.
    pub fn begin_section(&mut self, heading: impl Into<String>) {
        self.sections.push((heading.into(), Vec::new()));
    }

    /// Adds a picture to the front part.
    pub fn add_puzzle(&mut self, picture: Picture) {
        match self.sections.last_mut() {
            Some((_, pictures)) => pictures.push(picture),
            None => self.sections.push((String::new(), vec![picture])),
        }
    }

    /// Adds a picture to the back part, which starts on a new page. Its grids are smaller, and have just
    /// their houses and digits.
    pub fn add_answer(&mut self, picture: Picture) {
        self.answers.push(picture);
    }

    /// The booklet as a PDF file. The same booklet always gives the same bytes.
    ///
    /// # Errors
    ///
    /// If there is no picture, a text has a character that the font lacks, or the paper has no room.
    pub fn pdf(&self) -> Result<Vec<u8>, PdfError> {
        let [width, height] = self.size.unwrap_or(Paper::A4.size());
        let paper = Point::new(width.0, height.0);
        let margin = self.margin.map_or(MARGIN.0.min(MARGIN.1 * paper.x), |margin| margin.0);
        let head_size = (paper.x / 32.0).min(18.0);
        let text_size = (0.55 * head_size).max(8.0) * if self.is_large { 1.4 } else { 1.0 };
        let gutter = self.gutter.map_or(0.0, |gutter| gutter.0);
        let area =
            paper - Point::new(2.0 * margin + gutter, 2.0 * margin + 2.4 * head_size + 1.6 * text_size);
        if self.answers.is_empty() && self.sections.iter().all(|(_, pictures)| pictures.is_empty()) {
            return Err(PdfError::Empty);
        } else if !(margin >= 0.0
            && gutter >= 0.0
            && area.x > 0.0
            && area.y > 0.0
            && paper.x.max(paper.y) <= LONGEST_SIDE)
        {
            return Err(PdfError::NoRoom);
        }
        let frame = Frame { area, text_size, vocabulary: &self.vocabulary };
        let mut press = Press {
            booklet: self,
            document: Document::new(paper, &self.font),
            frame,
            paper,
            margin,
            head_size,
        };
        self.sections.iter().try_for_each(|(heading, pictures)| press.print(heading, pictures, false))?;
        press.end_sheet()?;
        press.print(self.vocabulary.word("answers"), &self.answers, true)?;
        press.end_sheet()?;
        press.document.finish(&self.title, self.gutter.is_some())
    }

    fn item<'a>(&self, picture: &'a Picture, is_answer: bool) -> Item<'a> {
        let (scene, notes) = picture.scene(!is_answer, &self.vocabulary);
        let least = match is_answer {
            true => LEAST_ANSWER_CELL,
            false if picture.has_labels() => LEAST_LABELLED_CELL,
            false => LEAST_CELL,
        };
        let least_side = longer_side(scene.bounds()) * least * if self.is_large { LARGE_PRINT } else { 1.0 };
        Item { picture, scene, notes, least_side }
    }
}

struct Press<'a> {
    booklet: &'a Booklet,
    document: Document<'a>,
    frame: Frame<'a>,
    paper: Point,
    margin: f32,
    head_size: f32,
}

impl Press<'_> {
    fn print(&mut self, heading: &str, pictures: &[Picture], are_answers: bool) -> Result<(), PdfError> {
        let fixed = self.booklet.per_page.filter(|_| !are_answers).map(NonZeroUsize::get);
        let most = fixed.unwrap_or(if are_answers { MOST_ANSWERS } else { MOST_PUZZLES.min(pictures.len()) });
        let mut rest = pictures.iter().map(|picture| self.booklet.item(picture, are_answers));
        let mut items = Vec::from_iter(rest.next());
        while !items.is_empty() {
            let mut next = None;
            for item in rest.by_ref() {
                items.push(item);
                if items.len() > most || fixed.is_none() && !self.frame.fits(&items, items.len()) {
                    next = items.pop();
                    break;
                }
            }
            // A page that is not full has grids of the usual size.
            let count =
                fixed.or((items.len()..=most).rfind(|&count| self.frame.fits(&items, count))).unwrap_or(1);
            let (mut page, corner) = self.blank_page(heading);
            if !self.frame.fill(&mut page, corner, std::mem::replace(&mut items, Vec::from_iter(next)), count)
            {
                return Err(PdfError::NoRoom);
            }
            self.document.add(&page)?;
        }
        Ok(())
    }

    fn end_sheet(&mut self) -> Result<(), PdfError> {
        let has_blank_back = self.booklet.gutter.is_some() && self.document.pages() % 2 == 1;
        if has_blank_back { self.document.add(&Scene::default()) } else { Ok(()) }
    }

    /// The next page with its head and its number, and the corner of the room between those.
    fn blank_page(&self, heading: &str) -> (Scene, Point) {
        let (Booklet { title, gutter, .. }, number) = (self.booklet, self.document.pages() + 1);
        let (mut page, width, size) = (Scene::default(), self.frame.area.x, self.head_size);
        let inner = gutter.filter(|_| number % 2 == 1).map_or(0.0, |gutter| gutter.0);
        let left = Point::new(self.margin + inner, self.margin + size / 2.0);
        let words = if title.is_empty() { [heading, ""] } else { [title, heading] };
        caption::heading(&mut page, words, left, width, size);
        if !words[0].is_empty() {
            page.line(
                Layer::Grid,
                [0.4, width - 0.4].map(|x| left + Point::new(x, 0.85 * size)),
                Paint::stroke(Color::BLACK, 0.75),
            );
        }
        let (align, share) = match (gutter, number % 2) {
            (None, _) => (Align::Centre, 0.5),
            (_, 0) => (Align::Left, 0.0),
            _ => (Align::Right, 1.0),
        };
        let foot =
            Point::new(left.x + share * width, self.paper.y - self.margin - self.frame.text_size / 2.0);
        page.text(Layer::Grid, Text::new(number, foot, self.frame.text_size).color(Color::GREY).align(align));
        (page, Point::new(left.x, self.margin + 2.4 * size))
    }
}
