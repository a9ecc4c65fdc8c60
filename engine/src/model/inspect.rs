//! Reading a model back: its statements, and its text.

use std::fmt;
use std::panic::Location;

use super::{Entry, Model};
use crate::statement::{Argument, Spelling};
use crate::variables::{Atom, IntVar};

/// One constraint of a [`Model`], as data. It displays as people would write it.
///
/// A posted [`Constraint`](crate::Constraint) may come to several, or to none.
///
/// ```
/// use arcwise::{Argument, Model};
/// use arcwise::constraints::AllDifferent;
///
/// let mut model = Model::new();
/// let seats = model.int_vars(2, 1..=3);
/// model.name_vars(&seats, "seat");
/// model.post_named("one each", AllDifferent::new(&seats));
/// model.post(seats[0].is(1).implies((seats[0] + 2).le(seats[1])));
///
/// let [distinct, gap] = &model.statements().collect::<Vec<_>>()[..] else { panic!("two were posted") };
/// assert_eq!((distinct.kind(), distinct.name()), ("all_different", Some("one each")));
/// assert_eq!(distinct.arguments()[0], ("vars", Argument::Vars(&seats)));
/// assert_eq!(gap.to_string(), "seat[0] = 1 ⇒ seat[0] + 2 ≤ seat[1]");
/// ```
#[derive(Clone, Copy)]
pub struct Statement<'a> {
    model: &'a Model,
    entry: &'a Entry,
}

impl<'a> Statement<'a> {
    /// What sort of constraint it is, such as `"linear"` or `"table"`. A propagator of your own is `"opaque"`.
    pub fn kind(&self) -> &'static str {
        self.entry.claim.kind()
    }

    /// The arguments, by name. Later releases may add some.
    pub fn arguments(&self) -> Vec<(&'static str, Argument<'a>)> {
        let mut arguments = Vec::new();
        self.entry.claim.each_argument(&mut |name, argument| arguments.push((name, argument)));
        arguments
    }

    /// It has to hold only where all of these do.
    pub fn conditions(&self) -> &'a [Atom] {
        &self.entry.conditions
    }

    /// The name that it was [posted](Model::post_named) under.
    pub fn name(&self) -> Option<&'a str> {
        self.entry.origin.name.map(|place| self.model.names.all[place as usize].as_str())
    }

    /// The line of code that posted or loaded it.
    pub fn location(&self) -> &'static Location<'static> {
        self.entry.origin.location
    }
}

impl fmt::Display for Statement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().map_or(Ok(()), |name| write!(f, "{name:?}: "))?;
        f.write_str(&self.entry.spell(&self.model.spelling()))
    }
}

impl fmt::Debug for Statement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Model {
    /// The statements, in the order in which they were posted.
    pub fn statements(&self) -> impl ExactSizeIterator<Item = Statement<'_>> {
        self.entries.iter().map(|entry| Statement { model: self, entry })
    }

    /// Every variable, in the order of their making. That includes those that stand for numbers
    /// and expressions.
    pub fn variables(&self) -> impl Iterator<Item = IntVar> + '_ {
        self.domains.all_vars()
    }

    /// `atom` in the [names](Self::name_var) of the variables, to show a core or a decision.
    ///
    /// ```
    /// let mut model = arcwise::Model::new();
    /// let start = model.int_var(0..=9);
    /// model.name_var(start, "start");
    /// assert_eq!(model.describe((start + 3).at_most(7)), "start ≤ 4");
    /// ```
    pub fn describe(&self, atom: impl Into<Atom>) -> String {
        let atom = atom.into();
        if self.domains.has(atom.var()) { self.spelling().atom(atom) } else { format!("{atom:?}") }
    }

    pub(crate) fn spelling(&self) -> Spelling<'_> {
        Spelling { labels: &self.labels, declared: &self.domains }
    }
}

/// A line for each variable, then one for each statement, the hint and the objectives.
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelling = self.spelling();
        for var in self.variables().filter(|&var| !spelling.is_constant(var)) {
            let (name, view) = spelling.label(var);
            let hidden = if self.hidden.contains(var.index()) { " (hidden)" } else { "" };
            writeln!(f, "{name} ∈ {}{hidden}", Spelling::set(&self.domains.to_set(view)))?;
        }
        self.statements().try_for_each(|statement| writeln!(f, "{statement}"))?;
        self.hints
            .iter()
            .try_for_each(|&(var, value)| writeln!(f, "hint {} = {value}", spelling.var(var)))?;
        self.objectives.iter().enumerate().try_for_each(|(rank, objective)| {
            let then = if rank > 0 { "then " } else { "" };
            let goal = if objective.maximizes() { "maximize" } else { "minimize" };
            writeln!(f, "{then}{goal} {}", spelling.var(objective.shown))
        })
    }
}
