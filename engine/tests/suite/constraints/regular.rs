use arcwise::constraints::Regular;
use arcwise::testing::Consistency;
use arcwise::{IntSet, IntVar, Model};

use super::seeded::{Dice, sharp, solution_count};

fn accepts(word: &[i64], state: usize, transitions: &[(usize, i64, usize)], accepting: &[usize]) -> bool {
    let Some((&first, rest)) = word.split_first() else { return accepting.contains(&state) };
    transitions.iter().any(|&(from, value, to)| {
        (from, value) == (state, first) && accepts(rest, to, transitions, accepting)
    })
}

#[test]
fn random_automata_are_domain_consistent() {
    let far = IntSet::from([IntVar::MIN, 0, 70, IntVar::MAX]);
    let small = IntSet::from(-1..=1);
    let cases =
        [(0, 2, 3, &small), (1, 2, 3, &small), (5, 4, 10, &small), (6, 6, 16, &small), (4, 4, 12, &far)];
    let wide = (0..70).into();
    for seed in 0..4 {
        let mut dice = Dice::new(seed);
        let large = [(6, 150, 600, &small), (2, 5, 150, &wide)].into_iter().filter(|_| seed == 0);
        for (length, states, count, values) in cases.into_iter().chain(large) {
            let name = |dice: &mut Dice| dice.below(states) * (usize::MAX / states);
            let transitions: Vec<_> =
                (0..count).map(|_| (name(&mut dice), dice.pick(values), name(&mut dice))).collect();
            let (start, accepting) =
                (transitions[0].0, (0..states / 2).map(|_| name(&mut dice)).collect::<Vec<_>>());
            sharp(vec![values.clone(); length], Consistency::Domain)
                .seed(seed)
                .check(
                    |model, x| model.post(Regular::new(x, start, transitions.clone(), accepting.clone())),
                    |x| accepts(x, start, &transitions, &accepting),
                )
                .unwrap();
        }
    }
}

#[test]
fn a_long_word_over_huge_domains_is_counted() {
    // One run of 900 zeros among ones.
    let mut transitions: Vec<_> = (0..900).map(|state| (state, 0, state + 1)).collect();
    transitions.extend([(0, 1, 0), (900, 1, 900), (0, i64::MIN, 900)]);
    let mut model = Model::new();
    let vars = model.int_vars(1000, IntVar::MIN..=IntVar::MAX);
    model.post(Regular::new(vars, 0, transitions, [900]));
    assert_eq!(solution_count(&model), 101);
}
