//! Optimising a problem from a file, and drawing the answer.

use std::time::Duration;

use arcwise::{Best, Limits, Model, Solution};

use crate::{Outcome, number};

const SECONDS: i64 = 10;

/// What the arguments `FILE [PICTURE.svg] [SECONDS]` ask for.
pub struct Job {
    /// The file's text.
    pub text: String,
    picture: Option<String>,
    seconds: i64,
}

impl Job {
    /// Reads the file.
    pub fn new(args: &[&str]) -> Outcome<Self> {
        let (file, picture, seconds) = match *args {
            [file, picture, ref rest @ ..] if picture.ends_with(".svg") => (file, Some(picture.into()), rest),
            [file, ref rest @ ..] => (file, None, rest),
            [] => return Err("give a file".into()),
        };
        let seconds = match *seconds {
            [] => SECONDS,
            [seconds] => number(seconds, "the seconds", 1..=1_000_000)?,
            _ => return Err("give a file, then perhaps a picture.svg, then perhaps the seconds".into()),
        };
        let bytes = std::fs::read(file).map_err(|error| format!("{file}: {error}"))?;
        Ok(Self { text: encoding_rs::UTF_8.decode(&bytes).0.into(), picture, seconds })
    }

    /// The best solution, and a few words on how good it is.
    pub fn optimise(&self, model: &Model) -> Outcome<(Solution, String)> {
        let mut solver = model.solver()?;
        solver.set_limits(Limits::new().timeout(Duration::from_secs(self.seconds as u64)));
        let (best, proof) = match solver.best() {
            Best::Optimal(best) => (best, "optimal".into()),
            Best::Feasible(best, _) => (best, format!("none is below {}", solver.bound().unwrap_or(0))),
            Best::Impossible => return Err("there is no solution".into()),
            Best::Unknown(stopped) => return Err(stopped.into()),
        };
        let verdict = format!("{} ({proof})", best.objective().unwrap_or(0));
        Ok((best, verdict))
    }

    /// Writes the picture, if one was asked for: its height, and its shapes on a width of 800.
    pub fn draw(&self, (height, shapes): &(usize, String)) -> Outcome<()> {
        let Some(file) = &self.picture else { return Ok(()) };
        let style = r#"font-family="sans-serif" font-size="12" text-anchor="middle""#;
        let page = format!(r#"<rect width="800" height="{height}" fill="white"/>{shapes}"#);
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 {height}" {style}>{page}</svg>"#
        );
        Ok(std::fs::write(file, svg + "\n").map_err(|error| format!("{file}: {error}"))?)
    }
}

/// A colour for each number, unlike those of its neighbours. The lightness is in percent.
pub fn colour(number: usize, lightness: u8) -> String {
    format!("hsl({}, 65%, {lightness}%)", number * 137 % 360)
}
