//! Seeded tests of the generator, without a compiler.

mod cuts;
mod parser;
mod patterns;
mod planner;
