//! The man page and the shells' completions, both made from the options.

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::options::Options;

const STATUSES: &str = "\
.SH \"EXIT STATUS\"
.IP 0 3
The run ended or was stopped. An unsatisfiable model is an answer.
.IP 1 3
The model was refused, its answer lies beyond the solver's range, or a file could not be read or written.
.IP 2 3
A wrong call.
.SH \"SEE ALSO\"
.BR minizinc (1)
";

pub(super) fn page() -> Vec<u8> {
    let mut page = Vec::new();
    Man::new(Options::command()).render(&mut page).expect("a vector takes any write");
    page.extend(STATUSES.bytes());
    page
}

pub(super) fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Options::command(), "fzn-arcwise", &mut script);
    script
}
