//! One comparison, feature by feature.

use trephine_stats::Reproducibility;

use super::agreement::Agreement;
use super::content::{Link, Point, cells};
use super::{Analyst, Block, Chart, ReportTable, Section};

impl<'a> Analyst<'a> {
    #[inline(never)]
    pub(super) fn robustness(
        &self,
        shown: &Agreement,
        agreements: &[Agreement<'a>],
        with_volume: &[Option<f64>],
        robust: &[bool],
    ) -> Section {
        let (form, title) = (self.study.choices.form, &shown.comparison.title);
        let names: Vec<&str> = shown.comparison.columns.iter().map(|(name, _)| &**name).collect();
        let (complete, all) = (shown.comparison.complete(), shown.comparison.subjects.len());
        let about = format!("{title}, on {complete} of {all} cases: {}.", names.join(", "));
        let values = shown.values();

        let mut families: Vec<(String, Vec<f64>)> = Vec::new();
        for (column, &value) in self.columns().iter().zip(&values) {
            match families.iter_mut().find(|(name, _)| name == column.family.title()) {
                Some((_, values)) => values.push(value),
                None => families.push((column.family.title().into(), vec![value])),
            }
        }
        let points =
            self.columns().iter().zip(with_volume).zip(&values).filter_map(|((column, r), &y)| {
                Some(Point { name: column.key.clone(), x: r.filter(|_| y.is_finite())?.abs(), y })
            });
        let scatter = Chart::Scatter {
            x: "Rank correlation with volume, without its sign".into(),
            y: form.to_string(),
            link: Link::Feature,
            points: points.collect(),
            levels: vec![("Least ICC".into(), self.study.choices.robust.least_icc)],
            diagonal: false,
        };
        let blocks = vec![
            Block::Text { text: self.robust_sentence(agreements, robust) },
            Block::figure("ICCs by family", &about, Chart::boxes("", form, families)),
            Block::figure(
                "Agreement and volume",
                "Each point is a feature. Those at the right say little that the lesion's volume does not.",
                scatter,
            ),
            self.feature_table(shown, about, with_volume, robust),
        ];
        Section { id: "features", title: "Robust features", blocks }
    }

    pub(super) fn robust_sentence(&self, agreements: &[Agreement<'a>], robust: &[bool]) -> String {
        let (rule, form) = (&self.study.choices.robust, self.study.choices.form);
        let titles: Vec<_> = self
            .deciding(agreements)
            .iter()
            .map(|own| format!("“{}”", own.comparison.title))
            .collect();
        let what = if rule.by_lower_limit {
            format!("a lower 95% limit of {form}")
        } else {
            format!("an {form}")
        };
        let volume = rule
            .most_with_volume
            .map(|most| format!(", and a rank correlation with volume of at most {most}"));
        format!(
            "{} of {} features are robust: they have {what} of at least {} in {}{}.",
            robust.iter().filter(|&&robust| robust).count(),
            robust.len(),
            rule.least_icc,
            titles.join(" and "),
            volume.unwrap_or_default(),
        )
    }

    fn feature_table(
        &self,
        shown: &Agreement,
        about: String,
        with_volume: &[Option<f64>],
        robust: &[bool],
    ) -> Block {
        let of_two = if shown.is_of_two() { &["CCC", "Dynamic range"][..] } else { &[] };
        let values = shown.values();
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_by(|&a, &b| values[b].max(f64::MIN).total_cmp(&values[a].max(f64::MIN)));
        let row = |feature: usize| {
            let (icc, [ccc, range]) = (shown.iccs[feature], shown.concordance(feature));
            let interval = icc.ok().and_then(|icc| icc.interval);
            let class = match icc {
                Ok(icc) => format!("{:?}", Reproducibility::of(icc.value)),
                Err(reason) => format!("Undefined: {reason}"),
            };
            [
                cells![
                    &*self.columns()[feature].key,
                    values[feature],
                    interval.map(|own| own.low),
                    interval.map(|own| own.high)
                ],
                cells![ccc, range][..of_two.len()].to_vec(),
                cells![
                    with_volume[feature],
                    icc.ok().map(|icc| icc.n),
                    class,
                    if robust[feature] { "Yes" } else { "No" }
                ],
            ]
            .concat()
        };
        ReportTable::new(
            "Agreement of each feature",
            about + " High is an ICC from 0.8, and medium from 0.5.",
        )
        .linked(Link::Feature)
        .plain(["Feature"])
        .fixed(3, [&self.study.choices.form.to_string(), "95% low", "95% high"])
        .fixed(3, of_two.iter().copied())
        .fixed(2, ["ρ with volume"])
        .plain(["n", "Class", "Robust"])
        .with(order.into_iter().map(row))
    }
}
