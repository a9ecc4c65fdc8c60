use std::sync::Arc;

use crate::constraints::OneOf;
use crate::propagation::Lists;
use crate::statement::{Claim, Compiler};
use crate::{Atom, IntVar, ModelError};

#[derive(Clone, Copy)]
pub struct Link {
    /// The tail and the head. Going in direction 0 or 1 leads away from that end.
    pub ends: [u32; 2],
    pub used: Atom,
}

impl Link {
    #[inline]
    pub fn from(&self, direction: usize) -> usize {
        self.ends[direction] as usize
    }

    #[inline]
    pub fn to(&self, direction: usize) -> usize {
        self.ends[direction ^ 1] as usize
    }
}

/// How many used arcs a chosen node has, unless it is the hub.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Degrees {
    Any,
    OneIn,
    OneInAndOut,
}

/// A used arc has both its ends chosen. No arc leads from a node to itself.
pub struct Digraph {
    pub chosen: Vec<Atom>,
    /// In the order of their ends.
    pub arcs: Vec<Link>,
    pub degrees: Degrees,
    /// A depot or a root, which is always chosen. Without one, every chosen node reaches every other.
    pub hub: Option<usize>,
    leaving: [Lists<u32>; 2],
}

impl Digraph {
    pub fn new(
        chosen: Vec<Atom>,
        arcs: impl Iterator<Item = (usize, usize, Atom)>,
        degrees: Degrees,
        hub: Option<usize>,
    ) -> Arc<Self> {
        let arcs = arcs.filter(|(tail, head, _)| tail != head);
        let mut arcs =
            Vec::from_iter(arcs.map(|(tail, head, used)| Link { ends: [tail as u32, head as u32], used }));
        arcs.sort_by_key(|arc| arc.ends);
        let by_end = |end: usize| Lists::collect(chosen.len(), arcs.iter().map(|arc| arc.ends[end]).zip(0..));
        Arc::new(Self { leaving: [by_end(0), by_end(1)], chosen, arcs, degrees, hub })
    }

    #[inline]
    pub fn nodes(&self) -> usize {
        self.chosen.len()
    }

    /// The arcs that lead away from `node` in `direction`, each after its place.
    #[inline]
    pub fn leaving(&self, node: usize, direction: usize) -> impl Iterator<Item = (usize, &Link)> {
        self.leaving[direction].get(node).iter().map(|&place| (place as usize, &self.arcs[place as usize]))
    }

    /// The places of the arcs from `tail` to `head`.
    pub fn between(&self, tail: usize, head: usize) -> impl Iterator<Item = usize> {
        let ends = [tail as u32, head as u32];
        let first = self.arcs.partition_point(|arc| arc.ends < ends);
        (first..self.arcs.len()).take_while(move |&place| self.arcs[place].ends == ends)
    }

    /// Whether at most one used arc leads to `node` in `direction`.
    #[inline]
    pub fn has_one_entry(&self, node: usize, direction: usize) -> bool {
        Some(node) != self.hub
            && [self.degrees != Degrees::Any, self.degrees == Degrees::OneInAndOut][direction]
    }

    /// Posts what the `degrees` say.
    pub fn post_degrees(&self, compiler: &mut Compiler<'_>) -> Result<(), ModelError> {
        for (node, &chosen) in self.chosen.iter().enumerate() {
            for direction in (0..2).filter(|&direction| self.has_one_entry(node, direction)) {
                let atoms = self.leaving(node, direction ^ 1).map(|(_, arc)| arc.used).chain([!chosen]);
                OneOf { atoms: atoms.collect(), exactly: true }.compile(compiler)?;
            }
        }
        Ok(())
    }
}

/// The variables of `atoms`, each once, and for each the places of its atoms.
pub(super) fn by_variable(atoms: &[Atom]) -> (Vec<IntVar>, Lists<u32>) {
    let mut vars = Vec::from_iter(atoms.iter().map(|atom| atom.var()));
    vars.sort_unstable_by_key(|var| var.index());
    vars.dedup();
    let owner = |atom: &Atom| vars.partition_point(|var| var.index() < atom.index()) as u32;
    let places = Lists::collect(vars.len(), atoms.iter().map(owner).zip(0..));
    (vars, places)
}
