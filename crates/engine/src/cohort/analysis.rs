use serde::Serialize;
use trephine_cohort::{Analysis, Analyst, Export, FeatureDetail, Status, StudyFeatures};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::transport::Received;
use crate::boundary::{Outcome, answer};

#[derive(Serialize, Tsify)]
pub struct Findings {
    analysis: Analysis,
    handover: StudyFeatures,
}

#[derive(Serialize, Tsify)]
pub struct Review {
    status: Status,
    /// The places of the cases whose stored features cannot be read.
    lost: Vec<usize>,
    /// Or why there are none.
    #[tsify(type = "{ Ok: Findings } | { Err: string }")]
    findings: Result<Findings, String>,
}

#[wasm_bindgen]
pub fn review(
    #[wasm_bindgen(unchecked_param_type = "StudyBlobs")] mut blobs: Received,
) -> Outcome<Review> {
    let mut study = blobs.study()?;
    let lost = blobs.unpack(&mut study.cases);
    let findings = Analyst::new(&study)
        .map(|analyst| Findings { analysis: analyst.analysis(), handover: analyst.handover() })
        .map_err(|error| error.to_string());
    answer(&Review { status: Status::of(&study), lost, findings })
}

#[wasm_bindgen(js_name = featureDetail)]
pub fn feature_detail(
    #[wasm_bindgen(unchecked_param_type = "StudyBlobs")] study: Received,
    key: &str,
    comparison: &str,
    first: usize,
    second: usize,
) -> Outcome<FeatureDetail> {
    answer(&Analyst::new(&study.whole_study()?)?.feature(key, comparison, [first, second])?)
}

#[wasm_bindgen(js_name = exportCsv)]
pub fn export_csv(
    #[wasm_bindgen(unchecked_param_type = "StudyBlobs")] study: Received,
    export: Ts<Export>,
) -> Result<String, JsError> {
    Ok(Analyst::new(&study.whole_study()?)?.export(export.to_rust()?))
}
