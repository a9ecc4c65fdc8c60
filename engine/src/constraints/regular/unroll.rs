//! From an automaton to the graph of its accepted words of one length.

use crate::constraints::toolkit::{Slots, all_ones, flag, insert};
use crate::{IntSet, IntVar, ModelError};

#[derive(Clone, Debug)]
pub(super) struct Automaton {
    pub start: usize,
    pub transitions: Vec<(usize, i64, usize)>,
    pub accepting: Vec<usize>,
}

/// The transitions between two states whose values share a word of slots.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub target: u32,
    pub at: u32,
    pub values: u64,
}

/// The arcs that read one variable. Each layer numbers its own states from 0.
pub(super) struct Layer {
    /// Where the arcs of each state begin, and where the last ones end.
    starts: Vec<u32>,
    arcs: Vec<Arc>,
}

impl Layer {
    fn new() -> Self {
        Self { starts: vec![0], arcs: Vec::new() }
    }

    fn end_state(&mut self) {
        self.starts.push(self.arcs.len() as u32);
    }

    #[inline]
    pub fn states(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn arcs(&self, state: usize) -> &[Arc] {
        &self.arcs[self.starts[state] as usize..self.starts[state + 1] as usize]
    }
}

/// Every arc is on a path from the one state of the first layer to the one state after the last.
pub(super) struct Graph {
    pub slots: Slots,
    pub layers: Vec<Layer>,
}

impl Graph {
    /// The values that the arcs of a layer read.
    pub fn values(&self, layer: &Layer) -> IntSet {
        let mut words = vec![0; self.slots.words()];
        layer.arcs.iter().for_each(|arc| words[arc.at as usize] |= arc.values);

        all_ones(&words).map(|slot| self.slots.value(slot)).collect()
    }
}

/// The graph of the accepted words over the `declared` domains, unless there is none.
pub(super) fn unroll(
    automaton: Automaton,
    declared: &[IntSet],
    max_arcs: usize,
) -> Result<Option<Graph>, ModelError> {
    let Automaton { start, mut transitions, mut accepting } = automaton;
    transitions.retain(|(_, value, _)| (IntVar::MIN..=IntVar::MAX).contains(value));
    transitions.sort_unstable_by_key(|&(from, value, to)| (from, to, value));
    accepting.sort_unstable();
    let slots = Slots::new(&transitions.iter().map(|&(_, value, _)| value).collect());
    let mut names: Vec<usize> =
        transitions.iter().flat_map(|&(from, _, to)| [from, to]).chain([start]).collect();
    names.sort_unstable();
    names.dedup();
    let number = |name: usize| names.partition_point(|&other| other < name) as u32;
    let whole = group(&transitions, &names, &slots, number);

    // Forwards, with the states of each layer numbered as they are reached.
    let (mut layers, mut states, mut arc_count) = (Vec::new(), vec![number(start)], 0);
    let mut numbers = vec![None; names.len()];
    for values in declared {
        let mut allowed = vec![0; slots.words()];
        (0..slots.len())
            .filter(|&slot| values.contains(slots.value(slot)))
            .for_each(|slot| insert(&mut allowed, slot));
        let mut layer = Layer::new();
        for state in std::mem::take(&mut states) {
            for arc in
                whole.arcs(state as usize).iter().filter(|arc| arc.values & allowed[arc.at as usize] != 0)
            {
                let target = *numbers[arc.target as usize].get_or_insert_with(|| {
                    states.push(arc.target);
                    states.len() as u32 - 1
                });
                layer.arcs.push(Arc { target, values: arc.values & allowed[arc.at as usize], ..*arc });
            }
            layer.end_state();
        }
        states.iter().for_each(|&state| numbers[state as usize] = None);
        arc_count += layer.arcs.len();
        if arc_count > max_arcs {
            return Err(ModelError::new(format!(
                "the automaton unrolls to more than {max_arcs} arcs; use fewer states or fewer variables"
            )));
        }
        layers.push(layer);
    }
    let ends = states.iter().map(|&state| accepting.binary_search(&names[state as usize]).ok().map(|_| 0));
    Ok(trim(&mut layers, ends.collect()).then_some(Graph { slots, layers }))
}

/// The automaton as one layer that leads to itself. The transitions are sorted.
fn group(
    transitions: &[(usize, i64, usize)],
    names: &[usize],
    slots: &Slots,
    number: impl Fn(usize) -> u32,
) -> Layer {
    let (mut layer, mut transitions) = (Layer::new(), transitions.iter().peekable());
    for &name in names {
        let first = layer.arcs.len();
        while let Some(&(_, value, to)) = transitions.next_if(|&&(from, ..)| from == name) {
            let (target, slot) = (number(to), slots.slot(value));
            match layer.arcs[first..].last_mut() {
                Some(arc) if arc.target == target && arc.at as usize == slot / 64 => arc.values |= flag(slot),
                _ => layer.arcs.push(Arc { target, at: (slot / 64) as u32, values: flag(slot) }),
            }
        }
        layer.end_state();
    }
    layer
}

/// Drops, backwards, what leads to no state with a new number. False if that is everything.
fn trim(layers: &mut [Layer], mut numbers: Vec<Option<u32>>) -> bool {
    for layer in layers.iter_mut().rev() {
        let mut kept = Layer::new();
        let renumber = |state: usize| {
            let first = kept.arcs.len();
            let arcs = layer.arcs(state).iter();
            kept.arcs
                .extend(arcs.filter_map(|arc| Some(Arc { target: numbers[arc.target as usize]?, ..*arc })));
            (kept.arcs.len() > first).then(|| {
                kept.end_state();
                kept.states() as u32 - 1
            })
        };
        numbers = (0..layer.states()).map(renumber).collect();
        *layer = kept;
    }
    numbers[0].is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_arc_too_many_is_a_mistake() {
        // Two states, each leading to both: 2 arcs in the first layer, and 4 in each later one.
        let transitions = vec![(0, 0, 0), (0, 1, 1), (1, 0, 0), (1, 1, 1)];
        let automaton = Automaton { start: 0, transitions, accepting: vec![0, 1] };
        let declared = vec![IntSet::from(0..=1); 3];
        assert!(matches!(unroll(automaton.clone(), &declared, 10), Ok(Some(_))));
        let error = unroll(automaton, &declared, 9).err().unwrap();
        assert_eq!(
            error.message(),
            "the automaton unrolls to more than 9 arcs; use fewer states or fewer variables"
        );
    }
}
