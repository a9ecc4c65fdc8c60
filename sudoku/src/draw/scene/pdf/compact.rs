//! What keeps a PDF file small.

use crate::draw::scene::Point;

pub(super) fn compressed(data: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(data, 6)
}

/// Rounded to a hundredth of a point.
pub(super) fn short(point: Point) -> [f32; 2] {
    [point.x, point.y].map(|number| (number * 100.0).round() / 100.0)
}
