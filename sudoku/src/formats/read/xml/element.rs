//! An element with all that is within it.

use std::borrow::Cow;

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;

use crate::formats::read::record::Fault;

pub(super) struct Element {
    pub(super) tag: BytesStart<'static>,
    pub(super) text: Vec<u8>,
    pub(super) children: Vec<Element>,
}

impl Element {
    pub(super) fn children(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag.local_name().into_inner() == name)
    }

    pub(super) fn attribute(&self, name: &str) -> Result<Option<Cow<'_, str>>, Fault> {
        let invalid = |error: &dyn std::error::Error| Fault::new(0, format!("invalid XML: {error}"));
        let found = self.tag.try_get_attribute(name).map_err(|error| invalid(&error))?;
        let value = found.map(|found| found.normalized_value(XmlVersion::Implicit1_0));
        value.transpose().map_err(|error| invalid(&error))
    }
}
