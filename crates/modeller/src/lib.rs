//! The Model screen's wasm module, which its workers load on first use. Each exported function is
//! one job and keeps nothing. A dataset and a job's result travel as bytes that the page only
//! passes on.

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use trephine_learn::explore::{Associations, CaseMap, Correlations, HeatMap};
use trephine_learn::{
    Analysis, Choice, Data, Dataset, JobResult, Method, ModelInfo, NewCase, Overview, Request,
    Results, SavedModel, Score, Selector, Summary, Thresholds,
};
use trephine_tables::{Table, read_table};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

/// The message of an error is shown to the user as it is.
type Answer<T> = Result<Ts<T>, JsError>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share: f64);
}

#[derive(Deserialize, Tsify)]
pub struct Source {
    name: String,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Blob")]
    blob: Blob,
    is_external: bool,
}

impl Source {
    fn read(&self) -> Result<Table, JsError> {
        let buffer =
            FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(&self.blob));
        let buffer = buffer.map_err(|_| JsError::new(&format!("{} cannot be read.", self.name)))?;
        Ok(read_table(&self.name, &Uint8Array::new(&buffer).to_vec())?)
    }
}

#[derive(Serialize, Tsify)]
pub struct Defaults {
    request: Request,
    robust: Thresholds,
    selectors: Vec<(Selector, &'static str)>,
}

#[derive(Default, Serialize, Tsify)]
pub struct Prepared {
    overview: Option<Overview>,
    /// Why the choice gives no dataset.
    problem: Option<String>,
    summary: Option<Summary>,
    /// The methods for this outcome; the first is the default.
    methods: Vec<(Method, String)>,
    #[tsify(type = "Uint8Array | undefined")]
    dataset: Option<ByteBuf>,
}

#[wasm_bindgen]
pub fn defaults() -> Answer<Defaults> {
    let selectors = Selector::ALL.map(|selector| (selector, selector.name())).into();
    Ok(Defaults { request: Request::default(), robust: Thresholds::default(), selectors }
        .into_ts()?)
}

/// Without an outcome it gives the overview alone.
#[wasm_bindgen]
pub fn prepare(sources: Vec<Ts<Source>>, choice: Ts<Choice>) -> Answer<Prepared> {
    let mut sides = [Vec::new(), Vec::new()];
    for source in sources {
        let source = source.to_rust()?;
        sides[usize::from(source.is_external)].push(source.read()?);
    }
    let ([tables, external], choice) = (sides, choice.to_rust()?);
    let data = Data::new(tables, external)?;
    let mut prepared = Prepared { overview: Some(data.overview()), ..Prepared::default() };
    let found = (!choice.outcome.is_empty()).then(|| data.dataset(&choice));
    drop(data);
    match found {
        Some(Ok((dataset, summary))) => {
            let kind = summary.outcome.kind;
            prepared.methods = Method::all_for(kind).iter().map(|&m| (m, m.name(kind))).collect();
            prepared.dataset = Some(postcard::to_vec(&dataset)?.into());
            prepared.summary = Some(summary);
        }
        Some(Err(error)) => prepared.problem = Some(error.to_string()),
        None => {}
    }
    Ok(prepared.into_ts()?)
}

fn unpack(dataset: Vec<u8>) -> Result<Dataset, JsError> {
    Ok(postcard::from_bytes(&dataset)?)
}

fn gather(analysis: &Analysis, jobs: &[Uint8Array]) -> Result<Results, JsError> {
    let jobs = jobs.iter().map(|bytes| postcard::from_bytes(&bytes.to_vec()));
    Ok(analysis.finish(&jobs.collect::<Result<Vec<JobResult>, _>>()?)?)
}

#[wasm_bindgen(js_name = countJobs)]
pub fn count_jobs(dataset: Vec<u8>, request: Ts<Request>) -> Result<usize, JsError> {
    Ok(Analysis::new(&unpack(dataset)?, &request.to_rust()?)?.job_count())
}

#[wasm_bindgen(js_name = runJob)]
pub fn run_job(dataset: Vec<u8>, request: Ts<Request>, job: usize) -> Result<Vec<u8>, JsError> {
    let result = Analysis::new(&unpack(dataset)?, &request.to_rust()?)?.run(job, &report_progress);
    Ok(postcard::to_vec(&result)?)
}

#[wasm_bindgen]
pub fn finish(dataset: Vec<u8>, request: Ts<Request>, jobs: Vec<Uint8Array>) -> Answer<Results> {
    Ok(gather(&Analysis::new(&unpack(dataset)?, &request.to_rust()?)?, &jobs)?.into_ts()?)
}

/// `feature_settings` is JSON, for a table that does not name its own.
#[wasm_bindgen(js_name = writeModel)]
pub fn write_model(
    dataset: Vec<u8>,
    request: Ts<Request>,
    jobs: Vec<Uint8Array>,
    method: Ts<Method>,
    feature_settings: Option<String>,
) -> Result<String, JsError> {
    let dataset = unpack(dataset)?;
    let analysis = Analysis::new(&dataset, &request.to_rust()?)?;
    let mut saved = SavedModel::fit(&analysis, &gather(&analysis, &jobs)?, method.to_rust()?)?;
    if let Some(json) = feature_settings {
        saved = saved.with_feature_settings(serde_json::from_str(&json)?);
    }
    Ok(saved.to_file())
}

#[wasm_bindgen(js_name = describeModel)]
pub fn describe_model(name: &str, text: &str) -> Answer<ModelInfo> {
    Ok(SavedModel::from_file(name, text)?.info().into_ts()?)
}

#[wasm_bindgen]
pub fn score(name: &str, text: &str, new_case: Ts<NewCase>) -> Answer<Score> {
    Ok(SavedModel::from_file(name, text)?.score(&new_case.to_rust()?)?.into_ts()?)
}

#[wasm_bindgen]
pub fn associations(dataset: Vec<u8>) -> Answer<Associations> {
    Ok(unpack(dataset)?.associations().into_ts()?)
}

#[wasm_bindgen]
pub fn correlations(dataset: Vec<u8>, threshold: f64) -> Answer<Correlations> {
    Ok(unpack(dataset)?.correlations(threshold)?.into_ts()?)
}

#[wasm_bindgen(js_name = heatMap)]
pub fn heat_map(dataset: Vec<u8>) -> Answer<HeatMap> {
    Ok(unpack(dataset)?.heat_map()?.into_ts()?)
}

#[wasm_bindgen(js_name = caseMap)]
pub fn case_map(dataset: Vec<u8>, clusters: usize) -> Answer<CaseMap> {
    Ok(unpack(dataset)?.case_map(clusters)?.into_ts()?)
}

/// For the pool to start further workers from, with the code that has been optimised so far.
#[wasm_bindgen(unchecked_return_type = "WebAssembly.Module")]
pub fn compiled() -> JsValue {
    wasm_bindgen::module()
}
