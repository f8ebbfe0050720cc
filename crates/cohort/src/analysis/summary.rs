//! The first and last sections: the findings in brief, and the methods with what was left out.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use trephine_imaging::Rule;
use trephine_stats::{Reproducibility, mean, standard_deviation};
use trephine_study::VERSION;

use super::agreement::Agreement;
use super::biopsy::EXCELLENT;
use super::comparison::Kind;
use super::content::{Link, cells, counted, grouped, median};
use super::{Analyst, Block, Cell, Chart, ReportTable, Section};
use crate::packed::digest;
use crate::{Case, Marks, Rater};

/// More would not be told apart by colour.
const MOST_CURVES: usize = 6;
/// Under this, an ICC's interval is too wide to class a feature.
const FEW_CASES: usize = 10;

impl<'a> Analyst<'a> {
    #[inline(never)]
    pub(super) fn summary(&self, agreements: &[Agreement<'a>]) -> Section {
        let form = self.study.choices.form;
        let mut blocks = vec![Block::Headlines { items: self.headlines(agreements) }];
        blocks.extend(self.cautions(agreements).into_iter().map(|text| Block::Caution { text }));
        if !agreements.is_empty() {
            let row = |own: &Agreement| {
                let (values, complete) = (own.values(), own.comparison.complete());
                let [high, medium, low] =
                    [Reproducibility::High, Reproducibility::Medium, Reproducibility::Low]
                        .map(|class| own.count_in(class));
                let (columns, left_out) =
                    (own.comparison.columns.len(), own.comparison.subjects.len() - complete);
                let (mean, deviation, undefined) = (
                    mean(&values).ok(),
                    standard_deviation(&values).ok(),
                    values.len() - high - medium - low,
                );
                cells![
                    &*own.comparison.title,
                    columns,
                    complete,
                    left_out,
                    mean,
                    deviation,
                    high,
                    medium,
                    low,
                    undefined
                ]
            };
            let caption = format!(
                "{form} over {} features: high from 0.8, medium from 0.5. A case that lacks one of a comparison's readings is left out of it.",
                self.columns().len()
            );
            let table = ReportTable::new("Reproducibility", caption).plain([
                "Comparison",
                "Readings",
                "Cases",
                "Left out",
            ]);
            blocks.push(
                table
                    .fixed(3, ["Mean ICC", "SD"])
                    .plain(["High", "Medium", "Low", "Undefined"])
                    .with(agreements.iter().map(row)),
            );
            let first_against =
                agreements.iter().position(|own| own.comparison.kind == Kind::Reference);
            let main = agreements.iter().enumerate().filter(|(at, own)| {
                own.comparison.kind != Kind::Reference || Some(*at) == first_against
            });
            let curves = main
                .take(MOST_CURVES)
                .map(|(_, own)| self.curve(own.comparison.title.clone(), own, 0.8));
            let chart =
                Chart::Curves { y: form.to_string(), threshold: 0.8, curves: curves.collect() };
            let caption = "Each curve is sorted apart, and marked where it falls to 0.8.";
            if agreements.iter().any(|own| own.comparison.complete() > 1) {
                let figure = Block::figure("Features ranked by agreement", caption, chart);
                blocks.insert(blocks.len() - 1, figure);
            }
        }
        Section { id: "summary", title: "Summary", blocks }
    }

    fn patients(&self) -> usize {
        self.subjects.iter().map(|subject| &subject.case.patient).collect::<BTreeSet<_>>().len()
    }

    pub(super) fn readers(&self) -> usize {
        let readers = self.raters().filter(|rater| self.design().is_reader(rater));
        readers.map(|rater| &rater.reader).collect::<BTreeSet<_>>().len()
    }

    fn headlines(&self, agreements: &[Agreement<'a>]) -> Vec<(String, String)> {
        let mut items = vec![(
            grouped(self.subjects.len()),
            format!("cases, of {}", counted(self.patients(), "patient")),
        )];
        items.push((
            self.readers().to_string(),
            if self.readers() == 1 { "reader" } else { "readers" }.into(),
        ));
        let of_all = |count: usize| format!("{count} of {}", self.columns().len());
        let defined = || agreements.iter().filter(|own| own.comparison.complete() > 1);
        if let Some(between) = defined().find(|own| matches!(own.comparison.kind, Kind::Between(_)))
        {
            let label = format!("features with ICC ≥ 0.8 b{}", &between.comparison.title[1..]);
            items.push((of_all(between.count_in(Reproducibility::High)), label));
        }
        if let Some(against) = defined().find(|own| own.comparison.kind == Kind::Reference) {
            items.push((
                of_all(against.count_above(EXCELLENT)),
                format!("features with ICC > {EXCELLENT}, biopsy against reference"),
            ));
        }
        let (jaccards, label) = match self.biopsy().zip(self.reference()) {
            Some((biopsy, _)) => {
                (self.jaccards(biopsy, 0.0), "mean overlap of biopsy and reference")
            }
            None => (
                self.pairs().map(|(_, pair)| 100.0 * pair.overlap.jaccard).collect(),
                "mean overlap between readers",
            ),
        };
        items.extend(mean(&jaccards).map(|mean| (format!("{mean:.0}%"), label.into())));
        let times: Vec<f64> = self.timed().map(|(_, seconds)| seconds).collect();
        items.extend(
            median(&times).map(|median| (format!("{median:.0} s"), "median time per case".into())),
        );
        items
    }

    fn cautions(&self, agreements: &[Agreement]) -> Vec<String> {
        let mut cautions = Vec::new();
        if self.study.cases.iter().any(|case| case.image.example.is_some()) {
            cautions.push("The scans, the synthetic readers, their times and the outcomes of this example are generated.".into());
        }
        let waiting = self
            .study
            .included()
            .filter(|case| !case.readings.is_empty() && self.measurer.current(case).is_none())
            .filter(|case| self.measurer.problems(case).is_empty())
            .count();
        if waiting > 0 {
            cautions.push(format!(
                "Left out until they are extracted with the present settings and readings: {}.",
                counted(waiting, "case")
            ));
        }
        let failed =
            self.study.included().filter(|case| !self.measurer.problems(case).is_empty()).count();
        if failed > 0 {
            cautions.push(format!("A scan or a mask could not be used in {}. “Methods and exclusions” has the reasons.", counted(failed, "case")));
        }
        let lacking = self.study.included().filter(|case| self.lacked_segment(case).is_some());
        if let (Some(segment), count @ 1..) = (self.segment, lacking.count()) {
            cautions.push(format!(
                "Left out for having no segment named “{segment}”: {}. Choose another segment, or all.",
                counted(count, "case")
            ));
        }
        if let copies @ [first, others @ ..] = &self.copies()[..] {
            cautions.push(format!(
                "Counted again, with the very scan and masks of another: {} ({first}{}). Exclude the copies in the cohort's table.",
                counted(copies.len(), "case"),
                if others.is_empty() { "" } else { " and others" }
            ));
        }
        let conflicts = self
            .study
            .included()
            .flat_map(|case| &case.rivals)
            .filter(|rival| !rival.settled)
            .count();
        if conflicts > 0 {
            cautions.push(format!(
                "{} still in conflict. The one that came first is used.",
                counted(conflicts, "reading")
            ));
        }
        if agreements.is_empty() {
            cautions.push("There is one mask of each case, so nothing can be compared. Add readers, or turn on the simulated readers.".into());
        }
        if let Some(own) = agreements
            .iter()
            .min_by_key(|own| own.comparison.complete())
            .filter(|own| own.comparison.complete() < FEW_CASES)
        {
            let (cases, title) =
                (counted(own.comparison.complete(), "complete case"), &own.comparison.title);
            cautions.push(match own.comparison.complete() {
                0 | 1 => format!("“{title}” has no ICCs: they need two cases with every reading."),
                _ => format!("“{title}” has only {cases}, so its ICCs are very uncertain."),
            });
        }
        cautions
    }

    /// The names of the subjects that are copies of an earlier one.
    fn copies(&self) -> Vec<&'a str> {
        let mut seen = BTreeSet::new();
        let copies = self.subjects.iter().filter(|subject| {
            let rows = subject.result.rows.iter().filter(|row| row.segment == subject.segment);
            !seen.insert(digest(&BTreeSet::from_iter(rows.map(|row| &row.key))))
        });
        copies.map(|subject| &*subject.case.id).collect()
    }

    /// The segment that is analysed, if `case` has others but not that one.
    fn lacked_segment(&self, case: &Case) -> Option<&'a str> {
        let rows = &self.measurer.current(case)?.rows;
        self.segment.filter(|&name| !rows.is_empty() && rows.iter().all(|row| row.segment != name))
    }

    #[inline(never)]
    pub(super) fn methods_and_exclusions(&self, agreements: &[Agreement<'a>]) -> Section {
        let mut settings = vec![cells!["preset", &*self.design().recipe.name]];
        flatten("modality", &json!(self.design().modality), &mut settings);
        flatten("", &json!(self.design().recipe.settings), &mut settings);
        let notes: Vec<_> = self.study.cases.iter().flat_map(|case| self.notes_on(case)).collect();
        let exclusions = match notes.is_empty() {
            true => Block::Text {
                text: "No case or reading was excluded, skipped, flagged or missing.".into(),
            },
            false => ReportTable::new("Exclusions and flags", "")
                .linked(Link::Case)
                .plain(["Case", "Reader", "What", "Reason"])
                .with(notes),
        };
        let settings =
            ReportTable::new("Feature settings", "").plain(["Setting", "Value"]).with(settings);
        let blocks =
            vec![Block::Text { text: self.methods_paragraph(agreements) }, exclusions, settings];
        Section { id: "record", title: "Methods and exclusions", blocks }
    }

    fn notes_on(&self, case: &Case) -> Vec<Vec<Option<Cell>>> {
        let note = |rater: Option<&Rater>, what: &str, reason: &str| {
            cells![&*case.id, rater.map(Rater::to_string), what, reason]
        };
        let failures = self.measurer.problems(case).iter();
        let mut notes: Vec<_> =
            failures.map(|own| note(own.rater.as_ref(), "Failed", &own.reason)).collect();
        let result = match (&case.excluded, self.measurer.current(case)) {
            (Some(reason), _) => return vec![note(None, "Excluded", reason)],
            _ if case.readings.is_empty() => return vec![note(None, "Missing", "It has no mask.")],
            (_, None) if !notes.is_empty() => return notes,
            (_, None) => return vec![note(None, "Waiting", "It has not been extracted.")],
            (_, Some(result)) => result,
        };
        let lacked = self.lacked_segment(case).map(|name| format!("It has no segment “{name}”."));
        notes.extend(lacked.map(|reason| note(None, "Left out", &reason)));
        for (row, reason) in result.rows.iter().filter_map(|row| Some((row, row.failure.as_ref()?)))
        {
            let offset = (row.offset_mm != 0.0).then(|| super::offset_name(row.offset_mm));
            let detail =
                offset.or(row.variant.clone().map(|(_, name)| name)).map(|name| name + ": ");
            notes.push(note(
                Some(&row.rater),
                "No features",
                &(detail.unwrap_or_default() + reason),
            ));
        }
        for reading in &case.readings {
            if let Marks::Skipped { reason } = &reading.marks {
                notes.push(note(Some(&reading.rater), "Skipped", reason));
            }
            notes.extend(
                reading.flag.as_ref().map(|reason| note(Some(&reading.rater), "Flagged", reason)),
            );
        }
        let is_derived =
            |rater: &Rater| self.design().consensus.iter().any(|way| way.rater() == *rater);
        let absent = self.raters().filter(|rater| {
            !is_derived(rater) && case.readings.iter().all(|own| own.rater != **rater)
        });
        notes.extend(absent.map(|rater| note(Some(rater), "Missing", "There is no reading.")));
        notes
    }

    fn methods_paragraph(&self, agreements: &[Agreement<'a>]) -> String {
        let (design, choices) = (self.design(), &self.study.choices);
        let mut text = vec![format!(
            "{} of {} were segmented by {}.",
            counted(self.subjects.len(), "case"),
            counted(self.patients(), "patient"),
            counted(self.readers(), "reader"),
        )];
        text.extend(self.segment.map(|segment| format!("The segment “{segment}” was analysed.")));
        if !choices.without.is_empty() {
            text.push(format!(
                "The readings of {} were left out of the comparisons.",
                choices.without.join(", ")
            ));
        }
        text.extend(self.reference().map(|reference| match design.consensus.iter().any(|way| way.rater() == *reference) {
            true => format!("The reference was a consensus ({reference}) of the readers' first rounds, so it is not independent of them."),
            false => format!("The reference was the masks of “{reference}”."),
        }));
        text.extend(design.simulation.as_ref().map(|simulation| {
            let rule = match simulation.rule {
                Rule::VolumeTrue => "moving a sub-voxel surface",
                Rule::VoxelBall => "a ball of voxel centres",
            };
            format!("Six more readers were simulated by erosions (each followed by a closing) and dilations of 0.5, 1.0 and 1.5 mm, by {rule}.")
        }));
        text.push(format!(
            "{} features were computed with Trephine {VERSION} (settings: {}).",
            self.columns().len(),
            design.recipe.name
        ));
        if !agreements.is_empty() {
            text.push(format!(
                "Masks were compared by the Jaccard and Dice indices, the 95% Hausdorff distance and the mean surface distance. \
                 Each feature's agreement was measured by {} with its 95% interval (McGraw and Wong, 1996), on the cases that had \
                 every reading of a comparison, and classed as high (0.8 or more), medium (0.5 or more) or low. Nothing was imputed.",
                choices.form
            ));
            text.push(self.robust_sentence(
                agreements,
                &self.robust(agreements, &self.correlations_with_volume()),
            ));
        }
        if self.patients() < self.subjects.len() {
            text.push("Cases of one patient were treated as independent.".into());
        }
        text.join(" ")
    }
}

/// A row for each setting that is in force.
fn flatten(name: &str, value: &Value, rows: &mut Vec<Vec<Option<Cell>>>) {
    fn spoken(value: &Value) -> String {
        let joined = |parts: &mut dyn Iterator<Item = &Value>, by| {
            parts.map(spoken).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(by)
        };
        match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(parts) => joined(&mut parts.iter(), ", "),
            Value::Object(parts) if parts.contains_key("family") => {
                joined(&mut parts.values(), " ")
            }
            other => other.to_string(),
        }
    }
    match value {
        Value::Object(parts) => parts.iter().for_each(|(key, part)| {
            flatten(format!("{name}.{key}").trim_start_matches('.'), part, rows)
        }),
        _ => rows.extend(
            Some(spoken(value)).filter(|text| !text.is_empty()).map(|text| cells![name, text]),
        ),
    }
}
