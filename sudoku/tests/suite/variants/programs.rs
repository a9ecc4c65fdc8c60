//! The links of Sudoku Maker and SudokuPad, against the same puzzles as terms.

use arcwise_sudoku::{Puzzle, ReadOptions, Reader, Record, Solver};

use crate::common::EASY;

fn maker(constraints: &str) -> String {
    let boxes = r#"{"type":0},{"type":1,"regions":[0,0,1,1,0,0,1,1,2,2,3,3,2,2,3,3]}"#;
    let cells = format!(r#"{{"value":2}},{}{{"given":true,"value":1}}"#, "{},".repeat(14));
    let json = format!(
        r#"{{"formatVersion":"1.5.0","puzzle":{{"cells":[{cells}],"constraints":[{boxes}{constraints}]}}}}"#
    );
    format!("https://sudokumaker.app/?puzzle={}", lz_str::compress_to_encoded_uri_component(json.as_str()))
}

fn pad(rest: &str) -> String {
    let block =
        |top: usize, left: usize| format!("{:?}", [0, 1, 2, 3].map(|at| [top + at / 2, left + at % 2]));
    let regions = [block(0, 0), block(0, 2), block(2, 0), block(2, 2)].join(",");
    let text =
        format!("{{id:'it\\'s \"a\" test',ce:[[,,,],[,,,],[,,,],[,,,{{v:'1'}}]],re:[{regions}]{rest}}}");
    format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(text.as_str()))
}

fn solutions(text: &str) -> Vec<Vec<u8>> {
    let (puzzle, mut all): (Puzzle, _) = (text.parse().unwrap(), Vec::new());
    Solver::new().for_each_solution(&puzzle, |solution| {
        all.push(solution.values().to_vec());
        std::ops::ControlFlow::Continue(())
    });
    all.sort();
    all
}

fn means(link: &str, terms: &str) {
    let expected = solutions(&format!(".Shape~4x4.~R4C4_1{terms}"));
    assert!(!expected.is_empty() && solutions(link) == expected, "{terms}");
}

fn error(text: &str) -> String {
    text.parse::<Puzzle>().unwrap_err().message().into()
}

#[test]
fn sudoku_maker_numbers_its_cells_edges_corners_and_margins() {
    for (constraint, terms) in [
        (r#""type":13,"disabled":true"#, ""),
        (r#""type":10"#, ".AllDifferent~R1C1~R2C2~R3C3~R4C4"),
        (r#""type":100,"cells":[1]"#, ".~R1C2_2_4"),
        (r#""type":102,"cells":[0]"#, ".GreaterThan~R1C1~R1C2.GreaterThan~R1C1~R2C1"),
        (
            r#""type":200,"clues":[{"value":1,"edge":2},{"value":1,"edge":13}]"#,
            ".WhiteDot~R1C2~R1C3.WhiteDot~R2C2~R3C2",
        ),
        (r#""type":202,"clues":[{"value":5,"edge":4}]"#, ".V~R1C1~R2C1"),
        (r#""type":300,"thermometers":[[0,1,2]]"#, ".Thermo~R1C1~R1C2~R1C3"),
        (
            r#""type":301,"cages":[{"cells":[1,6],"value":6},{"cells":[2,5],"value":0}]"#,
            ".Cage~6~R1C2~R2C3.AllDifferent~R1C3~R2C2",
        ),
        (r#""type":302,"groups":[[0,6]]"#, ".SameValues~2~R1C1~R2C3"),
        (r#""type":303,"clues":[{"corner":7,"digits":[2,2]}]"#, ".ContainAtLeast~2_2~R1C2~R1C3~R2C2~R2C3"),
        (r#""type":400,"lines":[[0,5],[5,6]]"#, ".Renban~R1C1~R2C2~R2C3"),
        (r#""type":404,"lines":[[0,1,2]]"#, ".EqualSum~R1C1~R1C2~-~R1C3"),
        (r#""type":405,"lines":[[0,1,2]]"#, ".Sum~0_=_1_-2_1~R1C1~R1C2~R1C3"),
        (r#""type":406,"lines":[[0,1,2]],"groups":[10,20]"#, ".Modular~2~R1C1~R1C2~R1C3"),
        (r#""type":408,"bulbsWithArrows":[{"bulbCells":[0],"arrows":[[0,1,6]]}]"#, ".Arrow~R1C1~R1C2~R2C3"),
        (
            r#""type":500,"clues":[{"value":6,"outerCell":18,"diagonal":1},{"outerCell":1}]"#,
            ".Sum~6~R2C1~R1C2",
        ),
        (r#""type":500,"clues":[{"value":6,"outerCell":23,"diagonal":-1}]"#, ".Sum~6~R2C4~R1C3"),
        (r#""type":503,"clues":[{"value":3,"outerCell":32}]"#, ".Skyscraper~C2~~3"),
        (r#""type":601,"cells":[4]"#, ".Indexing~C~R2C1"),
    ] {
        means(&maker(&format!(",{{{constraint}}}")), terms);
    }
}

#[test]
fn sudoku_maker_forbids_what_is_not_marked() {
    let marked = solutions(&maker(r#",{"type":202,"negative":[3],"clues":[{"value":3,"edge":1}]}"#));
    let sums = |grid: &Vec<u8>| {
        let edges = (0..16)
            .flat_map(|at| [(at, at + 1), (at, at + 4)])
            .filter(|&(a, b)| b < 16 && (b % 4 > 0 || b == a + 4));
        edges.filter(|&(a, b)| grid[a] + grid[b] == 3).eq([(0, 1)])
    };
    let expected: Vec<_> = solutions(".Shape~4x4.~R4C4_1").into_iter().filter(sums).collect();
    assert!(marked == expected, "{marked:?}");
    let rest = solutions(&maker(r#",{"type":201,"negative":[3]}"#));
    assert!(
        !rest.is_empty()
            && rest
                .iter()
                .all(|grid| grid.chunks(4).all(|row| row.windows(2).all(|pair| pair[0] * pair[1] != 3)))
    );
}

#[test]
fn what_sudoku_maker_cannot_state_as_data_is_refused_by_name() {
    assert_eq!(
        error(&maker(r#",{"type":1000,"definition":{"name":"Moonbeam"}}"#)),
        "constraint 3: 'Moonbeam' is JavaScript, which is never run"
    );
    assert!(error(&maker(r#",{"type":777}"#)).contains("unknown type 777"));
    assert!(error(&maker(r#",{"type":100,"cells":[16]}"#)).contains("is no cell"));
    assert_eq!(error(&maker("")[..90]), "the link is cut off");
}

#[test]
fn sudokupad_gives_clues_regions_and_cages() {
    means(&pad(""), "");
    means(&pad(",ca:[{ce:[[0,1],[1,2]],v:6},{v:'title: A test'}]"), ".Cage~6~R1C2~R2C3");
    means(&pad(",metadata:{antiknight:t}"), ".AntiKnight");
    let compact: String = EASY.replace('.', "0").replace("300", "N");
    assert_eq!(format!("https://sudokupad.app/scf{compact}").parse(), EASY.parse::<Puzzle>());
    assert!(format!("https://sudokupad.app/scf{compact}*x").parse::<Puzzle>().unwrap().has_variants());
}

#[test]
fn sudokupad_drawings_are_ignored_only_on_request() {
    let link = pad(",l:[{wp:[[0.5,0.5],[1.5,1.5]],c:#F,th:12}]");
    assert!(error(&link).starts_with("its drawings (lines) may stand for rules"));
    let options = ReadOptions::default().ignore_drawings(true);
    let Record { puzzle, warning, .. } =
        Reader::with_options(link.as_bytes(), options).next().unwrap().unwrap();
    assert!(!puzzle.has_variants() && warning.unwrap().contains("the drawings (lines)"));
}

#[test]
fn an_unknown_term_is_refused_by_name() {
    assert!(error(".Moonbeam~R1C1~R1C2").contains("unknown constraint 'Moonbeam'"));
    assert!(error(".Or.Cage~3~R1C1~R1C2.Moonbeam~R1C1.End").contains("'Moonbeam'"));
}
