//! The `fzn-arcwise` command.

fn main() {
    arcwise_flatzinc::main()
}
