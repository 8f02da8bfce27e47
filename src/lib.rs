//! The README and the manual, so that their examples are compiled and run.
