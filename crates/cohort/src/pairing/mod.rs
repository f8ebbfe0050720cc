//! From a list of files to cases: by their names, or by a table.

mod found;
mod layout;
mod names;
mod table;

pub use found::{FolderSurvey, Found, Listed, Role, Triage};
pub use layout::pair;
pub use table::{Columns, pairing_table};

use crate::Case;

#[derive(Debug, Default)]
pub struct Pairing {
    pub cases: Vec<Case>,
    /// Masks for which no one scan was found.
    pub unpaired: Vec<Found>,
}

/// The folder of `path` with its closing `/`, and the name after it.
fn split_path(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// The name of a file without its extensions, such as `.seg.nrrd` or `.nii.gz`.
fn stem(name: &str) -> &str {
    const EXTENSIONS: [&str; 12] =
        ["gz", "nii", "hdr", "img", "nrrd", "nhdr", "mha", "mhd", "raw", "zraw", "dcm", "zip"];
    match name.rsplit_once('.') {
        Some((rest, end)) if EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(end)) => {
            stem(rest)
        }
        _ => name,
    }
}
