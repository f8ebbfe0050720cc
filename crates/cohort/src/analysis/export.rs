//! Tidy CSV files: a row for each observation, with every digit.

use serde::Deserialize;
use trephine_stats::{Anova, IccForm};
use trephine_tables::CsvWriter;
use tsify::Tsify;

use super::Analyst;
use super::readings::tools_of;
use crate::batch::FeatureCells;
use crate::{Case, Marks, Rater};

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Export {
    Features,
    Iccs,
    Overlaps,
    Readings,
    /// One row for each lesion, for the Model screen.
    Lesions,
}

const CASE_COLUMNS: [&str; 7] =
    ["case", "patient", "lesion", "time_point", "reader", "method", "round"];

fn start_row(csv: &mut CsvWriter, case: &Case, rater: &Rater) {
    csv.texts([
        &case.id,
        &case.patient,
        &case.lesion,
        &case.time_point,
        &rater.reader,
        &rater.method,
    ]);
    csv.number(f64::from(rater.round));
}

impl Analyst<'_> {
    pub fn export(&self, export: Export) -> String {
        match export {
            Export::Features => self.features_csv(),
            Export::Iccs => self.iccs_csv(),
            Export::Overlaps => self.overlaps_csv(),
            Export::Readings => self.readings_csv(),
            Export::Lesions => self.lesions_csv(),
        }
        .finish()
    }

    fn features_csv(&self) -> CsvWriter {
        let own = FeatureCells::new(&self.measurer);
        let mut csv =
            CsvWriter::new(CASE_COLUMNS.into_iter().chain(["variant"]).chain(own.header()));
        for case in self.study.included() {
            for row in self.measurer.current(case).iter().flat_map(|result| &result.rows) {
                start_row(&mut csv, case, &row.rater);
                own.write(
                    csv.text(row.variant.as_ref().map_or("", |(_, name)| name)),
                    case.scan.as_ref(),
                    Ok(row),
                );
            }
            for problem in self.measurer.problems(case) {
                let everyone = case
                    .readings
                    .iter()
                    .map(|reading| &reading.rater)
                    .filter(|_| problem.rater.is_none());
                for rater in problem.rater.iter().chain(everyone) {
                    start_row(&mut csv, case, rater);
                    own.write(csv.text(""), case.scan.as_ref(), Err(problem.reason.clone()));
                }
            }
        }
        csv
    }

    fn iccs_csv(&self) -> CsvWriter {
        let header = [
            "comparison",
            "feature",
            "form",
            "icc",
            "ci_low",
            "ci_high",
            "n",
            "left_out",
            "ccc",
            "dynamic_range",
            "spearman_with_volume",
            "note",
        ];
        let (mut csv, with_volume) = (CsvWriter::new(header), self.correlations_with_volume());
        for agreement in self.agreements() {
            let comparison = &agreement.comparison;
            for (feature, column) in self.columns().iter().enumerate() {
                let (anova, [ccc, range]) = (
                    Anova::of(&comparison.matrix(feature), comparison.columns.len()),
                    agreement.concordance(feature),
                );
                for form in IccForm::ALL {
                    let found = anova.and_then(|anova| anova.icc(form));
                    crate::long_table::write_icc(
                        csv.texts([&comparison.title, &column.key, form.key()]),
                        found.ok(),
                    );
                    csv.number(ccc).number(range).number(with_volume[feature]);
                    csv.text(&found.err().map(|reason| reason.to_string()).unwrap_or_default())
                        .end_row();
                }
            }
        }
        csv
    }

    fn overlaps_csv(&self) -> CsvWriter {
        let own = [
            "segment",
            "offset_mm",
            "against",
            "jaccard",
            "dice",
            "hausdorff95_mm",
            "mean_surface_distance_mm",
        ];
        let mut csv = CsvWriter::new(CASE_COLUMNS.into_iter().chain(own));
        for (subject, pair) in self.pairs() {
            start_row(&mut csv, subject.case, &pair.rater);
            csv.text(&pair.segment).number(pair.offset_mm).text(&pair.against.to_string());
            csv.number(pair.overlap.jaccard).number(pair.overlap.dice);
            csv.number(pair.distance.map(|own| own.hausdorff95_mm))
                .number(pair.distance.map(|own| own.mean_mm))
                .end_row();
        }
        csv
    }

    fn readings_csv(&self) -> CsvWriter {
        let mut questions: Vec<&String> =
            self.study.protocol.questions.iter().map(|question| &question.text).collect();
        for answer in self.readings().flat_map(|(_, reading)| &reading.answers) {
            if !questions.contains(&&answer.question) {
                questions.push(&answer.question);
            }
        }
        let header = CASE_COLUMNS
            .into_iter()
            .chain(["seconds", "tools", "skipped", "flag"])
            .map(String::from);
        let mut csv = CsvWriter::new(
            header.chain(questions.iter().map(|question| format!("answer: {question}"))),
        );
        for (case, reading) in self.readings() {
            start_row(&mut csv, case, &reading.rater);
            csv.number(reading.seconds).text(&Vec::from_iter(tools_of(reading)).join(" "));
            csv.text(if let Marks::Skipped { reason } = &reading.marks { reason } else { "" });
            let answer = |question: &&String| {
                reading
                    .answers
                    .iter()
                    .find(|own| own.question == **question)
                    .map_or("", |own| &own.choice)
            };
            csv.text(reading.flag.as_deref().unwrap_or(""))
                .texts(questions.iter().map(answer))
                .end_row();
        }
        csv
    }
}
