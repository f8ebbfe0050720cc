use std::assert_matches;

use glam::{DMat3, DVec3};
use trephine_testdata::{ball, oblique_grid};
use trephine_volume::{
    Alignment, AlignmentError, ContinuousIndex, Fingerprint, Grid, GridError, Image, PatientPoint,
    Volume, VoxelBox, VoxelIndex,
};

fn image_grid() -> Grid {
    oblique_grid([23, 17, 11], [0.7, 0.9, 2.5])
}

fn lesion_centre() -> PatientPoint {
    image_grid().patient_from_index(ContinuousIndex(DVec3::new(8.3, 10.1, 4.2)))
}

/// Draws the lesion on `grid`, and checks that it lands where it lies on the image's own grid.
fn assert_aligns(grid: &Grid) {
    let placed =
        Alignment::new(grid, &image_grid()).unwrap().apply(&ball(grid, lesion_centre(), 4.0));
    assert_eq!(placed.unwrap(), ball(&image_grid(), lesion_centre(), 4.0));
}

fn moved(by_mm: DVec3) -> Grid {
    let grid = image_grid();
    let origin = PatientPoint(grid.origin().0 + grid.direction() * by_mm);
    Grid::new(grid.size(), grid.spacing_mm(), origin, grid.direction()).unwrap()
}

#[test]
fn index_and_patient_positions_follow_the_axes() {
    let direction = DMat3::from_cols(DVec3::Y, DVec3::NEG_Z, DVec3::X);
    let origin = PatientPoint(DVec3::new(10.0, 20.0, 30.0));
    let grid = Grid::new([4, 5, 6], [1.0, 2.0, 3.0], origin, direction).unwrap();
    let point = grid.patient_from_index(VoxelIndex([1, 2, 3]).into());
    assert_eq!(point.0, DVec3::new(19.0, 21.0, 26.0));
    assert_eq!(grid.voxel_at(grid.index_from_patient(point)), Some(VoxelIndex([1, 2, 3])));
    assert_eq!(grid.voxel_at(ContinuousIndex(DVec3::new(-0.6, 0.0, 0.0))), None);
}

#[test]
fn impossible_grids_are_refused() {
    assert_matches!(Grid::axial([4, 0, 2], [1.0; 3]), Err(GridError::Empty(_)));
    assert_matches!(Grid::axial([usize::MAX, 3, 2], [1.0; 3]), Err(GridError::TooLarge(_)));
    assert_matches!(Grid::axial([2; 3], [1.0, 0.0, 1.0]), Err(GridError::Spacing(_)));
    let with = |direction| Grid::new([2; 3], [1.0; 3], PatientPoint(DVec3::ZERO), direction);
    assert_eq!(with(DMat3::ZERO), Err(GridError::NotFinite));
    let tilted = DMat3::from_cols(DVec3::X, DVec3::Y, DVec3::new(0.0, 0.2, 1.0));
    assert_eq!(with(tilted), Err(GridError::Sheared));
}

#[test]
fn all_48_axis_orders_and_flips_align() {
    let grid = image_grid();
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        for (flips, corner) in grid.bounds().corners().into_iter().enumerate() {
            let sign = |axis: usize| if flips >> axis & 1 == 1 { -1.0 } else { 1.0 };
            let [x, y, z] = order.map(|axis| grid.direction().col(axis) * sign(axis));
            let turned = Grid::new(
                order.map(|axis| grid.size()[axis]),
                order.map(|axis| grid.spacing_mm()[axis]),
                grid.patient_from_index(corner.into()),
                DMat3::from_cols(x, y, z),
            );
            assert_aligns(&turned.unwrap());
        }
    }
}

#[test]
fn a_cropped_or_overhanging_grid_aligns() {
    assert_aligns(&image_grid().cropped(&VoxelBox { start: [2, 4, 1], end: [16, 17, 8] }));
    assert_aligns(&moved(DVec3::new(-1.4, 0.9, -2.5)));
}

#[test]
fn a_mask_of_another_scan_is_refused_with_the_cause() {
    let refusal = |grid: &Grid| Alignment::new(grid, &image_grid()).unwrap_err().to_string();
    assert!(refusal(&moved(DVec3::new(0.2, 0.0, 0.0))).contains("offset by 0.200 mm"));
    assert!(refusal(&moved(DVec3::new(0.0, 0.0, 250.0))).contains("250.0 mm"));
    assert!(refusal(&oblique_grid([23, 17, 11], [0.7, 0.9, 3.0])).contains("0.7 × 0.9 × 3 mm"));
    assert!(refusal(&Grid::axial([23, 17, 11], [0.7, 0.9, 2.5]).unwrap()).contains("turned by"));
}

#[test]
fn voxels_beyond_the_image_are_counted() {
    let grid = moved(DVec3::new(0.0, 0.0, -2.5));
    let mask =
        trephine_volume::Mask::from_voxels(grid.size(), [[1, 1, 0], [1, 1, 1]].map(VoxelIndex));
    let placed = Alignment::new(&grid, &image_grid()).unwrap().apply(&mask);
    assert_eq!(placed, Err(AlignmentError::Outside { count: 1 }));
}

#[test]
fn a_fingerprint_follows_values_and_place_but_not_number_type() {
    let ramp = |grid| Volume::from_fn(grid, |VoxelIndex([x, y, z])| (x + 30 * y) as i16 - z as i16);
    let of = |image: Image| Fingerprint::of_image(&image);
    let fingerprint = of(ramp(image_grid()).into());
    assert_eq!(fingerprint, of(ramp(image_grid()).map(|&v| f32::from(v)).into()));
    assert_eq!(fingerprint, of(ramp(moved(DVec3::splat(1e-5))).into()));
    assert_ne!(fingerprint, of(ramp(moved(DVec3::X)).into()));
    assert_ne!(fingerprint, of(ramp(image_grid()).map(|&v| v.min(500)).into()));
}
