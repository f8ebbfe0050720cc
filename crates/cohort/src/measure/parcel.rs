//! The rows and overlaps of a few cases, as bytes. They are most of a study, and only extraction,
//! analysis and saving need them, so the page keeps them apart.
//!
//! The page stores these bytes, and postcard names no fields: a change to [`Row`] or to
//! [`PairOverlap`] makes a new version of the stored study.

use std::collections::BTreeMap;
use std::mem::take;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{CaseResult, PairOverlap, Row};
use crate::Case;
use crate::packed::hash;

type Contents = Vec<(Vec<Row>, Vec<PairOverlap>)>;

/// What stays in a result while its rows and overlaps are away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Parcel {
    /// The hash of the parcel's bytes.
    pub id: String,
    /// Which of the parcel's cases this is.
    #[serde(default)]
    pub place: usize,
    pub has_values: bool,
}

impl Parcel {
    /// Moves the results' rows and overlaps, if they have any, into one parcel. Gives its `id` and
    /// its bytes.
    pub fn pack<'a>(
        results: impl IntoIterator<Item = &'a mut CaseResult>,
    ) -> Option<(String, Vec<u8>)> {
        let mut results = Vec::from_iter(results.into_iter().filter(|own| !own.rows.is_empty()));
        results.first()?;
        let contents: Contents =
            results.iter_mut().map(|own| (take(&mut own.rows), take(&mut own.overlaps))).collect();
        let bytes = postcard::to_vec(&contents).expect("plain data");
        let id = hash(&bytes);
        for (place, (result, (rows, _))) in results.into_iter().zip(&contents).enumerate() {
            let has_values = rows.iter().any(Row::has_values);
            result.parcel = Some(Self { id: id.clone(), place, has_values });
        }
        Some((id, bytes))
    }

    /// Puts the rows and overlaps back. A case whose parcel is missing or damaged loses its result,
    /// and so is extracted again. Gives the places of those cases.
    pub fn unpack(
        cases: &mut [Case],
        parcels: impl IntoIterator<Item = impl AsRef<[u8]>>,
    ) -> Vec<usize> {
        let mut by_parcel = BTreeMap::<String, Vec<_>>::new();
        for result in cases.iter_mut().filter_map(|case| case.result.as_mut()) {
            if let Some(Self { id, place, .. }) = result.parcel.clone() {
                by_parcel.entry(id).or_default().push((place, result));
            }
        }
        for bytes in parcels {
            let contents: Contents = postcard::from_bytes(bytes.as_ref()).unwrap_or_default();
            for (place, result) in by_parcel.remove(&hash(bytes.as_ref())).unwrap_or_default() {
                if let Some(own) = contents.get(place).cloned() {
                    ((result.rows, result.overlaps), result.parcel) = (own, None);
                }
            }
        }
        let lost = cases.iter_mut().enumerate().filter_map(|(place, case)| {
            case.result.take_if(|result| result.parcel.is_some()).map(|_| place)
        });
        lost.collect()
    }
}

impl CaseResult {
    pub fn has_values(&self) -> bool {
        self.parcel.as_ref().is_some_and(|parcel| parcel.has_values)
            || self.rows.iter().any(Row::has_values)
    }
}
