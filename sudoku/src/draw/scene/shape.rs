//! What a scene is made of.

use super::{Bounds, Point, widths};

/// An opaque colour, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::draw) struct Color(pub u32);

impl Color {
    pub const BLACK: Self = Self(0);
    pub const GREY: Self = Self(0x555555);
}

/// How a figure is filled and outlined.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::draw) struct Paint {
    pub(super) fill: Option<Color>,
    pub(super) stroke: Option<Color>,
    pub(super) width: f32,
    /// The length of each dash and of each gap.
    pub(super) dash: Option<f32>,
}

impl Paint {
    pub const fn fill(color: Color) -> Self {
        Self { fill: Some(color), stroke: None, width: 0.0, dash: None }
    }

    pub const fn stroke(color: Color, width: f32) -> Self {
        Self { fill: None, stroke: Some(color), width, dash: None }
    }

    pub const fn filled(self, color: Color) -> Self {
        Self { fill: Some(color), ..self }
    }

    pub const fn dashed(self, length: f32) -> Self {
        Self { dash: Some(length), ..self }
    }
}

/// Which part of a text lies at its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::draw) enum Align {
    Left,
    Centre,
    Right,
}

/// One line of text, whose point is halfway up its capitals.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::draw) struct Text {
    pub(super) content: String,
    pub(super) at: Point,
    pub(super) size: f32,
    pub(super) color: Color,
    pub(super) align: Align,
    pub(super) is_bold: bool,
    /// The most that it may measure, where its true width is known.
    pub(super) room: f32,
}

impl Text {
    /// Black and centred, in a font of `size`. Control characters become spaces, and a letter and its
    /// accent become one character.
    pub fn new(content: impl ToString, at: Point, size: f32) -> Self {
        let is_control = |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
        let content = crate::unicode::composed(&content.to_string().replace(is_control, " "));
        Self {
            content,
            at,
            size,
            color: Color::BLACK,
            align: Align::Centre,
            is_bold: false,
            room: f32::INFINITY,
        }
    }

    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn bold(self, is_bold: bool) -> Self {
        Self { is_bold, ..self }
    }

    /// In a smaller font, if it would be wider than `width`.
    pub fn within(self, width: f32) -> Self {
        Self { size: self.size * (width / self.width()).min(1.0), room: width, ..self }
    }

    /// As [`within`](Self::within), in whatever font a viewer may have.
    pub fn surely_within(self, width: f32) -> Self {
        Self { size: self.size * (width / self.widest()).min(1.0), room: width, ..self }
    }

    pub fn widest(&self) -> f32 {
        widths::widest(&self.content, self.is_bold) * self.size
    }

    pub fn width(&self) -> f32 {
        widths::width(&self.content, self.is_bold) * self.size
    }

    /// The left end of its baseline.
    pub(super) fn origin(&self) -> Point {
        self.origin_at(self.width(), self.size)
    }

    /// The same, if it comes out this wide in a font of this size.
    pub(super) fn origin_at(&self, width: f32, size: f32) -> Point {
        let share = match self.align {
            Align::Left => 0.0,
            Align::Centre => 0.5,
            Align::Right => 1.0,
        };
        self.at + Point::new(-share * width, widths::CAP_HEIGHT / 2.0 * size)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::draw) enum Shape {
    Path { points: Vec<Point>, is_closed: bool, paint: Paint },
    Circle { center: Point, radius: f32, paint: Paint },
    Text(Text),
}

impl Shape {
    pub(super) fn bounds(&self) -> Bounds {
        match self {
            Self::Path { points, paint, .. } => {
                let each = points.iter().map(|&point| Bounds::around(point, paint.width / 2.0));
                each.reduce(Bounds::union).unwrap_or_default()
            }
            Self::Circle { center, radius, paint } => Bounds::around(*center, radius + paint.width / 2.0),
            Self::Text(text) => {
                let min = Point::new(text.origin().x, text.at.y - text.size / 2.0);
                Bounds { min, max: min + Point::new(text.width(), text.size) }
            }
        }
    }

    /// Scaled, and then moved.
    pub(super) fn transformed(self, scale: f32, offset: Point) -> Self {
        let place = |point: Point| point * scale + offset;
        let scaled = |paint: Paint| Paint {
            width: paint.width * scale,
            dash: paint.dash.map(|dash| dash * scale),
            ..paint
        };
        match self {
            Self::Path { points, is_closed, paint } => Self::Path {
                points: points.into_iter().map(place).collect(),
                is_closed,
                paint: scaled(paint),
            },
            Self::Circle { center, radius, paint } => {
                Self::Circle { center: place(center), radius: radius * scale, paint: scaled(paint) }
            }
            Self::Text(text) => Self::Text(Text {
                at: place(text.at),
                size: text.size * scale,
                room: text.room * scale,
                ..text
            }),
        }
    }
}
