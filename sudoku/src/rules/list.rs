use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{HiddenSingle, LockedCandidates, NakedSingle, Technique, techniques};

/// A name that stands for no technique and no group.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no rule `{name}`; the rules and groups are {known}")]
pub struct UnknownRule {
    name: String,
    known: String,
}

/// Techniques in the order in which they are tried. No name appears twice.
///
/// It parses from the names of built-in techniques and groups, separated by commas.
///
/// ```
/// use arcwise_sudoku::rules::{NakedSubset, Rules};
///
/// let rules = "pointing, singles".parse::<Rules>()?.with(NakedSubset::PAIR);
/// assert_eq!(rules.to_string(), "pointing,naked-single,hidden-single,naked-pair");
/// # Ok::<(), arcwise_sudoku::rules::UnknownRule>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Rules(Vec<Arc<dyn Technique>>);

impl Rules {
    /// No technique.
    pub fn none() -> Self {
        Self(Vec::new())
    }

    /// Every built-in technique, the simplest first.
    pub fn all() -> Self {
        techniques::built_in()
    }

    /// Adds a technique at the end, or in the place of one with the same name.
    pub fn with(mut self, technique: impl Technique) -> Self {
        self.put(Arc::new(technique));
        self
    }

    /// Those of these techniques that `list` names, in its order. It holds names of techniques
    /// and of groups, or `all`, separated by commas.
    ///
    /// # Errors
    ///
    /// If a name selects none of them.
    pub fn select(&self, list: &str) -> Result<Self, UnknownRule> {
        let mut selected = Self::none();
        for name in list.split(',').map(str::trim) {
            let is_named = |rule: &&Arc<dyn Technique>| {
                [Some(rule.name()), rule.group(), Some("all")]
                    .iter()
                    .flatten()
                    .any(|own| own.eq_ignore_ascii_case(name))
            };
            let mut named = self.iter().filter(is_named).peekable();
            named.peek().ok_or_else(|| self.unknown(name))?;
            named.for_each(|technique| selected.put(technique.clone()));
        }
        Ok(selected)
    }

    /// The techniques, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Arc<dyn Technique>> {
        self.0.iter()
    }

    fn put(&mut self, technique: Arc<dyn Technique>) {
        match self.0.iter_mut().find(|old| old.name() == technique.name()) {
            Some(old) => *old = technique,
            None => self.0.push(technique),
        }
    }

    fn unknown(&self, name: &str) -> UnknownRule {
        let mut known: Vec<_> = self.iter().map(Technique::name).collect();
        for group in self.iter().filter_map(Technique::group).chain(["all"]) {
            if !known.contains(&group) {
                known.push(group);
            }
        }
        UnknownRule { name: name.to_owned(), known: known.join(", ") }
    }
}

/// The list that solves fastest.
impl Default for Rules {
    fn default() -> Self {
        Self::none().with(NakedSingle).with(HiddenSingle).with(LockedCandidates::POINTING)
    }
}

impl FromStr for Rules {
    type Err = UnknownRule;

    fn from_str(list: &str) -> Result<Self, UnknownRule> {
        Self::all().select(list)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(Technique::name).collect::<Vec<_>>().join(","))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(Technique::name)).finish()
    }
}
