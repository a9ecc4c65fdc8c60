//! A brancher that tells what it sees.

use std::sync::mpsc::Sender;

use arcwise::{Atom, Brancher, IntVar, Node, Setup, Trailed};

/// A decision, with the domains in which it was taken as a bit for each value from 1.
pub struct Decision {
    pub domains: Vec<u64>,
    pub variable: usize,
    pub value: i64,
    /// The guesses that are open above it.
    pub depth: u64,
}

#[derive(Clone)]
pub struct Recorder {
    vars: Vec<IntVar>,
    takes_smallest: bool,
    decisions: Sender<Decision>,
    /// The guesses on the way here, of which some may since have been refuted, and how many they are.
    guesses: Vec<Atom>,
    height: Option<Trailed<u64>>,
}

impl Recorder {
    pub fn new(vars: &[IntVar], takes_smallest: bool, decisions: Sender<Decision>) -> Self {
        Self { vars: vars.to_vec(), takes_smallest, decisions, guesses: Vec::new(), height: None }
    }
}

impl Brancher for Recorder {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.height = Some(setup.trailed(0));
    }

    fn choose(&mut self, node: &mut Node<'_>) -> Option<Atom> {
        let open = self.vars.iter().enumerate().filter(|&(_, &var)| node.is_open(var));
        let (variable, &var) =
            open.min_by_key(|&(_, &var)| if self.takes_smallest { node.size(var) } else { 0 })?;
        let (value, height) = (node.min(var), self.height?);
        self.guesses.truncate(node.get(height) as usize);
        let depth = self.guesses.iter().filter(|&&guess| node.is_true(guess)).count() as u64;
        if !node.is_fixed(var) {
            self.guesses.push(var.is(value));
            node.set(height, self.guesses.len() as u64);
        }
        let domains = self.vars.iter().map(|&var| node.word(var, 1)).collect();
        self.decisions.send(Decision { domains, variable, value, depth }).ok()?;
        Some(var.is(value))
    }
}
