//! Saved models: the stored format, and damage to it.

use arcwise::Model;

use crate::constraints::seeded::Dice;
use crate::search::Less;

/// A file of version 1. It has to open in every release.
const VERSION_1: &str = r#"{"format": "arcwise-model", "version": 1,
"variables": [{"domain":[[1,5]]}, {"domain":[[1,2],[7,7]]}, {"domain":[[0,1]],"hidden":true}],
"names": [["ann",0], ["bob",1]],
"constraints": [
  {"kind":"linear","name":"apart","if":[[2,">=",1]],"bound":-2,"domain_consistent":false,"relation":"at_most","terms":[[1,0],[-1,1]]},
  {"kind":"clause","atoms":[[2,"=",1],[0,"<=",1]]},
  {"kind":"table","vars":[0,[-1,1,9]],"rows":[5,2,4,2],"forbidden":true}],
"hints": [[0,4]],
"objectives": [{"maximize":[1,0,10]}]}"#;

#[test]
fn version_1_opens_as_editors_save_it() {
    for text in [VERSION_1.to_owned(), format!("\u{feff}{}\r\n", VERSION_1.replace('\n', "\r\n"))] {
        let model = Model::from_json(&text).unwrap();
        let mut solver = model.solver().unwrap();
        // Ann on 1 with any of Bob's three days, or on 2 or 3 with Bob on 7.
        assert_eq!(solver.count().exact(), Ok(5));
        let best = solver.solve().unwrap().unwrap();
        assert_eq!((best.objective(), best[model.var_named("bob").unwrap()]), (Some(13), 7));
    }
}

#[test]
fn damage_is_named() {
    for (from, to, cause) in [
        ("\"version\": 1", "\"version\": 2", "saved in version 2"),
        ("arcwise-model", "other", "no saved model"),
        ("[[1,5]]", "[[5,1]]", "variables[0]: the range [5, 1] ends before it starts"),
        ("[[1,5]]", "[]", "variables[0]: the domain is empty"),
        ("\"hidden\"", "\"hiden\"", "unknown field `hiden`"),
        ("\"bob\",1", "\"ann\",1", "names[1]: two variables are named \"ann\""),
        ("\"clause\"", "\"claws\"", "constraints[1] (claws): this release has no such kind"),
        ("[0,\"<=\",1]", "[3,\"<=\",1]", "constraints[1] (clause): \"atoms\": there is no variable 3"),
        ("5,2,4,2", "5,2,4", "constraints[2] (table): a table has at least one variable, and whole rows"),
        ("\"forbidden\":true", "\"forbidden\":true,\"short\":1", "it has no argument \"short\""),
        ("\"bound\":-2,", "", "\"bound\" is missing"),
        ("[1,0,10]}]}", "[1,0,1", "at line 9"),
        ("[1,0,10]", "[1,0,9223372036854775807]", "objectives[0]: a variable plus its offset"),
    ] {
        let error = Model::from_json(&VERSION_1.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn serde_names_a_later_version_before_its_new_fields() {
    let model: Model = serde_json::from_str(VERSION_1).unwrap();
    assert_eq!(model.solver().unwrap().count().exact(), Ok(5));
    let later = VERSION_1.replace("\"version\": 1", "\"symmetries\": [], \"version\": 2");
    let error = serde_json::from_str::<Model>(&later).unwrap_err();
    assert!(error.to_string().contains("saved in version 2"), "{error}");
}

#[test]
fn any_other_number_loads_and_solves_or_is_refused() {
    let numbers =
        ["0", "-1", "2", "99", "4611686018427387903", "-9223372036854775808", "9223372036854775807"];
    let digits =
        Vec::from_iter(VERSION_1.match_indices(|symbol: char| symbol.is_ascii_digit()).map(|(at, _)| at));
    let (mut dice, mut solved) = (Dice::new(1), 0);
    for _ in 0..2000 {
        let (mut text, at) = (VERSION_1.to_owned(), digits[dice.below(digits.len())]);
        text.replace_range(at..=at, numbers[dice.below(numbers.len())]);
        let Ok(model) = Model::from_json(&text) else { continue };
        if let Some(solution) = model.solver().unwrap().solve().unwrap() {
            assert_eq!(model.breaches(solution.assignment()), Ok(Vec::new()), "{model}");
            solved += 1;
        }
    }
    assert!(solved > 300, "only {solved} were solved");
}

#[test]
fn a_propagator_of_your_own_is_named_as_what_cannot_be_saved() {
    let mut model = Model::new();
    let vars = model.int_vars(2, 0..=3);
    let ((), line) = (model.post_named("in order", Less(vars[0], vars[1])), line!());
    let error = model.to_json().unwrap_err();
    assert!(error.message().starts_with("\"in order\": Less(…) is a propagator of your own"), "{error}");
    assert_eq!(error.location().map(|place| place.line()), Some(line));
}
