use anyhow::Result;
use clap::{Args, Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::roff::{Roff, roman};

use super::Cli;
use crate::exit::Exit;
use crate::output::print;

/// Print the completion script for a shell
#[derive(Args)]
#[command(
    after_help = "Example:\n  ninefold completions bash > ~/.local/share/bash-completion/completions/ninefold"
)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "ninefold", &mut script);
        print(&String::from_utf8(script)?)?;
        Ok(Exit::Success)
    }
}

/// Print the man page, with every command in it
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold man | man -l -")]
pub struct Man;

impl Man {
    pub fn run(self) -> Result<Exit> {
        let mut root =
            Cli::command().version(env!("CARGO_PKG_VERSION")).disable_help_subcommand(true);
        root.build();
        let (man, mut page) = (clap_mangen::Man::new(root.clone()), Vec::new());
        man.render_title(&mut page)?;
        man.render_name_section(&mut page)?;
        let mut page = String::from_utf8(page)? + &describe(&root)?;
        for parent in root.get_subcommands() {
            for command in [parent].into_iter().chain(parent.get_subcommands()) {
                let title = command.get_bin_name().unwrap_or_default().to_uppercase();
                page += &format!(".SH {title}\n{}", describe(command)?.replace(".SH ", ".SS "));
            }
        }
        print(&page)?;
        Ok(Exit::Success)
    }
}

/// The sections about one command. The library's list of subcommands is left out, since it points
/// to a page for each, and here they share one.
fn describe(command: &Command) -> Result<String> {
    let (man, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
    man.render_synopsis_section(&mut text)?;
    man.render_description_section(&mut text)?;
    man.render_options_section(&mut text)?;
    // Examples keep their lines.
    let mut examples = Roff::new();
    examples.control("PP", []).control("nf", []);
    for line in command.get_after_help().map(ToString::to_string).unwrap_or_default().lines() {
        examples.text([roman(line)]);
    }
    Ok(String::from_utf8(text)? + &examples.control("fi", []).render())
}
