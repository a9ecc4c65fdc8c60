//! What other programs and sites write.

use arcwise_sudoku::variants::{Cage, Diagonal, Preset};
use arcwise_sudoku::{Count, Geometry, Puzzle, Solver};

use super::{read, warnings, zeros};
use crate::common::{EASY, EASY_SOLUTION, put};

fn count(text: &str) -> Count {
    Solver::new().count(&text.parse().unwrap(), Some(2)).unwrap()
}

fn error(text: &str) -> String {
    text.parse::<Puzzle>().unwrap_err().message().into()
}

#[test]
fn a_link_may_hold_the_cells() {
    for link in [
        format!("https://example.org/en/play/{}", zeros(EASY)),
        format!("Try <https://example.org/{EASY}/>, it is fun"),
        format!("example.org/s/{}.html", zeros(EASY)),
        format!("https://example.org/?a={EASY_SOLUTION}&p={}&level=2", EASY.replace('.', "%2E")),
    ] {
        assert_eq!(read(&link), [EASY], "{link}");
    }
    assert_eq!(read(format!("https://example.org/{}", &EASY[1..])), ["1:21: 80 cells, expected 81"]);
    assert!(warnings(&format!("https://example.org/Jigsaw?bd={EASY}"))[0].contains("only its clues"));
}

#[test]
fn hodoku_keeps_its_placed_digits_and_struck_candidates() {
    let placed = put(EASY, 2, "+4");
    assert_eq!(read(format!(":0000:x:{placed}:::\n{placed}")), [put(EASY, 2, "4"), put(EASY, 2, "4")]);
    // The solution has 4 in r1c3. What a step would remove comes next, and is not struck.
    assert_eq!(count(&format!(":0100:3:{EASY}:113 213:413::")), Count::Exactly(1));
    assert_eq!(count(&format!(":0709-2:236:{EASY}:113 413:::9")), Count::Exactly(0));
    assert!(error(&format!(":0000:x:{EASY}:410::")).contains("'410'"));
}

/// Solo made these ids, and so holds that each has one solution.
#[test]
fn solo_ids_have_one_solution() {
    for id in [
        "3x3:b4e8_9c2_8_1f5_3_2_9a5a9_8f7e1f1_4a3a6_2_1_8f7_2_4c6_8e7b",
        "2x3:h4_5_2_1_6a1_2d2_6a4_1_2_6_3h",
        "3x2:5e4_1a2d4_1d6_4d2a4_3e5",
        "3x3x:8f4_1_7a9_3g1e9b2_6a5_8f3f7_4a9_5b5e2g6_9a8_9_8f5",
        "7jx:c4a5f2c5b3c6a7c1b2c3f2a6c,e__ifccac_ba_c___a____a___b___a____d_b",
        "2x3xk:zj,_aa_aa_a___a_b___a_caa___a___a_b_a_bb_,8_6a11a4a7a7b3_10a10a17a8d17a4a14g",
        "5jk:y,a___a___a____cc_baabe,a_aa__________b_aa_aaa_aaaa,8a10_5a5b7_6a5_4b7b10_8e",
    ] {
        assert_eq!(count(id), Count::Exactly(1), "{id}");
        assert!(error(&id[..id.len() - 1]).starts_with("in a Solo id"), "{id}");
    }
    assert!(error("3x3#577685923073132").contains("random seed"));
    assert_eq!(read(format!("Size 3x3:easy\n9x9:{}", EASY.replace('.', "x"))), [EASY]);
}

#[test]
fn text_that_only_has_a_square_length_is_no_puzzle() {
    for text in [
        "_aa_a__a__".repeat(10),
        "0123456789abcdef".repeat(16),
        "3141592653".repeat(10),
        "abcabcdef".repeat(9),
    ] {
        assert!(error(&text).contains("but is none"), "{text}");
    }
}

#[test]
fn a_short_killer_follows_its_arrows() {
    let text = format!("A<>j0<<<<^'v<<<<<<{}{}", "5".repeat(45), "^".repeat(18));
    let puzzle: Puzzle = text.parse().unwrap();
    let cells = |names| puzzle.geometry().parse_cells(names).unwrap();
    assert_eq!(
        puzzle.variants_of::<Cage>().take(3).cloned().collect::<Vec<_>>(),
        [
            Cage::new(cells("r1c1 r1c2 r2c1"), 10),
            Cage::new(cells("r1c3 r1c4 r2c2"), 45),
            Cage::without_total(cells("r1c5 r1c6 r1c7 r1c8 r1c9")),
        ]
    );
    assert_eq!(error(&put(&text, 0, "^")), "the arrow in r1c1 points out of the grid");
    assert_eq!(error(&put(&text, 0, ">")), "the arrows from r1c1 go round in a circle");
    assert_eq!(error(&text[1..]), "80 cells in a killer string, expected 81");
}

#[test]
fn opensudoku_saves_its_cells_in_five_versions() {
    let game = |version, marks| {
        let cell = |clue| if clue == '.' { format!("4|{marks}|1|") } else { format!("{clue}|{marks}|0|") };
        let cells: String = EASY.chars().map(cell).collect();
        format!(
            "<opensudoku2><folder><game cells_data=\"version: {version}&#xA;{cells}\"></game></folder></opensudoku2>"
        )
    };
    for (version, marks) in [(1, "1,2,"), (2, "3|"), (3, "3"), (4, "3|0"), (5, "3|0|2")] {
        assert_eq!(read(game(version, marks)), [EASY], "version {version}");
    }
    assert!(error(&game(6, "0")).contains("version '6'"));
}

#[test]
fn gnome_sudoku_fixes_its_clues() {
    let cell = |(index, (clue, digit)): (usize, (char, char))| {
        let (row, column, fixed) = (index / 9, index % 9, clue != '.');
        format!(r#"{{"position": [{row}, {column}], "value": {digit}, "fixed": {fixed}, "earmarks": [1]}}"#)
    };
    let cells: Vec<_> = EASY.chars().zip(EASY_SOLUTION.chars()).enumerate().map(cell).collect();
    let save = format!("{{\n\"time_elapsed\": 4.5,\n\"cells\": [{}]}}", cells.join(",\n"));
    assert_eq!(read(&save), [EASY]);
    assert!(read(save.replace("[0, 1]", "[0, 9]"))[0].starts_with("4:1: a saved cell needs"));
}

#[test]
fn ksudoku_numbers_its_cells_down_the_columns() {
    let save = |graph: &str, values: &str| {
        format!(
            "<!DOCTYPE ksudoku>\n<ksudoku><game><puzzle>{graph}<values>{values}</values></puzzle><history><simple-event index='2' value='1'/></history></game></ksudoku>"
        )
    };
    let custom = |size, blocks, parts: &str| {
        format!(
            "<graph order='{size}' type='custom' sizeX='{size}' sizeY='{size}' sizeZ='1'><sudokugroups at='0' withblocks='{blocks}'/>{parts}</graph>"
        )
    };
    let values = format!("bc{}", "_".repeat(14));
    assert_eq!(read(save("<graph order='4' type='sudoku'/>", &values)), ["1...2..........."]);

    let parts =
        "<clique>0 5 10 15</clique><clique>3 6 9 12</clique><cage operator='4' value='3'> 0 1 </cage>";
    let puzzle: Puzzle = save(&custom(4, 1, parts), &values).parse().unwrap();
    let expected = Preset::Diagonal.apply("1...2...........".parse().unwrap()).unwrap();
    let cage = Cage::new(expected.geometry().parse_cells("r1c1 r2c1").unwrap(), 3);
    assert_eq!((puzzle.variants_of::<Diagonal>().count(), puzzle), (2, expected.with_variant(cage).unwrap()));

    let clique = |first: usize| {
        format!("<clique>{}</clique>", [0, 1, 6, 7, 12, 13].map(|step| (first + step).to_string()).join(" "))
    };
    let six = save(&custom(6, 0, &[0, 2, 4, 18, 20, 22].map(clique).concat()), &"_".repeat(36));
    assert_eq!(six.parse(), Ok(Puzzle::new(Geometry::new(6).unwrap())));

    for (graph, name) in [
        ("<graph order='9' type='roxdoku' specific-type='Roxdoku'/>", "'Roxdoku'"),
        ("<graph order='9' type='custom' name='Samurai' sizeX='21'/>", "'Samurai'"),
        ("<graph order='4' type='custom' specific-type='Mathdoku'/>", "'Mathdoku'"),
    ] {
        assert!(error(&save(graph, &values)).contains(name));
    }
}
