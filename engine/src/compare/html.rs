//! The report, as one page.

use std::fmt;

use super::overview;
use super::plot::Plot;
use super::results::Results;
use super::table::Table;
use super::text::Markup;

const STYLE: &str = "\
body{font:16px/1.5 system-ui,sans-serif;color:#111;background:#fff;max-width:56rem;margin:2rem auto;\
padding:0 1rem;overflow-wrap:break-word}
h1{font-size:1.6rem;line-height:1.2}
h2{font-size:1.15rem;margin:2rem 0 .25rem}
p{margin:.4rem 0}
.table{overflow-x:auto;margin:1.25rem 0 .75rem}
table{border-collapse:collapse;width:100%;font-size:.9rem;font-variant-numeric:tabular-nums}
th,td{padding:.25rem .5rem;text-align:right;white-space:nowrap;border-bottom:1px solid #ccc}
th:first-child{text-align:left}
th[scope=col]{border-bottom:2px solid #111}
svg{max-width:100%;height:auto}
section{break-inside:avoid}
.small{font-size:.875rem;color:#444}
@media print{body{margin:0;font-size:11pt}table{font-size:8.5pt}.table{overflow:visible}}";

const TERMS: &str = "A run is solved when it reaches its goal; proving that there is no solution counts. \
A node is a branch of the search, and a failure is a dead end. A run with no guess needed inference alone.";

const DETAILS: &str = " A propagation is one run of a propagator. Under backtracking and forward checking \
a check tests a constraint on a value for each of its variables; at other levels it is a propagation.";

pub(super) struct Page<'a>(pub &'a Results);

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = Markup(&self.0.title);
        writeln!(f, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">")?;
        writeln!(f, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
        writeln!(f, "<title>{title}</title>\n<style>\n{STYLE}\n</style>\n</head>\n<body>\n<h1>{title}</h1>")?;
        self.0.notes.iter().try_for_each(|note| writeln!(f, "<p>{}</p>", Markup(note)))?;
        write_table(f, &overview::table(self.0))?;
        writeln!(f, "<p class=\"small\">{TERMS}{}</p>", if self.0.is_detailed { DETAILS } else { "" })?;
        self.0.appendices.iter().try_for_each(|table| write_table(f, table))?;
        for plot in Plot::ALL {
            let chart = plot.chart(self.0);
            writeln!(f, "<section>\n<h2>{}</h2>", Markup(&chart.title))?;
            writeln!(f, "<p class=\"small\">{}</p>\n{chart}</section>", Markup(&chart.caption))?;
        }
        writeln!(f, "</body>\n</html>")
    }
}

fn write_table(f: &mut fmt::Formatter<'_>, table: &Table) -> fmt::Result {
    f.write_str("<div class=\"table\"><table>\n")?;
    for (index, row) in table.rows.iter().enumerate() {
        f.write_str("<tr>")?;
        for (column, cell) in row.iter().map(|cell| Markup(cell)).enumerate() {
            match (index, column) {
                (0, _) => write!(f, "<th scope=\"col\">{cell}</th>"),
                (_, 0) => write!(f, "<th scope=\"row\">{cell}</th>"),
                _ => write!(f, "<td>{cell}</td>"),
            }?;
        }
        f.write_str("</tr>\n")?;
    }
    f.write_str("</table></div>\n")?;
    table.remarks.iter().try_for_each(|remark| writeln!(f, "<p>{}</p>", Markup(remark)))
}
