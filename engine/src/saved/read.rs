use std::panic::Location;
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::document::{Constraint, Document, FORMAT, Header, Objective, VERSION};
use super::source::{Arguments, atom, set, var};
use crate::constraints::kinds;
use crate::model::{Entry, Origin};
use crate::{Model, ModelError};

impl Model {
    /// The model that [`to_json`](Self::to_json) saved. It needs the feature `serde`.
    ///
    /// It is a new model: get its variables from [`var_named`](Self::var_named) or
    /// [`variables`](Self::variables).
    ///
    /// # Errors
    ///
    /// If the text is damaged or of a later version. The message names the place and the cause.
    #[track_caller]
    pub fn from_json(text: &str) -> Result<Self, ModelError> {
        let text = text.trim_start_matches('\u{feff}');
        let damaged = |error| ModelError::new(format!("this is no whole saved model: {error}"));
        // Another version may have another shape, so that is looked at first.
        let Header { format, version } = serde_json::from_str(text).map_err(damaged)?;
        check_header(format.as_deref(), version)?;
        load(serde_json::from_str(text).map_err(damaged)?, Location::caller())
    }
}

/// As [`Model::from_json`] has it, from any self-describing format.
impl<'de> Deserialize<'de> for Model {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // The version may come after what only that version has, and the input can be read only once.
        let whole = Value::deserialize(deserializer)?;
        let Header { format, version } = Header::deserialize(&whole).map_err(D::Error::custom)?;
        check_header(format.as_deref(), version).map_err(D::Error::custom)?;
        let document = Document::deserialize(whole).map_err(D::Error::custom)?;
        load(document, Location::caller()).map_err(D::Error::custom)
    }
}

fn check_header(format: Option<&str>, version: Option<u64>) -> Result<(), ModelError> {
    match (format, version) {
        (Some(FORMAT), Some(1..=VERSION)) => Ok(()),
        (Some(FORMAT), Some(version)) => Err(ModelError::new(format!(
            "the model is saved in version {version}, and this release reads version {VERSION}; use a later arcwise"
        ))),
        _ => Err(ModelError::new(format!(
            "this is no saved model: it needs a \"version\" and \"format\": {FORMAT:?}"
        ))),
    }
}

fn load(document: Document, location: &'static Location<'static>) -> Result<Model, ModelError> {
    let mut model = Model::new();
    let within =
        |place: String| move |error: ModelError| ModelError::new(format!("{place:.80}: {}", error.message()));
    for (index, variable) in document.variables.into_iter().enumerate() {
        let declared = set(variable.domain).map(|values| model.int_var(values));
        declared.and_then(|_| model.check()).map_err(|error| within(format!("variables[{index}]"))(error))?;
        model.hidden.extend(variable.hidden.then_some(index));
        model.derived.extend(variable.derived.then_some(index));
    }
    for (index, (name, view)) in document.names.into_iter().enumerate() {
        let named = var(&model.domains, view).map(|var| model.name_var(var, name));
        named.and_then(|()| model.check()).map_err(|error| within(format!("names[{index}]"))(error))?;
    }
    for (index, constraint) in document.constraints.into_iter().enumerate() {
        let place = within(format!("constraints[{index}] ({})", constraint.kind));
        let entry = entry(&mut model, constraint, location).map_err(place)?;
        Arc::make_mut(&mut model.entries).push(entry);
    }
    let hints = document.hints.into_iter().map(|(view, value)| Ok((var(&model.domains, view)?, value)));
    let hints = hints.collect::<Result<Vec<_>, _>>().map_err(within("hints".into()))?;
    model.hint(hints);
    for (index, objective) in document.objectives.into_iter().enumerate() {
        let (Objective::Minimize(view) | Objective::Maximize(view)) = objective;
        let var = var(&model.domains, view).map_err(within(format!("objectives[{index}]")))?;
        model.objectives.push(crate::model::Objective::new(var, matches!(objective, Objective::Maximize(_))));
    }
    Ok(model)
}

fn entry(
    model: &mut Model,
    constraint: Constraint,
    location: &'static Location<'static>,
) -> Result<Entry, ModelError> {
    let Constraint { kind, name, conditions, arguments } = constraint;
    let mut source = Arguments { left: arguments, declared: &model.domains };
    let unknown = || ModelError::new("this release has no such kind of constraint");
    let claim = kinds::read(&kind, &mut source).ok_or_else(unknown)??;
    if let Some(name) = source.left.keys().next() {
        return Err(ModelError::new(format!("it has no argument {name:.40?}")));
    }
    claim.admit(&model.domains)?;
    let conditions =
        conditions.into_iter().map(|test| atom(&model.domains, test)).collect::<Result<_, _>>()?;
    Ok(Entry {
        claim,
        conditions,
        origin: Origin { location, name: name.map(|name| model.names.place(name)) },
    })
}
