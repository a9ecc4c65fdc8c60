//! The shape of a saved model.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::variables::Relation;

pub(super) const FORMAT: &str = "arcwise-model";
pub(super) const VERSION: u64 = 1;

/// How an atom compares, in the order of [`Relation`].
pub(super) const SIGNS: [(&str, Relation); 4] =
    [(">=", Relation::Lower), ("<=", Relation::Upper), ("=", Relation::Is), ("!=", Relation::IsNot)];

/// What every version begins with.
#[derive(Deserialize)]
#[serde(expecting = "an object with a format and a version")]
pub(super) struct Header {
    pub format: Option<String>,
    pub version: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Document {
    pub format: String,
    pub version: u64,
    pub variables: Vec<Variable>,
    #[serde(default)]
    pub names: Vec<(String, View)>,
    pub constraints: Vec<Constraint>,
    #[serde(default)]
    pub hints: Vec<(View, i64)>,
    #[serde(default)]
    pub objectives: Vec<Objective>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Variable {
    pub domain: Ranges,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub derived: bool,
}

/// The first and the last member of each run.
pub(super) type Ranges = Vec<(i64, i64)>;

/// A variable's index, a comparison and a value.
pub(super) type Test = (usize, String, i64);

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a variable: its index, or [1 or -1, index, offset]")]
pub(super) enum View {
    Plain(usize),
    Shifted(i8, usize, i64),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Constraint {
    pub kind: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, rename = "if", skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Test>,
    #[serde(flatten)]
    pub arguments: Map<String, Value>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Objective {
    Minimize(View),
    Maximize(View),
}
