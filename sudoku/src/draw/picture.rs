use super::digits::Pen;
use super::rules::{self, Note};
use super::scene::{Point, Scene, svg};
use super::{Vocabulary, caption, grid, pattern, variants};
use crate::grid::{Puzzle, Solution};
use crate::logic::Step;
use crate::rules::Board;

const MARGIN: f32 = 0.2;

/// A grid to be drawn, alone or in a booklet.
///
/// A board, solution or step must be of the puzzle that comes with it: drawing may panic on one
/// from a grid of another size.
///
/// ```
/// use arcwise_sudoku::Puzzle;
/// use arcwise_sudoku::draw::Picture;
/// use arcwise_sudoku::logic::Explainer;
/// use arcwise_sudoku::rules::Board;
///
/// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
/// let hint = Explainer::new().hint(&puzzle)?.expect("there is a single");
/// let svg = Picture::step(&puzzle, &Board::new(&puzzle), &hint).svg();
/// assert!(svg.contains(&hint.title()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    puzzle: Puzzle,
    content: Content,
    pub(super) title: String,
    pub(super) label: String,
    vocabulary: Vocabulary,
    is_bare: bool,
}

#[derive(Clone, Debug)]
enum Content {
    Blank,
    Clues,
    Position(Board),
    Step(Board, Box<Step>),
}

impl Picture {
    /// The clues, and the pencil marks if the puzzle has any.
    pub fn puzzle(puzzle: &Puzzle) -> Self {
        if puzzle.has_pencil_marks() {
            Self::position(puzzle, &Board::new(puzzle))
        } else {
            Self::new(puzzle, Content::Clues)
        }
    }

    /// The grid and its variants with no digit in a cell, for a program that draws those itself.
    pub fn blank(puzzle: &Puzzle) -> Self {
        Self::new(puzzle, Content::Blank)
    }

    /// The clues in bold, with the other digits of `board` and all its candidates.
    pub fn position(puzzle: &Puzzle, board: &Board) -> Self {
        Self::new(puzzle, Content::Position(board.clone()))
    }

    /// The filled grid, with the clues in bold.
    pub fn solution(puzzle: &Puzzle, solution: &Solution) -> Self {
        Self::position(puzzle, &Board::new(solution.as_puzzle()))
    }

    /// The position before `step` with its pattern, under its name and over its reasoning.
    pub fn step(puzzle: &Puzzle, board: &Board, step: &Step) -> Self {
        let picture = Self::new(puzzle, Content::Step(board.clone(), Box::new(step.clone())));
        picture.title(step.title()).label(caption::rating(step))
    }

    fn new(puzzle: &Puzzle, content: Content) -> Self {
        Self {
            puzzle: puzzle.clone(),
            content,
            title: String::new(),
            label: String::new(),
            vocabulary: Vocabulary::default(),
            is_bare: false,
        }
    }

    /// Sets the bold text over the grid's left corner.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the text over the grid's right corner, such as its level.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Sets the words of the rules under it. A booklet has words of its own.
    pub fn vocabulary(self, vocabulary: Vocabulary) -> Self {
        Self { vocabulary, ..self }
    }

    /// Leaves out the words around the grid: the heading, the rules, and a step's key and reasoning. In the
    /// [SVG](Self::svg), the grid's top left corner is always the origin.
    pub fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    /// The rules that stand under the grid, each as a sentence, and for a kind of line with a sample as SVG.
    pub fn rules(&self) -> impl Iterator<Item = (String, Option<String>)> + use<> {
        let sample = |sample| {
            let mut scene = Scene::default();
            rules::line(&mut scene, &[Point::default(), Point::new(1.0, 0.0)], sample, 1.0);
            svg::document(&scene, MARGIN / 2.0)
        };
        let notes = variants::draw(&mut Scene::default(), &self.puzzle, &self.vocabulary);
        notes.into_iter().map(move |note| (note.text, note.sample.map(sample)))
    }

    /// The picture as an SVG file, at 60 pixels to a cell.
    #[must_use]
    pub fn svg(&self) -> String {
        svg::document(&self.whole(), MARGIN)
    }

    /// The picture as a PNG file, at so many `pixels` to a cell.
    ///
    /// # Errors
    ///
    /// If a text has a character that the font lacks, or the file would be huge.
    #[cfg(feature = "png")]
    pub fn png(&self, pixels: u32, font: &super::Font) -> Result<Vec<u8>, super::PngError> {
        super::scene::png::document(&self.whole(), MARGIN, pixels as f32, font)
    }

    /// With its heading and its rules.
    fn whole(&self) -> Scene {
        let ((mut scene, notes), side) = (self.scene(true, &self.vocabulary), self.side());
        if self.is_bare {
            return scene;
        }
        let (size, text_size) = ((side * 0.045).max(0.26), text_size(side));
        let left = Point::new(0.0, scene.bounds().max.y + 1.4 * text_size);
        rules::write(&mut scene, &notes, &self.vocabulary, left, side, text_size);
        let left = Point::new(0.0, scene.bounds().min.y - size * 0.9);
        caption::heading(&mut scene, [&self.title, &self.label], left, side, size);
        scene
    }

    #[cfg(feature = "pdf")]
    pub(super) fn has_labels(&self) -> bool {
        variants::has_labels(&self.puzzle)
    }

    /// The grid's width in the scene.
    pub(super) fn side(&self) -> f32 {
        self.puzzle.geometry().columns() as f32
    }

    /// All but the heading, and apart from it the rules.
    pub(super) fn scene(&self, shows_variants: bool, vocabulary: &Vocabulary) -> (Scene, Vec<Note>) {
        let (puzzle, side) = (&self.puzzle, self.side());
        let mut scene = grid::frame(puzzle.geometry());
        let notes = if shows_variants { variants::draw(&mut scene, puzzle, vocabulary) } else { Vec::new() };
        match &self.content {
            Content::Blank => {}
            Content::Clues => Pen::new(puzzle).clues(&mut scene, false),
            Content::Position(board) => Pen::new(puzzle).board(&mut scene, board, |_, _| true),
            Content::Step(board, step) => {
                if !self.is_bare {
                    grid::name_lines(&mut scene, puzzle.geometry());
                }
                let shows_marks = puzzle.has_pencil_marks() || step.needs_pencil_marks();
                let roles = pattern::draw(&mut scene, puzzle, board, step, shows_marks);
                if self.is_bare {
                    return (scene, notes);
                }
                let below = |scene: &Scene, gap| Point::new(0.0, scene.bounds().max.y + gap);
                let left = below(&scene, 0.35);
                pattern::legend(&mut scene, &roles, left, side);
                let size = text_size(side);
                let left = below(&scene, size * 1.3);
                caption::paragraph(&mut scene, step.text(), left, side, size);
            }
        }
        (scene, notes)
    }
}

pub(super) fn text_size(side: f32) -> f32 {
    (side * 0.03).max(0.2)
}
