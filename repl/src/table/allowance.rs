//! A budget that refills with time.

use std::time::Instant;

pub(super) struct Allowance {
    /// How much it gains each second, and the most that it holds.
    rate: f64,
    most: f64,
    left: f64,
    since: Instant,
}

impl Allowance {
    pub fn new(rate: f64, most: f64) -> Self {
        Self { rate, most, left: most, since: Instant::now() }
    }

    pub fn is_spent(&mut self) -> bool {
        let earned = self.rate * std::mem::replace(&mut self.since, Instant::now()).elapsed().as_secs_f64();
        self.left = (self.left + earned).min(self.most);
        self.left <= 0.0
    }

    pub fn spend(&mut self, amount: f64) {
        self.left = (self.left - amount).max(-self.most);
    }
}
