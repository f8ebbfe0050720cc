use serde::Serialize;
use trephine_cohort::{
    Assignment, Imported, Painting, Protocol, Rater, Reading, ReadingFile, StudyFile,
};
use trephine_editor::Autosave;
use trephine_volume::{Modality, ScanSummary};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::transport::{Json, Parcels, Received, from_json, pack, to_json};
use crate::boundary::{Outcome, answer};

#[derive(Serialize, Tsify)]
pub struct Merge {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Json<Study>")]
    study: Json,
    imported: Imported,
}

#[derive(Serialize, Tsify)]
pub struct ReadFile {
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Json<StudyFile>")]
    file: Json,
    parcels: Parcels,
}

#[wasm_bindgen(js_name = readStudyFile)]
pub fn read_study_file(name: &str, text: &str) -> Outcome<ReadFile> {
    let mut file = StudyFile::read(name, text)?;
    let cases = match &mut file {
        StudyFile::Merged(study) => &mut study.cases[..],
        _ => &mut [],
    };
    let parcels = pack(cases.iter_mut().filter_map(|case| case.result.as_mut()))?;
    answer(&ReadFile { file: to_json(&file)?, parcels })
}

#[wasm_bindgen(js_name = writeStudyFile)]
pub fn write_study_file(
    #[wasm_bindgen(unchecked_param_type = "Json<StudyFile>")] file: Json,
    #[wasm_bindgen(unchecked_param_type = "ParcelBlobs")] parcels: Received,
) -> Result<String, JsError> {
    let mut file = from_json(file)?;
    if let StudyFile::Merged(study) = &mut file {
        parcels.unpack(&mut study.cases);
    }
    Ok(file.write())
}

#[wasm_bindgen(js_name = assignmentOf)]
pub fn assignment_of(
    #[wasm_bindgen(unchecked_param_type = "StudyBlobs")] mut study: Received,
) -> Outcome<Assignment> {
    answer(&Assignment::of(&study.study()?)?)
}

#[wasm_bindgen(js_name = readingOrder)]
pub fn reading_order(assignment: Ts<Assignment>, rater: Ts<Rater>) -> Result<Vec<usize>, JsError> {
    Ok(assignment.to_rust()?.order(&rater.to_rust()?))
}

#[wasm_bindgen(js_name = importReadings)]
pub fn import_readings(
    #[wasm_bindgen(unchecked_param_type = "StudyBlobs")] mut study: Received,
    name: &str,
    file: Ts<ReadingFile>,
) -> Outcome<Merge> {
    let mut study = study.study()?;
    let imported = study.import(name, file.to_rust()?)?;
    answer(&Merge { study: to_json(&study)?, imported })
}

#[wasm_bindgen(js_name = startingWork)]
pub fn starting_work(
    protocol: Ts<Protocol>,
    scan: Ts<ScanSummary>,
    modality: Option<Ts<Modality>>,
    earlier: Option<Ts<Reading>>,
) -> Outcome<Autosave> {
    let modality = modality.as_ref().map(Ts::to_rust).transpose()?;
    let earlier = earlier.as_ref().map(Ts::to_rust).transpose()?;
    answer(&protocol.to_rust()?.starting_work(&scan.to_rust()?, modality, earlier.as_ref()))
}

#[wasm_bindgen(js_name = paintingOf)]
pub fn painting_of(work_file: &str) -> Outcome<Painting> {
    answer(&Painting::of_work(work_file)?)
}
