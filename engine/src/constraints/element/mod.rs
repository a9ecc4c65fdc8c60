mod constants;
mod variables;

use constants::ConstantElement;
use variables::VariableElement;

use super::toolkit::{fixed_difference, hull};
use crate::{Constraint, IntSet, IntVar, Model, ModelError};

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
/// model.post(Element::of_constants(month - 1, [31, 28, 31, 30], days));
/// assert_eq!(model.solver()?.solve()?.map(|found| found[month]), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Element {
    index: IntVar,
    array: Array,
    value: IntVar,
}

#[derive(Clone, Debug)]
enum Array {
    Variables(Vec<IntVar>),
    Constants(Vec<i64>),
}

impl Element {
    /// `value` equals the variable at `index` in `array`.
    pub fn new(index: IntVar, array: impl IntoIterator<Item = IntVar>, value: IntVar) -> Self {
        Self { index, array: Array::Variables(array.into_iter().collect()), value }
    }

    /// `value` equals the number at `index` in `array`.
    pub fn of_constants(index: IntVar, array: impl IntoIterator<Item = i64>, value: IntVar) -> Self {
        Self { index, array: Array::Constants(array.into_iter().collect()), value }
    }
}

impl Constraint for Element {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let Self { index, array, value } = self;
        hull(model, &[index, value])?;
        let constants = match array {
            Array::Constants(constants) => constants,
            Array::Variables(vars) => {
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
