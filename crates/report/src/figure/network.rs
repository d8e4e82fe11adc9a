//! A graph whose vertices already have their places.

use super::canvas::{Canvas, MARGIN};
use super::ink::{BLACK, Ink, Rgb};
use super::legend::{self, Entry, Symbol, outlined};
use super::routes::Router;
use super::scale::Scale;
use super::shape::{Area, Point, Shape};
use super::{FigureError, error, font};

/// The sizes of labels, of which the largest that fits is taken.
const LABEL_SIZES: [f64; 4] = [8.0, 7.0, 6.0, 5.0];
const LARGEST_RADIUS: f64 = 8.0;
const SMALLEST_RADIUS: f64 = 0.6;
/// The size of the vertex with the least weight, as a share of the largest.
const SMALLEST_SHARE: f64 = 0.45;
/// How many more edges may have to go round a vertex for the sake of labels or size.
const MOST_DETOURS: usize = 30;

/// A vertex of a [`Network`].
#[derive(Clone, Debug)]
pub struct Vertex {
    /// Its place, in any unit. The second coordinate runs upwards.
    pub at: (f64, f64),
    /// Written inside it, if there is room for every label.
    pub label: String,
    /// The index of its class.
    pub class: usize,
}

/// An edge of a [`Network`].
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// The indices of its vertices.
    pub ends: (usize, usize),
    /// Whether it is drawn thick and orange, over the others.
    pub marked: bool,
}

/// A drawing of a graph.
#[derive(Clone, Debug)]
pub struct Network {
    vertices: Vec<Vertex>,
    edges: Vec<Edge>,
    classes: Vec<(String, Ink)>,
    edge_names: [String; 2],
    weights: Option<(String, Vec<f64>)>,
}

impl Network {
    /// A graph whose vertices are all of class 0, which is pale and has no name.
    pub fn new(vertices: Vec<Vertex>, edges: Vec<Edge>) -> Self {
        let classes = vec![(String::new(), Ink::Pale)];
        Self { vertices, edges, classes, edge_names: Default::default(), weights: None }
    }

    /// Names and colours the classes of vertices. The legend lists those that occur.
    #[must_use]
    pub fn with_classes(self, classes: Vec<(String, Ink)>) -> Self {
        Self { classes, ..self }
    }

    /// Names the plain and the marked edges in the legend.
    #[must_use]
    pub fn with_edge_names(self, plain: impl Into<String>, marked: impl Into<String>) -> Self {
        Self { edge_names: [plain.into(), marked.into()], ..self }
    }

    /// Sizes and colours each vertex by a weight, which a colour bar calls `name`.
    #[must_use]
    pub fn weighted(self, name: impl Into<String>, weights: Vec<f64>) -> Self {
        Self { weights: Some((name.into(), weights)), ..self }
    }

    fn check(&self) -> Result<(), FigureError> {
        let order = self.vertices.len();
        let sound = |v: &Vertex| (v.at.0 + v.at.1).is_finite() && v.class < self.classes.len();
        let weights = self.weights.as_ref().map(|weights| &weights.1);
        if order == 0 {
            Err(error::nothing_to_draw(false))
        } else if self.vertices.iter().all(sound)
            && self.edges.iter().all(|edge| edge.ends.0.max(edge.ends.1) < order)
            && weights.is_none_or(|all| all.len() == order && all.iter().all(|w| w.is_finite()))
        {
            Ok(())
        } else {
            Err(FigureError::Data("a vertex lacks its place, its class or its weight".into()))
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) -> Result<(), FigureError> {
        self.check()?;
        let inks: Vec<_> = self.classes.iter().map(|class| class.1).collect();
        let fills = canvas.palette.distinct(&inks);
        let marked =
            if canvas.palette.greyscale { BLACK } else { canvas.palette.colour(Ink::Orange) };
        let edge_colours = [canvas.palette.colour(Ink::Grey), marked];
        legend::draw(canvas, &self.entries(&fills, edge_colours))?;

        let scale = self.weights.as_ref().map(|(_, weights)| {
            let (least, most) = range(weights.iter().copied());
            Scale::new(least, most, false, false)
        });
        let shares: Option<Vec<f64>> = (self.weights.as_ref().zip(scale))
            .map(|((_, weights), scale)| weights.iter().map(|&w| scale.share(w)).collect());
        let sized = |least: f64, index: usize| {
            shares.as_ref().map_or(1.0, |all| least + (1.0 - least) * all[index])
        };
        // Labels matter more than sizes, which only repeat the colours.
        let attempt = |least: f64| (least, self.lay_out(canvas, |index| sized(least, index)));
        let (mut least, (mut layout, mut label_size)) = attempt(SMALLEST_SHARE);
        if label_size.is_none()
            && shares.is_some()
            && let even @ (_, (_, Some(_))) = attempt(1.0)
        {
            (least, (layout, label_size)) = even;
        }
        let growth = |index: usize| sized(least, index);
        let Layout { area, places, radius } = layout;

        let router = Router::new(&places, radius, self.edges.len(), area);
        let thin = (radius / 6.0).clamp(0.15, 0.6);
        let mut drawn = Vec::new();
        for (marked, width) in [(false, thin), (true, thin * 3.5)] {
            drawn.extend(self.edges.iter().filter(|edge| edge.marked == marked).map(|edge| {
                let points = router.route(edge.ends);
                Shape::Line { points, width, colour: edge_colours[usize::from(marked)] }
            }));
        }
        for (index, vertex) in self.vertices.iter().enumerate() {
            let fill =
                shares.as_ref().map_or(fills[vertex.class], |all| canvas.palette.ramp(all[index]));
            drawn.extend(outlined(places[index], radius * growth(index), fill));
            if let Some(size) = label_size {
                canvas.inscribe(&vertex.label, places[index], size, fill);
            }
        }
        canvas.data(area, drawn)?;
        canvas.bottom = area.bottom();
        if let Some(((name, _), scale)) = self.weights.as_ref().zip(scale) {
            legend::draw_colour_bar(canvas, canvas.palette, &scale, name)?;
        }
        if label_size.is_none() && self.vertices.iter().any(|vertex| !vertex.label.is_empty()) {
            canvas.notes.push("The labels of the vertices do not fit at this width.".into());
        }
        Ok(())
    }

    fn entries(&self, fills: &[Rgb], edge_colours: [Rgb; 2]) -> Vec<Entry> {
        let classes = (0..self.classes.len())
            .filter(|&class| self.vertices.iter().any(|vertex| vertex.class == class))
            .map(|class| Entry {
                label: self.classes[class].0.clone(),
                symbol: Symbol::Vertex { radius: 3.5 },
                colour: fills[class],
            });
        let edges = [(true, 2.1), (false, 0.6)]
            .into_iter()
            .filter(|kind| self.edges.iter().any(|edge| edge.marked == kind.0))
            .map(|(marked, width)| Entry {
                label: self.edge_names[usize::from(marked)].clone(),
                symbol: Symbol::Line { width, dashed: false },
                colour: edge_colours[usize::from(marked)],
            });
        classes.chain(edges).collect()
    }

    /// The places on the page, and the size of the labels if they fit inside vertices that leave
    /// some of each edge to be seen. `growth` is a vertex's share of the full radius.
    fn lay_out(&self, canvas: &Canvas, growth: impl Fn(usize) -> f64) -> (Layout, Option<f64>) {
        let nearest = least_distance(self.vertices.iter().map(|vertex| vertex.at).collect());
        let labelled = self.vertices.iter().any(|vertex| !vertex.label.is_empty());
        let mut fitting = Vec::new();
        for size in LABEL_SIZES.into_iter().filter(|_| labelled) {
            let needed = self.vertices.iter().enumerate().map(|(index, vertex)| {
                (font::width(&vertex.label, size).max(size) / 2.0 + size / 4.0) / growth(index)
            });
            let radius = range(needed).1;
            let (layout, zoom) = self.fitted(canvas, radius, nearest);
            if zoom > 0.0 && nearest * zoom >= 2.0 * radius + size * 0.6 {
                fitting.push((layout, Some(size)));
            }
        }
        // Smaller labels are worth it where they let edges run straight.
        let blocked = |Layout { area, places, radius }: &Layout| {
            let router = Router::new(places, *radius, self.edges.len(), *area);
            self.edges.iter().filter(|edge| router.is_blocked(edge.ends)).count()
        };
        let cost = |(index, (layout, _)): &(usize, (Layout, _))| {
            blocked(layout) * 12 + index * index * self.edges.len() / 2
        };
        let best = fitting.into_iter().enumerate().min_by_key(cost).map(|best| best.1);
        let zoom = self.fitted(canvas, LARGEST_RADIUS, nearest).1;
        let share = if self.weights.is_some() { 0.48 } else { 0.3 };
        // A few vertices that nearly meet must not shrink all the others to nothing.
        let least = (canvas.room() / (self.vertices.len() as f64).sqrt() / 14.0).min(3.0);
        let radius = (nearest * zoom * share).max(least).clamp(SMALLEST_RADIUS, LARGEST_RADIUS);
        let [full, smaller] =
            [1.0, 0.7].map(|share| self.fitted(canvas, radius * share, nearest).0);
        let bare = if blocked(&full) > blocked(&smaller) + MOST_DETOURS { smaller } else { full };
        // No labels are worth a tangle.
        best.filter(|best| blocked(&best.0) <= blocked(&bare) + MOST_DETOURS)
            .unwrap_or((bare, None))
    }

    /// The drawing at the bottom of the canvas, at most square, and its points to a unit.
    fn fitted(&self, canvas: &Canvas, radius: f64, nearest: f64) -> (Layout, f64) {
        let (left, right) = range(self.vertices.iter().map(|vertex| vertex.at.0));
        let (low, high) = range(self.vertices.iter().map(|vertex| vertex.at.1));
        let inner = canvas.room() - 2.0 * radius - 2.0;
        // A graph of a few vertices is not blown up to fill the page.
        let widest = (2.0 * radius + 60.0) / nearest;
        let zoom = (inner / (right - left).max(high - low).max(f64::EPSILON)).min(widest.max(1e-9));
        let height = (high - low) * zoom + 2.0 * radius + 2.0;
        let area = Area { left: MARGIN, top: canvas.bottom + MARGIN, width: canvas.room(), height };
        let centre = area.at(0.5, 0.5);
        let place = |&Vertex { at: (x, y), .. }: &Vertex| {
            (
                centre.0 + (x - left.midpoint(right)) * zoom,
                centre.1 - (y - low.midpoint(high)) * zoom,
            )
        };
        (Layout { area, places: self.vertices.iter().map(place).collect(), radius }, zoom)
    }
}

struct Layout {
    area: Area,
    places: Vec<Point>,
    radius: f64,
}

fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)))
}

/// The least distance between two of the points, or 1 for a single point.
fn least_distance(mut points: Vec<Point>) -> f64 {
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut least = f64::INFINITY;
    for (index, a) in points.iter().enumerate() {
        for b in &points[index + 1..] {
            if b.0 - a.0 >= least {
                break;
            }
            least = least.min((b.0 - a.0).hypot(b.1 - a.1));
        }
    }
    if least.is_finite() { least } else { 1.0 }
}
