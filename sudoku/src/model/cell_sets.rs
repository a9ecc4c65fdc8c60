use arcwise::{Setup, Trailed};

/// A set of cells that starts full and is restored on backtracking, as a bit per cell.
pub(super) fn all_cells(setup: &mut Setup<'_>, count: usize) -> Vec<Trailed<u64>> {
    (0..count)
        .step_by(64)
        .map(|first| setup.trailed(u64::MAX >> (first + 64).saturating_sub(count)))
        .collect()
}

/// The wake-up flag of the cell at `index`: its bit in whichever word holds it.
pub(super) fn flag(index: usize) -> u64 {
    1 << (index % 64)
}
