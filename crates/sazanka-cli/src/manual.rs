//! `completions` and `man`: the help, in the forms that shells and `man` read.

use crate::failure::{Failure, Result};
use crate::io::print;
use clap::ValueHint;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print a shell's completion script
    #[command(after_help = "Example:
  sazanka completions bash > ~/.local/share/bash-completion/completions/sazanka")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },

    /// Print the man page, or write one for every command
    #[command(after_help = "Examples:
  sazanka man | man -l -
  sazanka man ~/.local/share/man/man1")]
    Man {
        /// The directory to write the pages into
        #[arg(value_hint = ValueHint::DirPath)]
        directory: Option<PathBuf>,
    },
}

impl Command {
    pub(crate) fn run(self, mut root: clap::Command) -> Result<()> {
        let mut text = Vec::new();
        match self {
            Self::Completions { shell } => {
                clap_complete::generate(shell, &mut root, "sazanka", &mut text);
            }
            Self::Man { directory: None } => clap_mangen::Man::new(root).render(&mut text)?,
            Self::Man { directory: Some(directory) } => std::fs::create_dir_all(&directory)
                .and_then(|()| clap_mangen::generate_to(root, &directory))
                .map_err(|error| Failure::new(error).about(directory.display()))?,
        }
        print(text)
    }
}
