//! The table with a row for each contender, and the remarks below it.

use super::results::Results;
use super::run::Answer;
use super::summary::Summary;
use super::table::Table;
use super::text::{self, Line};
use crate::Stopped;

/// Further disagreements and stopped runs are only counted.
const LISTED: usize = 5;

pub(super) fn table(results: &Results) -> Table {
    let summaries = results.summaries();
    let stopped = stop_word(results);
    let header = ["strategy", "solved", stopped, "total", "median", "worst", "nodes", "failures", "no guess"];
    let header = header.into_iter().chain(["checks", "propagations"]).map(String::from).collect();
    let rows = results.contenders.iter().zip(&summaries).map(|(name, summary)| row(name, summary));
    let mut rows: Vec<Vec<String>> = [header].into_iter().chain(rows).collect();
    if !results.is_detailed {
        rows.iter_mut().for_each(|row| row.truncate(row.len() - 2));
    }
    Table { rows, remarks: remarks(results, &summaries) }
}

/// What to call the runs that gave up.
pub(super) fn stop_word(results: &Results) -> &'static str {
    let mut runs = results.instances.iter().flat_map(|instance| &instance.runs);
    let otherwise = runs.any(|run| matches!(run.answer, Answer::Stopped(why) if why != Stopped::Timeout));
    if otherwise { "stopped" } else { "timed out" }
}

fn row(name: &str, summary: &Summary) -> Vec<String> {
    let &Summary { solved, stopped, statistics, .. } = summary;
    let attempted = summary.attempted();
    let cell = |is_bound: bool, value: String| match (attempted, is_bound) {
        (0, _) => "-".into(),
        (_, true) => format!(">{value}"),
        (_, false) => value,
    };
    vec![
        name.into(),
        format!("{solved}/{}", attempted + summary.unsupported),
        stopped.to_string(),
        cell(stopped > 0, text::time(summary.total_time)),
        cell(stopped >= solved, text::time(summary.median_time)),
        cell(stopped > 0, text::time(summary.worst_time)),
        cell(stopped > 0, text::count(statistics.nodes)),
        cell(stopped > 0, text::count(statistics.failures)),
        cell(false, text::percent(summary.without_guess, attempted)),
        cell(stopped > 0, text::count(statistics.checks)),
        cell(stopped > 0, text::count(statistics.propagations)),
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
    remarks.extend(best_so_far(results));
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

/// How far each stopped run had come.
fn best_so_far(results: &Results) -> Vec<String> {
    let mut remarks = results.instances.iter().enumerate().flat_map(|(index, instance)| {
        let stopped = results.contenders.iter().zip(&instance.runs).filter(|(_, run)| !run.is_solved());
        stopped.filter_map(move |(name, run)| {
            let (best, place) = (run.best_objective()?, results.place(index));
            Some(format!("On {}, {} had reached an objective of {best}.", Line(&place), Line(name)))
        })
    });
    let mut listed: Vec<_> = remarks.by_ref().take(LISTED).collect();
    let others = remarks.count();
    listed.extend((others > 0).then(|| format!("The CSV has the best objectives of {others} more.")));
    listed
}
