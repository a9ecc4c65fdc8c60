//! A constraint solver over integers, with pluggable propagators.
