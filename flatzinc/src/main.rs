//! The `fzn-arcwise` command.

fn main() {
    arcwise_flatzinc::run(std::env::args_os(), std::env::current_exe)
}
