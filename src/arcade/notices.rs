//! Messages that pass, and problems that stay until their files are mended.

use std::collections::BTreeMap;

use super::Topic;
use crate::problem::Problem;
use crate::sim::{Seconds, Ticks};

const SHOWN_FOR: Seconds = Seconds(5.0);
const MOST: usize = 3;

#[derive(Default)]
pub(super) struct Notices {
    pub lines: Vec<String>,
    pub problems: BTreeMap<Topic, Vec<Problem>>,
    left: Ticks,
}

impl Notices {
    pub fn add(&mut self, line: String) {
        self.lines.push(line);
        self.lines.dedup();
        self.lines.drain(..self.lines.len().saturating_sub(MOST));
        self.left = SHOWN_FOR.ticks();
    }

    pub fn age(&mut self, ticks: Ticks) {
        self.left = self.left - ticks;
        if self.left == Ticks(0) {
            self.lines.clear();
        }
    }
}
