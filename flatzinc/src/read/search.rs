//! The annotations of the solve item.

use arcwise::{Restarts, ValueChoice, VariableChoice};

use super::Reader;
use super::lexer::Token;
use super::values::Value;
use crate::error::{Note, Result};
use crate::problem::{Decision, Stage, Term, Terms, Then};

/// Keeps the recursion here within a small stack.
const MAX_DEPTH: usize = 200;

pub(super) struct Annotation<'a> {
    form: Form<'a>,
    at: usize,
}

enum Form<'a> {
    /// A bare name is a call with no arguments.
    Call(&'a str, Vec<Annotation<'a>>),
    List(Vec<Annotation<'a>>),
    Value(Value),
    Float(f64),
    Text,
}

impl<'a> Reader<'a> {
    pub(super) fn annotation(&mut self, depth: usize) -> Result<Annotation<'a>> {
        let at = self.lexer.at;
        if depth > MAX_DEPTH {
            return Err(Note::new(at, format!("annotations are nested more than {MAX_DEPTH} deep")));
        }
        let form = match self.lexer.token {
            Token::Name(name) => {
                self.lexer.advance()?;
                match self.lexer.token {
                    Token::Mark(b'(') => Form::Call(name, self.annotations_up_to(b')', depth)?),
                    Token::Mark(b'[') => Form::Value(self.named(name, at)?),
                    _ => Form::Call(name, Vec::new()),
                }
            }
            Token::Mark(b'[') => Form::List(self.annotations_up_to(b']', depth)?),
            Token::Text => self.lexer.advance().map(|()| Form::Text)?,
            Token::Float(value) => self.element().map(|_| Form::Float(value))?,
            _ => Form::Value(self.element()?),
        };
        Ok(Annotation { form, at })
    }

    fn annotations_up_to(&mut self, closer: u8, depth: usize) -> Result<Vec<Annotation<'a>>> {
        self.lexer.advance()?;
        let mut items = Vec::new();
        while self.lexer.has_item(closer, items.is_empty())? {
            items.push(self.annotation(depth + 1)?);
        }
        Ok(items)
    }

    /// Makes `annotation` part of the problem's search.
    pub(super) fn follow(&mut self, annotation: &Annotation<'a>) -> Result<()> {
        let (name, arguments) = match &annotation.form {
            Form::Call(name, arguments) => (*name, &arguments[..]),
            Form::List(items) => return items.iter().try_for_each(|item| self.follow(item)),
            Form::Text => return Ok(()),
            _ => return Err(Note::new(annotation.at, "expected an annotation")),
        };
        match (name, arguments) {
            ("seq_search" | "warm_start_array", [stages]) => self.follow(stages)?,
            ("int_search" | "bool_search", [terms, variable, value] | [terms, variable, value, _]) => {
                let stage = Stage {
                    terms: self.terms(terms)?,
                    variable: self.choice(variable, variable_choice)?.unwrap_or(VariableChoice::DomWdeg),
                    then: Then::Decide(
                        self.choice(value, decision)?.unwrap_or(Decision::Take(ValueChoice::Min)),
                    ),
                };
                self.problem.stages.push(stage);
                if let Some(exploration) = arguments.get(3) {
                    self.choice(exploration, |name| (name == "complete").then_some(()))?;
                }
            }
            ("priority_search", [terms, searches, variable] | [terms, searches, variable, _]) => {
                let (terms, searches) = (self.terms(terms)?, self.searches(searches)?);
                if terms.len() != searches.len() {
                    return Err(Note::new(
                        annotation.at,
                        "`priority_search` needs a search for each variable",
                    ));
                }
                let variable = self.choice(variable, variable_choice)?.unwrap_or_default();
                self.problem.stages.push(Stage { terms, variable, then: Then::Follow(searches) });
            }
            // A hint may be wrong, so one about floats or sets, or a short one, is no error.
            ("warm_start", [terms, values]) => match (self.terms(terms), self.terms(values)) {
                (Ok(terms), Ok(values)) => {
                    let hints =
                        terms.iter().zip(&*values).filter_map(|(&term, value)| Some((term, value.value()?)));
                    self.problem.hints.extend(hints.filter(|(term, _)| term.value().is_none()));
                }
                _ => self.ignore(name, annotation.at),
            },
            ("restart_none", []) => self.problem.restarts = Some(Restarts::Never),
            ("restart_constant", [scale]) => {
                self.problem.restarts = Some(Restarts::Constant(self.scale(scale)?))
            }
            ("restart_linear", [scale]) => self.problem.restarts = Some(Restarts::Linear(self.scale(scale)?)),
            ("restart_luby", [scale]) => self.problem.restarts = Some(Restarts::Luby(self.scale(scale)?)),
            ("restart_geometric", [base, scale]) => {
                let factor =
                    if let Form::Float(factor) = base.form { factor } else { self.scale(base)? as f64 };
                self.problem.restarts = Some(Restarts::Geometric { first: self.scale(scale)?, factor });
            }
            _ => self.pass_over(name, annotation.at),
        }
        Ok(())
    }

    /// The stages of each search in a list.
    fn searches(&mut self, list: &Annotation<'a>) -> Result<Vec<Vec<Stage>>> {
        let Form::List(items) = &list.form else {
            return Err(Note::new(list.at, "expected a list of searches"));
        };
        let first = self.problem.stages.len();
        items.iter().map(|item| self.follow(item).map(|()| self.problem.stages.split_off(first))).collect()
    }

    /// What the name in `annotation` means, or nothing and a warning.
    fn choice<T>(
        &mut self,
        annotation: &Annotation<'a>,
        meaning: fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Form::Call(name, _) = annotation.form else {
            return Err(Note::new(annotation.at, "expected the name of a search strategy"));
        };
        let choice = meaning(name);
        if choice.is_none() {
            self.ignore(name, annotation.at);
        }
        Ok(choice)
    }

    fn operand(&self, annotation: &Annotation<'a>) -> Result<Value> {
        match &annotation.form {
            Form::Value(value) => Ok(value.clone()),
            Form::Call(name, arguments) if arguments.is_empty() => self.look_up(name, annotation.at),
            _ => Err(Note::new(annotation.at, "expected an integer, a Boolean or a variable")),
        }
    }

    fn terms(&self, annotation: &Annotation<'a>) -> Result<Terms> {
        match &annotation.form {
            Form::List(items) => items.iter().map(|item| self.term(item)).collect(),
            _ => self.operand(annotation)?.array(annotation.at).cloned(),
        }
    }

    fn term(&self, annotation: &Annotation<'a>) -> Result<Term> {
        self.operand(annotation)?.term(annotation.at)
    }

    fn scale(&self, annotation: &Annotation<'a>) -> Result<u64> {
        let scale = self.term(annotation)?.value().and_then(|value| u64::try_from(value).ok());
        scale.ok_or_else(|| Note::new(annotation.at, "expected a constant that is not negative"))
    }
}

fn variable_choice(name: &str) -> Option<VariableChoice> {
    Some(match name {
        "input_order" => VariableChoice::InputOrder,
        "first_fail" => VariableChoice::SmallestDomain,
        "anti_first_fail" => VariableChoice::LargestDomain,
        "smallest" => VariableChoice::SmallestMin,
        "largest" => VariableChoice::LargestMax,
        "occurrence" => VariableChoice::LargestDegree,
        "most_constrained" => VariableChoice::MostConstrained,
        "max_regret" => VariableChoice::MaxRegret,
        "dom_w_deg" => VariableChoice::DomWdeg,
        "random_order" => VariableChoice::Random,
        _ => return None,
    })
}

fn decision(name: &str) -> Option<Decision> {
    Some(match name {
        "indomain" | "indomain_min" => Decision::Take(ValueChoice::Min),
        "indomain_max" => Decision::Take(ValueChoice::Max),
        "indomain_middle" => Decision::Take(ValueChoice::Middle),
        "indomain_median" => Decision::Take(ValueChoice::Median),
        "indomain_random" => Decision::Take(ValueChoice::Random),
        "indomain_split" => Decision::Take(ValueChoice::LowerHalf),
        "indomain_reverse_split" => Decision::Take(ValueChoice::UpperHalf),
        "indomain_split_random" => Decision::RandomHalf,
        "indomain_interval" => Decision::FirstInterval,
        "outdomain_min" => Decision::Exclude(ValueChoice::Min),
        "outdomain_max" => Decision::Exclude(ValueChoice::Max),
        "outdomain_median" => Decision::Exclude(ValueChoice::Median),
        "outdomain_random" => Decision::Exclude(ValueChoice::Random),
        _ => return None,
    })
}
