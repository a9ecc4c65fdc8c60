//! Fonts for the files that carry their letters with them, and setting a line of text in one.

use std::collections::HashMap;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use rustybuzz::{Direction, Face, UnicodeBuffer};
use unicode_bidi::BidiInfo;

use super::{Point, Text};

/// A typeface in two weights. The default is Noto Sans, with Latin, Greek and Cyrillic letters.
/// It also stands in for whatever another font lacks.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Font {
    regular: Option<Arc<[u8]>>,
    bold: Option<Arc<[u8]>>,
}

/// Why a file cannot serve as a [`Font`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FontError(&'static str);

fn checked(file: Vec<u8>) -> Result<Option<Arc<[u8]>>, FontError> {
    let face = Face::from_slice(&file, 0).ok_or(FontError("it is no TrueType or OpenType font"))?;
    if face.tables().glyf.is_none() && face.tables().cff.is_none() {
        return Err(FontError("the font has neither TrueType nor CFF outlines"));
    } else if face.tables().os2.is_some()
        && !(face.is_outline_embedding_allowed() && face.is_subsetting_allowed())
    {
        return Err(FontError("the font's licence forbids embedding a subset of it"));
    }
    Ok(Some(file.into()))
}

impl Font {
    /// The font in a TrueType or OpenType file, or the first of a collection, for both weights.
    ///
    /// # Errors
    ///
    /// If the file is damaged, has no outlines, or may not be embedded.
    pub fn new(file: impl Into<Vec<u8>>) -> Result<Self, FontError> {
        Ok(Self { regular: checked(file.into())?, bold: None })
    }

    /// Sets the bold weight.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn bold(self, file: impl Into<Vec<u8>>) -> Result<Self, FontError> {
        Ok(Self { bold: checked(file.into())?, ..self })
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}

pub(super) struct Glyph {
    /// Its place among the typesetter's faces.
    pub face: usize,
    pub id: u16,
    /// From the start of the baseline, for a size of 1.
    pub at: Point,
    /// The characters that it shows, unless an earlier glyph stands for them.
    pub text: String,
}

/// A text in glyphs.
pub(super) struct Set {
    pub glyphs: Rc<[Glyph]>,
    pub origin: Point,
    pub size: f32,
}

/// Glyphs, and their width.
type Shaped = (Rc<[Glyph]>, f32);

pub(super) struct Typesetter<'a> {
    /// Each with its file.
    pub faces: Vec<(Face<'a>, &'a [u8])>,
    /// The faces to try for regular text, and for bold.
    choices: [Vec<usize>; 2],
    /// Most texts are digits, which come again and again. Each has its glyphs and its width.
    known: HashMap<(String, bool), Shaped>,
}

impl<'a> Typesetter<'a> {
    pub fn new(font: &'a Font) -> Self {
        let own = [&font.regular, &font.bold].into_iter().flatten().map(|file| &**file);
        let files = [notosans::REGULAR_TTF, notosans::BOLD_TTF].into_iter().chain(own);
        let faces: Vec<_> = files.flat_map(|file| Some((Face::from_slice(file, 0)?, file))).collect();
        let regular = font.regular.iter().map(|_| 2).chain([0]).collect();
        let bold = (2..faces.len()).rev().chain([1]).collect();
        Self { faces, choices: [regular, bold], known: HashMap::new() }
    }

    /// An error is a character that no face has.
    pub fn set(&mut self, text: &Text) -> Result<Set, char> {
        let key = (text.content.clone(), text.is_bold);
        let (glyphs, width) = match self.known.get(&key) {
            Some(known) => known.clone(),
            None => {
                let shaped = self.shape(&text.content, text.is_bold)?;
                self.known.entry(key).or_insert(shaped).clone()
            }
        };
        let size = text.size.min(text.room / width.max(f32::EPSILON));
        Ok(Set { glyphs, origin: text.origin_at(width * size, size), size })
    }

    fn shape(&self, text: &str, is_bold: bool) -> Result<(Rc<[Glyph]>, f32), char> {
        let (bidi, mut glyphs, mut pen) = (BidiInfo::new(text, None), Vec::new(), 0.0);
        for paragraph in &bidi.paragraphs {
            let (levels, runs) = bidi.visual_runs(paragraph, paragraph.range.clone());
            for run in runs {
                let is_backwards = levels[run.start].is_rtl();
                let mut pieces = self.pieces(&text[run], is_bold)?;
                if is_backwards {
                    pieces.reverse();
                }
                pieces.iter().for_each(|(face, piece)| {
                    self.shape_piece(*face, piece, is_backwards, &mut pen, &mut glyphs)
                });
            }
        }
        Ok((glyphs.into(), pen))
    }

    /// The text in stretches, each with the first face that has its characters.
    fn pieces(&self, text: &str, is_bold: bool) -> Result<Vec<(usize, String)>, char> {
        let mut pieces = Vec::<(usize, String)>::new();
        for symbol in text.chars() {
            let has = |face: &usize| self.faces[*face].0.glyph_index(symbol).is_some();
            let face = self.choices[usize::from(is_bold)].iter().copied().find(has).ok_or(symbol)?;
            match pieces.last_mut() {
                Some((last, piece)) if *last == face => piece.push(symbol),
                _ => pieces.push((face, symbol.into())),
            }
        }
        Ok(pieces)
    }

    fn shape_piece(
        &self,
        face: usize,
        text: &str,
        is_backwards: bool,
        pen: &mut f32,
        glyphs: &mut Vec<Glyph>,
    ) {
        let (mut buffer, unit) = (UnicodeBuffer::new(), 1.0 / self.faces[face].0.units_per_em() as f32);
        buffer.push_str(text);
        buffer.set_direction(if is_backwards { Direction::RightToLeft } else { Direction::LeftToRight });
        let shaped = rustybuzz::shape(&self.faces[face].0, &[], buffer);
        let starts: Vec<_> = shaped.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        for (place, (info, position)) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()).enumerate()
        {
            let end =
                starts.iter().copied().filter(|&other| other > starts[place]).min().unwrap_or(text.len());
            let text = if starts[..place].contains(&starts[place]) { "" } else { &text[starts[place]..end] };
            let at = Point::new(*pen + position.x_offset as f32 * unit, -position.y_offset as f32 * unit);
            glyphs.push(Glyph { face, id: info.glyph_id as u16, at, text: text.into() });
            *pen += position.x_advance as f32 * unit;
        }
    }
}
