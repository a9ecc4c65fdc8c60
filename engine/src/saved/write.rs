use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::document::{
    Constraint, Document, FORMAT, Objective, Ranges, SIGNS, Test, VERSION, Variable, View,
};
use crate::variables::Relation;
use crate::{Argument, Atom, IntSet, IntVar, Model, ModelError, Statement};

impl Model {
    /// The model as versioned JSON, which [`from_json`](Self::from_json) and `fzn-arcwise` read, in
    /// this release and every later one. It needs the feature `serde`.
    ///
    /// ```
    /// use arcwise::Model;
    ///
    /// let mut model = Model::new();
    /// let x = model.int_var(1..=9);
    /// model.name_var(x, "x");
    /// model.post((3 * x).eq(12));
    ///
    /// let loaded = Model::from_json(&model.to_json()?)?;
    /// let x = loaded.var_named("x").expect("it has that name");
    /// assert_eq!(loaded.solver()?.solve()?.map(|found| found[x]), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The model's first mistake, or its first propagator of your own, which is code and not data.
    pub fn to_json(&self) -> Result<String, ModelError> {
        fn lines(items: &[impl Serialize]) -> String {
            let line = |item| format!("\n  {}", serde_json::to_string(item).expect("its keys are strings"));
            items.iter().map(line).collect::<Vec<_>>().join(",")
        }
        let Document { format, version, variables, names, constraints, hints, objectives } =
            self.document()?;
        Ok(format!(
            "{{\"format\": \"{format}\", \"version\": {version},\n\"variables\": [{}],\n\"names\": [{}],\n\
             \"constraints\": [{}],\n\"hints\": {},\n\"objectives\": {}}}\n",
            lines(&variables),
            lines(&names),
            lines(&constraints),
            json!(hints),
            json!(objectives),
        ))
    }

    fn document(&self) -> Result<Document, ModelError> {
        self.check()?;
        let variable = |var: IntVar| Variable {
            domain: ranges(&self.domains.to_set(var)),
            hidden: self.hidden.contains(var.index()),
            derived: self.derived.contains(var.index()),
        };
        let objectives = self.objectives.iter().map(|objective| match objective.maximizes() {
            true => Objective::Maximize(view(objective.shown)),
            false => Objective::Minimize(view(objective.shown)),
        });
        Ok(Document {
            format: FORMAT.into(),
            version: VERSION,
            variables: self.variables().map(variable).collect(),
            names: self.named_vars().map(|(name, var)| (name.into(), view(var))).collect(),
            constraints: self.statements().map(constraint).collect::<Result<_, _>>()?,
            hints: self.hints.iter().map(|&(var, value)| (view(var), value)).collect(),
            objectives: objectives.collect(),
        })
    }
}

/// As [`Model::to_json`] has it, in any self-describing format.
impl Serialize for Model {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.document().map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

fn constraint(statement: Statement<'_>) -> Result<Constraint, ModelError> {
    if statement.kind() == crate::statement::Opaque::KIND {
        let message =
            format!("{statement} is a propagator of your own, which cannot be saved; post it after loading");
        return Err(ModelError::new(message).at(statement.location()));
    }
    Ok(Constraint {
        kind: statement.kind().into(),
        name: statement.name().map(Into::into),
        conditions: statement.conditions().iter().copied().map(test).collect(),
        arguments: statement
            .arguments()
            .into_iter()
            .map(|(name, value)| (name.into(), argument(value)))
            .collect(),
    })
}

fn argument(argument: Argument<'_>) -> Value {
    match argument {
        Argument::Var(var) => json!(view(var)),
        Argument::Vars(vars) => vars.iter().map(|&var| json!(view(var))).collect(),
        Argument::Atom(atom) => json!(test(atom)),
        Argument::Atoms(atoms) => atoms.iter().map(|&atom| json!(test(atom))).collect(),
        Argument::Terms(terms) => terms.iter().map(|&(weight, var)| json!((weight, view(var)))).collect(),
        Argument::Number(number) => {
            i64::try_from(number).map_or_else(|_| number.to_string().into(), Value::from)
        }
        Argument::Numbers(numbers) => numbers.into(),
        Argument::Set(set) => json!(ranges(set)),
        Argument::Flag(flag) => flag.into(),
        Argument::Word(word) => word.into(),
    }
}

fn view(var: IntVar) -> View {
    if var == var.plain() {
        View::Plain(var.index())
    } else {
        View::Shifted([1, -1][var.side()], var.index(), var.offset)
    }
}

fn test(atom: Atom) -> Test {
    let value = if atom.relation() == Relation::Upper { -atom.value } else { atom.value };
    (atom.index(), SIGNS[atom.relation() as usize].0.into(), value)
}

fn ranges(set: &IntSet) -> Ranges {
    set.ranges().map(|run| run.into_inner()).collect()
}
