//! A page that steps through a path.

mod film;

use quick_xml::escape::escape;

use super::digits::Pen;
use super::scene::{Point, Scene};
use super::{Vocabulary, caption, grid, pattern, picture, rules, variants};
use crate::logic::Path;
use film::Film;

/// A self-contained HTML page that shows each step of `path` as a diagram with its reasoning.
/// Buttons, a slider and the keyboard move through the steps.
#[must_use]
pub fn html(path: &Path) -> String {
    let puzzle = path.puzzle();
    let size = puzzle.geometry().columns();
    let (mut blank, vocabulary) = (grid::frame(puzzle.geometry()), Vocabulary::default());
    let (notes, text_size) =
        (variants::draw(&mut blank, puzzle, &vocabulary), picture::text_size(size as f32));
    let left = Point::new(0.0, blank.bounds().max.y + 1.4 * text_size);
    rules::write(&mut blank, &notes, &vocabulary, left, size as f32, text_size);
    grid::name_lines(&mut blank, puzzle.geometry());
    let legend_at = Point::new(0.0, blank.bounds().max.y + 0.35);
    let (mut film, mut items) = (Film::default(), String::new());
    // Once a player has written pencil marks, they stay.
    let mut shows_marks = puzzle.has_pencil_marks();
    for (board, step) in path.positions() {
        shows_marks |= step.needs_pencil_marks();
        let mut scene = blank.clone();
        let roles = pattern::draw(&mut scene, puzzle, &board, step, shows_marks);
        pattern::legend(&mut scene, &roles, legend_at, size as f32);
        film.add(&scene);
        items += &item(&step.title(), &caption::rating(step), step.text(), step.needs_pencil_marks());
    }
    film.add(&last_frame(blank, path));
    let (title, summary) = ending(path);
    items += &item(title, "", &summary, false);
    format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        puzzle = escape(puzzle.to_string()),
        last = path.steps().len(),
        diagram = film.svg(),
        items = items,
        size = size,
        summary = summary,
    )
}

fn last_frame(mut scene: Scene, path: &Path) -> Scene {
    Pen::new(path.puzzle()).board(&mut scene, path.end(), |_, _| true);
    scene
}

fn ending(path: &Path) -> (&'static str, String) {
    let steps = path.steps();
    let counts =
        format!("Steps: {}. Guesses: {}.", steps.len(), steps.iter().filter(|step| step.is_guess()).count());
    if path.end().is_full() {
        ("Solved", counts)
    } else {
        ("No technique goes further", format!("The puzzle has several solutions. {counts}"))
    }
}

fn item(title: &str, rating: &str, text: &str, is_hard: bool) -> String {
    let (class, title, text) = (if is_hard { r#" class="hard""# } else { "" }, escape(title), escape(text));
    format!("<li{class}><button><b>{title}</b> <small>{rating}</small></button><p>{text}</p></li>\n")
}
