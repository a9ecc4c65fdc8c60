use std::collections::BTreeSet;
use std::fmt;
use std::panic::Location;

use crate::model::Model;
use crate::statement::{Spelling, Values};
use crate::variables::IntVar;

/// A message quotes this much of a statement, and the values of this many variables.
const LONGEST_QUOTE: usize = 200;
const MOST_VALUES: usize = 12;

/// Something that an assignment breaks: a [statement](crate::Statement), or a variable's domain.
/// Its message has the line of code, the statement and the values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    message: String,
    statement: Option<(usize, &'static Location<'static>)>,
    name: Option<String>,
}

impl Breach {
    pub(super) fn of_statement(model: &Model, place: usize, values: Values<'_>) -> Self {
        let (spelling, entry) = (model.spelling(), &model.entries[place]);
        let name = entry.origin.name.map(|name| model.names.all[name as usize].clone());
        let mut message = entry.spell(&spelling);
        if let Some((end, _)) = message.char_indices().nth(LONGEST_QUOTE) {
            message.replace_range(end.., "…");
        }
        let mut indexes = BTreeSet::new();
        entry.each_var(|var, _| indexes.extend((!spelling.is_constant(var)).then_some(var.index())));
        let labels = indexes.iter().take(MOST_VALUES).map(|&index| spelling.label(model.domains.var(index)));
        let mut shown: Vec<_> = labels.map(|(name, view)| format!("{name} = {}", values.of(view))).collect();
        shown.extend((indexes.len() > MOST_VALUES).then(|| "…".to_owned()));
        message += " does not hold";
        if !shown.is_empty() {
            message = format!("{message} for {}", shown.join(", "));
        }
        Self { message, statement: Some((place, entry.origin.location)), name }
    }

    /// The variable behind `var` has `raw`, which is none of its values.
    pub(super) fn of_domain(model: &Model, var: IntVar, raw: i64) -> Self {
        let (name, view) = model.spelling().label(var);
        let value = i128::from(view.offset) + i128::from(raw) * [1, -1][view.side()];
        let message = format!("{name} = {value} is not in {}", Spelling::set(&model.domains.to_set(view)));
        Self { message, statement: None, name: None }
    }

    /// The place among [`Model::statements`] of the one that is broken, unless it is a domain.
    pub fn statement(&self) -> Option<usize> {
        self.statement.map(|(place, _)| place)
    }

    /// The name that the statement was [posted](Model::post_named) under.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// What is broken by which values, without the line of code and the name.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.statement.map_or(Ok(()), |(_, location)| write!(f, "{location}: "))?;
        self.name.as_ref().map_or(Ok(()), |name| write!(f, "{name:?}: "))?;
        f.write_str(&self.message)
    }
}

impl std::error::Error for Breach {}
