//! Finding a request by the name of its command.

use sprague_text::quote;

use super::COMMANDS;
use crate::host::Logged;
use crate::request::{Arguments, Error, Reply, Result};
use crate::{Host, Request};

/// A request that has been read, and whose type is forgotten.
pub trait Job: Send {
    /// As [`Request::run`], with the notes of the readers added to the report.
    fn reply(self: Box<Self>, host: &dyn Host) -> Result<Reply>;

    /// As [`Request::copy_if_quick`].
    fn quick_copy(&self) -> Option<Box<dyn Job>>;
}

impl<R: Request> Job for R {
    fn reply(self: Box<Self>, host: &dyn Host) -> Result<Reply> {
        let host = Logged::new(host);
        let reply = Reply::new(self.run(&host)?);
        Ok(reply.noting(host.into_notes()))
    }

    fn quick_copy(&self) -> Option<Box<dyn Job>> {
        Some(Box::new(self.copy_if_quick()?))
    }
}

/// Reads the request of a `command`, such as `period` or `plot scatter`.
pub fn prepare(command: &str, arguments: Arguments) -> Result<Box<dyn Job>> {
    let mut words = command.split(' ');
    let first = words.next().unwrap_or_default();
    let mut entry = COMMANDS.iter().find_map(|(_, entries)| Entry::find(entries, first));
    for word in words {
        entry = entry.and_then(|entry| Entry::find(entry.members(), word));
    }
    match entry.map(|entry| &entry.kind) {
        Some(Kind::Request { read, .. }) => read(arguments),
        _ => Err(Error::new(format!("{} is not a command", quote(command)))),
    }
}

/// A command's line in the list of commands.
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    pub(crate) kind: Kind,
}

pub(crate) enum Kind {
    Request {
        read: fn(Arguments) -> Result<Box<dyn Job>>,
        #[cfg(feature = "cli")]
        flags: Option<Flags>,
    },
    /// A command such as `plot`, whose next word chooses the request.
    Family {
        #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the help shows it"))]
        about: &'static str,
        members: &'static [Entry],
    },
}

/// How the command line fills a request.
#[cfg(feature = "cli")]
pub(crate) struct Flags {
    pub(crate) add_to: fn(clap::Command) -> clap::Command,
    pub(crate) read: fn(&clap::ArgMatches) -> Result<Box<dyn Job>, clap::Error>,
}

#[cfg(feature = "cli")]
use clap::Args as HasFlags;

/// Stands for `clap::Args` in a build without the command line.
#[cfg(not(feature = "cli"))]
pub(crate) trait HasFlags {}
#[cfg(not(feature = "cli"))]
impl<R> HasFlags for R {}

fn read<R: Request>(arguments: Arguments) -> Result<Box<dyn Job>> {
    Ok(Box::new(arguments.read::<R>()?))
}

impl Entry {
    pub(crate) const fn of<R: Request + HasFlags>(name: &'static str) -> Self {
        let kind = Kind::Request {
            read: read::<R>,
            #[cfg(feature = "cli")]
            flags: Some(Flags {
                add_to: R::augment_args,
                read: |matches| Ok(Box::new(R::from_arg_matches(matches)?)),
            }),
        };
        Self { name, kind }
    }

    /// A request that only Python or the explorer makes.
    pub(crate) const fn without_flags<R: Request>(name: &'static str) -> Self {
        let kind = Kind::Request {
            read: read::<R>,
            #[cfg(feature = "cli")]
            flags: None,
        };
        Self { name, kind }
    }

    pub(crate) const fn family(
        name: &'static str,
        about: &'static str,
        members: &'static [Self],
    ) -> Self {
        Self { name, kind: Kind::Family { about, members } }
    }

    pub(crate) fn find(entries: &'static [Self], name: &str) -> Option<&'static Self> {
        entries.iter().find(|entry| entry.name == name)
    }

    pub(crate) fn members(&self) -> &'static [Self] {
        match self.kind {
            Kind::Request { .. } => &[],
            Kind::Family { members, .. } => members,
        }
    }
}
