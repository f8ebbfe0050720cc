//! The jobs that read a case's files.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use trephine_cohort::{
    Case, CaseResult, Checked, Design, LoadedCase, Measurer, Picture, PictureOf, Protocol,
    ScanInfo, Source, StudyError, load_scan,
};
use trephine_formats::{InputFile, MemoryFile};
use trephine_volume::{Fingerprint, Mask};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::transport::{Json, Parcels, Received, from_json, pack};
use crate::boundary::{Outcome, answer};
use crate::files::{UserFile, inputs};
use crate::scans::DecodedScan;

/// Each read of a file costs about as much as copying this much, so a smaller file is read once.
const SMALL_BYTES: u64 = 1 << 20;

#[derive(Deserialize, Tsify)]
pub struct Cases(Vec<Case>);

#[derive(Serialize, Tsify)]
pub struct Checks(Vec<Checked>);

#[derive(Serialize, Tsify)]
pub struct Measurements {
    results: Vec<(Option<ScanInfo>, CaseResult)>,
    parcels: Parcels,
}

#[derive(Serialize, Tsify)]
pub struct OpenedCase {
    scan: DecodedScan,
    /// Each mask with its name.
    #[tsify(type = "[string, unknown][]")]
    masks: Vec<(String, Mask)>,
}

fn opener(files: &[UserFile]) -> impl Fn(&Source) -> Result<Vec<Arc<dyn InputFile>>, StudyError> {
    let files = inputs(files);
    move |source| {
        let own: Vec<_> = files.iter().filter(|file| source.covers(file.path())).cloned().collect();
        match &own[..] {
            [] => Err(StudyError::in_file(
                source.name(),
                "it was not dropped, or has since been moved or removed",
            )),
            [file] if file.size() <= SMALL_BYTES => {
                let mut bytes = vec![0; file.size() as usize];
                file.read_at(0, &mut bytes)
                    .map_err(|error| StudyError::in_file(file.path(), error))?;
                Ok(vec![Arc::new(MemoryFile::new(file.path(), bytes))])
            }
            _ => Ok(own),
        }
    }
}

#[wasm_bindgen(js_name = checkCases)]
pub fn check_cases(design: Ts<Design>, cases: Ts<Cases>, files: Vec<UserFile>) -> Outcome<Checks> {
    let (design, open) = (design.to_rust()?, opener(&files));
    answer(&Checks(
        cases
            .to_rust()?
            .0
            .iter()
            .map(|case| trephine_cohort::check(case, &design, &open))
            .collect(),
    ))
}

#[wasm_bindgen(js_name = measureCases)]
pub fn measure_cases(
    #[wasm_bindgen(unchecked_param_type = "Json<Design>")] design: Json,
    segments: Vec<String>,
    cases: Ts<Cases>,
    files: Vec<UserFile>,
    #[wasm_bindgen(unchecked_param_type = "ParcelBlobs")] parcels: &Received,
) -> Outcome<Measurements> {
    let (measurer, open) = (Measurer::new(&from_json(design)?, &segments)?, opener(&files));
    let Cases(mut cases) = cases.to_rust()?;
    parcels.unpack_copies(&mut cases);
    let mut results: Vec<_> = cases.iter().map(|case| measurer.measure(case, &open)).collect();
    let parcels = pack(results.iter_mut().map(|(_, result)| result))?;
    answer(&Measurements { results, parcels })
}

fn with_consensus(
    design: &Design,
    protocol: &Protocol,
    case: Ts<Case>,
    files: &[UserFile],
) -> Result<LoadedCase, JsError> {
    let mut loaded =
        LoadedCase::read(&case.to_rust()?, design, &protocol.segments, &opener(files))?;
    loaded.add_consensus(design);
    Ok(loaded)
}

#[wasm_bindgen]
pub fn picture(
    design: Ts<Design>,
    protocol: Ts<Protocol>,
    case: Ts<Case>,
    files: Vec<UserFile>,
    wanted: Ts<PictureOf>,
) -> Outcome<Picture> {
    let (design, protocol) = (design.to_rust()?, protocol.to_rust()?);
    let loaded = with_consensus(&design, &protocol, case, &files)?;
    answer(&Picture::of(&loaded, &wanted.to_rust()?, &design, protocol.window)?)
}

#[wasm_bindgen(js_name = openCase)]
pub fn open_case(
    design: Ts<Design>,
    protocol: Ts<Protocol>,
    case: Ts<Case>,
    files: Vec<UserFile>,
) -> Outcome<OpenedCase> {
    let design = design.to_rust()?;
    let mut loaded = with_consensus(&design, &protocol.to_rust()?, case, &files)?;
    loaded.outlines.sort_by_key(|own| design.reference.as_ref() != Some(&own.rater));
    let has_several = loaded.segments().len() > 1;
    let masks = loaded.outlines.into_iter().map(|own| match has_several {
        true => (format!("{}: {}", own.rater, own.segment), own.mask),
        false => (own.rater.to_string(), own.mask),
    });
    answer(&OpenedCase { masks: masks.collect(), scan: loaded.scan.into() })
}

#[wasm_bindgen(js_name = openSource)]
pub fn open_source(source: Ts<Source>, files: Vec<UserFile>) -> Outcome<DecodedScan> {
    answer(&load_scan(&source.to_rust()?, &opener(&files))?.into())
}

#[wasm_bindgen(js_name = fingerprintOfSource)]
pub fn fingerprint_of_source(source: Ts<Source>, files: Vec<UserFile>) -> Outcome<Fingerprint> {
    answer(&load_scan(&source.to_rust()?, &opener(&files))?.summary.fingerprint)
}
