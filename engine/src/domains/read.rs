//! Reading domains through views.

use super::Domains;
use super::state::{Domain, Shape, range_mask};
use crate::variables::{Atom, IntVar};

impl Domains {
    #[inline]
    fn domain(&self, var: IntVar) -> &Domain {
        &self.vars[var.index()]
    }

    /// The smallest value of `var`.
    #[inline]
    pub fn min(&self, var: IntVar) -> i64 {
        self.domain(var).state.bounds[var.side()] + var.offset
    }

    /// The largest value of `var`.
    #[inline]
    pub fn max(&self, var: IntVar) -> i64 {
        var.offset - self.domain(var).state.bounds[var.side() ^ 1]
    }

    /// Whether `var` has one value left.
    #[inline]
    pub fn is_fixed(&self, var: IntVar) -> bool {
        self.domain(var).state.is_fixed()
    }

    /// The value of `var`, if it has only one left.
    #[inline]
    pub fn value(&self, var: IntVar) -> Option<i64> {
        self.is_fixed(var).then(|| self.min(var))
    }

    /// The number of values of `var`.
    #[inline]
    pub fn size(&self, var: IntVar) -> u64 {
        let domain = self.domain(var);
        domain.size_in(&domain.state)
    }

    /// The number of values of `var` up to `max`, which lies between its bounds.
    pub(crate) fn count_up_to(&self, var: IntVar, max: i64) -> u64 {
        let (domain, from, to) = (self.domain(var), var.to_raw(self.min(var)), var.to_raw(max));
        let (low, high) = (from.min(to), from.max(to));
        match domain.shape {
            Shape::Word => (domain.state.bits & range_mask(domain.base, low, high)).count_ones().into(),
            _ => self.members_within(domain, low, high),
        }
    }

    /// Whether `var` can take `value`.
    #[inline]
    pub fn contains(&self, var: IntVar, value: i64) -> bool {
        let (domain, value) = (self.domain(var), var.to_raw(value));
        domain.state.spans(value) && !self.lacks(domain, value)
    }

    /// Whether `value`, which lies between the bounds, is missing.
    #[inline]
    pub(super) fn lacks(&self, domain: &Domain, value: i64) -> bool {
        if domain.shape == Shape::Word {
            domain.word_lacks(&domain.state, value)
        } else {
            self.is_hole(domain, value)
        }
    }

    /// Whether `atom` holds for every value of its variable.
    #[inline]
    pub fn is_true(&self, atom: Atom) -> bool {
        let domain = &self.vars[atom.index()];
        domain.state.entails(atom, |value| self.lacks(domain, value))
    }

    /// Whether `atom` holds for no value of its variable.
    #[inline]
    pub fn is_false(&self, atom: Atom) -> bool {
        self.is_true(!atom)
    }

    /// 64 values at once: bit `i` is set if `var` can take `base + i`.
    #[inline]
    pub fn word(&self, var: IntVar, base: i64) -> u64 {
        match self.aligned_word(var, base) {
            Some(bits) => bits,
            None => self.shifted_word(var, base),
        }
    }

    /// The base from which [`word`](Self::word) is fastest, if any is.
    pub(crate) fn word_base(&self, var: IntVar) -> Option<i64> {
        let domain = self.domain(var);
        (var.side() == 0 && domain.shape == Shape::Word).then_some(domain.base + var.offset)
    }

    /// The inline word, if it is the one that starts at `base`: the common case.
    #[inline]
    pub(super) fn aligned_word(&self, var: IntVar, base: i64) -> Option<u64> {
        let domain = self.domain(var);
        (var.side() == 0 && domain.shape == Shape::Word && domain.base + var.offset == base)
            .then_some(domain.state.bits)
    }

    fn shifted_word(&self, var: IntVar, base: i64) -> u64 {
        let domain = self.domain(var);
        var.word_through(base, |from| {
            if domain.shape == Shape::Word {
                return domain.window(&domain.state, from);
            }
            match range_mask(from, domain.state.min(), domain.state.max()) {
                0 => 0,
                inside => inside & !self.hole_word(domain, from),
            }
        })
    }

    /// The smallest value of `var` that is at least `from`.
    ///
    /// Unlike [`values`](Self::values), this walks a domain while it is being narrowed.
    #[inline]
    pub fn next_value(&self, var: IntVar, from: i64) -> Option<i64> {
        if from > self.max(var) {
            return None;
        }
        let (domain, from) = (self.domain(var), from.max(self.min(var)));
        let raw = var.to_raw(from);
        Some(match (domain.shape, var.side()) {
            (Shape::Word, 0) => from + i64::from((domain.state.bits >> (raw - domain.base)).trailing_zeros()),
            (Shape::Word, _) => {
                from + i64::from((domain.state.bits << (63 - (raw - domain.base))).leading_zeros())
            }
            (_, side) => var.show(self.skip_holes(domain, raw, side)),
        })
    }

    /// The values of `var`, in ascending order.
    #[inline]
    pub fn values(&self, var: IntVar) -> impl Iterator<Item = i64> + '_ {
        let mut base = self.min(var);
        let mut bits = self.word(var, base);
        std::iter::from_fn(move || {
            if bits == 0 {
                base = self.next_value(var, base + 64)?;
                bits = self.word(var, base);
            }
            let value = base + i64::from(bits.trailing_zeros());
            bits &= bits - 1;
            Some(value)
        })
    }
}

impl IntVar {
    /// This view's word from `base`, given a way to read words of the underlying variable.
    #[inline]
    pub(crate) fn word_through(self, base: i64, raw_word: impl FnOnce(i64) -> u64) -> u64 {
        let raw = self.to_raw(base);
        if self.side() == 0 { raw_word(raw) } else { raw_word(raw.saturating_sub(63)).reverse_bits() }
    }
}
