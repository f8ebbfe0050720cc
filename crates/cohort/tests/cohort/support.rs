use std::path::Path;
use std::sync::{Arc, OnceLock};

use trephine_cohort::*;
use trephine_formats::{InputFile, MemoryFile};
use trephine_tables::{Table, read_table};

pub fn no_files(source: &Source) -> Result<Vec<Arc<dyn InputFile>>, StudyError> {
    Err(StudyError::in_file(source.name(), "it is missing"))
}

pub fn from_disk(source: &Source) -> Result<Vec<Arc<dyn InputFile>>, StudyError> {
    let bytes = std::fs::read(Path::new(source.name())).unwrap();
    Ok(vec![Arc::new(MemoryFile::new(source.name(), bytes))])
}

pub fn measure(study: &mut Study, open: Open) {
    let measurer = Measurer::new(&study.settled_design(), &study.protocol.segments).unwrap();
    for case in &mut study.cases {
        let (scan, result) = measurer.measure(case, open);
        (case.scan, case.result) = (scan, Some(result));
    }
}

/// The first five cases of the example study, measured.
pub fn example() -> Study {
    static STUDY: OnceLock<Study> = OnceLock::new();
    let make = || {
        let cases = (1..=5).map(|seed| example_case(seed).unwrap()).collect();
        let mut study = Study { cases, ..example_study() };
        measure(&mut study, &no_files);
        study
    };
    STUDY.get_or_init(make).clone()
}

pub fn by_names(files: &[(&str, f64)]) -> Pairing {
    let paths: Vec<String> = files.iter().map(|&(path, _)| path.into()).collect();
    let found = |at: usize| Listed { path: paths[at].clone(), bytes: files[at].1 }.into();
    pair(Triage::of(&paths).whole.into_iter().map(found).collect())
}

pub fn csv(text: &str) -> Table {
    read_table("table.csv", text.as_bytes()).unwrap()
}

pub fn table<'a>(analysis: &'a Analysis, title: &str) -> &'a ReportTable {
    let mut blocks = analysis.sections.iter().flat_map(|section| &section.blocks);
    let found = blocks.find_map(|block| match block {
        Block::Table { table } if table.title == title => Some(table),
        _ => None,
    });
    found.unwrap_or_else(|| panic!("no table “{title}”"))
}

/// The number in the row that starts with `row`.
pub fn number(table: &ReportTable, row: &str, column: &str) -> f64 {
    let row = table.rows().into_iter().find(|own| own[0] == Some(Cell::Text(row.into()))).unwrap();
    match row[table.columns.iter().position(|own| own.label == column).unwrap()] {
        Some(Cell::Number(number)) => number,
        _ => f64::NAN,
    }
}
