//! From FlatZinc text to a [`Problem`], an item at a time, with no syntax tree in between.

mod annotations;
mod builtins;
mod call;
mod declarations;
mod floats;
mod globals;
mod lexer;
mod search;
mod values;

use foldhash::{HashMap, HashSet};

use self::call::Call;
use self::floats::Floats;
use self::lexer::{Lexer, Token};
use self::values::Value;
use crate::error::{Note, Result};
use crate::problem::{Objective, Problem, Term};

/// Each warning counts the lines before it, and a reader needs few.
const MAX_WARNINGS: usize = 20;

/// The problem that `source` states, and the warnings about it.
pub(crate) fn read(source: &str) -> Result<(Problem, Vec<Note>)> {
    let mut reader = Reader {
        lexer: Lexer::new(source)?,
        names: HashMap::default(),
        problem: Problem::new(),
        floats: Floats::default(),
        arguments: Vec::new(),
        warnings: Vec::new(),
        warned_of: HashSet::default(),
    };
    reader.items()?;
    reader.floats.resolve(&mut reader.problem)?;
    Ok((reader.problem, reader.warnings))
}

struct Reader<'a> {
    lexer: Lexer<'a>,
    names: HashMap<&'a str, Value>,
    problem: Problem,
    floats: Floats,
    /// Those of the constraint being read, each with its place.
    arguments: Vec<(Value, usize)>,
    warnings: Vec<Note>,
    warned_of: HashSet<&'a str>,
}

impl<'a> Reader<'a> {
    fn items(&mut self) -> Result<()> {
        loop {
            match self.lexer.token {
                Token::Name("constraint") => self.constraint()?,
                Token::Name("predicate") => {
                    self.lexer.advance()?;
                    self.lexer.name()?;
                    self.lexer.skip_parentheses()?;
                    // MiniZinc 2.6 at times prints an overload with its body, which is one call.
                    if self.lexer.accept(Token::Mark(b'='))? {
                        self.lexer.name()?;
                        self.lexer.skip_parentheses()?;
                    }
                }
                Token::Name("solve") => break,
                Token::End => return Err(self.lexer.unexpected("a solve item")),
                _ => self.declaration()?,
            }
            self.lexer.expect(Token::Mark(b';'))?;
        }
        self.solve()?;
        self.lexer.expect(Token::Mark(b';'))?;
        self.lexer.expect(Token::End)
    }

    fn constraint(&mut self) -> Result<()> {
        self.lexer.advance()?;
        let at = self.lexer.at;
        let name = self.lexer.name()?;
        self.lexer.expect(Token::Mark(b'('))?;
        self.arguments.clear();
        while self.lexer.has_item(b')', self.arguments.is_empty())? {
            let at = self.lexer.at;
            let value = self.value()?;
            self.arguments.push((value, at));
        }
        let strength = self.annotations()?.strength;
        Call::new(name, at, &self.arguments, strength, &mut self.problem).add_to_problem(&mut self.floats)
    }

    fn solve(&mut self) -> Result<()> {
        self.problem.solve_at = self.lexer.at;
        self.lexer.advance()?;
        while self.lexer.accept(Token::DoubleColon)? {
            let annotation = self.annotation(0)?;
            self.follow(&annotation)?;
        }
        let Token::Name(goal @ ("satisfy" | "minimize" | "maximize")) = self.lexer.token else {
            return Err(self.lexer.unexpected("`satisfy`, `minimize` or `maximize`"));
        };
        self.lexer.advance()?;
        if goal != "satisfy" {
            let at = self.lexer.at;
            let term = match self.value()? {
                Value::Real(real) => {
                    self.floats.objective = Some(real);
                    Term::ZERO
                }
                value => values::within_range(value.term(at)?, at)?,
            };
            self.problem.objective = Some(Objective { term, maximize: goal == "maximize", unit: None });
        }
        Ok(())
    }

    /// Warns, once per name, that an annotation has no effect.
    fn ignore(&mut self, name: &'a str, at: usize) {
        if self.warnings.len() < MAX_WARNINGS && self.warned_of.insert(name) {
            self.warnings
                .push(Note::new(at, format!("the annotation `{name:.80}` is not supported, and is ignored")));
        }
    }
}
