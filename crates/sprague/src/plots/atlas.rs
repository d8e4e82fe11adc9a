//! The cones of an atlas as polygons: the period map of all large triples at once.

use sprague_certificate::{AtlasTheorem, Certificate, Cone, Fault};
use sprague_report::counted;
use sprague_report::figure::{Axis, Chart, Figure, Series};

use super::Plot;
use super::period_map::SUMS;
use crate::Report;
use crate::request::{Error, Result};
use crate::theorems::{Theorem, percent};

/// Draws the cones of an atlas in the plane of (a/c, b/c), each in the colour of its period.
pub fn atlas(theorem: Theorem) -> Result<Plot> {
    let Some(Certificate::Atlas(AtlasTheorem {
        kind,
        convention,
        density,
        proof: Some(proof),
        ..
    })) = theorem.certificate()
    else {
        return Err(Error::new("no atlas is proved; ask for a smaller share"));
    };
    let polygon = |cone: &Cone| {
        let point = |[a, b, c]: [i64; 3]| (a as f64 / c as f64, b as f64 / c as f64);
        Ok(cone.corners()?.into_iter().map(point).collect())
    };
    let mut chart = Chart::new(Axis::real("a/c"), Axis::real("b/c"));
    for (sum, ink) in SUMS {
        let cones = proof.cones.iter().filter(|cone| cone.period == sum);
        let polygons: Vec<_> = (cones.map(polygon).collect::<Result<_, Fault>>())
            .map_err(|fault| Error::new(fault.to_string()))?;
        if !polygons.is_empty() {
            chart = chart.with(Series::polygons(polygons).labelled(sum).in_ink(ink));
        }
    }
    let title = format!("The proved period of {{a, b, c}}, {}", convention.describe(*kind));
    let mut figure = Figure::new(title).with(chart);
    figure.note(format!(
        "{}, with {}% of all triples. White in the triangle: not in this atlas.",
        counted(proof.cones.len(), "cone"),
        percent(density)
    ));
    Ok(Plot::new(figure, move |table| theorem.write_table(table)))
}
