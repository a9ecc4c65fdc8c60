//! The annotations of variables and constraints.

use arcwise::constraints::Strength;

use super::Reader;
use super::lexer::Token;
use crate::error::Result;

/// The compiler's notes to itself, and hints that call for nothing.
const WITHOUT_EFFECT: [&str; 17] = [
    "var_is_introduced",
    "is_defined_var",
    "defines_var",
    "is_reverse_map",
    "domain_change_constraint",
    "expression_name",
    "constraint_name",
    "doc_comment",
    "empty_annotation",
    "maybe_partial",
    "promise_total",
    "add_to_output",
    "output",
    "output_only",
    "no_output",
    "no_cse",
    "cache_result",
];

#[derive(Default)]
pub(super) struct Annotations {
    pub shown: Option<Shown>,
    pub strength: Option<Strength>,
}

pub(super) enum Shown {
    Variable,
    /// With the first and last index of each dimension.
    Array(Vec<(i64, i64)>),
}

impl<'a> Reader<'a> {
    pub(super) fn annotations(&mut self) -> Result<Annotations> {
        let mut found = Annotations::default();
        while self.lexer.accept(Token::DoubleColon)? {
            if self.lexer.accept(Token::Text)? {
                continue;
            }
            let at = self.lexer.at;
            match self.lexer.name()? {
                "output_var" => found.shown = Some(Shown::Variable),
                "output_array" => found.shown = Some(Shown::Array(self.dimensions()?)),
                "domain" | "domain_propagation" => found.strength = Some(Strength::Domain),
                "bounds" | "bounds_propagation" => found.strength = Some(Strength::Bounds),
                "value_propagation" => found.strength = Some(Strength::Value),
                name => {
                    self.pass_over(name, at);
                    if self.lexer.token == Token::Mark(b'(') {
                        self.lexer.skip_parentheses()?;
                    }
                }
            }
        }
        Ok(found)
    }

    /// Ignores an annotation, with a warning if its author may have expected something of it.
    pub(super) fn pass_over(&mut self, name: &'a str, at: usize) {
        let internal = || ["mzn_", "ctx_", "promise_ctx_"].iter().any(|prefix| name.starts_with(prefix));
        if !WITHOUT_EFFECT.contains(&name) && !internal() {
            self.ignore(name, at);
        }
    }

    fn dimensions(&mut self) -> Result<Vec<(i64, i64)>> {
        self.lexer.expect(Token::Mark(b'('))?;
        self.lexer.expect(Token::Mark(b'['))?;
        if self.lexer.token == Token::Mark(b']') {
            return Err(self.lexer.unexpected("an index set"));
        }
        let mut dimensions = Vec::new();
        while self.lexer.has_item(b']', dimensions.is_empty())? {
            let at = self.lexer.at;
            dimensions.push(self.element()?.set(at)?.bounds().unwrap_or((1, 0)));
        }
        self.lexer.expect(Token::Mark(b')'))?;
        Ok(dimensions)
    }
}
