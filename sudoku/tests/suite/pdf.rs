//! Booklets, read back as a PDF viewer would.

use std::collections::HashMap;

use arcwise_sudoku::Puzzle;
use arcwise_sudoku::draw::{Booklet, Font, Length, Paper, PdfError, Picture, Vocabulary};

use crate::common::EASY;

/// One run of text: what it says, and its height in points.
type Run = (String, f32);

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

/// The bytes of the strings in the operand of `TJ`.
fn glyph_bytes(operand: &str) -> Vec<u8> {
    let hex =
        operand.split('<').skip(1).flat_map(|rest| rest.split_once('>').unwrap().0.as_bytes().chunks(2));
    let mut bytes: Vec<_> =
        hex.map(|pair| u8::from_str_radix(str::from_utf8(pair).unwrap(), 16).unwrap()).collect();
    let (mut chars, mut is_inside) = (operand.chars().filter(|_| !operand.starts_with("[<")), false);
    while let Some(next) = chars.next() {
        match next {
            '(' | ')' => is_inside = next == '(',
            '\\' => bytes.push(match chars.next().unwrap() {
                high @ '0'..='3' => u8::from_str_radix(
                    &String::from_iter([high].into_iter().chain(chars.by_ref().take(2))),
                    8,
                )
                .unwrap(),
                letter => "nrtbf".find(letter).map_or(letter as u8, |place| b"\n\r\t\x08\x0c"[place]),
            }),
            _ => bytes.extend(is_inside.then_some(next as u8)),
        }
    }
    bytes
}

/// The runs of text on each page, through the fonts' maps to Unicode.
pub fn pages(pdf: &[u8]) -> Vec<Vec<Run>> {
    let latin = |bytes: &[u8]| bytes.iter().map(|&byte| char::from(byte)).collect::<String>();
    let file = latin(pdf);
    let object = |number: &str| between(&file, &format!("\n{number} 0 obj"), "\nendobj");
    let stream = |number: &str| {
        let bytes =
            Vec::from_iter(between(object(number), "stream\n", "\nendstream").chars().map(|own| own as u8));
        latin(&miniz_oxide::inflate::decompress_to_vec_zlib(&bytes).unwrap_or(bytes))
    };
    let map = |font: &str| -> HashMap<u16, String> {
        let map = stream(between(object(between(&file, &format!("{font} "), " ")), "/ToUnicode ", " "));
        let entry = |line: &str| {
            let units = |hex| {
                Vec::from_iter(
                    glyph_bytes(&format!("[{hex}"))
                        .chunks(2)
                        .map(|pair| u16::from_be_bytes([pair[0], pair[1]])),
                )
            };
            let (glyph, text) = line.split_once(' ').unwrap();
            (units(glyph.to_owned())[0], String::from_utf16(&units(text.to_owned())).unwrap())
        };
        between(&map, "beginbfchar\n", "endbfchar").lines().map(entry).collect()
    };
    let mut maps = HashMap::new();
    let page = |rest: &str| {
        let (mut runs, mut font, mut size) = (Vec::new(), String::new(), 0.0);
        for line in stream(rest.split_once(' ').unwrap().0).lines() {
            if let Some((name, height)) = line.strip_suffix(" Tf").and_then(|own| own.split_once(' ')) {
                (font, size) = (name.to_owned(), height.parse().unwrap());
            } else if let Some(operand) = line.strip_suffix(" TJ") {
                let map = maps.entry(font.clone()).or_insert_with(|| map(&font));
                let glyphs = glyph_bytes(operand);
                runs.push((
                    glyphs.chunks(2).map(|pair| &*map[&u16::from_be_bytes([pair[0], pair[1]])]).collect(),
                    size,
                ));
            }
        }
        runs
    };
    file.split("/Contents ").skip(1).map(page).collect()
}

/// How many runs of text say just this.
pub fn count(pages: &[Vec<Run>], text: &str) -> usize {
    pages.iter().flatten().filter(|run| run.0 == text).count()
}

fn picture(text: &str) -> Picture {
    Picture::puzzle(&text.parse::<Puzzle>().unwrap())
}

#[test]
fn a_booklet_has_its_pages_and_refuses_what_it_cannot_print() {
    let mut booklet = Booklet::new().paper(Paper::Letter).per_page(4.try_into().unwrap());
    assert_eq!(booklet.pdf(), Err(PdfError::Empty));
    for _ in 0..13 {
        booklet.add_puzzle(picture(EASY));
        booklet.add_answer(picture(EASY));
    }
    let title = "Łamigłówki Судоку Γρίφοι :)";
    let pdf = booklet.clone().title(title).pdf().unwrap();
    assert_eq!(String::from_utf8_lossy(&pdf).matches("/MediaBox [0 0 612 792]").count(), 4 + 2);
    let pages = pages(&pdf);
    assert_eq!(
        [title, "Answers", "7"].map(|text| count(&pages, text)),
        [6, 2, 26 * EASY.matches('7').count()]
    );
    assert_eq!(booklet.clone().title("数独").pdf(), Err(PdfError::Character('数')));
    assert!(booklet.margin(Length::inches(5.0)).pdf().is_err(), "the margins leave no room");
    assert!(Font::new("no font").is_err());
}

#[test]
fn a_large_grid_leaves_the_small_ones_their_layout() {
    let mut booklet = Booklet::new();
    for size in [6, 6, 6, 6, 6, 6, 16, 6] {
        booklet.add_puzzle(
            picture(&".".repeat(size * size).replacen('.', "1", 1)).title(format!("Size {size}")),
        );
    }
    let pages = pages(&booklet.pdf().unwrap());
    assert_eq!(count(&pages[..1], "Size 6"), 6);
    assert_eq!(count(&pages[1..2], "Size 16"), 1);
}

#[test]
fn facing_pages_come_in_pairs_with_the_answers_on_the_right() {
    let words = Vocabulary::of("de").unwrap();
    let mut booklet = Booklet::new().paper(Paper::A5).gutter("6mm".parse().unwrap()).vocabulary(words);
    booklet.begin_section("Kinder");
    booklet.add_puzzle(picture(EASY));
    booklet.add_answer(picture(EASY));
    let pages = pages(&booklet.pdf().unwrap());
    assert_eq!(Vec::from_iter(pages.iter().map(Vec::is_empty)), [false, true, false, true]);
    assert_eq!((count(&pages[..1], "Kinder"), count(&pages[2..], "Lösungen")), (1, 1));
}

#[test]
fn a_variant_states_its_rules_and_its_sums_can_be_read() {
    let mut booklet = Booklet::new().paper(Paper::A5);
    (0..4).for_each(|_| booklet.add_puzzle(picture(".Cage~17~R1C1~R1C2.AntiKnight")));
    for page in pages(&booklet.pdf().unwrap()) {
        assert!(
            page.iter().any(|run| run.0.contains("knight")) && page.iter().any(|run| run.0.contains("cage"))
        );
        assert!(page.iter().find(|run| run.0 == "17").unwrap().1 >= 6.0);
    }
}

#[test]
fn every_language_has_every_fixed_word() {
    let english = Vocabulary::default();
    for language in &Vocabulary::LANGUAGES[1..] {
        let words = Vocabulary::of(language).unwrap();
        for key in ["answers", "no-solution", "several-solutions", "easy", "hard", "rule killer-cage"] {
            assert_ne!(words.word(key), english.word(key), "{language}");
        }
    }
    assert_eq!(english.clone().with_lines("easy = A\rhard = B\r\n").unwrap().word("hard"), "B");
    assert!(english.with_lines("\nanswer = Lösung").unwrap_err().to_string().starts_with("line 2:"));
}
