//! Variables, atoms and claims as people read them.

use std::collections::HashMap;
use std::fmt::Write;

use super::argument::Argument;
use super::fields::Fields;
use crate::domains::Domains;
use crate::variables::{Atom, IntSet, IntVar, Relation};

/// The names of variables.
#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    /// Each with the view that it names, in the order in which they were given.
    pub all: Vec<(String, IntVar)>,
    by_name: HashMap<String, usize>,
    /// Per variable, the name that it is printed with.
    by_index: HashMap<usize, usize>,
}

impl Labels {
    /// False if another view has that name.
    pub fn give(&mut self, name: String, view: IntVar) -> bool {
        if let Some(known) = self.find(&name) {
            return known == view;
        }
        let place = self.all.len();
        let printed = self.by_index.entry(view.index()).or_insert(place);
        if *printed != place && view == view.plain() && self.all[*printed].1 != view {
            *printed = place;
        }
        self.by_name.insert(name.clone(), place);
        self.all.push((name, view));
        true
    }

    pub fn find(&self, name: &str) -> Option<IntVar> {
        self.by_name.get(name).map(|&place| self.all[place].1)
    }

    /// The name of the variable at `index`, and the view of it that the name stands for.
    pub fn of(&self, index: usize) -> Option<&(String, IntVar)> {
        self.by_index.get(&index).map(|&place| &self.all[place])
    }
}

pub(crate) struct Spelling<'a> {
    pub labels: &'a Labels,
    pub declared: &'a Domains,
}

impl Spelling<'_> {
    /// The name of the variable behind `var`, and the view that has that name.
    pub fn label(&self, var: IntVar) -> (String, IntVar) {
        self.labels.of(var.index()).cloned().unwrap_or_else(|| (format!("x{}", var.index()), var.plain()))
    }

    /// Whether `var` is only a number.
    pub fn is_constant(&self, var: IntVar) -> bool {
        self.declared.is_fixed(var) && self.labels.of(var.index()).is_none()
    }

    pub fn var(&self, var: IntVar) -> String {
        self.sum(&[(1, var)], 0)
    }

    /// The weighted sum of `terms`, plus `constant`.
    pub fn sum(&self, terms: &[(i64, IntVar)], mut constant: i128) -> String {
        let mut text = String::new();
        let mut append = |weight: i128, name: &str| {
            let sign = [["", "-"], [" + ", " - "]][usize::from(!text.is_empty())][usize::from(weight < 0)];
            let _ = match (weight.unsigned_abs(), name) {
                (size, "") => write!(text, "{sign}{size}"),
                (1, _) => write!(text, "{sign}{name}"),
                (size, _) => write!(text, "{sign}{size}·{name}"),
            };
        };
        let mut is_empty = true;
        for &(weight, var) in terms {
            let weight = i128::from(weight);
            if self.is_constant(var) {
                constant += weight * i128::from(self.declared.min(var));
                continue;
            }
            let (name, named) = self.label(var);
            let sign = if named.side() == var.side() { 1 } else { -1 };
            constant += weight * (i128::from(var.offset) - sign * i128::from(named.offset));
            append(sign * weight, &name);
            is_empty = false;
        }
        if constant != 0 || is_empty {
            append(constant, "");
        }
        text
    }

    pub fn atom(&self, atom: Atom) -> String {
        if self.is_constant(atom.var()) {
            return self.declared.is_true(atom).to_string();
        }
        let (name, named) = self.label(atom.var());
        if (self.declared.min(named), self.declared.max(named)) == (0, 1) {
            match [0, 1].map(|value| atom.holds_for(named.to_raw(value))) {
                [false, true] => return name,
                [true, false] => return format!("¬{name}"),
                _ => {}
            }
        }
        let (sign, raw) = match atom.relation() {
            Relation::Lower => (["≥", "≤"][named.side()], atom.value),
            Relation::Upper => (["≤", "≥"][named.side()], -atom.value),
            Relation::Is => ("=", atom.value),
            Relation::IsNot => ("≠", atom.value),
        };
        let raw = i128::from(raw);
        format!("{name} {sign} {}", i128::from(named.offset) + if named.side() == 0 { raw } else { -raw })
    }

    pub fn atoms(&self, atoms: &[Atom], separator: &str) -> String {
        join(atoms.iter().map(|&atom| self.atom(atom)), separator)
    }

    pub fn set(set: &IntSet) -> String {
        let runs = set.ranges().map(|run| match run.end().abs_diff(*run.start()) {
            0 => run.start().to_string(),
            1 => format!("{}, {}", run.start(), run.end()),
            _ => format!("{}..{}", run.start(), run.end()),
        });
        format!("{{{}}}", join(runs, ", "))
    }

    /// `claim`, or that it holds just where `truth` does.
    pub fn tied(&self, truth: Option<Atom>, claim: String) -> String {
        truth.map_or_else(|| claim.clone(), |truth| format!("{} ⇔ {claim}", self.atom(truth)))
    }

    /// The kind with its arguments. A flag is its name, and what is off or empty is left out.
    pub fn call(&self, claim: &(impl Fields + ?Sized)) -> String {
        let mut arguments = Vec::new();
        claim.each_argument(&mut |name, argument| {
            let value = match argument {
                Argument::Flag(on) => return arguments.extend(on.then(|| name.to_owned())),
                Argument::Set(set) if set.is_empty() => return,
                Argument::Var(var) => self.var(var),
                Argument::Vars(vars) => format!("[{}]", join(vars.iter().map(|&var| self.var(var)), ", ")),
                Argument::Atom(atom) => self.atom(atom),
                Argument::Atoms(atoms) => format!("[{}]", self.atoms(atoms, ", ")),
                Argument::Terms(terms) => self.sum(terms, 0),
                Argument::Number(number) => number.to_string(),
                Argument::Numbers(numbers) => format!("{numbers:?}"),
                Argument::Set(set) => Self::set(set),
                Argument::Word(word) => word.to_owned(),
            };
            arguments.push(format!("{name}: {value}"));
        });
        format!("{}({})", claim.kind(), arguments.join(", "))
    }
}

fn join(items: impl Iterator<Item = String>, separator: &str) -> String {
    items.collect::<Vec<_>>().join(separator)
}
