//! Runs several ways of solving side by side, and reports what each one took.
//!
//! A [`Comparison`] has *contenders*, which are any values with a name, and gains a row of
//! [`Run`]s for each *instance*. It prints as a table, and gives CSV, SVG plots and an HTML page.
//!
//! ```
//! use std::time::Duration;
//! use arcwise::compare::{Comparison, Goal};
//! use arcwise::constraints::AllDifferent;
//! use arcwise::{Branch, Inference, Limits, Model, Search, Solver};
//!
//! let mut comparison = Comparison::new([Inference::ForwardChecking, Inference::Mac])
//!     .goal(Goal::Count)
//!     .limits(Limits::new().timeout(Duration::from_secs(10)));
//! for size in 2..=5 {
//!     let mut model = Model::new();
//!     let vars = model.int_vars(size, 1..=4);
//!     model.post(AllDifferent::new(&vars));
//!     let search = Search::new().branch(Branch::on(vars));
//!     comparison.run(size, |&level| Solver::new(&model, &search.clone().inference(level)))?;
//! }
//! assert!(comparison.disagreements().is_empty());
//! println!("{comparison}");
//! # Ok::<(), arcwise::ModelError>(())
//! ```

mod csv;
mod html;
mod overview;
mod plot;
mod results;
mod run;
mod summary;
mod table;
mod text;

use std::fmt;

pub use plot::Plot;
pub use results::Disagreement;
pub use run::{Answer, Goal, Run};
pub use summary::Summary;

use crate::{Limits, Solver};
use results::Results;
use table::Table;

/// The runs of some contenders on a series of instances. It displays as a table.
#[derive(Clone, Debug)]
#[must_use]
pub struct Comparison<C> {
    contenders: Vec<C>,
    goal: Goal,
    limits: Limits,
    results: Results,
}

impl<C: fmt::Display> Comparison<C> {
    /// A comparison with no instances yet. Each contender is named as it displays.
    pub fn new(contenders: impl IntoIterator<Item = C>) -> Self {
        let contenders: Vec<C> = contenders.into_iter().collect();
        let results = Results::new(contenders.iter().map(C::to_string).collect());
        Self { contenders, goal: Goal::default(), limits: Limits::new(), results }
    }
}

impl<C> Comparison<C> {
    /// Sets what [`run`](Self::run) asks of each solver.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Sets the limits that [`run`](Self::run) gives each search, in place of the solver's own.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Sets the heading of the [HTML page](Self::html).
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.results.title = title.into();
        self
    }

    /// Adds a paragraph under that heading, for the method and the hardware.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.results.notes.push(note.into());
        self
    }

    /// Adds a table of your own after the summary, in the text and on the page, with a remark
    /// below it. Its first row is the header, and its first column names the rows.
    pub fn appendix(mut self, rows: Vec<Vec<String>>, remark: impl Into<String>) -> Self {
        self.results.appendices.push(Table { rows, remarks: vec![remark.into()] });
        self
    }

    /// Sets the word for an instance, such as `puzzle`, in the plots and the first CSV column.
    pub fn noun(mut self, noun: impl Into<String>) -> Self {
        self.results.noun = noun.into();
        self
    }

    /// Adds an instance, on which each contender searches with the solver that `solver` makes
    /// for it. Making the solver is not timed.
    ///
    /// Successive instances of one name are samples of one kind: plots show their median.
    ///
    /// # Errors
    ///
    /// The first error of `solver`. Nothing has then been added.
    pub fn run<E>(
        &mut self,
        name: impl fmt::Display,
        mut solver: impl FnMut(&C) -> Result<Solver, E>,
    ) -> Result<(), E> {
        let runs = self.contenders.iter().map(|contender| {
            let mut solver = solver(contender)?;
            solver.set_limits(self.limits.clone());
            Ok(Run::measure(&mut solver, self.goal))
        });
        self.results.push(name.to_string(), runs.collect::<Result<_, E>>()?);
        self.results.is_detailed = true;
        Ok(())
    }

    /// Like [`run`](Self::run), but `run` does the work, with any solver at all, and reports it.
    /// It is called once for each contender, in their order.
    pub fn record(&mut self, name: impl fmt::Display, run: impl FnMut(&C) -> Run) {
        self.results.push(name.to_string(), self.contenders.iter().map(run).collect());
    }

    /// The contenders, in the order that runs and summaries follow.
    pub fn contenders(&self) -> &[C] {
        &self.contenders
    }

    /// Each instance's name, and its runs.
    pub fn instances(&self) -> impl ExactSizeIterator<Item = (&str, &[Run])> {
        self.results.instances.iter().map(|instance| (&*instance.name, &*instance.runs))
    }

    /// The totals of each contender.
    pub fn summaries(&self) -> Vec<Summary> {
        self.results.summaries()
    }

    /// The instances on which two answers contradict each other.
    pub fn disagreements(&self) -> Vec<Disagreement> {
        self.results.disagreements()
    }

    /// A CSV file with a header and a row per run.
    ///
    /// | Column | Holds |
    /// |---|---|
    /// | `instance`, or the [noun](Self::noun) | its number, from 1 |
    /// | `name`, `strategy` | the names of the instance and the contender |
    /// | `status` | `solved`, `impossible`, `timeout`, `stopped` (by another limit) or `unsupported` |
    /// | `solutions`, `exhausted` | how many were found, and `true` if there are no others |
    /// | `objective` | the optimum, if there is one |
    /// | `seconds`, `nodes`, `failures`, `guesses` | the effort, up to the limit in a stopped run |
    /// | `checks`, `propagations` | the [constraint checks](crate::Statistics::checks) and the runs of propagators |
    /// | `best` | the optimum, or the best objective that a stopped run had found |
    ///
    /// The last three are left out if every run was [recorded](Self::record) without them.
    /// A name that a spreadsheet would run as a formula gets a `'` in front.
    pub fn csv(&self) -> String {
        csv::Csv(&self.results).to_string()
    }

    /// One plot, as an SVG file. Its size does not grow with the number of instances.
    pub fn svg(&self, plot: Plot) -> String {
        plot.chart(&self.results).to_string()
    }

    /// A page with the table and every plot, which needs no other file and no script.
    pub fn html(&self) -> String {
        html::Page(&self.results).to_string()
    }
}

impl<C> fmt::Display for Comparison<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        overview::table(&self.results).fmt(f)?;
        self.results.appendices.iter().try_for_each(|table| write!(f, "\n\n{table}"))
    }
}
