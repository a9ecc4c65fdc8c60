//! Columns for variables and atoms, made when a row first needs them, and the rows that tie together
//! those of one variable.

use std::collections::{BTreeMap, HashMap};

use crate::constraints::ConstantLookup;
use crate::domains::Domains;
use crate::outline::{Outline, Recipe};
use crate::relaxation::program::{Column, Program, Row};
use crate::relaxation::sum::Sum;
use crate::variables::{Atom, IntVar, Relation};

/// A variable of so few values is always the sum of a column for each.
const FEW_VALUES: u64 = 4;
/// A bound on a variable of up to this many values is a sum of their columns.
const SOME_VALUES: u64 = 12;
/// No variable of more values gets a column for each.
const MOST_VALUES: u64 = 512;
/// How far definitions are put in place of their variables.
const DEEPEST: u32 = 4;

/// The columns about one variable.
#[derive(Default)]
struct Family {
    /// The variable as a number, if a row has used it so.
    whole: Option<Sum>,
    values: BTreeMap<i64, u32>,
    lower_bounds: BTreeMap<i64, u32>,
}

pub(super) struct Builder<'a> {
    outline: &'a Outline,
    pub root: &'a Domains,
    pub program: Program,
    pub bounds: Vec<[i64; 2]>,
    /// The columns and terms so far.
    pub size: usize,
    families: HashMap<usize, Family>,
    depth: u32,
}

impl<'a> Builder<'a> {
    pub fn new(outline: &'a Outline) -> Self {
        let (program, families) = Default::default();
        Self { outline, root: &outline.root, program, bounds: Vec::new(), size: 0, families, depth: 0 }
    }

    pub fn ends(&self, var: IntVar) -> [i64; 2] {
        [self.root.min(var), self.root.max(var)]
    }

    pub fn may_list(&self, var: IntVar) -> bool {
        self.root.size(var) <= MOST_VALUES
    }

    fn column(&mut self, column: Column) -> u32 {
        self.bounds.push(column.bounds(self.root));
        self.program.columns.push(column);
        self.size += 4;
        self.bounds.len() as u32 - 1
    }

    fn family(&mut self, var: IntVar) -> &mut Family {
        self.families.entry(var.index()).or_default()
    }

    pub fn int(&mut self, view: IntVar) -> Sum {
        if let Some(value) = self.root.value(view) {
            return Sum::constant(value);
        }
        let (var, sign) = (view.plain(), 1 - 2 * view.side() as i128);
        if self.family(var).whole.is_none() {
            self.depth += 1;
            let whole =
                self.spell_out(var).unwrap_or_else(|| Sum::column(self.column(Column::Var(var)), [0; 2]));
            self.depth -= 1;
            self.family(var).whole = Some(whole.within(self.ends(var)));
        }
        self.family(var).whole.iter().fold(Sum::constant(view.offset), |sum, whole| sum.plus(sign, whole))
    }

    /// The variable in terms of other columns, where that saves one.
    fn spell_out(&mut self, var: IntVar) -> Option<Sum> {
        let (outline, [min, max]) = (self.outline, self.ends(var));
        let definer = outline.flow.definer(var.index() as u32).filter(|_| self.depth <= DEEPEST);
        match definer
            .map(|definer| (definer.recipe, outline.entries[definer.entry as usize].claim.downcast()))
        {
            Some((Recipe::Same(atom), _)) => Some(self.atom(atom).shifted(min)),
            Some((Recipe::Result(_), Some(ConstantLookup { index, array, value })))
                if self.may_list(*index) =>
            {
                let item = |place: i64| array.get(place as usize).map_or(min, |&item| value.to_raw(item));
                Some(self.by_value(*index, item))
            }
            _ => (max - min > 1 && self.root.size(var) <= FEW_VALUES)
                .then(|| self.by_value(var, |value| value)),
        }
    }

    /// A function of `var`, with a column for each value.
    pub fn by_value(&mut self, var: IntVar, function: impl Fn(i64) -> i64) -> Sum {
        let root = self.root;
        let ends = root
            .values(var)
            .map(&function)
            .fold([i64::MAX, i64::MIN], |[min, max], at| [min.min(at), max.max(at)]);
        let mut sum = Sum::constant(ends[0]);
        for value in root.values(var) {
            sum.add(i128::from(function(value)) - i128::from(ends[0]), &self.atom(var.is(value)));
        }
        sum.within(ends)
    }

    pub fn atom(&mut self, atom: Atom) -> Sum {
        let (var, value) = (atom.var(), atom.value);
        if let Some(truth) = self.root.truth(atom) {
            return Sum::constant(truth);
        } else if let Some(view) = self.root.indicator(atom) {
            return self.int(view);
        }
        let is_value = match atom.relation() {
            Relation::IsNot | Relation::Upper => return self.atom(!atom).times(-1).shifted(1),
            Relation::Lower if self.root.size(var) <= SOME_VALUES => {
                return self.by_value(var, |value| atom.holds_for(value).into());
            }
            relation => relation == Relation::Is,
        };
        let (next, family) = (self.bounds.len() as u32, self.family(var));
        let column = *if is_value { &mut family.values } else { &mut family.lower_bounds }
            .entry(value)
            .or_insert(next);
        if column == next {
            self.column(Column::Atom(atom));
        }
        Sum::column(column, [0, 1])
    }

    /// How many of `atoms` hold.
    pub fn count(&mut self, atoms: impl IntoIterator<Item = Atom>) -> Sum {
        atoms.into_iter().fold(Sum::default(), |count, atom| count.plus(1, &self.atom(atom)))
    }

    pub fn require(&mut self, sum: Sum, range: [Option<i128>; 2]) {
        self.size += sum.terms.len();
        self.program.rows.extend(Row::new(sum, range, &self.bounds));
    }

    pub fn zero(&mut self, sum: Sum) {
        self.require(sum, [Some(0); 2]);
    }

    /// Where all the `conditions` hold, the sum is not above zero.
    pub fn at_most_zero(&mut self, sum: Sum, conditions: &[Atom]) {
        let most = sum.range[1];
        if most > 0 {
            let unmet = self.count(conditions.iter().map(|&condition| !condition));
            self.require(sum.plus(-most, &unmet), [None, Some(0)]);
        }
    }

    pub fn link_columns(&mut self) {
        let mut indexes: Vec<_> = self.families.keys().copied().collect();
        indexes.sort_unstable();
        for var in indexes.into_iter().map(|index| self.root.var(index)) {
            let Family { whole, values, lower_bounds } = std::mem::take(self.family(var));
            let ([min, max], flag) = (self.ends(var), |column| Sum::column(column, [0, 1]));
            let taken = values.values().fold(Sum::default(), |taken, &column| taken.plus(1, &flag(column)));
            let is_listed = values.len() as u64 == self.root.size(var);
            self.require(taken, [is_listed.then_some(1), Some(1)]);
            let above = |base: i64| {
                let rise = |sum: Sum, (&value, &column)| {
                    sum.plus(i128::from(value) - i128::from(base), &flag(column))
                };
                values.iter().fold(Sum::constant(base), rise)
            };
            let whole = match whole {
                Some(whole) => whole,
                None if lower_bounds.is_empty() => continue,
                None if is_listed => above(min).within([min, max]),
                None => Sum::column(self.column(Column::Var(var)), [min, max]),
            };
            if is_listed {
                self.zero(above(min).plus(-1, &whole));
            } else if !values.is_empty() {
                self.require(above(min).plus(-1, &whole), [None, Some(0)]);
                self.require(above(max).plus(-1, &whole), [Some(0), None]);
            }
            // The bounds that hold are steps, which the variable has climbed.
            let (mut floor, mut ceiling, mut previous) = (Sum::constant(min), Sum::constant(max), None);
            let tops = lower_bounds.keys().skip(1).map(|next| next - 1).chain([max]);
            for ((&bound, &column), top) in lower_bounds.iter().zip(tops) {
                let (below, earlier) =
                    previous.replace((bound, column)).map_or((min, None), |(at, column)| (at, Some(column)));
                floor.add(bound - below, &flag(column));
                ceiling.add(top - bound + 1, &flag(column).shifted(-1));
                if let Some(earlier) = earlier {
                    self.require(flag(column).plus(-1, &flag(earlier)), [None, Some(0)]);
                }
            }
            self.require(floor.plus(-1, &whole), [None, Some(0)]);
            self.require(ceiling.plus(-1, &whole), [Some(0), None]);
        }
    }
}
