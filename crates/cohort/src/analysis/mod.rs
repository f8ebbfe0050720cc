//! From the cases' results to tables and figures. `docs/studies.md` states each rule.

mod agreement;
mod biopsy;
mod comparison;
mod content;
mod export;
mod feature;
mod handover;
mod methods;
mod overlap;
mod readings;
mod robustness;
mod summary;

use std::collections::{BTreeMap, BTreeSet};

pub use content::{Block, Cell, Chart, ReportTable, Section};
pub use export::Export;
pub use feature::FeatureDetail;
pub use handover::StudyFeatures;
use serde::{Deserialize, Serialize};
use trephine_features::Column;
use trephine_stats::IccForm;
use tsify::Tsify;

use crate::error::refuse;
use crate::status::Named;
use crate::{Case, CaseResult, Design, Measurer, Rater, Row, Study, StudyError, Sweep};
use agreement::Agreement;

/// What the user chose about the analysis. None of it needs another extraction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    pub form: IccForm,
    /// Unset, the segment that most cases have.
    pub segment: Option<String>,
    /// Whether every segment of a case counts as a lesion of its own.
    pub pools_segments: bool,
    /// Whose masks stand for the biopsy. Unset, the first rater's that is not the reference.
    pub biopsy: Option<Rater>,
    /// Readers who take no part in the comparisons.
    pub without: Vec<String>,
    /// The title of the comparison that is shown feature by feature.
    pub comparison: Option<String>,
    pub robust: RobustRule,
}

/// Which features count as robust.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RobustRule {
    /// The titles of the comparisons to pass besides the one that is shown.
    pub also_in: Vec<String>,
    pub least_icc: f64,
    /// Whether the lower end of the 95% interval must reach `least_icc`.
    pub by_lower_limit: bool,
    /// The largest rank correlation with volume, of either sign.
    pub most_with_volume: Option<f64>,
}

impl Default for Choices {
    fn default() -> Self {
        let robust = RobustRule {
            also_in: Vec::new(),
            least_icc: 0.8,
            by_lower_limit: false,
            most_with_volume: None,
        };
        Self {
            form: IccForm::default(),
            segment: None,
            pools_segments: false,
            biopsy: None,
            without: Vec::new(),
            comparison: None,
            robust,
        }
    }
}

#[derive(Debug, Serialize, Tsify)]
pub struct Analysis {
    pub sections: Vec<Section>,
    /// What can be chosen, with what is in force first or named.
    pub segments: Vec<String>,
    pub segment: Option<String>,
    pub biopsies: Vec<Named>,
    pub biopsy: Option<Rater>,
    pub comparisons: Vec<String>,
    pub comparison: Option<String>,
    /// The keys of the features that meet the rule.
    pub robust: Vec<String>,
}

/// A lesion: a row in an ICC.
struct Subject<'a> {
    case: &'a Case,
    result: &'a CaseResult,
    segment: &'a str,
}

/// One way to get a mask's features: a column in an ICC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Series<'a> {
    rater: &'a Rater,
    offset_um: i32,
    variant: Option<&'a (Sweep, String)>,
}

/// A row for each subject, where there is one.
type Rows<'a> = Vec<Option<&'a Row>>;

/// A study's current results, laid out for statistics.
pub struct Analyst<'a> {
    study: &'a Study,
    measurer: Measurer,
    subjects: Vec<Subject<'a>>,
    series: BTreeMap<Series<'a>, Rows<'a>>,
    /// By how many cases have them.
    segments: Vec<&'a str>,
    /// Unset if all are pooled.
    segment: Option<&'a str>,
}

impl<'a> Series<'a> {
    fn of(rater: &'a Rater, offset_mm: f64) -> Self {
        Self { rater, offset_um: (offset_mm * 1000.0).round() as i32, variant: None }
    }
}

pub(crate) fn offset_name(offset_mm: f64) -> String {
    match offset_mm {
        0.0 => "Original".into(),
        ..0.0 => format!("Erosion {:.1} mm", -offset_mm),
        _ => format!("Dilation {offset_mm:.1} mm"),
    }
}

impl<'a> Analyst<'a> {
    /// Results that are out of date are left out, and the summary says so.
    pub fn new(study: &'a Study) -> Result<Self, StudyError> {
        study.check()?;
        let measurer = Measurer::new(&study.settled_design(), &study.protocol.segments)?;
        let (mut subjects, mut counts) = (Vec::new(), BTreeMap::<&str, usize>::new());
        for (case, result) in
            study.included().filter_map(|case| Some((case, measurer.current(case)?)))
        {
            for segment in result.rows.iter().map(|row| &*row.segment).collect::<BTreeSet<_>>() {
                subjects.push(Subject { case, result, segment });
                *counts.entry(segment).or_default() += 1;
            }
        }
        let mut segments: Vec<&str> = counts.keys().copied().collect();
        segments.sort_by_key(|segment| std::cmp::Reverse(counts[segment]));
        if subjects.is_empty() {
            refuse!("No case has features yet. Extract them first.");
        } else if study.protocol.segments.len() == 1
            && subjects.windows(2).all(|pair| pair[0].case.id != pair[1].case.id)
        {
            // One mask to a case is the lesion, whatever each file calls it.
            segments.clear();
        }
        let chosen = segments.iter().find(|&&name| study.choices.segment.as_deref() == Some(name));
        let segment =
            chosen.or(segments.first()).copied().filter(|_| !study.choices.pools_segments);
        subjects.retain(|subject| segment.is_none_or(|segment| segment == subject.segment));

        let mut series = BTreeMap::<_, Rows>::new();
        for (place, subject) in subjects.iter().enumerate() {
            for row in subject.result.rows.iter().filter(|row| row.segment == subject.segment) {
                let own = Series {
                    variant: row.variant.as_ref(),
                    ..Series::of(&row.rater, row.offset_mm)
                };
                series.entry(own).or_insert_with(|| vec![None; subjects.len()])[place] = Some(row);
            }
        }
        Ok(Self { study, measurer, subjects, series, segments, segment })
    }

    pub fn analysis(&self) -> Analysis {
        let agreements = self.agreements();
        let shown = self.shown(&agreements);
        let with_volume = self.correlations_with_volume();
        let robust = self.robust(&agreements, &with_volume);
        // None of these is inlined: as one function, they take the browser 17 MB to compile.
        let sections = [
            Some(self.summary(&agreements)),
            self.overlap(),
            self.against_reference(),
            shown.map(|shown| self.robustness(shown, &agreements, &with_volume, &robust)),
            self.methods_compared(&agreements),
            self.time_and_answers(),
            Some(self.methods_and_exclusions(&agreements)),
        ];
        Analysis {
            sections: sections.into_iter().flatten().collect(),
            segments: self.segments.iter().map(|&name| name.into()).collect(),
            segment: self.segment.map(String::from),
            biopsies: self.biopsies().cloned().map(Named::from).collect(),
            biopsy: self.biopsy().cloned(),
            comparisons: agreements.iter().map(|own| own.comparison.title.clone()).collect(),
            comparison: shown.map(|own| own.comparison.title.clone()),
            robust: self.keys(&robust),
        }
    }

    fn design(&self) -> &Design {
        self.measurer.design()
    }

    fn columns(&self) -> &[Column] {
        self.measurer.columns()
    }

    fn keys(&self, chosen: &[bool]) -> Vec<String> {
        self.columns()
            .iter()
            .zip(chosen)
            .filter(|(_, chosen)| **chosen)
            .map(|(column, _)| column.key.clone())
            .collect()
    }

    /// Those with rows who take part, with any reference and consensus.
    fn raters(&self) -> impl Iterator<Item = &'a Rater> {
        let plain = self.series.keys().filter(|series| **series == Series::of(series.rater, 0.0));
        plain.map(|series| series.rater).filter(|rater| self.takes_part(rater))
    }

    fn takes_part(&self, rater: &Rater) -> bool {
        self.design().is_reference(rater) || !self.study.choices.without.contains(&rater.reader)
    }

    fn reference(&self) -> Option<&'a Rater> {
        self.raters().find(|rater| self.design().is_reference(rater))
    }

    fn biopsies(&self) -> impl Iterator<Item = &'a Rater> {
        self.raters().filter(|rater| !self.design().is_reference(rater))
    }

    fn biopsy(&self) -> Option<&'a Rater> {
        let chosen =
            self.biopsies().find(|&rater| self.study.choices.biopsy.as_ref() == Some(rater));
        let rank = |rater: &&Rater| {
            (self.design().simulates(rater).is_none(), !self.design().is_reader(rater))
        };
        chosen.or_else(|| self.biopsies().min_by_key(rank))
    }

    fn rows(&self, rater: &Rater, offset_mm: f64) -> Option<Rows<'a>> {
        let wanted = Series::of(rater, offset_mm);
        self.series.iter().find(|(series, _)| **series == wanted).map(|(_, rows)| rows.clone())
    }

    /// One row for each subject: the reference's, else the biopsy's, else the first that it has.
    fn primary_rows(&self) -> Rows<'a> {
        let raters = self.reference().into_iter().chain(self.biopsy()).chain(self.raters());
        let columns: Vec<Rows> = raters.filter_map(|rater| self.rows(rater, 0.0)).collect();
        let first = |place: usize| {
            columns.iter().find_map(|rows| rows[place].filter(|row| row.has_values()))
        };
        (0..self.subjects.len()).map(first).collect()
    }

    fn shown<'b>(&self, agreements: &'b [Agreement<'a>]) -> Option<&'b Agreement<'a>> {
        let is_chosen = |own: &&Agreement| {
            self.study.choices.comparison.as_ref() == Some(&own.comparison.title)
        };
        agreements.iter().find(is_chosen).or(agreements.first())
    }
}
