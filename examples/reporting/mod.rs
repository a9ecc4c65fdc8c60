//! How the examples that compare strategies end.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use arcwise::compare::{Comparison, Plot};

/// Prints the table, and saves the rest in the folder that the first argument names, if any.
pub fn publish<C>(comparison: &Comparison<C>) -> Result<(), Box<dyn Error>> {
    println!("{comparison}");
    if let Some(folder) = env::args_os().nth(1).map(PathBuf::from) {
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("report.html"), comparison.html())?;
        fs::write(folder.join("runs.csv"), comparison.csv())?;
        for &plot in Plot::ALL {
            fs::write(folder.join(plot.name()).with_extension("svg"), comparison.svg(plot))?;
        }
    }
    comparison.disagreements().first().map_or(Ok(()), |found| Err(found.to_string().into()))
}
