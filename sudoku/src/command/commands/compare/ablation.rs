//! What each rule costs, and what it is worth.

use arcwise::PropagatorStatistics;
use arcwise::compare::{Comparison, Summary};
use arcwise_sudoku::SolverBuilder;
use arcwise_sudoku::rules::{NakedSingle, Rules, Technique};

use super::collection::Collection;
use super::race::{self, Contender};
use crate::command::signals;
use crate::command::status::Fatal;

const BASELINE: &str = "baseline";
const HEADER: [&str; 9] =
    ["rule", "calls", "eliminations", "time", "change", "time", "nodes", "first", "last"];
const REMARK: &str = "\
On the left, each rule's own work, from a separate run in which every call is timed.
On the right, the total time and nodes after removing the rule or adding it last, and the
total time with it moved first or last, as ratios to the baseline. A ? marks a time-out.";

/// Races `rules` against every list that differs from it in one rule.
pub fn run(
    settings: &SolverBuilder,
    rules: &Rules,
    collection: &Collection,
    limit: u64,
) -> Result<Comparison<Contender>, Fatal> {
    let all = Rules::all();
    let mut used: Vec<&str> = sound_names(rules).collect();
    // No list can drop this rule: a search that is not told where to put it puts it first.
    let essential = NakedSingle.name();
    if !used.contains(&essential) {
        used.insert(0, essential);
    }
    let unused: Vec<&str> = sound_names(&all).filter(|name| !used.contains(name)).collect();
    let with_rules = |names: &[&str]| -> Result<SolverBuilder, Fatal> {
        Ok(settings.clone().rules(names.join(",").parse()?))
    };

    let mut lists = vec![(BASELINE.to_owned(), used.clone())];
    for &rule in &used {
        let others: Vec<&str> = used.iter().copied().filter(|&other| other != rule).collect();
        let (first, last) = ([&[rule], &others[..]].concat(), [&others[..], &[rule]].concat());
        lists.extend((rule != essential).then(|| (format!("remove {rule}"), others)));
        let moves = [(format!("{rule} first"), first), (format!("{rule} last"), last)];
        lists.extend(moves.into_iter().filter(|(_, list)| *list != used));
    }
    lists.extend(unused.iter().map(|&rule| (format!("add {rule}"), [&used[..], &[rule]].concat())));
    let contender = |(name, list): (String, Vec<&str>)| Ok(Contender { name, settings: with_rules(&list)? });
    let contenders = lists.into_iter().map(contender).collect::<Result<_, Fatal>>()?;
    let comparison = race::run(contenders, collection, limit)?;

    let profile = |names: &[&str]| -> Result<Vec<PropagatorStatistics>, Fatal> {
        let mut solver = with_rules(names)?.profile(true).build()?;
        solver.search_batch(&collection.puzzles, Some(limit)).for_each(drop);
        Ok(solver.propagator_statistics())
    };
    let (effects, baseline) = (Effects::of(&comparison), profile(&used)?);
    let mut rows = vec![HEADER.map(String::from).to_vec()];
    rows.extend(used.iter().map(|rule| effects.row(rule, "remove", &baseline)));
    for rule in unused {
        rows.push(effects.row(rule, "add", &profile(&[&used[..], &[rule]].concat())?));
    }
    Ok(if signals::cancel().is_cancelled() { comparison } else { comparison.appendix(rows, REMARK) })
}

/// A search leaves out the rules that assume a unique solution.
fn sound_names(rules: &Rules) -> impl Iterator<Item = &str> {
    rules.iter().filter(|rule| !rule.assumes_uniqueness() && !rule.is_last_resort()).map(|rule| rule.name())
}

/// The totals of each list, by name. The first is the baseline.
struct Effects(Vec<(String, Summary)>);

impl Effects {
    fn of(comparison: &Comparison<Contender>) -> Self {
        let names = comparison.contenders().iter().map(|contender| contender.name.clone());
        Self(names.zip(comparison.summaries()).collect())
    }

    fn row(&self, rule: &str, change: &str, profile: &[PropagatorStatistics]) -> Vec<String> {
        let work = profile.iter().find(|row| row.name == rule).cloned().unwrap_or_default();
        let time = |summary: &Summary| summary.total_time.as_secs_f64();
        vec![
            rule.into(),
            work.calls.to_string(),
            work.eliminations.to_string(),
            format!("{:.2} ms", work.time.as_secs_f64() * 1e3),
            if rule == NakedSingle.name() { "-" } else { change }.into(),
            self.ratio(&format!("{change} {rule}"), time),
            self.ratio(&format!("{change} {rule}"), |summary| summary.statistics.nodes as f64),
            self.ratio(&format!("{rule} first"), time),
            self.ratio(&format!("{rule} last"), time),
        ]
    }

    fn ratio(&self, name: &str, measure: fn(&Summary) -> f64) -> String {
        let baseline = &self.0[0].1;
        let Some((_, changed)) = self.0.iter().find(|(own, _)| own == name) else { return "-".into() };
        let doubt = if baseline.stopped + changed.stopped > 0 { "?" } else { "" };
        let (after, before) = (measure(changed), measure(baseline));
        // Puzzles that need no guess take no nodes.
        format!("{:.2}{doubt}", if after == before { 1.0 } else { after / before })
    }
}
