//! `oeis`: the terms of an entry, a comparison with a file, or a search by terms.

use serde::Deserialize;
use sprague_text::{Advice, BFile, parse_integer};

use crate::host::Input;
use crate::oeis::{self, Catalogue, Coincidence, Comparison, Matches};
use crate::request::{Error, Reply, Result, given, one_of, refuse_beside};
use crate::{Host, Request};

/// Compute a sequence of the OEIS, compare it with a b-file, or find it from its terms
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    feature = "cli",
    command(after_help = "\
Examples:
  sprague oeis A224327 --terms 1000 > b224327.txt
  sprague oeis A224327 --compare b224327.txt
  sprague oeis A224327 --verify
  sprague oeis --find 212,805,2910,10199
  sprague oeis --list")
)]
pub struct Oeis {
    /// The A-number
    #[cfg_attr(feature = "cli", arg(value_name = "ID"))]
    pub entry: Option<String>,
    /// How many terms to write, compare, verify or search
    #[cfg_attr(feature = "cli", arg(long = "terms", value_name = "N", value_parser = sprague_text::parse_number::<usize>))]
    pub count: Option<usize>,
    /// Compare with this b-file, list of terms or entry in the internal format, and name the first mismatch
    #[cfg_attr(feature = "cli", arg(long = "compare", value_name = "BFILE"))]
    pub file: Option<Input>,
    /// Compute A224327 in three ways: by its formula, as the edges of the Putnam graph, and by
    /// counting matrices
    #[cfg_attr(feature = "cli", arg(long))]
    pub verify: bool,
    /// List the entries that can be computed
    #[cfg_attr(feature = "cli", arg(long))]
    pub list: bool,
    /// Find the entries that have these terms in a row
    #[cfg_attr(feature = "cli", arg(long = "find", value_name = "TERMS", num_args = 1.., allow_negative_numbers = true))]
    pub terms: Option<Vec<String>>,
}

impl Request for Oeis {
    type Report = Reply;

    fn run(self, host: &dyn Host) -> Result<Reply> {
        if self.count == Some(0) {
            return Err(Error::new("the number of terms must be at least 1").about("count"));
        }
        one_of(given!(self: entry, list, terms))?;
        one_of(given!(self: list, terms, file, verify))?;
        if self.list {
            refuse_beside("list", given!(self: count))?;
            return Ok(Reply::new(Catalogue::default()));
        }
        if let Some(words) = &self.terms {
            return find(words, self.count, host).map(Reply::new);
        }
        let needed =
            Advice::new("give an A-number, or ").argument("terms").words(" or ").argument("list");
        let entry = oeis::entry(&self.entry.ok_or_else(|| Error::from(needed).about("entry"))?);
        let (entry, progress) =
            (entry.map_err(|error| Error::from(error).about("entry"))?, host.progress());
        if let Some(file) = self.file {
            let file = file.open(host).and_then(|source| BFile::read(source, Some(entry.offset)));
            let file = file.map_err(|error| Error::from(error).about("file"))?;
            Ok(Reply::new(Comparison::new(entry, &file, self.count, progress)?))
        } else if !self.verify {
            Ok(Reply::new(entry.terms(self.count.unwrap_or(entry.usual_terms), progress)?))
        } else if entry.id == Coincidence::ID {
            Ok(Reply::new(Coincidence::new(
                self.count.unwrap_or(Coincidence::USUAL_TERMS),
                progress,
            )?))
        } else {
            let only = Advice::new(format!("only {} has ", Coincidence::ID)).argument("verify");
            Err(only.words("; use ").argument("file").into())
        }
    }
}

fn find(words: &[String], searched: Option<usize>, host: &dyn Host) -> Result<Matches> {
    let is_separator = |c: char| c.is_whitespace() || ",;{}[]()".contains(c);
    let words = words.iter().flat_map(|word| word.split(is_separator));
    let terms = words.filter(|word| !["", "..."].contains(word)).map(parse_integer);
    let terms =
        terms.collect::<Result<Vec<_>, _>>().map_err(|error| Error::from(error).about("terms"))?;
    if terms.is_empty() {
        return Err(Error::new("the search needs terms, such as 212,805,2910").about("terms"));
    }
    Ok(Matches::new(&terms, searched, host.progress())?)
}
