//! The global constraints of the solver library. Each is an arm in the file of its family, and a file
//! in mznlib/ that declares `arcwise_NAME` and calls it.

mod counting;
mod later;
mod ordering;
mod packing;
mod routing;
mod scheduling;
mod tables;

use std::rc::Rc;

use super::call::Call;
use crate::error::Result;
use crate::problem::Post;

impl Call<'_> {
    /// How to post the global constraint `name`, if there is one.
    pub(super) fn global(&mut self, name: &str) -> Result<Option<Rc<Post>>> {
        let Some(name) = name.strip_prefix("arcwise_") else { return Ok(None) };
        let families =
            [Self::counting, Self::ordering, Self::packing, Self::tables, Self::scheduling, Self::routing];
        families.into_iter().find_map(|family| family(self, name).transpose()).transpose()
    }
}
