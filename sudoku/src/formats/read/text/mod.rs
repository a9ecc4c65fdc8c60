//! Formats made of lines, which one input may mix: whole puzzles, rows of grids, and tables.

mod block;
mod borders;
mod code;
mod drawn;
mod labels;
mod line;
mod lines;
mod one_line;
mod row;
mod rows;
mod samurai;
mod sections;
mod step_marks;
mod table;
mod table_row;
mod wrapped;

pub(super) use lines::Lines;
