//! The nodes that keep frames on disk: what they hold, and filling them.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering;

use senrin_core::Keeping;
use senrin_storage::Frozen;

use super::plan::Step;
use super::{DiskCache, Evaluator, Feed, Plan, Watcher, keeping, schedule};
use crate::{Place, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CacheState {
    Empty,
    /// Its frames are those that the graph gives now.
    Current,
    /// It has only frames from before the graph or Senrin changed, which are not used.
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
            CacheState::Outdated => {
                write!(f, "outdated: the graph, its files or Senrin have changed since it was baked")
            }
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

    /// The steps behind the outputs that keep frames on disk, upstream first.
    pub(crate) fn keepers(&self, outputs: &[&str]) -> Vec<usize> {
        let is_read = self.upstream(outputs);
        Vec::from_iter((0..self.steps.len()).filter(|&index| is_read[index] && self.steps[index].store.is_some()))
    }
}

fn report(plan: &Plan, step: &Step, is_read: bool, disk: Option<&DiskCache>) -> CacheReport {
    let report =
        |state, frames, is_own| CacheReport { node: step.name.clone(), state, frames, is_in_use: is_read && is_own };
    if let Some(file) = step.frozen_file() {
        return report(
            CacheState::Frozen,
            Frozen::open(file).map_or(Vec::new(), |frozen| frozen.frames.collect()),
            true,
        );
    }
    let is_first = step.store.is_some() && step.earlier_stores.is_empty();
    let Some((store, disk)) = step.store.zip(disk) else { return report(CacheState::Empty, Vec::new(), is_first) };
    let mut frames = disk.frames(store);
    let is_own = is_first || !frames.is_empty();
    frames.extend(step.earlier_stores.iter().flat_map(|&earlier| disk.frames(earlier)));
    frames.sort_unstable();
    frames.dedup();
    let is_holder = |other: &&Step| other.store.is_some_and(|own| own == store || step.earlier_stores.contains(&own));
    let state = match frames.is_empty() {
        false => CacheState::Current,
        true if plan.steps.iter().filter(is_holder).any(|own| disk.knows(&plan.origin_of(own))) => CacheState::Outdated,
        true => CacheState::Empty,
    };
    report(state, frames, is_own)
}

impl Evaluator {
    pub(crate) fn cache_reports(&self, plan: &Plan, outputs: &[&str]) -> Vec<CacheReport> {
        let keepers =
            plan.steps.iter().zip(plan.upstream(outputs)).filter(|(step, _)| step.node.keeping != Keeping::Nothing);
        keepers.map(|(step, is_read)| report(plan, step, is_read, self.disk.as_ref())).collect()
    }

    /// Puts the frames that the outputs' caches lack on disk, in order. Calls `on_frame` after each frame of the range.
    /// It succeeds only if all of them are still there at the end.
    pub(crate) fn bake(
        &self,
        plan: &Plan,
        outputs: &[&str],
        frames: RangeInclusive<i32>,
        watcher: &dyn Watcher,
        mut on_frame: impl FnMut(i32),
    ) -> Result<(), Problem> {
        let fail = |cause: String| Err(Problem::new(Place::Graph, cause));
        let full = |frame| {
            fail(format!("the cache is full at frame {frame}, and would lose the first ones; raise SENRIN_CACHE_GB"))
        };
        let Some(disk) = &self.disk else { return fail("there is no cache folder to bake into".into()) };
        let most_written = disk.written.load(Ordering::Relaxed).saturating_add(disk.budget / 20 * 19);
        let (evicted_before, keepers, mut kept) =
            (disk.evicted.load(Ordering::Relaxed), plan.keepers(outputs), Vec::new());
        for frame in frames.clone() {
            let kept_now = self.bake_frame(disk, plan, &keepers, frame.into(), watcher)?;
            kept.extend(kept_now.into_iter().map(|index| (index, frame)));
            if disk.written.load(Ordering::Relaxed) > most_written {
                return full(frame);
            }
            on_frame(frame);
        }
        match kept.into_iter().find(|&(index, frame)| !keeping::is_on_disk(disk, &plan.steps[index], frame.into())) {
            None => Ok(()),
            // Frames from an earlier bake are the oldest, so they are the first to make room.
            Some(_) if disk.evicted.load(Ordering::Relaxed) > evicted_before => full(*frames.end()),
            Some((_, frame)) => fail(format!("frame {frame} was removed from the cache during the bake; bake again")),
        }
    }

    /// Returns the keepers that have this frame on disk. A simulation that only passes it on has not.
    fn bake_frame(
        &self,
        disk: &DiskCache,
        plan: &Plan,
        keepers: &[usize],
        frame: f64,
        watcher: &dyn Watcher,
    ) -> Result<Vec<usize>, Problem> {
        let is_on_disk = |index: &usize| keeping::is_on_disk(disk, &plan.steps[*index], frame);
        let (mut kept, lacking): (Vec<usize>, Vec<usize>) = keepers.iter().copied().partition(is_on_disk);
        let feeds = Vec::from_iter(lacking.iter().map(|&index| Feed::Step { index, output: 0 }));
        let answers = schedule::evaluate(self, plan, &feeds, frame, watcher);
        for index in lacking {
            let computed = answers.of(&plan.steps[index], frame)?;
            // It may have come from memory, and its file have been cleared away since.
            if computed.is_on_disk && !is_on_disk(&index) {
                keeping::keep(disk, plan, &plan.steps[index], frame, computed)?;
            }
            kept.extend(computed.is_on_disk.then_some(index));
        }
        Ok(kept)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Document, Graph, Library};

    #[test]
    fn a_bake_that_loses_frames_fails_and_the_next_writes_them_again() {
        let text = r#"(format: 2, nodes: {"ball": (kind: "sphere"), "cache": (kind: "sim_cache", ports: {"geometry": Wire("ball.geometry")})})"#;
        let folder = tempfile::tempdir().unwrap();
        let evaluator = Evaluator::default().with_disk_cache(Some(folder.path().into()));
        let plan = evaluator.plan(&Document::new(Graph::parse(text).unwrap(), Library::standard()));
        let bake = |clear_at: i32| {
            let clear = |frame| (frame == clear_at).then(|| DiskCache::new(folder.path().into()).trim_to(0).unwrap());
            evaluator.bake(&plan, &["cache.geometry"], 1..=4, &(), |frame| _ = clear(frame))
        };
        assert!(bake(2).unwrap_err().cause.contains("frame 1 was removed"));
        bake(0).unwrap();
        assert_eq!(evaluator.cache_reports(&plan, &[])[0].frames, [1, 2, 3, 4]);
    }
}
