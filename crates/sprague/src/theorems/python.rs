//! The formulas of a theorem in Python's syntax, which sympy reads.

use sprague_certificate::Certificate;

use super::notation::{Token, tokens};

/// The `theorem` as it is for a person, and otherwise with its formulas in Python's syntax. The
/// conditions of a law stay as they are, since they are meant for a sweep.
pub(super) fn wording(mut theorem: Certificate, is_for_a_person: bool) -> Certificate {
    let formulas: Vec<&mut String> = match &mut theorem {
        _ if is_for_a_person => Vec::new(),
        Certificate::Set(_) | Certificate::Atlas(_) => Vec::new(),
        Certificate::Family(x) => {
            x.preperiod.iter_mut().chain(&mut x.period).flatten().chain([&mut x.family]).collect()
        }
        Certificate::Law(x) => x
            .cases
            .iter_mut()
            .flat_map(|case| [&mut case.preperiod, &mut case.period])
            .chain([&mut x.family])
            .collect(),
        Certificate::Cone(x) => {
            x.inequalities.iter_mut().chain([&mut x.preperiod, &mut x.period]).collect()
        }
    };
    for formula in formulas {
        *formula = in_python(formula);
    }
    theorem
}

/// `(3n^2+1)/2` as `(3*n**2+1)/2`.
pub(super) fn in_python(formula: &str) -> String {
    let (mut text, mut follows_number) = (String::new(), false);
    for token in tokens(formula) {
        if follows_number && matches!(token, Token::Name(_) | Token::Sign("(")) {
            text.push('*');
        }
        follows_number = matches!(token, Token::Number(_));
        match token {
            // To sympy, `E`, `I` and `gamma` are no variables.
            Token::Name(name) if !is_plain(name) => text.extend(["Symbol('", name, "')"]),
            Token::Sign("^") => text += "**",
            Token::Sign("mod") => text += "%",
            Token::Sign(" ") => follows_number = false,
            Token::Name(own) | Token::Number(own) | Token::Sign(own) => text += own,
        }
    }
    text
}

/// Whether a name is a small letter, and then digits at most.
fn is_plain(name: &str) -> bool {
    name.strip_prefix(|x: char| x.is_ascii_lowercase())
        .is_some_and(|rest| rest.bytes().all(|x| x.is_ascii_digit()))
}
