mod constants;
mod variables;

use constants::ConstantElement;
use variables::VariableElement;

use super::toolkit::{define_all, expressions, fixed_difference};
use crate::{Constraint, IntSet, IntVar, LinearExpr, Model, ModelError};

/// `array[index] = value`, with the index counted from 0. Pass `index - 1` to count from 1.
///
/// Over constants it is domain consistent, and a run takes time by the values that were lost.
/// Over variables a run takes O(n) word operations for each 64 values. It is domain consistent
/// while `value`, and the chosen element once the index is fixed, have at most 1,024 values;
/// larger domains have only their bounds narrowed.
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
        let constants: Vec<i64> = match self.array.iter().map(LinearExpr::as_constant).collect() {
            Some(constants) => constants,
            None => {
                let vars = define_all(model, self.array);
                let bounds = vars.iter().map(|&var| model.bounds(var)).collect::<Result<Vec<_>, _>>()?;
                if bounds.iter().any(|(min, max)| min != max) {
                    let places = possible_places(model, &vars, value)?;
                    model.post(VariableElement::new(index, places, vars, value));
                    return Ok(());
                }
                bounds.into_iter().map(|(min, _)| min).collect()
            }
        };
        model.post(ConstantElement::new(
            index,
            &model.domain(index)?,
            &constants,
            value,
            &model.domain(value)?,
        ));
        Ok(())
    }
}

/// Leaves out each `value + 1` and the like, which bounds would refute only one step at a time.
fn possible_places(model: &Model, vars: &[IntVar], value: IntVar) -> Result<IntSet, ModelError> {
    let mut places = Vec::new();
    for (place, &var) in (0..).zip(vars) {
        if fixed_difference(model, var, value)?.is_none_or(|difference| difference == 0) {
            places.push(place);
        }
    }
    Ok(places.into())
}
