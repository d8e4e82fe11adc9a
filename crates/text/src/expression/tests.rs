use dashu_ratio::RBig;

use super::*;

fn names() -> Vocabulary {
    let mut names = Vocabulary::default();
    for name in ["a", "b", "c", "s1", "s2", "period"] {
        names.variable(name, Type::Number);
    }
    names.function("g");
    names
}

const VALUES: [i128; 6] = [2, 5, 7, 2, 5, 22];

fn value(text: &str) -> Result<i128, ArithmeticError> {
    Expression::parse(text, &names()).unwrap().evaluate(&mut VALUES.as_slice())
}

const READINGS: [(&str, &str, i128); 35] = [
    ("period/c <= 3", "period/c <= 3", 0),
    ("a/c + b/c", "a/c + b/c", 1),
    ("c(c+1)/2 mod 5", "c*(c + 1)/2 mod 5", 3),
    ("floor(-period/c) + 10ceil(period/c)", "floor(-period/c) + 10*ceil(period/c)", 36),
    ("2⌊c/2⌋ + ⌈-c/2⌉", "2*floor(c/2) + ceil(-c/2)", 3),
    ("(c/a)^2 // (1/3)", "(c/a)^2//(1/3)", 36),
    ("max(c/a, b/-a) = abs(-7/2)", "max(c/a, b/-a) = abs(-7/2)", 1),
    ("isqrt(period/b)", "isqrt(period/b)", 2),
    ("12a+1", "12*a + 1", 25),
    ("bc", "b*c", 35),
    ("2ab^2", "2*a*b^2", 100),
    ("s1s2", "s1*s2", 10),
    ("a(b+c)", "a*(b + c)", 24),
    ("(b-a) mod 2a", "(b - a) mod (2*a)", 3),
    ("period//2a", "period//(2*a)", 5),
    ("period/2*a", "(period/2)*a", 22),
    ("c mod a+b", "c mod a + b", 6),
    ("a-(b-c)", "a - (b - c)", 4),
    ("-a^2", "-a^2", -4),
    ("2^3^2", "2^3^2", 512),
    ("2^ab", "2^a*b", 20),
    ("2^{a+1}", "2^(a + 1)", 8),
    ("-7//2", "-7//2", -4),
    ("7//-2", "7//-2", -4),
    ("-7 mod -3", "-7 mod -3", 2),
    ("abs(a-c) + min(a,b,1) max(a,b)", "abs(a - c) + min(min(a, b), 1)*max(a, b)", 10),
    ("gcd(0,0) + gcd(-4,6) + lcm(4,6)", "gcd(0, 0) + gcd(-4, 6) + lcm(4, 6)", 14),
    ("a<b<=c", "a < b and b <= c", 1),
    ("a < c < b", "a < c and c < b", 0),
    ("not a == b", "not (a = b)", 1),
    ("a | period && divides(0, 0)", "a divides period and 0 divides 0", 1),
    ("a>b implies a>b implies a>c", "a > b implies a > b implies a > c", 1),
    ("a>b iff b>c or c<a", "a > b iff b > c or c < a", 1),
    ("all(x=1..a: any(y=x..b: xy=4))", "all(x=1..a: any(y=x..b: x*y = 4))", 1),
    ("any(x=1..0: x=x)", "any(x=1..0: x = x)", 0),
];

#[test]
fn formulas_read_as_in_papers() {
    for (text, printed, expected) in READINGS {
        let expression = Expression::parse(text, &names()).unwrap();
        assert_eq!((expression.to_string().as_str(), value(text)), (printed, Ok(expected)));
        assert_eq!(Expression::parse(printed, &names()).unwrap().root, expression.root, "{text}");
    }
}

#[test]
fn columns_agree_with_rows_or_decline() {
    let mut columns = Columns::default();
    let mut column = |text| {
        let expression = Expression::parse(text, &names()).unwrap();
        let load = |index: usize, column: &mut [i64]| {
            column.fill(VALUES[index] as i64);
            Some(())
        };
        columns.evaluate(&expression, 2, load).map(<[i64]>::to_vec)
    };
    for (text, _, expected) in &READINGS[..33] {
        assert_eq!(column(text), Some(vec![*expected as i64; 2]), "{text}");
    }
    for text in ["2^62 * a", "a/0", "g(1)", "all(x=1..2: x>0)"] {
        assert_eq!(column(text), None, "{text}");
    }
}

#[test]
fn arithmetic_never_wraps() {
    assert_eq!(value("2^127"), Err(ArithmeticError::Overflow));
    assert_eq!(value("2^(2^32)"), Err(ArithmeticError::Overflow));
    assert_eq!(value("(-1)^(2^40+1)"), Ok(-1));
    assert_eq!(value("a mod 0"), Err(ArithmeticError::DivisionByZero));
    assert_eq!(value("a^-1"), Err(ArithmeticError::NegativeExponent));
    assert_eq!(value("all(x=0..2^40: x>=0)"), Err(ArithmeticError::RangeTooLong));
    assert_eq!(value("a=2 or 1/0=1"), Ok(1));
}

#[test]
fn syntax_errors_point_at_their_column() {
    let fault = |text: &str| Expression::parse_as(Type::Condition, text, &names()).unwrap_err();
    assert_eq!(
        fault("a ≤ peroid").to_string(),
        "column 5: unknown name `peroid`; did you mean `period`?\n  a ≤ peroid\n      ^"
    );
    for (text, column, cause) in [
        ("a < (b", 7, "expected `)`, found the end"),
        ("a < 1e6", 6, "unknown name `e6`; write a power of ten as `10^6`"),
        ("a < 1.5", 6, "there are no decimals; write a fraction, as in 3/2"),
        ("a < b 2", 7, "expected an operator, found `2`"),
        ("a<b and c", 9, "expected a condition such as `x > 0`, found a number"),
        ("mod(a) = 1", 1, "`mod` takes two numbers"),
        (&"(".repeat(200), 101, "more than 100 levels of nesting"),
    ] {
        let error = fault(text);
        assert_eq!((error.column, error.cause.as_str()), (column, cause));
    }
}

#[test]
fn the_echo_of_many_signs_is_no_deeper_than_they_are() {
    let echo = Expression::parse(&format!("2a{}b", "-".repeat(59)), &names()).unwrap().to_string();
    assert_eq!(value(&echo), Ok(-1));
}

#[test]
fn a_users_name_hides_a_built_in_one() {
    let mut names = Vocabulary::default();
    names.variable("early", Type::Number);
    for name in ["early", "late", "own"] {
        names.built_in(name, Type::Number);
    }
    names.variable("late", Type::Number);
    let value =
        |text| Expression::parse(text, &names).unwrap().evaluate(&mut [0, 1, 2, 3, 4].as_slice());
    assert_eq!(["early", "late", "own"].map(|text| value(text).unwrap()), [0, 4, 3]);
}

#[test]
fn named_functions_compute_print_and_give_way() {
    let mut names = Vocabulary::default();
    names.variable("n", Type::Number);
    let at = |text: &str, n: i128| {
        let expression = Expression::parse(text, &names).unwrap();
        assert_eq!(expression.to_string(), text);
        let value = expression.evaluate(&mut [n].as_slice());
        let load = |_, column: &mut [i64]| i64::try_from(n).ok().map(|n| column.fill(n));
        if let Some(column) = Columns::default().evaluate(&expression, 1, load) {
            assert_eq!(Ok(column[0].into()), value, "{text}");
        }
        value
    };
    for n in (-3..200).chain((1 << 24) - 50..(1 << 24) + 50) {
        let is_prime = n > 1 && (2..n).take_while(|d| d * d <= n).all(|d| n % d != 0);
        assert_eq!(at("is_prime(n)", n), Ok(is_prime.into()));
        assert_eq!(at("is_square(n)", n), Ok((0..5000).any(|r| r * r == n).into()));
    }
    // The least strong pseudoprime to the first nine prime bases.
    assert_eq!(at("is_prime(n)", 3_825_123_056_546_413_051), Ok(0));
    assert_eq!(at("is_prime(n)", (1 << 64) - 59), Ok(1));
    assert_eq!(at("is_prime(n)", 1 << 64), Err(ArithmeticError::TooLargeToTest));
    assert_eq!([1, 1_000_000].map(|k| at("prime(n)", k)), [Ok(2), Ok(15_485_863)]);
    assert_eq!(at("prime(n)", 0), Err(ArithmeticError::NoSuchPrime));
    assert_eq!([at("isqrt(n)", 24), at("xor(n, 6)", 5)], [Ok(4), Ok(3)]);
    assert_eq!([0, 4].map(|n| at("if(n = 0, 7, 12/n)", n)), [Ok(7), Ok(3)]);
    assert_eq!([-1, 4].map(|n| at("if(n < 0, -n, 2*n)", n)), [Ok(1), Ok(8)]);

    names.variable("prime", Type::Number);
    assert_eq!(Expression::parse("prime(n)", &names).unwrap().to_string(), "prime*n");
}

#[test]
fn a_fraction_is_refused_where_a_whole_number_is_needed() {
    for text in [
        "c/2",
        "c/2 mod 3",
        "gcd(c/2, 4)",
        "2 divides c/2",
        "2^(c/2)",
        "xor(c/2, 1)",
        "is_prime(c/2)",
        "g(c/2)",
        "all(x=0..c/2: x >= 0)",
    ] {
        assert_eq!(value(text), Err(ArithmeticError::NotWhole), "{text}");
    }
    assert!(ArithmeticError::NotWhole.to_string().contains("`//`"));
}

#[test]
fn ratios_are_compared_past_128_bits() {
    assert_eq!(value("(2^126 + 1)/2^126 < (2^126)/(2^126 - 1)"), Ok(1));
    assert_eq!(value("(2^100/3^60) * (3^60/2^99)"), Ok(2));
    assert_eq!(value("1/2^100 + 1/3^60 > 0"), Err(ArithmeticError::Overflow));
}

type Meaning<'a> = &'a dyn Fn(RBig, RBig) -> Option<RBig>;

/// A random expression in a, b and c with its value in big fractions, unless that divides by zero.
fn random_formula(random: &mut fastrand::Rng, depth: u32) -> (String, Option<RBig>) {
    if depth == 0 {
        let (index, number) = (random.usize(..5), random.i128(-3..9));
        return match ["a", "b", "c"].get(index) {
            Some(&name) => (name.into(), Some(VALUES[index].into())),
            None => (format!("({number})"), Some(number.into())),
        };
    }
    let shallower = random.u32(..depth);
    let ((left, x), (right, y)) =
        (random_formula(random, depth - 1), random_formula(random, shallower));
    let quotient = |x: RBig, y: RBig| (y != RBig::ZERO).then(|| x / y);
    let truth = |holds: bool| Some(RBig::from(u8::from(holds)));
    let forms: [(&str, Meaning); 12] = [
        ("(X + Y)", &|x, y| Some(x + y)),
        ("(X - Y)", &|x, y| Some(x - y)),
        ("(X * Y)", &|x, y| Some(x * y)),
        ("(X / Y)", &quotient),
        ("(Y / X)", &|x, y| quotient(y, x)),
        ("(X // Y)", &|x, y| Some(quotient(x, y)?.floor().into())),
        ("ceil(X / Y)", &|x, y| Some(quotient(x, y)?.ceil().into())),
        ("(floor(X) - Y^2)", &|x, y| Some(RBig::from(x.floor()) - &y * &y)),
        ("min(X, Y)", &|x, y| Some(x.min(y))),
        ("max(-X, abs(Y))", &|x, y| Some((-x).max(y.clone().max(-y)))),
        ("(X < Y)", &|x, y| truth(x < y)),
        ("(X = Y)", &|x, y| truth(x == y)),
    ];
    let (form, meaning) = forms[random.usize(..forms.len())];
    (form.replace('X', &left).replace('Y', &right), x.zip(y).and_then(|(x, y)| meaning(x, y)))
}

#[test]
fn rows_and_columns_agree_with_big_fractions() {
    let (mut random, mut columns) = (fastrand::Rng::with_seed(23), Columns::default());
    let mut fractions_by_columns = 0;
    for _ in 0..4000 {
        let (text, expected) = random_formula(&mut random, 3);
        let expression = Expression::parse(&text, &names()).unwrap();
        let by_row = expression.evaluate_ratio(&mut VALUES.as_slice());
        assert_eq!(
            by_row.map(RBig::from),
            expected.ok_or(ArithmeticError::DivisionByZero),
            "{text}"
        );
        let load = |index: usize, column: &mut [i64]| {
            column.fill(VALUES[index] as i64);
            Some(())
        };
        let ratio = columns.evaluate_ratios(&expression, 2, load).and_then(Iterator::last);
        assert_eq!(ratio, by_row.ok(), "{text}");
        let whole = columns.evaluate(&expression, 2, load).map(|column| column[1].into());
        assert_eq!(whole, by_row.and_then(Ratio::whole).ok(), "{text}");
        fractions_by_columns += u32::from(ratio.is_some() && whole.is_none());
    }
    assert!(fractions_by_columns > 400, "{fractions_by_columns}");
}

#[test]
fn a_line_may_be_written_with_exact_quotients() {
    let line = |text| Expression::parse(text, &names()).unwrap().as_linear();
    assert_eq!([line("(4a + 6)/2"), line("a/2 + a/2 + 7//2")], [Some([3, 2]), Some([3, 1])]);
    assert_eq!([line("a/2"), line("a + 7/2"), line("2a//2"), line("2/a")], [None; 4]);
}

#[test]
fn floors_and_ceilings_get_their_signs() {
    for (text, signed) in [
        ("k=c//7", "k=⌊c/7⌋"),
        ("1 - 2c // (b+1) * 3 ", "1 - ⌊2c / (b+1)⌋ * 3 "),
        ("c//2//3 >= g(c//2; a)", "⌊⌊c/2⌋/3⌋ >= g(⌊c/2⌋; a)"),
        ("floor(ceil(π/2)/3)//floor(x)", "⌊⌊⌈π/2⌉/3⌋/⌊x⌋⌋"),
        ("floor + period/c", "floor + period/c"),
        ("https://example.org", "https://example.org"),
    ] {
        assert_eq!(with_floor_signs(text), signed);
    }
}
