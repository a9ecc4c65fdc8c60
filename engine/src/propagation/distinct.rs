use crate::domains::Domains;
use crate::variables::IntVar;

/// Larger sets, and wider domains, are of no use to the constraints that ask which variables differ.
const MAX_SIZE: usize = 64;

/// Sets of variables that the propagators make differ, by their indices.
#[derive(Debug, Default)]
pub(crate) struct DistinctSets {
    /// The sets end to end, and where each ends.
    indices: Vec<u32>,
    ends: Vec<u32>,
}

impl DistinctSets {
    /// Views that are not all shifted alike say nothing of their variables, so those are left out.
    pub fn add(&mut self, vars: &[IntVar], domains: &Domains) {
        let is_like_first = |var: &IntVar| (var.side(), var.offset) == (vars[0].side(), vars[0].offset);
        let is_narrow = |&var: &IntVar| domains.max(var) - domains.min(var) < MAX_SIZE as i64;
        if (2..=MAX_SIZE).contains(&vars.len())
            && vars.iter().all(is_like_first)
            && vars.iter().all(is_narrow)
        {
            self.indices.extend(vars.iter().map(|var| var.index() as u32));
            self.ends.push(self.indices.len() as u32);
        }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, set: usize) -> &[u32] {
        &self.indices
            [set.checked_sub(1).map_or(0, |before| self.ends[before]) as usize..self.ends[set] as usize]
    }
}
