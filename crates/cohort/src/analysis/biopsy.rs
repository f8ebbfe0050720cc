//! The biopsy and its simulated readers against the reference: Figures 1, 2 and 5 to 8 and Tables
//! 2 and A2 of the digital-biopsy paper.

use std::cmp::Reverse;

use trephine_features::Family;

use super::agreement::Agreement;
use super::content::{Curve, IntoCell, Link, cells};
use super::{Analyst, Block, Chart, ReportTable, Section, offset_name};
use crate::{PictureOf, Rater};

pub const PAPER_ORDER_MM: [f64; 7] = [0.0, -0.5, -1.0, -1.5, 0.5, 1.0, 1.5];
pub const EROSIONS_MM: [f64; 4] = [0.0, -0.5, -1.0, -1.5];
pub const DILATIONS_MM: [f64; 4] = [0.0, 0.5, 1.0, 1.5];
/// The paper's mark of excellent agreement.
pub const EXCELLENT: f64 = 0.7;

/// Each offset in mm with its agreement.
type Masks<'a> = [(f64, Agreement<'a>)];

impl<'a> Analyst<'a> {
    #[inline(never)]
    pub(super) fn against_reference(&self) -> Option<Section> {
        let (biopsy, reference) = self.biopsy().zip(self.reference())?;
        let of =
            |offset_mm| Some((offset_mm, self.agreement(self.with_reference(biopsy, offset_mm)?)));
        let masks: Vec<_> = PAPER_ORDER_MM.into_iter().filter_map(of).collect();
        let about = format!(
            "{} of each feature between {biopsy} and the reference, {reference}",
            self.study.choices.form
        );
        let mut blocks = Vec::from_iter(self.typical_case(biopsy, reference, masks.len() > 1));
        blocks.push(self.counts(&masks, &about));
        let figures = match masks.len() {
            1 => vec![("Ranked ICCs", EROSIONS_MM)],
            _ => vec![
                ("Ranked ICCs under erosion", EROSIONS_MM),
                ("Ranked ICCs under dilation", DILATIONS_MM),
            ],
        };
        for (title, offsets_mm) in figures {
            let caption = format!(
                "{about}. Each curve is sorted apart, and marked where it falls to {EXCELLENT}."
            );
            blocks.push(Block::figure(title, caption, self.curves(&masks, &offsets_mm)));
        }
        blocks.extend(self.boxes_by_kind(&masks, &about));
        blocks.push(self.ranking(&masks));
        Some(Section { id: "reference", title: "Biopsy against reference", blocks })
    }

    /// The case whose biopsy has the median volume.
    fn typical_case(&self, biopsy: &Rater, reference: &Rater, is_simulated: bool) -> Option<Block> {
        let rows = self.rows(biopsy, 0.0)?.into_iter().zip(&self.subjects);
        let mut rows: Vec<_> =
            rows.filter_map(|(row, subject)| Some((row?.volume_mm3, subject))).collect();
        rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        let subject = rows.get(rows.len() / 2)?.1;
        let picture = |name: &str, raters: &[&Rater], offsets| {
            let (case, segment) = (subject.case.id.clone(), subject.segment.into());
            (
                name.to_owned(),
                PictureOf {
                    case,
                    segment,
                    raters: raters.iter().copied().cloned().collect(),
                    offsets,
                },
            )
        };
        let mut pictures = vec![picture("Biopsy and reference", &[biopsy, reference], None)];
        if is_simulated {
            pictures.extend([
                picture("Erosions", &[biopsy], Some(-1.0)),
                picture("Dilations", &[biopsy], Some(1.0)),
            ]);
        }
        let caption = format!("{}, the case with the median volume.", subject.case.id);
        Some(Block::Pictures { title: "A typical biopsy".into(), caption, pictures })
    }

    fn counts(&self, masks: &Masks, about: &str) -> Block {
        let row = |name: String, count: &dyn Fn(&Agreement) -> usize| {
            [name.cell()]
                .into_iter()
                .chain(masks.iter().map(|(_, own)| count(own).cell()))
                .collect()
        };
        let above = [0.9, 0.8, 0.7, 0.6]
            .map(|least| row(format!("> {least}"), &|own| own.count_above(least)));
        let caption = format!(
            "How many of the {} features pass. {about}; an undefined ICC fails.",
            self.columns().len()
        );
        ReportTable::new("Features above thresholds of agreement", caption)
            .plain(["ICC"])
            .plain(masks.iter().map(|(offset_mm, _)| offset_name(*offset_mm)))
            .with(above.into_iter().chain([row("Cases".into(), &|own| own.comparison.complete())]))
    }

    pub(super) fn curve(&self, name: String, agreement: &Agreement, threshold: f64) -> Curve {
        let all = self.columns().iter().zip(&agreement.iccs);
        let mut points: Vec<_> =
            all.filter_map(|(column, icc)| Some((column.key.clone(), icc.ok()?.value))).collect();
        points.sort_by(|a, b| b.1.total_cmp(&a.1));
        Curve { name, points, above: agreement.count_above(threshold) }
    }

    fn curves(&self, masks: &Masks, offsets_mm: &[f64]) -> Chart {
        let chosen = masks.iter().filter(|(offset_mm, _)| offsets_mm.contains(offset_mm));
        let curves =
            chosen.map(|(offset_mm, own)| self.curve(offset_name(*offset_mm), own, EXCELLENT));
        Chart::Curves {
            y: self.study.choices.form.to_string(),
            threshold: EXCELLENT,
            curves: curves.collect(),
        }
    }

    fn boxes_by_kind(&self, masks: &Masks, about: &str) -> Vec<Block> {
        let mut masks: Vec<_> = masks.iter().collect();
        masks.sort_by(|a, b| a.0.total_cmp(&b.0));
        let figure = |kind: &str| {
            let is_of_kind = |feature: &usize| kind_of(self.columns()[*feature].family) == kind;
            let features: Vec<usize> = (0..self.columns().len()).filter(is_of_kind).collect();
            features.first()?;
            let groups = masks.iter().map(|(offset_mm, own)| {
                let name = if *offset_mm == 0.0 {
                    "0".into()
                } else {
                    format!("{offset_mm:+.1}").replace('-', "−")
                };
                let values = own.values();
                (name, features.iter().map(|&feature| values[feature]).collect())
            });
            let chart =
                Chart::boxes("Erosion (−) or dilation (+), mm", self.study.choices.form, groups);
            Some(Block::figure(
                format!("ICCs of {kind} features"),
                format!("{about}; {} features.", features.len()),
                chart,
            ))
        };
        ["intensity", "texture", "shape"].into_iter().filter_map(figure).collect()
    }

    fn ranking(&self, masks: &Masks) -> Block {
        let passed = |feature: usize, least: f64| {
            masks
                .iter()
                .filter(|(_, own)| own.iccs[feature].is_ok_and(|icc| icc.value > least))
                .count()
        };
        let counts = |(feature, column): (usize, &'_ trephine_features::Column)| {
            ([0.7, 0.8, 0.9].map(|least| passed(feature, least)), column.key.clone())
        };
        let mut ranked: Vec<_> = self
            .columns()
            .iter()
            .enumerate()
            .map(counts)
            .filter(|(counts, _)| counts[0] > 0)
            .collect();
        ranked.sort_by_key(|(counts, _)| Reverse(*counts));
        let caption = format!(
            "In how many of the {} masks above each feature passes. Those that never pass {EXCELLENT} are not shown.",
            masks.len()
        );
        ReportTable::new("The most robust features", caption)
            .linked(Link::Feature)
            .plain(["Feature", "ICC > 0.7", "ICC > 0.8", "ICC > 0.9"])
            .with(ranked.into_iter().map(|([a, b, c], key)| cells![key, a, b, c]))
    }
}

/// The papers' three groups of features.
pub fn kind_of(family: Family) -> &'static str {
    use Family::*;
    if [Glcm, Glrlm, Glszm, Gldzm, Ngtdm, Ngldm, Haralick].contains(&family) {
        "texture"
    } else if family.is_of_the_outline() {
        "shape"
    } else {
        "intensity"
    }
}
