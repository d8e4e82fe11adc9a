//! The characters that pdfLaTeX knows only as commands of mathematics.

pub(crate) const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
pub(crate) const LOWERED: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];

#[rustfmt::skip]
pub(crate) const SYMBOLS: &[(char, &str)] = &[
    ('α', r"\alpha"), ('β', r"\beta"), ('γ', r"\gamma"), ('δ', r"\delta"), ('ε', r"\varepsilon"),
    ('ϵ', r"\epsilon"), ('ζ', r"\zeta"), ('η', r"\eta"), ('θ', r"\theta"), ('ϑ', r"\vartheta"),
    ('ι', r"\iota"), ('κ', r"\kappa"), ('λ', r"\lambda"), ('μ', r"\mu"), ('ν', r"\nu"),
    ('ξ', r"\xi"), ('π', r"\pi"), ('ρ', r"\rho"), ('ς', r"\varsigma"), ('σ', r"\sigma"),
    ('τ', r"\tau"), ('υ', r"\upsilon"), ('φ', r"\varphi"), ('ϕ', r"\phi"), ('χ', r"\chi"),
    ('ψ', r"\psi"), ('ω', r"\omega"), ('Γ', r"\Gamma"), ('Δ', r"\Delta"), ('Θ', r"\Theta"),
    ('Λ', r"\Lambda"), ('Ξ', r"\Xi"), ('Π', r"\Pi"), ('Σ', r"\Sigma"), ('Υ', r"\Upsilon"),
    ('Φ', r"\Phi"), ('Ψ', r"\Psi"), ('Ω', r"\Omega"), ('≤', r"\le"), ('≥', r"\ge"),
    ('≠', r"\ne"), ('≡', r"\equiv"), ('≈', r"\approx"), ('∼', r"\sim"), ('×', r"\times"),
    ('⋅', r"\cdot"), ('±', r"\pm"), ('⊕', r"\oplus"), ('∗', r"\ast"), ('∞', r"\infty"),
    ('∈', r"\in"), ('⊂', r"\subset"), ('⊆', r"\subseteq"), ('∪', r"\cup"), ('∩', r"\cap"),
    ('∅', r"\emptyset"), ('→', r"\to"), ('↦', r"\mapsto"), ('…', r"\ldots"), ('ℓ', r"\ell"),
    ('√', r"\surd"), ('⌊', r"\lfloor"), ('⌋', r"\rfloor"), ('⌈', r"\lceil"), ('⌉', r"\rceil"),
    ('∣', r"\mid"), ('−', "-"), ('ο', "o"), ('Α', "A"), ('Β', "B"),
    ('Ε', "E"), ('Ζ', "Z"), ('Η', "H"), ('Ι', "I"), ('Κ', "K"),
    ('Μ', "M"), ('Ν', "N"), ('Ο', "O"), ('Ρ', "P"), ('Τ', "T"),
    ('Χ', "X"),
];

pub(super) fn command(letter: char) -> Option<&'static str> {
    let mut symbols = SYMBOLS.iter().take_while(|_| !letter.is_ascii());
    symbols.find(|symbol| symbol.0 == letter).map(|symbol| symbol.1)
}

/// For a raised or a lowered character, `^` or `_` and the plain character.
pub(super) fn script(letter: char) -> Option<(char, char)> {
    let among = |mark: char, digits: [char; 10]| {
        digits.into_iter().zip('0'..='9').find(|pair| pair.0 == letter).map(|pair| (mark, pair.1))
    };
    among('^', RAISED).or_else(|| among('_', LOWERED)).or((letter == '⁻').then_some(('^', '-')))
}
