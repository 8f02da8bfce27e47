//! Seeded tests of the generator, without a compiler.

mod parser;
mod planner;
