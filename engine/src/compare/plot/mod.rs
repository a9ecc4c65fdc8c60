//! From runs to the points of a chart.

mod axis;
mod chart;
mod style;
mod svg;

use std::ops::Range;

use super::overview::stop_word;
use super::results::Results;
use super::run::{Answer, Run};
use super::summary::middle;
use axis::Unit;
use chart::{COLUMNS, Chart, Point, Series};

/// The most steps that a cactus curve is drawn with.
const CACTUS_STEPS: usize = 300;

/// A picture of a [`Comparison`](super::Comparison). The vertical axis is logarithmic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plot {
    /// The time on each instance.
    Time,
    /// The steps of the search, which are its nodes, on each instance.
    Nodes,
    /// How many instances each contender solves within a given time for each.
    Cactus,
}

impl Plot {
    /// Every plot, in the order of the HTML page.
    pub const ALL: &'static [Self] = &[Self::Time, Self::Nodes, Self::Cactus];

    /// A word for it, which suits a file's name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Nodes => "nodes",
            Self::Cactus => "cactus",
        }
    }

    pub(super) fn chart(self, results: &Results) -> Chart<'_> {
        match self {
            Self::Time => per_instance(results, Unit::Nanoseconds, ("Time", "time"), nanoseconds),
            Self::Nodes => per_instance(results, Unit::Count, ("Steps", "nodes"), |run| run.statistics.nodes),
            Self::Cactus => cactus(results),
        }
    }
}

fn nanoseconds(run: &Run) -> u64 {
    u64::try_from(run.time.as_nanos()).unwrap_or(u64::MAX).max(1)
}

fn per_instance<'a>(
    results: &'a Results,
    unit: Unit,
    (heading, quantity): (&str, &str),
    measure: fn(&Run) -> u64,
) -> Chart<'a> {
    let (columns, noun, stop_word) = (columns(results), &results.noun, stop_word(results));
    let x_of = |column: usize| (column as f64 + 0.5) / columns.len() as f64;
    let series = results.contenders.iter().enumerate().map(|(contender, name)| {
        let mut series = Series { name, ..Series::default() };
        for (column, range) in columns.iter().enumerate() {
            let runs = results.instances[range.clone()].iter().map(|instance| &instance.runs[contender]);
            let attempted = runs.filter(|run| run.answer != Answer::Unsupported);
            let mut values: Vec<_> = attempted.map(|run| (!run.is_solved(), measure(run))).collect();
            let median = middle(&mut values).filter(|&[_, (stopped, _)]| !stopped);
            let solved = values.partition_point(|&(stopped, _)| !stopped);
            series.points.push(Point {
                x: x_of(column),
                y: median.map(|[(_, low), (_, high)]| (low as f64 + high as f64) / 2.0),
                range: (solved > 0 && values.len() > 1)
                    .then(|| (values[0].1 as f64, values[solved - 1].1 as f64)),
            });
            series.stops.extend((solved < values.len()).then(|| x_of(column)));
        }
        series
    });
    let series: Vec<_> = series.collect();
    let mut caption = String::from("Lower is better.");
    if columns.iter().any(|range| range.len() > 1) {
        caption += " Each mark is the median of several runs, and its bar spans those that were solved.";
    }
    if series.iter().any(|series| !series.stops.is_empty()) {
        caption += &format!(" A mark in the strip at the top shows where a run {stop_word}.");
    }
    let names = columns.iter().map(|range| results.instances[range.start].name.clone());
    Chart {
        title: format!("{heading} per {noun}"),
        caption,
        unit,
        has_columns: true,
        x_label: noun.clone(),
        y_label: quantity.into(),
        x_ticks: names.enumerate().map(|(column, name)| (x_of(column), name)).collect(),
        stop_word,
        series,
    }
}

/// The instances that each column shows. Successive ones of one name stay together.
fn columns(results: &Results) -> Vec<Range<usize>> {
    let mut end = 0;
    let groups = results.instances.chunk_by(|a, b| a.name == b.name).map(|group| {
        end += group.len();
        end - group.len()..end
    });
    let groups: Vec<_> = groups.collect();
    let pooled = groups.chunks(axis::round_step(groups.len(), COLUMNS));
    pooled.map(|pool| pool[0].start..pool[pool.len() - 1].end).collect()
}

fn cactus(results: &Results) -> Chart<'_> {
    let total = results.instances.len().max(1);
    let series = results.contenders.iter().enumerate().map(|(contender, name)| {
        let mut times: Vec<_> =
            results.runs_of(contender).filter(|run| run.is_solved()).map(nanoseconds).collect();
        times.sort_unstable();
        let stride = total.div_ceil(CACTUS_STEPS);
        let shown = (0..times.len()).filter(|&at| at % stride == 0 || at + 1 == times.len());
        let point =
            |at: usize| Point { x: (at + 1) as f64 / total as f64, y: Some(times[at] as f64), range: None };
        Series { name, points: shown.map(point).collect(), stops: Vec::new() }
    });
    let ticks = (0..=total).step_by(axis::round_step(total, 10));
    Chart {
        title: "Cactus plot".into(),
        caption: "Each strategy's solved runs, from its quickest to its slowest. Lower and further right is \
                  better; a curve that ends early left the rest unsolved."
            .into(),
        unit: Unit::Nanoseconds,
        has_columns: false,
        x_label: "number solved".into(),
        y_label: "time allowed for each".into(),
        x_ticks: ticks.map(|count| (count as f64 / total as f64, super::text::count(count as u64))).collect(),
        stop_word: stop_word(results),
        series: series.collect(),
    }
}
