//! The fixed words of a page, in several languages.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use crate::named::UnknownName;
use crate::prose::quoted;

const FILES: [&str; 8] = [
    include_str!("en.txt"),
    include_str!("de.txt"),
    include_str!("el.txt"),
    include_str!("es.txt"),
    include_str!("fr.txt"),
    include_str!("it.txt"),
    include_str!("pl.txt"),
    include_str!("ru.txt"),
];
/// What comes before the name of a variant in a key.
const RULE: &str = "rule ";

/// The fixed words of a picture or a booklet, by their keys. The default is English.
///
/// The keys are `number` (with `{n}` in its place), `answers`, `rules`, `no-solution`, `several-solutions`,
/// the names of the [levels](crate::logic::Level), and `rule` with the name of a variant.
///
/// ```
/// use arcwise_sudoku::draw::Vocabulary;
///
/// let words = Vocabulary::of("de")?.with_lines("number = Rätsel {n}\nrule renban = Eine Straße.")?;
/// assert_eq!((words.word("easy"), words.number(7).as_str()), ("Leicht", "Rätsel 7"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vocabulary(Arc<BTreeMap<String, String>>);

/// What is wrong with the lines of a [`Vocabulary`], and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct VocabularyError {
    line: usize,
    cause: String,
}

impl Default for Vocabulary {
    fn default() -> Self {
        static ENGLISH: LazyLock<Vocabulary> = LazyLock::new(|| {
            let pairs = FILES[0].lines().flat_map(|line| line.split_once(" = "));
            Vocabulary(Arc::new(pairs.map(|(key, text)| (key.into(), text.into())).collect()))
        });
        ENGLISH.clone()
    }
}

impl Vocabulary {
    /// The languages that are built in. They have the rules of the variants that can be generated.
    pub const LANGUAGES: &'static [&'static str] = &["en", "de", "el", "es", "fr", "it", "pl", "ru"];

    /// The words of one of the [`LANGUAGES`](Self::LANGUAGES).
    ///
    /// # Errors
    ///
    /// If it is none of them.
    pub fn of(language: &str) -> Result<Self, UnknownName> {
        let unknown = || UnknownName { name: language.into(), expected: Self::LANGUAGES.into() };
        let place = Self::LANGUAGES.iter().position(|&known| known == language).ok_or_else(unknown)?;
        Ok(Self::default().with_lines(FILES[place]).expect("the built-in words are well formed"))
    }

    /// With each `key = text` of these lines in the place of what it had. `#` starts a line of comment.
    ///
    /// # Errors
    ///
    /// If a line has another form, or an unknown key.
    pub fn with_lines(mut self, lines: &str) -> Result<Self, VocabularyError> {
        let lines = lines.replace("\r\n", "\n");
        let lines = (1..)
            .zip(lines.split(['\n', '\r']).map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        for (line, text) in lines {
            let error = |cause: String| VocabularyError { line, cause };
            let (key, text) =
                text.split_once('=').ok_or_else(|| error("expected a key, = and a text".into()))?;
            let key = key.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
            if !key.starts_with(RULE) && !self.0.contains_key(&key) {
                let known = self
                    .0
                    .keys()
                    .filter(|key| !key.starts_with(RULE))
                    .map(String::as_str)
                    .collect::<Vec<_>>()
                    .join(", ");
                return Err(error(format!(
                    "{} is no key: expected {known}, or rule and a variant's name",
                    quoted(&key)
                )));
            } else if key == "number" && !text.contains("{n}") {
                return Err(error("the number needs a {n}".into()));
            }
            Arc::make_mut(&mut self.0).insert(key, text.trim().into());
        }
        Ok(self)
    }

    /// The text of a key, or else the key.
    pub fn word<'a>(&'a self, key: &'a str) -> &'a str {
        self.0.get(key).map_or(key, String::as_str)
    }

    /// The title of the puzzle with this number.
    pub fn number(&self, number: u64) -> String {
        self.word("number").replace("{n}", &number.to_string())
    }

    pub(super) fn rule(&self, variant: &str) -> Option<&str> {
        self.0.get(&format!("{RULE}{variant}")).map(String::as_str)
    }
}
