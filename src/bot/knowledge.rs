//! What the bot has learnt of the game, kept from board to board.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use super::latency::Latency;
use super::pace::Pace;
use super::sliding::Slide;
use super::{Event, Lesson, Settings};
use crate::game::Mismatch;

pub struct Knowledge<'a> {
    pub settings: &'a Settings,
    pub stop: &'a AtomicBool,
    /// Yet to be reported.
    pub events: Vec<Event>,
    pub pace: Pace,
    pub latency: Latency,
    /// The gravity of the latest board.
    pub slide: Slide,
    /// Whether a tapped tile has ever been seen selected.
    pub shows_selection: bool,
    pub has_matched: bool,
    edge_paths: Option<bool>,
    /// For each kind, how strongly its failed moves speak against outside paths.
    edge_failures: BTreeMap<i32, u32>,
    has_reopened_edge_paths: bool,
    /// Above zero for `Clears`, below for `Moves`.
    mismatch_votes: i32,
    told_lock: Option<u64>,
}

impl<'a> Knowledge<'a> {
    pub fn new(settings: &'a Settings, stop: &'a AtomicBool) -> Self {
        Self {
            settings,
            stop,
            events: Vec::new(),
            pace: Pace::new(settings.lock),
            latency: Latency::default(),
            slide: Slide::default(),
            shows_selection: false,
            has_matched: false,
            edge_paths: None,
            edge_failures: BTreeMap::new(),
            has_reopened_edge_paths: false,
            mismatch_votes: 0,
            told_lock: None,
        }
    }

    /// Kinds are numbered anew on each board.
    pub fn new_board(&mut self) {
        self.edge_failures.clear();
    }

    pub fn learnt(&mut self, lesson: Lesson) {
        self.events.push(Event::Learnt(lesson));
    }

    pub fn edge_paths(&self) -> Option<bool> {
        self.settings.edge_paths.or(self.edge_paths)
    }

    /// Whether an outside path between tiles of this look has failed since one last worked.
    pub fn edge_failed_for(&self, look: i32) -> bool {
        self.edge_failures.contains_key(&look)
    }

    /// Whether outside paths have never worked, and have failed in a way that no lost tap explains.
    pub fn doubts_edge_paths(&self) -> bool {
        self.edge_paths().is_none() && self.edge_failures.values().sum::<u32>() >= 2
    }

    pub fn edge_path_worked(&mut self) {
        self.edge_failures.clear();
        self.conclude_edge_paths(true);
    }

    /// One kind is never enough to conclude: it may be misread, or an obstacle.
    pub fn edge_path_failed(&mut self, look: i32, strikes: u32) {
        *self.edge_failures.entry(look).or_default() += strikes;
        if self.edge_failures.values().map(|&strikes| strikes.min(2)).sum::<u32>() >= 4 {
            self.conclude_edge_paths(false);
        }
    }

    /// Withdraws the verdict against outside paths, once a run: lost taps can pass for refusals. Returns whether it did.
    pub fn reopen_edge_paths(&mut self) -> bool {
        let reopens = self.edge_paths == Some(false) && !self.has_reopened_edge_paths;
        if reopens {
            (self.edge_paths, self.has_reopened_edge_paths) = (None, true);
            self.edge_failures.clear();
        }
        reopens
    }

    pub fn found_obstacle(&mut self, look: i32) {
        self.edge_failures.remove(&look);
        self.learnt(Lesson::Obstacle(look));
    }

    pub fn mismatch(&self) -> Option<Mismatch> {
        self.settings.mismatch.or(match self.mismatch_votes {
            2.. => Some(Mismatch::Clears),
            ..=-2 => Some(Mismatch::Moves),
            _ => None,
        })
    }

    pub fn possible_mismatches(&self) -> Vec<Mismatch> {
        self.mismatch().map_or(vec![Mismatch::Clears, Mismatch::Moves], |known| vec![known])
    }

    pub fn saw_mismatch(&mut self, mismatch: Mismatch, votes: i32) {
        let before = self.mismatch();
        self.mismatch_votes += if mismatch == Mismatch::Clears { votes } else { -votes };
        if let Some(known) = self.mismatch().filter(|&known| Some(known) != before) {
            self.learnt(Lesson::Mismatch(known));
        }
    }

    /// Reports the lock once it is settled, and again if it moves far.
    pub fn report_lock(&mut self) {
        let gap = self.pace.gap().as_millis() as u64;
        let moved = self.told_lock.is_none_or(|told| told.abs_diff(gap) > 20 + told / 4);
        if self.settings.lock.is_none() && !self.pace.exploring() && moved {
            self.told_lock = Some(gap);
            self.learnt(Lesson::LockMs(gap));
        }
    }

    fn conclude_edge_paths(&mut self, allowed: bool) {
        if self.settings.edge_paths.is_none() && self.edge_paths.replace(allowed) != Some(allowed) {
            self.learnt(Lesson::EdgePaths(allowed));
        }
    }
}
