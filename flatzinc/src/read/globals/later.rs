use std::rc::Rc;

use arcwise::Constraint;

use crate::problem::{Handles, Post};

/// Posts what `make` makes, once the variables have their handles.
pub(super) fn later<C: Constraint>(make: impl Fn(&Handles) -> C + 'static) -> Rc<Post> {
    Rc::new(move |model, handles| model.post(make(handles)))
}
