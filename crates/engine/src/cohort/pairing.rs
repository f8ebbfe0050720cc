use serde::Serialize;
use trephine_cohort::{Case, FolderSurvey, Found, Listed, Pairing, Status, Study, Triage};
use trephine_tables::read_table;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::transport::{Json, Received, from_json, to_json};
use crate::boundary::{Outcome, answer};
use crate::files::{UserFile, inputs};

#[wasm_bindgen(js_name = newStudy)]
pub fn new_study(id: String) -> Outcome<Study> {
    answer(&Study::new(id))
}

#[wasm_bindgen(js_name = statusOf)]
pub fn status_of(
    #[wasm_bindgen(unchecked_param_type = "StudyBlobs")] mut study: Received,
) -> Outcome<Status> {
    answer(&Status::of(&study.study()?))
}

/// A [`Pairing`], with its cases left as JSON for the next job.
#[derive(Serialize, Tsify)]
pub struct Paired {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Json<Case[]>")]
    cases: Json,
    count: usize,
    unpaired: Vec<Found>,
}

fn paired(Pairing { cases, unpaired }: Pairing) -> Outcome<Paired> {
    answer(&Paired { cases: to_json(&cases)?, count: cases.len(), unpaired })
}

#[wasm_bindgen]
pub fn triage(
    #[wasm_bindgen(unchecked_param_type = "Json<string[]>")] paths: Json,
) -> Outcome<Triage> {
    answer(&Triage::of(&from_json::<Vec<String>>(paths)?))
}

#[wasm_bindgen(js_name = surveyFolder)]
pub fn survey_folder(files: Vec<UserFile>) -> Outcome<FolderSurvey> {
    answer(&FolderSurvey::of(&inputs(&files)))
}

#[wasm_bindgen(js_name = pairByNames)]
pub fn pair_by_names(
    #[wasm_bindgen(unchecked_param_type = "Json<Listed[]>")] whole: Json,
    #[wasm_bindgen(unchecked_param_type = "Json<Found[]>")] surveyed: Json,
) -> Outcome<Paired> {
    let mut found = Vec::from_iter(from_json::<Vec<Listed>>(whole)?.into_iter().map(Found::from));
    found.append(&mut from_json(surveyed)?);
    paired(trephine_cohort::pair(found))
}

/// `undefined` if the table names no images.
#[wasm_bindgen(js_name = pairByTable)]
pub fn pair_by_table(
    path: &str,
    bytes: &[u8],
    paths: Vec<String>,
) -> Result<Option<Ts<Paired>>, JsError> {
    let (table, paths) =
        (read_table(path, bytes)?, Vec::from_iter(paths.iter().map(String::as_str)));
    table.find("Image").map(|_| paired(Pairing::of_table(&table, &paths)?)).transpose()
}

/// `undefined` if the table says nothing of these cases.
#[wasm_bindgen(js_name = describeCases, unchecked_return_type = "Json<Case[]> | undefined")]
pub fn describe_cases(
    path: &str,
    bytes: &[u8],
    #[wasm_bindgen(unchecked_param_type = "Json<Case[]>")] cases: Json,
) -> Result<Option<Json>, JsError> {
    let mut cases: Vec<Case> = from_json(cases)?;
    let count = Case::describe_by(&mut cases, &read_table(path, bytes)?);
    (count > 0).then(|| to_json(&cases)).transpose()
}

#[wasm_bindgen(js_name = addCases, unchecked_return_type = "Json<Study>")]
pub fn add_cases(
    #[wasm_bindgen(unchecked_param_type = "StudyBlobs")] mut study: Received,
    #[wasm_bindgen(unchecked_param_type = "Json<Case[]>")] cases: Json,
) -> Result<Json, JsError> {
    let mut study = study.study()?;
    study.add_cases(from_json(cases)?);
    to_json(&study)
}

#[wasm_bindgen(js_name = pairAnew, unchecked_return_type = "Json<Study>")]
pub fn pair_anew(
    #[wasm_bindgen(unchecked_param_type = "StudyBlobs")] mut study: Received,
    #[wasm_bindgen(unchecked_param_type = "Json<Case[]>")] cases: Json,
) -> Result<Json, JsError> {
    let mut study = study.study()?;
    study.pair_anew(from_json(cases)?);
    to_json(&study)
}

#[wasm_bindgen(js_name = pairingTable)]
pub fn pairing_table(
    #[wasm_bindgen(unchecked_param_type = "Json<Case[]>")] cases: Json,
) -> Result<String, JsError> {
    Ok(trephine_cohort::pairing_table(&from_json::<Vec<Case>>(cases)?))
}

#[wasm_bindgen(js_name = exampleStudy)]
pub fn example_study() -> Outcome<Study> {
    answer(&trephine_cohort::example_study())
}

#[wasm_bindgen(js_name = exampleCaseCount)]
pub fn example_case_count() -> u32 {
    trephine_cohort::EXAMPLE_CASES
}

#[wasm_bindgen(js_name = exampleCase)]
pub fn example_case(seed: u32) -> Outcome<Case> {
    answer(&trephine_cohort::example_case(seed)?)
}
