//! FlatZinc JSON, written out as FlatZinc text with an item to a line.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

/// Keys that a later MiniZinc adds are its notes to itself, like `introduced`, and are passed over.
#[derive(Deserialize)]
struct Document {
    #[serde(default)]
    variables: IndexMap<String, Variable>,
    #[serde(default)]
    arrays: IndexMap<String, Array>,
    #[serde(default)]
    constraints: Vec<Constraint>,
    #[serde(default)]
    output: foldhash::HashSet<String>,
    solve: Solve,
}

#[derive(Deserialize)]
struct Variable {
    #[serde(rename = "type")]
    kind: String,
    domain: Option<Vec<[Value; 2]>>,
    rhs: Option<Value>,
}

#[derive(Deserialize)]
struct Array {
    a: Vec<Value>,
}

#[derive(Deserialize)]
struct Constraint {
    id: String,
    args: Vec<Value>,
    #[serde(default)]
    ann: Vec<Value>,
}

#[derive(Deserialize)]
struct Solve {
    method: String,
    objective: Option<Value>,
    #[serde(default)]
    ann: Vec<Value>,
}

/// More than this many values of a domain with gaps are not written out.
const MOST_LISTED: i128 = 1 << 24;

pub(crate) struct Converted {
    pub text: String,
    /// Per line, where it is in the JSON.
    pub places: Vec<String>,
}

/// The model as FlatZinc, or what is wrong with it and where.
pub(crate) fn convert(json: &str) -> Result<Converted, String> {
    let document: Document =
        serde_json::from_str(json).map_err(|error| format!("this is no whole FlatZinc JSON: {error}"))?;
    let mut converted = Converted { text: String::new(), places: Vec::new() };
    let mut add = |place: String, item: Result<String, String>| {
        converted.text += &item.map_err(|cause| format!("{place}: {cause}"))?;
        converted.text += ";\n";
        converted.places.push(place);
        Ok::<_, String>(())
    };
    if let Some(name) = document
        .output
        .iter()
        .find(|name| !document.variables.contains_key(*name) && !document.arrays.contains_key(*name))
    {
        return Err(format!("output: {name:.80?} is not declared"));
    }
    // One that is assigned may name a later one.
    let (free, assigned): (Vec<_>, Vec<_>) =
        document.variables.iter().partition(|(_, variable)| variable.rhs.is_none());
    for (name, variable) in free.into_iter().chain(assigned) {
        add(format!("variables.{name:.80}"), document.variable(name, variable))?;
    }
    for (name, array) in &document.arrays {
        add(format!("arrays.{name:.80}"), document.array(name, &array.a))?;
    }
    for (place, Constraint { id, args, ann }) in document.constraints.iter().enumerate() {
        let item = call(id, args).and_then(|call| Ok(format!("constraint {call}{}", annotations(ann)?)));
        add(format!("constraints[{place}]"), item)?;
    }
    let Solve { method, objective, ann } = &document.solve;
    let goal = objective.as_ref().map_or(Ok(String::new()), literal);
    add(
        "solve".into(),
        goal.and_then(|goal| Ok(format!("solve{} {} {goal}", annotations(ann)?, name(method)?))),
    )?;
    Ok(converted)
}

impl Document {
    fn variable(
        &self,
        identifier: &str,
        Variable { kind, domain, rhs }: &Variable,
    ) -> Result<String, String> {
        let domain = match (&kind[..], domain) {
            ("int" | "float", Some(ranges)) => set(ranges)?,
            ("int" | "float" | "bool" | "set of int", _) => kind.clone(),
            _ => return Err(format!("{kind:.80?} is no type")),
        };
        let shown = if self.output.contains(identifier) { " :: output_var" } else { "" };
        let value = rhs
            .as_ref()
            .map_or(Ok(String::new()), |value| literal(value).map(|value| format!(" = {value}")))?;
        Ok(format!("var {domain}: {}{shown}{value}", name(identifier)?))
    }

    fn array(&self, identifier: &str, items: &[Value]) -> Result<String, String> {
        let kinds = items.iter().map(|item| match item {
            Value::String(name) => self.variables.get(name).map_or("int", |variable| &variable.kind),
            Value::Bool(_) => "bool",
            Value::Object(_) => "set of int",
            _ if item.is_f64() => "float",
            _ => "int",
        });
        let kind = kinds.min_by_key(|&kind| kind == "int").unwrap_or("int");
        let (var, length) = (if kind == "set of int" { "" } else { "var " }, items.len());
        let shown = if self.output.contains(identifier) {
            format!(" :: output_array([1..{length}])")
        } else {
            String::new()
        };
        Ok(format!("array [1..{length}] of {var}{kind}: {}{shown} = [{}]", name(identifier)?, list(items)?))
    }
}

/// Only a plain name may pass into the text.
fn name(text: &str) -> Result<&str, String> {
    let is_plain = text.starts_with(|first: char| !first.is_ascii_digit())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_plain { Ok(text) } else { Err(format!("{text:.80?} is no identifier")) }
}

fn call(id: &str, arguments: &[Value]) -> Result<String, String> {
    Ok(format!("{}({})", name(id)?, list(arguments)?))
}

fn list(items: &[Value]) -> Result<String, String> {
    Ok(items.iter().map(literal).collect::<Result<Vec<_>, _>>()?.join(","))
}

fn annotations(items: &[Value]) -> Result<String, String> {
    items.iter().map(|item| Ok(format!(" :: {}", literal(item)?))).collect()
}

fn literal(value: &Value) -> Result<String, String> {
    match (value, &value["set"], &value["id"], &value["args"]) {
        (Value::Bool(_) | Value::Number(_), ..) => Ok(value.to_string()),
        (Value::String(text), ..) => name(text).map(str::to_owned),
        (Value::Array(items), ..) => Ok(format!("[{}]", list(items)?)),
        (_, ranges @ Value::Array(_), ..) => {
            set(&Vec::deserialize(ranges).map_err(|error| error.to_string())?)
        }
        (_, _, Value::String(id), Value::Array(arguments)) => call(id, arguments),
        // No annotation that the solver follows reads a string.
        _ if value["string"].is_string() => Ok("\"\"".into()),
        _ => Err(format!("{:.80} is no value", value.to_string())),
    }
}

fn set(ranges: &[[Value; 2]]) -> Result<String, String> {
    if let [[first @ Value::Number(_), last @ Value::Number(_)]] = ranges {
        return Ok(format!("{first}..{last}"));
    }
    let runs =
        ranges.iter().map(|[first, last]| first.as_i64().zip(last.as_i64())).collect::<Option<Vec<_>>>();
    let runs = runs.ok_or("a set with gaps must be one of integers")?;
    if runs.iter().map(|&(first, last)| (i128::from(last) - i128::from(first) + 1).max(0)).sum::<i128>()
        > MOST_LISTED
    {
        return Err(format!("a set with gaps has at most {MOST_LISTED} members"));
    }
    let members: Vec<_> =
        runs.into_iter().flat_map(|(first, last)| first..=last).map(|member| member.to_string()).collect();
    Ok(format!("{{{}}}", members.join(",")))
}
