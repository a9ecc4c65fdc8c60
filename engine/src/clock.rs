//! The clock, which with the feature `web-time` is JavaScript's on WebAssembly.

#[cfg(not(feature = "web-time"))]
pub(crate) use std::time::Instant;

#[cfg(feature = "web-time")]
pub(crate) use web_time::Instant;
