//! `sprague plot vector`.

use crate::core::Measure;
use crate::core::games::VectorGame;
use crate::text::parse_number;
use crate::{Status, plots as plot};
use anyhow::{Result, bail};

use super::output::FigureArgs;
use crate::cli::context::Context;

/// The board of a subtraction game in two dimensions, with the losing positions black
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sprague plot vector '(1,2),(2,3),(3,1)' --size 100 --outcome --out wedges.svg
  sprague plot vector '(2,1),(1,3)' --size 24x16 --out values.pdf
  sprague plot vector '(1,0,1),(0,2,1),(1,1,0)' --size 60 --slice 30 --out slice.png")]
pub(super) struct Args {
    /// The moves, such as '(1,2),(2,3)'
    #[arg(required = true)]
    moves: Vec<String>,
    /// Draw the coordinates 0..N-1, or a rectangle such as 24x16
    #[arg(long, value_name = "N|WxH", default_value = "100", value_parser = parse_size)]
    size: [u64; 2],
    /// For a game in more dimensions, the coordinates after x and y
    #[arg(long, value_name = "Z,...", value_delimiter = ',', value_parser = parse_number::<u64>)]
    slice: Vec<u64>,
    /// Show only who wins, not nim-values
    #[arg(long)]
    outcome: bool,
    #[command(flatten)]
    figure: FigureArgs,
}

fn parse_size(text: &str) -> Result<[u64; 2]> {
    Ok(match text.split(['x', 'X', '×', ',']).map(parse_number).collect::<Result<Vec<_>, _>>()?[..]
    {
        [side] => [side; 2],
        [width, height] => [width, height],
        _ => bail!("a picture has a width and a height; give further coordinates with --slice"),
    })
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let game: VectorGame = self.moves.join(" ").parse()?;
        let measure = if self.outcome { Measure::Outcome } else { Measure::Nim };
        self.figure
            .draw(context, |meter| plot::vector(&game, self.size, &self.slice, measure, meter))
    }
}
