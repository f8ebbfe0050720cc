//! Inputs on which other tools have given a wrong number with no error.

use std::assert_matches;

use trephine_features::{ExtractError, Preset};
use trephine_testdata::mask_where;
use trephine_volume::{Image, Mask, Modality, Volume, VoxelIndex};

use crate::support::{assert_none, extract, lesion, try_extract};

#[test]
fn tiny_and_thin_regions_give_what_is_defined_and_a_reason_for_the_rest() {
    let (image, _) = lesion(1);
    let shapes: [fn([usize; 3]) -> bool; 5] = [
        |voxel| voxel == [5, 5, 5],
        |[x, y, z]| (5..7).contains(&x) && [y, z] == [5, 5],
        |voxel| voxel == [0, 0, 0] || voxel == [22, 18, 11],
        |[x, _, z]| [x, z] == [5, 5],
        |[_, _, z]| z == 5,
    ];
    let presets =
        [Preset::Ibsi, Preset::PyradiomicsWavelet, Preset::DigitalBiopsy, Preset::IbsiDigital];
    for (shape, preset) in shapes.iter().flat_map(|shape| presets.map(|preset| (shape, preset))) {
        let found = extract(preset, &image, &mask_where(image.grid(), |voxel| shape(voxel.0)));
        assert!(found.extraction.values.iter().flatten().count() > 10);
        for (key, value) in found.all() {
            let reason = found.note(&key);
            assert!(value.map_or(reason.is_some(), f64::is_finite), "{key}");
            assert!(!reason.is_some_and(|reason| reason.contains("too large")), "{key}");
        }
    }
    let voxel = VoxelIndex([5, 5, 5]);
    let one =
        extract(Preset::DigitalBiopsy, &image, &Mask::from_voxels(image.grid().size(), [voxel]));
    assert_eq!(one.get("intensity_mean"), Some(image.value(voxel)));
    assert_eq!(one.note("intensity_standard_deviation"), Some("the region is a single voxel"));
    assert_eq!(one.get("haralick_contrast_3mm_mean"), None);
}

#[test]
fn a_flat_region_has_no_entropy_and_no_correlation() {
    let (image, mask) = lesion(1);
    let flat = Image::from(Volume::filled(image.grid().clone(), 0.1));
    let biopsy = extract(Preset::DigitalBiopsy, &flat, &mask);
    assert_eq!(biopsy.get("intensity_entropy"), Some(0.0));
    assert_eq!(biopsy.get("haralick_entropy_1mm_mean"), Some(0.0));
    assert_eq!(biopsy.get("haralick_correlation_1mm_mean"), None);
    assert_eq!(biopsy.get("intensity_skewness"), None);

    let standard = extract(Preset::Ibsi, &flat, &mask);
    assert_eq!(standard.get("ih_entropy"), Some(0.0));
    assert_eq!(standard.get("cm_joint_entr_3D_comb"), Some(0.0));
    for key in ["cm_corr_3D_comb", "ngt_coarseness_3D", "morph_moran_i"] {
        assert_eq!(standard.get(key), None);
    }
    let as_mr = try_extract(Preset::Ibsi, Modality::Mr, &flat, &mask).unwrap();
    assert_eq!(as_mr.get("ih_entropy"), Some(0.0));

    let theirs = extract(Preset::Pyradiomics, &flat, &mask);
    assert_eq!(theirs.get("original_firstorder_Entropy"), Some(0.0));
    for (key, placeholder) in
        [("original_glcm_Correlation", 1.0), ("original_ngtdm_Coarseness", 1e6)]
    {
        assert_eq!(theirs.get(key), Some(placeholder));
        assert!(theirs.note(key).unwrap().contains("placeholder"));
    }
}

#[test]
fn the_default_bins_suit_the_unit_and_too_many_levels_are_refused() {
    let (image, mask) = lesion(1);
    let scaled = |factor: f64| {
        Image::from(Volume::from_fn(image.grid().clone(), |voxel| {
            (image.value(voxel) + 500.0) * factor
        }))
    };
    for (factor, modality) in [(1e-6, Modality::Mr), (400.0, Modality::Pet)] {
        let found = try_extract(Preset::default(), modality, &scaled(factor), &mask).unwrap();
        assert!((16..=32).contains(&found.extraction.grey_levels));
    }
    let error = try_extract(Preset::Pyradiomics, Modality::Pet, &scaled(1e9), &mask).err().unwrap();
    assert_matches!(error, ExtractError::TooManyLevels { .. });
}

#[test]
fn voxels_that_are_not_finite_are_left_out_and_counted() {
    let (image, mask) = lesion(1);
    let holes = Mask::from_voxels(mask.size(), mask.voxels().step_by(97));
    let spoilt =
        Image::from(Volume::from_fn(image.grid().clone(), |voxel| match holes.contains(voxel) {
            true => [f64::NAN, f64::INFINITY, f64::NEG_INFINITY][voxel.0[0] % 3],
            false => image.value(voxel),
        }));
    for preset in Preset::ALL {
        let found = extract(preset, &spoilt, &mask);
        assert_eq!(found.extraction.non_finite_voxels, holes.count());
        assert_eq!(found.extraction.notes, extract(preset, &image, &mask).extraction.notes);
        let error = try_extract(preset, Modality::Ct, &spoilt, &holes).err();
        assert_eq!(error, Some(ExtractError::NothingFinite));
    }
    let without = extract(Preset::Pyradiomics, &image, &mask.difference(&holes));
    let of_intensities = without.all().filter(|(key, _)| !key.contains("shape"));
    assert_none(&extract(Preset::Pyradiomics, &spoilt, &mask).misses(of_intensities, 0.0));
}

#[test]
fn an_empty_mask_or_one_of_another_size_is_refused() {
    let (image, mask) = lesion(1);
    let error =
        |mask: Mask| try_extract(Preset::default(), Modality::Ct, &image, &mask).err().unwrap();
    assert_eq!(error(Mask::empty(mask.size())), ExtractError::EmptyMask);
    assert_matches!(error(Mask::empty([3, 3, 3])), ExtractError::OtherGrid { .. });
}

#[test]
fn shares_of_hounsfield_units_are_empty_for_other_scans() {
    let (image, mask) = lesion(1);
    let found = try_extract(Preset::DigitalBiopsy, Modality::Mr, &image, &mask).unwrap();
    assert_eq!(found.get("intensity_percent_over_threshold"), None);
}
