use std::fmt;
use std::ops::Deref;

use crate::domains::{Domains, Trailed, TrailedValue};
use crate::propagation::{Network, Setup};
use crate::random::Random;
use crate::variables::{Atom, IntVar};

/// Chooses a search's decisions. [`Branch`](crate::Branch) covers the usual ways.
///
/// ```
/// use arcwise::{Atom, Brancher, IntVar, Node};
///
/// /// Takes the variables from the last to the first, with the largest value first.
/// #[derive(Clone)]
/// struct Backwards(Vec<IntVar>);
///
/// impl Brancher for Backwards {
///     fn choose(&mut self, node: &mut Node) -> Option<Atom> {
///         let &var = self.0.iter().rfind(|&&var| node.is_open(var))?;
///         Some(var.is(node.max(var)))
///     }
/// }
/// ```
pub trait Brancher: boxed::CloneBoxed + Send + Sync + 'static {
    /// Called once per solver, to [declare](Setup::declare) variables so that they are checked,
    /// and to make [trailed](Setup::trailed) cells. Watches have no effect.
    fn attach(&mut self, _setup: &mut Setup<'_>) {}

    /// Every variable that this brancher reads or decides, so that [presolve](crate::Search::presolve)
    /// may merge the others away. The default, `None`, is that it may use any.
    fn reads(&self) -> Option<Vec<IntVar>> {
        None
    }

    /// The atom to try next. Its opposite is tried afterwards, so no solution is lost.
    ///
    /// `None` ends this brancher's stage for everything below this node. So does an atom that
    /// would decide nothing.
    ///
    /// # Panics
    ///
    /// The search panics on an atom of another model.
    fn choose(&mut self, node: &mut Node<'_>) -> Option<Atom>;
}

mod boxed {
    use super::Brancher;

    /// Implemented for every brancher that is `Clone`.
    #[diagnostic::on_unimplemented(
        message = "a brancher must be `Clone`: add `#[derive(Clone)]` to `{Self}`"
    )]
    pub trait CloneBoxed {
        fn clone_boxed(&self) -> Box<dyn Brancher>;
    }

    impl<B: Brancher + Clone> CloneBoxed for B {
        fn clone_boxed(&self) -> Box<dyn Brancher> {
            Box::new(self.clone())
        }
    }
}

impl Clone for Box<dyn Brancher> {
    fn clone(&self) -> Self {
        (**self).clone_boxed()
    }
}

/// What a [`Brancher`] sees: the [`Domains`], to read, and what the search knows so far.
pub struct Node<'a> {
    pub(crate) network: &'a mut Network,
    pub(crate) assigned: &'a [Trailed<bool>],
    pub(crate) random: &'a mut Random,
}

impl Node<'_> {
    /// Whether the search has yet to assign `var`.
    ///
    /// This is the opposite of [`is_fixed`](Domains::is_fixed), except where inference does not
    /// [cascade](crate::Inference::cascades): there a variable with one value left stays open
    /// until it is chosen.
    #[inline]
    pub fn is_open(&self, var: IntVar) -> bool {
        match self.assigned.get(var.index()) {
            None => !self.is_fixed(var),
            Some(&cell) => !self.get(cell),
        }
    }

    /// The number of propagators on `var`.
    #[inline]
    pub fn degree(&self, var: IntVar) -> u64 {
        self.network.degree(var.index())
    }

    /// The [`degree`](Self::degree) of `var`, plus the conflicts of its propagators in this search.
    #[inline]
    pub fn weighted_degree(&self, var: IntVar) -> u64 {
        self.degree(var) + self.network.conflicts[var.index()]
    }

    /// A number from 0 up to but not including `bound`, drawn from the search's seed.
    pub fn random_below(&mut self, bound: u64) -> u64 {
        self.random.below(bound)
    }

    /// Writes a backtrackable cell.
    #[inline]
    pub fn set<T: TrailedValue>(&mut self, cell: Trailed<T>, value: T) {
        self.network.domains.set(cell, value);
    }
}

impl Deref for Node<'_> {
    type Target = Domains;

    #[inline]
    fn deref(&self) -> &Domains {
        &self.network.domains
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node").finish_non_exhaustive()
    }
}
