use super::NotEqual;
use crate::{Constraint, IntVar, Model, ModelError};

/// The variables take different values.
#[derive(Clone, Debug)]
pub struct AllDifferent {
    vars: Vec<IntVar>,
}

impl AllDifferent {
    /// No two of `vars` are equal.
    pub fn new(vars: impl IntoIterator<Item = IntVar>) -> Self {
        Self { vars: vars.into_iter().collect() }
    }
}

impl Constraint for AllDifferent {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        for (place, &x) in self.vars.iter().enumerate() {
            self.vars[..place].iter().for_each(|&y| model.post(NotEqual::new(x, y)));
        }
        Ok(())
    }
}
