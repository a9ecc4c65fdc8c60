//! Registering the program with MiniZinc.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use clap::ValueEnum;

use super::options::Level;

const VERSION: &str = env!("CARGO_PKG_VERSION");

macro_rules! library {
    ($($name:literal)*) => {
        [$((concat!($name, ".mzn"), include_str!(concat!("../../mznlib/", $name, ".mzn")))),*]
    };
}

/// The files of the solver library, as names and contents.
const LIBRARY: &[(&str, &str)] = &library! {
    "arcwise" "fzn_all_different_int" "fzn_all_equal_int" "fzn_alldifferent_except" "fzn_circuit"
    "fzn_circuit_reif"
    "fzn_count_eq" "fzn_count_geq" "fzn_count_gt" "fzn_count_leq" "fzn_count_lt" "fzn_count_neq"
    "fzn_cumulative" "fzn_disjunctive" "fzn_disjunctive_strict" "fzn_global_cardinality"
    "fzn_global_cardinality_low_up" "fzn_inverse" "fzn_lex_less_bool" "fzn_lex_less_int"
    "fzn_lex_lesseq_bool" "fzn_lex_lesseq_int" "fzn_regular"
    "fzn_regular_reif" "fzn_regular_set" "fzn_regular_set_reif" "fzn_table_bool" "fzn_table_bool_reif"
    "fzn_table_int" "fzn_table_int_reif" "redefinitions-2.0" "redefinitions-2.2.1" "redefinitions"
};

/// Writes the solver library and the configuration, and returns the path of the latter.
pub(super) fn install(folder: Option<PathBuf>) -> Result<PathBuf, String> {
    let folder = folder.or_else(user_solvers).ok_or("cannot find the home folder; use `--install FOLDER`")?;
    let program = env::current_exe().map_err(|error| format!("cannot find this program's path: {error}"))?;
    let program =
        program.to_str().ok_or("this program's path is not Unicode, so MiniZinc cannot be told of it")?;
    // A folder per version, so that no file of an older library lingers in this one.
    let library = format!("arcwise-{VERSION}-mznlib");
    let library_path = folder.join(&library);
    fs::create_dir_all(&library_path)
        .map_err(|error| format!("cannot make {}: {error}", library_path.display()))?;
    LIBRARY.iter().try_for_each(|(name, text)| write_whole(&library_path.join(name), text))?;
    let file = folder.join("arcwise.msc");
    write_whole(&file, &configuration(program, &library))?;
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
fn write_whole(path: &Path, text: &str) -> Result<(), String> {
    let draft = path.with_extension(format!("{}.tmp", std::process::id()));
    fs::write(&draft, text).and_then(|()| fs::rename(&draft, path)).map_err(|error| {
        let _ = fs::remove_file(&draft);
        format!("cannot write {}: {error}", path.display())
    })
}

fn configuration(program: &str, library: &str) -> String {
    let levels = Level::value_variants().iter().filter_map(Level::to_possible_value);
    let levels = levels.map(|level| level.get_name().to_owned()).collect::<Vec<_>>().join(":");
    let program = escaped(program);
    format!(
        r#"{{
  "id": "rs.arcwise",
  "name": "arcwise",
  "description": "The arcwise constraint solver",
  "version": "{VERSION}",
  "executable": "{program}",
  "mznlib": "{library}",
  "tags": ["cp", "lcg", "int", "restart"],
  "stdFlags": ["-a", "-n", "-i", "-f", "-s", "-v", "-p", "-r", "-t"],
  "extraFlags": [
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

/// `text` as the inside of a JSON string.
fn escaped(text: &str) -> String {
    text.chars().fold(String::new(), |mut json, character| {
        let _ = match character {
            '"' | '\\' => write!(json, "\\{character}"),
            ..' ' => write!(json, "\\u{:04x}", u32::from(character)),
            _ => write!(json, "{character}"),
        };
        json
    })
}
