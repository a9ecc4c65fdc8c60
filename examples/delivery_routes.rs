//! Vans of one capacity leave a depot, serve every customer and return, over the least distance.
//!
//! It reads the files of CVRPLIB that give coordinates: TSPLIB's format, with `EUC_2D` distances.
//! `cargo run --release --example delivery_routes -- A-n32-k5.vrp routes.svg 10`

use arcwise::constraints::Routes;
use arcwise::{LinearExpr, Model};
use arcwise_examples::{Job, Outcome, colour, number};

/// The arguments to use when none are given: a problem, then perhaps a picture and the seconds to take.
pub const DEFAULT: &[&str] = &[concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/town.vrp")];

/// There is an arc for each two.
const MOST_PLACES: i64 = 400;

#[derive(Default)]
struct Town {
    places: Vec<[f64; 2]>,
    demands: Vec<i64>,
    capacity: i64,
    depot: usize,
}

#[cfg(not(test))]
fn main() -> std::process::ExitCode {
    arcwise_examples::run(DEFAULT, solve)
}

/// The answer to print.
pub fn solve(args: &[&str]) -> Outcome {
    let job = Job::new(args)?;
    let Town { places, demands, capacity, depot } = read(&job.text)?;
    let distance =
        |a: usize, b: usize| (places[a][0] - places[b][0]).hypot(places[a][1] - places[b][1]).round() as i64;

    let mut model = Model::new();
    let pairs = (0..places.len()).flat_map(|a| (0..places.len()).map(move |b| (a, b)));
    let arcs: Vec<_> = pairs.filter(|(a, b)| a != b).map(|(a, b)| (a, b, model.bool_var())).collect();
    model.post(Routes::new(places.len(), arcs.clone()).depot(depot).capacity(demands.clone(), capacity));
    model.minimize(LinearExpr::weighted(
        arcs.iter().map(|&(a, b, _)| distance(a, b)),
        arcs.iter().map(|arc| arc.2),
    ));

    let (best, verdict) = job.optimise(&model)?;
    let after =
        |place| arcs.iter().filter(move |arc| arc.0 == place).filter(|arc| best[arc.2]).map(|arc| arc.1);
    let route =
        |first| std::iter::successors(Some(first), |&stop| after(stop).find(|&next| next != depot)).collect();
    let routes: Vec<Vec<usize>> = after(depot).map(route).collect();
    job.draw(&map(&places, depot, &routes))?;
    let line = |route: &Vec<usize>| {
        let (load, stops) = (
            route.iter().map(|&stop| demands[stop]).sum::<i64>(),
            route.iter().map(|stop| (stop + 1).to_string()),
        );
        format!("load {load}: {}", stops.collect::<Vec<_>>().join(" "))
    };
    Ok(format!("distance {verdict}\n{}", routes.iter().map(line).collect::<Vec<_>>().join("\n")))
}

fn read(text: &str) -> Outcome<Town> {
    let (mut town, mut section, mut depots) = (Town::default(), "", Vec::new());
    for (place, line) in (1..).zip(text.lines()) {
        let words: Vec<_> = line.split([' ', '\t', ':']).filter(|word| !word.is_empty()).collect();
        let whole = |word, what, range| number(word, &format!("line {place}: {what}"), range);
        let real = |word: &str| {
            let value = word.parse().ok().filter(|value: &f64| value.abs() < 1e9);
            value.ok_or(format!("line {place}: '{word}' must be a coordinate of less than a billion"))
        };
        // Places come in their order, as in every published file.
        let next = |word, known: usize| whole(word, "the next place", known as i64 + 1..=known as i64 + 1);
        match (section, &words[..]) {
            (
                _,
                [] | ["NAME" | "COMMENT" | "EOF", ..] | ["TYPE", "CVRP"] | ["EDGE_WEIGHT_TYPE", "EUC_2D"],
            ) => {}
            (_, ["DIMENSION", count]) => drop(whole(count, "the dimension", 2..=MOST_PLACES)?),
            (_, ["CAPACITY", capacity]) => town.capacity = whole(capacity, "the capacity", 1..=1 << 40)?,
            (_, [name @ ("NODE_COORD_SECTION" | "DEMAND_SECTION" | "DEPOT_SECTION")]) => section = name,
            ("NODE_COORD_SECTION", [own, x, y]) if (town.places.len() as i64) < MOST_PLACES => {
                next(own, town.places.len())?;
                town.places.push([real(x)?, real(y)?]);
            }
            ("DEMAND_SECTION", [own, demand]) => {
                next(own, town.demands.len())?;
                town.demands.push(whole(demand, "a demand", 0..=town.capacity)?);
            }
            ("DEPOT_SECTION", ["-1"]) => {}
            ("DEPOT_SECTION", [depot]) => {
                depots.push(whole(depot, "the depot", 1..=town.places.len() as i64)?)
            }
            _ => {
                return Err(format!(
                    "line {place}: '{}' is not part of a plain CVRP with EUC_2D distances",
                    line.trim()
                )
                .into());
            }
        }
    }
    match depots[..] {
        [depot] if town.places.len() == town.demands.len() => Ok(Town { depot: depot as usize - 1, ..town }),
        _ => Err("the file must have one depot, and a demand for each place".into()),
    }
}

fn map(places: &[[f64; 2]], depot: usize, routes: &[Vec<usize>]) -> (usize, String) {
    let ends = |axis: usize| {
        places
            .iter()
            .fold((f64::MAX, f64::MIN), |(min, max), place| (place[axis].min(min), place[axis].max(max)))
    };
    let ((left, right), (bottom, top)) = (ends(0), ends(1));
    let scale = 740.0 / (right - left).max(top - bottom).max(1e-9);
    let at = |stop: usize| (30.0 + (places[stop][0] - left) * scale, 30.0 + (top - places[stop][1]) * scale);
    let mut shapes = String::new();
    for (van, route) in routes.iter().enumerate() {
        let points: String = route
            .iter()
            .chain([&depot])
            .map(|&stop| format!("{:.1},{:.1} ", at(stop).0, at(stop).1))
            .collect();
        shapes += &format!(
            r#"<polygon points="{points}" fill="none" stroke="{}" stroke-width="3"/>"#,
            colour(van, 42)
        );
    }
    for (stop, (x, y)) in (0..places.len()).map(|stop| (stop, at(stop))) {
        let fill = if stop == depot { "gold" } else { "white" };
        shapes += &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="12" fill="{fill}" stroke="black"/>"#);
        shapes += &format!(r#"<text x="{x:.1}" y="{:.1}">{}</text>"#, y + 4.0, stop + 1);
    }
    (60 + ((top - bottom) * scale) as usize, shapes)
}
