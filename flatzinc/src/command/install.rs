//! Registering the program with MiniZinc.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use clap::ValueEnum;
use include_dir::{Dir, include_dir};

use super::options::Level;

const VERSION: &str = env!("CARGO_PKG_VERSION");

static LIBRARY: Dir = include_dir!("$CARGO_MANIFEST_DIR/mznlib");

/// Writes the solver library and the configuration, and returns the path of the latter.
pub(super) fn install(folder: Option<PathBuf>, program: io::Result<PathBuf>) -> Result<PathBuf, String> {
    let folder = folder.or_else(user_solvers).ok_or("cannot find the home folder; use `--install FOLDER`")?;
    let program = program.map_err(|error| format!("cannot find this program's path: {error}"))?;
    let program =
        program.to_str().ok_or("this program's path is not Unicode, so MiniZinc cannot be told of it")?;
    // A folder per version, so that no file of an older library lingers in this one.
    let library = format!("arcwise-{VERSION}-mznlib");
    let library_path = folder.join(&library);
    fs::create_dir_all(&library_path)
        .map_err(|error| format!("cannot make {}: {error}", library_path.display()))?;
    LIBRARY.files().try_for_each(|file| write_whole(&library_path.join(file.path()), file.contents()))?;
    let file = folder.join("arcwise.msc");
    write_whole(&file, configuration(program, &library).as_bytes())?;
    Ok(file)
}

fn user_solvers() -> Option<PathBuf> {
    if cfg!(windows) {
        Some(PathBuf::from(env::var_os("APPDATA")?).join("MiniZinc").join("solvers"))
    } else {
        Some(env::home_dir()?.join(".minizinc").join("solvers"))
    }
}

/// Leaves either the old file or the whole new one.
fn write_whole(path: &Path, text: &[u8]) -> Result<(), String> {
    let draft = path.with_extension(format!("{}.tmp", std::process::id()));
    fs::write(&draft, text).and_then(|()| fs::rename(&draft, path)).map_err(|error| {
        let _ = fs::remove_file(&draft);
        format!("cannot write {}: {error}", path.display())
    })
}

fn configuration(program: &str, library: &str) -> String {
    let levels = Level::value_variants().iter().filter_map(Level::to_possible_value);
    let levels = levels.map(|level| level.get_name().to_owned()).collect::<Vec<_>>().join(":");
    let program = serde_json::Value::from(program);
    format!(
        r#"{{
  "id": "rs.arcwise",
  "name": "arcwise",
  "description": "The arcwise constraint solver",
  "version": "{VERSION}",
  "executable": {program},
  "mznlib": "{library}",
  "tags": ["cp", "lcg", "int", "restart"],
  "stdFlags": ["-a", "-n", "-i", "-f", "-s", "-v", "-p", "-r", "-t"],
  "extraFlags": [
    ["--gap", "Stop once the objective is within this part of its bound", "float", "0.0"],
    ["--inference", "How much to infer between decisions", "opt:{levels}", "adaptive"],
    ["--profile", "Print statistics, with the work of each kind of propagator", "bool", "false"]
  ],
  "supportsMzn": false,
  "supportsFzn": true,
  "needsSolns2Out": true
}}
"#
    )
}
