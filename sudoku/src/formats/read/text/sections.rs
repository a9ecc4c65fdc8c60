//! SadMan's files follow `[Puzzle]` with sections that hold the player's progress.

use std::panic::AssertUnwindSafe;

use crate::formats::read::cells::from_string;
use crate::formats::read::options::ReadOptions;
use crate::formats::read::record::{Record, Records};
use crate::formats::read::source::MAX_RECORD;
use crate::formats::read::tokens::Token;
use crate::grid::{Digit, Game};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    None,
    Puzzle,
    State,
    PencilMarks,
    OtherProgress,
}

#[derive(Default)]
pub(super) struct Sections {
    current: Section,
    /// The puzzle, until it is known what follows it.
    held: AssertUnwindSafe<Option<Record>>,
    state: String,
    marks: String,
}

impl Sections {
    pub(super) fn is_progress(&self) -> bool {
        !matches!(self.current, Section::None | Section::Puzzle)
    }

    pub(super) fn is_idle(&self) -> bool {
        self.current == Section::None
    }

    pub(super) fn open(&mut self, name: &str) {
        self.current = match name.to_lowercase().replace(' ', "").as_str() {
            "puzzle" => Section::Puzzle,
            _ if self.is_idle() => Section::None,
            "state" => Section::State,
            "pencilmarks" => Section::PencilMarks,
            "colours" | "colors" | "solution" | "candidates" | "moves" | "options" => Section::OtherProgress,
            _ => Section::None,
        };
    }

    /// Takes a line of progress.
    pub(super) fn take(&mut self, line: &str) {
        match self.current {
            _ if self.held.is_none() => {}
            Section::State if self.state.len() < MAX_RECORD => self.state.extend([line, " "]),
            Section::PencilMarks if self.marks.len() < MAX_RECORD => self.marks.extend([line, "\n"]),
            _ => {}
        }
    }

    /// Holds back the last of the records from `fresh` on, and lets go of the one before.
    pub(super) fn pass(&mut self, out: &mut Records, fresh: usize, has_ended: bool, options: &ReadOptions) {
        let is_over = has_ended || self.is_idle() || !options.awaits_progress;
        if let Some(held) = self.held.take_if(|_| is_over || out.len() > fresh) {
            out.insert(fresh, Ok(self.with_game(held, options)));
        }
        if !is_over && self.held.is_none() && out.len() > fresh {
            *self.held = out.pop_if(|record| record.is_ok()).and_then(Result::ok);
        }
    }

    fn with_game(&mut self, mut record: Record, options: &ReadOptions) -> Record {
        let (state, marks) = (std::mem::take(&mut self.state), std::mem::take(&mut self.marks));
        let game = match state.trim() {
            "" => Ok(Game::new(record.puzzle.clone())),
            cells => from_string(Token::whole(cells), options).map_err(|fault| fault.message).and_then(
                |position| {
                    Game::at(record.puzzle.clone(), &position.puzzle).map_err(|error| error.to_string())
                },
            ),
        };
        match game {
            Ok(mut game) => {
                let lists: Vec<_> = marks.lines().flat_map(|row| row.split(',')).collect();
                let cells = record.puzzle.geometry().cells();
                for (&cell, list) in cells.iter().zip(&lists).filter(|_| lists.len() == cells.len()) {
                    game.mark(
                        cell,
                        list.chars().flat_map(|digit| Digit::new(digit.to_digit(10)? as u8)).collect(),
                    );
                }
                if game.has_begun() {
                    record.extras.get_or_insert_default().game = Some(game);
                }
            }
            Err(cause) => record.warning = Some(format!("its [State] is passed over: {cause}")),
        }
        record
    }
}
