//! The words of the DOT language.

use sprague_text::{ReadError, Source, quote};

use super::Directions;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A name or a numeral, which may be a keyword.
    Word(String),
    /// A string in quotation marks or angle brackets, which never is one.
    Quoted(String),
    /// `--` or `->`.
    Edge,
    Symbol(char),
    End,
}

impl Token {
    pub(super) fn is_keyword(&self, keyword: &str) -> bool {
        matches!(self, Self::Word(word) if word.eq_ignore_ascii_case(keyword))
    }

    pub(super) fn describe(&self) -> String {
        match self {
            Self::Word(text) | Self::Quoted(text) => quote(text),
            Self::Edge => "`--`".into(),
            Self::Symbol(symbol) => quote(&symbol.to_string()),
            Self::End => "the end of the file".into(),
        }
    }
}

pub(super) struct Tokens {
    source: Source,
    /// The current line with its ending, and how much of it has been read.
    text: String,
    read: usize,
    line: u64,
    pub(super) directions: Directions,
}

impl Tokens {
    pub(super) fn new(source: Source) -> Self {
        Self { source, text: String::new(), read: 0, line: 1, directions: Directions::default() }
    }

    /// Notes that the latest token gives the graph a direction.
    pub(super) fn note_arc(&mut self) {
        self.directions.arc.get_or_insert(self.line);
    }

    /// An error at the line of the latest token.
    pub(super) fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        self.source.error_at(self.line, cause)
    }

    pub(super) fn next(&mut self) -> Result<Token, ReadError> {
        while let Some(letter) = self.letter()? {
            let line = self.line;
            let token = match letter {
                _ if letter.is_whitespace() => continue,
                '#' => self.skip_line(),
                '/' if self.eat('/') => self.skip_line(),
                '/' if self.eat('*') => self.skip_comment(line)?,
                '"' => Some(self.quoted(line)?),
                '<' => Some(self.html(line)?),
                '-' if self.eat('-') => {
                    self.directions.edge.get_or_insert(self.line);
                    Some(Token::Edge)
                }
                '-' if self.eat('>') => {
                    self.note_arc();
                    Some(Token::Edge)
                }
                _ if letter == '-' || is_word_letter(letter) => Some(self.word(letter)?),
                _ => Some(Token::Symbol(letter)),
            };
            if let Some(token) = token {
                return Ok(token);
            }
        }
        Ok(Token::End)
    }

    fn letter(&mut self) -> Result<Option<char>, ReadError> {
        if self.read == self.text.len() {
            let Some(line) = self.source.next_line()? else {
                return Ok(None);
            };
            (self.text, self.read, self.line) = (line.text + "\n", 0, line.number);
        }
        let letter = self.text[self.read..].chars().next();
        self.read += letter.map_or(0, char::len_utf8);
        Ok(letter)
    }

    /// The next letter of something that was opened at `line` and must be closed.
    fn inner_letter(&mut self, line: u64, what: &str) -> Result<char, ReadError> {
        self.letter()?.ok_or_else(|| self.source.error_at(line, format!("{what} is not closed")))
    }

    fn eat(&mut self, ascii: char) -> bool {
        let found = self.text[self.read..].starts_with(ascii);
        self.read += usize::from(found);
        found
    }

    fn skip_line(&mut self) -> Option<Token> {
        self.read = self.text.len();
        None
    }

    fn skip_comment(&mut self, line: u64) -> Result<Option<Token>, ReadError> {
        while self.inner_letter(line, "a comment")? != '*' || !self.eat('/') {}
        Ok(None)
    }

    fn word(&mut self, first: char) -> Result<Token, ReadError> {
        let start = self.read - first.len_utf8();
        let rest = &self.text[self.read..];
        self.read += rest.find(|c| !is_word_letter(c)).unwrap_or(rest.len());
        let word = &self.text[start..self.read];
        if first == '-' && word.parse::<f64>().is_err() {
            return Err(self.error(
                "an edge is written `--`, and a name that holds `-` needs quotation marks",
            ));
        }
        Ok(Token::Word(word.into()))
    }

    fn quoted(&mut self, line: u64) -> Result<Token, ReadError> {
        let mut text = String::new();
        loop {
            match self.inner_letter(line, "a quotation mark")? {
                '"' => return Ok(Token::Quoted(text)),
                '\\' if self.eat('"') => text.push('"'),
                '\\' if self.eat('\\') => text.push('\\'),
                '\\' if self.eat('\n') => {}
                letter => text.push(letter),
            }
        }
    }

    fn html(&mut self, line: u64) -> Result<Token, ReadError> {
        let (mut text, mut depth) = (String::new(), 0usize);
        loop {
            let letter = self.inner_letter(line, "an angle bracket")?;
            match letter {
                '>' if depth == 0 => return Ok(Token::Quoted(text)),
                '>' => depth -= 1,
                '<' => depth += 1,
                _ => {}
            }
            text.push(letter);
        }
    }
}

fn is_word_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
        || "_.".contains(letter)
        || !(letter.is_ascii() || letter.is_whitespace())
}
