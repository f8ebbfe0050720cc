//! A frame's stored bytes to its values.

mod format;
mod fragments;

use std::borrow::Cow;

use format::Codec;
pub use format::PixelFormat;
use fragments::Fragment;

use super::{DataSet, DicomFile, tags};
use crate::codecs;
use crate::error::Cause;
use crate::samples::{BLOCK, Layout, Rescale, SampleType, Sink, has_top_bit};
use crate::source::Source;

pub struct FrameReader<'a> {
    pub file: DicomFile<'a>,
    pub format: PixelFormat,
    fragments: Vec<Vec<Fragment>>,
    lookup: Option<Lookup>,
}

/// Overlays or noise may lie above the bits that count.
macro_rules! keep_low_bits {
    ($samples:expr, $bits:expr, $is_signed:expr, $unsigned:ty) => {
        let spare = <$unsigned>::BITS - $bits;
        match $is_signed {
            true => $samples.iter_mut().for_each(|n| *n = *n << spare >> spare),
            false => {
                $samples.iter_mut().for_each(|n| *n &= (<$unsigned>::MAX >> spare).cast_signed())
            }
        }
    };
}

/// A modality LUT.
struct Lookup {
    first: i32,
    values: Vec<u16>,
}

impl Lookup {
    fn new(set: &DataSet, is_signed: bool) -> Result<Option<Self>, Cause> {
        let Some(item) = set.item(tags::MODALITY_LUT) else { return Ok(None) };
        let damaged = || Cause::damaged("its modality LUT is incomplete");
        let [count, first, _] = item.shorts(tags::LUT_DESCRIPTOR).collect::<Vec<_>>()[..] else {
            return Err(damaged());
        };
        let count = if count == 0 { 1 << 16 } else { usize::from(count) };
        let values: Vec<u16> = item.shorts(tags::LUT_DATA).take(count).collect();
        let first = if is_signed { (first as i16).into() } else { first.into() };
        if values.len() == count { Ok(Some(Self { first, values })) } else { Err(damaged()) }
    }

    fn get(&self, stored: i32) -> i32 {
        let index = stored.saturating_sub(self.first).clamp(0, self.values.len() as i32 - 1);
        self.values[index as usize].into()
    }
}

impl<'a> FrameReader<'a> {
    pub fn open(source: &'a Source) -> Result<Self, Cause> {
        let file = DicomFile::open(source)?;
        let header = file.header();
        let format =
            PixelFormat::new(&file, &header.set, header.pixels?.ok_or_else(Cause::truncated)?)?;
        let lookup = Lookup::new(&header.set, format.is_signed)?;
        let fragments = match format.codec {
            Codec::Native => Vec::new(),
            _ => fragments::by_frame(&file, format.element.offset as u64, format.frames)?,
        };
        Ok(Self { file, format, fragments, lookup })
    }

    /// Passes the frame's values, after any modality LUT and `rescale`, to `sink`.
    pub fn read(&self, frame: usize, rescale: Rescale, sink: &mut Sink) -> Result<(), Cause> {
        let format = &self.format;
        if frame >= format.frames {
            return Err(Cause::new("it has changed since it was opened"));
        }
        // Only a plain JPEG stream leaves it to the header to say how many bits count.
        let (codec, bits) = match format.codec {
            Codec::Native => return self.read_native(frame, rescale, sink),
            Codec::Rle if format.bits_allocated == 1 => {
                return Err(Cause::new("it has one-bit pixels in RLE; export it uncompressed"));
            }
            Codec::Rle => {
                let bytes = codecs::rle(
                    &self.stream(frame)?,
                    format.pixels(),
                    format.layout.sample.bytes(),
                )?;
                return self.emit_bytes(
                    &bytes,
                    Layout { big_endian: false, ..format.layout },
                    rescale,
                    sink,
                );
            }
            Codec::Jpeg => ("jpeg", format.bits_stored),
            Codec::JpegLs => ("jpeg-ls", format.bits_allocated),
            Codec::Jpeg2000 => ("jpeg-2000", format.bits_allocated),
        };
        let stream = self.stream(frame)?;
        let mut samples = codecs::decode(codec, &stream, format.size, format.is_signed)?;
        samples.chunks_mut(BLOCK).try_for_each(|block| self.emit(block, bits, rescale, sink))
    }

    fn stream(&self, frame: usize) -> Result<Vec<u8>, Cause> {
        let parts =
            self.fragments[frame].iter().map(|part| self.file.read(part.offset, part.length));
        Ok(parts.collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn read_native(&self, frame: usize, rescale: Rescale, sink: &mut Sink) -> Result<(), Cause> {
        let format = &self.format;
        let frame_bits = format.pixels() as u64 * u64::from(format.bits_allocated);
        // One-bit frames follow each other with no padding, so one may begin within a byte.
        let (start, end) = (frame as u64 * frame_bits, (frame as u64 + 1) * frame_bits);
        let is_swapped =
            format.layout.big_endian && format.element.is_words && format.bits_allocated < 16;
        let unit_bits = if is_swapped { 16 } else { 8 };
        let (first, last) =
            (start / unit_bits * unit_bits / 8, end.next_multiple_of(unit_bits) / 8);
        let mut bytes =
            self.file.read(format.element.offset as u64 + first, (last - first) as usize)?;
        if is_swapped {
            bytes.to_mut().as_chunks_mut::<2>().0.iter_mut().for_each(|pair| pair.reverse());
        }
        let mut lead = (start - first * 8) as usize;
        if format.bits_allocated == 1 {
            let bits: Vec<[u8; 8]> =
                bytes.iter().map(|byte| std::array::from_fn(|n| byte >> n & 1)).collect();
            bytes = Cow::Owned(bits.into_flattened());
        } else {
            lead /= 8;
        }
        let bytes = &bytes[lead..][..format.pixels() * format.layout.sample.bytes()];
        self.emit_bytes(bytes, format.layout, rescale, sink)
    }

    fn emit_bytes(
        &self,
        bytes: &[u8],
        layout: Layout,
        rescale: Rescale,
        sink: &mut Sink,
    ) -> Result<(), Cause> {
        let (bits, mut whole, mut real) = (self.format.bits_stored, Vec::new(), Vec::new());
        let is_short = layout.sample.bytes() <= 2;
        let sample = if layout.sample == SampleType::U16 { SampleType::I16 } else { layout.sample };
        for block in bytes.chunks(BLOCK * sample.bytes()) {
            Layout { sample, ..layout }.widen(block, &mut whole, &mut real);
            let is_plain = || self.format.is_signed || bits < 16 || !has_top_bit(&whole);
            if is_short && self.lookup.is_none() && is_plain() {
                keep_low_bits!(whole, bits, self.format.is_signed, u16);
                rescale.emit(&mut whole, sink)?;
            } else if bits < 32 && self.format.element.tag == tags::PIXEL_DATA {
                let long = real.iter().map(|&sample| sample as i64 as i32);
                let mut samples: Vec<i32> = whole.iter().map(|&n| n.into()).chain(long).collect();
                self.emit(&mut samples, bits, rescale, sink)?;
            } else {
                rescale.emit_real(&mut real, sink)?;
            }
        }
        Ok(())
    }

    fn emit(
        &self,
        samples: &mut [i32],
        bits: u32,
        rescale: Rescale,
        sink: &mut Sink,
    ) -> Result<(), Cause> {
        keep_low_bits!(samples, bits, self.format.is_signed, u32);
        if let Some(lookup) = &self.lookup {
            samples.iter_mut().for_each(|sample| *sample = lookup.get(*sample));
        }
        match samples.iter().fold(true, |all, &sample| all & (i32::from(sample as i16) == sample)) {
            true => rescale.emit(&mut samples.iter().map(|&n| n as i16).collect::<Vec<_>>(), sink),
            false => {
                rescale.emit_real(&mut samples.iter().map(|&n| n.into()).collect::<Vec<_>>(), sink)
            }
        }
    }
}
