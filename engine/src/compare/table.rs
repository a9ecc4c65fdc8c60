//! Tables, as cells and as plain text.

use std::fmt;

use super::results::Results;
use super::text::{self, Line};
use super::{Answer, Summary};
use crate::Stopped;

/// Further disagreements are only counted.
const LISTED: usize = 5;

#[derive(Clone, Debug)]
pub(super) struct Table {
    /// The header, and then the body.
    pub rows: Vec<Vec<String>>,
    /// What a reader must know before trusting the rows.
    pub remarks: Vec<String>,
}

impl Table {
    pub fn summary(results: &Results) -> Self {
        let summaries = results.summaries();
        let header = [
            "strategy",
            "solved",
            stop_word(results),
            "total",
            "median",
            "worst",
            "nodes",
            "failures",
            "no guess",
        ];
        let rows = results.contenders.iter().zip(&summaries).map(|(name, summary)| row(name, summary));
        let rows = [header.map(String::from)].into_iter().chain(rows).map(Vec::from);
        Self { rows: rows.collect(), remarks: remarks(results, &summaries) }
    }
}

/// What to call the runs that gave up.
pub(super) fn stop_word(results: &Results) -> &'static str {
    let mut runs = results.instances.iter().flat_map(|instance| &instance.runs);
    let otherwise = runs.any(|run| matches!(run.answer, Answer::Stopped(why) if why != Stopped::Timeout));
    if otherwise { "stopped" } else { "timed out" }
}

fn row(name: &str, summary: &Summary) -> [String; 9] {
    let &Summary { solved, stopped, statistics, .. } = summary;
    let attempted = summary.attempted();
    let cell = |is_bound: bool, value: String| match (attempted, is_bound) {
        (0, _) => "-".into(),
        (_, true) => format!(">{value}"),
        (_, false) => value,
    };
    [
        name.into(),
        format!("{solved}/{}", attempted + summary.unsupported),
        stopped.to_string(),
        cell(stopped > 0, text::time(summary.total_time)),
        cell(stopped >= solved, text::time(summary.median_time)),
        cell(stopped > 0, text::time(summary.worst_time)),
        cell(stopped > 0, text::count(statistics.nodes)),
        cell(stopped > 0, text::count(statistics.failures)),
        cell(false, text::percent(summary.without_guess, attempted)),
    ]
}

fn remarks(results: &Results, summaries: &[Summary]) -> Vec<String> {
    let mut remarks = Vec::new();
    if summaries.iter().any(|summary| summary.stopped > 0) {
        remarks
            .push("A figure after > is a lower bound: it counts unfinished runs up to their limit.".into());
    }
    for (name, summary) in results.contenders.iter().zip(summaries) {
        if summary.unsupported > 0 {
            let (name, left_out) = (Line(name), summary.unsupported);
            remarks.push(format!("The row of {name} leaves out {left_out} that it does not support."));
        }
    }
    let disagreements = results.disagreements();
    remarks.extend(disagreements.iter().take(LISTED).map(|found| format!("DISAGREEMENT: {found}.")));
    if disagreements.len() > LISTED {
        remarks.push(format!("There are {} disagreements in all.", disagreements.len()));
    }
    if disagreements.is_empty() && results.contenders.len() > 1 {
        let solvers =
            results.instances.iter().map(|row| row.runs.iter().filter(|run| run.is_solved()).count());
        let (checked, all) = (solvers.filter(|&count| count > 1).count(), results.instances.len());
        remarks.push(match checked {
            0 => "No answer could be checked against another.".into(),
            _ if checked == all => "All answers agree.".into(),
            _ => format!("The answers agree on the {checked} of {all} that two or more strategies solved."),
        });
    }
    remarks
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            cells.map(|cell| cell.chars().count()).max()
        };
        let widths: Vec<usize> = (0..).map_while(width).collect();
        for (index, row) in self.rows.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let (cell, padding) = (Line(cell), " ".repeat(width - cell.chars().count()));
                if column == 0 { write!(f, "{cell}{padding}") } else { write!(f, "  {padding}{cell}") }?;
            }
        }
        f.write_str(if self.remarks.is_empty() { "" } else { "\n" })?;
        self.remarks
            .iter()
            .flat_map(|remark| remark.lines())
            .try_for_each(|line| write!(f, "\n{}", Line(line)))
    }
}
