//! The `sudoku` command.

fn main() -> std::process::ExitCode {
    arcwise_sudoku::command::run(std::env::args_os()).into()
}
