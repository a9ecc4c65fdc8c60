//! Problems that are large enough to need cuts, branching and many cores.

use arcwise::constraints::{AllDifferent, Circuit, Clause, Element, Routes};
use arcwise::{IntVar, LinearExpr, Model, Random, Search, Tactic};

use super::{ALL, check_minimum};

fn numbers(count: usize, most: u64, random: &mut Random) -> Vec<i64> {
    (0..count).map(|_| 1 + random.below(most) as i64).collect()
}

fn check(model: &Model, least: i64, seed: u64) {
    for tactics in [&[Tactic::Relaxation][..], &ALL] {
        check_minimum(model, Search::new().tactics(tactics.to_vec()), Some(least), (seed, tactics));
    }
    check_minimum(model, Search::new().threads(2), Some(least), seed);
}

/// The sum of the price of each variable's value.
fn priced(model: &mut Model, vars: &[IntVar], prices: &[Vec<i64>]) -> LinearExpr {
    let costs = model.int_vars(vars.len(), 0..=1 << 50);
    (0..vars.len()).for_each(|place| model.post(Element::new(vars[place], &prices[place], costs[place])));
    LinearExpr::sum(costs)
}

/// By the set of the nodes from 1 on that it visits, the shortest round trip from node 0.
fn round_trips(distances: &[Vec<i64>]) -> Vec<i64> {
    let others = distances.len() - 1;
    let mut ending_at = vec![vec![i64::MAX / 2; others]; 1 << others];
    for (set, last) in (1..1 << others)
        .flat_map(|set| (0..others).map(move |last| (set, last)))
        .filter(|(set, last)| set >> last & 1 == 1)
    {
        let rest = set ^ 1 << last;
        let ways = (0..others).map(|before| ending_at[rest][before] + distances[before + 1][last + 1]);
        ending_at[set][last] = if rest == 0 { distances[0][last + 1] } else { ways.min().unwrap() };
    }
    ending_at
        .iter()
        .map(|ends| (0..others).map(|last| ends[last] + distances[last + 1][0]).min().unwrap())
        .collect()
}

fn distances(count: usize, random: &mut Random) -> Vec<Vec<i64>> {
    let places: Vec<_> = (0..count).map(|_| numbers(2, 1000, random)).collect();
    let distance = |a: &[i64], b: &[i64]| ((a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2)).isqrt();
    places.iter().map(|a| places.iter().map(|b| distance(a, b)).collect()).collect()
}

/// Prices near 10¹³ leave floats few digits for the differences that matter.
#[test]
fn knapsacks_at_any_scale() {
    for seed in 0..18 {
        let (mut random, mut model, mut most) = (Random::new(seed), Model::new(), vec![vec![0; 61]; 61]);
        let (sizes, scale) =
            ([(); 2].map(|()| numbers(12, 12, &mut random)), [1, 1000, 1 << 38][seed as usize % 3]);
        let values: Vec<_> =
            (0..12).map(|item| scale * (sizes[0][item] + sizes[1][item]) + random.below(6) as i64).collect();
        let copies = model.int_vars(12, 0..=2);
        sizes.iter().for_each(|sizes| model.post(LinearExpr::weighted(sizes.clone(), &copies).le(60)));
        model.minimize(LinearExpr::weighted(values.iter().map(|value| -value), &copies));
        for item in (0..12).flat_map(|item| [item; 2]) {
            let (a, b) = (sizes[0][item] as usize, sizes[1][item] as usize);
            for (x, y) in (a..=60).rev().flat_map(|x| (b..=60).map(move |y| (x, y))) {
                most[x][y] = most[x][y].max(most[x - a][y - b] + values[item]);
            }
        }
        check(&model, -most[60][60], seed);
    }
}

pub(super) fn assignment(size: usize, seed: u64) -> (Model, Vec<IntVar>, Vec<Vec<i64>>) {
    let (mut random, mut model) = (Random::new(seed), Model::new());
    let prices: Vec<_> = (0..size).map(|_| numbers(size, 1000, &mut random)).collect();
    let jobs = model.int_vars(size, 0..size as i64);
    model.post(AllDifferent::new(&jobs));
    let cost = priced(&mut model, &jobs, &prices);
    model.minimize(cost);
    (model, jobs, prices)
}

#[test]
fn assignments() {
    for seed in 0..10 {
        let ((model, _, prices), mut least) = (assignment(14, seed), vec![0; 1 << 14]);
        for taken in 1..least.len() {
            let price = |job: usize| least[taken ^ 1 << job] + prices[taken.count_ones() as usize - 1][job];
            least[taken] = (0..14).filter(|job| taken >> job & 1 == 1).map(price).min().unwrap();
        }
        check(&model, least[(1 << 14) - 1], seed);
    }
}

#[test]
fn tours() {
    for seed in 0..10 {
        let (distances, mut model) = (distances(14, &mut Random::new(seed)), Model::new());
        let next = model.int_vars(14, 0..14);
        model.post(Circuit::new(&next));
        let cost = priced(&mut model, &next, &distances);
        model.minimize(cost);
        check(&model, round_trips(&distances)[(1 << 13) - 1], seed);
    }
}

#[test]
fn routes_of_a_capacity() {
    for seed in 0..10 {
        let (mut random, mut model) = (Random::new(seed), Model::new());
        let (distances, demands) = (distances(10, &mut random), numbers(9, 9, &mut random));
        let pairs = (0..10).flat_map(|a| (0..10).map(move |b| (a, b))).filter(|(a, b)| a != b);
        let arcs: Vec<_> = pairs.map(|(a, b)| (a, b, model.bool_var())).collect();
        model.post(Routes::new(10, arcs.clone()).capacity([0].into_iter().chain(demands.clone()), 17));
        model.minimize(LinearExpr::weighted(
            arcs.iter().map(|&(a, b, _)| distances[a][b]),
            arcs.iter().map(|arc| arc.2),
        ));
        let (trips, mut least) = (round_trips(&distances), vec![0; 1 << 9]);
        let fits = |set: usize| {
            (0..9).filter(|stop| set >> stop & 1 == 1).map(|stop| demands[stop]).sum::<i64>() <= 17
        };
        for set in 1..least.len() {
            let trip = (1..=set).filter(|&trip| trip & set == trip && fits(trip));
            least[set] = trip.map(|trip| trips[trip] + least[set ^ trip]).min().unwrap();
        }
        check(&model, least[(1 << 9) - 1], seed);
    }
}

#[test]
fn covers() {
    for seed in 0..20 {
        let (mut random, mut model) = (Random::new(seed), Model::new());
        let (open, prices) = (model.bool_vars(16), numbers(16, [1, 4, 90][seed as usize % 3], &mut random));
        let needs: Vec<_> = (0..60).map(|_| [(); 3].map(|()| random.below(16) as usize)).collect();
        needs.iter().for_each(|need| model.post(Clause::new(need.map(|site| open[site]))));
        model.minimize(LinearExpr::weighted(prices.clone(), &open));
        let covers =
            (0..1 << 16).filter(|set| needs.iter().all(|need| need.iter().any(|site| set >> site & 1 == 1)));
        let least = covers.map(|set| (0..16).map(|site| prices[site] * (set >> site & 1)).sum()).min();
        check(&model, least.unwrap(), seed);
        check_minimum(&model, Search::new().tactics([Tactic::Cores]), least, seed);
    }
}
