use trephine_cohort::*;
use trephine_tables::read_table;

use crate::support::{csv, example, number, table};

/// A study whose first feature has these values, case by case and rater by rater.
fn study_of(raters: &[Rater], values: &[Vec<f64>]) -> Study {
    let mut study = example();
    let model = study.cases[0].result.as_ref().unwrap().rows[0].clone();
    study.design = Design { modality: study.design.modality, ..study.design.recipe.into() };
    let measurer = Measurer::new(&study.design, &study.protocol.segments).unwrap();
    let case = |(place, values): (usize, &Vec<f64>)| {
        let given = || raters.iter().zip(values).filter(|(_, value)| value.is_finite());
        let marks = || Marks::File { source: Source::file("mask"), label: None };
        let readings = given().map(|(rater, _)| Reading::new(rater.clone(), marks())).collect();
        let case = Case {
            id: format!("c{place}"),
            patient: format!("p{place}"),
            readings,
            ..Case::default()
        };
        let rows = given().map(|(rater, &value)| {
            let mut row = Row { rater: rater.clone(), ..model.clone() };
            row.values.0[0] = value;
            row
        });
        Case {
            result: Some(CaseResult {
                key: measurer.key(&case),
                rows: rows.collect(),
                ..CaseResult::default()
            }),
            ..case
        }
    };
    Study { cases: values.iter().enumerate().map(case).collect(), ..study }
}

fn first_key(study: &Study) -> String {
    Measurer::new(&study.design, &[]).unwrap().columns()[0].key.clone()
}

fn published(name: &str) -> Option<trephine_tables::Table> {
    let path = trephine_testdata::real_data(name)?.join("tables").join(name);
    Some(read_table(name, &std::fs::read(path).unwrap()).unwrap())
}

fn tables_of(study: &Study, comparison: &str) -> Analysis {
    let analyst = Analyst::new(study).unwrap();
    let blocks = analyst.feature(&first_key(study), comparison, [0, 1]).unwrap().blocks;
    Analysis { sections: vec![Section { id: "", title: "", blocks }], ..analyst.analysis() }
}

#[test]
fn shrout_and_fleiss_through_a_study() {
    let Some(ratings) = published("shrout_fleiss_1979.csv") else { return };
    let row = |row| (1..5).map(|column| ratings.number(row, column).unwrap().unwrap()).collect();
    let mut values: Vec<Vec<f64>> = (0..6).map(row).collect();
    // A case that one judge missed is left out.
    values.push(vec![1.0, 9.0, f64::NAN, 3.0]);
    let study = study_of(&["a", "b", "c", "d"].map(Rater::named), &values);
    let detail = tables_of(&study, "Between readers");
    let forms = [
        ("ICC(1)", 0.17),
        ("ICC(A,1)", 0.29),
        ("ICC(C,1)", 0.71),
        ("ICC(k)", 0.44),
        ("ICC(A,k)", 0.62),
        ("ICC(C,k)", 0.91),
    ];
    for (form, expected) in forms {
        assert!(
            (number(table(&detail, "All six forms"), form, "ICC") - expected).abs() < 0.005,
            "{form}"
        );
    }
    let analysis = Analyst::new(&study).unwrap().analysis();
    let summary = |column| number(table(&analysis, "Reproducibility"), "Between readers", column);
    // The other 87 features are the same in every row.
    assert_eq!(["Cases", "Left out", "Low", "Undefined"].map(summary), [6.0, 1.0, 1.0, 87.0]);
    assert_eq!(table(&analysis, "Exclusions and flags").rows().len(), 1);
}

#[test]
fn bland_and_altman_as_test_and_retest() {
    let Some(flows) = published("bland_altman_1986_pefr.csv") else { return };
    let [wright, mini] =
        ["wright1", "mini1"].map(|name| flows.numbers(flows.require(name).unwrap()).unwrap());
    let values: Vec<Vec<f64>> =
        wright.iter().chain(&mini).map(|value| vec![value.unwrap()]).collect();
    let mut study = study_of(&[Rater::named("a")], &values);
    for (place, case) in study.cases.iter_mut().enumerate() {
        (case.patient, case.time_point) =
            (format!("p{}", place % 17), format!("day {}", place / 17));
    }
    let detail = tables_of(&study, "Test and retest");
    let line = |name| number(table(&detail, "Limits of agreement"), name, "Value");
    assert!((line("Bias") + 2.1176).abs() < 1e-4);
    assert!((line("+1.96 SD") - line("Bias") - 1.96 * 38.7651).abs() < 1e-3);
}

#[test]
fn leaving_a_reader_out_brings_back_the_cases_that_they_missed() {
    let values: Vec<_> = (0..6)
        .map(f64::from)
        .map(|x| vec![x, x + 0.01, if x < 2.0 { x } else { f64::NAN }])
        .collect();
    let mut study = study_of(&["a", "b", "c"].map(Rater::named), &values);
    let cases = |study: &Study| {
        number(
            table(&Analyst::new(study).unwrap().analysis(), "Reproducibility"),
            "Between readers",
            "Cases",
        )
    };
    assert_eq!(cases(&study), 2.0);
    study.choices.without = vec!["c".into()];
    assert_eq!(cases(&study), 6.0);
    assert_eq!(Analyst::new(&study).unwrap().analysis().robust, [first_key(&study)]);
    study.choices.robust.least_icc = 0.999_999;
    assert!(Analyst::new(&study).unwrap().analysis().robust.is_empty());
}

#[test]
fn the_example_answers_every_question() {
    let study = example();
    let analyst = Analyst::new(&study).unwrap();
    let analysis = analyst.analysis();
    let sections: Vec<_> = analysis.sections.iter().map(|section| section.id).collect();
    assert_eq!(
        sections,
        ["summary", "overlap", "reference", "features", "methods", "time", "record"]
    );
    assert_eq!(
        analysis.comparisons[..3],
        ["Between readers (brush)", "Between readers (threshold)", "Within Synthetic A (brush)"]
    );
    assert_eq!(analysis.comparisons.last().unwrap(), "Across bin sizes");

    let jaccard = |case: &Case| {
        let outlines =
            LoadedCase::read(case, &study.design, &[], &crate::support::no_files).unwrap().outlines;
        let shared =
            outlines[0].mask.voxels().filter(|&voxel| outlines[1].mask.contains(voxel)).count();
        100.0 * shared as f64
            / (outlines[0].mask.count() + outlines[1].mask.count() - shared) as f64
    };
    let overlap = |mask| {
        number(table(&analysis, "Overlap of the biopsy with the reference"), mask, "Mean (%)")
    };
    assert!(
        (overlap("Original") - study.cases.iter().map(jaccard).sum::<f64>() / 5.0).abs() < 1e-9
    );
    assert!(overlap("Erosion 1.5 mm") < overlap("Erosion 0.5 mm"));

    let handover = analyst.handover();
    let features = csv(&analyst.export(Export::Lesions));
    assert_eq!((features.row_count(), features.columns().len()), (5, 3 + 88));
    assert_eq!(csv(&handover.outcomes.unwrap()).row_count(), 5);
}

#[test]
fn a_case_without_the_chosen_segment_is_named() {
    let mut study = study_of(&["a", "b"].map(Rater::named), &vec![vec![1.0, 2.0]; 3]);
    let mut rename = |case: usize, row: usize, name: &str| {
        study.cases[case].result.as_mut().unwrap().rows[row].segment = name.into();
    };
    rename(0, 0, "GTV");
    rename(0, 1, "GTV");
    rename(1, 1, "Node");
    let analysis = Analyst::new(&study).unwrap().analysis();
    let says = |part: &str| {
        let is_it = |block: &Block| matches!(block, Block::Caution { text } if text.contains(part));
        analysis.sections[0].blocks.iter().any(is_it)
    };
    assert!(says("”: 1 case. Choose another segment") && says("has no ICCs"));
    let row = &table(&analysis, "Exclusions and flags").rows()[0];
    assert_eq!(
        [&row[0], &row[2]],
        ["c0", "Left out"].map(|text| Some(Cell::Text(text.into()))).each_ref()
    );
}

#[test]
fn a_case_that_failed_before_it_was_measured_keeps_its_reason_but_not_its_old_rows() {
    let mut study = study_of(&["a", "b"].map(Rater::named), &vec![vec![1.0, 2.0]; 3]);
    let result = study.cases[1].result.as_mut().unwrap();
    result.key.clear();
    result.problems.push(Problem { rater: None, reason: "No memory".into() });
    let analyst = Analyst::new(&study).unwrap();
    let note = [Some("c1"), None, Some("Failed"), Some("No memory")];
    assert_eq!(
        table(&analyst.analysis(), "Exclusions and flags").rows(),
        [note.map(|text| text.map(|text| Cell::Text(text.into())))]
    );
    let features = analyst.export(Export::Features);
    let has_failed = features.lines().skip(1).map(|line| line.contains("No memory"));
    assert_eq!(Vec::from_iter(has_failed), [false, false, true, true, false, false]);
    assert_eq!(Status::of(&study).pending, [1]);
}

#[test]
fn copies_of_a_case_are_counted_and_the_first_is_named() {
    // Every row of such a study has the same key.
    let study = study_of(&["a", "b"].map(Rater::named), &vec![vec![1.0, 2.0]; 1006]);
    let is_it = |block: &Block| matches!(block, Block::Caution { text } if text.contains(": 1,005 cases (c1 and others)"));
    assert!(Analyst::new(&study).unwrap().analysis().sections[0].blocks.iter().any(is_it));
}

#[test]
fn a_formula_for_a_name_stays_text() {
    let study = study_of(&["=1+1", "<b>"].map(Rater::named), &[vec![1.0, 2.0], vec![5.0, 6.0]]);
    for export in [Export::Features, Export::Readings] {
        let text = Analyst::new(&study).unwrap().export(export);
        assert!(text.contains(",'=1+1,") && !text.contains(",=1+1"));
    }
}
