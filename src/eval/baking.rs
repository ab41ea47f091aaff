//! The nodes that keep frames on disk: what they hold, and filling them.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering;

use senrin_core::{Keeping, Value};
use senrin_io::Frozen;

use super::key::NodeKey;
use super::{Evaluator, Feed, Plan, Watcher};
use crate::{Place, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CacheState {
    Empty,
    /// Its frames are those that the graph gives now.
    Current,
    /// It has only frames from before the graph changed, which are not used.
    Outdated,
    Frozen,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CacheReport {
    pub node: String,
    pub state: CacheState,
    /// In order.
    pub frames: Vec<i32>,
    /// Whether the outputs in question read it, and no node before it reports the same frames.
    pub is_in_use: bool,
}

impl std::fmt::Display for CacheReport {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let run =
            |run: &[i32]| if let [first, .., last] = run { format!("{first}-{last}") } else { run[0].to_string() };
        let runs = Vec::from_iter(
            self.runs().take(9).enumerate().map(|(index, own)| if index < 8 { run(own) } else { "…".into() }),
        )
        .join(", ");
        match self.state {
            CacheState::Empty => write!(f, "empty: nothing is baked"),
            CacheState::Current => write!(f, "current: frame{} {runs}", if self.frames.len() == 1 { "" } else { "s" }),
            CacheState::Outdated => write!(f, "outdated: the graph has changed since it was baked"),
            CacheState::Frozen if runs.is_empty() => write!(f, "frozen, but its file cannot be read"),
            CacheState::Frozen => write!(f, "frozen: frames {runs}"),
        }
    }
}

impl CacheReport {
    /// The frames, cut at each gap.
    pub fn runs(&self) -> impl Iterator<Item = &[i32]> {
        self.frames.chunk_by(|a, b| a + 1 == *b)
    }
}

impl Plan {
    /// For each step, whether one of the outputs may read it.
    fn upstream(&self, outputs: &[&str]) -> Vec<bool> {
        let (mut is_read, mut unvisited) =
            (vec![false; self.steps.len()], Vec::from_iter(outputs.iter().map(|name| self.feed(name))));
        while let Some(feed) = unvisited.pop() {
            if let Feed::Step { index, .. } = feed
                && !std::mem::replace(&mut is_read[index], true)
            {
                unvisited.extend(self.steps[index].feeds.iter().cloned());
            }
        }
        is_read
    }

    /// The steps behind the outputs that write frames, upstream first, each with its key.
    pub(crate) fn stores(&self, outputs: &[&str]) -> Vec<(usize, NodeKey)> {
        let read = self.steps.iter().zip(self.upstream(outputs)).enumerate();
        read.filter(|(_, (step, is_read))| *is_read && step.writes_frames())
            .filter_map(|(index, (step, _))| Some((index, step.store?)))
            .collect()
    }
}

impl Evaluator {
    pub(crate) fn cache_reports(&self, plan: &Plan, outputs: &[&str]) -> Vec<CacheReport> {
        let keepers =
            plan.steps.iter().zip(plan.upstream(outputs)).filter(|(step, _)| step.node.keeping != Keeping::Nothing);
        let report = |(step, is_read): (&super::plan::Step, bool)| {
            let (state, frames) = match (step.frozen_file(), step.store.zip(self.disk.as_ref())) {
                (Some(file), _) => {
                    (CacheState::Frozen, Frozen::open(file).map_or(Vec::new(), |frozen| frozen.frames.collect()))
                }
                (None, Some((store, disk))) => {
                    let writer = plan.steps.iter().find(|other| other.store == Some(store)).unwrap_or(step);
                    match disk.frames(store) {
                        frames if !frames.is_empty() => (CacheState::Current, frames),
                        none if disk.knows(&plan.origin_of(writer)) => (CacheState::Outdated, none),
                        none => (CacheState::Empty, none),
                    }
                }
                (None, None) => (CacheState::Empty, Vec::new()),
            };
            CacheReport {
                node: step.name.clone(),
                state,
                frames,
                is_in_use: is_read && (step.writes_frames() || state == CacheState::Frozen),
            }
        };
        keepers.map(report).collect()
    }

    /// Puts the frames that the outputs' caches lack on disk, in order. Calls `on_frame` after each frame of the range.
    pub(crate) fn bake(
        &self,
        plan: &Plan,
        outputs: &[&str],
        frames: RangeInclusive<i32>,
        watcher: &dyn Watcher,
        mut on_frame: impl FnMut(i32),
    ) -> Result<(), Problem> {
        let kept = |(index, store)| (index, self.disk.as_ref().map(|disk| disk.frames(store)).unwrap_or_default());
        let stores = Vec::from_iter(plan.stores(outputs).into_iter().map(kept));
        let room = |disk: &super::DiskCache| disk.written.load(Ordering::Relaxed).saturating_add(disk.budget / 20 * 19);
        let most = self.disk.as_ref().map(room);
        let full = |frame| {
            let cause =
                format!("the cache is full at frame {frame}, and would lose the first ones; raise SENRIN_CACHE_GB");
            Err(Problem::new(Place::Graph, cause))
        };
        for frame in frames.clone() {
            let lacking = stores.iter().filter(|(_, kept)| kept.binary_search(&frame).is_err());
            let feeds = lacking.map(|&(index, _)| Feed::Step { index, output: 0 }).collect();
            self.evaluate_feeds(plan, feeds, frame.into(), watcher).into_iter().collect::<Result<Vec<Value>, _>>()?;
            if self.disk.as_ref().map(|disk| disk.written.load(Ordering::Relaxed)) > most {
                return full(frame);
            }
            on_frame(frame);
        }
        // Frames from an earlier bake are the oldest, so they are the first to make room.
        let lost = plan.stores(outputs).into_iter().map(kept).zip(&stores).any(|((_, now), (_, before))| {
            before.iter().any(|frame| frames.contains(frame) && now.binary_search(frame).is_err())
        });
        if lost { full(*frames.end()) } else { Ok(()) }
    }
}
