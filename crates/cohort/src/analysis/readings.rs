//! How long readers took, what they used, and what they answered.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::content::{cells, described};
use super::{Analyst, Block, Chart, ReportTable, Section};
use crate::{Case, Marks, Rater, Reading};

impl<'a> Analyst<'a> {
    pub(super) fn readings(&self) -> impl Iterator<Item = (&'a Case, &'a Reading)> {
        let all = self
            .study
            .included()
            .flat_map(|case| case.readings.iter().map(move |reading| (case, reading)));
        all.filter(|(_, reading)| self.takes_part(&reading.rater))
    }

    /// The readings that were painted against the clock.
    pub(super) fn timed(&self) -> impl Iterator<Item = (&'a Reading, f64)> {
        let drawn =
            self.readings().filter(|(_, reading)| matches!(reading.marks, Marks::Drawn { .. }));
        drawn.filter_map(|(_, reading)| Some((reading, reading.seconds?)))
    }

    #[inline(never)]
    pub(super) fn time_and_answers(&self) -> Option<Section> {
        let blocks: Vec<Block> = self.times().into_iter().flatten().chain(self.answers()).collect();
        (!blocks.is_empty()).then_some(Section { id: "time", title: "Time and answers", blocks })
    }

    fn times(&self) -> Option<[Block; 2]> {
        let mut raters = BTreeMap::<&Rater, (Vec<f64>, BTreeSet<String>)>::new();
        for (reading, seconds) in self.timed() {
            let (times, tools) = raters.entry(&reading.rater).or_default();
            times.push(seconds);
            tools.extend(tools_of(reading));
        }
        raters.first_key_value()?;
        let row = |(rater, (times, tools)): (&&Rater, &(Vec<f64>, BTreeSet<String>))| {
            let tools = tools.iter().cloned().collect::<Vec<_>>().join(", ");
            [cells![rater.to_string(), times.len()], described(times), cells![tools]].concat()
        };
        let caption = "From the first stroke to the last, without pauses.";
        let table = ReportTable::new("Time per case", caption)
            .plain(["Reader", "Cases"])
            .fixed(0, ["Mean (s)", "SD (s)", "Median (s)", "Minimum (s)", "Maximum (s)"])
            .plain(["Tools used"])
            .with(raters.iter().map(row));
        let chart = Chart::boxes(
            "",
            "Seconds per case",
            raters.into_iter().map(|(rater, own)| (rater.to_string(), own.0)),
        );
        Some([table, Block::figure("Time by reader", caption, chart)])
    }

    fn answers(&self) -> Option<Block> {
        let mut questions = BTreeMap::<&str, BTreeMap<&str, Vec<&str>>>::new();
        for (case, reading) in self.readings() {
            for answer in &reading.answers {
                questions
                    .entry(&answer.question)
                    .or_default()
                    .entry(&case.id)
                    .or_default()
                    .push(&answer.choice);
            }
        }
        questions.first_key_value()?;
        let row = |(question, cases): (&str, BTreeMap<&str, Vec<&str>>)| {
            let (mut counts, mut pairs, mut equal) = (BTreeMap::<&str, usize>::new(), 0, 0);
            for choices in cases.values() {
                for (place, choice) in choices.iter().enumerate() {
                    *counts.entry(choice).or_default() += 1;
                    pairs += place;
                    equal += choices[..place].iter().filter(|other| *other == choice).count();
                }
            }
            let counts: Vec<String> =
                counts.iter().map(|(choice, count)| format!("{choice}: {count}")).collect();
            cells![question, cases.len(), counts.join(", "), 100.0 * equal as f64 / pairs as f64]
        };
        let table = ReportTable::new(
            "Answers",
            "Agreement is the share of pairs of readings of one case that gave the same answer.",
        );
        Some(
            table
                .plain(["Question", "Cases", "Answers"])
                .fixed(1, ["Agreement (%)"])
                .with(questions.into_iter().map(row)),
        )
    }
}

pub(super) fn tools_of(reading: &Reading) -> BTreeSet<String> {
    let Marks::Drawn { segments, .. } = &reading.marks else { return BTreeSet::new() };
    let tools = segments.iter().flat_map(|segment| &segment.tools);
    tools.map(|tool| json!(tool).as_str().unwrap_or_default().to_owned()).collect()
}
