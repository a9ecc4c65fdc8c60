mod bound;
mod loads;

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::sync::Arc;

use bound::Room;
use loads::Loads;

use crate::constraints::toolkit::{define_all, expressions, same_length};
use crate::statement::{Claim, Compiler, Numbers, Values, Vars, claim};
use crate::{Constraint, Domains, IntVar, LinearExpr, Model, ModelError};

/// Each item goes in a bin, and the load of a bin is the sum of the sizes in it. Bins count from 0.
///
/// It keeps each load between what must and what may go in, keeps items out of the bins that
/// they would overfill, and puts them in those that need them, in O(1) per lost value. It fails
/// once the items that are left outnumber the places for them, or outweigh the room that they can
/// use (Martello and Toth's bound L2).
///
/// ```
/// use arcwise::Model;
/// use arcwise::constraints::BinPacking;
///
/// // Four crates on two pallets that take 10 each.
/// let mut model = Model::new();
/// let (pallets, loads) = (model.int_vars(4, 0..2), model.int_vars(2, 0..=10));
/// model.post(BinPacking::new(&pallets, [7, 6, 4, 3], &loads));
/// assert_eq!(model.solver()?.count().exact(), Ok(2));
/// # Ok::<(), arcwise::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a constraint does nothing until it is posted"]
pub struct BinPacking {
    bins: Vec<LinearExpr>,
    sizes: Numbers,
    loads: Vec<LinearExpr>,
}

impl BinPacking {
    /// Item `i` adds `sizes[i]`, which is not negative, to `loads[bins[i]]`. The greatest value
    /// of a load is its bin's capacity.
    pub fn new(
        bins: impl IntoIterator<Item = impl Into<LinearExpr>>,
        sizes: impl IntoIterator<Item = impl Borrow<i64>>,
        loads: impl IntoIterator<Item = impl Into<LinearExpr>>,
    ) -> Self {
        let sizes = sizes.into_iter().map(|size| *size.borrow()).collect();
        Self { bins: expressions(bins), sizes, loads: expressions(loads) }
    }
}

impl Constraint for BinPacking {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        let (bins, loads) = (define_all(model, self.bins), define_all(model, self.loads));
        let from_one = Ok((1, loads.len() as i64));
        if !bins.is_empty() && bins.iter().all(|&bin| model.bounds(bin) == from_one) {
            model.warn("bins count from 0, so the first load stays 0 here; pass `bin - 1` for each item");
        }
        model.state(Bins { bins, sizes: self.sizes, loads })
    }
}

claim! {
    /// Item `i` adds `sizes[i]` to `loads[bins[i]]`.
    Bins as "bin_packing" { bins: Vars, sizes: Numbers, loads: Vars }
}

#[derive(Clone, Copy)]
struct Item {
    bin: IntVar,
    size: i64,
}

impl Claim for Bins {
    fn validate(&self, _: &Domains) -> Result<(), ModelError> {
        same_length(("items", self.bins.len()), ("sizes", self.sizes.len()))?;
        if let Some(item) = self.sizes.iter().position(|&size| size < 0) {
            let size = self.sizes[item];
            return Err(ModelError::new(format!("item {item} has the size {size}; give it 0 or more")));
        }
        if self.sizes.iter().fold(0, |total: i64, &size| total.saturating_add(size)) > IntVar::MAX {
            return Err(ModelError::out_of_range("the sum of the sizes"));
        }
        Ok(())
    }

    fn holds(&self, values: Values<'_>) -> bool {
        let mut loads = vec![0; self.loads.len()];
        let is_placed = |(&bin, size)| {
            let load = usize::try_from(values.of(bin)).ok().and_then(|bin| loads.get_mut(bin));
            load.map(|load| *load += size).is_some()
        };
        self.bins.iter().zip(&*self.sizes).all(is_placed) && loads == values.all(&self.loads)
    }

    fn compile(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        let mut items: Vec<_> =
            self.bins.iter().zip(&*self.sizes).map(|(&bin, &size)| Item { bin, size }).collect();
        if self.loads.is_empty() {
            return if items.is_empty() { Ok(()) } else { compiler.refute() };
        }
        items.sort_by_key(|item| Reverse(item.size));
        let items: Arc<[Item]> = items.into();
        compiler.post(Loads::new(items.clone(), self.loads.clone()))?;
        LinearExpr::sum(&*self.loads).eq(self.sizes.iter().sum::<i64>()).claim(None)?.compile(compiler)?;
        compiler.post(Room::new(items, self.loads.clone()))
    }
}
