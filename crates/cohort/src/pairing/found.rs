//! The scans and masks among a cohort's files.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use trephine_formats::{CandidateKind, Files, survey};
use trephine_volume::Modality;
use tsify::Tsify;

use super::split_path;
use crate::Source;

#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Listed {
    pub path: String,
    pub bytes: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Scan,
    Mask,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct Found {
    /// The path that it goes by: its file's, or its folder's for a DICOM series.
    pub name: String,
    pub source: Source,
    /// What its header says.
    pub role: Option<Role>,
    pub modality: Option<Modality>,
    pub bytes: f64,
}

/// What the names alone tell, by places in the list. Opening a file is slow in a browser, so few
/// are opened.
#[derive(Debug, Default, Serialize, Tsify)]
pub struct Triage {
    /// The files that are each a scan or a mask.
    pub whole: Vec<usize>,
    /// Groups of files whose headers must be read.
    pub surveys: Vec<Vec<usize>>,
    pub tables: Vec<usize>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct FolderSurvey {
    pub found: Vec<Found>,
    pub problems: Vec<String>,
}

impl From<Listed> for Found {
    fn from(Listed { path, bytes }: Listed) -> Self {
        Self { source: Source::file(&path), name: path, role: None, modality: None, bytes }
    }
}

impl Triage {
    pub fn of(paths: &[String]) -> Self {
        const WHOLE: [&str; 4] = [".nii", ".nii.gz", ".nrrd", ".mha"];
        const TABLES: [&str; 3] = [".csv", ".tsv", ".xlsx"];
        const OTHERS: [&str; 9] =
            [".json", ".txt", ".md", ".pdf", ".xml", ".html", ".png", ".jpg", ".db"];
        let (mut triage, mut groups) = (Self::default(), BTreeMap::<&str, Vec<usize>>::new());
        for (place, path) in paths.iter().enumerate() {
            let (folder, name) = split_path(path);
            let name = name.to_lowercase();
            let is = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
            if name.starts_with(['.', '~']) || is(&OTHERS) {
                continue;
            } else if is(&WHOLE) {
                triage.whole.push(place);
            } else if is(&TABLES) {
                triage.tables.push(place);
            } else {
                groups.entry(if is(&[".zip"]) { path } else { folder }).or_default().push(place);
            }
        }
        Self { surveys: groups.into_values().collect(), ..triage }
    }
}

impl FolderSurvey {
    /// Reads the headers of one of [`Triage::surveys`].
    pub fn of(files: &Files) -> Self {
        let survey = survey(files, &|_| {});
        let sizes: HashMap<&str, u64> =
            files.iter().map(|file| (file.path(), file.size())).collect();
        let found = survey.candidates.into_iter().map(|candidate| {
            let folder = split_path(&candidate.key.path).0.trim_end_matches('/');
            let is_series = candidate.kind == CandidateKind::Scan && !folder.is_empty();
            // Hundreds of slices are named by their folder, which keeps the study small.
            let folders: BTreeSet<&str> =
                candidate.paths.iter().map(|path| split_path(path).0).collect();
            let paths = match candidate.paths.len() > 2 {
                true => folders.into_iter().map(String::from).collect(),
                false => candidate.paths.clone(),
            };
            Found {
                name: if is_series { folder } else { &candidate.key.path }.to_owned(),
                role: match candidate.kind {
                    CandidateKind::Scan => Some(Role::Scan),
                    CandidateKind::Mask => Some(Role::Mask),
                    CandidateKind::ScanOrMask => None,
                },
                modality: candidate.modality,
                bytes: candidate.paths.iter().filter_map(|path| sizes.get(&**path)).sum::<u64>()
                    as f64,
                source: Source { paths, key: Some(candidate.key), example: None },
            }
        });
        Self { found: found.collect(), problems: survey.problems }
    }
}
