//! What the Model screen takes from a study.

use serde::Serialize;
use trephine_study::Recipe;
use trephine_tables::CsvWriter;
use trephine_volume::Modality;
use tsify::Tsify;

use super::Analyst;
use super::comparison::Kind;
use crate::packed::digest;
use crate::{Case, Row};

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StudyFeatures {
    pub title: String,
    /// Changes when the table of [`Export::Lesions`](super::Export::Lesions) does.
    pub table_hash: String,
    pub rows: usize,
    /// CSV: `case` and `outcome`. Only the example study has it.
    pub outcomes: Option<String>,
    pub recipe: Recipe,
    pub modality: Option<Modality>,
    /// CSV: `feature`, `icc`, `ccc`, `dynamic_range`. Unset if nothing can be compared.
    pub robustness: Option<String>,
    /// The keys of the features that the user saved as robust.
    pub selection: Option<Vec<String>>,
    pub readers: usize,
    pub has_retest: bool,
}

impl<'a> Analyst<'a> {
    fn lesions(&self) -> impl Iterator<Item = (&'a Case, &'a Row)> {
        let all = self.subjects.iter().zip(self.primary_rows());
        all.filter_map(|(subject, row)| Some((subject.case, row?)))
    }

    pub(super) fn lesions_csv(&self) -> CsvWriter {
        let keys = self.columns().iter().map(|column| &*column.key);
        // Not every preset has a volume, and a model needs one for its baseline.
        let mut csv = CsvWriter::new(["case", "patient", "volume_mm3"].into_iter().chain(keys));
        for (case, row) in self.lesions() {
            csv.texts([&case.id, &case.patient]).number(row.volume_mm3);
            row.values.0.iter().for_each(|&value| _ = csv.number(value));
            csv.end_row();
        }
        csv
    }

    pub fn handover(&self) -> StudyFeatures {
        let keys = || self.columns().iter().map(|column| &*column.key);
        let lesions: Vec<_> =
            self.lesions().map(|(case, row)| (&case.id, &case.patient, &row.key)).collect();
        let mut outcomes = CsvWriter::new(["case", "outcome"]);
        let known =
            || self.study.included().filter_map(|case| Some([&case.id, case.outcome.as_ref()?]));
        known().for_each(|row| outcomes.texts(row).end_row());

        let agreements = self.agreements();
        let retest = agreements.iter().find(|own| own.comparison.kind == Kind::Retest);
        let robustness = self.shown(&agreements).map(|shown| {
            let mut csv = CsvWriter::new(["feature", "icc", "ccc", "dynamic_range"]);
            for (feature, (key, icc)) in keys().zip(shown.values()).enumerate() {
                let [ccc, range] = retest.unwrap_or(shown).concordance(feature);
                csv.text(key).number(icc).number(ccc).number(range).end_row();
            }
            csv.finish()
        });
        let is_current =
            |selection: &Vec<String>| selection.iter().all(|key| keys().any(|own| own == key));
        StudyFeatures {
            title: self.study.protocol.title.clone(),
            table_hash: digest(&lesions),
            rows: lesions.len(),
            outcomes: known().next().map(|_| outcomes.finish()),
            recipe: self.design().recipe.clone(),
            modality: self.design().modality,
            robustness,
            selection: self.study.selection.clone().filter(is_current),
            readers: self.readers(),
            has_retest: retest.is_some(),
        }
    }
}
