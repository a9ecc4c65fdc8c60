//! Text flows one way, and each line of this table uses only those below it.
//!
//! | Part | Job |
//! |---|---|
//! | [`reader`] | Lists the kinds of document, and gives the input to the parser of the one that it is |
//! | [`text`], [`json`], [`xml`] | Cut a document into records. The last two list the programs whose files they know. |
//! | [`fields`] | Joins a puzzle with what stands beside it in a row or an object |
//! | [`strings`] | Lists the notations that put a puzzle in one string, be it a line, a field or an attribute |
//! | [`cells`] | Makes a puzzle of a token per cell |
//! | [`parser`], [`source`], [`encoding`] | Bytes become text, in bounded memory |
//! | [`options`], [`record`], [`tokens`], [`names`] | What all of them share |
//!
//! A new format is a file that recognises and reads itself, and a line in one of those lists. Every format
//! returns a [`record::Parsed`], which is the place for whatever a file tells besides its puzzle.

mod cells;
mod encoding;
mod fields;
mod json;
mod names;
mod options;
mod parser;
mod reader;
mod record;
mod source;
mod strings;
mod text;
mod tokens;
mod xml;

pub use options::{InputFormat, ReadOptions};
pub use reader::Reader;
pub use record::{Field, Location, ReadError, ReadErrorKind, Record};
