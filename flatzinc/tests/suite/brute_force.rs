//! Random models against brute force. Their arguments repeat variables, mix in constants, and are
//! at times negative, zero or empty.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;

use crate::oracle::{FUNCTIONS, GLOBALS, Meaning, STATEMENTS};
use crate::run::run;

const INTEGERS: usize = 4;
const BOOLEANS: usize = 3;
const SMALL: &[i64] = &[-3, -2, -1, 0, 0, 1, 1, 2, 2, 3, 4];
const LIMIT: i64 = (1 << 62) - 1;
/// Sums and products of these pass 32 and 64 bits.
const HUGE: &[i64] =
    &[-LIMIT, -(1 << 61), -(1 << 31), -1, 0, 1, 2, 1 << 30, 1 << 31, 1 << 32, 1 << 61, LIMIT];

#[derive(Clone, Copy)]
enum Item {
    Variable(usize),
    Integer(i64),
    Boolean(bool),
}

/// The items, and the brackets around them.
struct Argument(Vec<Item>, [&'static str; 2]);

struct Call {
    meaning: &'static Meaning,
    suffix: &'static str,
    annotation: &'static str,
    arguments: Vec<Argument>,
}

struct Case {
    rng: Rng,
    pool: &'static [i64],
    domains: Vec<BTreeSet<i64>>,
    /// Whether the integers are declared with no bounds, and given them by constraints.
    unbounded: bool,
    calls: Vec<Call>,
}

impl Case {
    fn new(seed: u64, pool: &'static [i64]) -> Self {
        let mut case = Self {
            rng: Rng::with_seed(seed),
            pool,
            domains: Vec::new(),
            unbounded: false,
            calls: Vec::new(),
        };
        for _ in 0..INTEGERS {
            let size = case.pick(&[2, 3, 6, 8]);
            let domain = (0..size).map(|_| case.pick(pool)).collect();
            case.domains.push(domain);
        }
        case.domains.extend(vec![BTreeSet::from([0, 1]); BOOLEANS]);
        case
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn item(&mut self, kind: char) -> Item {
        match kind {
            'i' | 'I' | 'J' | 'N' if self.rng.u8(..4) > 0 => Item::Variable(self.rng.usize(..INTEGERS)),
            'b' | 'B' | 'K' if self.rng.u8(..8) > 0 => Item::Variable(INTEGERS + self.rng.usize(..BOOLEANS)),
            'b' | 'B' | 'K' | 'F' | 'f' => Item::Boolean(self.rng.bool()),
            'W' => Item::Integer(self.rng.i64(0..=3)),
            _ => Item::Integer(self.pick(self.pool)),
        }
    }

    fn add(&mut self, meaning: &'static Meaning, suffix: &'static str) {
        let length = self.pick(&[0, 1, 2, 2, 3, 3, 4]).max(meaning.kinds.contains('N').into());
        let mut arguments = Vec::new();
        for kind in meaning.kinds.chars().chain((!suffix.is_empty()).then_some('b')) {
            let (count, brackets) = match kind {
                'a' => {
                    arguments.extend(self.automaton());
                    continue;
                }
                'D' => {
                    let mut values = Vec::from_iter(BTreeSet::from([(); 3].map(|()| self.pick(self.pool))));
                    self.rng.shuffle(&mut values);
                    arguments.push(Argument(values.into_iter().map(Item::Integer).collect(), ["[", "]"]));
                    continue;
                }
                'i' | 'b' | 'c' | 'f' => (1, ["", ""]),
                's' => (self.rng.usize(..6), ["{", "}"]),
                'J' | 'K' => (self.rng.usize(..4), ["[", "]"]),
                'T' => (length * self.rng.usize(..20), ["[", "]"]),
                _ => (length, ["[", "]"]),
            };
            arguments.push(Argument((0..count).map(|_| self.item(kind)).collect(), brackets));
        }
        let annotation = self.pick(&["", "", " :: domain", " :: bounds", " :: value_propagation"]);
        self.calls.push(Call { meaning, suffix, annotation, arguments });
    }

    fn automaton(&mut self) -> [Argument; 4] {
        let letters: BTreeSet<_> = (0..6).map(|_| self.pick(self.pool)).collect();
        let targets = (0..3 * letters.len()).map(|_| Item::Integer(self.rng.i64(0..=3))).collect();
        [
            Argument(letters.into_iter().map(Item::Integer).collect(), ["{", "}"]),
            Argument(targets, ["[", "]"]),
            Argument(vec![Item::Integer(self.rng.i64(1..=3))], ["", ""]),
            Argument((0..2).map(|_| Item::Integer(self.rng.i64(1..=3))).collect(), ["{", "}"]),
        ]
    }

    /// A few constraints, mostly of the kinds that presolving absorbs.
    fn mixed(mut self) -> Self {
        for _ in 0..self.rng.usize(2..=5) {
            let (meanings, suffix) = match self.rng.u8(..12) {
                0 => (GLOBALS, ""),
                1 | 2 => (FUNCTIONS, ""),
                3 => (STATEMENTS, ""),
                4 | 5 => (STATEMENTS, "_imp"),
                6 | 7 => (&STATEMENTS[..4], "_reif"),
                _ => (STATEMENTS, "_reif"),
            };
            let meaning = &meanings[self.rng.usize(..meanings.len())];
            self.add(meaning, suffix);
        }
        self
    }

    fn text(&self, shown: &[usize], solve: &str) -> String {
        let (mut text, mut bounds) = (String::new(), String::new());
        for (var, domain) in self.domains.iter().enumerate() {
            let output = if shown.contains(&var) { " :: output_var" } else { "" };
            if var >= INTEGERS {
                writeln!(text, "var bool: v{var}{output};").unwrap();
            } else if self.unbounded {
                writeln!(text, "var int: v{var}{output};").unwrap();
                writeln!(bounds, "constraint set_in(v{var}, {domain:?});").unwrap();
            } else {
                writeln!(text, "var {domain:?}: v{var}{output};").unwrap();
            }
        }
        for Call { meaning, suffix, annotation, arguments } in &self.calls {
            let show = |item: &Item| match item {
                Item::Variable(var) => format!("v{var}"),
                Item::Integer(value) => value.to_string(),
                Item::Boolean(value) => value.to_string(),
            };
            let arguments = arguments.iter().map(|Argument(items, [open, close])| {
                format!("{open}{}{close}", items.iter().map(show).collect::<Vec<_>>().join(","))
            });
            let arguments = arguments.collect::<Vec<_>>().join(", ");
            writeln!(text, "constraint {}{suffix}({arguments}){annotation};", meaning.name).unwrap();
        }
        format!("{text}{bounds}solve {solve};\n")
    }

    fn solutions(&self) -> Vec<Vec<i64>> {
        let mut rows = self.domains.iter().fold(vec![Vec::new()], |rows, domain| {
            rows.iter()
                .flat_map(|row| domain.iter().map(move |&value| [row, &[value][..]].concat()))
                .collect()
        });
        rows.retain(|row| self.calls.iter().all(|call| call.holds(row)));
        rows
    }

    /// Checks the listing of the variables `shown`, and returns its length.
    fn check_listing(&self, shown: &[usize], flags: &str) -> usize {
        let right: BTreeSet<Vec<_>> =
            self.solutions().iter().map(|row| shown.iter().map(|&var| row[var]).collect()).collect();
        let text = self.text(shown, "satisfy");
        let result = run(&text, &format!("-a {flags}"));
        let mut found = result.solutions();
        found.sort();
        assert!(result.is_complete(), "{flags}\n{text}{}", result.err);
        assert!(found.iter().eq(&right), "{flags}\n{text}{} solutions, not {}", found.len(), right.len());
        found.len()
    }
}

impl Call {
    fn holds(&self, row: &[i64]) -> bool {
        let value = |item: &Item| match *item {
            Item::Variable(var) => row[var].into(),
            Item::Integer(value) => value.into(),
            Item::Boolean(value) => value.into(),
        };
        let values: Vec<Vec<i128>> =
            self.arguments.iter().map(|argument| argument.0.iter().map(value).collect()).collect();
        let (holds, last) = ((self.meaning.holds)(&values), &values[values.len() - 1]);
        match self.suffix {
            "_reif" => holds == (last[0] == 1),
            "_imp" => holds || last[0] == 0,
            _ => holds,
        }
    }
}

const ALL: [usize; INTEGERS + BOOLEANS] = [0, 1, 2, 3, 4, 5, 6];
const MODES: [&str; 7] = [
    "",
    "--inference mac",
    "--inference backtrack",
    "--inference forward-checking",
    "--inference probing",
    "-f",
    "-p 2",
];

fn mode(seed: u64) -> &'static str {
    MODES[seed as usize % MODES.len()]
}

/// `ARCWISE_CASES=10` in the environment tries ten times as many.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("ARCWISE_CASES").map_or(1, |factor| factor.parse().unwrap())
}

fn check_each(meanings: &'static [Meaning], suffixes: &[&'static str], pool: &'static [i64], cases: u64) {
    for (place, meaning) in (0..).zip(meanings) {
        let mut solutions = 0;
        for seed in seeds(cases) {
            let draw = |attempt: u64| {
                let mut case = Case::new(seed << 16 | attempt << 8 | place, pool);
                case.add(meaning, suffixes[seed as usize % suffixes.len()]);
                case
            };
            // Most draws of some constraints have no solution, so every other case looks for one that has.
            let mut draws = (0..seed % 2 * 20).map(draw);
            let case = draws.find(|case| !case.solutions().is_empty()).unwrap_or_else(|| draw(0));
            solutions += case.check_listing(&ALL, mode(seed));
        }
        assert!(solutions > 0, "no case of {} has a solution", meaning.name);
    }
}

#[test]
fn statements_hold_plain_reified_and_half_reified() {
    check_each(STATEMENTS, &["", "_reif", "_imp"], SMALL, 15);
}

#[test]
fn functions_hold() {
    check_each(FUNCTIONS, &[""], SMALL, 15);
}

#[test]
fn globals_hold() {
    check_each(GLOBALS, &[""], SMALL, 40);
}

#[test]
fn values_past_32_and_64_bits_do_not_overflow() {
    check_each(&STATEMENTS[..10], &["", "_reif", "_imp"], HUGE, 15);
    check_each(FUNCTIONS, &[""], HUGE, 15);
    check_each(GLOBALS, &[""], HUGE, 15);
}

#[test]
fn presolving_keeps_the_solutions_of_mixed_models() {
    let solutions = seeds(400).map(|seed| Case::new(seed, SMALL).mixed().check_listing(&ALL, mode(seed)));
    assert!(solutions.filter(|&count| count > 0).count() > 150);
}

#[test]
fn counts_in_one_array_keep_their_meaning() {
    let count = GLOBALS.iter().find(|meaning| meaning.name == "arcwise_count").unwrap();
    let solutions = seeds(100).map(|seed| {
        let mut case = Case::new(seed, &[0, 1, 2, 3]);
        for call in 0..4 {
            case.add(count, "");
            let arguments = &mut case.calls[call].arguments;
            arguments[0].0 = (0..INTEGERS).map(Item::Variable).collect();
            if call > 0 {
                arguments[1].0 = vec![Item::Integer(case.rng.i64(0..4))];
            }
        }
        case.check_listing(&ALL, mode(seed))
    });
    assert!(solutions.filter(|&count| count > 0).count() > 10);
}

#[test]
fn inferred_bounds_lose_no_solution() {
    for seed in seeds(200) {
        let case = Case { unbounded: true, ..Case::new(seed, if seed % 4 == 0 { HUGE } else { SMALL }) };
        case.mixed().check_listing(&ALL, mode(seed));
    }
}

#[test]
fn hidden_variables_cause_no_duplicates() {
    for seed in seeds(150) {
        let mut case = Case::new(seed, SMALL).mixed();
        let shown: Vec<_> = ALL.into_iter().filter(|_| case.rng.u8(..3) == 0).collect();
        case.check_listing(&shown, mode(seed));
    }
}

#[test]
fn each_solution_improves_up_to_the_optimum() {
    for seed in seeds(150) {
        let case = Case { unbounded: seed % 3 == 0, ..Case::new(seed, SMALL) }.mixed();
        let (goal, sign) = if seed % 2 == 0 { ("minimize", 1) } else { ("maximize", -1) };
        let (var, right) = (seed as usize % 5, case.solutions());
        let text = case.text(&ALL, &format!("{goal} v{var}"));
        let result = run(&text, &format!("-i {}", mode(seed)));
        let found = result.solutions();
        assert!(result.is_complete() && found.iter().all(|row| right.contains(row)), "{text}{result:?}");
        assert!(found.is_sorted_by(|a, b| sign * a[var] > sign * b[var]), "{text}{result:?}");
        let cost = |row: &Vec<i64>| sign * row[var];
        assert_eq!(found.last().map(cost), right.iter().map(cost).min(), "{text}");
    }
}
