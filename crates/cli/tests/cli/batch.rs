use trephine_testdata::{mask_where, real_data};
use trephine_volume::{Grid, VoxelIndex};

use crate::support::{Folder, Row};

const MEAN: &str = "original_firstorder_Mean";

/// Three ramps along x, from 0, 100 and 200. Reader a marks x < 4, and reader b x < 6.
fn cohort() -> Folder {
    let (folder, grid) = (Folder::new(), Grid::axial([12, 9, 7], [0.7, 0.9, 2.0]).unwrap());
    std::fs::create_dir(folder.path().join("data")).unwrap();
    let mut table = "case;reader;age;Image;Mask\n".to_owned();
    for (reader, width) in [("a", 4), ("b", 6)] {
        let mask = mask_where(&grid, |VoxelIndex([x, _, _])| x < width);
        folder.write_masks(&format!("data/{reader}.seg.nrrd"), &grid, &[(1, "tumour", &mask)]);
        for case in 0..3 {
            folder.write_image(&format!("data/{case}.nrrd"), &grid, |voxel| {
                100 * case + voxel.0[0] as i16
            });
            table += &format!("={case}+1;{reader};6{case},5;{case}.nrrd;{reader}.seg.nrrd\n");
        }
    }
    folder.write("data/cases.csv", table);
    folder
}

fn written(folder: &Folder) -> Vec<Row> {
    csv::Reader::from_path(folder.path().join("out.csv"))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn rows_keep_their_order_and_columns_and_feed_the_icc() {
    let folder = cohort();
    folder.run("batch data/cases.csv --preset pyradiomics -o out.csv").unwrap();
    let rows = written(&folder);
    let column = |name: &str| rows.iter().map(|row| &*row[name]).collect::<Vec<_>>();
    assert_eq!(column(MEAN), ["1.5", "101.5", "201.5", "2.5", "102.5", "202.5"]);
    assert_eq!((column("case")[0], column("age")[0]), ("'=0+1", "60,5"));
    assert!(!folder.path().join("out.csv.partial").exists());

    let iccs = folder.rows("icc out.csv");
    let mean = iccs.iter().find(|row| row["feature"] == MEAN).unwrap();
    // The mean squares are 20,000 for cases, 1.5 for readers and 0 for error.
    assert!((mean["icc"].parse::<f64>().unwrap() - 20_000.0 / 20_001.0).abs() < 1e-12);
    assert_eq!(iccs.len(), 107);
}

#[test]
fn only_a_table_beyond_ascii_starts_with_a_byte_order_mark() {
    let folder = cohort();
    for (reader, start) in [("Zoe", "reader,"), ("Zoë", "\u{FEFF}reader,")] {
        let rows = format!("Ann,0.nrrd,a.seg.nrrd\n{reader},0.nrrd,b.seg.nrrd");
        folder.write("data/cases.csv", format!("reader,Image,Mask\n{rows}"));
        folder.run("batch data/cases.csv --preset pyradiomics -o out.csv").unwrap();
        let text = std::fs::read_to_string(folder.path().join("out.csv")).unwrap();
        assert!(text.starts_with(start) && text.lines().nth(2).unwrap().starts_with(reader));
    }
}

#[test]
fn a_failed_row_stays_with_its_reason() {
    let folder = cohort();
    folder.write("data/1.nrrd", "no image");
    let error = folder
        .run("batch data/cases.csv --preset pyradiomics --simulated-readers -o out.csv")
        .unwrap_err();
    assert!(error.contains("row 3: data/1.nrrd") && error.contains("2 of the rows failed"));
    let rows = written(&folder);
    let failed: Vec<_> = rows.iter().filter(|row| row["error"].contains("1.nrrd")).collect();
    assert_eq!((rows.len(), failed.len(), &*failed[0][MEAN]), (4 * 7 + 2, 2, ""));
}

#[test]
fn an_interrupted_run_resumes_and_reads_only_what_changed() {
    let folder = cohort();
    // With a folder in the output's place, the run stops at its last step.
    let (out, journal) = (folder.path().join("out.csv"), folder.path().join("out.csv.partial"));
    std::fs::create_dir(&out).unwrap();
    folder.run("batch data/cases.csv --preset pyradiomics -o out.csv").unwrap_err();
    std::fs::remove_dir(&out).unwrap();
    let lines = std::fs::read_to_string(&journal).unwrap();
    std::fs::write(journal, lines.replace("\"tumour\"", "\"journal\"") + "\n[\"cut sh").unwrap();
    folder.write_image("data/2.nrrd", &Grid::axial([12, 9, 7], [0.7, 0.9, 2.0]).unwrap(), |_| 7);

    folder.run("batch data/cases.csv --preset pyradiomics -o out.csv").unwrap();
    let found: Vec<_> = written(&folder)[..3]
        .iter()
        .map(|row| format!("{} {}", row["segment"], row[MEAN]))
        .collect();
    assert_eq!(found, ["journal 1.5", "journal 101.5", "tumour 7"]);
}

#[test]
fn the_tables_in_the_docs_are_the_commands() {
    let Some(data) = real_data("LIDC tables") else { return };
    let options = "--preset digital-biopsy --modality ct --reference vote:2 --biopsy vote:4 --simulated-readers";
    let printed = Folder::new()
        .run(&format!("study {} {options}", data.join("cases/lidc").display()))
        .unwrap();
    let docs = include_str!("../../../../docs/studies.md").replace(' ', "");
    let cells = |start: &str| {
        printed
            .lines()
            .filter(|line| line.starts_with(start))
            .map(|line| line.replace(' ', ""))
            .collect::<Vec<_>>()
    };
    let rows = ["| Original", "| Erosion", "| Dilation", "| > 0."].map(cells).concat();
    assert_eq!(rows.len(), 7 + 4);
    rows.iter().for_each(|row| assert!(docs.contains(row), "{row}"));
}
