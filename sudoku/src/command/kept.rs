//! A data set's own columns, beside our results.

use std::borrow::Cow;

use arcwise_sudoku::{Field, Format};
use serde_json::Value;

/// The names of our own columns and keys. One of the input's that is the same gets `input_` before it.
const OURS: [&str; 8] =
    ["puzzle", "solution", "status", "count", "candidates", "rating", "level", "technique"];

fn name(name: &str) -> Cow<'_, str> {
    if OURS.contains(&name) { format!("input_{name}").into() } else { name.into() }
}

/// A spreadsheet would run a field that starts like a formula.
fn csv_field(text: &str) -> String {
    let is_formula = text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err();
    let text = format!("{}{text}", if is_formula { "'" } else { "" });
    if text.contains([',', '"', '\n', '\r']) {
        format!(",\"{}\"", text.replace('"', "\"\""))
    } else {
        format!(",{text}")
    }
}

/// A header of ours, with the names of the `columns` after it.
pub fn header(ours: &str, columns: &[String]) -> String {
    let names = columns.iter().map(|column| csv_field(&name(column)));
    ours.strip_suffix('\n').map(|ours| format!("{ours}{}\n", String::from_iter(names))).unwrap_or_default()
}

/// Adds `fields` to the line that ends `results`. Returns the first that a table has no column for.
pub fn append<'a>(
    results: &mut Vec<u8>,
    format: Format,
    fields: &'a [Field],
    columns: &[String],
) -> Option<&'a str> {
    let json = |field: &Field| {
        let value = if field.is_json { field.text.clone() } else { Value::from(&*field.text).to_string() };
        format!(",{}:{value}", Value::from(name(&field.name)))
    };
    let under = |(place, column): (usize, &String)| {
        let named = fields.get(place).into_iter().chain(fields).find(|field| field.name == *column);
        csv_field(named.map_or("", |field| &field.text))
    };
    let (end, more): (_, String) = match format {
        Format::Json => ("}\n", fields.iter().map(json).collect()),
        Format::Csv => ("\n", columns.iter().enumerate().map(under).collect()),
        _ => (
            "\n",
            fields.iter().map(|field| format!("\t{}", field.text.replace(['\t', '\n', '\r'], " "))).collect(),
        ),
    };
    results.truncate(results.len() - end.len());
    results.extend(more.bytes().chain(end.bytes()));
    let is_lost =
        |field: &&Field| format == Format::Csv && !field.text.is_empty() && !columns.contains(&field.name);
    fields.iter().find(is_lost).map(|field| &*field.name)
}
