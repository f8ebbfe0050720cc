use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use trephine_cohort::{Batch as Table, Design, Measurer, Simulation};

use crate::cohort::{self, Disk};
use crate::method::{Method, plan};
use crate::{input, output};

/// Compute features for each row of a table of images and masks
#[derive(clap::Args)]
pub struct Batch {
    /// A table with the columns Image and Mask, and optionally Label; other columns are carried through
    cases: PathBuf,

    #[command(flatten)]
    method: Method,

    /// Add a row for each of the six simulated readers
    #[arg(long)]
    simulated_readers: bool,

    /// Only the Ith of N equal runs of the images, for spreading a cohort over machines
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<[u16; 2]>,

    /// Write here and not to standard output. A run that is interrupted resumes from OUT.partial
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

impl Batch {
    pub fn run(self) -> Result<()> {
        let (recipe, mut table) = (self.method.recipe()?, Table::new(input::table(&self.cases)?)?);
        let disk = Disk(self.cases.parent().unwrap_or(Path::new("")));
        let modality = self.method.modality.or_else(|| disk.stated_modality(&table.cases));
        plan(&recipe, modality)?;
        if let Some([number, count]) = self.shard {
            table.keep_shard(usize::from(number) - 1, count.into());
        }
        let simulation = self.simulated_readers.then(Simulation::default);
        let design = Design { modality, simulation, ..recipe.into() };
        let measurer = Measurer::new(&design, &[])?.without_overlaps();

        // A device or a pipe has no folder to keep a journal in.
        let is_stream =
            |path: &Path| path.metadata().is_ok_and(|own| !own.is_file() && !own.is_dir());
        let output = self.output.as_deref().filter(|path| !is_stream(path) && !path.is_symlink());
        let journal = output.map(|path| path.with_added_extension("partial"));
        cohort::measure(&mut table.cases, &measurer, &disk, journal.as_deref())?;
        output::write_pieces(self.output.as_deref(), table.write(&measurer))?;
        journal.map(std::fs::remove_file).transpose()?;

        let failures = table.failures();
        failures.iter().for_each(|(row, reason)| eprintln!("row {row}: {reason}"));
        match failures.len() {
            0 => Ok(()),
            count => bail!(
                "{count} of the rows failed. They are in the output, with the reason under “error”."
            ),
        }
    }
}

fn shard(text: &str) -> Result<[u16; 2], &'static str> {
    match text.split('/').map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(number @ 1..), Ok(count)] if number <= count => Ok([number, count]),
        _ => Err("give a shard's number from 1 and the count of shards, such as 3/8"),
    }
}
