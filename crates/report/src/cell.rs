//! One entry of a table.

use std::borrow::Cow;
use std::fmt::{self, Display};

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use sprague_text::{Number, Rank, Value};

/// One entry of a table. Numbers are aligned to the right, and text is escaped for each format.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// Nothing.
    Empty,
    /// A whole number.
    Integer(IBig),
    /// A fraction or a decimal, already written out: `69/128`, `0.25`.
    Number(String),
    /// Text, which stays text whatever it holds.
    Text(Cow<'static, str>),
    /// A formula such as `(n^2+n)/2`, which LaTeX sets as mathematics. Elsewhere it is text.
    Formula(String),
    /// Moves with spaces between them, which LaTeX sets as `$\{1,4,10\}$`. Elsewhere they are text.
    Set(String),
    /// A heading as LaTeX source, which is written as it is. It must never come from a file.
    Latex(String),
}

impl Cell {
    /// A fraction or a decimal, as it prints.
    pub fn number(number: impl Display) -> Self {
        Self::Number(number.to_string())
    }

    /// Anything that prints, as text.
    pub fn text(text: impl Display) -> Self {
        Self::Text(text.to_string().into())
    }

    /// A cell of a user's table, which keeps every character that it was typed with. It is a number
    /// only if it is plainly one: `7`, `-0.50`, `1e6` or `5/8`, but not `007` or `2^20`.
    pub fn typed(text: &str) -> Self {
        let digits =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let size = text.strip_prefix(['-', '+']).unwrap_or(text);
        if text.is_empty() {
            Self::Empty
        } else if !size.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            Self::Text(text.to_owned().into())
        } else if !digits(size) {
            let is_fraction = size.split_once('/').is_some_and(|(a, b)| digits(a) && digits(b));
            let is_number = is_fraction || size.parse::<f64>().is_ok();
            if is_number { Self::Number(text.into()) } else { Self::text(text) }
        } else if size.starts_with('0') && size.len() > 1 {
            Self::text(text)
        } else if text.starts_with('+') || text == "-0" {
            Self::Number(text.into())
        } else {
            let whole = text.parse::<i64>().map(IBig::from).or_else(|_| text.parse());
            whole.map_or_else(|_| Self::text(text), Self::Integer)
        }
    }

    /// A fraction as a decimal of about 16 digits. Any other cell stays as it is.
    pub(crate) fn decimal(&self) -> Self {
        let Self::Number(text) = self else { return self.clone() };
        let Some((above, below)) = text.split_once('/') else { return self.clone() };
        let Ok(fraction) = text.parse::<RBig>() else { return Self::Empty };
        let power = above.len() as isize - below.len() as isize;
        if power.abs() <= 6 {
            return Self::number(fraction.to_f64().value());
        }
        // The fraction may lie beyond the range of a float.
        let scale = RBig::from(UBig::from(10u8).pow(power.unsigned_abs()));
        let scaled = if power < 0 { fraction * scale } else { fraction / scale };
        let written = format!("{:e}", scaled.to_f64().value());
        let (digits, rest) = written.split_once('e').unwrap_or_default();
        Self::Number(format!("{digits}e{}", power + rest.parse().unwrap_or(0)))
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::Text(_) | Self::Formula(_) | Self::Set(_) | Self::Latex(_))
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Integer(number) => match i64::try_from(number) {
                Ok(small) => f.write_str(itoa::Buffer::new().format(small)),
                Err(_) => number.fmt(f),
            },
            Self::Number(text) | Self::Formula(text) | Self::Set(text) | Self::Latex(text) => {
                f.write_str(text)
            }
            Self::Text(text) => f.write_str(text),
        }
    }
}

macro_rules! integer_cells {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Cell {
            fn from(number: $integer) -> Self {
                Self::Integer(number.into())
            }
        }
    )*};
}
integer_cells!(u8, u32, u64, u128, usize, i64, i128, UBig, IBig);

impl From<bool> for Cell {
    fn from(truth: bool) -> Self {
        if truth { "true" } else { "false" }.into()
    }
}

impl From<&'static str> for Cell {
    fn from(text: &'static str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

impl From<Number> for Cell {
    fn from(number: Number) -> Self {
        if let Number::Whole(whole) = number { Self::Integer(whole) } else { Self::number(number) }
    }
}

impl From<Value<'_>> for Cell {
    fn from(value: Value) -> Self {
        match value {
            Value::Missing => Self::Empty,
            Value::Typed(text) => Self::typed(text),
            Value::Number(number) => number.into(),
            Value::Truth(truth) => truth.into(),
            Value::Set(moves) => {
                Self::Set(moves.iter().map(u64::to_string).collect::<Vec<_>>().join(" "))
            }
            Value::Rules(rules) => rules.into(),
        }
    }
}

impl From<&Cell> for Rank {
    fn from(cell: &Cell) -> Self {
        match cell {
            Cell::Integer(whole) => Self::Number(Number::Whole(whole.clone())),
            Cell::Number(text) => match Number::parse(text, false) {
                Ok(Some(number)) => Self::Number(number),
                _ => Self::of_text(text),
            },
            other => Self::of_text(&other.to_string()),
        }
    }
}
