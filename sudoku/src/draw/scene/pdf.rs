//! Scenes as the pages of a PDF file, in points, with the fonts that every reader has.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use unicode_normalization::UnicodeNormalization;

use super::{Color, Paint, Point, Scene, Shape, Text};

const FONTS: [Name<'_>; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];
/// The characters from 0x80 in Windows-1252. It agrees with Unicode below them and from 0xa0.
const WINDOWS_EXTRAS: &str = "€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ";
/// How far the control points of a quarter circle lie along its tangents.
const KAPPA: f32 = 0.552_284_8;

/// Why a PDF file could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PdfError {
    /// A title or label has a character that the standard fonts lack.
    #[error(
        "a PDF cannot show `{0}`: its fonts have Western European letters only, while SVG takes any text"
    )]
    Character(char),
    /// There is nothing to print.
    #[error("a booklet needs at least one puzzle")]
    Empty,
}

pub(in crate::draw) fn document(
    title: &str,
    paper: Point,
    pages: impl Iterator<Item = Scene>,
) -> Result<Vec<u8>, PdfError> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, info, tree] = [(); 3].map(|()| next.bump());
    let fonts = FONTS.map(|name| (name, next.bump()));
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(&title.nfc().collect::<String>())).producer(TextStr("arcwise"));
    for (name, font) in fonts {
        pdf.type1_font(font).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    let mut ids = Vec::new();
    for scene in pages {
        let (id, stream) = (next.bump(), next.bump());
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, paper.x, paper.y)).contents(stream);
        page.resources().fonts().pairs(fonts);
        page.finish();
        pdf.stream(stream, &content(&scene, paper.y)?.finish());
        ids.push(id);
    }
    pdf.pages(tree).count(ids.len() as i32).kids(ids);
    Ok(pdf.finish())
}

fn content(scene: &Scene, height: f32) -> Result<Content, PdfError> {
    let mut content = Content::new();
    // In PDF, y grows upwards.
    content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
    for (_, shape) in scene.shapes() {
        match shape {
            Shape::Path { points, is_closed, paint } => figure(&mut content, paint, *is_closed, |content| {
                for (index, [x, y]) in points.iter().copied().map(short).enumerate() {
                    if index == 0 {
                        content.move_to(x, y)
                    } else {
                        content.line_to(x, y)
                    };
                }
            }),
            Shape::Circle { center, radius, paint } => {
                figure(&mut content, paint, true, |content| circle(content, *center, *radius));
            }
            Shape::Text(line) => text(&mut content, line)?,
        }
    }
    Ok(content)
}

fn figure(content: &mut Content, paint: &Paint, is_closed: bool, trace: impl FnOnce(&mut Content)) {
    content.save_state().set_line_width(paint.width);
    if let Some(color) = paint.fill {
        set_color(content, color, Content::set_fill_gray, Content::set_fill_rgb);
    }
    if let Some(color) = paint.stroke {
        set_color(content, color, Content::set_stroke_gray, Content::set_stroke_rgb);
    }
    if let Some(dash) = paint.dash {
        content.set_dash_pattern([dash], 0.0);
    } else if !is_closed {
        content.set_line_cap(LineCapStyle::RoundCap);
    }
    if !is_closed {
        content.set_line_join(LineJoinStyle::RoundJoin);
    }
    trace(content);
    if is_closed {
        content.close_path();
    }
    match (paint.fill, paint.stroke) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.fill_nonzero(),
        (None, _) => content.stroke(),
    };
    content.restore_state();
}

fn circle(content: &mut Content, center: Point, radius: f32) {
    let mut from = Point::new(radius, 0.0);
    let [x, y] = short(center + from);
    content.move_to(x, y);
    for _ in 0..4 {
        let to = from.turned();
        let [[x1, y1], [x2, y2], [x, y]] =
            [from + to * KAPPA, to + from * KAPPA, to].map(|offset| short(center + offset));
        content.cubic_to(x1, y1, x2, y2, x, y);
        from = to;
    }
}

fn text(content: &mut Content, text: &Text) -> Result<(), PdfError> {
    let bytes: Vec<u8> = text.content.chars().map(encode).collect::<Result<_, _>>()?;
    let [x, y] = short(text.origin());
    set_color(content, text.color, Content::set_fill_gray, Content::set_fill_rgb);
    content.begin_text().set_font(FONTS[usize::from(text.is_bold)], text.size);
    content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]).show(Str(&bytes)).end_text();
    Ok(())
}

fn encode(symbol: char) -> Result<u8, PdfError> {
    let extra = || Some(0x80 + WINDOWS_EXTRAS.chars().position(|extra| extra == symbol)? as u8);
    u8::try_from(symbol).ok().or_else(extra).ok_or(PdfError::Character(symbol))
}

/// Greys are stated as such, so that a press prints them with black ink alone.
fn set_color(
    content: &mut Content,
    color: Color,
    grey: fn(&mut Content, f32) -> &mut Content,
    rgb: fn(&mut Content, f32, f32, f32) -> &mut Content,
) {
    let [_, red, green, blue] = color.0.to_be_bytes().map(|level| f32::from(level) / 255.0);
    if red == green && green == blue {
        grey(content, red)
    } else {
        rgb(content, red, green, blue)
    };
}

/// Rounded to a hundredth of a point.
fn short(point: Point) -> [f32; 2] {
    [point.x, point.y].map(|number| (number * 100.0).round() / 100.0)
}
