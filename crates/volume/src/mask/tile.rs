use std::array::from_fn;
use std::ops::Range;

use super::Span;
use crate::{VoxelBox, VoxelIndex};

/// A tile's side in voxels: one row is a `u16`.
pub const EDGE: usize = 16;

/// The start of each part of `x` that lies in one tile, and that part's bits in the tile's row.
#[inline]
pub fn row_parts(mut x: Range<usize>) -> impl Iterator<Item = (usize, u16)> {
    std::iter::from_fn(move || {
        let start = Some(x.start).filter(|&start| start < x.end)?;
        x.start = x.end.min((start / EDGE + 1) * EDGE);
        Some((start, u16::MAX >> (EDGE - (x.start - start)) << (start % EDGE)))
    })
}

/// A tile's place, as z, y, x, so that keys sort in memory order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileKey([usize; 3]);

impl TileKey {
    #[inline]
    pub fn holding(voxel: VoxelIndex) -> Self {
        Self(voxel.zyx().map(|index| index / EDGE))
    }

    pub fn bounds(self) -> VoxelBox {
        let [z, y, x] = self.0;
        let start = [x, y, z].map(|index| index * EDGE);
        VoxelBox { start, end: start.map(|index| index + EDGE) }
    }
}

/// A cube of voxels, a bit each. Methods take grid indices and wrap them into the cube.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile([u16; EDGE * EDGE]);

impl Default for Tile {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Tile {
    pub const EMPTY: Self = Self([0; EDGE * EDGE]);

    pub fn row(&self, y: usize, z: usize) -> u16 {
        self.0[z % EDGE * EDGE + y % EDGE]
    }

    #[inline]
    pub fn row_mut(&mut self, y: usize, z: usize) -> &mut u16 {
        &mut self.0[z % EDGE * EDGE + y % EDGE]
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub fn combined(&self, other: &Self, rule: impl Fn(u16, u16) -> u16) -> Self {
        Self(from_fn(|row| rule(self.0[row], other.0[row])))
    }

    /// The box around the set voxels, from the tile's corner.
    pub fn bounds(&self) -> VoxelBox {
        let mut used = [0_u16; 3];
        for (row, &bits) in self.0.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            used = [used[0] | bits, used[1] | 1 << (row % EDGE), used[2] | 1 << (row / EDGE)];
        }
        VoxelBox {
            start: used.map(|bits| bits.trailing_zeros() as usize),
            end: used.map(|bits| bits.bit_width() as usize),
        }
    }

    /// Appends the set voxels of a row within `x`, lengthening the last span where they touch it.
    pub fn extend_spans(&self, x: Range<usize>, y: usize, z: usize, spans: &mut Vec<Span>) {
        let mut bits = u32::from(self.row(y, z)) >> (x.start % EDGE) & ((1 << x.len()) - 1);
        while bits != 0 {
            let skipped = bits.trailing_zeros() as usize;
            let length = (bits >> skipped).trailing_ones() as usize;
            bits &= u32::MAX << (skipped + length);
            let start = x.start + skipped;
            match spans.last_mut() {
                Some(last) if (last.x.end, last.y, last.z) == (start, y, z) => last.x.end += length,
                _ => spans.push(Span { x: start..start + length, y, z }),
            }
        }
    }
}
