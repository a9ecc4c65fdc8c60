//! Sorting a model's exclusive ors into systems.

use std::collections::HashMap;

use super::matrix::Matrix;
use super::system::System;
use crate::Atom;
use crate::propagation::{Misuse, NetworkBuilder};
use crate::statement::Atoms;

/// The word operations that reducing all systems may take, which no time limit can interrupt.
const MAX_WORK: usize = 1 << 30;

/// Posts a system for each group of the lists in `evens` that hangs together and has a cycle. Without
/// one, the propagators of the single lists find everything.
pub(crate) fn post_systems(evens: &[Atoms], builder: &mut NetworkBuilder) -> Result<(), Misuse> {
    let (mut columns, mut atoms, mut users) = (HashMap::new(), Vec::new(), Vec::<Vec<usize>>::new());
    let mut rows = vec![(Vec::new(), false); evens.len()];
    for (row, atom) in
        evens.iter().enumerate().flat_map(|(row, list)| list.iter().map(move |&atom| (row, atom)))
    {
        let (members, odd) = &mut rows[row];
        if let Some(truth) = builder.domains.truth(atom) {
            *odd ^= truth;
            continue;
        }
        let atom = builder.domains.vars[atom.index()].canonical(atom);
        let column = *columns.entry(atom.min(!atom)).or_insert_with_key(|&plain| {
            atoms.push(plain);
            users.push(Vec::new());
            atoms.len() - 1
        });
        *odd ^= atom != atoms[column];
        members.push(column);
        users[column].push(row);
    }
    let (mut is_taken, mut places, mut work_left) =
        (vec![false; rows.len()], vec![None; atoms.len()], MAX_WORK);
    for first in 0..rows.len() {
        let (mut pending, mut group, mut own) = (vec![first], Vec::new(), Vec::<Atom>::new());
        while let Some(row) = pending.pop() {
            if std::mem::replace(&mut is_taken[row], true) {
                continue;
            }
            for column in &mut rows[row].0 {
                *column = *places[*column].get_or_insert_with(|| {
                    pending.extend(&users[*column]);
                    own.push(atoms[*column]);
                    own.len() - 1
                });
            }
            group.push(std::mem::take(&mut rows[row]));
        }
        let has_cycle =
            group.iter().map(|(members, _)| members.len()).sum::<usize>() >= group.len() + own.len();
        let work = group.len().saturating_pow(2).saturating_mul(own.len().div_ceil(64));
        if has_cycle && (1..=work_left).contains(&work) {
            work_left -= work;
            match Matrix::new(own.len(), &group) {
                Some(matrix) => builder.attach(Box::new(System::new(own, matrix)))?,
                None => builder.refuted = true,
            }
        }
    }
    Ok(())
}
