//! What the page, the report and the CLI show, with nothing of how it looks.

use serde::{Deserialize, Serialize, Serializer};
use trephine_stats::{BoxPlot, Sorted, mean, standard_deviation};
use tsify::Tsify;

use crate::PictureOf;

#[derive(Debug, Serialize, Tsify)]
pub struct Section {
    pub id: &'static str,
    pub title: &'static str,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Block {
    Text {
        text: String,
    },
    /// What the user should do or beware of.
    Caution {
        text: String,
    },
    /// Each a value and what it counts.
    Headlines {
        items: Vec<(String, String)>,
    },
    Table {
        table: ReportTable,
    },
    Figure {
        title: String,
        caption: String,
        chart: Chart,
    },
    Pictures {
        title: String,
        caption: String,
        pictures: Vec<(String, PictureOf)>,
    },
}

#[derive(Debug, Default, Serialize, Tsify)]
pub struct ReportTable {
    pub title: String,
    pub caption: String,
    pub columns: Vec<Heading>,
    /// They may be many, so they are kept as JSON, and read when the table is shown.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Json<(string | number | undefined)[][]>")]
    rows: Vec<u8>,
    /// What the first column names.
    pub link: Option<Link>,
    /// The report shows only so many of the first rows.
    pub printed: Option<usize>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Heading {
    pub label: String,
    /// The decimals to show, if they are fixed.
    pub decimals: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Cell {
    Text(String),
    Number(f64),
}

#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Link {
    Case,
    Feature,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Chart {
    /// One above the other, on one axis.
    Histograms {
        x: String,
        bins: Vec<Bin>,
    },
    /// Features from the highest value to the lowest.
    Curves {
        y: String,
        threshold: f64,
        curves: Vec<Curve>,
    },
    Boxes {
        x: String,
        y: String,
        boxes: Vec<(String, BoxPlot)>,
    },
    Scatter {
        x: String,
        y: String,
        link: Link,
        points: Vec<Point>,
        levels: Vec<(String, f64)>,
        diagonal: bool,
    },
}

#[derive(Debug, Serialize, Tsify)]
pub struct Bin {
    pub panel: String,
    pub from: f64,
    pub to: f64,
    pub count: usize,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Curve {
    pub name: String,
    /// Each feature's key and value.
    pub points: Vec<(String, f64)>,
    /// How many lie over the threshold.
    pub above: usize,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Point {
    /// A case's id or a feature's key.
    pub name: String,
    pub x: f64,
    pub y: f64,
}

pub(super) trait IntoCell {
    fn cell(self) -> Option<Cell>;
}

impl IntoCell for f64 {
    fn cell(self) -> Option<Cell> {
        self.is_finite().then_some(Cell::Number(self))
    }
}

impl IntoCell for usize {
    fn cell(self) -> Option<Cell> {
        (self as f64).cell()
    }
}

impl IntoCell for &str {
    fn cell(self) -> Option<Cell> {
        Some(Cell::Text(self.into()))
    }
}

impl IntoCell for String {
    fn cell(self) -> Option<Cell> {
        Some(Cell::Text(self))
    }
}

impl<T: IntoCell> IntoCell for Option<T> {
    fn cell(self) -> Option<Cell> {
        self?.cell()
    }
}

/// A row of a table, from texts and numbers.
macro_rules! cells {
    ($($value:expr),* $(,)?) => { vec![$($crate::analysis::content::IntoCell::cell($value)),*] };
}

pub(super) use cells;

impl ReportTable {
    pub(super) fn new(title: impl Into<String>, caption: impl Into<String>) -> Self {
        Self { title: title.into(), caption: caption.into(), ..Self::default() }
    }

    /// Columns of texts, counts or numbers of any size.
    pub(super) fn plain(self, labels: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.with_columns(None, labels)
    }

    pub(super) fn fixed(
        self,
        decimals: usize,
        labels: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.with_columns(Some(decimals), labels)
    }

    fn with_columns(
        mut self,
        decimals: Option<usize>,
        labels: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.columns
            .extend(labels.into_iter().map(|label| Heading { label: label.into(), decimals }));
        self
    }

    pub(super) fn linked(self, link: Link) -> Self {
        Self { link: Some(link), ..self }
    }

    pub(super) fn printing(self, rows: usize) -> Self {
        Self { printed: Some(rows), ..self }
    }

    pub(super) fn with(self, rows: impl IntoIterator<Item = Vec<Option<Cell>>>) -> Block {
        let mut json = serde_json::Serializer::new(Vec::new());
        json.collect_seq(rows).expect("plain data");
        Block::Table { table: Self { rows: json.into_inner(), ..self } }
    }

    pub fn rows(&self) -> Vec<Vec<Option<Cell>>> {
        serde_json::from_slice(&self.rows).expect("written by `with`")
    }
}

impl Block {
    pub(super) fn figure(
        title: impl Into<String>,
        caption: impl Into<String>,
        chart: Chart,
    ) -> Self {
        Self::Figure { title: title.into(), caption: caption.into(), chart }
    }
}

impl Chart {
    /// `count` bins of `width` from 0. The last takes what lies on its upper edge.
    pub(super) fn histograms(
        x: &str,
        width: f64,
        count: usize,
        panels: &[(String, Vec<f64>)],
    ) -> Self {
        let bins = panels.iter().flat_map(|(panel, values)| {
            let mut counts = vec![0; count];
            values.iter().for_each(|value| counts[((value / width) as usize).min(count - 1)] += 1);
            let bin = move |(at, count)| Bin {
                panel: panel.clone(),
                from: at as f64 * width,
                to: (at + 1) as f64 * width,
                count,
            };
            counts.into_iter().enumerate().map(bin)
        });
        Self::Histograms { x: x.into(), bins: bins.collect() }
    }

    pub(super) fn boxes(
        x: &str,
        y: impl ToString,
        groups: impl IntoIterator<Item = (String, Vec<f64>)>,
    ) -> Self {
        let boxes = groups
            .into_iter()
            .filter_map(|(name, values)| Some((name, BoxPlot::of(&values).ok()?)));
        Self::Boxes { x: x.into(), y: y.to_string(), boxes: boxes.collect() }
    }
}

/// The mean, standard deviation, median, minimum and maximum.
pub(super) fn described(values: &[f64]) -> Vec<Option<Cell>> {
    let sorted = Sorted::of(values).ok();
    let at = |share| sorted.as_ref().map(|sorted| sorted.quantile(share));
    cells![mean(values).ok(), standard_deviation(values).ok(), at(0.5), at(0.0), at(1.0)]
}

pub(super) fn median(values: &[f64]) -> Option<f64> {
    Sorted::of(values).ok().map(|sorted| sorted.median())
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub(super) fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
