//! Graphs in Graphviz's DOT language. A vertex's label is its name; attributes and
//! ports are read and ignored.

use std::collections::HashMap;

use sprague_text::{ReadError, Source};

use super::Directions;
use super::dot_tokens::{Token, Tokens};
use crate::labelled::{Builder, push_edge};
use crate::{Graph, LabelledGraph, Vertex};

/// How deep subgraphs may nest.
const MOST_DEPTH: usize = 100;

pub(super) fn read(
    source: Source,
    directions: &mut Directions,
) -> Result<Vec<LabelledGraph>, ReadError> {
    let mut tokens = Tokens::new(source);
    let mut parser = Parser {
        token: tokens.next()?,
        tokens,
        builder: Builder::default(),
        subgraphs: HashMap::new(),
        has_attributes: false,
    };
    let mut graphs = vec![parser.graph()?];
    while parser.token != Token::End {
        graphs.push(parser.graph()?);
    }
    *directions = parser.tokens.directions;
    Ok(graphs)
}

struct Parser {
    tokens: Tokens,
    token: Token,
    builder: Builder,
    /// The vertices of each named subgraph, which may be opened again.
    subgraphs: HashMap<String, Vec<Vertex>>,
    has_attributes: bool,
}

impl Parser {
    fn advance(&mut self) -> Result<Token, ReadError> {
        Ok(std::mem::replace(&mut self.token, self.tokens.next()?))
    }

    fn eat_if(&mut self, found: bool) -> Result<bool, ReadError> {
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn eat(&mut self, symbol: char) -> Result<bool, ReadError> {
        self.eat_if(self.token == Token::Symbol(symbol))
    }

    fn eat_keyword(&mut self, keyword: &str) -> Result<bool, ReadError> {
        self.eat_if(self.token.is_keyword(keyword))
    }

    fn expected(&self, what: &str) -> ReadError {
        self.tokens.error(format!("expected {what}, found {}", self.token.describe()))
    }

    fn at_name(&self) -> bool {
        matches!(self.token, Token::Word(_) | Token::Quoted(_))
    }

    /// A name, which may be several strings joined by `+`.
    fn name(&mut self) -> Result<String, ReadError> {
        let mut name = String::new();
        loop {
            let (Token::Word(part) | Token::Quoted(part)) = &self.token else {
                return Err(self.expected("a name"));
            };
            name.push_str(part);
            if !matches!(self.advance()?, Token::Quoted(_)) || !self.eat('+')? {
                return Ok(name);
            }
        }
    }

    fn graph(&mut self) -> Result<LabelledGraph, ReadError> {
        self.eat_keyword("strict")?;
        if self.token.is_keyword("digraph") {
            self.tokens.note_arc();
        }
        if !self.eat_keyword("graph")? && !self.eat_keyword("digraph")? {
            return Err(self.expected("`graph`"));
        }
        if self.at_name() {
            self.name()?;
        }
        self.block(0)?;
        self.eat(';')?;
        self.subgraphs.clear();
        let mut graph =
            std::mem::take(&mut self.builder).finish().map_err(|cause| self.tokens.error(cause))?;
        if std::mem::take(&mut self.has_attributes) {
            let note = "Each vertex is called by its id. Attributes such as `label` are ignored.";
            graph.reading.choices.push(note.into());
        }
        Ok(graph)
    }

    /// Statements in braces. It returns the vertices that they name, except at the top.
    fn block(&mut self, depth: usize) -> Result<Vec<Vertex>, ReadError> {
        if depth > MOST_DEPTH {
            return Err(self.tokens.error(format!("subgraphs nest more than {MOST_DEPTH} deep")));
        }
        if !self.eat('{')? {
            return Err(self.expected("`{`"));
        }
        let mut members = Vec::new();
        while !self.eat('}')? {
            if self.token == Token::End {
                return Err(self.expected("`}`"));
            }
            if !self.eat(';')? {
                self.statement(depth, &mut members)?;
            }
            if depth == 0 {
                members.clear();
            }
        }
        Ok(members)
    }

    fn statement(&mut self, depth: usize, members: &mut Vec<Vertex>) -> Result<(), ReadError> {
        if self.eat_keyword("graph")? || self.eat_keyword("node")? || self.eat_keyword("edge")? {
            if self.token != Token::Symbol('[') {
                return Err(self.expected("`[` after a keyword"));
            }
            return self.attributes();
        }
        let mut left = self.operand(depth)?;
        members.extend(&left);
        while self.eat_if(self.token == Token::Edge)? {
            let right = self.operand(depth)?;
            Graph::admit(0, left.len() as u64 * right.len() as u64)
                .map_err(|cause| self.tokens.error(cause))?;
            for edge in left.iter().flat_map(|&u| right.iter().map(move |&v| (u, v))) {
                push_edge(&mut self.builder.edges, edge)
                    .map_err(|cause| self.tokens.error(cause))?;
            }
            members.extend(&right);
            left = right;
        }
        self.attributes()
    }

    /// The vertices on one side of `--`. A setting such as `rankdir=LR` has none.
    fn operand(&mut self, depth: usize) -> Result<Vec<Vertex>, ReadError> {
        if self.eat_keyword("subgraph")? || self.token == Token::Symbol('{') {
            return self.subgraph(depth);
        }
        let mut vertices = Vec::new();
        loop {
            let name = self.name()?;
            if self.eat('=')? {
                self.name()?;
                return Ok(vertices);
            }
            vertices.push(self.builder.vertex(&name).map_err(|cause| self.tokens.error(cause))?);
            while self.eat(':')? {
                self.name()?;
            }
            if !self.eat(',')? {
                return Ok(vertices);
            }
        }
    }

    fn subgraph(&mut self, depth: usize) -> Result<Vec<Vertex>, ReadError> {
        let name = self.at_name().then(|| self.name()).transpose()?;
        let mut members = self.block(depth + 1)?;
        members
            .extend(name.as_ref().and_then(|name| self.subgraphs.get(name)).into_iter().flatten());
        members.sort_unstable();
        members.dedup();
        self.subgraphs.extend(name.map(|name| (name, members.clone())));
        Ok(members)
    }

    fn attributes(&mut self) -> Result<(), ReadError> {
        while self.eat('[')? {
            self.has_attributes = true;
            while !self.eat(']')? {
                if !self.at_name() {
                    return Err(self.expected("an attribute or `]`"));
                }
                self.name()?;
                if self.eat('=')? {
                    self.name()?;
                }
                while self.eat(',')? || self.eat(';')? {}
            }
        }
        Ok(())
    }
}
