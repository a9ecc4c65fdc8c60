use crate::constraints::toolkit::{
    MAX_EAGER, MAX_HOLED, Rest, blame_as_is, blame_exceeds, flag, is_assumed, ones,
};
use crate::{Conflict, DeadEnd, Domains, Event, IntSet, IntVar, Propagator, Setup, Status, Trailed};

/// The flags that the index and the value share with two places of the array.
const INDEX: u64 = 1 << 62;
const VALUE: u64 = 1 << 63;

#[derive(Clone)]
pub(super) struct VariableElement {
    index: IntVar,
    places: IntSet,
    array: Vec<IntVar>,
    value: IntVar,
    /// The elements that the index can point to.
    live: Vec<IntVar>,
    /// Only for a huge array: its rest, and the sizes of the index and the value before the last run.
    rest: Rest,
    sizes: Trailed<u64>,
}

/// Whether `x` and `y` have a value in common.
#[inline]
fn overlap(domains: &Domains, x: IntVar, y: IntVar) -> bool {
    let mut from = domains.min(x).max(domains.min(y));
    let to = domains.max(x).min(domains.max(y));
    while from <= to {
        if domains.word(x, from) & domains.word(y, from) != 0 {
            return true;
        }
        let next = |var| domains.next_value(var, from + 64).unwrap_or(i64::MAX);
        from = if to - from < 64 { break } else { next(x).max(next(y)) };
    }
    false
}

/// Removes from `var` the values that none of `sources` has.
#[inline]
fn confine(domains: &mut Domains, var: IntVar, sources: &[IntVar]) -> Result<(), Conflict> {
    if domains.max(var) - domains.min(var) >= 64 {
        for (var, sign) in [(var, 1), (-var, -1)] {
            let least = |&source: &IntVar| if sign == 1 { domains.min(source) } else { -domains.max(source) };
            let min = domains.min(var);
            let reached =
                sources.iter().map(least).try_fold(i64::MAX, |low, own| (own > min).then_some(low.min(own)));
            domains.set_min(var, reached.unwrap_or(min))?;
        }
        if domains.size(var) > MAX_HOLED {
            return Ok(());
        }
    }
    let mut next = Some(domains.min(var));
    while let Some(base) = next {
        let uncovered =
            |word: u64, &source: &IntVar| Some(word & !domains.word(source, base)).filter(|&word| word != 0);
        if let Some(word) = sources.iter().try_fold(domains.word(var, base), uncovered) {
            domains.remove_word(var, base, word)?;
        }
        next = domains.next_value(var, base + 64);
    }
    Ok(())
}

/// Blames that `known` and `other` have no value in common.
fn blame_apart(dead_end: &mut DeadEnd<'_>, known: IntVar, other: IntVar) {
    let fixed = [(known, other), (other, known)].map(|(x, y)| Some((x, dead_end.value(x)?, y)));
    let order =
        [(known, other), (other, known)].into_iter().find(|&(x, y)| dead_end.min(x) > dead_end.max(y));
    match (fixed, order) {
        ([Some((x, value, y)), _], _) | ([_, Some((x, value, y))], None) => {
            dead_end.blame(x.is(value));
            dead_end.blame(y.is_not(value));
        }
        (_, Some((above, below))) => blame_exceeds(dead_end, above, 0, below),
        _ => [known, other].into_iter().for_each(|var| blame_as_is(dead_end, var)),
    }
}

impl VariableElement {
    pub fn new(index: IntVar, places: IntSet, array: Vec<IntVar>, value: IntVar) -> Self {
        Self {
            index,
            places,
            array,
            value,
            live: Vec::new(),
            rest: Rest::default(),
            sizes: Trailed::default(),
        }
    }

    /// The flags to run with, unless a huge array alone has changed and it is too soon to look.
    #[inline]
    fn due_flags(&self, domains: &mut Domains) -> Option<u64> {
        if self.array.len() <= MAX_EAGER {
            return Some(domains.flags());
        }
        let live = domains.size(self.index);
        let sizes = live + domains.size(self.value);
        if sizes != domains.get(self.sizes) {
            domains.set(self.sizes, sizes);
        } else if self.rest.goes_on(domains, live as usize) {
            return None;
        }
        Some(if self.rest.end(domains) { u64::MAX } else { domains.flags() })
    }

    fn equate(&self, domains: &mut Domains, chosen: IntVar) -> Result<Status, Conflict> {
        for (from, to) in [(chosen, self.value), (self.value, chosen)] {
            if let Some(value) = domains.value(from) {
                domains.fix(to, value)?;
                return Ok(Status::Entailed);
            }
        }
        confine(domains, self.value, &[chosen])?;
        confine(domains, chosen, &[self.value])?;
        let shape = |var| (domains.min(var), domains.max(var), domains.size(var));
        Ok(if shape(chosen) == shape(self.value) { Status::Fixpoint } else { Status::Unfinished })
    }
}

impl Propagator for VariableElement {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        setup.name("Element (variables)");
        if self.array.len() > MAX_EAGER {
            (self.rest, self.sizes) = (Rest::new(setup), setup.trailed(0));
        }
        setup.restrict(self.index, &self.places);
        setup.watch_flagged(self.index, Event::Domain, INDEX);
        setup.watch_flagged(self.value, Event::Domain, VALUE);
        for place in self.places.iter().map(|place| place as usize) {
            setup.watch_flagged(self.array[place], Event::Domain, flag(place));
        }
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<Status, Conflict> {
        let Some(flags) = self.due_flags(domains) else { return Ok(Status::Fixpoint) };
        let (index, value) = (self.index, self.value);
        if !domains.is_fixed(index) {
            let suspects = if flags & VALUE != 0 { u64::MAX } else { flags };
            let bases = (domains.min(index) & !63..=domains.max(index)).step_by(64);
            if flags & (INDEX | VALUE) == 0
                && bases.clone().all(|base| domains.word(index, base) & flags == 0)
            {
                return Ok(Status::Fixpoint);
            }
            self.live.clear();
            for base in bases {
                let mut lost = 0;
                for bit in ones(domains.word(index, base)) {
                    let element = self.array[base as usize + bit];
                    if suspects & flag(bit) == 0 || overlap(domains, element, value) {
                        self.live.push(element);
                    } else {
                        lost |= flag(bit);
                    }
                }
                domains.remove_word(index, base, lost)?;
            }
        }
        if let Some(place) = domains.value(index) {
            return self.equate(domains, self.array[place as usize]);
        }
        if !domains.is_fixed(value) {
            confine(domains, value, &self.live)?;
        }
        Ok(Status::Fixpoint)
    }

    /// Each element that the index can point to has no value in common with `value`.
    fn explain(&mut self, dead_end: &mut DeadEnd<'_>) {
        blame_as_is(dead_end, self.index);
        let mut from = 0;
        while let Some(place) = dead_end.next_value(self.index, from) {
            let element = self.array[place as usize];
            if is_assumed(dead_end, element) {
                blame_apart(dead_end, element, self.value);
            } else {
                blame_apart(dead_end, self.value, element);
            }
            from = place + 1;
        }
    }
}
