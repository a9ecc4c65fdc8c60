use arcwise_sudoku::{DigitSet, InputFormat, Puzzle, ReadOptions, Reader};

use super::{FORMS, banded, read, read_with, rows};
use crate::common::{BLANK_TOP, EASY, HARD};

const PUZZLES: [&str; 3] = [EASY, BLANK_TOP, HARD];

#[test]
fn every_form_gives_the_same_puzzles() {
    for form in FORMS {
        for puzzles in [PUZZLES, [BLANK_TOP, HARD, EASY]] {
            let text = form.write(&puzzles);
            assert_eq!(read(&text), puzzles, "\n{text}");
        }
    }
}

#[test]
fn line_endings_and_encodings_make_no_difference() {
    for text in FORMS.iter().map(|form| form.write(&PUZZLES)) {
        let utf16 =
            |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
        let mut saved = vec![
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.trim_end_matches('\n').into(),
            format!("\u{FEFF}{text}\n\n").into_bytes(),
            utf16(&format!("\u{FEFF}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
            utf16(&format!("\u{FEFF}Grilles 😀\n{text}"), u16::to_be_bytes),
            utf16(&text, u16::to_le_bytes),
        ];
        saved.extend(
            format!("Très difficiles\n{text}").chars().map(u8::try_from).collect::<Result<Vec<u8>, _>>(),
        );
        for (index, bytes) in saved.iter().enumerate() {
            assert_eq!(read(bytes), PUZZLES, "way {index} of saving\n{text}");
        }
    }
}

#[test]
fn pencil_marks_are_part_of_the_puzzle() {
    let lists: Vec<String> =
        EASY.chars().map(|clue| if clue == '.' { "1249".into() } else { clue.into() }).collect();
    let drawn = |row: &[String]| {
        format!("| {} |", row.chunks(3).map(|part| part.join("  ")).collect::<Vec<_>>().join(" | "))
    };
    let grid = banded(&lists.chunks(9).map(drawn).collect::<Vec<_>>(), ":------+------+------:");
    let sudocue = lists.chunks(9).map(|row| row.join(" ").replace('5', "u5") + "\n").collect();
    let places = |list: &String| {
        ('1'..='9').map(|digit| if list.contains(digit) { digit } else { '.' }).collect::<String>()
    };
    let mut expected: Puzzle = EASY.parse().unwrap();
    for (cell, clue) in expected.geometry().cells().to_vec().into_iter().zip(EASY.chars()) {
        if clue == '.' {
            expected.restrict(cell, DigitSet::from_bits(0b1_0000_1011));
        }
    }
    for text in [
        format!(".------.------.------.\n{grid}\n'------'------'------'"),
        sudocue,
        lists.iter().map(places).collect(),
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&expected), "\n{text}");
    }
}

#[test]
fn what_word_processors_and_the_opensudoku_app_save() {
    assert_eq!(read(EASY.replace("...", "…").replace('5', "５")), [EASY]);
    assert_eq!(read(rows(EASY, "\u{A0}", "\u{A0}").join("\n")), [EASY]);
    let cell = |clue| if clue == '.' { "4|-|1|".into() } else { format!("{clue}|-|0|") };
    let cells: String = EASY.chars().map(cell).collect();
    assert_eq!(read(format!("<opensudoku><game data=\"version: 1&#10;{cells}\"/></opensudoku>")), [EASY]);
}

#[test]
fn a_chosen_format_overrules_detection() {
    let read_as = |format, text: &str| read_with(text, &ReadOptions::default().format(format));
    assert_eq!(read_as(InputFormat::Line, &rows(EASY, "", "").join("\n")).len(), 9);
    assert_eq!(read_as(InputFormat::Candidates, EASY), ["1:1: 81 characters, expected 729"]);
    assert_eq!(read_as(InputFormat::Json, &format!("\"{EASY}\"")), [EASY]);
    assert_eq!(read_as(InputFormat::Csv, &format!("7;\"{}\"", rows(EASY, "", "").join("\n"))), [EASY]);
    let sixteen = "1..2............\n".repeat(16);
    assert_eq!((read(&sixteen).len(), read_as(InputFormat::Grid, &sixteen).len()), (16, 1));
}

#[test]
fn a_finished_record_does_not_wait_for_the_next() {
    struct Stalls;
    impl std::io::Read for Stalls {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("the reader waited for more input");
        }
    }
    for form in FORMS.iter().filter(|form| form.2.is_empty()) {
        let text = form.write(&[EASY]);
        let mut reader = Reader::new(std::io::Read::chain(text.as_bytes(), Stalls));
        assert_eq!(reader.read_batch(&mut Vec::new(), 100), 1, "\n{text}");
    }
}

#[test]
fn a_json_list_may_be_longer_than_a_record() {
    let text = format!("[{}\"{HARD}\"]", format!("\"{EASY}\",").repeat(60_000));
    assert_eq!(Reader::new(text.as_bytes()).map(Result::unwrap).count(), 60_001);
}
