use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use trephine_cohort::{
    Analyst, Block, Case, Cell, Consensus, FolderSurvey, Listed, Measurer, Rater, ReportTable,
    Simulation, Study as Cohort, Triage, pair,
};
use trephine_stats::IccForm;

use crate::cohort::{self, Disk};
use crate::method::{Method, plan};
use crate::{input, output};

/// Pair the scans and masks in a folder, and print the Study screen's tables as Markdown
#[derive(clap::Args)]
pub struct Study {
    folder: PathBuf,

    #[command(flatten)]
    method: Method,

    /// A reader's name, or a consensus of the readers: majority, staple or vote:N
    #[arg(long, value_name = "WHO")]
    reference: Option<String>,

    /// Whose masks to hold against the reference, named in the same way
    #[arg(long, value_name = "WHO")]
    biopsy: Option<String>,

    /// Add the six simulated readers of the biopsy, or without one of every reader
    #[arg(long)]
    simulated_readers: bool,

    /// 1, A1, C1, k, Ak or Ck
    #[arg(long, default_value = "A1")]
    form: IccForm,
}

impl Study {
    pub fn run(self) -> Result<()> {
        let (mut study, disk) = (Cohort::new(String::new()), Disk(Path::new("")));
        study.add_cases(paired(&self.folder)?);
        let mut named =
            |who: &Option<String>| who.as_deref().map(|who| rater(&mut study, who)).transpose();
        let (reference, biopsy) = (named(&self.reference)?, named(&self.biopsy)?);
        let design = &mut study.design;
        design.recipe = self.method.recipe()?;
        design.modality = self.method.modality.or_else(|| disk.stated_modality(&study.cases));
        plan(&design.recipe, design.modality)?;
        design.reference = reference.or(design.reference.take());
        design.simulation = self
            .simulated_readers
            .then(|| Simulation { of: biopsy.clone(), ..Simulation::default() });
        (study.choices.biopsy, study.choices.form) = (biopsy, self.form);

        let measurer = Measurer::new(design, &study.protocol.segments)?;
        cohort::measure(&mut study.cases, &measurer, &disk, None)?;
        // With no modality stated, the analysis must not take one from what the values suggest.
        study.cases.iter_mut().for_each(|case| case.scan = None);
        let mut text = String::new();
        for section in Analyst::new(&study)?.analysis().sections {
            text += &format!("## {}\n\n", section.title);
            text.extend(section.blocks.iter().filter_map(markdown).map(|block| block + "\n\n"));
        }
        output::write(None, text.as_bytes())
    }
}

fn paired(folder: &Path) -> Result<Vec<Case>> {
    let files = input::files(folder)?;
    let paths: Vec<String> = files.iter().map(|file| file.path().into()).collect();
    let Triage { whole, surveys, .. } = Triage::of(&paths);
    let listed = |at: usize| Listed { path: paths[at].clone(), bytes: files[at].size() as f64 };
    let mut found: Vec<_> = whole.into_iter().map(|at| listed(at).into()).collect();
    for group in surveys {
        let surveyed = FolderSurvey::of(
            &group.into_iter().map(|place| files[place].clone()).collect::<Vec<_>>(),
        );
        found.extend(surveyed.found);
    }
    let pairing = pair(found);
    pairing
        .unpaired
        .iter()
        .for_each(|mask| eprintln!("note: No scan was found for {}.", mask.name));
    if pairing.cases.iter().all(|case| case.readings.is_empty()) {
        bail!("{}: no scan with a mask was found in it.", folder.display());
    }
    Ok(pairing.cases)
}

fn rater(study: &mut Cohort, who: &str) -> Result<Rater> {
    let raters = study.raters();
    if let Some(rater) = raters.iter().find(|rater| rater.to_string() == who) {
        return Ok(rater.clone());
    }
    let Ok(consensus) = who.parse::<Consensus>() else {
        let names = raters.iter().map(Rater::to_string).collect::<Vec<_>>().join("; ");
        bail!("“{who}” is not majority, staple, vote:N or one of the readers ({names}).");
    };
    if !study.design.consensus.contains(&consensus) {
        study.design.consensus.push(consensus);
    }
    Ok(consensus.rater())
}

fn markdown(block: &Block) -> Option<String> {
    match block {
        Block::Text { text } | Block::Caution { text } => Some(escaped(text)),
        Block::Headlines { items } => Some(
            items
                .iter()
                .map(|(value, label)| format!("- {value} {}", escaped(label)))
                .collect::<Vec<_>>()
                .join("\n"),
        ),
        Block::Table { table } => Some(markdown_table(table)),
        Block::Figure { .. } | Block::Pictures { .. } => None,
    }
}

fn markdown_table(table: &ReportTable) -> String {
    let line = |cells: Vec<String>| format!("\n| {} |", cells.join(" | "));
    let mut text = format!("**{}.** {}\n", escaped(&table.title), escaped(&table.caption));
    text += &line(table.columns.iter().map(|heading| escaped(&heading.label)).collect());
    text += &line(vec!["---".into(); table.columns.len()]);
    for row in table.rows().iter().take(table.printed.unwrap_or(usize::MAX)) {
        let cells =
            row.iter().zip(&table.columns).map(|(cell, heading)| match (cell, heading.decimals) {
                (None, _) => String::new(),
                (Some(Cell::Text(text)), _) => escaped(text),
                (Some(Cell::Number(number)), Some(decimals)) => format!("{number:.decimals$}"),
                (Some(Cell::Number(number)), None) if number.fract() == 0.0 => number.to_string(),
                (Some(Cell::Number(number)), None) => format!("{number:.2e}"),
            });
        text += &line(cells.collect());
    }
    text
}

/// Names of cases and readers stay text where the Markdown is rendered.
fn escaped(text: &str) -> String {
    let escape = |c: char| {
        ("\\|<[*`".contains(c).then_some('\\').into_iter()).chain([if c.is_control() {
            ' '
        } else {
            c
        }])
    };
    text.chars().flat_map(escape).collect()
}
