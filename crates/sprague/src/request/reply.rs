//! A report whose type is known only at run time.

use std::any::Any;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_report::{TableFormat, TableWriter};
use sprague_text::Advice;

use crate::{Format, Report, Status};

/// The part of [`Report`] that can be called through a pointer.
trait AnyReport: Any + erased_serde::Serialize + Send + Sync {
    fn any_write(&self, format: Format, out: &mut dyn Write) -> io::Result<()>;
    fn any_table(&self, table: &mut TableWriter) -> io::Result<()>;
    fn any_table_as(&self, format: TableFormat, out: &mut dyn Write) -> io::Result<()>;
    fn any_status(&self) -> Status;
    fn any_advice(&self) -> Option<Advice>;
}

impl<R: Report + Send + Sync + 'static> AnyReport for R {
    fn any_write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        self.write(format, out)
    }

    fn any_table(&self, table: &mut TableWriter) -> io::Result<()> {
        self.write_table(table)
    }

    fn any_table_as(&self, format: TableFormat, out: &mut dyn Write) -> io::Result<()> {
        self.write_table_as(format, out)
    }

    fn any_status(&self) -> Status {
        self.status()
    }

    fn any_advice(&self) -> Option<Advice> {
        self.advice()
    }
}

/// Any [`Report`].
pub struct Reply(Box<dyn AnyReport>);

impl Reply {
    /// Wraps a report, unless it is a `Reply` already.
    pub fn new(report: impl Report + Send + Sync + 'static) -> Self {
        let mut reply = Self(Box::new(report));
        match (&mut *reply.0 as &mut dyn Any).downcast_mut::<Self>() {
            Some(inner) => std::mem::replace(inner, Self(Box::new(Printed(Status::Done)))),
            None => reply,
        }
    }

    /// The report, if it is an `R`.
    pub fn downcast_ref<R: Report + 'static>(&self) -> Option<&R> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        erased_serde::serialize(&*self.0, serializer)
    }
}

impl Report for Reply {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write(Format::Text, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        self.0.any_table(table)
    }

    fn write_latex(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write(Format::Latex, out)
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write(Format::Bfile, out)
    }

    fn status(&self) -> Status {
        self.0.any_status()
    }

    fn advice(&self) -> Option<Advice> {
        self.0.any_advice()
    }

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        self.0.any_write(format, out)
    }

    fn write_table_as(&self, format: TableFormat, out: &mut dyn Write) -> io::Result<()> {
        self.0.any_table_as(format, out)
    }
}

/// What is left of an answer that went to the host's [stream](crate::Host::stream) as it was found.
#[derive(Clone, Copy, Debug)]
pub struct Printed(pub Status);

impl Serialize for Printed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

impl Report for Printed {
    fn write_text(&self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn write_table(&self, _table: &mut TableWriter) -> io::Result<()> {
        Ok(())
    }

    fn status(&self) -> Status {
        self.0
    }

    fn write(&self, _format: Format, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}
