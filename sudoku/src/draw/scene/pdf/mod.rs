//! Scenes as the pages of a PDF file, in points.

mod compact;
mod error;
mod fonts;

use compact::{compressed, short};
pub use error::PdfError;
use fonts::Fonts;
use pdf_writer::types::{LineCapStyle, LineJoinStyle, PageLayout};
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use super::font::Font;
use super::{Color, Paint, Point, Scene, Shape};

/// How far the control points of a quarter circle lie along its tangents.
const KAPPA: f32 = 0.552_284_8;

const CATALOG: Ref = Ref::new(1);
const INFO: Ref = Ref::new(2);
const TREE: Ref = Ref::new(3);
const RESOURCES: Ref = Ref::new(4);

pub(in crate::draw) struct Document<'a> {
    pdf: Pdf,
    next: Ref,
    paper: Point,
    pages: Vec<Ref>,
    fonts: Fonts<'a>,
}

impl<'a> Document<'a> {
    pub fn new(paper: Point, font: &'a Font) -> Self {
        Self { pdf: Pdf::new(), next: Ref::new(5), paper, pages: Vec::new(), fonts: Fonts::new(font) }
    }

    pub fn pages(&self) -> usize {
        self.pages.len()
    }

    pub fn add(&mut self, scene: &Scene) -> Result<(), PdfError> {
        let (id, stream, [width, height]) = (self.next.bump(), self.next.bump(), short(self.paper));
        let (mut page, sheet) = (self.pdf.page(id), Rect::new(0.0, 0.0, width, height));
        page.parent(TREE)
            .media_box(sheet)
            .trim_box(sheet)
            .contents(stream)
            .pair(Name(b"Resources"), RESOURCES);
        page.finish();
        let data = compressed(&content(scene, height, &mut self.fonts)?.finish());
        self.pdf.stream(stream, &data).filter(Filter::FlateDecode);
        self.pages.push(id);
        Ok(())
    }

    pub fn finish(mut self, title: &str, has_facing_pages: bool) -> Result<Vec<u8>, PdfError> {
        let fonts = self.fonts.embed(&mut self.pdf, &mut self.next)?;
        let Self { mut pdf, pages, .. } = self;
        pdf.indirect(RESOURCES).start::<Resources<'_>>().fonts().pairs(fonts);
        pdf.catalog(CATALOG).pages(TREE).page_layout(if has_facing_pages {
            PageLayout::TwoPageRight
        } else {
            PageLayout::OneColumn
        });
        pdf.document_info(INFO).title(TextStr(&crate::unicode::composed(title))).producer(TextStr("arcwise"));
        pdf.pages(TREE).count(pages.len() as i32).kids(pages);
        Ok(pdf.finish())
    }
}

fn content(scene: &Scene, height: f32, fonts: &mut Fonts<'_>) -> Result<Content, PdfError> {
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
            Shape::Text(text) => {
                set_color(&mut content, text.color, Content::set_fill_gray, Content::set_fill_rgb);
                fonts.show(&mut content, text)?;
            }
        }
    }
    Ok(content)
}

fn figure(content: &mut Content, paint: &Paint, is_closed: bool, trace: impl FnOnce(&mut Content)) {
    content.save_state().set_line_width((paint.width * 100.0).round() / 100.0);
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
