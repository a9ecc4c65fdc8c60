//! Compiling a model that goes on growing, and whose names can be switched off.

use std::sync::Arc;

use super::aim::Aim;
use super::mapping::Mapping;
use super::parts::{apply_facts, compile_entries};
use super::whole::Compiled;
use crate::domains::Shape;
use crate::error::ModelError;
use crate::model::Model;
use crate::propagation::{Inference, Network, NetworkBuilder};
use crate::variables::{Atom, IntVar, VarSet};

/// Nothing is presolved, so the model's variables are the network's. Those that compiling makes are
/// added to the model as hidden ones, which keeps the two in step.
#[derive(Clone)]
pub(crate) struct Growing {
    pub model: Model,
    inference: Inference,
    /// The number of entries and of variables that the network has.
    compiled: (usize, usize),
    /// Per name, the atom under which its constraints hold.
    switches: Vec<Atom>,
    /// The variables that were made here.
    own: VarSet,
    possible: bool,
}

/// What a [`Compiled`] has beside its network.
pub(crate) struct Grown {
    pub possible: bool,
    pub aim: Aim,
    pub projection: Option<Vec<IntVar>>,
    pub mapping: Arc<Mapping>,
}

impl Growing {
    pub fn new(model: Model, inference: Inference, profiled: bool) -> Result<(Self, Compiled), ModelError> {
        let mut builder = NetworkBuilder::new(model.domains.clone(), inference, profiled);
        let mut growing = Self {
            model,
            inference,
            compiled: (0, 0),
            switches: Vec::new(),
            own: VarSet::default(),
            possible: true,
        };
        let Grown { possible, aim, projection, mapping } = growing.add_to(&mut builder)?;
        let entries = Arc::default();
        Ok((growing, Compiled { network: builder.build(), possible, aim, projection, mapping, entries }))
    }

    /// Adds what is new in the model to `network`, which is at level 0. An error becomes the model's own.
    pub fn extend(&mut self, network: &mut Network) -> Result<Grown, ModelError> {
        self.model.check()?;
        let grown = network.grow(self.inference, |builder| self.add_to(builder));
        grown.inspect_err(|error| self.model.error = Some(error.clone()))
    }

    /// Each name, with the atom to assume for it.
    pub fn switches(&self) -> impl ExactSizeIterator<Item = (&str, Atom)> {
        self.model.names.all.iter().map(String::as_str).zip(self.switches.iter().copied())
    }

    fn add_to(&mut self, builder: &mut NetworkBuilder) -> Result<Grown, ModelError> {
        let Self { model, switches, .. } = self;
        model.check()?;
        // A clone makes its further variables under an id of its own.
        builder.domains.lineage = model.domains.lineage.clone();
        model.show_warnings();
        model.warnings.clear();
        let first_own = model.domains.vars.len();
        switches.extend(model.bool_vars(model.names.all.len() - switches.len()).into_iter().map(Atom::from));
        for index in builder.domains.vars.len()..model.domains.vars.len() {
            builder.domains.declare(&model.domains.to_set(model.domains.var(index)), Shape::Word);
        }
        let entries = &model.entries[self.compiled.0..];
        builder.refuted |=
            !apply_facts(entries.iter().filter(|entry| entry.origin.name.is_none()), &mut builder.domains);
        let switch = |place: usize| entries[place].origin.name.map(|name| switches[name as usize]);
        compile_entries(entries, switch, &mut model.domains, builder)?;
        self.compiled = (model.entries.len(), model.domains.vars.len());
        self.own.extend(first_own..self.compiled.1);
        model.hidden.extend(first_own..self.compiled.1);
        self.possible &= !builder.refuted;
        Ok(Grown {
            possible: self.possible,
            aim: Aim::new(model, &model.entries, &model.domains, None),
            projection: model.projection(&self.own),
            mapping: Arc::new(Mapping::new(model, None)),
        })
    }
}
