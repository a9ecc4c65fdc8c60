//! Decoding and composing text. A browser has the tables for that, which are a sixth of a small build.

#[cfg(all(feature = "web-text", target_arch = "wasm32"))]
mod browser;
#[cfg(not(all(feature = "web-text", target_arch = "wasm32")))]
mod tables;

#[cfg(all(feature = "web-text", target_arch = "wasm32"))]
pub(crate) use browser::{Utf8, composed, from_windows_1252, utf8};
#[cfg(not(all(feature = "web-text", target_arch = "wasm32")))]
pub(crate) use tables::{Utf8, composed, from_windows_1252, utf8};
