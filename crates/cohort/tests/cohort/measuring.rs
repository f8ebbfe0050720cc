use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;
use trephine_cohort::*;
use trephine_features::{Bins, Plan};
use trephine_formats::{InputFile, MaskFormat, MemoryFile, NamedMask, write_masks};
use trephine_volume::{Mask, Modality};

use crate::support::{example, measure, no_files};

fn one_case() -> Study {
    let mut study = example();
    study.cases.truncate(1);
    study
}

fn rows(study: &mut Study) -> &mut Vec<Row> {
    &mut study.cases[0].result.as_mut().unwrap().rows
}

#[test]
fn a_row_is_the_plain_extraction_of_its_mask() {
    let mut study = one_case();
    let loaded = LoadedCase::read(&study.cases[0], &study.design, &[], &no_files).unwrap();
    let plan = Plan::new(&study.design.recipe.settings, Some(Modality::Ct)).unwrap();
    let expected = loaded.scan.extract(&plan, &loaded.outlines[0].mask).unwrap().values;
    let found =
        rows(&mut study)[0].values.0.iter().map(|&value| value.is_finite().then_some(value));
    assert_eq!(found.collect::<Vec<_>>(), expected);
    // Eight readings, six simulated readers of one of them, and three bin sizes.
    assert_eq!(rows(&mut study).len(), 8 + 6 + 3);
}

#[test]
fn only_rows_whose_inputs_changed_are_computed_again() {
    let mut study = one_case();
    rows(&mut study).iter_mut().for_each(|row| row.values.0[0] = 12345.0);
    study.cases[0].id = "renamed".into();
    assert!(Status::of(&study).pending.is_empty());

    study.design.consensus.push(Consensus::Staple);
    assert_eq!(Status::of(&study).pending, [0]);
    assert!(Analyst::new(&study).is_err(), "a result that is out of date is not analysed");
    measure(&mut study, &no_files);
    assert_eq!((rows(&mut study).len(), rows(&mut study)[0].value(0)), (18, 12345.0));

    study.design.recipe.settings.bins = Bins::Count { count: 20 };
    measure(&mut study, &no_files);
    assert_ne!(rows(&mut study)[0].value(0), 12345.0);
}

fn pack(cases: &mut [Case]) -> Vec<u8> {
    Parcel::pack(cases.iter_mut().filter_map(|case| case.result.as_mut())).unwrap().1
}

#[test]
fn packed_results_keep_their_status_and_come_back_whole() {
    let (whole, mut study) = (example(), example());
    let (first, second) = study.cases.split_at_mut(2);
    let parcels = [pack(second), pack(first)];
    assert!(rows(&mut study).is_empty());
    assert_eq!((Status::of(&study).measured, Status::of(&study).pending.len()), (5, 0));
    assert!(Parcel::unpack(&mut study.cases, parcels).is_empty());
    assert_eq!(study, whole);
}

proptest! {
    #![proptest_config(trephine_testdata::seeded(32))]

    #[test]
    fn only_the_cases_of_a_damaged_parcel_are_due_again(at: Index, change in 1..=255u8) {
        let (whole, mut study) = (example(), example());
        let (first, second) = study.cases.split_at_mut(2);
        let mut parcels = [pack(first), pack(second)];
        *at.get_mut(&mut parcels[0]) ^= change;
        prop_assert_eq!(Parcel::unpack(&mut study.cases, parcels), [0, 1]);
        prop_assert_eq!(Status::of(&study).pending, [0, 1]);
        prop_assert_eq!(&study.cases[2..], &whole.cases[2..]);
    }
}

#[test]
fn a_failure_stays_with_its_mask_or_case() {
    let mut study = example();
    study.cases.truncate(3);
    study.cases[0].readings[2].marks =
        Marks::File { source: Source::file("gone.nii"), label: None };
    study.cases[1].image = Source::file("lost.nii");
    study.cases[2].image.example = Some(4);
    measure(&mut study, &no_files);
    let results: Vec<_> = study.cases.iter().map(|case| case.result.as_ref().unwrap()).collect();
    assert_eq!(results.iter().map(|own| own.rows.len()).collect::<Vec<_>>(), [16, 0, 0]);
    assert_eq!(results[0].problems[0].reason, "gone.nii: it is missing.");
    assert_eq!(results[1].problems[0].rater, None);
    assert!(results[2].problems[0].reason.contains("another scan"));
}

#[test]
fn a_scan_of_another_modality_is_refused() {
    let mut study = one_case();
    study.design.modality = Some(Modality::Mr);
    measure(&mut study, &no_files);
    assert!(study.cases[0].result.as_ref().unwrap().problems[0].reason.contains("This scan is CT"));
}

#[test]
fn labels_of_files_meet_by_number_and_a_vote_counts_them() {
    let mut study = one_case();
    let loaded = LoadedCase::read(&study.cases[0], &study.design, &[], &no_files).unwrap();
    let grid = loaded.scan.image.grid();
    let labelled = |label, runs: &[u32]| NamedMask {
        label,
        name: String::new(),
        colour: None,
        mask: Mask::from_runs(grid.size(), runs).unwrap(),
    };
    let open = |source: &Source| {
        let masks = match source.name() {
            "a.nii.gz" => vec![labelled(1, &[0, 10]), labelled(2, &[50, 7])],
            _ => vec![labelled(1, &[6, 10])],
        };
        let file = MemoryFile::new(source.name(), write_masks(&masks, grid, MaskFormat::Nifti)?);
        Ok(vec![Arc::new(file) as Arc<dyn InputFile>])
    };
    let reading = |name| {
        Reading::new(
            Rater::named(name),
            Marks::File { source: Source::file(format!("{name}.nii.gz")), label: None },
        )
    };
    study.cases[0].readings = vec![reading("a"), reading("b")];
    study.design =
        Design { consensus: vec![Consensus::Vote { votes: 2 }], ..study.design.recipe.into() };
    measure(&mut study, &open);
    let found: Vec<_> = rows(&mut study)
        .iter()
        .map(|row| format!("{} {} {}", row.segment, row.rater, row.voxels))
        .collect();
    assert_eq!(found, ["Lesion a 10", "Lesion b 10", "Lesion Vote of 2 4", "Label 2 a 7"]);
    assert_eq!(study.cases[0].result.as_ref().unwrap().overlaps[0].overlap.jaccard, 4.0 / 16.0);
}
