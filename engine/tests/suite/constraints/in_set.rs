use arcwise::constraints::InSet;
use arcwise::testing::Consistency::Domain;
use arcwise::{IntSet, IntVar, Model};

use super::reified::check_all_forms;

#[test]
fn sets_of_every_shape_and_their_complements() {
    let sparse = IntSet::from([IntVar::MIN, -200, -1, 0, 2, 3, 70, 1 << 40, IntVar::MAX]);
    let sets: [IntSet; 7] = [
        IntSet::default(),
        [2].into(),
        (-1..=3).into(),
        (i64::MIN..=0).into(),
        (i64::MIN..=i64::MAX).into(),
        [-200, -3, 0, 1, 4, 1 << 40].into(),
        [i64::MIN..=-2, 3..=69].into_iter().collect(),
    ];
    for domain in [(-5..=6).into(), sparse] {
        for set in &sets {
            let (domains, member) = ([domain.clone()], |x: &[IntVar]| InSet::new(x[0], set.clone()));
            check_all_forms(&domains, [Domain; 2], member, |x| set.contains(x[0]));
            check_all_forms(&domains, [Domain; 2], |x| !member(x), |x| !set.contains(x[0]));
        }
    }
}

#[test]
fn huge_gaps_are_not_walked() {
    let mut model = Model::new();
    let (x, inside) = (model.int_var(IntVar::MIN..=IntVar::MAX), model.bool_var());
    model.post(inside.implies(InSet::new(x, [-(1 << 60), 5, 1 << 50])));
    model.post(inside);
    assert_eq!(model.solver().unwrap().count().exact(), Ok(3));
}
