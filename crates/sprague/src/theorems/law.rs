//! The theorem of a family with two parameters, in words.
//!
//! Its cases are expressions in a and c. Here the quotient and the remainder of c get letters of their
//! own, as in a paper.

use std::io::{self, Write};

use sprague_certificate::{Case, Law};
use sprague_report::{Cell, TableWriter};

use super::notation::{Notation, Token, tokens};

/// A display of more rows would not fit a page.
const ROWS_OF_A_DISPLAY: usize = 30;
/// So many tests stand in one row of a display.
const TESTS_OF_A_ROW: usize = 2;

/// Writes the expressions of one law.
struct Wording<'a> {
    law: &'a Law,
    notation: Notation,
    /// What a and c are called, and then the quotient, the remainder, the preperiod and the period.
    letters: [&'a str; 6],
}

impl<'a> Wording<'a> {
    fn new(law: &'a Law, notation: Notation) -> Self {
        let own = law.variables.each_ref().map(String::as_str);
        // Other names would need more than plain LaTeX, or read as products.
        let is_kept = notation == Notation::Plain || own.iter().all(|name| name.len() == 1);
        let [a, c] = if is_kept { own } else { ["a", "c"] };
        let free = |choices: [&'a str; 3]| {
            choices.into_iter().find(|x| ![a, c].contains(x)).unwrap_or_default()
        };
        let letters = [
            a,
            c,
            free(["k", "m", "j"]),
            free(["r", "s", "t"]),
            free(["q", "Q", "u"]),
            free(["p", "P", "v"]),
        ];
        Self { law, notation, letters }
    }

    /// How the quotient and the remainder by a `divisor` are spelled in the cases.
    fn spellings(&self, divisor: &str) -> [String; 2] {
        let c = &self.law.variables[1];
        [format!("({c}//({divisor}))"), format!("({c} mod ({divisor}))")]
    }

    /// The divisor of which some of the `texts` speak.
    fn divisor_in(&self, texts: &[&str]) -> Option<&'a str> {
        let divisors = self.law.proof.iter().flat_map(|proof| &proof.divisors).map(String::as_str);
        divisors.into_iter().find(|divisor| {
            self.spellings(divisor).iter().any(|x| texts.iter().any(|text| text.contains(x)))
        })
    }

    /// The cases in their order, in groups that speak of one divisor at most.
    fn groups(&self) -> Vec<(Option<&'a str>, Vec<&'a Case>)> {
        let mut groups: Vec<(Option<&str>, Vec<_>)> = Vec::new();
        for case in &self.law.cases {
            let own = self.divisor_in(&[&case.condition, &case.preperiod, &case.period]);
            match groups.last_mut() {
                Some((divisor, cases)) if own.is_none() || divisor.is_none() || own == *divisor => {
                    *divisor = divisor.or(own);
                    cases.push(case);
                }
                _ => groups.push((own, vec![case])),
            }
        }
        groups
    }

    /// An expression, with letters for the quotient and the remainder by the `divisor`.
    fn expression(&self, text: &str, divisor: Option<&str>) -> String {
        // No variable has these characters.
        const MARKS: [&str; 2] = ["#", "@"];
        let spellings = divisor.iter().flat_map(|divisor| self.spellings(divisor)).zip(MARKS);
        let text =
            spellings.fold(text.to_owned(), |text, (spelling, mark)| text.replace(&spelling, mark));
        let are_single = self.letters.iter().all(|name| name.chars().count() == 1);
        let written = |token| match (token, self.notation) {
            (Token::Name(name), _) => self.letters[usize::from(name == self.law.variables[1])],
            (Token::Sign("#"), _) => self.letters[2],
            (Token::Sign("@"), _) => self.letters[3],
            (Token::Sign("*"), _) if are_single => "",
            (Token::Sign(">="), Notation::Latex) => r"\ge",
            (Token::Sign("<="), Notation::Latex) => r"\le",
            (Token::Sign("mod"), Notation::Latex) => r"\bmod",
            (Token::Number(own) | Token::Sign(own), _) => own,
        };
        tokens(&text).map(written).collect()
    }

    /// The lists of a condition, each as its tests. Two bounds on one number become a chain.
    fn lists(&self, condition: &str, divisor: Option<&str>) -> Vec<Vec<String>> {
        let list = |tests: &str| {
            let mut chained: Vec<String> = Vec::new();
            for test in tests.split(" and ") {
                let upper = test.split_once(" <").map(|(number, _)| number);
                let lower = chained.last().and_then(|last| last.split_once(" >"));
                if let Some((_, bound)) = lower.filter(|lower| Some(lower.0) == upper) {
                    let (sign, bound) = bound.split_once(' ').unwrap_or_default();
                    let chain = format!("{bound} <{sign} {test}");
                    chained.pop();
                    chained.push(chain);
                } else {
                    chained.push(test.into());
                }
            }
            chained.iter().map(|test| self.expression(test, divisor)).collect()
        };
        condition.split(" or ").map(list).collect()
    }

    /// A formula in the running text.
    fn inline(&self, formula: &str) -> String {
        if self.notation == Notation::Latex { format!("${formula}$") } else { formula.into() }
    }

    /// As `Let a >= 1 and c >= 2a+1.`
    fn hypothesis(&self) -> String {
        let Law { variables, start, step, skipped, .. } = self.law;
        let range = |place: usize| {
            let from = self.inline(
                &self.expression(&format!("{} >= {}", variables[place], start[place]), None),
            );
            if step[place] == 1 { from } else { format!("{from}, in steps of {},", step[place]) }
        };
        let ranges = format!("Let {} and {}", range(0), range(1));
        let ranges = ranges.trim_end_matches(',');
        format!(
            "{ranges}{}.",
            if *skipped { ", such that the moves are distinct and positive" } else { "" }
        )
    }

    /// As `c = 3ak + r with 0 <= r < 3a`.
    fn division(&self, divisor: &str) -> String {
        let [_, c, k, r, ..] = self.letters;
        let written = self.expression(divisor, None);
        let is_product = !divisor.contains(['+', '-']) && self.letters[0].chars().count() == 1;
        let factor = if is_product { written.clone() } else { format!("({written})") };
        let at_most = self.expression("<=", None);
        let (sum, range) =
            (format!("{c} = {factor}{k} + {r}"), format!("0 {at_most} {r} < {written}"));
        format!("{} with {}", self.inline(&sum), self.inline(&range))
    }

    /// The sentences before the cases.
    fn opening(&self, groups: &[(Option<&str>, Vec<&Case>)]) -> String {
        let Law { family, kind, convention, .. } = self.law;
        let division = match groups {
            [(Some(divisor), _)] => format!(" Write {}.", self.division(divisor)),
            _ => String::new(),
        };
        let moves = self.expression(family, None).replace(',', ", ");
        let set = if self.notation == Notation::Latex {
            format!(r"$\{{{moves}\}}$")
        } else {
            format!("{{{moves}}}")
        };
        let [q, p] = [4, 5].map(|place| self.inline(self.letters[place]));
        format!(
            "{}{division}\nThen the {} of {set} have the least preperiod {q} and period {p}:",
            self.hypothesis(),
            convention.describe(*kind)
        )
    }

    /// The sentence before a group of cases, if there are several.
    fn heading(&self, divisor: Option<&str>, groups: usize) -> Option<String> {
        divisor.filter(|_| groups > 1).map(|divisor| format!("Writing {}:", self.division(divisor)))
    }

    /// The sentence about the members that fall under no case.
    fn undecided(&self, groups: &[(Option<&str>, Vec<&Case>)]) -> Option<String> {
        let text = self.law.undecided.as_ref()?;
        let own = |list: &str| {
            let divisor = self.divisor_in(&[list]);
            let tests: Vec<_> =
                self.lists(list, divisor).concat().iter().map(|test| self.inline(test)).collect();
            let is_named = matches!(groups, [(only, _)] if *only == divisor);
            let writing = divisor
                .filter(|_| !is_named)
                .map(|divisor| format!(", writing {}", self.division(divisor)));
            tests.join(" and ") + &writing.unwrap_or_default()
        };
        let lists: Vec<_> = text.split(" or ").map(own).collect();
        Some(format!("The other members are undecided. Each has\n  {}.", lists.join(", or\n  ")))
    }
}

pub(super) fn write_text(law: &Law, out: &mut dyn Write) -> io::Result<()> {
    let wording = Wording::new(law, Notation::Plain);
    let (groups, [.., q, p]) = (wording.groups(), wording.letters);
    writeln!(out, "Theorem. {}", wording.opening(&groups))?;
    for (divisor, cases) in &groups {
        wording
            .heading(*divisor, groups.len())
            .map_or(Ok(()), |heading| writeln!(out, "{heading}"))?;
        let formulas = |case: &&Case| {
            let [preperiod, period] =
                [&case.preperiod, &case.period].map(|x| wording.expression(x, *divisor));
            format!("{q} = {preperiod}, {p} = {period}")
        };
        let width = cases.iter().map(|case| formulas(case).chars().count()).max().unwrap_or(0);
        for case in cases {
            let starts = [(formulas(case), "if")]
                .into_iter()
                .chain(std::iter::repeat((String::new(), "or")));
            for ((formulas, word), tests) in starts.zip(wording.lists(&case.condition, *divisor)) {
                writeln!(out, "  {formulas:width$}  {word} {}", tests.join(" and "))?;
            }
        }
    }
    wording.undecided(&groups).map_or(Ok(()), |sentence| writeln!(out, "{sentence}"))
}

pub(super) fn write_latex(law: &Law, out: &mut dyn Write) -> io::Result<()> {
    let wording = Wording::new(law, Notation::Latex);
    let (groups, [.., q, p]) = (wording.groups(), wording.letters);
    writeln!(out, "{}", wording.opening(&groups))?;
    for (divisor, cases) in &groups {
        wording
            .heading(*divisor, groups.len())
            .map_or(Ok(()), |heading| writeln!(out, "{heading}"))?;
        let mut displays = vec![Vec::new()];
        for case in cases {
            let [preperiod, period] =
                [&case.preperiod, &case.period].map(|x| wording.expression(x, *divisor));
            let (mut rows, mut formulas) = (Vec::new(), format!(r"({preperiod},\ {period})"));
            for (place, list) in wording.lists(&case.condition, *divisor).iter().enumerate() {
                let mut word = if place == 0 { r"\text{if }" } else { r"\text{or }" };
                for tests in list.chunks(TESTS_OF_A_ROW) {
                    rows.push(format!(
                        "  {} & {word} {}",
                        std::mem::take(&mut formulas),
                        tests.join(r" \text{ and } ")
                    ));
                    word = r"\quad\text{and }";
                }
            }
            match displays.last_mut() {
                Some(last) if last.is_empty() || last.len() + rows.len() <= ROWS_OF_A_DISPLAY => {
                    last.extend(rows);
                }
                _ => displays.push(rows),
            }
        }
        for rows in displays {
            writeln!(
                out,
                "\\[ ({q}, {p}) = \\begin{{cases}}\n{}\n\\end{{cases}} \\]",
                rows.join(" \\\\\n")
            )?;
        }
    }
    wording.undecided(&groups).map_or(Ok(()), |sentence| writeln!(out, "{sentence}"))
}

/// A row for each case, and one for the members that are undecided.
pub(super) fn write_table(law: &Law, table: &mut TableWriter) -> io::Result<()> {
    let Law { family, kind, convention, variables, start, step, .. } = law;
    table.header(&[
        "where",
        "preperiod",
        "period",
        "status",
        "family",
        "members",
        "kind",
        "convention",
    ])?;
    let range = |place: usize| match step[place] {
        1 => format!("{}={}..", variables[place], start[place]),
        step => format!("{}={}.. step {step}", variables[place], start[place]),
    };
    let only_sets = if law.skipped { "; where the moves are distinct and positive" } else { "" };
    let members = format!("{}; {}{only_sets}", range(0), range(1));
    let about =
        [Cell::text(family), Cell::text(members), kind.name().into(), Cell::text(convention)];
    for Case { condition, preperiod, period } in &law.cases {
        let own =
            [Cell::text(condition), Cell::text(preperiod), Cell::text(period), "proved".into()];
        table.row(&[own, about.clone()].concat())?;
    }
    law.undecided.iter().try_for_each(|condition| {
        table.row(
            &[[Cell::text(condition), Cell::Empty, Cell::Empty, "undecided".into()], about.clone()]
                .concat(),
        )
    })
}
