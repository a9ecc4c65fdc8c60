//! The man page and the shells' completions, both made from the options.

use std::io;

use clap::builder::PossibleValue;
use clap::{Arg, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::command::document;
use crate::command::examples::EXAMPLES;
use crate::command::options::INPUT_HEADING;
use crate::command::status::{Fatal, Status};

const STATUSES: &str = "\
.SH \"EXIT STATUS\"
.IP 0 3
Every puzzle got its answer. A count of 0 is an answer, and so is one solution of several.
.IP 1 3
Some puzzle has no solution (except under count), or time ran out.
.IP 2 3
A wrong call, input that could not be read, or output that could not be written. It outranks 1.
";

#[derive(clap::Args)]
pub struct Completions {
    /// The shell that will run the script
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut program: Command) -> Result<Status, Fatal> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "sudoku", &mut script);
        document::write(None, &script).map(|()| Status::Success)
    }
}

/// Prints one page for all the commands, with the options for input only once.
pub fn print_page(program: Command) -> Result<Status, Fatal> {
    let mut program =
        program.disable_help_subcommand(true).override_usage("sudoku COMMAND [OPTIONS] [INPUT]...");
    program.build();
    let (whole, mut page) = (Man::new(program.clone()), Vec::new());
    whole.render_title(&mut page)?;
    // A hyphen at the end of a line would look like part of a name.
    page.extend(b".nh\n.ad l\n");
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    whole.render_description_section(&mut page)?;
    let is_input = |option: &Arg| option.get_help_heading() == Some(INPUT_HEADING);
    for command in program.get_subcommands() {
        let own = command.clone().mut_args(|option| {
            let is_left_out = is_input(&option) || ["help", "inputs"].contains(&option.get_id().as_str());
            option.hide(is_left_out)
        });
        let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
        page.extend(format!(".SH \"sudoku {name}\"\n{about}.\n").bytes());
        page.extend(command.get_after_help().map(|more| format!("{more}\n")).unwrap_or_default().bytes());
        page.extend(options(own)?.bytes());
    }
    let inputs =
        program.get_subcommands().take(1).flat_map(Command::get_arguments).filter(|own| is_input(own));
    page.extend(b".SH INPUT\nEvery command that reads puzzles takes these options.\n");
    page.extend(options(Command::new("sudoku").args(inputs).disable_help_flag(true))?.bytes());
    page.extend(STATUSES.bytes());
    let examples = EXAMPLES.lines().skip(1).map(|line| line.trim_start().replace('-', r"\-") + "\n");
    page.extend(format!(".SH EXAMPLES\n.nf\n{}.fi\n", examples.collect::<String>()).bytes());
    document::write(None, &page).map(|()| Status::Success)
}

/// The options in one list, without the headings that a page of their own would have.
fn options(command: Command) -> io::Result<String> {
    let mut text = Vec::new();
    Man::new(command.mut_args(with_values_inline)).render_options_section(&mut text)?;
    let text = String::from_utf8_lossy(&text);
    Ok(text.split_inclusive('\n').filter(|line| !line.starts_with(".SH")).collect())
}

/// Values that have no help of their own need no paragraph each.
fn with_values_inline(option: Arg) -> Arg {
    let values = option.get_possible_values();
    if values.is_empty() || values.iter().any(|value| value.get_help().is_some()) {
        return option;
    }
    let names: Vec<_> = values.iter().map(PossibleValue::get_name).collect();
    let help = format!("{} [values: {}]", option.get_help().unwrap_or_default(), names.join(", "));
    option.long_help(help).hide_possible_values(true)
}
