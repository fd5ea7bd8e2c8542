//! Counts the work of one thread of search and says when to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Costs are estimates in nanoseconds, made from counts alone so that a search repeats exactly.
const COST_PER_WORK: u64 = 1000;
const COST_BETWEEN_POLLS: u64 = 20_000;

/// How much search is allowed. The same seed and `work` give the same plan unless `expired` cuts in.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    /// In units of roughly a microsecond of search.
    pub work: u64,
    /// Polled often; the caller's deadline or interrupt.
    pub expired: &'a (dyn Fn() -> bool + Sync),
}

impl Budget<'static> {
    pub fn of_work(work: u64) -> Self {
        Self { work, expired: &|| false }
    }
}

/// The search must end now: it is done or its budget is spent. Either way it holds its result.
#[derive(Debug)]
pub struct Stop;

/// Clones count on separately, against one shared limit.
#[derive(Clone)]
pub struct Meter<'a> {
    spent: u64,
    next_poll: u64,
    limit: Arc<AtomicU64>,
    expired: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        let limit = budget.work.saturating_mul(COST_PER_WORK);
        Self {
            spent: 0,
            next_poll: limit.min(COST_BETWEEN_POLLS),
            limit: Arc::new(limit.into()),
            expired: budget.expired,
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// In the units of [`Budget::work`].
    pub fn work_done(&self) -> u64 {
        self.spent / COST_PER_WORK
    }

    pub fn charge(&mut self, cost: usize) -> Result<(), Stop> {
        self.spent += cost as u64;
        if self.spent >= self.next_poll {
            if self.spent > self.limit.load(Ordering::Relaxed) || (self.expired)() {
                return Err(Stop);
            }
            self.next_poll = self.spent + COST_BETWEEN_POLLS;
        }
        Ok(())
    }

    /// Stops every clone once it has spent more than this one, however the threads are scheduled.
    pub fn finish(&self) {
        self.limit.fetch_min(self.spent, Ordering::Relaxed);
    }
}
