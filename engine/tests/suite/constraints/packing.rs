use arcwise::constraints::{BinPacking, Rectangles};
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

/// Whether no two of the rectangles, as x, y, width and height, overlap.
fn are_apart(all: &[[i64; 4]], strict: bool) -> bool {
    let passes =
        |a: [i64; 4], b: [i64; 4]| a[0] + a[2] <= b[0] || a[1] + a[3] <= b[1] || !strict && a[2] * a[3] == 0;
    (0..all.len()).all(|i| (0..i).all(|j| passes(all[i], all[j]) || passes(all[j], all[i])))
}

/// Posts `all` and `extra` lines that touch nothing. Enough of those leave the pairs without Booleans.
fn post_layout(
    model: &mut Model,
    mut all: Vec<[IntVar; 4]>,
    extra: usize,
    finish: impl Fn(Rectangles, usize) -> Rectangles,
) {
    all.extend(vec![[-9, 0, 0, 1].map(|number| model.constant(number)); extra]);
    let list = |at: usize| all.iter().map(move |rectangle| rectangle[at]);
    model.post(finish(Rectangles::new(list(0), list(1), list(2), list(3)), all.len()));
}

#[test]
fn rectangles_of_fixed_sizes_do_not_overlap() {
    let sizes = [(2, 1), (1, 3), (2, 2)];
    for extra in [0, 70] {
        let post = |model: &mut Model, x: &[IntVar]| {
            let all = x
                .chunks(2)
                .zip(sizes)
                .map(|(at, (w, h))| [at[0], at[1], model.constant(w), model.constant(h)]);
            let all = all.collect();
            post_layout(model, all, extra, |rectangles, _| rectangles.strict());
        };
        let all = |x: &[i64]| Vec::from_iter(x.chunks(2).zip(sizes).map(|(at, (w, h))| [at[0], at[1], w, h]));
        sharp(vec![0..=3; 6], Consistency::Checking)
            .rounds(40)
            .check(post, |x| are_apart(&all(x), true))
            .unwrap();
    }
}

#[test]
fn sizes_may_vary_and_be_zero() {
    for (strict, extra) in [(false, 0), (true, 0), (true, 70)] {
        let post = |model: &mut Model, x: &[IntVar]| {
            let finish = |rectangles: Rectangles, _| if strict { rectangles.strict() } else { rectangles };
            post_layout(model, x.as_chunks().0.to_vec(), extra, finish);
        };
        let accepts = |x: &[i64]| x[2] >= 0 && are_apart(x.as_chunks().0, strict);
        let post = |model: &mut Model, x: &[IntVar]| match model.bounds(x[2]) {
            // A width that can only be negative is refused.
            Ok((_, ..0)) => model.post(x[2].at_least(0)),
            _ => post(model, x),
        };
        sharp([0..=2, 0..=1, -1..=2, 0..=2, 0..=2, 0..=2, 0..=2, 1..=2], Consistency::Checking)
            .rounds(40)
            .check(post, accepts)
            .unwrap();
    }
}

#[test]
fn absent_rectangles_are_in_no_way() {
    for extra in [0, 70] {
        let post = |model: &mut Model, x: &[IntVar]| {
            let [one, two] = [1, 2].map(|number| model.constant(number));
            let all = vec![[x[2], x[3], two, x[4]], [x[5], x[6], two, two], [x[7], one, one, two]];
            let present = |len| (0..len).map(|at| if at < 2 { x[at].at_least(1) } else { one.is(1) });
            post_layout(model, all, extra, |rectangles, len| rectangles.strict().optional(present(len)));
        };
        let accepts = |x: &[i64]| {
            let all = [(x[0], [x[2], x[3], 2, x[4]]), (x[1], [x[5], x[6], 2, 2]), (1, [x[7], 1, 1, 2])];
            are_apart(&Vec::from_iter(all.into_iter().filter(|one| one.0 >= 1).map(|one| one.1)), true)
        };
        sharp([0..=1, 0..=2, 0..=2, 0..=2, 0..=2, 0..=2, 0..=2, 0..=2], Consistency::Checking)
            .rounds(40)
            .check(post, accepts)
            .unwrap();
    }
}

fn tiles(count: usize, side: i64) -> (Model, Vec<IntVar>, Vec<IntVar>) {
    let mut model = Model::new();
    let (xs, ys) = (model.int_vars(count, 0..side), model.int_vars(count, 0..side));
    model.post(Rectangles::new(&xs, &ys, vec![1; count], vec![1; count]));
    (model, xs, ys)
}

#[test]
fn tiles_fill_a_floor_and_no_more() {
    assert_eq!(solution_count(&tiles(4, 2).0), 24);
    assert_eq!(count_and_guesses(&tiles(122, 11).0), (0, 0));
    let (model, xs, ys) = tiles(115, 11);
    let found = model.solver().unwrap().solve().unwrap().unwrap();
    assert!(are_apart(&Vec::from_iter(xs.iter().zip(ys).map(|(&x, y)| [found[x], found[y], 1, 1])), true));
}

#[test]
fn mistakes_in_a_layout_are_named() {
    for (rectangles, message) in [
        (
            Rectangles::new([0, 1], [0, 1], [1, 1], [1, -1]),
            "rectangle 1 has a negative height; give it 0 or more",
        ),
        (Rectangles::new([0, 1], [0, 1], [1], [1, 1]), "there are 2 xs but 1 widths; give as many of each"),
    ] {
        let mut model = Model::new();
        model.post(rectangles);
        assert_eq!(error(&model), message);
    }
}
