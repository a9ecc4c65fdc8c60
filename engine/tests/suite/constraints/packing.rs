use arcwise::constraints::BinPacking;
use arcwise::testing::Consistency;
use arcwise::{IntVar, Model};

use super::seeded::{Dice, count_and_guesses, error, sharp, solution_count};

fn load_of(bin: i64, bins: &[i64], sizes: &[i64]) -> i64 {
    bins.iter().zip(sizes).filter(|(other, _)| **other == bin).map(|(_, size)| size).sum()
}

#[test]
fn loads_are_the_sums_of_the_sizes() {
    for (sizes, count) in
        [(&[][..], 0), (&[1], 0), (&[], 2), (&[0, 2], 1), (&[3, 0, 1, 2], 2), (&[2, 2, 3], 3)]
    {
        let n = sizes.len();
        let domains = vec![-1..=count; n].into_iter().chain(vec![-1..=5; count as usize]);
        let accepts = |x: &[i64]| {
            x[..n].iter().all(|bin| (0..count).contains(bin))
                && (0..count).all(|bin| load_of(bin, &x[..n], sizes) == x[n + bin as usize])
        };
        sharp(domains, Consistency::Forward)
            .check(|model, x| model.post(BinPacking::new(&x[..n], sizes, &x[n..])), accepts)
            .unwrap();
    }
}

#[test]
fn tight_packings_lose_no_solution_to_the_bound() {
    for seed in 0..12 {
        let mut dice = Dice::new(seed);
        let sizes = Vec::from_iter((0..6).map(|_| 2 + dice.below(6) as i64));
        let capacity = sizes.iter().sum::<i64>() / 3 + 1;
        let domains = vec![0..=2; 6].into_iter().chain(vec![capacity - 3..=capacity + 1; 2]);
        let post = |model: &mut Model, x: &[IntVar]| {
            let last = model.int_var(0..=capacity);
            model.post(BinPacking::new(&x[..6], &sizes, [x[6], x[7], last]));
        };
        let load = |bin, x: &[i64]| load_of(bin, &x[..6], &sizes);
        sharp(domains, Consistency::Checking)
            .rounds(15)
            .check(post, |x| [load(0, x), load(1, x)] == x[6..] && load(2, x) <= capacity)
            .unwrap();
    }
}

fn packing(sizes: &[i64], bins: usize, capacity: i64) -> Model {
    let mut model = Model::new();
    let (places, loads) = (model.int_vars(sizes.len(), 0..bins as i64), model.int_vars(bins, 0..=capacity));
    model.post(BinPacking::new(places, sizes, loads));
    model
}

#[test]
fn too_few_places_are_refuted_without_search() {
    let crates = Vec::from_iter((1..=36).map(|at| 34 + 7 * at % 12));
    assert_eq!(count_and_guesses(&packing(&crates, 15, 100)), (0, 0));
    assert!(packing(&crates, 18, 100).solver().unwrap().solve().unwrap().is_some());
}

#[test]
fn wasted_room_is_refuted_without_search() {
    // Nothing fits beside an item of 80, and the others weigh more than the five bins that are left.
    let sizes = [[80; 10], [25; 10], [26; 10]].concat();
    assert_eq!(count_and_guesses(&packing(&sizes, 15, 100)), (0, 0));
}

#[test]
fn bins_may_be_many_and_sizes_huge() {
    assert_eq!(solution_count(&packing(&[1 << 60, 1 << 60], 70, 1 << 60)), 70 * 69);
}

#[test]
fn mistakes_in_a_packing_are_named() {
    assert_eq!(error(&packing(&[1, -2], 2, 9)), "item 1 has the size -2; give it 0 or more");
    assert!(error(&packing(&[i64::MAX, 1], 2, 9)).contains("the sum of the sizes"));
    let mut model = Model::new();
    let (bins, loads) = (model.int_vars(2, 1..=2), model.int_vars(2, 0..=9));
    model.post(BinPacking::new(&bins, [1, 1], &loads));
    assert!(model.take_warnings()[0].message().starts_with("bins count from 0"));
    model.post(BinPacking::new(&bins, [1], &loads));
    assert_eq!(error(&model), "there are 2 items but 1 sizes; give as many of each");
}
