//! What a plot shows, before it is drawn.

use super::axis::Unit;

/// More columns than this could not be told apart, so neighbours are pooled.
pub(super) const COLUMNS: usize = 50;

pub(in crate::compare) struct Chart<'a> {
    pub title: String,
    pub caption: String,
    pub(super) unit: Unit,
    /// Whether the points stand in columns, where contenders can be set side by side.
    pub(super) has_columns: bool,
    pub(super) x_label: String,
    pub(super) y_label: String,
    /// Labels along the horizontal axis. Every `x` runs from 0 to 1.
    pub(super) x_ticks: Vec<(f64, String)>,
    pub(super) stop_word: &'static str,
    pub(super) series: Vec<Series<'a>>,
}

#[derive(Default)]
pub(super) struct Series<'a> {
    pub name: &'a str,
    pub points: Vec<Point>,
    /// Where some run gave up.
    pub stops: Vec<f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f64,
    /// The median, unless it is not known. That breaks the line.
    pub y: Option<f64>,
    /// The least and the greatest of the solved runs, if there are several.
    pub range: Option<(f64, f64)>,
}
