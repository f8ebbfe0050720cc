use std::assert_matches;

use trephine_imaging::Operation::{Close, Dilate, Erode, Open};
use trephine_imaging::{Morphology, MorphologyError, Operation, Rule};
use trephine_testdata::{ball, mask_where, oblique_grid, python};
use trephine_volume::{ContinuousIndex, Grid, Mask, VoxelIndex};

fn morph(mask: &Mask, grid: &Grid, operation: Operation, radius_mm: f64, rule: Rule) -> Mask {
    Morphology { operation, radius_mm, rule }.apply(mask, grid).unwrap().mask
}

/// Balls, some of which touch each other or the image's edge.
fn blobs(grid: &Grid, seed: u64) -> Mask {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut mask = Mask::empty(grid.size());
    for _ in 0..7 {
        let centre = ContinuousIndex(grid.size().map(|length| random.f64() * length as f64).into());
        mask.add(&ball(grid, grid.patient_from_index(centre), 1.0 + 5.0 * random.f64()));
    }
    mask
}

#[test]
fn the_voxel_ball_equals_scipy() {
    let Some(mut python) = python("morphology against SciPy") else { return };
    let grid = oblique_grid([41, 33, 14], [0.7, 0.5, 1.5]);
    let mask = blobs(&grid, 3);
    let radii_mm = [0.5, 1.4, 1.5, 2.4, 4.1];
    let case = serde_json::json!({
        "size": grid.size(), "spacing": grid.spacing_mm(), "runs": mask.runs(0..14), "radii": radii_mm,
    });
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/oracles/voxel_ball.py");
    let output = python.arg(script).arg(case.to_string()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let expected: [[Vec<[usize; 3]>; 4]; 5] = serde_json::from_slice(&output.stdout).unwrap();
    for (radius_mm, expected) in radii_mm.into_iter().zip(expected) {
        for (operation, voxels) in [Erode, Dilate, Open, Close].into_iter().zip(expected) {
            let expected = Mask::from_voxels(grid.size(), voxels.into_iter().map(VoxelIndex));
            let found = morph(&mask, &grid, operation, radius_mm, Rule::VoxelBall);
            assert!(found == expected, "{operation:?} by {radius_mm} mm");
        }
    }
}

#[test]
fn the_volume_true_rule_favours_no_direction() {
    let grid = oblique_grid([41, 33, 14], [0.7, 0.8, 2.5]);
    let turned_grid = oblique_grid([14, 41, 33], [2.5, 0.7, 0.8]);
    let turned = |mask: &Mask| {
        let voxels = mask.voxels().map(|VoxelIndex([x, y, z])| VoxelIndex([13 - z, 40 - x, y]));
        Mask::from_voxels(turned_grid.size(), voxels)
    };
    for seed in 0..4 {
        let mask = blobs(&grid, seed);
        for (operation, radius_mm) in [(Erode, 0.5), (Dilate, 0.5), (Dilate, 1.5), (Close, 1.0)] {
            let after = turned(&morph(&mask, &grid, operation, radius_mm, Rule::VolumeTrue));
            let before =
                morph(&turned(&mask), &turned_grid, operation, radius_mm, Rule::VolumeTrue);
            assert!(before == after, "{operation:?} by {radius_mm} mm, seed {seed}");
        }
    }
}

#[test]
fn opening_drops_a_spike_and_closing_fills_a_slit_but_a_ball_stays() {
    let grid = oblique_grid([60, 44, 24], [0.7, 0.7, 1.25]);
    let centre = grid.patient_from_index(ContinuousIndex([22.2, 21.7, 11.4].into()));
    let round = ball(&grid, centre, 10.0);
    let spike = mask_where(&grid, |VoxelIndex([x, y, z])| x > 30 && (y, z) == (22, 11));
    let slit = mask_where(&grid, |voxel| voxel.0[0] == 22).intersection(&round);
    let mut spiked = round.clone();
    spiked.add(&spike);
    let run = |mask: &Mask, operation, radius_mm| {
        morph(mask, &grid, operation, radius_mm, Rule::VolumeTrue)
    };

    assert!(run(&spiked, Open, 1.5).difference(&round).count() <= 1);
    let closed = run(&round.difference(&slit), Close, 0.5);
    // The ball dips into the slit's mouth, so only the outermost voxels may stay open.
    let below_surface = morph(&round, &grid, Erode, 1.25, Rule::VoxelBall);
    assert!(below_surface.difference(&closed).is_empty());
    assert_eq!(run(&round, Open, 1.5).count(), round.count());
    assert_eq!(run(&round, Close, 1.5).count(), round.count());
}

#[test]
fn a_single_slice_is_treated_in_2d() {
    let grid = oblique_grid([64, 64, 1], [0.5, 0.5, 1.0]);
    let disc =
        ball(&grid, grid.patient_from_index(ContinuousIndex([31.3, 30.8, 0.0].into())), 10.0);
    for rule in [Rule::VolumeTrue, Rule::VoxelBall] {
        let area_mm2 = morph(&disc, &grid, Erode, 2.0, rule).count() as f64 * 0.25;
        assert!(((area_mm2 / std::f64::consts::PI).sqrt() - 8.0).abs() < 0.3);
    }
}

#[test]
fn specks_far_apart_do_not_cost_the_space_between() {
    // The box around both is ten times the limit for one block.
    let grid = Grid::axial([1000; 3], [1.0; 3]).unwrap();
    let specks = Mask::from_voxels(grid.size(), [[5; 3], [990; 3]].map(VoxelIndex));
    assert_eq!(morph(&specks, &grid, Dilate, 1.0, Rule::VoxelBall).count(), 14);
}

#[test]
fn impossible_radii_are_refused() {
    let grid = Grid::axial([9; 3], [0.001; 3]).unwrap();
    let speck = Mask::from_voxels(grid.size(), [VoxelIndex([4; 3])]);
    let dilate = |radius_mm| {
        Morphology { operation: Dilate, radius_mm, rule: Rule::VolumeTrue }.apply(&speck, &grid)
    };
    for radius_mm in [0.0, -1.0, f64::NAN, 51.0] {
        assert_matches!(dilate(radius_mm), Err(MorphologyError::Radius(_)));
    }
    assert_eq!(dilate(5.0), Err(MorphologyError::TooLarge));
}
