//! How far the masks agree: Table 1 and Figures 3 and 4 of the digital-biopsy paper.

use std::collections::BTreeMap;

use trephine_stats::mean;

use super::biopsy::{DILATIONS_MM, EROSIONS_MM, PAPER_ORDER_MM};
use super::content::{Link, cells, described};
use super::{Analyst, Block, Chart, ReportTable, Section, Subject, offset_name};
use crate::{PairOverlap, PictureOf, Rater};

const PICTURED: usize = 6;
const PRINTED: usize = 15;
const JACCARD: &str = "Jaccard (%)";

type Pair<'b, 'a> = (&'b Subject<'a>, &'a PairOverlap);

fn percent(pair: &PairOverlap) -> f64 {
    100.0 * pair.overlap.jaccard
}

impl<'a> Analyst<'a> {
    pub(super) fn pairs(&self) -> impl Iterator<Item = Pair<'_, 'a>> {
        let of_subject = |subject| {
            let &Subject { result, segment, .. } = subject;
            result
                .overlaps
                .iter()
                .filter(move |pair| pair.segment == segment)
                .map(move |pair| (subject, pair))
        };
        self.subjects
            .iter()
            .flat_map(of_subject)
            .filter(|(_, pair)| self.takes_part(&pair.rater) && self.takes_part(&pair.against))
    }

    /// The Jaccard index in percent of each of a rater's masks with the reference.
    pub(super) fn jaccards(&self, rater: &Rater, offset_mm: f64) -> Vec<f64> {
        let is_wanted = |pair: &&PairOverlap| {
            (&pair.rater, pair.offset_mm) == (rater, offset_mm)
                && self.design().is_reference(&pair.against)
        };
        self.pairs().map(|(_, pair)| pair).filter(is_wanted).map(percent).collect()
    }

    #[inline(never)]
    pub(super) fn overlap(&self) -> Option<Section> {
        let mut pairs: Vec<Pair> = self.pairs().filter(|(_, pair)| pair.offset_mm == 0.0).collect();
        pairs.sort_by(|a, b| percent(a.1).total_cmp(&percent(b.1)));
        pairs.first()?;
        let mut blocks = vec![self.worst_pictures(&pairs)];
        match self.biopsy().zip(self.reference()) {
            Some((biopsy, reference)) => blocks.extend(self.biopsy_overlap(biopsy, reference)),
            None => {
                let all = [(
                    "All pairs".to_owned(),
                    pairs.iter().map(|(_, pair)| percent(pair)).collect(),
                )];
                let chart = Chart::histograms(JACCARD, 5.0, 20, &all);
                blocks.push(Block::figure(
                    "Overlap between readers",
                    "Each pair of masks of each case.",
                    chart,
                ));
            }
        }
        blocks.extend([by_pair(&pairs), worst_first(&pairs)]);
        Some(Section { id: "overlap", title: "Overlap", blocks })
    }

    fn biopsy_overlap(&self, biopsy: &Rater, reference: &Rater) -> Vec<Block> {
        let series = |offsets_mm: &[f64]| -> Vec<(String, Vec<f64>)> {
            let all = offsets_mm
                .iter()
                .map(|&offset_mm| (offset_name(offset_mm), self.jaccards(biopsy, offset_mm)));
            all.filter(|(_, values)| !values.is_empty()).collect()
        };
        let caption = format!("The Jaccard index of {biopsy} with the reference, {reference}.");
        let table = ReportTable::new(
            "Overlap of the biopsy with the reference",
            format!("{caption} An erosion that leaves nothing counts as 0."),
        )
        .plain(["Mask", "Cases"])
        .fixed(2, ["Mean (%)", "SD (%)", "Median (%)", "Minimum (%)", "Maximum (%)"]);
        let all = series(&PAPER_ORDER_MM);
        let mut blocks =
            vec![table.with(all.iter().map(|(name, values)| {
                [cells![&**name, values.len()], described(values)].concat()
            }))];
        let figures = match all.len() {
            1 => vec![("Distribution of the overlap", all)],
            _ => vec![
                ("Overlap under erosion", series(&EROSIONS_MM)),
                ("Overlap under dilation", series(&DILATIONS_MM)),
            ],
        };
        let figure = |(title, panels): (&str, Vec<_>)| {
            Block::figure(title, &caption, Chart::histograms(JACCARD, 5.0, 20, &panels))
        };
        blocks.extend(figures.into_iter().map(figure));
        blocks
    }

    fn worst_pictures(&self, pairs: &[Pair]) -> Block {
        let mut pictures: Vec<(String, PictureOf)> = Vec::new();
        for (subject, pair) in pairs {
            let (case, segment) = (subject.case.id.clone(), subject.segment.to_owned());
            if pictures.len() == PICTURED {
                break;
            } else if !pictures
                .iter()
                .any(|(_, own)| (&own.case, &own.segment) == (&case, &segment))
            {
                let raters = self.reference().into_iter().chain(self.biopsies()).cloned().collect();
                pictures.push((
                    format!("{case}: {:.0}%", percent(pair)),
                    PictureOf { case, segment, raters, offsets: None },
                ));
            }
        }
        let caption = "Every reader's outline on the slice with the largest area, and the case's lowest Jaccard index.";
        Block::Pictures {
            title: "The cases of least agreement".into(),
            caption: caption.into(),
            pictures,
        }
    }
}

const MEASURES: [&str; 4] =
    [JACCARD, "Dice (%)", "95% Hausdorff (mm)", "Mean surface distance (mm)"];

fn measures(pair: &PairOverlap) -> [f64; 4] {
    let [hausdorff, mean] =
        pair.distance.map_or([f64::NAN; 2], |own| [own.hausdorff95_mm, own.mean_mm]);
    [percent(pair), 100.0 * pair.overlap.dice, hausdorff, mean]
}

fn by_pair(pairs: &[Pair]) -> Block {
    let mut groups = BTreeMap::<_, Vec<[f64; 4]>>::new();
    for (_, pair) in pairs {
        // Files and readings come in any order, so two readers may meet either way round.
        let swapped = (&pair.rater, &pair.against);
        let key =
            if groups.contains_key(&swapped) { swapped } else { (&pair.against, &pair.rater) };
        groups.entry(key).or_default().push(measures(pair));
    }
    let row = |((against, rater), all): ((&Rater, &Rater), Vec<[f64; 4]>)| {
        let of =
            |measure: usize| mean(&all.iter().map(|own| own[measure]).collect::<Vec<_>>()).ok();
        cells![rater.to_string(), against.to_string(), all.len(), of(0), of(1), of(2), of(3)]
    };
    let table = ReportTable::new(
        "Overlap of each pair of readers",
        "Means over the cases that both marked.",
    );
    table.plain(["Mask", "Against", "Cases"]).fixed(2, MEASURES).with(groups.into_iter().map(row))
}

fn worst_first(pairs: &[Pair]) -> Block {
    let row = |(subject, pair): &Pair| {
        let [jaccard, dice, hausdorff, mean] = measures(pair);
        cells![
            &*subject.case.id,
            subject.segment,
            pair.rater.to_string(),
            pair.against.to_string(),
            jaccard,
            dice,
            hausdorff,
            mean
        ]
    };
    let table = ReportTable::new("Overlap case by case", "The worst first.")
        .linked(Link::Case)
        .printing(PRINTED);
    table
        .plain(["Case", "Segment", "Mask", "Against"])
        .fixed(2, MEASURES)
        .with(pairs.iter().map(row))
}
