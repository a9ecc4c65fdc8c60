//! Models as JSON. docs/saved-models.md describes the format.

mod document;
mod read;
mod source;
mod write;
