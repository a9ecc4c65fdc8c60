/// Why a PDF file could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PdfError {
    /// A text has a character that the [`Font`](crate::draw::Font) lacks.
    #[error("the font has no `{0}`: choose one that has")]
    Character(char),
    /// There is nothing to print.
    #[error("a booklet needs at least one puzzle")]
    Empty,
    /// The pictures have no room on the page, or it is too large.
    #[error("the margins leave no room for the puzzles, or the paper is longer than 200 inches")]
    NoRoom,
    /// The font could not be embedded, for the reason given.
    #[error("the font cannot be embedded: {0}")]
    Font(String),
}
