//! The core's mathematics, checked by second methods. Everything random is seeded.
//!
//! `REGRET_LAB_CASES` sets how many random cases a test tries, and `REGRET_LAB_SEED` the first seed.

mod brute;
mod conic;
mod random;
mod support;

mod comparators;
mod ledger;
mod projections;
mod properties;
