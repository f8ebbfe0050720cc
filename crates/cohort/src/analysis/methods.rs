//! Two ways to segment, compared by the ICCs that they give, as in the flood-fill paper.

use trephine_stats::{mean, rank_sum, signed_rank, standard_deviation};

use super::agreement::Agreement;
use super::biopsy::kind_of;
use super::comparison::Kind;
use super::content::{Link, Point, cells};
use super::{Analyst, Block, Chart, ReportTable, Section};

/// A method's name and each feature's ICC by it.
type Scores<'b> = (&'b str, Vec<f64>);

impl Analyst<'_> {
    #[inline(never)]
    pub(super) fn methods_compared(&self, agreements: &[Agreement]) -> Option<Section> {
        let between = agreements.iter().filter_map(|own| match &own.comparison.kind {
            Kind::Between(method) => Some((&**method, own.values())),
            _ => None,
        });
        let (mut methods, mut basis): (Vec<Scores>, _) =
            (between.collect(), "between readers".to_owned());
        // With one reader to a method, each method can still be held against the reference.
        if methods.len() < 2 {
            let reader = &self.biopsy()?.reader;
            let own = self.biopsies().filter(|rater| rater.reader == *reader && rater.round == 1);
            let scores = |rater: &'_ crate::Rater| {
                Some(self.agreement(self.with_reference(rater, 0.0)?).values())
            };
            methods = own.filter_map(|rater| Some((&*rater.method, scores(rater)?))).collect();
            basis = format!("of {reader} against the reference");
        }
        methods.get(1)?;
        methods
            .iter_mut()
            .filter(|(name, _)| name.is_empty())
            .for_each(|(name, _)| *name = "unnamed");
        let (form, mut blocks) = (self.study.choices.form, Vec::new());
        let about = format!("{form} {basis}");
        let groups = methods.iter().map(|(name, values)| (name.to_string(), values.clone()));
        blocks.push(Block::figure(
            "ICCs by method",
            format!("{about}, over all features."),
            Chart::boxes("", form, groups),
        ));
        for (place, first) in methods.iter().enumerate() {
            for second in &methods[place + 1..] {
                blocks.extend(self.two_methods(first, second, &about));
            }
        }
        let text =
            "Features are correlated with each other, so these p-values overstate the evidence."
                .into();
        blocks.push(Block::Caution { text });
        Some(Section { id: "methods", title: "Methods compared", blocks })
    }

    fn two_methods(&self, (name_a, a): &Scores, (name_b, b): &Scores, about: &str) -> [Block; 2] {
        let both = || {
            self.columns().iter().zip(a.iter().zip(b)).filter(|(_, (a, b))| (*a + *b).is_finite())
        };
        let row = |group: &str| {
            let own =
                both().filter(|(column, _)| group == "all" || kind_of(column.family) == group);
            let (a, b): (Vec<f64>, Vec<f64>) = own.map(|(_, pair)| pair).unzip();
            let higher = a.iter().zip(&b).filter(|(a, b)| b > a).count();
            let [rank_sum, signed_rank] =
                [rank_sum(&a, &b), signed_rank(&a, &b)].map(|test| test.ok().map(|test| test.p));
            let [mean_a, mean_b] = [&a, &b].map(|own| mean(own).ok());
            let [deviation_a, deviation_b] = [&a, &b].map(|own| standard_deviation(own).ok());
            (!a.is_empty()).then(|| {
                cells![
                    group,
                    a.len(),
                    mean_a,
                    deviation_a,
                    mean_b,
                    deviation_b,
                    higher,
                    rank_sum,
                    signed_rank
                ]
            })
        };
        let caption =
            format!("{about}, for the features that have one by both. The tests are two-sided.");
        let table = ReportTable::new(format!("Wilcoxon tests of {name_a} and {name_b}"), caption)
            .plain(["Features", "n"])
            .fixed(
                3,
                [
                    format!("Mean, {name_a}"),
                    format!("SD, {name_a}"),
                    format!("Mean, {name_b}"),
                    format!("SD, {name_b}"),
                ],
            )
            .plain([&format!("Higher by {name_b}"), "Rank-sum p", "Signed-rank p"])
            .with(["all", "shape", "intensity", "texture"].into_iter().filter_map(row));
        let points =
            both().map(|(column, (&x, &y))| Point { name: column.key.clone(), x, y }).collect();
        let (x, y) = (format!("ICC by {name_a}"), format!("ICC by {name_b}"));
        let chart = Chart::Scatter {
            x,
            y,
            link: Link::Feature,
            points,
            levels: Vec::new(),
            diagonal: true,
        };
        [
            Block::figure(
                "Feature by feature",
                format!("{about}. Above the line, {name_b} is the more reproducible."),
                chart,
            ),
            table,
        ]
    }
}
