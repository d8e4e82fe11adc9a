//! The commutative monoid that some generators and relations present.

use std::collections::HashMap;

use sprague_certificate::Fault;

use super::budget::{Budget, require};

const MOST_CLASSES: usize = 4096;
const MOST_GENERATORS: usize = 1024;

/// The power of each generator, the last generator first. Each relation makes a word smaller in the
/// order of these vectors, so rewriting ends.
type Word = Vec<u64>;

/// The classes are the words that no relation rewrites. The class 0 is the empty word.
pub(super) struct Monoid<'a> {
    generators: &'a [String],
    /// For each place of a [`Word`], the class of that generator.
    letters: Vec<usize>,
    products: Vec<Vec<u16>>,
}

impl<'a> Monoid<'a> {
    /// Every word can be rewritten as a class, so the presented monoid has at most these elements.
    /// It has no fewer if multiplying by the generators commutes, and obeys the relations.
    pub(super) fn new(
        generators: &'a [String],
        relations: &[String],
        budget: &Budget,
    ) -> Result<Self, Fault> {
        if generators.len() > MOST_GENERATORS {
            return Err(Fault::TooLong);
        }
        for (place, name) in generators.iter().enumerate() {
            let is_name = name.starts_with(|first: char| first.is_ascii_lowercase())
                && name.bytes().skip(1).all(|digit| digit.is_ascii_digit());
            require!(
                is_name && !generators[..place].contains(name),
                "each generator needs a name of its own"
            );
        }
        let mut rules = Vec::new();
        for relation in relations {
            budget.spend(64 * generators.len())?;
            let (left, right) = relation.split_once('=').unwrap_or((relation, ""));
            let (left, right) = (parse(left, generators)?, parse(right, generators)?);
            require!(left > right, "a relation does not make its left side smaller");
            rules.push((left, right));
        }
        let (origins, times) = enumerate(generators.len(), &rules, budget)?;
        let order = origins.len() + 1;
        budget.spend(order * (order + times.len() * times.len()))?;
        let commute = |a: &Vec<u16>, b: &Vec<u16>| {
            (0..order).all(|x| a[usize::from(b[x])] == b[usize::from(a[x])])
        };
        require!(
            times.iter().all(|a| times.iter().all(|b| commute(a, b))),
            "the relations rewrite some word in two ways"
        );
        let mut products = vec![(0..order as u16).collect::<Vec<_>>()];
        for (smaller, letter) in origins {
            products
                .push(products[smaller].iter().map(|&x| times[letter][usize::from(x)]).collect());
        }
        let monoid =
            Self { generators, letters: times.iter().map(|row| row[0].into()).collect(), products };
        for (left, right) in &rules {
            let holds = monoid.value(left, budget)? == monoid.value(right, budget)?;
            require!(holds, "the relations rewrite some word in two ways");
        }
        Ok(monoid)
    }

    pub(super) fn order(&self) -> usize {
        self.products.len()
    }

    pub(super) fn product(&self, x: usize, y: usize) -> usize {
        self.products[x][y].into()
    }

    /// The class of a word such as `ab^2`.
    pub(super) fn class(&self, text: &str, budget: &Budget) -> Result<usize, Fault> {
        self.value(&parse(text, self.generators)?, budget)
    }

    fn value(&self, word: &Word, budget: &Budget) -> Result<usize, Fault> {
        word.iter().zip(&self.letters).try_fold(0, |class, (&power, &letter)| {
            budget.spend(1 + power as usize)?;
            Ok((0..power).fold(class, |class, _| self.product(class, letter)))
        })
    }
}

/// A class other than the first, as an earlier class and the generator that it is multiplied by.
type Origin = (usize, usize);

/// Multiplies class after class by every generator. It returns the origin of each class, and for each
/// generator its product with each class.
fn enumerate(
    letters: usize,
    rules: &[(Word, Word)],
    budget: &Budget,
) -> Result<(Vec<Origin>, Vec<Vec<u16>>), Fault> {
    let (mut words, mut origins) = (vec![vec![0; letters]], Vec::new());
    let (mut numbers, mut times) =
        (HashMap::from([(words[0].clone(), 0)]), vec![Vec::new(); letters]);
    let mut class = 0;
    while class < words.len() {
        for (letter, row) in times.iter_mut().enumerate() {
            let mut word = words[class].clone();
            word[letter] += 1;
            let word = rewritten(word, rules, budget)?;
            row.push(*numbers.entry(word).or_insert_with_key(|word| {
                words.push(word.clone());
                origins.push((class, letter));
                origins.len() as u16
            }));
            if words.len() > MOST_CLASSES {
                return Err(Fault::TooLong);
            }
        }
        class += 1;
    }
    Ok((origins, times))
}

fn rewritten(mut word: Word, rules: &[(Word, Word)], budget: &Budget) -> Result<Word, Fault> {
    loop {
        budget.spend(rules.len() + word.len())?;
        let divides = |left: &Word| left.iter().zip(&word).all(|(needed, power)| needed <= power);
        let Some((left, right)) = rules.iter().find(|(left, _)| divides(left)) else {
            return Ok(word);
        };
        // Fewer than 2^30 steps add less than 2^16 each.
        for ((power, lost), gained) in word.iter_mut().zip(left).zip(right) {
            *power = *power - lost + gained;
        }
    }
}

/// Reads `1`, or generators with their powers, each at most once.
fn parse(text: &str, generators: &[String]) -> Result<Word, Fault> {
    let (mut word, mut rest) = (vec![0; generators.len()], text.trim());
    if rest == "1" {
        return Ok(word);
    }
    loop {
        let next = rest.char_indices().skip(1).find(|(_, letter)| letter.is_ascii_lowercase());
        let (factor, later) = rest.split_at(next.map_or(rest.len(), |(place, _)| place));
        let (name, power) = factor.split_once('^').unwrap_or((factor, "1"));
        match (generators.iter().rev().position(|known| known == name), power.parse::<u16>()) {
            (Some(place), Ok(power @ 1..)) if word[place] == 0 => word[place] = power.into(),
            _ => {
                return Err(Fault::False(
                    "a word is not a product of powers of the generators".into(),
                ));
            }
        }
        if later.is_empty() {
            return Ok(word);
        }
        rest = later;
    }
}
