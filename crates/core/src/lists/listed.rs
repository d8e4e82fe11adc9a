//! One game of a list, and the question that its row asks.

use crate::{Convention, Measure, Question, QuestionError, Rules};

/// One game of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    /// The line on which it starts.
    pub line: u64,
    /// Its rules.
    pub rules: Rules,
    /// What its cells `kind` and `convention` say. A fault in one matters only if it is used.
    pub(super) measure: Option<Result<Measure, Box<QuestionError>>>,
    pub(super) convention: Option<Result<Convention, Box<QuestionError>>>,
}

impl Listed {
    pub(super) fn new(line: u64, rules: Rules) -> Self {
        Self { line, rules, measure: None, convention: None }
    }

    /// The question that is `asked`, where that is not the default, and otherwise the row's own.
    pub fn question(mut self, asked: (&Convention, Measure)) -> Result<Question, QuestionError> {
        // `kind` is a common word, so in a mere list such a column may be about something else.
        self.measure.take_if(|measure| asked.1 != Measure::default() || measure.is_err());
        self.convention.take_if(|_| *asked.0 != Convention::default());
        let convention = self.convention.as_ref().map_or(Ok(asked.0), Result::as_ref);
        if matches!(convention, Ok(Convention::Seed(_))) {
            self.measure = None;
        }
        self.question_or(asked)
    }

    /// Whether its [`question`](Self::question) is the one that is `asked`.
    pub(super) fn agrees_with(&self, (convention, measure): (&Convention, Measure)) -> bool {
        let has_own_convention = *convention == Convention::default()
            && matches!(&self.convention, Some(Ok(own)) if own != convention);
        let has_own_measure = measure == Measure::default()
            && !matches!(convention, Convention::Seed(_))
            && matches!(self.measure, Some(Ok(own)) if own != measure);
        !has_own_convention && !has_own_measure
    }

    /// The row's own question, for which `usual` stands in where the row does not say.
    pub fn question_or(self, usual: (&Convention, Measure)) -> Result<Question, QuestionError> {
        let convention = self.convention.unwrap_or_else(|| Ok(usual.0.clone())).map_err(|e| *e)?;
        let measure =
            if matches!(convention, Convention::Seed(_)) { Measure::Outcome } else { usual.1 };
        let measure = self.measure.unwrap_or(Ok(measure)).map_err(|cause| *cause)?;
        let question = Question::new(self.rules).with_convention(convention).with_measure(measure);
        question.check().map(|()| question)
    }
}
