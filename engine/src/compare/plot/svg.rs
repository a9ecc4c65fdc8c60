//! Drawing a chart.

use std::fmt::{self, Formatter};

use super::axis::LogAxis;
use super::chart::{COLUMNS, Chart, Series};
use super::style::Style;
use crate::compare::text::{Markup, shorten};

const LEFT: f64 = 76.0;
const RIGHT: f64 = 660.0;
const MARGIN: f64 = 14.0;
const PLOT_HEIGHT: f64 = 300.0;
/// The height of a contender's lane in the strip of stopped runs.
const LANE: f64 = 10.0;
const LEGEND_ROW: f64 = 20.0;
/// A generous width for one character.
const CHARACTER: f64 = 7.2;
const LONGEST_NAME: usize = 36;
const LONGEST_TICK: usize = 18;
/// A curve with more points than there can be columns gets about this many marks.
const SPARSE_MARKS: usize = 10;

/// Where things go on the page.
struct Frame {
    axis: LogAxis,
    top: f64,
    bottom: f64,
}

impl Frame {
    fn x(&self, x: f64) -> f64 {
        LEFT + x * (RIGHT - LEFT)
    }

    fn y_at(&self, place: f64) -> f64 {
        self.bottom - place * PLOT_HEIGHT
    }

    fn y(&self, value: f64) -> f64 {
        self.y_at(self.axis.place(value))
    }
}

impl fmt::Display for Chart<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let points = self.series.iter().flat_map(|series| &series.points);
        let values = points.flat_map(|point| [point.y, point.range.map(|r| r.0), point.range.map(|r| r.1)]);
        let lanes = self.series.iter().filter(|series| !series.stops.is_empty()).count() as f64;
        let top = MARGIN + if lanes > 0.0 { lanes * LANE + 20.0 } else { 0.0 };
        let frame =
            Frame { axis: LogAxis::covering(self.unit, values.flatten()), top, bottom: top + PLOT_HEIGHT };

        let longest = self.series.iter().map(|series| series.name.chars().count()).max().unwrap_or(0);
        let width = (RIGHT + 66.0 + longest.min(LONGEST_NAME) as f64 * CHARACTER).ceil();
        let height = (frame.bottom + 50.0).max(top + (self.series.len() + 1) as f64 * LEGEND_ROW);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="12">"#
        )?;
        writeln!(f, "<title>{}</title><desc>{}</desc>", Markup(&self.title), Markup(&self.caption))?;
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        self.vertical_axis(f, &frame)?;
        self.horizontal_axis(f, &frame)?;
        if lanes > 0.0 {
            let (width, height) = (RIGHT - LEFT, lanes * LANE + 6.0);
            writeln!(
                f,
                r##"<rect x="{LEFT}" y="{MARGIN}" width="{width}" height="{height}" fill="#eee"/>"##
            )?;
            text(f, (LEFT - 8.0, MARGIN + height / 2.0 + 4.0), "end", self.stop_word)?;
        }
        let mut lane = MARGIN + 3.0 - LANE / 2.0;
        for (index, series) in self.series.iter().enumerate() {
            lane += if series.stops.is_empty() { 0.0 } else { LANE };
            self.draw(f, &frame, index, lane)?;
        }
        writeln!(f, "</svg>")
    }
}

impl Chart<'_> {
    fn vertical_axis(&self, f: &mut Formatter<'_>, frame: &Frame) -> fmt::Result {
        let (mut grid, mut ticks) =
            (String::new(), format!("M{LEFT} {}V{}H{RIGHT}", frame.top, frame.bottom));
        for (place, label) in frame.axis.ticks() {
            grid += &format!("M{LEFT} {:.1}H{RIGHT}", frame.y_at(place));
            text(f, (LEFT - 8.0, frame.y_at(place) + 4.0), "end", &label)?;
        }
        ticks.extend(frame.axis.minor_ticks().map(|place| format!("M{LEFT} {:.1}h-3", frame.y_at(place))));
        writeln!(f, r##"<path d="{grid}" stroke="#ddd"/><path d="{ticks}" stroke="#555" fill="none"/>"##)?;
        let (middle, label) = (frame.y_at(0.5), Markup(&self.y_label));
        writeln!(
            f,
            r#"<text transform="translate(16 {middle}) rotate(-90)" text-anchor="middle">{label} (log scale)</text>"#
        )
    }

    fn horizontal_axis(&self, f: &mut Formatter<'_>, frame: &Frame) -> fmt::Result {
        let longest = self.x_ticks.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0);
        let room = (longest.min(LONGEST_TICK) + 1) as f64 * CHARACTER;
        let stride = (room * self.x_ticks.len() as f64 / (RIGHT - LEFT)).ceil().max(1.0) as usize;
        let mut ticks = String::new();
        for (x, label) in self.x_ticks.iter().step_by(stride) {
            ticks += &format!("M{:.1} {}v4", frame.x(*x), frame.bottom);
            text(f, (frame.x(*x), frame.bottom + 19.0), "middle", &shorten(label, LONGEST_TICK))?;
        }
        writeln!(f, r##"<path d="{ticks}" stroke="#555"/>"##)?;
        text(f, (frame.x(0.5), frame.bottom + 40.0), "middle", &self.x_label)
    }

    /// One contender's bars, line, marks and entry in the legend.
    fn draw(&self, f: &mut Formatter<'_>, frame: &Frame, index: usize, lane: f64) -> fmt::Result {
        let Series { name, points, stops } = &self.series[index];
        let Style { colour, fill, dash, shape } = Style::nth(index);
        // Contenders stand side by side in a column, so that equal values do not hide each other.
        let most = self.series.iter().map(|series| series.points.len()).fold(1, usize::max);
        let share = (RIGHT - LEFT) / (most * self.series.len()) as f64;
        let spacing = if self.has_columns { (0.6 * share).min(3.0) } else { 0.0 };
        let shift = spacing * (index as f64 - (self.series.len() - 1) as f64 / 2.0);
        let every = if most > COLUMNS { most / SPARSE_MARKS } else { 1 };

        let legend = (RIGHT + 16.0, frame.top + (index as f64 + 0.5) * LEGEND_ROW);
        let mut line = format!("M{} {}h36", legend.0, legend.1);
        let mut marks = format!("M{} {}{shape}", legend.0 + 18.0, legend.1);
        let (mut bars, mut pen) = (String::new(), 'M');
        for (at, point) in points.iter().enumerate() {
            let x = frame.x(point.x) + shift;
            if let Some((low, high)) = point.range {
                bars += &format!("M{x:.1} {:.1}V{:.1}", frame.y(low) + 0.5, frame.y(high) - 0.5);
            }
            if let Some(y) = point.y.map(|y| frame.y(y)) {
                line += &format!("{pen}{x:.1} {y:.1}");
                if (at + index * every / self.series.len()).is_multiple_of(every) || at + 1 == points.len() {
                    marks += &format!("M{x:.1} {y:.1}{shape}");
                }
            }
            pen = if point.y.is_some() { 'L' } else { 'M' };
        }
        marks.extend(stops.iter().map(|&x| format!("M{:.1} {lane}{shape}", frame.x(x) + shift)));

        writeln!(f, r#"<g stroke="{colour}" stroke-width="1.4" fill="none">"#)?;
        if !bars.is_empty() {
            writeln!(f, r#"<path d="{bars}" stroke-width="1" opacity=".4"/>"#)?;
        }
        writeln!(f, r#"<path d="{line}" stroke-dasharray="{dash}"/>"#)?;
        writeln!(f, r#"<path d="{marks}" fill="{fill}"/></g>"#)?;
        text(f, (legend.0 + 42.0, legend.1 + 4.0), "start", &shorten(name, LONGEST_NAME))
    }
}

fn text(f: &mut Formatter<'_>, (x, y): (f64, f64), anchor: &str, text: &str) -> fmt::Result {
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, Markup(text))
}
