//! Shapes on layers, which know nothing of Sudoku, and the writers that turn them into files.

#[cfg(any(feature = "pdf", feature = "png"))]
pub(super) mod font;
#[cfg(feature = "pdf")]
pub(super) mod pdf;
mod plane;
#[cfg(feature = "png")]
pub(super) mod png;
mod shape;
pub(super) mod svg;
mod widths;

pub(super) use plane::{Bounds, Point};
pub(super) use shape::{Align, Color, Paint, Shape, Text};

/// What lies over what, from the bottom. Within a layer, later shapes cover earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Layer {
    Shading,
    UnderGrid,
    Grid,
    OverGrid,
    /// Its shapes do not overlap, so their order is free.
    Digits,
    OverDigits,
}

/// A drawing. It is as large as its shapes, so whatever lies outside a grid makes its own margin.
#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    shapes: Vec<(Layer, Shape)>,
}

impl Scene {
    /// An open line through `points`, with round ends and corners.
    pub(super) fn line(&mut self, layer: Layer, points: impl Into<Vec<Point>>, paint: Paint) {
        self.shapes.push((layer, Shape::Path { points: points.into(), is_closed: false, paint }));
    }

    /// A closed figure with sharp corners.
    pub(super) fn polygon(&mut self, layer: Layer, points: impl Into<Vec<Point>>, paint: Paint) {
        self.shapes.push((layer, Shape::Path { points: points.into(), is_closed: true, paint }));
    }

    /// An upright square that reaches `reach` from its centre on each side.
    pub(super) fn square(&mut self, layer: Layer, center: Point, reach: f32, paint: Paint) {
        self.polygon(layer, Bounds::around(center, reach).corners(), paint);
    }

    pub(super) fn circle(&mut self, layer: Layer, center: Point, radius: f32, paint: Paint) {
        self.shapes.push((layer, Shape::Circle { center, radius, paint }));
    }

    pub(super) fn text(&mut self, layer: Layer, text: Text) {
        self.shapes.push((layer, Shape::Text(text)));
    }

    /// A solid triangle of length `size` with its point at `tip`, flying away from `tail`.
    pub(super) fn arrowhead(&mut self, layer: Layer, tail: Point, tip: Point, size: f32, color: Color) {
        let back = (tail - tip).unit() * size;
        let side = back.turned() * 0.42;
        self.polygon(layer, [tip, tip + back + side, tip + back - side], Paint::fill(color));
    }

    /// Adds the shapes of `other`, scaled and then moved.
    #[cfg(feature = "pdf")]
    pub(super) fn place(&mut self, other: Self, scale: f32, offset: Point) {
        let placed = other.shapes.into_iter().map(|(layer, shape)| (layer, shape.transformed(scale, offset)));
        self.shapes.extend(placed);
    }

    /// The rectangle that takes in every shape.
    pub(super) fn bounds(&self) -> Bounds {
        self.shapes.iter().map(|(_, shape)| shape.bounds()).reduce(Bounds::union).unwrap_or_default()
    }

    /// The shapes in the order of painting.
    pub(super) fn shapes(&self) -> Vec<&(Layer, Shape)> {
        let mut shapes: Vec<_> = self.shapes.iter().collect();
        shapes.sort_by_key(|(layer, _)| layer);
        shapes
    }
}
