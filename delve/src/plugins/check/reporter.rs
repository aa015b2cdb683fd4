//! A child's reports to its parent.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Instant;
use std::{process, thread};

use anyhow::Result;
use delve_framework::lab::conformance::{Case, Monitor};
use delve_framework::los::SightMap;

use super::notes::Note;
use super::target::CheckTarget;
use crate::plugins::Reproduction;

/// Where a child reports, and how much.
#[derive(Clone, Copy, Debug)]
pub struct Channel<'a> {
    pub notes: &'a Path,
    /// Whether each question to a sight algorithm is noted before it is asked.
    pub each_question: bool,
}

pub struct Reporter {
    target: CheckTarget,
    notes: Option<File>,
    each_question: bool,
    /// The map of the last question noted.
    last_map: Mutex<Option<Arc<SightMap>>>,
    /// Whether the plugin has answered since the last heartbeat.
    has_answered: AtomicBool,
}

impl Reporter {
    /// Without a channel there is no parent, and nothing is told.
    pub fn start(target: &CheckTarget, channel: Option<Channel>) -> Result<Arc<Self>> {
        let reporter = Arc::new(Self {
            target: target.clone(),
            notes: channel.map(|channel| File::create(channel.notes)).transpose()?,
            each_question: channel.is_some_and(|channel| channel.each_question),
            last_map: Mutex::new(None),
            has_answered: AtomicBool::new(false),
        });
        if reporter.notes.is_some() {
            let reporter = Arc::clone(&reporter);
            thread::spawn(move || reporter.send_heartbeats());
        }
        Ok(reporter)
    }

    pub fn tell(&self, note: &Note) -> Result<()> {
        let Some(mut file) = self.notes.as_ref() else { return Ok(()) };
        let line = serde_json::to_string(note)? + "\n";
        Ok(file.write_all(line.as_bytes())?)
    }

    /// Remembers the map of a question, and returns whether the last question had the same one.
    fn repeats_map(&self, case: &Case) -> bool {
        let Case::Questions(questions) = case else { return false };
        let Ok(mut last_map) = self.last_map.lock() else { return false };
        let map = &questions[0].map;
        let previous = last_map.replace(Arc::clone(map));
        previous.is_some_and(|last| Arc::ptr_eq(&last, map))
    }

    /// Tells the parent that the plugin is still answering. If it stops for long, this ends the process, in case the
    /// parent is no longer there to do so.
    fn send_heartbeats(&self) {
        let limit = self.target.time_limit;
        let mut last_sign = Instant::now();
        while last_sign.elapsed() < limit * 2 {
            thread::sleep(limit / 10);
            let has_answered = self.has_answered.swap(false, Relaxed);
            if !has_answered {
                continue;
            }
            if self.tell(&Note::StillGoing).is_ok() {
                last_sign = Instant::now();
            }
        }
        process::abort()
    }
}

impl Monitor for Reporter {
    fn trying(&self, case: &Case) {
        self.still_going();
        // A child is given one SPEC.
        let spec = self.target.specs.concat();
        let libraries = self.target.libraries();
        let note = if self.repeats_map(case) {
            Note::TryingOnSameMap(Reproduction::without_maps(case, &spec, &libraries).command)
        } else {
            Note::Trying(Reproduction::new(case, &spec, &libraries))
        };
        // A case that cannot be noted only makes a reproduction less exact.
        let _ = self.tell(&note);
    }

    fn still_going(&self) {
        self.has_answered.store(true, Relaxed);
    }

    fn wants_each_question(&self) -> bool {
        self.each_question
    }
}
