use std::sync::Arc;

use crate::{Domains, Setup, Trailed};

/// A number for each place, restored on backtracking, in a tree that finds the large ones.
#[derive(Clone, Default)]
pub struct Peaks {
    /// Node `i` has the greater of nodes `2i` and `2i + 1`. The second half are the places.
    nodes: Arc<[Trailed<i64>]>,
}

impl Peaks {
    pub fn new(setup: &mut Setup<'_>, heights: &[i64]) -> Self {
        let leaves = heights.len().next_power_of_two();
        let mut nodes = vec![i64::MIN; 2 * leaves];
        nodes[leaves..][..heights.len()].copy_from_slice(heights);
        (1..leaves).rev().for_each(|node| nodes[node] = nodes[2 * node].max(nodes[2 * node + 1]));
        Self { nodes: nodes.into_iter().map(|height| setup.trailed(height)).collect() }
    }

    #[inline]
    pub fn highest(&self, domains: &Domains) -> i64 {
        domains.get(self.nodes[1])
    }

    #[inline]
    pub fn set(&self, domains: &mut Domains, place: usize, mut height: i64) {
        let mut node = self.nodes.len() / 2 + place;
        while node > 0 && domains.get(self.nodes[node]) != height {
            domains.set(self.nodes[node], height);
            height = height.max(domains.get(self.nodes[node ^ 1]));
            node /= 2;
        }
    }

    /// The first place from `from` on whose number exceeds `level`.
    #[inline]
    pub fn next_above(&self, domains: &Domains, from: usize, level: i64) -> Option<usize> {
        let (leaves, is_above) = (self.nodes.len() / 2, |node: usize| domains.get(self.nodes[node]) > level);
        if from >= leaves || !is_above(1) {
            return None;
        }
        let mut node = leaves + from;
        while !is_above(node) {
            node += 1;
            if node.is_power_of_two() {
                return None;
            }
            node >>= node.trailing_zeros();
        }
        while node < leaves {
            node = 2 * node + usize::from(!is_above(2 * node));
        }
        Some(node - leaves)
    }
}
