//! Filters that are defined by their spectrum, and so depend on the whole image.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use trephine_volume::{VoxelBox, VoxelIndex};

use crate::lines::along;
use crate::{Boundary, Complex, Fft, Field};

pub struct Spectral {
    /// A band of Simoncelli's wavelet, from 1.
    pub level: Option<usize>,
    /// The order of the Riesz transform along each axis.
    pub riesz: [u8; 3],
    /// 2 to work in slices, or 3.
    pub axes: usize,
    pub boundary: Boundary,
}

impl Spectral {
    /// How many voxels are added on each side of an axis, so that its ends do not meet.
    fn padding(&self, length: usize) -> usize {
        let wanted = 8 << self.level.unwrap_or(1);
        if self.boundary == Boundary::Periodic { 0 } else { length.div_ceil(2).min(wanted) }
    }

    /// `field` holds the whole of every axis that is filtered.
    pub fn respond(&self, field: &Field, onto: &VoxelBox) -> Field {
        let zero = |bounds: VoxelBox| field.with(bounds, vec![0.0; bounds.voxel_count()]);
        let whole =
            (0..self.axes).fold(*onto, |all, axis| all.with_range(axis, 0..field.whole[axis]));
        let mut parts = [field.cropped(&whole), zero(whole)];
        let lengths = &field.whole[..self.axes];
        for (axis, &length) in lengths.iter().enumerate() {
            let padding = self.padding(length);
            let indices = -(padding as isize)..(length + padding) as isize;
            let sources: Vec<_> =
                indices.map(|index| self.boundary.source(index, length)).collect();
            parts = transformed(&parts, axis, &sources, 0..sources.len(), 0);
        }

        let bounds = parts[0].bounds;
        let frequencies = [0, 1, 2].map(|axis| self.frequencies(axis, bounds.end[axis]));
        let scale = 1.0 / bounds.size()[..self.axes].iter().product::<usize>() as f64;
        let order: u8 = self.riesz.iter().sum();
        let factorial = |n: u8| (1..=n).map(f64::from).product::<f64>();
        let scale =
            scale * (factorial(order) / self.riesz.map(factorial).iter().product::<f64>()).sqrt();
        let [re, im] = parts.each_mut().map(|part| part.values.iter_mut());
        for ((re, im), VoxelIndex(index)) in re.zip(im).zip(bounds.voxels()) {
            let gain = scale * self.gain([0, 1, 2].map(|axis| frequencies[axis][index[axis]]));
            // Times (−i) to the order, and conjugated for the inverse transform.
            let (a, b) = (0..order % 4).fold((*re * gain, *im * gain), |(a, b), _| (b, -a));
            (*re, *im) = (a, -b);
        }

        for (axis, &length) in lengths.iter().enumerate() {
            let sources: Vec<_> = bounds.range(axis).map(Some).collect();
            parts = transformed(&parts, axis, &sources, onto.range(axis), self.padding(length));
        }
        let [real, _] = parts;
        real
    }

    /// In radians per voxel, in the order of a transform.
    fn frequencies(&self, axis: usize, length: usize) -> Vec<f64> {
        let frequency = |index: usize| {
            let from_lowest = ((index + length / 2) % length) as f64;
            match self.level {
                _ if axis >= self.axes || length == 1 => 0.0,
                // IBSI's reference maps of Simoncelli's wavelet take both −π and π into the grid.
                Some(_) => from_lowest * TAU / (length - 1) as f64 - PI,
                None => (from_lowest - (length / 2) as f64) * TAU / length as f64,
            }
        };
        (0..length).map(frequency).collect()
    }

    fn gain(&self, frequency: [f64; 3]) -> f64 {
        let radius = frequency.iter().map(|part| part * part).sum::<f64>().sqrt();
        let band = self.level.map_or(1.0, |level| {
            let of_centre = radius / PI * f64::from(1 << level);
            if (0.5..=2.0).contains(&of_centre) {
                libm::cos(FRAC_PI_2 * libm::log2(of_centre))
            } else {
                0.0
            }
        });
        let factors = (0..3).flat_map(|axis| (0..self.riesz[axis]).map(move |_| frequency[axis]));
        factors.fold(band, |gain, part| if radius > 0.0 { gain * part / radius } else { 0.0 })
    }
}

/// Transforms real and imaginary parts along `axis`, and keeps the terms `kept`, after `skipped`.
fn transformed(
    parts: &[Field; 2],
    axis: usize,
    sources: &[Option<usize>],
    kept: std::ops::Range<usize>,
    skipped: usize,
) -> [Field; 2] {
    let (mut fft, mut line) = (Fft::new(sources.len()), Vec::new());
    let onto = parts[0].bounds.with_range(axis, kept.clone());
    along(parts.each_ref(), axis, sources, onto, |input, output| {
        line.clear();
        line.extend(input.iter().map(|&[re, im]| Complex { re, im }));
        fft.transform(&mut line);
        output
            .iter_mut()
            .zip(&line[skipped + kept.start..])
            .for_each(|(to, from)| *to = [from.re, from.im]);
    })
}
