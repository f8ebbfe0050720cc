use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Writes to `path`, or to standard output without one. A failed write leaves an older file whole.
pub fn write(path: Option<&Path>, bytes: &[u8]) -> Result<()> {
    write_pieces(path, [bytes])
}

pub fn write_pieces(
    path: Option<&Path>,
    pieces: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> Result<()> {
    let fill = |file: &mut dyn Write| {
        let mut file = BufWriter::new(file);
        pieces.into_iter().try_for_each(|piece| file.write_all(piece.as_ref()))?;
        file.flush()
    };
    let Some(path) = path else { return Ok(fill(&mut io::stdout())?) };
    let replace = || {
        // A device or a pipe is written to, never replaced.
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return fill(&mut File::create(path)?);
        }
        let create = |draft: &Path| File::create_new(draft);
        let mut draft = tempfile::Builder::new().make_in(path.with_file_name("."), create)?;
        fill(&mut draft)?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    replace().with_context(|| format!("{} cannot be written", path.display()))
}

/// Whether the file's name ends in `.` and `extension`, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(&format!(".{extension}"))
}
