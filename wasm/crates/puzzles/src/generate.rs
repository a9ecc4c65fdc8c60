//! New puzzles, an attempt at a time.

use arcwise_sudoku::generate;
use arcwise_sudoku::rules::Rating;
use arcwise_sudoku::variants::Preset;
use arcwise_sudoku::{Geometry, Puzzle};
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::Result;

const LAYOUTS: [&str; 3] = ["killer", "jigsaw", "samurai"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    seed: u64,
    size: Option<usize>,
    variants: Vec<String>,
    level: Option<String>,
    rating: Option<[f64; 2]>,
    technique: Option<String>,
    symmetry: Option<String>,
    clues: Option<[usize; 2]>,
    minimal: bool,
}

#[wasm_bindgen]
pub struct Generator(generate::Generator);

#[wasm_bindgen]
impl Generator {
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str) -> Result<Self> {
        let request: Request = serde_json::from_str(request)?;
        let [is_killer, is_jigsaw, is_samurai] =
            LAYOUTS.map(|name| request.variants.iter().any(|own| own == name));
        let geometry =
            if is_samurai { Geometry::samurai() } else { Geometry::new(request.size.unwrap_or(9))? };
        let mut template = Puzzle::new(geometry);
        for name in request.variants.iter().filter(|name| !LAYOUTS.contains(&name.as_str())) {
            template = name.parse::<Preset>()?.apply(template)?;
        }
        let mut builder = generate::Generator::builder().seed(request.seed).template(template);
        builder = builder.killer(is_killer).jigsaw(is_jigsaw).minimal(request.minimal);
        if let Some(level) = request.level {
            builder = builder.level(level.parse()?);
        }
        if let Some(ends) = request.rating {
            let [low, high] = ends.map(|end| Rating::from_tenths((end * 10.0).round() as u8));
            builder = builder.ratings(low..=high);
        }
        if let Some(technique) = request.technique {
            builder = builder.techniques(technique.parse()?);
        }
        if let Some(symmetry) = request.symmetry {
            builder = builder.symmetry(symmetry.parse()?);
        }
        if let Some([low, high]) = request.clues {
            builder = builder.clues(low..=high);
        }
        Ok(Self(builder.build()?))
    }

    pub fn attempt(&mut self) -> Result<Option<String>> {
        Ok(self.0.attempt()?.as_ref().map(Puzzle::line).transpose()?)
    }
}
