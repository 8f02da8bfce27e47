//! Other crates' traits and types, each behind the feature of its name.
