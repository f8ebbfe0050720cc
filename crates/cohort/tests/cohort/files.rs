use proptest::prelude::*;
use trephine_cohort::*;
use trephine_editor::Document;
use trephine_segment::{Overlap, SurfaceDistance};

use crate::support::{example, no_files};

const STUDY: &str = include_str!("study-v1.json");
const READING: &str = include_str!("reading-v1.json");
const MERGED: &str = include_str!("merged-study-v1.json");
const PARCEL: &[u8] = include_bytes!("parcel-v1.bin");

fn merged() -> Study {
    let Ok(StudyFile::Merged(study)) = StudyFile::read("merged", MERGED) else {
        panic!("a merged study")
    };
    *study
}

fn reading() -> ReadingFile {
    let Ok(StudyFile::Reading(file)) = StudyFile::read("reading", READING) else {
        panic!("a reading file")
    };
    file
}

#[test]
fn the_kept_files_still_fit_together() {
    let mut study = merged();
    let assignment = Box::new(Assignment::of(&study).unwrap());
    assert_eq!(StudyFile::read("study", STUDY).unwrap(), StudyFile::Study(assignment));
    assert_eq!(study.cases[0].result.as_ref().unwrap().rows[0].value(0), 1.5);
    assert_eq!(
        study.import("reading", reading()).unwrap(),
        Imported { added: 2, ..Imported::default() }
    );
    let Marks::Drawn { segments, .. } = &study.cases[0].readings[1].marks else {
        panic!("a painted case")
    };
    assert_eq!(segments[0].runs.0, [5, 2, 9, 3]);
}

#[test]
fn the_kept_parcel_of_a_browsers_storage_is_still_written_and_read() {
    let mut study = merged();
    let result = study.cases[0].result.as_mut().unwrap();
    let row = &mut result.rows[0];
    (row.variant, row.notes) = (Some((Sweep::Spacing, "2 mm".into())), vec!["A note".into()]);
    result.overlaps.push(PairOverlap {
        segment: row.segment.clone(),
        rater: row.rater.clone(),
        offset_mm: -0.5,
        against: Rater { round: 2, ..row.rater.clone() },
        overlap: Overlap { jaccard: 0.6, dice: 0.75 },
        distance: Some(SurfaceDistance { hausdorff95_mm: 3.0, mean_mm: 1.25 }),
    });
    let whole = study.clone();
    assert_eq!(Parcel::pack(&mut study.cases[0].result).unwrap().1, PARCEL);
    assert!(Parcel::unpack(&mut study.cases, [PARCEL]).is_empty());
    assert_eq!(study, whole);
}

#[test]
fn a_merged_study_reopens_with_its_results() {
    let file = StudyFile::Merged(Box::new(example()));
    let Ok(StudyFile::Merged(study)) = StudyFile::read("own", &file.write()) else {
        panic!("a merged study")
    };
    assert!(Status::of(&study).pending.is_empty());
    assert!(StudyFile::Merged(study) == file);
}

#[test]
fn importing_twice_changes_nothing_and_a_conflict_overwrites_nothing() {
    let mut study = merged();
    study.import("first", reading()).unwrap();
    let before = study.clone();
    assert_eq!(study.import("again", reading()).unwrap().unchanged, 2);
    assert_eq!(study, before);

    let mut changed = reading();
    changed.entries[0].reading.rater.reader.make_ascii_uppercase();
    changed.entries[0].reading.marks = Marks::Skipped { reason: "Second thoughts".into() };
    assert_eq!(
        study.import("other", changed.clone()).unwrap(),
        Imported { added: 0, unchanged: 1, conflicts: 1 }
    );
    assert_eq!(study.cases[0].readings, before.cases[0].readings);
    assert_eq!(study.import("other", changed).unwrap().unchanged, 2);
    assert_eq!(study.cases[0].rivals.len(), 1);
}

#[test]
fn a_file_that_does_not_fit_is_refused_whole() {
    let off_grid = |file: &mut ReadingFile| {
        let segment =
            DrawnSegment { name: "Lesion".into(), tools: [].into(), runs: Packed(vec![900, 5]) };
        file.entries[1].reading.marks =
            Marks::Drawn { scan: file.entries[1].scan.clone(), segments: vec![segment] };
    };
    let other_scan =
        |file: &mut ReadingFile| file.entries[1].scan = serde_json::from_str("\"xxh3-0\"").unwrap();
    type Spoil<'a> = &'a dyn Fn(&mut ReadingFile);
    let faults: [(Spoil, &str); 3] = [
        (&|file| file.study.push('x'), "another study"),
        (&off_grid, "outside the image"),
        (&other_scan, "not in this study"),
    ];
    for (spoil, cause) in faults {
        let (mut study, mut file) = (merged(), reading());
        spoil(&mut file);
        assert!(study.import("bad", file).unwrap_err().to_string().contains(cause));
        assert_eq!(study, merged());
    }
}

#[test]
fn a_later_version_is_named() {
    let error = StudyFile::read("new", r#"{"format":"trephine-study","version":2}"#).unwrap_err();
    assert!(error.to_string().contains("format version 2"));
}

#[test]
fn each_reader_and_round_has_an_order_of_its_own() {
    let mut assignment = Assignment::of(&merged()).unwrap();
    assignment.cases = (0..30)
        .map(|n| AssignedCase { id: n.to_string(), ..assignment.cases[0].clone() })
        .collect();
    let order = |reader: &str, round| assignment.order(&Rater { round, ..Rater::named(reader) });
    assert_eq!(order("Ann", 1), order("ann", 1));
    assert!(order("Ann", 1) != order("Ann", 2) && order("Ann", 1) != order("Bo", 1));
    let mut sorted = order("Ann", 1);
    sorted.sort();
    assert_eq!(sorted, Vec::from_iter(0..30));
}

#[test]
fn a_reading_goes_into_the_editor_and_comes_back() {
    let study = example();
    let (case, earlier) = (&study.cases[0], &study.cases[0].readings[1]);
    let scan = load_scan(&case.image, &no_files).unwrap().summary;
    let mut document = Document::new(&scan);
    document.restore(study.protocol.starting_work(&scan, None, Some(earlier))).unwrap();
    let painting = Painting::of_work(&document.to_work_file()).unwrap();
    assert_eq!((&painting.marks, Some(painting.seconds)), (&earlier.marks, earlier.seconds));
}

proptest! {
    #![proptest_config(trephine_testdata::seeded(500))]

    #[test]
    fn a_changed_byte_never_gives_another_reading(at in 0..READING.len(), byte in 32_u8..127) {
        let mut bytes = READING.as_bytes().to_vec();
        bytes[at] = byte;
        if let Ok(file) = StudyFile::read("damaged", &String::from_utf8_lossy(&bytes)) {
            prop_assert_eq!(file, StudyFile::Reading(reading()));
        }
    }
}
