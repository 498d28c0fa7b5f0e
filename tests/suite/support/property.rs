//! Checks a property on generated inputs, which are the same in every run.

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::Cell;

/// Runs `test` on so many inputs. If it panics on one, this reports the simplest such input that it finds.
#[track_caller]
pub fn check<S: Strategy>(seed: u64, cases: u32, inputs: &S, test: impl Fn(S::Value)) {
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() };
    let result = TestRunner::new(config).run(inputs, |input| {
        test(input);
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
}

/// Counts the cases of some kind, to show that a property did not hold for want of them.
#[derive(Default)]
pub struct Counter(Cell<usize>);

impl Counter {
    pub fn add(&self, cases: usize) {
        self.0.set(self.0.get() + cases);
    }

    #[track_caller]
    pub fn assert_above(&self, least: usize, what: &str) {
        assert!(self.0.get() > least, "only {} {what}", self.0.get());
    }
}
