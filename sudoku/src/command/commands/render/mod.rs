mod book;
mod options;
mod study;

use std::io::IsTerminal;
use std::path::Path;

use crate::command::status::{Fatal, Status};
use crate::command::{document, file_type};
pub use options::Render;
use options::{BookOptions, Format};
use study::Study;

/// In the name of a picture's file, it stands for the puzzle's number.
const NUMBER: &str = "{n}";
const PIXELS: u32 = 120;

impl Render {
    pub fn run(self) -> Result<Status, Fatal> {
        let format = match (self.format, file_type::of(self.output()).as_deref()) {
            (Some(format), _) => format,
            (None, None | Some("svg")) => Format::Svg,
            (None, Some("png")) => Format::Png,
            (None, Some("pdf")) => Format::Pdf,
            (None, Some(other)) => {
                return Err(format!("cannot draw a .{other} file: name a .svg, a .png or a .pdf").into());
            }
        };
        match format {
            Format::Svg | Format::Png if self.book != BookOptions::default() => {
                Err("--paper and the other options of a book apply to PDF only".into())
            }
            Format::Svg if !self.font.is_empty() => {
                Err("an SVG takes its viewer's fonts, so --font needs PDF or PNG".into())
            }
            Format::Svg | Format::Pdf if self.pixels.is_some() => Err("--pixels applies to PNG only".into()),
            Format::Png | Format::Pdf if self.output().is_none() && std::io::stdout().is_terminal() => {
                Err("a terminal cannot show a PDF or a PNG: name a file with -o".into())
            }
            Format::Pdf => book::print(&self),
            _ => self.pictures(format),
        }
    }

    fn pictures(&self, format: Format) -> Result<Status, Fatal> {
        let (font, vocabulary) = (self.font()?, self.vocabulary()?);
        let pattern = self.output().and_then(Path::to_str).filter(|name| name.contains(NUMBER));
        let entries = if pattern.is_some() {
            self.read_many()?
        } else {
            let advice = format!(
                "a picture holds one puzzle: name a .pdf, or numbered files with -o 'puzzle-{NUMBER}.svg'"
            );
            document::read(&self.input, self.output(), 1, &advice)?
        };
        let study = Study { solves: self.solved, rates: false, checks: false, timeout: self.timeout };
        let (facts, status) = study.all(&entries, self.run.threads())?;
        let width = (self.first_number as usize + entries.len() - 1).to_string().len();
        for ((entry, facts), number) in entries.iter().zip(facts).zip(u64::from(self.first_number)..) {
            let name = pattern.map(|pattern| pattern.replace(NUMBER, &format!("{number:0width$}")));
            if facts.solution.is_some() || !self.solved {
                let picture =
                    self.picture(&entry.puzzle, &facts).title(&self.title).vocabulary(vocabulary.clone());
                let file = if format == Format::Png {
                    picture.png(self.pixels.unwrap_or(PIXELS), &font)?
                } else {
                    picture.svg().into()
                };
                document::write(name.as_deref().map(Path::new).or(self.output()), &file)?;
            }
        }
        Ok(status)
    }
}
