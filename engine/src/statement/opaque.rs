use super::{Argument, Claim, Compiler, Fields, Spelling, Substitution, Values};
use crate::error::ModelError;
use crate::propagation::{Propagator, short_type_name};

/// A user's propagator. Only attaching it shows its variables, and only running it checks it.
#[derive(Clone)]
pub(crate) struct Opaque(pub Box<dyn Propagator>);

impl Opaque {
    pub const KIND: &'static str = "opaque";
}

impl Fields for Opaque {
    fn kind(&self) -> &'static str {
        Self::KIND
    }

    fn each_argument<'a>(&'a self, visit: &mut dyn FnMut(&'static str, Argument<'a>)) {
        visit("propagator", Argument::Word(short_type_name((*self.0).type_name())));
    }

    fn substitute(&mut self, _: &dyn Substitution) {}
}

impl Claim for Opaque {
    /// Nothing that can be told from here is wrong: the checker runs the propagator.
    fn holds(&self, _: Values<'_>) -> bool {
        true
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        compiler.post_boxed(self.0.clone())
    }

    fn spell(&self, _: &Spelling<'_>) -> String {
        format!("{}(…)", short_type_name((*self.0).type_name()))
    }
}
