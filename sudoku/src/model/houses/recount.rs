//! Taking in a whole puzzle's clues at once, which beats striking their peers' digits one by one.

use super::cascade::Unmet;
use super::needs::{MUTED, Needs, Seat};
use crate::model::grid::is_last;
use crate::rules::ones;

/// Places every cell that has one candidate, and works out the houses' needs afresh.
/// `used` is scratch space, with a word per need.
#[inline(never)]
pub(super) fn recount(
    needs: &Needs,
    left: &mut [u64],
    used: &mut [u64],
    mute_houses: bool,
) -> Result<(), Unmet> {
    let (cell_count, size) = (needs.cell_count(), needs.size());
    used[cell_count..].iter_mut().step_by(size).for_each(|used| *used = 0);
    for (cell, left) in left[..cell_count].iter_mut().enumerate() {
        let digits = *left & !MUTED;
        let placed = std::hint::select_unpredictable(is_last(digits), digits, 0);
        if needs.fold_seats(cell, 0, |taken, seat| taken | used[seat.need(0)]) & placed != 0 {
            return Err(Unmet(cell));
        }
        needs.fold_seats(cell, (), |(), seat| used[seat.need(0)] |= placed);
        *left |= u64::from(placed != 0) * MUTED;
    }
    // A need is met if its digit is placed in its house.
    for (first, house) in (cell_count..).step_by(size).zip(left[cell_count..].chunks_exact_mut(size)) {
        let placed = if mute_houses { !0 } else { used[first] };
        house.iter_mut().enumerate().for_each(|(digit, left)| *left = (placed >> digit & 1) * MUTED);
    }
    for first in (0..cell_count).step_by(64) {
        let cells = &left[first..cell_count.min(first + 64)];
        let open = cells.iter().rfold(0, |open, &digits| open << 1 | u64::from(digits & MUTED == 0));
        for cell in ones(open).map(|bit| first + bit) {
            left[cell] &= !needs.fold_seats(cell, 0, |taken, seat| taken | used[seat.need(0)]);
            let (digits, seats) = (left[cell], needs.seated(cell).seats);
            let mut offer = |seat: Seat, digit| left[seat.need(digit)] |= 1 << seat.place;
            ones(digits).for_each(|digit| seats.into_iter().for_each(|seat| offer(seat, digit)));
            needs.further(cell).iter().for_each(|&seat| ones(digits).for_each(|digit| offer(seat, digit)));
        }
    }
    Ok(())
}
