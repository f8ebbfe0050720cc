//! A table of images and masks in, and the same table with features out.

use std::collections::{BTreeMap, HashMap};

use serde_json::json;
use trephine_study::VERSION;
use trephine_tables::{CsvWriter, Table};

use crate::pairing::Columns;
use crate::{Case, CaseResult, Marks, Measurer, Rater, Reading, Row, ScanInfo, Source, StudyError};

/// The columns before the features, and the first one after them.
pub(crate) const BEFORE_FEATURES: [&str; 4] = ["segment", "label", "offset_mm", "voxels"];
pub(crate) const AFTER_FEATURES: [&str; 8] = [
    "notes",
    "error",
    "image_fingerprint",
    "mask_fingerprint",
    "modality",
    "preset",
    "settings",
    "trephine_version",
];

pub struct Batch {
    table: Table,
    /// One for each image, so that it is read once. A reading's reader is its row of the table.
    pub cases: Vec<Case>,
    /// By row, its case.
    places: BTreeMap<usize, usize>,
}

impl Batch {
    /// The sources hold the paths as the table spells them.
    pub fn new(table: Table) -> Result<Self, StudyError> {
        let (columns, [image, mask]) =
            (Columns(&table), [table.require("Image")?, table.require("Mask")?]);
        let (mut cases, mut places, mut by_image) =
            (Vec::<Case>::new(), BTreeMap::new(), HashMap::new());
        for row in 0..table.row_count() {
            let (image, mask) = (table.text(row, image), table.text(row, mask));
            let modality = columns.modality(row).unwrap_or_default();
            let place = *by_image.entry(image).or_insert(cases.len());
            if place == cases.len() {
                cases.push(Case {
                    id: image.into(),
                    image: Source::file(image),
                    modality,
                    ..Case::default()
                });
            }
            let marks =
                Marks::File { source: Source::file(mask), label: columns.count(row, "label")? };
            cases[place].readings.push(Reading::new(Rater::named(row.to_string()), marks));
            places.insert(row, place);
        }
        Ok(Self { table, cases, places })
    }

    /// Keeps one of `count` equal runs of the images, counted from 0, with their rows.
    pub fn keep_shard(&mut self, index: usize, count: usize) {
        let [start, end] = [index, index + 1].map(|n| n * self.cases.len() / count);
        self.cases = self.cases.drain(start..end).collect();
        self.places.retain(|_, place| (start..end).contains(place));
        self.places.values_mut().for_each(|place| *place -= start);
    }

    /// Each row that failed, as a spreadsheet numbers it, with the reason.
    pub fn failures(&self) -> Vec<(usize, String)> {
        let of_row = |row| {
            let (rows, problems) = self.outcome(row);
            let failed = rows
                .into_iter()
                .filter(|own| own.offset_mm == 0.0)
                .filter_map(|own| own.failure.as_deref());
            problems
                .into_iter()
                .chain(failed)
                .next()
                .map(|reason| (self.table.row_number(row), reason.into()))
        };
        self.places.keys().copied().filter_map(of_row).collect()
    }

    fn outcome(&self, row: usize) -> (Vec<&Row>, Vec<&str>) {
        let Some(CaseResult { rows, problems, .. }) = &self.cases[self.places[&row]].result else {
            return (Vec::new(), vec!["It was not extracted."]);
        };
        let rater = Rater::named(row.to_string());
        let problems = problems
            .iter()
            .filter(|problem| problem.rater.as_ref().is_none_or(|own| *own == rater));
        (
            rows.iter().filter(|own| own.rater == rater).collect(),
            problems.map(|own| &*own.reason).collect(),
        )
    }

    /// The table's rows in their order and in pieces, once each case has its result.
    pub fn write(&self, measurer: &Measurer) -> impl Iterator<Item = String> {
        CsvWriter::finish_in_pieces(|| self.pieces(measurer))
    }

    fn pieces(&self, measurer: &Measurer) -> impl Iterator<Item = String> {
        let own = FeatureCells::new(measurer);
        let header = own.header();
        let carried = self.table.columns().iter().map(|name| {
            let is_ours = header.iter().any(|ours| ours.eq_ignore_ascii_case(name));
            if is_ours { format!("input_{name}") } else { name.clone() }
        });
        let mut csv = CsvWriter::new(carried.chain(header.iter().map(|&name| name.into())));
        let header = csv.take();
        let rows = self.places.iter().map(move |(&row, &place)| {
            let (rows, problems) = self.outcome(row);
            let failed = (rows.is_empty() || !problems.is_empty()).then(|| Err(problems.join(" ")));
            for outcome in rows.into_iter().map(Ok).chain(failed) {
                csv.texts(
                    (0..self.table.columns().len()).map(|column| self.table.text(row, column)),
                );
                own.write(&mut csv, self.cases[place].scan.as_ref(), outcome);
            }
            csv.take()
        });
        [header].into_iter().chain(rows)
    }
}

/// The cells that end each row of a table of features.
pub(crate) struct FeatureCells<'a> {
    measurer: &'a Measurer,
    provenance: [String; 4],
}

impl<'a> FeatureCells<'a> {
    pub fn new(measurer: &'a Measurer) -> Self {
        let design = measurer.design();
        let modality = json!(design.modality).as_str().unwrap_or_default().into();
        let settings = json!(design.recipe.settings).to_string();
        Self {
            measurer,
            provenance: [modality, design.recipe.name.clone(), settings, VERSION.into()],
        }
    }

    fn has_offsets(&self) -> bool {
        self.measurer.design().simulation.is_some()
    }

    pub fn header(&self) -> Vec<&'a str> {
        let before =
            BEFORE_FEATURES.into_iter().filter(|&name| name != "offset_mm" || self.has_offsets());
        before
            .chain(self.measurer.columns().iter().map(|column| &*column.key))
            .chain(AFTER_FEATURES)
            .collect()
    }

    /// Ends the row. A mask with no features has the reason in their place.
    pub fn write(
        &self,
        csv: &mut CsvWriter,
        scan: Option<&ScanInfo>,
        outcome: Result<&Row, String>,
    ) {
        let row = outcome.as_ref().ok();
        csv.text(row.map_or("", |row| &row.segment)).number(row.map(|row| f64::from(row.label)));
        if self.has_offsets() {
            csv.number(row.map(|row| row.offset_mm));
        }
        csv.number(row.map(|row| row.voxels as f64));
        (0..self.measurer.columns().len())
            .for_each(|column| _ = csv.number(row.map(|row| row.value(column))));
        let notes = scan
            .iter()
            .flat_map(|scan| &scan.warnings)
            .chain(row.iter().flat_map(|row| &row.notes));
        csv.text(&notes.map(String::as_str).collect::<Vec<_>>().join("; "));
        csv.text(
            outcome
                .as_ref()
                .map_or_else(String::as_str, |row| row.failure.as_deref().unwrap_or("")),
        );
        csv.text(&scan.map(|scan| scan.fingerprint.to_string()).unwrap_or_default());
        csv.text(&row.map(|row| row.mask.to_string()).unwrap_or_default());
        csv.texts(&self.provenance).end_row();
    }
}
