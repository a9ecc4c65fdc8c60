//! New puzzles.

use std::time::{Duration, Instant};

use arcwise_sudoku::generate::Generator;
use arcwise_sudoku::rules::Rating;
use arcwise_sudoku::variants::Preset;
use arcwise_sudoku::{Cancel, Geometry};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

use super::puzzle::Puzzle;
use super::{Place, PuzzleError, fault};
use crate::waiting::{duration, wait};

const LAYOUTS: [&str; 3] = ["killer", "jigsaw", "samurai"];
/// Without a timeout, a request that yields nothing for this long is taken to be out of reach.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    seed: u64,
    size: usize,
    variants: Vec<String>,
    level: Option<String>,
    rating: Option<[f64; 2]>,
    technique: Option<String>,
    symmetry: Option<String>,
    clues: Option<[usize; 2]>,
    pattern: Option<Vec<Place>>,
    minimal: bool,
    threads: usize,
    timeout: Option<f64>,
}

fn generator(request: Request, cancel: &Cancel) -> PyResult<Generator> {
    let [is_killer, is_jigsaw, is_samurai] =
        LAYOUTS.map(|name| request.variants.iter().any(|own| own == name));
    let geometry =
        if is_samurai { Geometry::samurai() } else { Geometry::new(request.size).map_err(fault)? };
    let mut template = arcwise_sudoku::Puzzle::new(geometry.clone());
    for name in request.variants.iter().filter(|name| !LAYOUTS.contains(&name.as_str())) {
        template = name.parse::<Preset>().map_err(fault)?.apply(template).map_err(fault)?;
    }
    let mut builder = Generator::builder().seed(request.seed).template(template).threads(request.threads);
    builder = builder.killer(is_killer).jigsaw(is_jigsaw).minimal(request.minimal).cancel(cancel.clone());
    if let Some(level) = request.level {
        builder = builder.level(level.parse().map_err(fault)?);
    }
    if let Some(ends) = request.rating {
        let [low, high] = ends.map(|end| Rating::from_tenths((end * 10.0).round() as u8));
        builder = builder.ratings(low..=high);
    }
    if let Some(technique) = request.technique {
        builder = builder.techniques(technique.parse().map_err(fault)?);
    }
    if let Some(symmetry) = request.symmetry {
        builder = builder.symmetry(symmetry.parse().map_err(fault)?);
    }
    if let Some([low, high]) = request.clues {
        builder = builder.clues(low..=high);
    }
    if let Some(places) = request.pattern {
        let missing =
            |place| PuzzleError::new_err(format!("the pattern has the cell {place:?}, which the grid lacks"));
        let cells =
            places.into_iter().map(|place| geometry.cell(place.0, place.1).ok_or_else(|| missing(place)));
        builder = builder.pattern(cells.collect::<PyResult<Vec<_>>>()?);
    }
    builder.build().map_err(fault)
}

#[pyfunction]
pub fn generate(py: Python<'_>, count: usize, request: Request) -> PyResult<Vec<Puzzle>> {
    let (cancel, start, timeout) = (Cancel::new(), Instant::now(), duration(request.timeout)?);
    let mut generator = generator(request, &cancel)?;
    let next = move |found| {
        let time = timeout.map_or(PATIENCE, |timeout| timeout.saturating_sub(start.elapsed()));
        generator.generate_within(time).map(Puzzle::of).map_err(|_| {
            PyTimeoutError::new_err(format!(
                "found {found} of {count} in time. Such puzzles may be rare or may not exist: ask for less, \
                 or give a longer timeout"
            ))
        })
    };
    wait(py, &cancel, || (0..count).map(next).collect())?
}
