//! Checking and exporting, as both the command line and the window do them.

pub mod check;
