//! How what grows with a cohort crosses to JavaScript. As objects it would swell each worker's heap
//! to many times its size, so it crosses as the bytes of its JSON, with the results in parcels.

use js_sys::{Array, Map, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use trephine_cohort::{Case, CaseResult, Parcel, Study};
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

/// A job that needs one case reads the whole of its parcel.
const CASES_IN_PARCEL: usize = 12;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export type Json<T> = Uint8Array & { readonly holds: T };
/** The study's JSON, then any of its parcels. */
export interface StudyBlobs { blobs: [Blob, ...Blob[]] }
export interface ParcelBlobs { blobs: Blob[] }";

pub type Json = Vec<u8>;

/// The contents of an argument's blobs, which the worker streams in before it starts the job.
#[wasm_bindgen]
#[derive(Default)]
pub struct Received(Vec<Vec<u8>>);

#[wasm_bindgen]
impl Received {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(&mut self, bytes: Vec<u8>) {
        self.0.push(bytes);
    }
}

impl Received {
    /// Of `StudyBlobs`. What is left are the parcels.
    pub fn study(&mut self) -> Result<Study, JsError> {
        from_json(self.0.remove(0))
    }

    pub fn whole_study(mut self) -> Result<Study, JsError> {
        let mut study = self.study()?;
        self.unpack(&mut study.cases);
        Ok(study)
    }

    /// Gives the places of the cases whose parcels are lost.
    pub fn unpack(self, cases: &mut [Case]) -> Vec<usize> {
        Parcel::unpack(cases, self.0)
    }

    /// For a job that may be stopped and run again, to wait for a decoder.
    pub fn unpack_copies(&self, cases: &mut [Case]) {
        Parcel::unpack(cases, &self.0);
    }
}

/// New parcels by their `id`.
#[derive(Serialize, Tsify)]
pub struct Parcels(
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Map<string, Blob>")]
    Map,
);

pub fn from_json<T: DeserializeOwned>(json: Json) -> Result<T, JsError> {
    Ok(serde_json::from_slice(&json)?)
}

pub fn to_json(value: &impl Serialize) -> Result<Json, JsError> {
    Ok(serde_json::to_vec(value)?)
}

pub fn pack<'a>(results: impl Iterator<Item = &'a mut CaseResult>) -> Result<Parcels, JsError> {
    let parcels = Map::new();
    for group in Vec::from_iter(results).chunks_mut(CASES_IN_PARCEL) {
        let Some((id, bytes)) = Parcel::pack(group.iter_mut().map(|own| &mut **own)) else {
            continue;
        };
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&*bytes)))
            .map_err(|_| JsError::new("The browser has no room for the features."))?;
        parcels.set(&id.into(), &blob);
    }
    Ok(Parcels(parcels))
}
