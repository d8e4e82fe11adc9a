//! The linear complexity of a sequence, and its shortest recurrence.

use std::io::{self, Write};

use dashu_ratio::RBig;
use serde::{Serialize, Serializer};
use sprague_algebra::complexity::{self, Prime, Terms};
use sprague_core::Progress;
use sprague_report::{Cell, TableWriter};

use super::field::{Field, FieldError};
use super::word::{Extent, Letters, Word};
use crate::Report;
use crate::heaps::label::Label;
use crate::heaps::stream::write_terms;
use crate::streamed::Streamed;

/// Text abridges a polynomial with more terms than this.
const SHOWN_TERMS: usize = 200;

/// The linear complexity of a sequence over a field, with a connection polynomial.
#[derive(Clone, Debug)]
pub struct ComplexityReport {
    word: Word,
    field: Field,
    length: usize,
    polynomial: Polynomial,
    /// Whether some terms lay outside the field, and were taken modulo its prime.
    reduced: bool,
}

#[derive(Clone, Debug)]
enum Polynomial {
    Bits(Vec<u8>),
    Residues(Vec<u64>),
    Fractions(Vec<RBig>),
}

fn as_terms<T>(terms: &[T], extent: Extent) -> Terms<'_, T> {
    if extent == Extent::Period { Terms::Period(terms) } else { Terms::Word(terms) }
}

/// Each term modulo `prime`, through `narrow`, and whether that changed any.
fn residues<T>(
    terms: &Letters,
    prime: Prime,
    narrow: fn(u64) -> T,
) -> Result<(Vec<T>, bool), FieldError> {
    Ok(match terms {
        Letters::Small(terms) => {
            let terms = terms.iter().map(|&term| u64::from(term));
            (
                terms.clone().map(|term| narrow(term % prime.get())).collect(),
                terms.max() >= Some(prime.get()),
            )
        }
        Letters::Fractions(terms) => {
            let fault = |term: &RBig| FieldError::Fraction(term.clone(), Field::Prime(prime));
            let residues =
                terms.iter().map(|term| prime.residue(term).map(narrow).ok_or_else(|| fault(term)));
            let reduced =
                terms.iter().any(|term| prime.residue(term).map(RBig::from).as_ref() != Some(term));
            (residues.collect::<Result<_, _>>()?, reduced)
        }
    })
}

impl ComplexityReport {
    /// Finds the shortest recurrence of `word`. Over GF(p) its terms are taken modulo p.
    pub(super) fn find(
        word: Word,
        field: Field,
        progress: &dyn Progress,
    ) -> Result<Self, FieldError> {
        let stop = &|| progress.advance(0).is_err();
        field.admit(word.terms.len() as u128, word.extent == Extent::Period)?;
        let (length, polynomial, reduced) = match (field, &word.terms) {
            (Field::Prime(prime), terms) if prime.get() == 2 => {
                let (bits, reduced) = residues(terms, prime, |bit| bit == 1)?;
                let found = complexity::over_bits(as_terms(&bits, word.extent), stop)?;
                (found.complexity, Polynomial::Bits(found.polynomial), reduced)
            }
            (Field::Prime(prime), terms) => {
                let (terms, reduced) = residues(terms, prime, |term| term)?;
                let found = complexity::over_prime(prime, as_terms(&terms, word.extent), stop)?;
                (found.complexity, Polynomial::Residues(found.polynomial), reduced)
            }
            (Field::Rationals, terms) => {
                let found = match terms {
                    Letters::Fractions(terms) => {
                        complexity::over_rationals(as_terms(terms, word.extent), stop)
                    }
                    Letters::Small(terms) => {
                        let terms: Vec<_> = terms.iter().map(|&term| term.into()).collect();
                        complexity::over_rationals(as_terms(&terms, word.extent), stop)
                    }
                }?;
                (found.complexity, Polynomial::Fractions(found.polynomial), false)
            }
        };
        Ok(Self { word, field, length, polynomial, reduced })
    }

    /// The coefficients of the connection polynomial, from the constant 1 up.
    fn polynomial(&self) -> impl Iterator<Item = RBig> + Clone {
        (0..).map_while(|power| match &self.polynomial {
            Polynomial::Bits(bits) => bits.get(power).map(|&c| c.into()),
            Polynomial::Residues(residues) => residues.get(power).map(|&c| c.into()),
            Polynomial::Fractions(fractions) => fractions.get(power).cloned(),
        })
    }

    fn is_unique(&self) -> bool {
        self.word.extent != Extent::Word || 2 * self.length <= self.word.terms.len()
    }

    /// The sum of the coefficients times `factor(power)`.
    fn sum(&self, factor: fn(usize) -> String, most: usize) -> String {
        let mut terms = self.polynomial().enumerate().filter(|(_, c)| !c.is_zero());
        let mut sum = factor(terms.next().map_or(0, |(power, _)| power));
        for (power, coefficient) in terms.by_ref().take(most) {
            let (sign, size) =
                if coefficient < RBig::ZERO { (" - ", -coefficient) } else { (" + ", coefficient) };
            let size = match size {
                size if size.is_one() => String::new(),
                size if size.is_int() => size.to_string(),
                size => format!("({size})"),
            };
            sum.extend([sign, &size, &factor(power)]);
        }
        sum + terms.next().map_or("", |_| " + ...")
    }
}

fn power_of_x(power: usize) -> String {
    match power {
        0 => "1".into(),
        1 => "x".into(),
        _ => format!("x^{power}"),
    }
}

impl Serialize for ComplexityReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Coefficients<'a, F> {
            Bits(&'a [u8]),
            Residues(&'a [u64]),
            Fractions(F),
        }
        #[derive(Serialize)]
        struct Json<'a, F> {
            #[serde(flatten)]
            label: Option<Label<'a>>,
            field: String,
            complexity: usize,
            polynomial: Coefficients<'a, F>,
            unique: bool,
            reduced: bool,
        }
        Json {
            label: self.word.question.as_ref().map(Label::new),
            field: self.field.to_string(),
            complexity: self.length,
            polynomial: match &self.polynomial {
                Polynomial::Bits(bits) => Coefficients::Bits(bits),
                Polynomial::Residues(residues) => Coefficients::Residues(residues),
                Polynomial::Fractions(fractions) => {
                    Coefficients::Fractions(Streamed(fractions.iter().map(RBig::to_string)))
                }
            },
            unique: self.is_unique(),
            reduced: self.reduced,
        }
        .serialize(serializer)
    }
}

impl Report for ComplexityReport {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let reduced = if self.reduced { ", with the terms reduced into that field" } else { "" };
        writeln!(out, "{}", self.word.title)?;
        writeln!(out, "Linear complexity {} over {}{reduced}.", self.length, self.field)?;
        writeln!(out, "Connection polynomial: {}", self.sum(power_of_x, SHOWN_TERMS))?;
        let term = |back| if back == 0 { "s(n)".into() } else { format!("s(n-{back})") };
        writeln!(
            out,
            "Recurrence: {} = 0 for n >= {}, counting terms from 0",
            self.sum(term, SHOWN_TERMS),
            self.length
        )?;
        if !self.is_unique() {
            writeln!(
                out,
                "The word has fewer than {} terms, so other recurrences of this length fit too.",
                2 * self.length
            )?;
        }
        Ok(())
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["sequence", "field", "complexity", "polynomial"])?;
        let polynomial = Cell::Formula(self.sum(power_of_x, usize::MAX));
        table.row(&[
            Cell::text(&self.word.title),
            Cell::text(self.field),
            self.length.into(),
            polynomial,
        ])
    }

    /// The coefficients, by their power.
    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.polynomial {
            Polynomial::Bits(bits) => write_terms(0, bits.iter().copied(), out),
            Polynomial::Residues(residues) => write_terms(0, residues.iter().copied(), out),
            Polynomial::Fractions(fractions) if fractions.iter().all(RBig::is_int) => {
                fractions.iter().enumerate().try_for_each(|(power, c)| writeln!(out, "{power} {c}"))
            }
            Polynomial::Fractions(_) => Err(io::Error::new(
                io::ErrorKind::Unsupported,
                "a b-file holds integers, but the coefficients are fractions",
            )),
        }
    }
}
