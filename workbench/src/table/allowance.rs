//! A budget that refills with time.

use std::time::Duration;

pub struct Allowance {
    /// How much it gains each second.
    rate: f64,
    most: f64,
    left: f64,
    counted_at: Duration,
}

impl Allowance {
    /// It starts full.
    pub fn new(rate: f64, most: f64) -> Self {
        Self { rate, most, left: most, counted_at: Duration::ZERO }
    }

    pub fn is_spent(&mut self, now: Duration) -> bool {
        let earned = self.rate * now.saturating_sub(self.counted_at).as_secs_f64();
        self.counted_at = now;
        self.left = (self.left + earned).min(self.most);
        self.left <= 0.0
    }

    pub fn spend(&mut self, amount: f64) {
        self.left = (self.left - amount).max(-self.most);
    }
}
