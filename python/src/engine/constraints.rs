//! The global constraints, from their kinds and arguments as `_constraints/` gives them.

use arcwise::constraints::*;
use arcwise::{Atom, Constraint, LinearExpr, Model, ModelError};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::table::{self, Literal, Table as Variables};

type Post = dyn FnOnce(&mut Model) -> Result<(), ModelError>;

/// A constraint of any kind.
pub struct Any(Box<Post>);

impl Constraint for Any {
    fn post(self, model: &mut Model) -> Result<(), ModelError> {
        self.0(model)
    }
}

fn any(constraint: impl Constraint + 'static) -> Any {
    Any(Box::new(|model| constraint.post(model)))
}

/// `constraint` with an option applied, if it is given.
fn with<C, T>(constraint: C, option: Option<T>, apply: impl FnOnce(C, T) -> C) -> C {
    match option {
        Some(option) => apply(constraint, option),
        None => constraint,
    }
}

/// Takes the arguments one after the other.
struct Arguments<'a, 'py> {
    rest: pyo3::types::iter::BoundTupleIterator<'py>,
    table: &'a Variables,
}

impl<'py> Arguments<'_, 'py> {
    fn next(&mut self) -> PyResult<Bound<'py, PyAny>> {
        self.rest.next().ok_or_else(|| PyValueError::new_err("an argument is missing"))
    }

    fn plain<T: FromPyObjectOwned<'py>>(&mut self) -> PyResult<T> {
        self.next()?.extract().map_err(Into::into)
    }

    fn numbers(&mut self) -> PyResult<Vec<i64>> {
        self.plain()
    }

    fn rows(&mut self) -> PyResult<Vec<Vec<i64>>> {
        self.plain()
    }

    fn flag(&mut self) -> PyResult<Option<()>> {
        Ok(self.plain::<bool>()?.then_some(()))
    }

    fn expr(&mut self) -> PyResult<LinearExpr> {
        self.table.expr(&self.next()?)
    }

    fn exprs(&mut self) -> PyResult<Vec<LinearExpr>> {
        self.next()?.try_iter()?.map(|term| self.table.expr(&term?)).collect()
    }

    fn atoms(&mut self) -> PyResult<Vec<Atom>> {
        self.plain::<Vec<Literal>>().map(|literals| self.table.atoms(&literals))
    }

    fn presences(&mut self) -> PyResult<Option<Vec<Atom>>> {
        Ok(self.plain::<Option<Vec<Literal>>>()?.map(|literals| self.table.atoms(&literals)))
    }

    fn arcs(&mut self) -> PyResult<Vec<(usize, usize, Atom)>> {
        let ends: Vec<(usize, usize)> = self.plain()?;
        Ok(ends.into_iter().zip(self.atoms()?).map(|((tail, head), used)| (tail, head, used)).collect())
    }
}

pub fn build(kind: &str, arguments: &Bound<'_, PyTuple>, table: &Variables) -> PyResult<Any> {
    let a = &mut Arguments { rest: arguments.iter(), table };
    Ok(match kind {
        "in_set" => any(InSet::new(a.expr()?, table::set(a.plain()?))),
        "parity" => any(Parity::even(a.atoms()?)),
        "at_most_one" => any(AtMostOne::new(a.atoms()?)),
        "exactly_one" => any(ExactlyOne::new(a.atoms()?)),
        "domain_consistent" => any(a.expr()?.eq(a.expr()?).domain_consistent()),
        "product" => any(Product::new(a.expr()?, a.expr()?, a.expr()?)),
        "quotient" => any(Quotient::new(a.expr()?, a.expr()?, a.expr()?)),
        "remainder" => any(Remainder::new(a.expr()?, a.expr()?, a.expr()?)),
        "power" => any(Power::new(a.expr()?, a.expr()?, a.expr()?)),
        "absolute" => any(Absolute::new(a.expr()?, a.expr()?)),
        "maximum" => any(Maximum::new(a.exprs()?, a.expr()?)),
        "minimum" => any(Minimum::new(a.exprs()?, a.expr()?)),
        "arg_max" => any(ArgMax::new(a.exprs()?, a.expr()?)),
        "arg_min" => any(ArgMin::new(a.exprs()?, a.expr()?)),
        "element" => any(Element::new(a.expr()?, a.exprs()?, a.expr()?)),
        "occurrences" => any(Occurrences::new(a.exprs()?, a.expr()?, a.expr()?)),
        "distinct_count" => any(DistinctCount::new(a.exprs()?, a.expr()?)),
        "all_different" => {
            let strengths =
                [("value", Strength::Value), ("bounds", Strength::Bounds), ("domain", Strength::Domain)];
            let distinct = AllDifferent::new(a.exprs()?).except(a.numbers()?);
            any(distinct.strength(super::settings::named("strength", &a.plain::<String>()?, &strengths)?))
        }
        "distinct_sum" => any(DistinctSum::new(a.exprs()?, a.plain()?)),
        "combination" => any(Combination::new(a.exprs()?, a.rows()?)),
        "table" => any(Table::new(a.exprs()?, a.rows()?)),
        "forbidden" => any(Table::forbidden(a.exprs()?, a.rows()?)),
        "binary" => any(Binary::allowed(a.expr()?, a.expr()?, a.plain::<Vec<(i64, i64)>>()?)),
        "regular" => any(Regular::new(
            a.exprs()?,
            a.plain()?,
            a.plain::<Vec<(usize, i64, usize)>>()?,
            a.plain::<Vec<usize>>()?,
        )),
        "cardinality" => any(Cardinality::new(a.exprs()?, a.numbers()?.into_iter().zip(a.exprs()?))),
        "increasing" => any(with(Increasing::new(a.exprs()?), a.flag()?, |own, ()| own.strict())),
        "value_precedence" => any(ValuePrecedence::new(a.exprs()?, a.numbers()?)),
        "inverse" => any(Inverse::new(a.exprs()?, a.exprs()?)),
        "lex_less" => any(Lex::less(a.exprs()?, a.exprs()?)),
        "lex_less_or_equal" => any(Lex::less_or_equal(a.exprs()?, a.exprs()?)),
        "bin_packing" => any(BinPacking::new(a.exprs()?, a.numbers()?, a.exprs()?)),
        "rectangles" => {
            let all = Rectangles::new(a.exprs()?, a.exprs()?, a.exprs()?, a.exprs()?);
            any(with(with(all, a.presences()?, Rectangles::optional), a.flag()?, |own, ()| own.strict()))
        }
        "circuit" => any(with(Circuit::new(a.exprs()?), a.flag()?, |own, ()| own.optional())),
        "arc_circuit" => any(ArcCircuit::new(a.plain()?, a.arcs()?)),
        "routes" => {
            let routes = Routes::new(a.plain()?, a.arcs()?).depot(a.plain()?);
            any(with(routes, a.plain()?, |own, (demands, most): (Vec<i64>, i64)| own.capacity(demands, most)))
        }
        "simple_path" => any(SimplePath::new(a.plain()?, a.arcs()?, a.expr()?, a.expr()?)),
        "connected" => any(Connected::new(a.atoms()?, a.plain::<Vec<(usize, usize)>>()?)),
        "subgraph" => any(Connected::subgraph(a.atoms()?, a.arcs()?)),
        "tree" => any(Tree::new(a.atoms()?, a.arcs()?)),
        "reachable" => {
            any(with(Reachable::new(a.atoms()?, a.arcs()?, a.expr()?), a.flag()?, |own, ()| own.tree()))
        }
        "disjunctive" => {
            let tasks = with(Disjunctive::new(a.exprs()?, a.exprs()?), a.presences()?, Disjunctive::optional);
            let tasks = with(tasks, a.plain::<Option<Vec<Vec<i64>>>>()?, Disjunctive::setup_times);
            any(with(tasks, a.flag()?, |own, ()| own.strict()))
        }
        "cumulative" => {
            let (starts, durations, presences) = (a.exprs()?, a.exprs()?, a.presences()?);
            any(with(
                Cumulative::new(starts, durations, a.exprs()?, a.expr()?),
                presences,
                Cumulative::optional,
            ))
        }
        "reservoir" => {
            let events = Reservoir::new(a.exprs()?, a.exprs()?, a.plain()?..=a.plain()?).initial(a.plain()?);
            any(with(events, a.presences()?, Reservoir::optional))
        }
        "span" | "alternative" => {
            let (starts, durations, presences, is_span) =
                (a.exprs()?, a.exprs()?, a.presences()?, kind == "span");
            Any(Box::new(move |model| {
                let interval = |(place, (start, duration))| {
                    let presence = presences.as_ref().map(|all: &Vec<Atom>| all[place]);
                    with(model.interval(start, duration), presence, Interval::optional)
                };
                let all: Vec<_> = starts.into_iter().zip(durations).enumerate().map(interval).collect();
                let (whole, parts) = (all[0], &all[1..]);
                if is_span {
                    Span::new(whole, parts).post(model)
                } else {
                    Alternative::new(whole, parts).post(model)
                }
            }))
        }
        _ => return Err(PyValueError::new_err(format!("no constraint is called {kind}"))),
    })
}
