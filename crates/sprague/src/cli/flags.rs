//! The commands and flags that clap reads, and how advice names them.

use std::ffi::OsString;

use clap::{ArgMatches, Command};
use sprague_text::{Advice, Part};

use crate::commands::{COMMANDS, Entry, Job, Kind};

fn with_entries(command: Command, entries: &[Entry]) -> Command {
    let subcommand = |entry: &Entry| match &entry.kind {
        Kind::Request { flags, .. } => Some((flags.as_ref()?.add_to)(Command::new(entry.name))),
        Kind::Family { about, members } => Some(with_entries(
            Command::new(entry.name)
                .about(about)
                .subcommand_required(true)
                .arg_required_else_help(true),
            members,
        )),
    };
    command.subcommands(entries.iter().filter_map(subcommand))
}

/// Adds a subcommand for each request that has flags.
pub(super) fn with_requests(command: Command) -> Command {
    COMMANDS.iter().fold(command, |command, (_, entries)| with_entries(command, entries))
}

/// The request that the command line makes, unless its command is the terminal's own.
pub(super) fn request(matches: &ArgMatches) -> Option<Result<Box<dyn Job>, clap::Error>> {
    let (name, mut matches) = matches.subcommand()?;
    let mut entry = COMMANDS.iter().find_map(|(_, entries)| Entry::find(entries, name))?;
    while let Some((name, inner)) = matches.subcommand() {
        (entry, matches) = (Entry::find(entry.members(), name)?, inner);
    }
    match &entry.kind {
        Kind::Request { flags, .. } => Some((flags.as_ref()?.read)(matches)),
        Kind::Family { .. } => None,
    }
}

/// Lists the commands under headings on the first page of help, where clap would make one list.
pub(super) fn with_grouped_help(command: Command, arguments: &[OsString]) -> Command {
    // Laying out the help takes longer than most answers do.
    let is_help = |word: &OsString| ["help", "-h", "--help"].iter().any(|help| word == help);
    if !arguments.get(1).is_none_or(is_help) {
        return command;
    }
    let section = |heading: &str, members: Vec<&Command>| {
        let group = Command::new("").disable_help_subcommand(true).max_term_width(100);
        let members = members.into_iter().zip(0..).map(|(one, at)| one.clone().display_order(at));
        let list = group.subcommands(members).help_template("{subcommands}").render_help();
        format!("{heading}:\n{list}\n")
    };
    let mut sections: Vec<String> = COMMANDS
        .iter()
        .map(|(heading, entries)| {
            let members = entries.iter().filter_map(|entry| command.find_subcommand(entry.name));
            section(heading, members.collect())
        })
        .collect();
    let is_listed = |name| COMMANDS.iter().any(|(_, entries)| Entry::find(entries, name).is_some());
    let others = command.get_subcommands().filter(|other| !is_listed(other.get_name()));
    sections.push(section("The browser and the shell", others.collect()));
    let commands = sections.concat();
    command.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{commands}Options:\n{{options}}{{after-help}}"
    ))
}

/// What the command that is running calls each of its arguments.
#[derive(Default)]
pub(crate) struct FlagNames(Vec<(String, String)>);

impl FlagNames {
    pub(super) fn of(mut command: &Command, mut matches: &ArgMatches) -> Self {
        while let Some((name, inner)) = matches.subcommand() {
            (command, matches) = (command.find_subcommand(name).unwrap_or(command), inner);
        }
        let names = command.get_arguments().map(|argument| {
            let id = argument.get_id().to_string();
            let placeholder = argument.get_value_names().and_then(<[_]>::first);
            let placeholder = placeholder.map_or_else(|| id.to_uppercase(), ToString::to_string);
            (id, argument.get_long().map_or(placeholder, |long| format!("--{long}")))
        });
        Self(names.collect())
    }

    fn flag(&self, argument: &str) -> String {
        let own = self.0.iter().find(|(id, _)| id == argument);
        own.map_or_else(|| format!("--{}", argument.replace('_', "-")), |(_, flag)| flag.clone())
    }

    /// The advice with flags for its arguments.
    pub(crate) fn worded(&self, advice: &Advice) -> String {
        let worded = |part: &Part| match part {
            Part::Words(words) => words.clone(),
            Part::Argument(name) => self.flag(name),
            Part::Setting(name, value) => format!("{} {value}", self.flag(name)),
            Part::Command(name) => format!("`sprague {name}`"),
        };
        advice.parts().iter().map(worded).collect()
    }
}
