use crate::guard::needs_guard;

const MARK: char = '\u{FEFF}';

/// Builds comma-separated text, cell by cell.
#[derive(Clone, Debug, Default)]
pub struct CsvWriter {
    csv: String,
    is_within_row: bool,
}

impl CsvWriter {
    pub fn new(header: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut writer = Self::default();
        writer.texts(header).end_row();
        writer
    }

    /// Text that a spreadsheet would run as a formula gets an apostrophe, which our reader drops.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let guard = if needs_guard(text) { "'" } else { "" };
        // Quoting every possible separator keeps readers that guess it from splitting the cell.
        if text.contains([',', ';', '\t', '|', '"', '\r', '\n']) {
            self.cell(&format!("\"{guard}{}\"", text.replace('"', "\"\"")))
        } else {
            self.cell(&format!("{guard}{text}"))
        }
    }

    pub fn texts(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        texts.into_iter().fold(self, |writer, text| writer.text(text.as_ref()))
    }

    /// The shortest digits that read back as `value`; an empty cell if it is absent or not finite.
    pub fn number(&mut self, value: impl Into<Option<f64>>) -> &mut Self {
        let mut buffer = ryu::Buffer::new();
        let finite = value.into().filter(|value| value.is_finite());
        let digits = finite.map_or("", |value| buffer.format_finite(value));
        self.cell(digits.strip_suffix(".0").unwrap_or(digits))
    }

    pub fn end_row(&mut self) {
        self.csv.push('\n');
        self.is_within_row = false;
    }

    /// The rows since the last call, for writing a long table in pieces.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.csv)
    }

    /// The whole file. Beyond ASCII it has a byte-order mark, without which Excel garbles UTF-8.
    pub fn finish(self) -> String {
        if self.csv.is_ascii() { self.csv } else { format!("{MARK}{}", self.csv) }
    }

    /// The file of [`Self::finish`], never held whole. `pieces` is called twice, first for the mark.
    pub fn finish_in_pieces<Pieces: Iterator<Item = String>>(
        pieces: impl Fn() -> Pieces,
    ) -> impl Iterator<Item = String> {
        let mark = pieces().any(|piece| !piece.is_ascii()).then(|| MARK.to_string());
        mark.into_iter().chain(pieces())
    }

    fn cell(&mut self, cell: &str) -> &mut Self {
        if std::mem::replace(&mut self.is_within_row, true) {
            self.csv.push(',');
        }
        self.csv.push_str(cell);
        self
    }
}
