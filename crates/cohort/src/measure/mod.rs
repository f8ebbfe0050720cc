//! From one case to its rows of features and its overlaps.

mod load;
mod parcel;
mod result;

use std::collections::HashMap;

pub use load::{Checked, LoadedCase, Open, Outline, check, load_scan};
pub use parcel::Parcel;
pub use result::{CaseResult, PairOverlap, Problem, Row};
use trephine_features::{Column, Plan, Settings};
use trephine_segment::{Overlap, SurfaceDistance, simulate_readers};
use trephine_study::{LoadedScan, VERSION, notes_of};
use trephine_volume::{Fingerprint, Mask};

use crate::error::refuse;
use crate::packed::digest;
use crate::{Case, Design, Packed, ScanInfo, StudyError, Sweep};

/// A design that has been checked.
pub struct Measurer {
    design: Design,
    segments: Vec<String>,
    own: KeyedPlan,
    variants: Vec<KeyedPlan>,
    compares_masks: bool,
    key: String,
}

struct KeyedPlan {
    plan: Plan,
    variant: Option<(Sweep, String)>,
    key: String,
}

impl Measurer {
    /// `segments` are the names in the study's protocol.
    pub fn new(design: &Design, segments: &[String]) -> Result<Self, StudyError> {
        let (settings, modality) = (&design.recipe.settings, design.modality);
        let keyed = |settings: &Settings, variant| -> Result<_, StudyError> {
            let key = digest(&(VERSION, settings, modality));
            Ok(KeyedPlan { plan: Plan::new(settings, modality)?, variant, key })
        };
        let (own, mut variants) = (keyed(settings, None)?, Vec::new());
        for &sweep in &design.sweeps {
            for (name, settings) in sweep.variants(settings, modality) {
                let variant = keyed(&settings, Some((sweep, name.clone())))?;
                if variant.plan.columns().len() != own.plan.columns().len() {
                    refuse!(
                        "These settings give other features with {name}, so they cannot be swept."
                    );
                }
                variants.push(variant);
            }
        }
        let Design { consensus, reference, simulation, sweeps, .. } = design;
        let key = digest(&(&own.key, consensus, reference, simulation, sweeps, segments));
        let (design, segments) = (design.clone(), segments.to_vec());
        Ok(Self { design, segments, own, variants, compares_masks: true, key })
    }

    /// For masks that share a scan and need not be of one lesion.
    pub fn without_overlaps(self) -> Self {
        Self { compares_masks: false, ..self }
    }

    pub fn design(&self) -> &Design {
        &self.design
    }

    pub fn columns(&self) -> &[Column] {
        self.own.plan.columns()
    }

    /// Changes with anything, apart from the files' contents, that would change the case's result.
    pub fn key(&self, case: &Case) -> String {
        let masks: Vec<_> = case.readings.iter().map(|own| (&own.rater, &own.marks)).collect();
        digest(&(&self.key, &case.image, case.modality, masks))
    }

    /// The case's result, unless the design or the readings have changed since.
    pub fn current<'a>(&self, case: &'a Case) -> Option<&'a CaseResult> {
        case.result.as_ref().filter(|result| result.key == self.key(case))
    }

    /// Why the case, or one of its masks, has no rows. A result with no key is of a case that was
    /// never measured: it was only checked, or its file had gone, or its worker ran out of memory.
    pub fn problems<'a>(&self, case: &'a Case) -> &'a [Problem] {
        let is_unread = |own: &&CaseResult| {
            own.key.is_empty() && own.problems.iter().any(|problem| problem.rater.is_none())
        };
        let result = self.current(case).or(case.result.as_ref().filter(is_unread));
        result.map_or(&[], |result| &result.problems)
    }

    /// Rows that the case's earlier result holds are taken from there.
    pub fn measure(&self, case: &Case, open: Open) -> (Option<ScanInfo>, CaseResult) {
        let mut result = CaseResult { key: self.key(case), ..CaseResult::default() };
        let mut loaded = match LoadedCase::read(case, &self.design, &self.segments, open) {
            Ok(loaded) => loaded,
            Err(error) => return (None, CaseResult { problems: vec![error.into()], ..result }),
        };
        if let Err(error) = loaded.check_modality(case, self.design.modality) {
            return (Some(loaded.info), CaseResult { problems: vec![error.into()], ..result });
        }
        loaded.add_consensus(&self.design);
        let earlier = case.result.iter().flat_map(|result| &result.rows);
        let known = earlier.map(|row| (row.key.clone(), row.clone())).collect();
        let mut run = Run { measurer: self, scan: &loaded.scan, known, result: &mut result };
        for segment in loaded.segments() {
            let own = loaded.outlines.iter().filter(|outline| outline.segment == segment);
            run.segment(&own.collect::<Vec<_>>());
        }
        result.problems.extend(loaded.problems);
        (Some(loaded.info), result)
    }
}

/// The work on one case.
struct Run<'a> {
    measurer: &'a Measurer,
    scan: &'a LoadedScan,
    known: HashMap<String, Row>,
    result: &'a mut CaseResult,
}

impl Run<'_> {
    fn segment(&mut self, outlines: &[&Outline]) {
        let Measurer { design, own, variants, .. } = self.measurer;
        let reference = outlines.iter().copied().find(|own| design.is_reference(&own.rater));
        for (place, &outline) in outlines.iter().enumerate() {
            self.row(outline, &outline.mask, 0.0, own);
            let reference = reference.filter(|reference| reference.rater != outline.rater);
            let are_readers = |other: &&Outline| {
                design.is_reader(&outline.rater) && design.is_reader(&other.rater)
            };
            let later = outlines[place + 1..].iter().copied().filter(are_readers);
            later
                .chain(reference)
                .for_each(|other| self.compare(outline, &outline.mask, 0.0, other));

            let Some(rule) = design.simulates(&outline.rater) else { continue };
            let readers = simulate_readers(&outline.mask, &self.scan.summary.grid, rule);
            for reader in readers.as_deref().unwrap_or_default() {
                let row = self.row(outline, &reader.mask, reader.offset_mm, own);
                row.notes.extend(reader.meets_edge.then(|| MEETS_EDGE.into()));
                reference
                    .inspect(|other| self.compare(outline, &reader.mask, reader.offset_mm, other));
            }
            if let Err(error) = readers {
                let reason = format!("No simulated readers were made. {error}");
                self.result.problems.push(Problem { rater: Some(outline.rater.clone()), reason });
            }
        }
        if let Some(swept) = reference.or(outlines.iter().copied().min_by_key(|own| &own.rater)) {
            variants.iter().for_each(|plan| _ = self.row(swept, &swept.mask, 0.0, plan));
        }
    }

    fn row(
        &mut self,
        outline: &Outline,
        mask: &Mask,
        offset_mm: f64,
        keyed: &KeyedPlan,
    ) -> &mut Row {
        let (summary, fingerprint) = (&self.scan.summary, Fingerprint::of_mask(mask));
        let mut row = Row {
            segment: outline.segment.clone(),
            label: outline.label,
            rater: outline.rater.clone(),
            offset_mm,
            variant: keyed.variant.clone(),
            key: digest(&(&summary.fingerprint, &fingerprint, &keyed.key)),
            mask: fingerprint,
            voxels: 0,
            volume_mm3: mask.count() as f64 * summary.grid.voxel_volume_mm3(),
            values: Packed::default(),
            notes: Vec::new(),
            failure: None,
        };
        if let Some(Row { voxels, values, notes, failure, .. }) = self.known.get(&row.key).cloned()
        {
            row = Row { voxels, values, notes, failure, ..row };
            row.notes.retain(|note| note != MEETS_EDGE);
        } else if mask.is_empty() {
            row.failure = Some("The erosion left no voxel.".into());
        } else {
            match self.scan.extract(&keyed.plan, mask) {
                Ok(extraction) => {
                    row.voxels = extraction.voxels;
                    row.notes = notes_of(&extraction, keyed.plan.columns());
                    row.values.0 =
                        extraction.values.iter().map(|own| own.unwrap_or(f64::NAN)).collect();
                }
                Err(error) => row.failure = Some(format!("No features: {error}.")),
            }
            self.known.insert(row.key.clone(), row.clone());
        }
        self.result.rows.push(row);
        self.result.rows.last_mut().expect("just added")
    }

    fn compare(&mut self, outline: &Outline, mask: &Mask, offset_mm: f64, other: &Outline) {
        if !self.measurer.compares_masks {
            return;
        }
        let Some(overlap) = Overlap::between(mask, &other.mask) else { return };
        let distance = || SurfaceDistance::between(mask, &other.mask, &self.scan.summary.grid);
        self.result.overlaps.push(PairOverlap {
            segment: outline.segment.clone(),
            rater: outline.rater.clone(),
            offset_mm,
            against: other.rater.clone(),
            overlap,
            distance: (offset_mm == 0.0).then(distance).flatten(),
        });
    }
}

const MEETS_EDGE: &str = "the dilation met the edge of the image";
