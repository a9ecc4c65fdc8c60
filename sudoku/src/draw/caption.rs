//! The words above and below a grid.

use std::mem;

use super::scene::{Align, Color, Layer, Point, Scene, Text};
use crate::logic::Step;
use crate::rules::Difficulty;

/// From one line to the next, for a size of 1.
pub(super) const LEADING: f32 = 1.4;

/// A title from `left`, and a label that ends `width` further on. They shrink to fit.
pub(super) fn heading(scene: &mut Scene, [title, label]: [&str; 2], left: Point, width: f32, size: f32) {
    let right = left + Point::new(width, 0.0);
    let label =
        Text::new(label, right, size).align(Align::Right).color(Color::GREY).surely_within(width / 2.0);
    let title = Text::new(title, left, size)
        .align(Align::Left)
        .bold(true)
        .surely_within(width - label.widest() - size / 2.0);
    for text in [title, label].into_iter().filter(|text| text.width() > 0.0) {
        scene.text(Layer::Grid, text);
    }
}

/// A step's rating, with `~` if that is an estimate. A guess has none.
pub(super) fn rating(step: &Step) -> String {
    match step.difficulty() {
        Some(Difficulty::Rated(rating)) => rating.to_string(),
        Some(Difficulty::Estimated(rating)) => format!("~{rating}"),
        None => String::new(),
    }
}

/// `text` in lines of at most `width`, the first of them at `left`. Returns the height of the line after the last.
///
/// Its own lines keep their indents, and the text of a numbered one hangs beside the number.
pub(super) fn paragraph(scene: &mut Scene, text: &str, mut left: Point, width: f32, size: f32) -> f32 {
    for own in text.lines() {
        let (body, spaces) = (own.trim_start(), own.len() - own.trim_start().len());
        let number = body.split_once(". ").filter(|(number, _)| spaces > 0 && number.parse::<u32>().is_ok());
        let places = spaces + number.map_or(0, |(number, _)| number.len() + 2);
        let indent = (places as f32 * 0.5 * size).min(width / 2.0);
        if let Some((number, _)) = number {
            let end = left + Point::new(indent - 0.3 * size, 0.0);
            scene.text(Layer::Grid, Text::new(format!("{number}."), end, size).align(Align::Right));
        }
        let set = |line: &str, at: Point| {
            Text::new(line.trim_end(), at + Point::new(indent, 0.0), size).align(Align::Left)
        };
        let (mut lines, mut line) = (Vec::new(), String::new());
        for word in number.map_or(body, |(_, rest)| rest).split_whitespace() {
            if !line.is_empty() && set(&format!("{line}{word}"), left).widest() > width - indent {
                lines.push(mem::take(&mut line));
            }
            line.extend([word, " "]);
        }
        for line in lines.iter().chain([&line]) {
            scene.text(Layer::Grid, set(line, left).surely_within(width - indent));
            left.y += size * LEADING;
        }
    }
    left.y
}
