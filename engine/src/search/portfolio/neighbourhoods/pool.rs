//! Guesses at which variables say what a solution is. Keeping any others, such as a load that was
//! only just large enough, would leave nothing to search.

use std::collections::BTreeMap;
use std::sync::Arc;

use bitvec::vec::BitVec;

use crate::outline::Outline;
use crate::variables::IntVar;

/// The most kinds of decisions that get a pool each, and the fewest members of one.
const MOST_KINDS: usize = 2;
const FEWEST: usize = 5;
const NARROW: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Values,
    /// The starts of tasks, of which the order is kept and not the values.
    Starts,
}

pub(super) struct Pool {
    /// Their indexes, in the model's order.
    pub vars: Vec<u32>,
    members: BitVec,
    pub role: Role,
}

impl Pool {
    pub fn has(&self, index: u32) -> bool {
        self.members[index as usize]
    }

    /// The likeliest first.
    pub fn all(outline: &Outline, branched: &[IntVar]) -> Vec<Arc<Self>> {
        let (root, mut pools) = (&outline.root, Vec::<Arc<Self>>::new());
        let mut offer = |role, fewest, candidates: &mut dyn Iterator<Item = u32>| {
            let mut members = BitVec::repeat(false, root.vars.len());
            let is_choice =
                |var| !root.is_fixed(var) && outline.cost.is_none_or(|cost| !cost.shares_variable(var));
            let is_new =
                |&index: &u32| is_choice(root.var(index as usize)) && !members.replace(index as usize, true);
            let vars: Vec<_> = candidates.filter(is_new).collect();
            if vars.len() >= fewest && pools.iter().all(|pool| pool.members != members) {
                pools.push(Arc::new(Self { vars, members, role }));
            }
        };
        let index = |var: &IntVar| var.index() as u32;
        offer(Role::Starts, FEWEST, &mut outline.schedule.tasks.iter().map(|task| index(&task.start)));
        offer(Role::Values, 2, &mut branched.iter().map(index));
        let decisions = || outline.decisions.iter().copied();
        offer(Role::Values, 1, &mut decisions());
        offer(
            Role::Values,
            FEWEST,
            &mut decisions().filter(|&index| root.size(root.var(index as usize)) <= NARROW),
        );
        for kind in kinds(outline).into_iter().take(MOST_KINDS) {
            offer(Role::Values, FEWEST, &mut kind.into_iter());
        }
        pools
    }
}

/// The decisions that have domains alike and are in the same kinds of statements, the most first.
fn kinds(outline: &Outline) -> Vec<Vec<u32>> {
    let mut kinds = BTreeMap::<_, Vec<u32>>::new();
    for &index in &outline.decisions {
        let mut users: Vec<_> = outline
            .web
            .users(index)
            .iter()
            .map(|&user| outline.entries[user as usize].claim.kind())
            .collect();
        users.retain(|kind| !matches!(*kind, "linear" | "clause" | "parity"));
        users.sort_unstable();
        users.dedup();
        let span = outline.root.vars[index as usize].span;
        kinds.entry(((span - 1).leading_zeros(), users)).or_default().push(index);
    }
    let mut kinds: Vec<_> = kinds.into_values().collect();
    kinds.sort_by_key(|kind| usize::MAX - kind.len());
    kinds
}
