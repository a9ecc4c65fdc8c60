//! Text in a PDF file, and the subsets of the fonts that it takes.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};
use rustybuzz::Face;
use rustybuzz::ttf_parser::{GlyphId, name_id};
use subsetter::GlyphRemapper;

use super::compact::{compressed, short};
use super::error::PdfError;
use crate::draw::scene::Text;
use crate::draw::scene::font::{Font, Typesetter};

const NAMES: [Name<'_>; 4] = [Name(b"F0"), Name(b"F1"), Name(b"F2"), Name(b"F3")];
const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The glyphs of one face that are shown, under new numbers, with the characters that they stand for.
struct Subset {
    numbers: GlyphRemapper,
    texts: BTreeMap<u16, String>,
}

pub(super) struct Fonts<'a> {
    typesetter: Typesetter<'a>,
    subsets: BTreeMap<usize, Subset>,
}

/// In thousandths of the size.
fn scaled(face: &Face<'_>, units: impl Into<f32>) -> f32 {
    1000.0 * units.into() / face.units_per_em() as f32
}

fn advance(face: &Face<'_>, id: u16) -> f32 {
    scaled(face, face.glyph_hor_advance(GlyphId(id)).unwrap_or(0))
}

impl<'a> Fonts<'a> {
    pub fn new(font: &'a Font) -> Self {
        Self { typesetter: Typesetter::new(font), subsets: BTreeMap::new() }
    }

    pub fn show(&mut self, content: &mut Content, text: &Text) -> Result<(), PdfError> {
        let set = self.typesetter.set(text).map_err(PdfError::Character)?;
        content.begin_text();
        for run in set.glyphs.chunk_by(|a, b| a.face == b.face && a.at.y == b.at.y) {
            let (face, [x, y]) = (run[0].face, short(set.origin + run[0].at * set.size));
            let subset = self
                .subsets
                .entry(face)
                .or_insert_with(|| Subset { numbers: GlyphRemapper::new(), texts: BTreeMap::new() });
            content
                .set_font(NAMES[face], (set.size * 100.0).round() / 100.0)
                .set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]);
            let (mut shown, mut pen) = (content.show_positioned(), 1000.0 * run[0].at.x);
            let mut items = shown.items();
            for glyph in run {
                let (number, kern) = (subset.numbers.remap(glyph.id), (pen - 1000.0 * glyph.at.x).round());
                if kern != 0.0 {
                    items.adjust(kern);
                }
                items.show(Str(&number.to_be_bytes()));
                pen += advance(&self.typesetter.faces[face].0, glyph.id) - kern;
                if !glyph.text.is_empty() {
                    subset.texts.entry(number).or_insert_with(|| glyph.text.clone());
                }
            }
        }
        content.end_text();
        Ok(())
    }

    /// Writes each face that is used, and returns its name and its object.
    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Result<Vec<(Name<'static>, Ref)>, PdfError> {
        let embed = |(&place, subset): (&usize, &Subset)| {
            let (face, file) = &self.typesetter.faces[place];
            let file = subsetter::subset(file, 0, &subset.numbers)
                .map_err(|error| PdfError::Font(error.to_string()))?;
            Ok((NAMES[place], subset.write(face, &file, pdf, next)))
        };
        self.subsets.iter().map(embed).collect()
    }
}

impl Subset {
    /// The face's PostScript name, after six capitals that tell this subset from others.
    fn name(&self, face: &Face<'_>) -> String {
        let hash =
            self.numbers.remapped_gids().fold(1, |hash, id| arcwise::Random::mix(hash ^ u64::from(id)));
        let tag = hash.to_le_bytes()[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect::<String>();
        let mut names = face.names().into_iter().filter(|name| name.name_id == name_id::POST_SCRIPT_NAME);
        format!("{tag}+{}", names.find_map(|name| name.to_string()).unwrap_or("Font".into()))
    }

    fn write(&self, face: &Face<'_>, file: &[u8], pdf: &mut Pdf, next: &mut Ref) -> Ref {
        let [font, descendant, descriptor, characters, stream] = [(); 5].map(|()| next.bump());
        let (name, is_true_type) = (self.name(face), face.tables().glyf.is_some());
        let name = Name(name.as_bytes());
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(characters);

        let mut glyphs = pdf.cid_font(descendant);
        glyphs.subtype(if is_true_type { CidFontType::Type2 } else { CidFontType::Type0 });
        glyphs.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        if is_true_type {
            glyphs.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        glyphs.widths().consecutive(0, self.numbers.remapped_gids().map(|id| advance(face, id)));
        glyphs.finish();

        let bounds = face.global_bounding_box();
        let [left, low, right, high] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(|units| scaled(face, units));
        let mut measures = pdf.font_descriptor(descriptor);
        measures
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, low, right, high))
            .italic_angle(face.italic_angle());
        measures.ascent(scaled(face, face.ascender())).descent(scaled(face, face.descender()));
        measures.cap_height(scaled(face, face.capital_height().unwrap_or(face.ascender()))).stem_v(80.0);
        if is_true_type {
            measures.font_file2(stream)
        } else {
            measures.font_file3(stream)
        };
        measures.finish();

        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.texts.iter().for_each(|(&number, text)| map.pair_with_multiple(number, text.chars()));
        pdf.cmap(characters, &map.finish());
        let data = compressed(file);
        let mut outlines = pdf.stream(stream, &data);
        outlines.filter(Filter::FlateDecode);
        if is_true_type {
            outlines.pair(Name(b"Length1"), file.len() as i32)
        } else {
            outlines.pair(Name(b"Subtype"), Name(b"OpenType"))
        };
        font
    }
}
