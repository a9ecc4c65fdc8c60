//! Links as they arrive through chat and mail.

use arcwise_sudoku::variants::Cage;
use arcwise_sudoku::{Puzzle, Reader};

use crate::common::EASY;

/// A puzzle whose packed text has a `+` and a `//`.
fn sample() -> (Puzzle, String) {
    let with_cage = |total| {
        let puzzle: Puzzle = EASY.parse().unwrap();
        let cage = Cage::new(puzzle.geometry().parse_cells("r1c3 r1c4").unwrap(), total);
        let puzzle = puzzle.with_variant(cage).unwrap();
        let mut json: serde_json::Value =
            serde_json::from_str(&arcwise_sudoku::Format::Json.text(&puzzle).unwrap()).unwrap();
        json["title"] = "\u{FFFF}".into();
        (puzzle, lz_str::compress_to_base64(json.to_string().as_str()))
    };
    (3..200)
        .map(with_cage)
        .find(|(_, packed)| packed.contains('+') && packed.matches("//").count() == 1)
        .unwrap()
}

fn encoded(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}

fn wrapped(text: &str, width: usize, between: &str) -> String {
    Vec::from_iter(text.as_bytes().chunks(width).map(String::from_utf8_lossy)).join(between)
}

fn read(text: &str) -> Vec<Result<Puzzle, String>> {
    let records = Reader::new(text.as_bytes());
    records.map(|record| record.map(|record| record.puzzle).map_err(|error| error.message().into())).collect()
}

#[test]
fn a_mangled_link_gives_its_puzzle() {
    let (puzzle, packed) = sample();
    let link = format!("https://www.f-puzzles.com/?load={packed}");
    for text in [
        format!("https://sudokupad.app/fpuz{packed}"),
        format!("https://sudokupad.app/fpuzzles{}?setting-nogrid=1", encoded(&packed)),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{packed}"),
        format!("https://sudokupad.app/fpuz{}", packed.replace("//", "/")),
        format!("https://sudocle.com/?fpuzzles={packed}"),
        format!("fpuz{packed}"),
        format!("f-puzzles.com/?utm_source=chat&load={}&x=1#top", encoded(&encoded(&packed))),
        format!("https://www.google.com/url?q={}&sa=D", encoded(&link)),
        format!(
            "https://a.example/?url={}&amp;data=05",
            encoded(&format!("https://b.example/?u={}", encoded(&link)))
        ),
        link.replace('+', "%20"),
        link.replace('+', "\\+"),
        link.trim_end_matches('=').into(),
        format!("Try <{link}>, it is fun."),
        format!("Have you seen {link}?"),
        format!("||**{link}**||"),
        format!("- [My puzzle]({link})."),
        format!("[{}…]({link})", &link[..60]),
        link.replace('+', " "),
        format!("{} Enjoy!", packed.replace('+', " ")),
        wrapped(&link, 72, " "),
        format!("<a href=\"{link}\">play</a>"),
        format!("[url={link}]play[/url]"),
    ] {
        assert_eq!(read(&text), [Ok(puzzle.clone())], "{text}");
    }
}

#[test]
fn a_wrapped_link_is_joined() {
    let (puzzle, packed) = sample();
    let easy = || Ok(EASY.parse().unwrap());
    let links =
        [packed.clone(), encoded(&packed)].map(|packed| format!("https://www.f-puzzles.com/?load={packed}"));
    for (link, width) in links.iter().flat_map(|link| (32..90).map(move |width| (link, width))) {
        for between in ["\n", "\r\n> ", " \n", "\n    "] {
            let text = format!(
                "{EASY}\n{}\n{EASY}\n",
                wrapped(link.trim_end_matches("%3D").trim_end_matches('='), width, between)
            );
            assert!(read(&text) == [easy(), Ok(puzzle.clone()), easy()], "{text}\n{:?}", read(&text));
        }
    }
    let mail = wrapped(&links[0].replace('=', "=3D"), 75, "=\r\n");
    assert_eq!(read(&mail), [Ok(puzzle.clone())]);
    assert_eq!(read(&format!("https://www.f-puzzles.com/?\nload={packed}")), [Ok(puzzle)]);
}

#[test]
fn a_link_that_is_cut_off_takes_no_puzzle_with_it() {
    let (puzzle, packed) = sample();
    let (link, zeros) = (format!("https://sudokupad.app/fpuz{packed}"), EASY.replace('.', "0"));
    let records =
        read(&format!("{0}\n{zeros}\n{1}\n{0}\n{link}\n{0}", &link[..99], wrapped(&zeros, 9, "\n")));
    let easy: Puzzle = EASY.parse().unwrap();
    assert_eq!(
        records.into_iter().map(Result::ok).collect::<Vec<_>>(),
        [None, Some(easy.clone()), Some(easy), None, Some(puzzle), None]
    );
}

#[test]
fn a_bomb_is_refused() {
    let bomb = lz_str::compress_to_base64(format!("{{\"title\":\"{}\"}}", "a".repeat(4_300_000)).as_str());
    assert!(read(&format!("fpuz{bomb}"))[0].as_ref().unwrap_err().contains("more than 4194304"));
}
