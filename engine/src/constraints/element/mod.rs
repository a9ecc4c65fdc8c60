mod constants;
mod variables;

use std::sync::Arc;

use constants::ConstantElement;
use variables::VariableElement;

use super::clause::AnyOf;
use super::in_set::Membership;
use super::linear::Comparison;
use super::toolkit::{define_all, expressions, fixed_difference};
use crate::statement::{Claim, Compiler, Numbers, Shared, Values, Vars, claim};
use crate::{Constraint, Domains, IntSet, IntVar, LinearExpr, Model, ModelError};

/// `array[index] = value`, with the index counted from 0. Pass `index - 1` to count from 1.
///
/// Over constants it is domain consistent, and a run takes time by the values that were lost.
/// Over variables a run takes O(n) word operations for each 64 values. It is domain consistent
/// while `value`, and the chosen element once the index is fixed, have at most 1,024 values;
/// larger domains have only their bounds narrowed. While the index has n > 1,024 values, changes to
/// the array alone lead to a run once in every n / 128 wake-ups.
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::Element;
///
/// let mut model = Model::new();
/// let (month, days) = (model.int_var(1..=4), model.int_var(0..=29));
/// model.post(Element::new(month - 1, [31, 28, 31, 30], days));
/// assert_eq!(model.solver()?.solve()?.map(|found| found[month]), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct Element {
    index: LinearExpr,
    array: Vec<LinearExpr>,
    value: LinearExpr,
}

impl Element {
    /// `value` equals the item at `index` in `array`.
    pub fn new(
        index: impl Into<LinearExpr>,
        array: impl IntoIterator<Item = impl Into<LinearExpr>>,
        value: impl Into<LinearExpr>,
    ) -> Self {
        Self { index: index.into(), array: expressions(array), value: value.into() }
    }
}

impl Constraint for Element {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let (index, value) = (model.define(self.index), model.define(self.value));
        if let Some(array) = self.array.iter().map(LinearExpr::as_constant).collect() {
            return model.state(ConstantLookup { index, array, value });
        }
        let array = define_all(model, self.array);
        model.state(Lookup { index, array, value })
    }
}

fn item<T: Copy>(array: &[T], index: i64) -> Option<T> {
    array.get(usize::try_from(index).ok()?).copied()
}

/// The places of the items that `matches`.
fn places<T: Copy>(array: &[T], matches: impl Fn(T) -> bool) -> IntSet {
    (0..).zip(array).filter(|&(_, &item)| matches(item)).map(|(place, _)| place).collect()
}

claim! {
    Lookup as "element" { index: IntVar, array: Vars, value: IntVar }
}

impl Lookup {
    fn over_constants(&self, declared: &Domains) -> Option<ConstantLookup> {
        let array = self.array.iter().map(|&var| declared.value(var)).collect::<Option<_>>()?;
        Some(ConstantLookup { index: self.index, array, value: self.value })
    }
}

impl Claim for Lookup {
    fn holds(&self, values: Values<'_>) -> bool {
        self.evaluate(values) == Some(values.of(self.value))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        if let Some(simpler) = self.over_constants(compiler.declared) {
            return simpler.compile(compiler);
        }
        // Each `value + 1` and the like is left out, as bounds would refute it only a step at a time.
        let can_equal = |var| fixed_difference(compiler.declared, var, self.value).is_none_or(|gap| gap == 0);
        let places = places(&self.array, can_equal);
        compiler.post(VariableElement::new(self.index, places, self.array.to_vec(), self.value))
    }

    fn simplify(&self, declared: &Domains) -> Option<Vec<Shared>> {
        Some(vec![match declared.value(self.index).map(|index| item(&self.array, index)) {
            Some(Some(chosen)) => Arc::new(Comparison::pair(chosen, self.value, true)),
            Some(None) => AnyOf::shared([]),
            None => Arc::new(self.over_constants(declared)?),
        }])
    }

    fn result(&self, _: &Domains) -> Option<IntVar> {
        Some(self.value)
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        item(&self.array, values.of(self.index)).map(|chosen| values.of(chosen))
    }
}

claim! {
    ConstantLookup as "constant_element" { index: IntVar, array: Numbers, value: IntVar }
}

impl Claim for ConstantLookup {
    fn holds(&self, values: Values<'_>) -> bool {
        self.evaluate(values) == Some(values.of(self.value))
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let (places, values) = (compiler.domain(self.index), compiler.domain(self.value));
        compiler.post(ConstantElement::new(self.index, &places, &self.array, self.value, &values))
    }

    fn simplify(&self, declared: &Domains) -> Option<Vec<Shared>> {
        if let Some(index) = declared.value(self.index) {
            return Some(vec![AnyOf::shared(item(&self.array, index).map(|chosen| self.value.is(chosen)))]);
        }
        let (min, max) = (declared.min(self.value), declared.max(self.value));
        (max - min <= 1).then(|| {
            let (either, larger) = (|item| item == min || item == max, |item| item == max);
            vec![
                Membership::shared(self.index, places(&self.array, either), None),
                Membership::shared(self.index, places(&self.array, larger), Some(self.value.at_least(max))),
            ]
        })
    }

    fn result(&self, _: &Domains) -> Option<IntVar> {
        Some(self.value)
    }

    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        item(&self.array, values.of(self.index))
    }
}
