use std::collections::BTreeSet;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use arcwise_sudoku::Puzzle;

use crate::command::options::{GridFormat, InputOptions, RunOptions};
use crate::command::signals::{self, TICK, lock};
use crate::command::status::{Fatal, Status};
use crate::command::stream::{self, Batch};
use crate::command::writer::Writer;

#[derive(clap::Args)]
pub struct Canonical {
    /// Print instead the first puzzle of each class, as it was
    #[arg(long)]
    distinct: bool,

    #[command(flatten)]
    format: GridFormat,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    input: InputOptions,
}

/// The forms that were seen, two cells to a byte, and the batch whose turn it is to add its own.
#[derive(Default)]
struct Seen {
    state: Mutex<(BTreeSet<[u8; 41]>, u64)>,
    turn: Condvar,
}

impl Seen {
    /// Whether each form is new, once all earlier batches have added theirs. Nothing if the run is stopped.
    fn add<'a>(&self, batch: u64, forms: impl Iterator<Item = Option<&'a Puzzle>>) -> Option<Vec<bool>> {
        let packed = |form: &Puzzle| {
            std::array::from_fn(|at| form.values()[2 * at] << 4 | form.values().get(2 * at + 1).unwrap_or(&0))
        };
        let mut state = lock(&self.state);
        while state.1 != batch {
            state = self.turn.wait_timeout(state, TICK).unwrap_or_else(PoisonError::into_inner).0;
            (!signals::cancel().is_cancelled()).then_some(())?;
        }
        let news = forms.map(|form| form.is_some_and(|form| state.0.insert(packed(form)))).collect();
        state.1 += 1;
        self.turn.notify_all();
        Some(news)
    }
}

impl Canonical {
    pub fn run(self) -> Result<Status, Fatal> {
        let writer = Writer::new(&self.format, &self.run, &self.input)?;
        let seen = self.distinct.then(Arc::<Seen>::default);
        stream::run(&self.input, &self.run, writer.frame(), move || {
            let seen = seen.clone();
            Ok(move |batch: Batch<'_, '_>| {
                let forms: Vec<_> = batch.puzzles().map(Puzzle::canonical).collect();
                let news = seen
                    .as_ref()
                    .map(|seen| seen.add(batch.number(), forms.iter().map(|form| form.as_ref().ok())));
                let mut forms = forms.into_iter().enumerate();
                batch.answer(|puzzle, reply| match (forms.next().expect("a form for each puzzle"), &news) {
                    (_, Some(None)) => reply.cut(),
                    ((_, Err(error)), _) => {
                        reply.fail(Status::Error, error);
                        writer.none(Some("invalid"), reply);
                    }
                    ((_, Ok(form)), None) => writer.write(&form, reply),
                    ((place, _), Some(Some(news))) if news[place] => writer.write(puzzle, reply),
                    _ => {}
                });
            })
        })
    }
}
