//! What users may rely on, although no signature states it.

use std::error::Error;

use arcwise::{Cancel, Count, Limits, Model, ModelError, Search, Solution, Solutions, Solver, Stopped};

const _: () = {
    const fn shared<T: Send + Sync>() {}
    const fn sent<T: Send>() {}
    const fn owned<T: Send + Sync + 'static>() {}
    const fn error<T: Error + Send + Sync + 'static>() {}
    shared::<(Model, Search, Solver, Solution, Limits, Cancel)>();
    owned::<(arcwise::Task, arcwise::Session)>();
    sent::<Solutions<'_>>();
    error::<ModelError>();
    error::<Stopped>();
};

#[test]
fn a_count_shows_whether_it_is_exact() {
    let (exact, bound) = (Count::Exactly(3), Count::AtLeast(3, Stopped::Timeout));
    assert_eq!(format!("{exact:>3}|{bound:>3}"), "  3| 3+");
    assert_eq!((exact.found(), bound.found()), (3, 3));
}
