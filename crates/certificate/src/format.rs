//! What a certificate holds. Its JSON is a theorem's fields, and then `proof`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sprague_core::{Convention, Measure};

use crate::Fault;

/// A theorem with its proof.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Certificate {
    /// About one set.
    Set(SetTheorem),
    /// About every member of a family.
    Family(FamilyTheorem),
    /// About the members of a family with two parameters.
    Law(Law),
    /// About every triple in a cone.
    Cone(ConeTheorem),
    /// About a share of all triples.
    Atlas(AtlasTheorem),
}

/// How much of what was asked a theorem settles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// All of it.
    Proved,
    /// The members that fall under the cases of a [`Law`], but not the others.
    Partial,
}

/// The least preperiod and period of one set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetTheorem {
    /// The moves, ascending.
    pub set: Vec<u64>,
    /// Nim-values or outcomes.
    pub kind: Measure,
    /// Normal or misère play.
    pub convention: Convention,
    /// The least preperiod.
    pub preperiod: u128,
    /// The least period.
    pub period: u128,
    /// Proved.
    pub status: Status,
    /// Whether the period is 2.
    pub bipartite: bool,
    /// Left out where only the statement is wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
}

/// The least preperiod and period of the members n = `start`, `start` + `step`, ... of a family.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FamilyTheorem {
    /// Proved.
    pub status: Status,
    /// The moves, as `2,5,3n+1`.
    pub family: String,
    /// Nim-values or outcomes.
    pub kind: Measure,
    /// Normal or misère play.
    pub convention: Convention,
    /// The name of n.
    pub variable: String,
    /// The first member.
    pub start: i64,
    /// From one member to the next.
    pub step: u32,
    /// The formulas depend on the residue of n modulo this.
    pub modulus: u32,
    /// The member after the last one that is an exception or skipped.
    pub from: i64,
    /// A formula for each residue from 0, unless no member has that residue.
    pub preperiod: Vec<Option<String>>,
    /// Likewise.
    pub period: Vec<Option<String>>,
    /// The members for which a formula fails, ascending.
    pub exceptions: Vec<Exception>,
    /// The members that are no set, as two moves are equal or one is not positive.
    pub skipped: Vec<i64>,
    /// Left out where only the statement is wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
}

/// A member that differs from the formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exception {
    /// The member.
    pub at: i64,
    /// Its least preperiod.
    pub preperiod: u128,
    /// Its least period.
    pub period: u128,
}

/// The least preperiod and period in a family with two parameters a and c, by cases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Law {
    /// Whether the cases hold all members.
    pub status: Status,
    /// The moves, as `a,2a,c`.
    pub family: String,
    /// Nim-values or outcomes.
    pub kind: Measure,
    /// Normal or misère play.
    pub convention: Convention,
    /// The names of a and c.
    pub variables: [String; 2],
    /// The first value of each. That of c may be linear in a.
    pub start: [String; 2],
    /// From one value of each to the next.
    pub step: [u32; 2],
    /// Whether members are left out because two moves are equal or one is not positive.
    pub skipped: bool,
    /// No member falls under two of them.
    pub cases: Vec<Case>,
    /// If some members fall under no case: a condition that they all meet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undecided: Option<String>,
    /// Left out where only the statement is wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
}

/// One case of a [`Law`], as expressions in its two parameters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// The members that it is about.
    #[serde(rename = "where")]
    pub condition: String,
    /// Their least preperiod.
    pub preperiod: String,
    /// Their least period.
    pub period: String,
}

/// What the proof of a [`Law`] does with the next piece of the family.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Step {
    /// Puts its parts in its place.
    Split(Split),
    /// Proves a lemma, which the piece and its parts keep until they get another.
    Spell {
        /// Values of the free variables, near which the spelling is right.
        sample: [u64; 3],
        /// The sequence.
        spelling: Spelling,
    },
    /// Ends it. Its lemma holds on all of it, or it is one member, which is played.
    Proved,
    /// Ends it, as it holds no member.
    Outside,
    /// Ends it, as its members are no sets.
    NoSet,
    /// Ends it with no claim.
    Open,
}

/// A way to split the values of the free variables, which are given by their places 0, 1 and 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Split {
    /// Into x = 0 and x > 0. In the second part, x + 1 takes the place of x.
    Peel(usize),
    /// Into x >= y and x < y. Either x + y takes the place of x, or x + y + 1 that of y.
    Compare(usize, usize),
    /// By the residues of x. For the residue i modulo m, m x + i takes the place of x.
    Residues(usize, u32),
}

/// A period of every triple in one [`Cone`], whose fields it repeats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the fields are those of a cone and of the other theorems")]
pub struct ConeTheorem {
    pub status: Status,
    pub kind: Measure,
    pub convention: Convention,
    pub inequalities: Vec<String>,
    pub preperiod: String,
    pub period: String,
    pub runs: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
}

/// The triples 0 < a <= b <= c that satisfy some inequalities, and have one list of runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cone {
    /// The sides, such as `b+c >= 2a`, anticlockwise in the plane of (a/c, b/c).
    pub inequalities: Vec<String>,
    /// A preperiod. It is the least one where all inequalities are strict.
    pub preperiod: String,
    /// A period, which is the sum of two moves.
    pub period: String,
    /// How many runs start before the second period does.
    pub runs: usize,
}

/// The share of all triples that lie in some cones, whose interiors are disjoint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AtlasTheorem {
    /// Proved.
    pub status: Status,
    /// Nim-values or outcomes.
    pub kind: Measure,
    /// Normal or misère play.
    pub convention: Convention,
    /// How many cones there are.
    pub cones: usize,
    /// Their share, as a fraction in lowest terms. Each cone's is rounded down to 18 decimals, and
    /// their sum to 9.
    pub density: String,
    /// The same for the cones of each period.
    pub by_period: BTreeMap<String, String>,
    /// Left out where only the statement is wanted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
}

/// What a proof is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    /// A [`SetTheorem`].
    Set,
    /// A [`FamilyTheorem`].
    Family,
    /// A [`Law`].
    Law,
    /// A [`ConeTheorem`].
    Cone,
    /// An [`AtlasTheorem`].
    Atlas,
}

/// What the checker needs beside the theorem. A cone, and most sets, it simply plays again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    /// The version of the format.
    pub format: u32,
    /// The kind of theorem.
    pub of: Subject,
    /// The sequence of a set that has too many runs to be played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spelling: Option<Spelling>,
    /// The sequences of a family.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<Class>,
    /// The divisors of a law. The values of its first parameter take them in turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub divisors: Vec<String>,
    /// The steps of a law, for one divisor after the other.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    /// The cones of an atlas.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cones: Vec<Cone>,
}

/// The members n = `first` + `step` k of a family, for k = 0, 1, ..., and their sequence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    /// The member with k = 0.
    pub first: i64,
    /// From one member to the next.
    pub step: u32,
    /// Their sequence.
    pub spelling: Spelling,
}

/// A whole sequence: the preperiod, and then the cycle for ever.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spelling {
    /// The heaps before the period.
    pub preperiod: Vec<Part>,
    /// One period.
    pub cycle: Vec<Part>,
}

/// Some heaps in a row. Its list of numbers is linear: the constant, and then the coefficients of
/// k (in a law, of the three free variables) and of the round of each [`Part::Rounds`] around it, from the outermost in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// A word of values, each a digit in base 36, so many times.
    Word(String, Vec<i128>),
    /// So many rounds, counted from 0, of these parts.
    Rounds(Vec<i128>, Vec<Part>),
    /// So many times these words. Only a law has it.
    Repeat(Vec<i128>, Vec<Part>),
}

impl Part {
    /// Its exponent, or its number of rounds.
    pub fn count(&self) -> &[i128] {
        let (Self::Word(_, count) | Self::Rounds(count, _) | Self::Repeat(count, _)) = self;
        count
    }
}

impl Proof {
    /// The latest version of the format.
    const LATEST: u32 = 2;

    /// A proof that holds nothing yet, in the first format that has its kind of theorem.
    pub fn of(of: Subject) -> Self {
        Self {
            format: if of == Subject::Law { 2 } else { 1 },
            of,
            spelling: None,
            classes: Vec::new(),
            divisors: Vec::new(),
            steps: Vec::new(),
            cones: Vec::new(),
        }
    }
}

impl Certificate {
    /// Reads a certificate, without checking it.
    pub fn from_json(json: &str) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        struct File<T> {
            proof: T,
        }
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        #[derive(Deserialize)]
        struct Kind {
            of: Subject,
        }
        fn read<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Fault> {
            serde_json::from_str(json).map_err(|error| Fault::Unreadable(error.to_string()))
        }
        let format = read::<File<Version>>(json)?.proof.format;
        if !(1..=Proof::LATEST).contains(&format) {
            let latest = Proof::LATEST;
            return Err(Fault::Unreadable(format!(
                "its format is {format}, and not 1 to {latest}"
            )));
        }
        match read::<File<Kind>>(json)?.proof.of {
            Subject::Set => read(json).map(Self::Set),
            Subject::Family => read(json).map(Self::Family),
            Subject::Law => read(json).map(Self::Law),
            Subject::Cone => read(json).map(Self::Cone),
            Subject::Atlas => read(json).map(Self::Atlas),
        }
    }

    /// What the theorem is about.
    pub fn subject(&self) -> Subject {
        match self {
            Self::Set(_) => Subject::Set,
            Self::Family(_) => Subject::Family,
            Self::Law(_) => Subject::Law,
            Self::Cone(_) => Subject::Cone,
            Self::Atlas(_) => Subject::Atlas,
        }
    }

    /// How much the theorem settles.
    pub fn status(&self) -> Status {
        let (Self::Set(SetTheorem { status, .. })
        | Self::Family(FamilyTheorem { status, .. })
        | Self::Law(Law { status, .. })
        | Self::Cone(ConeTheorem { status, .. })
        | Self::Atlas(AtlasTheorem { status, .. })) = self;
        *status
    }

    /// The theorem without its proof.
    #[must_use]
    pub fn statement(&self) -> Self {
        match self.clone() {
            Self::Set(theorem) => Self::Set(SetTheorem { proof: None, ..theorem }),
            Self::Family(theorem) => Self::Family(FamilyTheorem { proof: None, ..theorem }),
            Self::Law(law) => Self::Law(Law { proof: None, ..law }),
            Self::Cone(theorem) => Self::Cone(ConeTheorem { proof: None, ..theorem }),
            Self::Atlas(theorem) => Self::Atlas(AtlasTheorem { proof: None, ..theorem }),
        }
    }

    /// The proof, unless only the statement is kept.
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Set(SetTheorem { proof, .. })
            | Self::Family(FamilyTheorem { proof, .. })
            | Self::Law(Law { proof, .. })
            | Self::Cone(ConeTheorem { proof, .. })
            | Self::Atlas(AtlasTheorem { proof, .. }) => proof.as_ref(),
        }
    }
}

impl ConeTheorem {
    /// The cone that the theorem is about.
    pub fn cone(&self) -> Cone {
        let Self { inequalities, preperiod, period, runs, .. } = self.clone();
        Cone { inequalities, preperiod, period, runs }
    }
}
