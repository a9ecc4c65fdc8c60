use arcwise_sudoku::variants::*;
use arcwise_sudoku::{Count, Format, Geometry, Puzzle, Reader, Solver};

use super::{cases, sorted};
use crate::common::{EASY, EASY_SOLUTION};

const REGIONS: &str = "111222333111222333111222333444555666444555666444555666777888999777888999777888999";

fn json(members: &str) -> String {
    format!(r#"{{"size":4,"grid":[{0},{0},{0},{0}]{members}}}"#, "[{},{},{},{}]")
}

fn error(text: &str) -> String {
    text.parse::<Puzzle>().unwrap_err().message().into()
}

fn warning(text: &str) -> Option<String> {
    Reader::new(text.as_bytes()).next().unwrap().unwrap().warning
}

#[test]
fn every_variant_keeps_its_solutions_through_a_link_and_json() {
    for case in cases() {
        let count = Count::Exactly(sorted(&case).0.len() as u64);
        for format in [Format::Line, Format::Json] {
            let mut text = Vec::new();
            format.write(&case.puzzle, &mut text).unwrap();
            let read: Puzzle = String::from_utf8(text).unwrap().parse().unwrap();
            assert_eq!(Solver::new().count(&read, None), Ok(count), "{} as {format}", case.name);
        }
        let read: Puzzle = case.puzzle.iss_link().unwrap().parse().unwrap();
        assert_eq!(Solver::new().count(&read, None), Ok(count), "{} as terms", case.name);
        assert!(Format::Grid.write(&case.puzzle, &mut Vec::new()).is_err());
    }
}

#[test]
fn keys_mean_what_they_do_in_f_puzzles() {
    let grid = Geometry::new(4).unwrap();
    let (blank, cells) = (|| Puzzle::new(grid.clone()), |names| grid.parse_cells(names).unwrap());
    let pair = cells("r1c1 r1c2");
    for (members, expected) in [
        (r#","diagonal+":true,"antiking":false,"odd":[]"#, blank().with_variant(Diagonal::Rising)),
        (
            r#","killercage":[{"cells":["R1C1","R1C2"],"value":"3"}]"#,
            blank().with_variant(Cage::new(pair.clone(), 3)),
        ),
        (
            r#","killercage":[{"cells":["R1C1","R1C2"]}]"#,
            blank().with_variant(Cage::without_total(pair.clone())),
        ),
        (
            r#","ratio":[{"cells":["R1C1","R1C2"],"value":"3"}]"#,
            blank().with_variant(Kropki::black(pair[0], pair[1], 3)),
        ),
        (
            r#","whispers":[{"lines":[["R1C1","R1C2"]]}]"#,
            blank().with_variant(Whispers::new(pair.clone(), 2)),
        ),
        (
            r#","sandwichsum":[{"cell":"R0C2","value":"0"},{"cell":"R1C0"}]"#,
            blank().with_variant(Sandwich::column(1, 0)),
        ),
        (
            r#","arrow":[{"cells":["R1C1"],"lines":[["R1C1","R2C2","R3C3"]]}]"#,
            blank().with_variant(Arrow::new(cells("r1c1"), cells("r2c2 r3c3"))),
        ),
    ] {
        assert_eq!(json(members).parse::<Puzzle>().unwrap(), expected.unwrap());
    }
    let cells =
        r#"{"value":1,"given":true},{"value":2},{"givenPencilMarks":[3,4]},{"givenPencilMarks":null}"#;
    let puzzle: Puzzle = json("").replacen("{},{},{},{}", cells, 1).parse().unwrap();
    assert_eq!(
        grid.cells()[..4].iter().map(|&cell| puzzle.candidates(cell).len()).collect::<Vec<_>>(),
        [1, 4, 2, 4]
    );
}

#[test]
fn what_is_not_understood_is_refused_by_name() {
    for (members, cause) in [
        (r#","moonbeam":[{"cells":["R1C1"]}]"#, "unknown constraint 'moonbeam'"),
        (r#","negative":["quadruple"]"#, "'quadruple'"),
        (r#","odd":[{"cell":"R1C1"},{"cell":"R5C1"}]"#, "odd 2: 'R5C1' is no cell"),
        (r#","killercage":[{"cells":["R1C1"],"value":"<9"}]"#, "'<9' is no number"),
        (r#","antiknight":[3]"#, "antiknight cannot be"),
    ] {
        assert!(error(&json(members)).contains(cause), "{}", error(&json(members)));
    }
    assert!(error("https://sudokupad.app/abcdef").contains("never opened"));
    assert_eq!(error("https://www.f-puzzles.com/?load=N4IgzglgXgpiBcBOA"), "the link is cut off");
    assert_eq!(error("3x3::k:256:"), "1 cell in a killer string, expected 81");
    assert!(format!(r#"{{"puzzle":"{EASY}","antiknight":true}}"#).parse::<Puzzle>().is_err());
}

#[test]
fn prose_and_drawings_get_a_warning() {
    assert_eq!(warning(&json(r#","title":"A","line":[{"lines":[],"fromConstraint":"Renban"}]"#)), None);
    assert!(warning(&json(r#","ruleset":"Primes are shy.""#)).unwrap().contains("prose"));
    assert!(warning(&json(r#","circle":[{"cells":["R1C1"]}]"#)).unwrap().contains("circle"));
}

#[test]
fn a_killer_string_lists_each_cell_s_sum_and_cage() {
    let text = "2x2:d:k:768:768:1793:1793:1794:1794:771:771:2564:2564:2564:2564:2565:2565:2565:2565:";
    let puzzle: Puzzle = text.parse().unwrap();
    assert_eq!(
        puzzle.variants_of::<Cage>().nth(1),
        Some(&Cage::new(puzzle.geometry().parse_cells("r1c3 r1c4").unwrap(), 7))
    );
    assert_eq!(puzzle.geometry().houses().len(), 14);
    let mut written = Vec::new();
    Format::Line.write(&puzzle, &mut written).unwrap();
    assert_eq!(written, format!("{text}\n").as_bytes());
}

#[test]
fn labels_make_a_jigsaw_among_classic_lines_and_a_solution_does_not() {
    let broken = REGIONS.replacen("1112", "2111", 1);
    let text = format!(
        "{EASY}\n{EASY} {REGIONS}\n{EASY} {EASY_SOLUTION}\n{EASY},{REGIONS}\tnote\n{EASY} {broken}\n"
    );
    let kinds = Reader::new(text.as_bytes())
        .flatten()
        .map(|record| (record.puzzle.has_variants(), record.warning.is_some()));
    assert_eq!(
        kinds.collect::<Vec<_>>(),
        [(false, false), (true, false), (false, false), (true, false), (false, true)]
    );
}

#[test]
fn regions_in_a_field_of_their_own_make_a_jigsaw() {
    let jigsaw: Puzzle = format!("{EASY} {REGIONS}").parse().unwrap();
    for text in [
        format!("id,regions,puzzle,solution\n7,{REGIONS},{EASY},{EASY_SOLUTION}"),
        format!("Puzzle;Level;Shapes\n{EASY};easy;\"{REGIONS}\""),
        format!(r#"{{"regions": "{REGIONS}", "puzzle": "{EASY}"}}"#),
    ] {
        assert_eq!((text.parse::<Puzzle>().unwrap(), warning(&text)), (jigsaw.clone(), None), "{text}");
    }
    let classic = format!("puzzle,regions,other\n{EASY},,{EASY_SOLUTION}");
    assert_eq!((classic.parse::<Puzzle>(), warning(&classic)), (EASY.parse(), None));
}

#[test]
fn rules_in_a_field_that_cannot_be_read_get_a_warning() {
    for (text, name) in [
        (format!("puzzle,regions\n{EASY},{}", &REGIONS[1..]), "'regions'"),
        (format!("puzzle,regions,Cages\n{EASY},{REGIONS},r1c1 r1c2=3"), "'Cages'"),
        (format!(r#"{{"puzzle": ["{EASY}"], "cages": [[3, 0, 1]]}}"#), "'cages'"),
    ] {
        assert!(warning(&text).unwrap().starts_with(name), "{text}");
    }
}
