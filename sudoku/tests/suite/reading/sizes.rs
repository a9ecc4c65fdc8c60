use arcwise_sudoku::{Alphabet, Puzzle, ReadOptions, Reader};

use super::{read, read_with, rows};

/// A third of a valid grid with square boxes, as digits from 1 and 0 for a blank.
fn values(side: usize) -> Vec<u8> {
    let size = side * side;
    let digit = |row: usize, column: usize| ((row * side + row / side + column) % size + 1) as u8;
    (0..size * size).map(|i| if (i * i / 7 + i) % 3 == 0 { digit(i / size, i % size) } else { 0 }).collect()
}

fn spell(values: &[u8], symbols: &str, blank: char) -> String {
    values
        .iter()
        .map(|&value| value.checked_sub(1).map_or(blank, |i| symbols.as_bytes()[usize::from(i)].into()))
        .collect()
}

#[test]
fn big_grids_are_read_and_answered_in_their_own_alphabet() {
    let alphabets = [
        (3, "ABCDEFGHI", ".0"),
        (4, "123456789ABCDEFG", ".0-x"),
        (4, "0123456789ABCDEF", ".-_"),
        (4, "0123456789abcdef", "."),
        (4, "ABCDEFGHIJKLMNOP", ".0-"),
        (5, "123456789ABCDEFGHIJKLMNOP", ".0"),
        (5, "ABCDEFGHIJKLMNOPQRSTUVWXY", ".0"),
        (6, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", "."),
    ];
    for (side, symbols, blanks) in alphabets {
        for blank in blanks.chars() {
            let line = spell(&values(side), symbols, blank);
            for text in [
                line.clone(),
                rows(&line, "", "").join("\n"),
                rows(&line, " ", " | ").join("\n"),
                rows(&line, "", " ").join("\n"),
            ] {
                assert_eq!(read(&text), [spell(&values(side), symbols, '.')], "\n{text}");
                assert_eq!(text.parse::<Puzzle>().unwrap().values(), values(side), "\n{text}");
            }
        }
    }
}

#[test]
fn big_grids_may_be_spaced_numbers() {
    for side in [4, 5, 6] {
        let cells: Vec<String> = values(side).iter().map(|value| format!("{value:2}")).collect();
        let lines =
            |between: &str| cells.chunks(side * side).map(|row| row.join(between)).collect::<Vec<_>>();
        let json = format!("[[{}]]", lines(",").join("],["));
        for text in
            [lines(" ").join("\n"), lines(" ").join(" "), lines(";").join("\n").replace(" 0", ""), json]
        {
            let puzzle: Puzzle = text.parse().unwrap();
            assert_eq!((puzzle.values(), puzzle.alphabet()), (&values(side)[..], &Alphabet::NUMBERS));
        }
    }
}

#[test]
fn a_second_reading_is_named_and_can_be_chosen() {
    let text = spell(&values(4), "123456789ABCDEF.", '.');
    let first = |options| Reader::with_options(text.as_bytes(), options).next().unwrap().unwrap();
    let guessed = first(ReadOptions::default());
    assert!(guessed.warning.unwrap().contains("1-9A-G or 0-9A-F: read as 1-9A-G; --alphabet"));
    let chosen = first(ReadOptions::default().alphabet(Alphabet::FROM_ZERO));
    assert_eq!((guessed.puzzle.values()[0], chosen.puzzle.values()[0], chosen.warning), (1, 2, None));
}

#[test]
fn small_puzzles_are_told_from_the_rows_of_big_ones() {
    let fours = ["1..2..3.....4...", "12....122......1", "................"];
    let many: Vec<&str> = fours.into_iter().cycle().take(40).collect();
    assert_eq!(read(many.join("\n")), many);
    assert_eq!(read(format!("[\"{}\"]", many[..16].join("\",\""))), many[..16]);
    let sparse_top = format!("{}{}", fours[0], &spell(&values(4), "123456789ABCDEFG", '.')[16..]);
    assert_eq!(read(rows(&sparse_top, "", "").join("\n")), [sparse_top]);
}

#[test]
fn a_damaged_small_puzzle_spares_its_neighbours() {
    let good = "1..2..3.....4...";
    let stray = "1:2: unexpected 'q': a cell of a 4x4 grid is 1-4 or a blank";
    for (damaged, error) in [(&good[1..], "1:1: 15 cells, expected 16"), ("1q.2..3.....4...", stray)] {
        assert_eq!(read([damaged, good, good].join("\n")), [error, good, good]);
    }
    assert_eq!(read(format!("{}\n{}", ".".repeat(64), ".".repeat(63)))[1], "2:1: 63 cells, expected 64");
}

#[test]
fn a_sheets_empty_tenth_column_may_be_part_of_the_grid() {
    assert_eq!(
        read(format!("A,,,,,,,,,\n{}", ",1,,,,,,,,\n".repeat(9))),
        [format!("A.........{}", ".1........".repeat(9))]
    );
}

#[test]
fn a_box_shape_fixes_the_size() {
    let options = ReadOptions::default().box_shape("3x2".parse().unwrap());
    let text = format!("1.......1{}", ".".repeat(27));
    let upright = Reader::with_options(text.as_bytes(), options.clone()).next().unwrap().unwrap().puzzle;
    assert!(upright.clash().is_none() && text.parse::<Puzzle>().unwrap().clash().is_some());
    assert_eq!(read_with(".".repeat(81), &options), ["1:1: 81 cells, expected 36"]);
}

#[test]
fn a_line_that_is_too_wide_for_its_alphabet_is_a_whole_puzzle() {
    let options = ReadOptions::default().alphabet("WORD".parse().unwrap());
    assert_eq!(read_with("WO....WOO......W\n".repeat(16), &options), ["WO....WOO......W"; 16]);
}
