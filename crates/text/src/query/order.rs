//! Sorting the rows of a table, and keeping the first of them.

use std::cmp::Ordering;

use rayon::slice::ParallelSliceMut;

use super::values::refuse_totals;
use super::{Quantity, Query, Value, Wanted};
use crate::{HeldRow, Number, ReadError, Row, Table, is_missing, quote};

/// A value in its order: numbers exactly, sets move by move, and text by its characters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// A number.
    Number(Number),
    /// The moves of a set.
    Set(Vec<u64>),
    /// Any other text.
    Text(String),
    /// No value, which comes last.
    Missing,
}

impl Rank {
    /// The rank of a cell that is no number.
    pub fn of_text(text: &str) -> Self {
        let moves = text.split(' ').map(str::parse).collect::<Result<_, _>>();
        match moves {
            _ if is_missing(text) => Self::Missing,
            Ok(moves) => Self::Set(moves),
            Err(_) => Self::Text(text.into()),
        }
    }
}

struct Key {
    quantity: Quantity,
    text: String,
    descends: bool,
}

/// The quantities that rows are sorted by, and how many of the first rows are kept.
pub struct Order {
    keys: Vec<Key>,
    head: usize,
}

/// The rows of one block, or of all so far, that may be among the first.
#[derive(Default)]
struct Leaders {
    rows: Vec<(Vec<Rank>, HeldRow)>,
    /// The ranks that a further row must beat, once enough rows are known.
    bar: Option<Vec<Rank>>,
    /// For each key, the first line with a number and the first with anything else.
    kinds: Vec<[Option<u64>; 2]>,
    ranks: Vec<Rank>,
}

impl Order {
    /// Sorts by a list such as `-period,a+b`, where a minus before a name puts the greatest first.
    /// Rows that tie keep their order, and rows without a value come last.
    pub fn new(query: &mut Query, sort: &[Wanted], head: Option<usize>) -> Result<Self, ReadError> {
        let key = |item: &Wanted| {
            let is_name = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
            let name = item.text.strip_prefix('-').filter(is_name);
            let text = name.unwrap_or(item.text);
            let quantity = query.quantity(&Wanted::cell(text))?;
            Ok(Key { quantity, text: text.into(), descends: name.is_some() })
        };
        let keys = sort.iter().map(key);
        Ok(Self { keys: keys.collect::<Result<_, ReadError>>()?, head: head.unwrap_or(usize::MAX) })
    }

    /// Leaves `table` with its first rows in this order, among those that `admit` lets in. Memory
    /// grows only with the rows that are kept.
    ///
    /// `admit` may count the rows of each block in a `C`, which then goes to `count`.
    pub fn apply<C: Default + Send, E: From<ReadError>>(
        &self,
        table: &mut Table,
        query: &Query,
        admit: impl Fn(&mut C, &Row) -> Result<bool, String> + Sync,
        mut count: impl FnMut(C) -> Result<(), E>,
    ) -> Result<(), E> {
        let start = || Leaders { kinds: vec![[None; 2]; self.keys.len()], ..Leaders::default() };
        let (mut all, header) = (start(), table.header().clone());
        let add = |(leaders, counts): &mut (Leaders, C), row: &Row| {
            if admit(counts, row)? { self.add(leaders, query, row) } else { Ok(()) }
        };
        table.fold_blocks(
            || (start(), C::default()),
            add,
            |(mut block, counts)| {
                for ((known, found), key) in all.kinds.iter_mut().zip(block.kinds).zip(&self.keys) {
                    *known = [known[0].or(found[0]), known[1].or(found[1])];
                    if let [Some(number), Some(text)] = *known {
                        let cause = format!(
                            "{} has both numbers and text, so it has no order",
                            quote(&key.text)
                        );
                        return Err(header.error_at(number.max(text), cause).into());
                    }
                }
                let room = all.rows.try_reserve(block.rows.len());
                room.map_err(|_| header.error("there is not enough memory to sort all rows"))?;
                all.rows.append(&mut block.rows);
                self.trim(&mut all);
                count(counts)
            },
        )?;
        all.rows.par_sort_by(|a, b| self.compare(&a.0, &b.0));
        table.replace_rows(all.rows.into_iter().take(self.head).map(|(_, row)| row).collect());
        Ok(())
    }

    fn add(&self, leaders: &mut Leaders, query: &Query, row: &Row) -> Result<(), String> {
        leaders.ranks.clear();
        for (key, kinds) in self.keys.iter().zip(&mut leaders.kinds) {
            let rank = rank(query, &key.quantity, row)?;
            if !matches!(rank, Rank::Missing) {
                kinds[usize::from(!matches!(rank, Rank::Number(_)))].get_or_insert(row.line);
            }
            leaders.ranks.push(rank);
        }
        if leaders.bar.as_ref().is_none_or(|bar| self.compare(&leaders.ranks, bar).is_lt()) {
            leaders.rows.push((leaders.ranks.clone(), row.to_held()));
            self.trim(leaders);
        }
        Ok(())
    }

    /// Drops the rows that are beaten, whenever they have become the majority.
    fn trim(&self, leaders: &mut Leaders) {
        if leaders.rows.len() / 2 > self.head {
            leaders.rows.sort_by(|a, b| self.compare(&a.0, &b.0));
            leaders.rows.truncate(self.head);
            leaders.bar = leaders.rows.last().map(|(ranks, _)| ranks.clone());
        }
    }

    fn compare(&self, a: &[Rank], b: &[Rank]) -> Ordering {
        let mut orders = a.iter().zip(b).zip(&self.keys).map(|((a, b), key)| {
            let has_values = !matches!(a, Rank::Missing) && !matches!(b, Rank::Missing);
            if key.descends && has_values { b.cmp(a) } else { a.cmp(b) }
        });
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
}

fn rank(query: &Query, quantity: &Quantity, row: &Row) -> Result<Rank, String> {
    let value = match quantity.column() {
        column if column.is_some() && column == query.game_column() => query.game(row)?,
        Some(column) => {
            refuse_totals(row)?;
            return match row.number(column) {
                Ok(number) => Ok(number.map_or(Rank::Missing, Rank::Number)),
                // `1,675` is a number with two readings, and as text it would sort wrongly.
                Err(cause)
                    if row[column].bytes().all(|b| b"0123456789,.-".contains(&b))
                        && row[column].matches([',', '.']).count() == 1 =>
                {
                    Err(cause)
                }
                Err(_) => Ok(Rank::of_text(&row[column])),
            };
        }
        None => query.value(quantity, row)?,
    };
    Ok(match value {
        Value::Missing => Rank::Missing,
        Value::Typed(text) => Rank::of_text(text),
        Value::Number(number) => Rank::Number(number),
        Value::Truth(truth) => Rank::Number(Number::Whole(u8::from(truth).into())),
        Value::Set(moves) => Rank::Set(moves),
        Value::Rules(rules) => Rank::Text(rules),
    })
}
