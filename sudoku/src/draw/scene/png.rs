//! Scenes as PNG.

use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use tiny_skia::{FillRule, LineCap, LineJoin, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::font::{Font, Typesetter};
use super::{Color, Paint, Scene, Shape, Text};

const MAX_PIXELS: f32 = 1e8;

/// Why a PNG file could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PngError {
    /// A text has a character that the [`Font`] lacks.
    #[error("the font has no `{0}`: choose one that has")]
    Character(char),
    /// It would have no pixel, or more than 100 million.
    #[error("a PNG has 1 to 100 million pixels")]
    Size,
}

/// A file that shows `scene` on white, with a `margin` all round and so many `pixels` to a unit.
pub(in crate::draw) fn document(
    scene: &Scene,
    margin: f32,
    pixels: f32,
    font: &Font,
) -> Result<Vec<u8>, PngError> {
    let bounds = scene.bounds().padded(margin);
    let size = Some(bounds.size() * pixels).filter(|size| size.x * size.y <= MAX_PIXELS);
    let mut image = size
        .and_then(|size| Pixmap::new(size.x.ceil() as u32, size.y.ceil() as u32))
        .ok_or(PngError::Size)?;
    image.fill(tiny_skia::Color::WHITE);
    let mut typesetter = Typesetter::new(font);
    for (_, shape) in scene.shapes() {
        match shape.clone().transformed(pixels, bounds.min * -pixels) {
            Shape::Path { points, is_closed, paint } => {
                let mut path = PathBuilder::new();
                points.iter().take(1).for_each(|point| path.move_to(point.x, point.y));
                points.iter().skip(1).for_each(|point| path.line_to(point.x, point.y));
                if is_closed {
                    path.close();
                }
                figure(&mut image, path.finish(), paint, is_closed);
            }
            Shape::Circle { center, radius, paint } => {
                figure(&mut image, PathBuilder::from_circle(center.x, center.y, radius), paint, true)
            }
            Shape::Text(line) => text(&mut image, &line, &mut typesetter)?,
        }
    }
    image.encode_png().map_err(|_| PngError::Size)
}

fn ink(color: Color) -> tiny_skia::Paint<'static> {
    let (mut ink, [_, red, green, blue]) = (tiny_skia::Paint::default(), color.0.to_be_bytes());
    ink.set_color_rgba8(red, green, blue, u8::MAX);
    ink
}

fn figure(image: &mut Pixmap, path: Option<Path>, paint: Paint, is_closed: bool) {
    let Some(path) = path else { return };
    if let Some(color) = paint.fill {
        image.fill_path(&path, &ink(color), FillRule::Winding, Transform::identity(), None);
    }
    if let Some(color) = paint.stroke {
        let dash = paint.dash.and_then(|dash| StrokeDash::new(vec![dash; 2], 0.0));
        let line_cap = if dash.is_some() { LineCap::Butt } else { LineCap::Round };
        let line_join = if is_closed { LineJoin::Miter } else { LineJoin::Round };
        let stroke = Stroke { width: paint.width, line_cap, line_join, dash, ..Stroke::default() };
        image.stroke_path(&path, &ink(color), &stroke, Transform::identity(), None);
    }
}

fn text(image: &mut Pixmap, text: &Text, typesetter: &mut Typesetter<'_>) -> Result<(), PngError> {
    let set = typesetter.set(text).map_err(PngError::Character)?;
    for glyph in set.glyphs.iter() {
        let (face, mut outline) = (&typesetter.faces[glyph.face].0, Outline(PathBuilder::new()));
        face.outline_glyph(GlyphId(glyph.id), &mut outline);
        let (scale, at) = (set.size / face.units_per_em() as f32, set.origin + glyph.at * set.size);
        if let Some(path) = outline.0.finish() {
            let place = Transform::from_row(scale, 0.0, 0.0, -scale, at.x, at.y);
            image.fill_path(&path, &ink(text.color), FillRule::Winding, place, None);
        }
    }
    Ok(())
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
