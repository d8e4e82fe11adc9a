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
    /// About every triple in a cone.
    Cone(ConeTheorem),
    /// About a share of all triples.
    Atlas(AtlasTheorem),
}

/// The only status that a theorem can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It is proved.
    Proved,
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
/// k and of the round of each [`Part::Rounds`] around it, from the outermost in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// A word of values, each a digit in base 36, so many times.
    Word(String, Vec<i128>),
    /// So many rounds, counted from 0, of these parts.
    Rounds(Vec<i128>, Vec<Part>),
}

impl Proof {
    /// The version of the format that is written.
    pub const FORMAT: u32 = 1;

    /// A proof that holds nothing yet.
    pub fn of(of: Subject) -> Self {
        Self { format: Self::FORMAT, of, spelling: None, classes: Vec::new(), cones: Vec::new() }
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
        if format != Proof::FORMAT {
            let known = Proof::FORMAT;
            return Err(Fault::Unreadable(format!("its format is {format}, and not {known}")));
        }
        match read::<File<Kind>>(json)?.proof.of {
            Subject::Set => read(json).map(Self::Set),
            Subject::Family => read(json).map(Self::Family),
            Subject::Cone => read(json).map(Self::Cone),
            Subject::Atlas => read(json).map(Self::Atlas),
        }
    }

    /// What the theorem is about.
    pub fn subject(&self) -> Subject {
        match self {
            Self::Set(_) => Subject::Set,
            Self::Family(_) => Subject::Family,
            Self::Cone(_) => Subject::Cone,
            Self::Atlas(_) => Subject::Atlas,
        }
    }

    /// The theorem without its proof.
    #[must_use]
    pub fn statement(&self) -> Self {
        match self.clone() {
            Self::Set(theorem) => Self::Set(SetTheorem { proof: None, ..theorem }),
            Self::Family(theorem) => Self::Family(FamilyTheorem { proof: None, ..theorem }),
            Self::Cone(theorem) => Self::Cone(ConeTheorem { proof: None, ..theorem }),
            Self::Atlas(theorem) => Self::Atlas(AtlasTheorem { proof: None, ..theorem }),
        }
    }

    /// The proof, unless only the statement is kept.
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Set(SetTheorem { proof, .. })
            | Self::Family(FamilyTheorem { proof, .. })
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
