//! Quotes and line breaks in CSV and TSV.

use super::{read, warnings};
use crate::common::{BLANK_TOP, EASY, EASY_SOLUTION, HARD};

#[test]
fn a_stray_quote_swallows_no_row() {
    let puzzles = [EASY, HARD, BLANK_TOP];
    for notes in
        [["\"Best", "b", "c"], ["\"Best", "b", "12\""], ["\"Best", "\"b\"", "c"], ["a", "b", "\"Best"]]
    {
        for pattern in ["N\tP", "P\tN", "7,N,P,x", "7,P,N,x"] {
            let row = |(puzzle, note): (&str, &str)| pattern.replace('N', note).replace('P', puzzle) + "\n";
            let text = row(("puzzle", "note")).replace('7', "id")
                + &puzzles.into_iter().zip(notes).map(row).collect::<String>();
            assert_eq!(read(&text), puzzles, "\n{text}");
            assert_eq!(
                warnings(&text).iter().filter(|warning| warning.contains("quote")).count(),
                1,
                "\n{text}"
            );
        }
    }
}

#[test]
fn a_quoted_line_break_may_come_anywhere() {
    for text in [
        format!("id,title,puzzle,solution\n1,\"Monday,\nweek 1\",{EASY},{EASY_SOLUTION}"),
        format!("title,puzzle,solution\n\"Monday\n\nweek, 1\",{EASY},{EASY_SOLUTION}"),
        format!("id,\"long\nname\",puzzle,solution\n1,a,{EASY},{EASY_SOLUTION}"),
        format!("id,puzzle,note,solution\n1,{EASY},\"a\nb\",{EASY_SOLUTION}"),
        format!("1,\"Monday,\nweek one\",{EASY},{EASY_SOLUTION}"),
    ] {
        assert_eq!((read(&text), warnings(&text)), (vec![EASY.into()], vec![String::new()]), "\n{text}");
    }
}
