//! Connected subtraction games as results: on a graph, on a star, and as a path grows.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use sprague_core::{Player, Progress, Refusal, SubtractionSet};
use sprague_graphgame::{ConnectedSolution, Growth, LabelledGraph, StarMove, StarSolution, Vertex};
use sprague_report::{Cell, TableWriter, abridged, counted, grouped};

use crate::graphs::words::{described, spaced, vertices};
use crate::streamed::Streamed;
use crate::{Report, Status};

/// How many moves, branches or values the text lists. The other formats have them all.
const LISTED: usize = 40;

/// The verdict, and a line for each of the first winning moves.
fn write_verdict(
    value: u16,
    count: u64,
    moves: impl Iterator<Item = String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, "The nim-value is {value}: the {} player wins", Player::winner(value != 0))?;
    if count == 0 {
        return writeln!(out, ".");
    }
    writeln!(
        out,
        ", with {}.\n  {}",
        counted(count, "winning move"),
        abridged(moves, "\n  ", LISTED)
    )
}

/// A row for each winning move, or one without a move.
fn write_moves(
    value: u16,
    moves: impl Iterator<Item = String>,
    table: &mut TableWriter,
) -> io::Result<()> {
    table.header(&["value", "winner", "move"])?;
    let mut moves = moves.map(Cell::from).chain((value == 0).then_some(Cell::Empty));
    moves.try_for_each(|winning| {
        table.row(&[u32::from(value).into(), Cell::text(Player::winner(value != 0)), winning])
    })
}

/// The game on a graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ConnectedGraph {
    /// The sizes that a move may take.
    pub set: SubtractionSet,
    /// The order of the graph.
    pub vertices: usize,
    /// Its size.
    pub edges: usize,
    /// The nim-value.
    pub value: u16,
    /// Who wins.
    pub winner: Player,
    /// The nim-value of each component.
    pub components: Vec<u16>,
    /// How many winning moves there are.
    pub winning_moves: u64,
    /// The labels that each of them deletes.
    pub moves: Vec<Vec<String>>,
    /// Whether some are not listed.
    pub truncated: bool,
    /// How many positions were solved.
    pub positions: u64,
}

impl ConnectedGraph {
    /// Solves `graph`.
    pub(super) fn new(
        set: SubtractionSet,
        graph: &LabelledGraph,
        progress: &dyn Progress,
    ) -> Result<Self, Refusal> {
        let ConnectedSolution { value, components, moves, winning_moves, positions } =
            ConnectedSolution::new(&set, graph.graph(), progress)?;
        let labels = |taken: &Vec<Vertex>| taken.iter().map(|&v| graph.label(v).into()).collect();
        Ok(Self {
            set,
            vertices: graph.graph().order(),
            edges: graph.graph().size(),
            value,
            winner: Player::winner(value != 0),
            components,
            winning_moves,
            truncated: (moves.len() as u64) < winning_moves,
            moves: moves.iter().map(labels).collect(),
            positions,
        })
    }

    fn written_moves(&self) -> impl Iterator<Item = String> {
        self.moves.iter().map(|taken| spaced(taken.iter().map(Into::into)))
    }
}

impl Report for ConnectedGraph {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(
            out,
            "Connected subtraction game {} on {}.",
            self.set,
            described(self.vertices, self.edges)
        )?;
        if self.components.len() > 1 {
            let values = abridged(&self.components, ", ", LISTED);
            writeln!(
                out,
                "Its {} components are played as a sum; their values are {values}.",
                grouped(self.components.len())
            )?;
        }
        let moves = self
            .written_moves()
            .map(|labels| format!("take {}", labels.replace(char::is_control, " ")));
        write_verdict(self.value, self.winning_moves, moves, out)
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        write_moves(self.value, self.written_moves(), table)
    }
}

/// The game on a subdivided star.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConnectedStar {
    /// The sizes that a move may take.
    pub set: SubtractionSet,
    /// The lengths of the branches.
    pub branches: Vec<u64>,
    /// The value and the winning moves.
    pub solution: StarSolution,
}

impl ConnectedStar {
    /// Solves the star with these `branches`.
    pub(super) fn new(
        set: SubtractionSet,
        branches: Vec<u64>,
        progress: &dyn Progress,
    ) -> Result<Self, Refusal> {
        Ok(Self { solution: StarSolution::new(&set, &branches, progress)?, set, branches })
    }

    fn order(&self) -> u64 {
        1 + self.branches.iter().sum::<u64>()
    }

    fn written_moves(&self) -> impl Iterator<Item = String> {
        self.solution.moves.iter().map(|winning| match winning {
            StarMove::Shorten { from, to } => format!("shorten a branch from {from} to {to}"),
            StarMove::LeavePath { vertices: 0 } => "take everything".into(),
            StarMove::LeavePath { vertices: left } => {
                format!("leave only {} at the tip of a branch", vertices(left))
            }
        })
    }
}

impl Serialize for ConnectedStar {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Move {
            Shorten { branch: u64, to: u64 },
            LeavePath { path: u64 },
        }
        #[derive(Serialize)]
        struct Fields<'a> {
            set: &'a SubtractionSet,
            star: &'a [u64],
            vertices: u64,
            value: u16,
            winner: Player,
            moves: Vec<Move>,
            positions: u64,
        }
        let StarSolution { value, ref moves, positions } = self.solution;
        let moves = moves.iter().map(|&winning| match winning {
            StarMove::Shorten { from, to } => Move::Shorten { branch: from, to },
            StarMove::LeavePath { vertices } => Move::LeavePath { path: vertices },
        });
        let (set, star, winner) = (&self.set, &self.branches, Player::winner(value != 0));
        Fields {
            set,
            star,
            vertices: self.order(),
            value,
            winner,
            moves: moves.collect(),
            positions,
        }
        .serialize(serializer)
    }
}

impl Report for ConnectedStar {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let star = abridged(&self.branches, ",", LISTED);
        writeln!(
            out,
            "Connected subtraction game {} on the star S({star}), with {}.",
            self.set,
            vertices(self.order())
        )?;
        write_verdict(
            self.solution.value,
            self.solution.moves.len() as u64,
            self.written_moves(),
            out,
        )
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        write_moves(self.solution.value, self.written_moves(), table)
    }
}

/// The values as a path of k = 0, 1, ... vertices grows, and their period.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConnectedGrowth {
    /// The sizes that a move may take.
    pub set: SubtractionSet,
    /// The values.
    pub growth: Growth,
    /// How many of them to write. By default they are the preperiod and two periods, and at least 20.
    terms: Option<u32>,
    base: String,
}

impl ConnectedGrowth {
    /// Grows the path at `root`.
    pub(super) fn at_vertex(
        set: SubtractionSet,
        graph: &LabelledGraph,
        root: Vertex,
        terms: Option<u32>,
        progress: &dyn Progress,
    ) -> Result<Self, Refusal> {
        let (label, graph) = (graph.label(root).replace(char::is_control, " "), graph.graph());
        let base =
            format!("{}, with a path of k more at {label}", described(graph.order(), graph.size()));
        Ok(Self { growth: Growth::at_vertex(&set, graph, root, progress)?, set, terms, base })
    }

    /// Grows one more branch on the star with these `branches`.
    pub(super) fn of_star(
        set: SubtractionSet,
        branches: &[u64],
        terms: Option<u32>,
        progress: &dyn Progress,
    ) -> Result<Self, Refusal> {
        let base = format!("the star S({},k)", abridged(branches, ",", LISTED));
        Ok(Self { growth: Growth::of_star(&set, branches, progress)?, set, terms, base })
    }

    fn values(&self) -> impl Iterator<Item = u16> + Clone {
        let (prefix, cycle) = match &self.growth {
            Growth::Proved(values) => (values.prefix(), values.cycle()),
            Growth::Undecided(values) => (&values[..], &[][..]),
        };
        let terms =
            self.terms.map_or((prefix.len() + 2 * cycle.len()).max(20), |terms| terms as usize);
        prefix.iter().chain(cycle.iter().cycle()).copied().take(terms)
    }
}

impl Serialize for ConnectedGrowth {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a, V> {
            set: &'a SubtractionSet,
            preperiod: Option<usize>,
            period: Option<usize>,
            status: &'static str,
            first: u8,
            values: V,
        }
        let (preperiod, period, status) = match &self.growth {
            Growth::Proved(values) => {
                (Some(values.prefix().len()), Some(values.cycle().len()), "proved")
            }
            Growth::Undecided(_) => (None, None, "undecided"),
        };
        Fields {
            set: &self.set,
            preperiod,
            period,
            status,
            first: 0,
            values: Streamed(self.values()),
        }
        .serialize(serializer)
    }
}

impl Report for ConnectedGrowth {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Connected subtraction game {} on {}.", self.set, self.base)?;
        match &self.growth {
            Growth::Proved(values) => {
                let [period, preperiod] =
                    [values.cycle(), values.prefix()].map(|part| grouped(part.len()));
                writeln!(
                    out,
                    "The nim-values have period {period} and preperiod {preperiod}, proved."
                )?;
            }
            Growth::Undecided(values) => writeln!(
                out,
                "Undecided: no period was proved below k = {}.",
                grouped(values.len())
            )?,
        }
        write!(out, "From k = 0:")?;
        let shown = if self.terms.is_some() { usize::MAX } else { LISTED };
        self.values().take(shown).try_for_each(|value| write!(out, " {value}"))?;
        writeln!(out, " ...")
    }

    fn write_table(&self, table: &mut TableWriter) -> io::Result<()> {
        table.header(&["k", "value"])?;
        self.values()
            .enumerate()
            .try_for_each(|(k, value)| table.row(&[k.into(), u32::from(value).into()]))
    }

    fn write_bfile(&self, out: &mut dyn Write) -> io::Result<()> {
        self.values().enumerate().try_for_each(|(k, value)| writeln!(out, "{k} {value}"))
    }

    fn status(&self) -> Status {
        if matches!(self.growth, Growth::Proved(_)) { Status::Done } else { Status::Undecided }
    }
}
