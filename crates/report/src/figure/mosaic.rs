//! A grid of coloured cells, embedded as a lossless raster under vector axes.

use std::ops::RangeInclusive;

use super::axes::{self, SideName};
use super::canvas::{Align, Canvas, MARGIN, MOST_SHAPES, SMALL_SIZE};
use super::ink::{Ink, Rgb, WHITE};
use super::key::{Colours, Key};
use super::legend::{Entry, Symbol};
use super::raster::Raster;
use super::scale::{Span, Tick, cell_ticks, listed_ticks};
use super::shape::{Area, Shape};
use super::words::Words;
use super::{FigureError, Side, error, font, legend};
use crate::{counted, grouped};

const LARGEST_CELL: f64 = 20.0;
/// A band of few rows is stretched to this height, so that it can be seen.
const LOWEST_BAND: f64 = 12.0;
/// Smaller cells get no lines between them.
const RULED_CELL: f64 = 6.0;
const NUMERAL_SIZE: f64 = 6.5;
const MOST_NUMERALS: usize = 2000;
/// The smallest dot that shows in print.
const DOT_RADIUS: f64 = 0.55;
const MARK_RADIUS: f64 = 2.5;

fn mark_colour(index: usize, canvas: &Canvas) -> Rgb {
    canvas.palette.colour(Ink::OF_MARKS[index % Ink::OF_MARKS.len()])
}

/// Consecutive rows of a [`Mosaic`].
#[derive(Clone, Debug)]
pub struct Band {
    caption: Words,
    first: u128,
    cells: Vec<f32>,
}

impl Band {
    /// Rows of cells, one after the other. A NaN is an empty cell. The axis labels the first row
    /// `first`.
    pub fn new(first: u128, cells: Vec<f32>) -> Self {
        Self { caption: Words::default(), first, cells }
    }

    /// Puts a line of text above the rows.
    #[must_use]
    pub fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: Words::with_variables(&caption.into()), ..self }
    }
}

/// A grid of cells, in bands that share their columns.
#[derive(Clone, Debug)]
pub struct Mosaic {
    columns: usize,
    key: Key,
    bands: Vec<Band>,
    x_name: Words,
    first_column: u128,
    y_name: Words,
    row_step: u128,
    downwards: bool,
    numerals: bool,
    kept: Option<f32>,
    /// Cells to mark, by column and row, each with its entry in the legend.
    marks: Vec<(usize, usize, String)>,
    /// The numbers that the columns and the rows stand for, unless they count up.
    places: Option<[Vec<f64>; 2]>,
}

impl Mosaic {
    /// Callers should refuse more cells than this, 8192 squared, before computing them.
    pub const MOST_CELLS: usize = 1 << 26;

    /// A mosaic without rows. Columns count from 0, and rows run upwards.
    pub fn new(columns: usize, key: Key) -> Self {
        Self {
            columns,
            key,
            bands: Vec::new(),
            x_name: Words::default(),
            first_column: 0,
            y_name: Words::default(),
            row_step: 1,
            downwards: false,
            numerals: false,
            kept: None,
            marks: Vec::new(),
            places: None,
        }
    }

    /// Adds rows below the earlier ones, set apart from them.
    #[must_use]
    pub fn with(mut self, band: Band) -> Self {
        self.bands.push(band);
        self
    }

    /// Names the horizontal axis, and gives the label of the first column.
    #[must_use]
    pub fn across(self, name: impl Into<String>, first: u128) -> Self {
        Self { x_name: Words::with_variables(&name.into()), first_column: first, ..self }
    }

    /// Names the vertical axis, along which the rows run upwards.
    #[must_use]
    pub fn up(self, name: impl Into<String>) -> Self {
        Self { y_name: Words::with_variables(&name.into()), downwards: false, ..self }
    }

    /// Names the vertical axis, along which the rows run downwards, their labels `step` apart.
    #[must_use]
    pub fn down(self, name: impl Into<String>, step: u128) -> Self {
        Self {
            y_name: Words::with_variables(&name.into()),
            downwards: true,
            row_step: step.max(1),
            ..self
        }
    }

    /// Writes each value into its cell, where the cells are large enough.
    #[must_use]
    pub fn with_numerals(self) -> Self {
        Self { numerals: true, ..self }
    }

    /// Where several cells share a pixel, shows `value` if any of them has it. A blend would fade
    /// the entries of a sparse matrix to nothing. If such cells are few and too small to see, each
    /// gets a dot.
    #[must_use]
    pub fn keeping(self, value: f32) -> Self {
        Self { kept: Some(value), ..self }
    }

    /// Puts a mark on one cell of the only band, and names it in the legend.
    #[must_use]
    pub fn marking(mut self, (column, row): (usize, usize), name: String) -> Self {
        self.marks.push((column, row, name));
        self
    }

    /// Labels the columns and the rows of the only band with these ascending numbers.
    #[must_use]
    pub fn at_places(self, columns: Vec<f64>, rows: Vec<f64>) -> Self {
        Self { places: Some([columns, rows]), ..self }
    }

    pub(super) fn label(&mut self, side: Side, name: Words) {
        *(if side == Side::X { &mut self.x_name } else { &mut self.y_name }) = name;
    }

    /// Keeps the columns or the rows whose numbers lie in `range`.
    pub(super) fn restrict(
        &mut self,
        side: Side,
        range: &RangeInclusive<f64>,
    ) -> Result<(), FigureError> {
        self.check()?;
        let ([band], 1) = (&mut self.bands[..], self.row_step) else {
            return Err(FigureError::Data(
                "a wrapped sequence has no ranges; choose its heaps".into(),
            ));
        };
        let rows = band.cells.chunks(self.columns);
        let (first, count) = if side == Side::X {
            (self.first_column, self.columns)
        } else {
            (band.first, rows.len())
        };
        let places = self.places.as_mut().map(|places| &mut places[side as usize]);
        let number =
            |index: usize| places.as_ref().map_or(first as f64 + index as f64, |all| all[index]);
        let mut kept = (0..count).filter(|&index| range.contains(&number(index)));
        let from = kept.next().ok_or_else(error::nothing_in_range)?;
        let length = kept.count() + 1;
        if let Some(places) = places {
            *places = places[from..from + length].to_vec();
        }
        if side == Side::X {
            band.cells = rows.flat_map(|row| row.iter().skip(from).take(length)).copied().collect();
            (self.columns, self.first_column) = (length, first + from as u128);
        } else {
            band.cells = rows.skip(from).take(length).flatten().copied().collect();
            band.first += from as u128;
        }
        Ok(())
    }

    fn check(&self) -> Result<(), FigureError> {
        if self.columns == 0 || self.bands.iter().any(|band| band.cells.is_empty()) {
            return Err(error::nothing_to_draw(false));
        }
        let matches = |[columns, rows]: &[Vec<f64>; 2]| {
            columns.len() == self.columns
                && self.bands.iter().all(|band| self.rows(band) == rows.len())
        };
        if !self.places.iter().all(matches) {
            return Err(FigureError::Data("a column or a row lacks its place".into()));
        }
        Ok(())
    }

    fn values(&self) -> impl Iterator<Item = f32> {
        self.bands.iter().flat_map(|band| &band.cells).copied().filter(|value| !value.is_nan())
    }

    fn rows(&self, band: &Band) -> usize {
        band.cells.len().div_ceil(self.columns)
    }

    /// The numbers that the vertical axis may show. Where a sequence is wrapped, its first and its
    /// last row may be partly empty.
    fn numbers_along_rows(&self, band: &Band) -> RangeInclusive<u128> {
        let (indent, length) = if self.row_step > 1 {
            let first_row = band.cells.iter().take(self.columns);
            let indent = first_row.take_while(|value| value.is_nan()).count() % self.columns;
            (indent, band.cells.len())
        } else {
            (0, self.rows(band))
        };
        band.first.saturating_add(indent as u128)..=band.first.saturating_add(length as u128 - 1)
    }

    fn row_ticks(&self, band: &Band, height: f64) -> Vec<Tick> {
        let rows = (band.first, self.row_step, self.rows(band));
        let mut ticks = match &self.places {
            Some([_, rows]) => listed_ticks(rows, Span::Up(height)),
            None => cell_ticks(rows, self.numbers_along_rows(band), Span::Up(height)),
        };
        if self.downwards {
            for tick in &mut ticks {
                tick.at = 1.0 - tick.at;
            }
        }
        ticks
    }

    /// The width of the grid, and the height of each band. Cells are square, unless that would
    /// make the figure far taller than wide or a band too thin to see. Where the axes have
    /// different units anyway, small cells are stretched until the pattern shows.
    fn size(&self, room: f64) -> (f64, Vec<f64>) {
        let rows: usize = self.bands.iter().map(|band| self.rows(band)).sum();
        let cell = (room / self.columns as f64).min(LARGEST_CELL);
        let stretched =
            if self.row_step > 1 || self.places.is_some() { room * 0.6 / rows as f64 } else { 0.0 };
        let row = cell.max(stretched.min(RULED_CELL)).min(room * 1.25 / rows as f64);
        let heights = self.bands.iter().map(|band| (row * self.rows(band) as f64).max(LOWEST_BAND));
        (cell * self.columns as f64, heights.collect())
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) -> Result<(), FigureError> {
        self.check()?;
        let colours = Colours::new(&self.key, self.values(), canvas.palette)?;
        let numbers =
            self.first_column..=self.first_column.saturating_add(self.columns as u128 - 1);
        let column_ticks = |span| match &self.places {
            Some([columns, _]) => listed_ticks(columns, span),
            None => cell_ticks((self.first_column, 1, self.columns), numbers.clone(), span),
        };
        // The labels of the rows depend on the size, and the size on the labels: the last row's
        // label is the longest that can occur, and a name takes at most two lines.
        let last = |band: &Band| {
            let numbers = (self.rows(band) as u128).saturating_mul(self.row_step);
            let label = grouped(band.first.saturating_add(numbers - 1));
            Tick { at: 0.0, label }
        };
        let longest: Vec<_> = match &self.places {
            Some([_, rows]) => listed_ticks(rows, Span::Up(f64::MAX)),
            None => self.bands.iter().map(last).collect(),
        };
        let least_room = canvas.width - SideName::widest_indent(&longest) - 24.0;
        let guess: f64 = self.size(least_room.max(1.0)).1.iter().sum();
        let name = SideName::new(&self.y_name, guess);
        let indent = name.indent(&longest);
        let room = axes::longest_across(canvas, indent, column_ticks);
        if room < 40.0 {
            return Err(FigureError::TooNarrow);
        }
        let (width, heights) = self.size(room);
        let left = indent + (room - width) / 2.0;

        let marks = self.marks.iter().enumerate().map(|(index, (.., name))| Entry {
            label: name.clone(),
            symbol: Symbol::Vertex { radius: MARK_RADIUS },
            colour: mark_colour(index, canvas),
        });
        let entries: Vec<_> = colours.entries.iter().cloned().chain(marks).collect();
        legend::draw(canvas, &entries)?;
        name.draw(canvas, left - indent + MARGIN, heights.iter().sum());
        for (index, (band, &height)) in self.bands.iter().zip(&heights).enumerate() {
            canvas.bottom += if index > 0 { SMALL_SIZE } else { 0.0 };
            canvas.paragraph(&band.caption, left, SMALL_SIZE, Align::Left);
            canvas.bottom += if band.caption.is_blank() { 0.0 } else { 2.0 };
            let area = Area { left, top: canvas.bottom, width, height };
            self.draw_band(canvas, band, area, &colours);
            axes::draw_ticks(canvas, area, Side::Y, &self.row_ticks(band, height))?;
            canvas.bottom = area.bottom();
            if index + 1 == self.bands.len() {
                axes::draw_below(canvas, area, &column_ticks(Span::Across(width)), &self.x_name)?;
            }
        }
        if let (Key::Ramp { name, .. }, Some(scale)) = (&self.key, &colours.scale) {
            legend::draw_colour_bar(canvas, canvas.palette, scale, name)?;
        }
        Ok(())
    }

    /// The value in a column and a row that is counted from the top.
    fn cell(&self, band: &Band, column: usize, row: usize) -> Option<f32> {
        let row = if self.downwards { row } else { self.rows(band) - 1 - row };
        band.cells.get(row * self.columns + column).copied().filter(|value| !value.is_nan())
    }

    fn draw_band(&self, canvas: &mut Canvas, band: &Band, area: Area, colours: &Colours) {
        let raster = self.raster(canvas, band, colours);
        canvas.rasters.push((area, raster));
        let (columns, rows) = (self.columns, self.rows(band));
        let (width, height) = (area.width / columns as f64, area.height / rows as f64);
        if width.min(height) >= RULED_CELL {
            for share in (1..columns).map(|column| column as f64 / columns as f64) {
                canvas.hairline(area.at(share, 0.0), area.at(share, 1.0), WHITE);
            }
            for share in (1..rows).map(|row| row as f64 / rows as f64) {
                canvas.hairline(area.at(0.0, share), area.at(1.0, share), WHITE);
            }
        }
        canvas.frame(area);
        let centre = |column: usize, row: usize| {
            (area.left + (column as f64 + 0.5) * width, area.top + (row as f64 + 0.5) * height)
        };
        if let Some(kept) = self.kept.filter(|_| width.min(height) < 2.0 * DOT_RADIUS) {
            let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
            let dotted = cells.filter(|&(column, row)| self.cell(band, column, row) == Some(kept));
            let dotted: Vec<_> = dotted.take(MOST_SHAPES + 1).collect();
            if dotted.len() <= MOST_SHAPES {
                let (radius, colour) = (DOT_RADIUS, colours.of(kept));
                let dot =
                    |(column, row)| Shape::Disc { centre: centre(column, row), radius, colour };
                canvas.shapes.extend(dotted.into_iter().map(dot));
            }
        }
        for (index, &(column, row, _)) in self.marks.iter().enumerate() {
            let at = centre(column, if self.downwards { row } else { rows - 1 - row });
            canvas.shapes.push(Shape::Disc {
                centre: at,
                radius: MARK_RADIUS + 0.7,
                colour: WHITE,
            });
            canvas.shapes.extend(legend::outlined(at, MARK_RADIUS, mark_colour(index, canvas)));
        }
        let fits = |value: f32| font::width(&value.to_string(), NUMERAL_SIZE) + 2.0 <= width;
        let roomy = height >= NUMERAL_SIZE + 1.5 && self.values().nth(MOST_NUMERALS).is_none();
        if !(self.numerals && roomy && self.values().all(fits)) {
            return;
        }
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |at| (at, row))) {
            if let Some(value) = self.cell(band, column, row) {
                canvas.inscribe(
                    &value.to_string(),
                    centre(column, row),
                    NUMERAL_SIZE,
                    colours.of(value),
                );
            }
        }
    }

    /// A pixel for each cell, or for each block of cells the blend that the eye would see.
    /// Picking one cell of a block instead would draw patterns that are not there.
    fn raster(&self, canvas: &mut Canvas, band: &Band, colours: &Colours) -> Raster {
        let (side, rows) = (canvas.raster_side, self.rows(band));
        let (across, down) = (self.columns.div_ceil(side), rows.div_ceil(side));
        if across * down > 1 {
            let verb = if self.kept.is_some() { "stands for" } else { "blends" };
            let (columns, rows) = (counted(across, "column"), counted(down, "row"));
            canvas
                .notes
                .push(format!("Each pixel {verb} the cells of up to {columns} and {rows}."));
        }
        // Blocks differ in size by at most one cell, so that every pixel lies over its cells.
        let block = |index: usize, blocks: usize, cells: usize| {
            index * cells / blocks..(index + 1) * cells / blocks
        };
        let (wide, high) = (self.columns.div_ceil(across), rows.div_ceil(down));
        let pixel = |index: usize| {
            let (mut sum, mut count) = ([0usize; 3], 0);
            for row in block(index / wide, high, rows) {
                for column in block(index % wide, wide, self.columns) {
                    let value = self.cell(band, column, row);
                    let colour = value.map_or(WHITE, |value| colours.of(value));
                    if value.is_some() && value == self.kept {
                        return colour;
                    }
                    (0..3).for_each(|channel| sum[channel] += usize::from(colour[channel]));
                    count += 1;
                }
            }
            sum.map(|channel| (channel / count) as u8)
        };
        let raster = Raster { columns: wide, pixels: (0..wide * high).map(pixel).collect() };
        let repeat = side / wide.max(high);
        raster.enlarged(repeat, repeat)
    }
}
