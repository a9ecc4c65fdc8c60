use crate::variables::Atom;

/// Something that a [`Session`](crate::Session) takes to hold, and that can be taken back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Premise {
    /// The constraints of this [name](crate::Model::post_named).
    Rule(String),
    /// One of the [assumptions](crate::Session::assume).
    Assumption(Atom),
}
