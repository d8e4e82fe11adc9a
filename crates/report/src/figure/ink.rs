//! Colours that colour-blind readers can tell apart, and their greys.

use plotters::style::colors::colormaps::ViridisRGB;

pub(super) type Rgb = [u8; 3];

pub(super) const BLACK: Rgb = [0; 3];
pub(super) const WHITE: Rgb = [255; 3];

/// The palette of Okabe and Ito, with two greys and white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is its name")]
pub enum Ink {
    Black,
    Blue,
    Vermilion,
    Green,
    Purple,
    Orange,
    Sky,
    Yellow,
    Grey,
    Pale,
    White,
}

impl Ink {
    /// The inks of marks that lie on a map, whose own colours they avoid.
    pub const OF_MARKS: [Self; 4] = [Self::White, Self::Green, Self::Purple, Self::Orange];

    /// Its red, green and blue.
    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::Black => BLACK,
            Self::Blue => [0, 114, 178],
            Self::Vermilion => [213, 94, 0],
            Self::Green => [0, 158, 115],
            Self::Purple => [204, 121, 167],
            Self::Orange => [230, 159, 0],
            Self::Sky => [86, 180, 233],
            Self::Yellow => [240, 228, 66],
            Self::Grey => [150; 3],
            Self::Pale => [232; 3],
            Self::White => WHITE,
        }
    }
}

/// The colour at `share` of the way along a colour bar, from 0 to 1.
pub fn ramp(share: f64) -> [u8; 3] {
    Palette { greyscale: false, lightest: 0.0 }.ramp(share)
}

/// Turns inks into colours or into greys.
#[derive(Clone, Copy, Debug)]
pub(super) struct Palette {
    pub(super) greyscale: bool,
    /// The share of the ramp that is left out at its light end.
    pub(super) lightest: f64,
}

impl Palette {
    pub(super) fn colour(self, ink: Ink) -> Rgb {
        if self.greyscale { [lightness(ink.rgb()); 3] } else { ink.rgb() }
    }

    /// Colours for areas that must be told apart. Greys keep the inks' order of lightness, but
    /// are spread evenly, since several inks are about equally light.
    pub(super) fn distinct(self, inks: &[Ink]) -> Vec<Rgb> {
        if !self.greyscale {
            return inks.iter().map(|&ink| self.colour(ink)).collect();
        }
        // A lone grey lies beyond the ramp that it may stand beside.
        if let [ink] = inks {
            return vec![if lightness(ink.rgb()) < 200 { BLACK } else { self.colour(*ink) }];
        }
        let grey = |ink: &Ink| {
            let darker = |other: &&Ink| lightness(other.rgb()) < lightness(ink.rgb());
            [(inks.iter().filter(darker).count() * 232 / (inks.len() - 1)) as u8; 3]
        };
        inks.iter().map(grey).collect()
    }

    /// The colour at `share` of the way from the least value (light) to the greatest (dark).
    pub(super) fn ramp(self, share: f64) -> Rgb {
        let share = self.lightest + (1.0 - self.lightest) * share.clamp(0.0, 1.0);
        if self.greyscale {
            return [(205.0 - 140.0 * share) as u8; 3];
        }
        // The last yellow of viridis is lost on white paper.
        let colour = ViridisRGB::get_color(0.95 * (1.0 - share));
        [colour.0, colour.1, colour.2]
    }
}

fn lightness([red, green, blue]: Rgb) -> u8 {
    ((299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000) as u8
}

/// The colour of text on `background`.
pub(super) fn legible_on(background: Rgb) -> Rgb {
    if lightness(background) < 125 { WHITE } else { BLACK }
}
