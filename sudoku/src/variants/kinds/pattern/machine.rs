//! Finite automata over digits, from a regular expression or from the packed form of the Interactive Sudoku Solver.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind};

use crate::variants::VariantError;

const MAX_STATES: usize = 4096;
const MAX_MOVES: usize = 50_000;

/// It starts in state 0.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Machine {
    /// From a state, by any of the numbers whose bits are set, to a state.
    pub moves: Vec<(usize, u64, usize)>,
    pub accepting: Vec<usize>,
}

fn too_large() -> VariantError {
    VariantError::new(format!("it needs more than {MAX_STATES} states or {MAX_MOVES} moves"))
}

impl Machine {
    pub fn accepts(&self, word: impl Iterator<Item = i64>) -> bool {
        let reached = word.fold(vec![0], |states, number| {
            let moves = self.moves.iter().filter(|(from, numbers, _)| {
                numbers >> number & 1 == 1 && states.binary_search(from).is_ok()
            });
            let mut next: Vec<_> = moves.map(|&(.., to)| to).collect();
            next.sort_unstable();
            next.dedup();
            next
        });
        self.accepting.iter().any(|state| reached.contains(state))
    }

    pub fn of_regex(pattern: &str) -> Result<Self, VariantError> {
        if let Some(symbol) = pattern
            .chars()
            .find(|&symbol| !symbol.is_ascii_alphanumeric() && !"()|.[]^-*+?{},".contains(symbol))
        {
            return Err(VariantError::new(format!("'{}' means nothing in a pattern", symbol.escape_debug())));
        }
        // After another quantifier, `?` would only make that one lazy.
        let plain = pattern.to_ascii_lowercase().replace('?', "{0,1}");
        let hir =
            ParserBuilder::new().unicode(false).utf8(false).nest_limit(64).build().parse(&plain).map_err(
                |error| {
                    let cause = error.to_string();
                    VariantError::new(format!(
                        "its pattern is faulty: {}",
                        cause.rsplit("error: ").next().unwrap_or(&cause)
                    ))
                },
            )?;
        let mut machine = Self::default();
        let mut builder = Builder { machine: &mut machine, states: 1, steps: 0 };
        machine.accepting = builder.follow(&hir, vec![0])?;
        Ok(machine)
    }

    /// Its symbols count from `lowest`.
    pub fn unpack(bytes: &[u8], lowest: i64) -> Result<Self, VariantError> {
        let mut bits =
            bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| usize::from(byte >> bit & 1)));
        let mut read =
            |width: usize| (0..width).try_fold(0_usize, |all, _| Some(all.checked_mul(2)? | bits.next()?));
        let mut unpack = || {
            let (is_packed, state_bits, symbols) =
                ([false, true].get(read(2)?).copied()?, read(4)? + 1, read(4)? + 1);
            let (starts, accepting) = (read(state_bits)?, read(state_bits)?);
            let are_starts_accepting = read(starts)?;
            let list_bits = if is_packed { symbols } else { read(4)? };
            // State 0 is ours, and stands for all the starts.
            let mut machine =
                Self { moves: Vec::new(), accepting: (starts + 1..=starts + accepting).collect() };
            machine.accepting.extend(
                (0..starts.min(64))
                    .filter(|start| are_starts_accepting >> start & 1 == 1)
                    .map(|start| start + 1),
            );
            let symbol_bits = (symbols - 1).max(1).ilog2() as usize + 1;
            for from in (1..).take_while(|_| list_bits > 0) {
                let Some(list) = read(list_bits) else { break };
                for at in
                    (0..if is_packed { symbols } else { list }).filter(|at| !is_packed || list >> at & 1 == 1)
                {
                    let symbol = if is_packed { at } else { read(symbol_bits)? };
                    let (numbers, to) = (1 << (symbol as i64 + lowest), read(state_bits)? + 1);
                    machine.moves.push((from, numbers, to));
                    machine.moves.extend((from <= starts).then_some((0, numbers, to)));
                }
            }
            Some(machine)
        };
        let machine = unpack().ok_or_else(|| VariantError::new("its state machine is damaged"))?;
        if machine.moves.len() > MAX_MOVES { Err(too_large()) } else { Ok(machine) }
    }
}

/// Makes a state for each digit of the pattern, and so needs no moves on nothing.
struct Builder<'a> {
    machine: &'a mut Machine,
    states: usize,
    steps: usize,
}

impl Builder<'_> {
    /// The states in which a match of `hir` can end, if it begins in one of `from`.
    fn follow(&mut self, hir: &Hir, from: Vec<usize>) -> Result<Vec<usize>, VariantError> {
        self.steps += from.len() + 1;
        if self.states > MAX_STATES || self.machine.moves.len() > MAX_MOVES || self.steps > 16 * MAX_MOVES {
            return Err(too_large());
        }
        let bit = |symbol: u8| {
            char::from(symbol)
                .to_digit(36)
                .filter(|_| !symbol.is_ascii_uppercase())
                .map_or(0, |number| 1_u64 << number)
        };
        let mut ends = match hir.kind() {
            HirKind::Empty => from,
            HirKind::Literal(symbols) => {
                symbols.0.iter().try_fold(from, |from, &symbol| match bit(symbol) {
                    0 => Err(VariantError::new(format!("'{}' is no digit", char::from(symbol)))),
                    number => Ok(self.step(&from, number)),
                })?
            }
            HirKind::Class(class) => {
                let bytes = match class {
                    Class::Bytes(bytes) => Some(bytes.clone()),
                    Class::Unicode(symbols) => symbols.to_byte_class(),
                };
                let symbols = bytes
                    .iter()
                    .flat_map(|bytes| bytes.ranges())
                    .flat_map(|range| range.start()..=range.end());
                // A class that has what is no digit was written by exclusion, and has the digit 36 too.
                self.step(
                    &from,
                    symbols.fold(0, |all, symbol| all | if symbol == b'!' { 1 << 36 } else { bit(symbol) }),
                )
            }
            HirKind::Look(_) => {
                return Err(VariantError::new("a pattern matches its whole line, and has no ^"));
            }
            HirKind::Capture(group) => self.follow(&group.sub, from)?,
            HirKind::Concat(parts) => parts.iter().try_fold(from, |from, part| self.follow(part, from))?,
            HirKind::Alternation(parts) => parts
                .iter()
                .map(|part| self.follow(part, from.clone()))
                .collect::<Result<Vec<_>, _>>()?
                .concat(),
            HirKind::Repetition(repeat) => {
                let mut ends = (0..repeat.min).try_fold(from, |from, _| self.follow(&repeat.sub, from))?;
                let Some(max) = repeat.max else { return self.repeat(&repeat.sub, ends) };
                let mut last = ends.clone();
                for _ in repeat.min..max {
                    last = self.follow(&repeat.sub, last)?;
                    ends.extend(&last);
                }
                ends
            }
        };
        ends.sort_unstable();
        ends.dedup();
        Ok(ends)
    }

    fn step(&mut self, from: &[usize], numbers: u64) -> Vec<usize> {
        self.machine.moves.extend(from.iter().map(|&from| (from, numbers, self.states)));
        self.states += 1;
        vec![self.states - 1]
    }

    /// Any number of matches: whatever can begin one can also follow one.
    fn repeat(&mut self, hir: &Hir, mut from: Vec<usize>) -> Result<Vec<usize>, VariantError> {
        let (first_move, first_state) = (self.machine.moves.len(), self.states);
        let mut ends = self.follow(hir, from.clone())?;
        ends.retain(|&end| end >= first_state);
        let openings: Vec<_> = self.machine.moves[first_move..]
            .iter()
            .filter(|own| Some(&own.0) == from.first())
            .copied()
            .collect();
        if openings.len() * ends.len() > MAX_MOVES {
            return Err(too_large());
        }
        self.machine.moves.extend(
            ends.iter().flat_map(|&end| openings.iter().map(move |&(_, numbers, to)| (end, numbers, to))),
        );
        from.extend(ends);
        Ok(from)
    }
}
