//! Finding singles by going over every house, eight at a time, again and again.
//!
//! It does more work for each than a cascade, but takes no hard branch. So it is faster while they abound,
//! as they do when the clues come in.

use wide::u16x8;

use super::needs::{MUTED, Needs};

/// As many as a lane holds.
const MOST_DIGITS: usize = 16;
/// As many as a byte can name.
const MOST_CELLS: usize = 256;

/// A round that fills fewer than one cell in this many is the last.
const FEW_FILLED: usize = 27;

/// Removes from `cells` some of what naked singles rule out, and perhaps hidden ones.
#[inline(never)]
pub(super) fn sweep(needs: &Needs, cells: &mut [u64], hidden: bool) {
    cells.iter_mut().for_each(|digits| *digits &= !MUTED);
    if needs.size() > MOST_DIGITS || cells.len() > MOST_CELLS {
        return;
    }
    let mut narrow = [0; MOST_CELLS];
    narrow.iter_mut().zip(&*cells).for_each(|(narrow, &digits)| *narrow = digits as u16);
    let open = |narrow: &[u16]| {
        narrow.iter().map(|&digits| u16::from(digits & digits.wrapping_sub(1) != 0)).sum::<u16>()
    };
    let (hidden, mut before) = (u16x8::splat(if hidden { !0 } else { 0 }), u16::MAX);
    loop {
        needs.abreast().for_each(|houses| revise(houses, &mut narrow, hidden));
        let now = open(&narrow[..cells.len()]);
        if now == 0 || usize::from(before - now) * FEW_FILLED < cells.len() {
            break;
        }
        before = now;
    }
    cells.iter_mut().zip(narrow).for_each(|(digits, narrow)| *digits = narrow.into());
}

/// Applies the singles of eight houses, given as their first cells, their second cells and so on.
#[inline(always)]
fn revise(houses: &[[u8; 8]], cells: &mut [u16; MOST_CELLS], hidden: u16x8) {
    let (zero, mut read) = (u16x8::ZERO, [u16x8::ZERO; MOST_DIGITS]);
    let is_last = |digits: u16x8| (digits & (digits - u16x8::splat(1))).simd_eq(zero);
    let (mut once, mut twice, mut placed) = (zero, zero, zero);
    for (digits, abreast) in read.iter_mut().zip(houses) {
        *digits = u16x8::new(abreast.map(|cell| cells[usize::from(cell)]));
        twice |= once & *digits;
        once |= *digits;
        placed |= is_last(*digits) & *digits;
    }
    let lone = once & !twice & hidden;
    for (digits, abreast) in read.into_iter().zip(houses) {
        let left = digits & (!placed | is_last(digits));
        let kept = left & (lone | (left & lone).simd_eq(zero));
        abreast.iter().zip(kept.to_array()).for_each(|(&cell, kept)| cells[usize::from(cell)] &= kept);
    }
}
