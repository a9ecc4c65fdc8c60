//! `priority_search`: a variable stands for each search, and a choice among those picks the next.

use arcwise::{Atom, Brancher, IntVar, Node, Setup, Trailed, VariableChoice};

/// Searches that are each followed to their end once they are picked.
#[derive(Clone)]
pub(super) struct Priority<B> {
    choice: VariableChoice,
    searches: Vec<(IntVar, Vec<B>)>,
    /// Per search, how many of its stages are done with.
    progress: Vec<Trailed<usize>>,
    /// The search that was picked last.
    current: Trailed<usize>,
}

impl<B> Priority<B> {
    pub fn new(choice: VariableChoice, searches: Vec<(IntVar, Vec<B>)>) -> Self {
        Self { choice, searches, progress: Vec::new(), current: Trailed::default() }
    }

    /// The search with the least key goes first. Its variable may well be fixed.
    fn key(&self, var: IntVar, node: &mut Node<'_>) -> (f64, i64) {
        let (size, degree) = (node.size(var) as f64, node.degree(var) as i64);
        match self.choice {
            VariableChoice::SmallestDomain => (size, 0),
            VariableChoice::LargestDomain => (-size, 0),
            VariableChoice::SmallestMin => (0.0, node.min(var)),
            VariableChoice::LargestMax => (0.0, -node.max(var)),
            VariableChoice::LargestDegree => (0.0, -degree),
            VariableChoice::MostConstrained => (size, -degree),
            VariableChoice::MaxRegret => {
                (0.0, node.next_value(var, node.min(var) + 1).map_or(0, |next| node.min(var) - next))
            }
            VariableChoice::DomWdeg => (size / node.weighted_degree(var).max(1) as f64, 0),
            VariableChoice::Random => (0.0, node.random_below(1 << 32) as i64),
            _ => (0.0, 0),
        }
    }
}

impl<B: Brancher + Clone> Brancher for Priority<B> {
    fn attach(&mut self, setup: &mut Setup<'_>) {
        for (var, stages) in &mut self.searches {
            setup.declare(*var);
            stages.iter_mut().for_each(|stage| stage.attach(setup));
        }
        self.progress = self.searches.iter().map(|_| setup.trailed(0)).collect();
        self.current = setup.trailed(usize::MAX);
    }

    fn choose(&mut self, node: &mut Node<'_>) -> Option<Atom> {
        loop {
            let current = node.get(self.current);
            if let Some((_, stages)) = self.searches.get_mut(current) {
                for (place, stage) in stages.iter_mut().enumerate().skip(node.get(self.progress[current])) {
                    if let Some(atom) = stage.choose(node) {
                        return Some(atom);
                    }
                    node.set(self.progress[current], place + 1);
                }
            }
            let mut best = None;
            for (place, (var, stages)) in self.searches.iter().enumerate() {
                if node.get(self.progress[place]) < stages.len() {
                    let key = self.key(*var, node);
                    best = best.filter(|&(least, _)| least <= key).or(Some((key, place)));
                }
            }
            node.set(self.current, best?.1);
        }
    }
}
