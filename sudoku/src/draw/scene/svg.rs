//! Scenes as SVG.

use std::fmt::{self, Display};

use quick_xml::escape::escape;

use super::{Align, Bounds, Color, Paint, Point, Scene, Shape, Text};

/// The pixels in one unit of a scene.
const SCALE: f32 = 60.0;

/// A file that shows `scene` on white, with a `margin` all round.
pub(in crate::draw) fn document(scene: &Scene, margin: f32) -> String {
    let elements = scene.shapes().into_iter().map(|(_, shape)| element(shape) + "\n");
    image(scene.bounds().padded(margin), &elements.collect::<String>())
}

/// An `<svg>` that shows the part of `elements` within `bounds`, on white.
pub(in crate::draw) fn image(bounds: Bounds, elements: &str) -> String {
    let (corner, size) = (bounds.min * SCALE, bounds.size() * SCALE);
    let [x, y, width, height] =
        [corner.x.floor(), corner.y.floor(), size.x.ceil() + 1.0, size.y.ceil() + 1.0];
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" text-anchor="middle">
<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#fff"/>
{elements}</svg>
"##
    )
}

pub(in crate::draw) fn element(shape: &Shape) -> String {
    match shape.clone().transformed(SCALE, Point::default()) {
        Shape::Path { points, is_closed, paint } => {
            let points: Vec<_> = points.iter().map(|at| format!("{},{}", short(at.x), short(at.y))).collect();
            let (name, ends) = match (is_closed, paint.dash) {
                (true, _) => ("polygon", ""),
                (false, Some(_)) => ("polyline", r#" stroke-linejoin="round""#),
                (false, None) => ("polyline", r#" stroke-linejoin="round" stroke-linecap="round""#),
            };
            format!(r#"<{name} points="{}"{}{ends}/>"#, points.join(" "), attributes(paint))
        }
        Shape::Circle { center, radius, paint } => {
            let [x, y, radius] = [center.x, center.y, radius].map(short);
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"{}/>"#, attributes(paint))
        }
        Shape::Text(line) => text(&line),
    }
}

/// The viewer aligns the text, as its font may have other widths.
fn text(text: &Text) -> String {
    let [x, y, size] = [text.at.x, text.origin().y, text.size].map(short);
    let anchor = match text.align {
        Align::Left => r#" text-anchor="start""#,
        Align::Centre => "",
        Align::Right => r#" text-anchor="end""#,
    };
    let weight = if text.is_bold { r#" font-weight="bold""# } else { "" };
    let fill = if text.color == Color::BLACK { String::new() } else { format!(r#" fill="{}""#, text.color) };
    format!(
        r#"<text x="{x}" y="{y}" font-size="{size}"{anchor}{weight}{fill}>{}</text>"#,
        escape(&text.content)
    )
}

fn attributes(Paint { fill, stroke, width, dash }: Paint) -> String {
    let fill = fill.map_or("none".into(), |color| color.to_string());
    let stroke = stroke.map(|color| format!(r#" stroke="{color}" stroke-width="{}""#, short(width)));
    let dash = dash.map(|dash| format!(r#" stroke-dasharray="{}""#, short(dash)));
    format!(r#" fill="{fill}"{}{}"#, stroke.unwrap_or_default(), dash.unwrap_or_default())
}

/// Rounded to a tenth of a pixel.
fn short(number: f32) -> f32 {
    (number * 10.0).round() / 10.0
}

impl Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}
