//! From tokens to a type-checked tree, by precedence climbing.

use std::ops::Range;

use super::functions::Function;
use super::token::{KEYWORDS, Mistake, Token, tokenize};
use super::tree::{Binding, Node, Operator};
use super::{SyntaxError, Type, Vocabulary};
use crate::{quote, suggestion};

/// These two bound the depth of the tree, and so the stack that walking it takes.
const LONGEST_TEXT: usize = 4000;
const DEEPEST_NESTING: usize = 100;

type Typed = (Node, Type);
/// Some bytes of the text, and what to put in their place.
type Edit = (Range<usize>, &'static str);

pub(super) fn parse(
    text: &str,
    vocabulary: &Vocabulary,
    kind: Option<Type>,
) -> Result<Typed, SyntaxError> {
    Parser::run(text, vocabulary, |parser| match kind {
        Some(kind) => Ok((parser.operand(Binding::Iff, kind)?, kind)),
        None => parser.expression(Binding::Iff),
    })
}

pub(super) fn parse_list(text: &str, vocabulary: &Vocabulary) -> Result<Vec<Node>, SyntaxError> {
    Parser::run(text, vocabulary, |parser| {
        let braces = parser.accept("{");
        let list = parser.numbers()?;
        if braces {
            parser.expect("}")?;
        }
        Ok(list)
    })
}

/// The edits that give the floors and ceilings in a list of expressions their signs. A name that
/// `vocabulary` lacks is taken for a variable.
pub(super) fn rounding_edits(text: &str, vocabulary: &Vocabulary) -> Option<Vec<Edit>> {
    let edits = Parser::run(text, vocabulary, |parser| {
        parser.takes_any_name = true;
        parser.numbers().map(|_| std::mem::take(&mut parser.rounding_edits))
    });
    edits.ok()
}

struct Parser<'a> {
    text: &'a str,
    /// In reverse, so that the next token is the last.
    tokens: Vec<(usize, Token)>,
    vocabulary: &'a Vocabulary,
    bound: Vec<String>,
    depth: usize,
    takes_any_name: bool,
    rounding_edits: Vec<Edit>,
}

impl<'a> Parser<'a> {
    fn run<T>(
        text: &'a str,
        vocabulary: &'a Vocabulary,
        rule: impl FnOnce(&mut Self) -> Result<T, Mistake>,
    ) -> Result<T, SyntaxError> {
        let parse = || {
            if text.len() > LONGEST_TEXT {
                return Err((0, format!("the expression is longer than {LONGEST_TEXT} bytes")));
            }
            let tokens = tokenize(text)?.into_iter().rev().collect();
            let mut parser = Self {
                text,
                tokens,
                vocabulary,
                bound: Vec::new(),
                depth: 0,
                takes_any_name: false,
                rounding_edits: Vec::new(),
            };
            let parsed = rule(&mut parser)?;
            match parser.peek() {
                Token::End => Ok(parsed),
                _ => Err(parser.expected("an operator")),
            }
        };
        parse().map_err(|(at, cause)| SyntaxError {
            text: text.replace(char::is_control, " "),
            column: text[..at].chars().count() + 1,
            cause,
        })
    }

    fn peek(&self) -> &Token {
        self.tokens.last().map_or(&Token::End, |(_, token)| token)
    }

    fn position(&self) -> usize {
        self.tokens.last().map_or(0, |&(at, _)| at)
    }

    /// The byte after the last token that was read.
    fn end_of_last(&self) -> usize {
        self.text[..self.position()].trim_end().len()
    }

    fn accept(&mut self, symbol: &'static str) -> bool {
        self.tokens.pop_if(|(_, token)| *token == Token::Symbol(symbol)).is_some()
    }

    fn expect(&mut self, symbol: &'static str) -> Result<(), Mistake> {
        if self.accept(symbol) { Ok(()) } else { Err(self.expected(&quote(symbol))) }
    }

    fn expected(&self, what: &str) -> Mistake {
        let found = match self.peek() {
            Token::Number(number) => quote(&number.to_string()),
            Token::Name(name) => quote(name),
            Token::Symbol(symbol) => quote(symbol),
            Token::End => "the end".into(),
        };
        (self.position(), format!("expected {what}, found {found}"))
    }

    fn operand(&mut self, loosest: Binding, kind: Type) -> Result<Node, Mistake> {
        let at = self.position();
        require(kind, self.expression(loosest)?, at)
    }

    fn numbers(&mut self) -> Result<Vec<Node>, Mistake> {
        let mut list = vec![self.operand(Binding::Iff, Type::Number)?];
        while self.accept(",") {
            list.push(self.operand(Binding::Iff, Type::Number)?);
        }
        Ok(list)
    }

    fn expression(&mut self, loosest: Binding) -> Result<Typed, Mistake> {
        let start = self.position();
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err((start, format!("more than {DEEPEST_NESTING} levels of nesting")));
        }
        let mut left = self.prefix(loosest)?;
        // The right side of the latest comparison, which `a < b < c` uses twice.
        let mut middle: Option<Node> = None;
        while let Token::Symbol(symbol) = self.peek()
            && let Some(operator) = Operator::spelled(symbol)
            && (loosest..=Binding::Product).contains(&operator.binding())
        {
            let at = self.position();
            self.tokens.pop();
            let binding = operator.binding();
            let kind = if binding < Binding::Comparison { Type::Condition } else { Type::Number };
            let right = self.operand(operator.operand_bindings()[1], kind)?;
            if operator == Operator::FloorDivide {
                let end = self.end_of_last();
                self.rounding_edits.extend([
                    (start..start, "⌊"),
                    (at..at + 1, ""),
                    (end..end, "⌋"),
                ]);
            }
            let compared = (binding == Binding::Comparison).then(|| right.clone());
            let node = match std::mem::replace(&mut middle, compared) {
                Some(middle) if binding == Binding::Comparison => {
                    Node::binary(Operator::And, left.0, Node::binary(operator, middle, right))
                }
                _ => Node::binary(operator, require(kind, left, start)?, right),
            };
            // Chains inside chains would double the tree at every level.
            if node.size() > LONGEST_TEXT {
                return Err((start, "the expression is too large".into()));
            }
            left = (node, operator.result());
        }
        self.depth -= 1;
        Ok(left)
    }

    fn prefix(&mut self, loosest: Binding) -> Result<Typed, Mistake> {
        if loosest <= Binding::Not && self.accept("not") {
            let inner = self.operand(Binding::Not, Type::Condition)?;
            return Ok((Node::Not(inner.into()), Type::Condition));
        }
        if self.accept("-") {
            let inner = self.operand(loosest.max(Binding::Sign), Type::Number)?;
            return Ok((Node::Negate(inner.into()), Type::Number));
        }
        let mut product = self.power()?;
        while loosest < Binding::Power && self.factor_follows() {
            let factor = self.operand(Binding::Power, Type::Number)?;
            product = (Node::binary(Operator::Multiply, product.0, factor), Type::Number);
        }
        Ok(product)
    }

    fn factor_follows(&self) -> bool {
        matches!(
            self.peek(),
            Token::Name(_) | Token::Symbol("(" | "⌊" | "⌈" | "gcd" | "lcm" | "min" | "max" | "abs")
        )
    }

    fn power(&mut self) -> Result<Typed, Mistake> {
        let base = self.atom()?;
        if !self.accept("^") {
            return Ok(base);
        }
        let exponent = self.operand(Binding::Power, Type::Number)?;
        Ok((Node::binary(Operator::Power, base.0, exponent), Type::Number))
    }

    fn atom(&mut self) -> Result<Typed, Mistake> {
        let at = self.position();
        match self.peek().clone() {
            Token::Number(number) => {
                self.tokens.pop();
                Ok((Node::Number(number), Type::Number))
            }
            Token::Name(name) => {
                self.tokens.pop();
                self.name(&name, at)
            }
            Token::Symbol(open @ ("(" | "{")) => {
                self.tokens.pop();
                let inner = self.expression(Binding::Iff)?;
                self.expect(if open == "(" { ")" } else { "}" })?;
                Ok(inner)
            }
            Token::Symbol(open @ ("⌊" | "⌈")) => {
                self.tokens.pop();
                let inner = self.operand(Binding::Iff, Type::Number)?;
                let (function, close) =
                    if open == "⌊" { (Function::Floor, "⌋") } else { (Function::Ceil, "⌉") };
                self.expect(close)?;
                Ok((Node::Apply(function, inner.into()), Type::Number))
            }
            Token::Symbol(word @ ("all" | "any")) => self.quantifier(word == "all"),
            Token::Symbol(word @ ("gcd" | "lcm" | "min" | "max" | "mod" | "divides" | "abs")) => {
                self.built_in(word, at)
            }
            _ => Err(self.expected("a number or a name")),
        }
    }

    fn built_in(&mut self, word: &str, at: usize) -> Result<Typed, Mistake> {
        self.tokens.pop();
        self.expect("(")?;
        let mut arguments = self.numbers()?;
        self.expect(")")?;
        let (first, others) = (arguments.remove(0), arguments);
        match Operator::spelled(word) {
            None if others.is_empty() => Ok((Node::Abs(first.into()), Type::Number)),
            None => Err((at, format!("`{word}` takes one number"))),
            Some(Operator::Mod | Operator::Divides) if others.len() != 1 => {
                Err((at, format!("`{word}` takes two numbers")))
            }
            Some(_) if others.is_empty() => {
                Err((at, format!("`{word}` takes two or more numbers")))
            }
            Some(operator) => {
                let fold = |left, right| Node::binary(operator, left, right);
                Ok((others.into_iter().fold(first, fold), operator.result()))
            }
        }
    }

    fn quantifier(&mut self, all: bool) -> Result<Typed, Mistake> {
        self.tokens.pop();
        self.expect("(")?;
        let Token::Name(name) = self.peek().clone() else {
            return Err(self.expected("a name, as in `all(x=0..9: ...)`"));
        };
        self.tokens.pop();
        self.expect("=")?;
        let first = self.operand(Binding::Sum, Type::Number)?;
        self.expect("..")?;
        let last = self.operand(Binding::Sum, Type::Number)?;
        self.expect(":")?;
        self.bound.push(name.clone());
        let body = self.operand(Binding::Iff, Type::Condition)?;
        self.bound.pop();
        self.expect(")")?;
        Ok((Node::Quantifier { all, name, parts: Box::new([first, last, body]) }, Type::Condition))
    }

    fn name(&mut self, name: &str, at: usize) -> Result<Typed, Mistake> {
        if let Some(function) = self.vocabulary.functions.iter().position(|known| known == name)
            && self.accept("(")
        {
            let mut arguments = vec![self.operand(Binding::Iff, Type::Number)?];
            if self.accept(";") {
                arguments.extend(self.numbers()?);
            }
            self.expect(")")?;
            return Ok((Node::Call(function, arguments), Type::Number));
        }
        if let Some(variable) = self.variable(name) {
            return Ok(variable);
        }
        // `bc^2` is b times c^2, so the letters go back into the stream one by one.
        let letters = letters(name);
        if letters.len() > 1 && letters.iter().all(|(_, letter)| self.variable(letter).is_some()) {
            let tokens =
                letters.iter().map(|&(offset, letter)| (at + offset, Token::Name(letter.into())));
            self.tokens.extend(tokens.rev());
            return self.atom();
        }
        let is_variable = self.takes_any_name && *self.peek() != Token::Symbol("(");
        if named_functions().any(|known| known == name) && !is_variable {
            return self.named_function(name, at);
        } else if self.takes_any_name {
            return Ok((Node::Variable(0), Type::Number));
        }
        let known = self.vocabulary.variables.iter().map(|(name, _)| name.as_str());
        let hint = match name.strip_prefix(['e', 'E']).map(str::parse::<u32>) {
            Some(Ok(exponent)) => format!("; write a power of ten as `10^{exponent}`"),
            _ => suggestion(
                name,
                known.chain(KEYWORDS).chain(named_functions().map(|name| name as &str)),
            ),
        };
        Err((at, format!("unknown name {}{hint}", quote(name))))
    }

    /// A function whose name is no keyword, and which a variable of the user's therefore hides.
    fn named_function(&mut self, name: &str, at: usize) -> Result<Typed, Mistake> {
        if !self.accept("(") {
            return Err((at, format!("`{name}` is a function; write `{name}(...)`")));
        }
        let opening = at..self.end_of_last();
        let mut arguments = vec![self.expression(Binding::Iff)?];
        while self.accept(",") {
            arguments.push(self.expression(Binding::Iff)?);
        }
        self.expect(")")?;
        if let "floor" | "ceil" = name {
            let [open, close] = if name == "floor" { ["⌊", "⌋"] } else { ["⌈", "⌉"] };
            let end = self.end_of_last();
            self.rounding_edits.extend([(opening, open), (end - 1..end, close)]);
        }
        let (first, others) = (arguments.remove(0), arguments);
        let common = |x: Type, y: Type| if x == y { x } else { Type::Number };
        match Function::ALL.into_iter().find(|function| function.name() == name) {
            Some(function) if others.is_empty() => {
                Ok((Node::Apply(function, first.0.into()), function.result()))
            }
            Some(_) => Err((at, format!("`{name}` takes one number"))),
            None if name == "if" => {
                let [then, otherwise] = <[Typed; 2]>::try_from(others)
                    .map_err(|_| (at, "`if` takes a condition and two values".to_owned()))?;
                let parts = [require(Type::Condition, first, at)?, then.0, otherwise.0];
                Ok((Node::If(parts.into()), common(then.1, otherwise.1)))
            }
            None if others.is_empty() => Err((at, "`xor` takes two or more numbers".into())),
            None => Ok(others.into_iter().fold(first, |left, right| {
                (Node::binary(Operator::Xor, left.0, right.0), common(left.1, right.1))
            })),
        }
    }

    fn variable(&self, name: &str) -> Option<Typed> {
        if let Some(level) = self.bound.iter().rposition(|bound| bound == name) {
            return Some((Node::Bound(level), Type::Number));
        }
        let variables = &self.vocabulary.variables;
        let namesakes = (0..variables.len()).filter(|&index| variables[index].0 == name);
        let index = namesakes.min_by_key(|index| self.vocabulary.built_in.contains(index))?;
        Some((Node::Variable(index), variables[index].1))
    }
}

fn named_functions() -> impl Iterator<Item = &'static str> {
    Function::ALL.map(Function::name).into_iter().chain(["if", "xor"])
}

/// Splits a word before each letter: `s1s2` gives `s1` and `s2`, with their offsets.
fn letters(word: &str) -> Vec<(usize, &str)> {
    let starts = word.match_indices(char::is_alphabetic).map(|(start, _)| start);
    let ends = starts.clone().skip(1).chain([word.len()]);
    starts.zip(ends).map(|(start, end)| (start, &word[start..end])).collect()
}

/// A condition may stand for 1 or 0, but a number is no condition.
fn require(wanted: Type, (node, found): Typed, at: usize) -> Result<Node, Mistake> {
    if wanted == Type::Condition && found != Type::Condition {
        return Err((at, "expected a condition such as `x > 0`, found a number".into()));
    }
    Ok(node)
}
