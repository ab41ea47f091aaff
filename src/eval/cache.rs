//! Results in memory, under a byte budget. The least recently used go first.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use senrin_core::Value;
use senrin_core::memory::Reclaim;

use super::key::{NodeKey, ResultKey};

/// What is kept of results that the current graph cannot reach: enough to make undo instant, without
/// the drag of a slider filling the whole budget.
const MOST_OUTDATED_BYTES: usize = 64 << 20;
/// What is kept of frames that are on disk too, beyond the latest two.
const MOST_SPARE_BYTES: usize = 128 << 20;
const BOOKKEEPING_BYTES: usize = 256;

#[derive(Debug, Default)]
pub(super) struct Computed {
    pub outputs: Vec<Value>,
    pub warnings: Vec<String>,
    /// How long the node took.
    pub seconds: f64,
    /// Whether the disk cache had it too, when it was made or read.
    pub is_on_disk: bool,
}

impl Computed {
    pub fn bytes(&self) -> usize {
        self.outputs.iter().map(Value::bytes).sum()
    }
}

#[derive(Debug)]
struct Entry {
    result: Arc<Computed>,
    bytes: usize,
    last_use: u64,
}

/// Methods hand back what they evict, so that the caller can free it outside its lock.
#[derive(Debug)]
pub(super) struct Cache {
    entries: HashMap<ResultKey, Entry>,
    by_last_use: BTreeMap<u64, ResultKey>,
    on_disk_too: VecDeque<(ResultKey, usize)>,
    clock: u64,
    last_sweep: u64,
    bytes: usize,
    budget: usize,
}

impl Cache {
    pub fn new(budget: usize) -> Self {
        Self {
            entries: HashMap::new(),
            by_last_use: BTreeMap::new(),
            on_disk_too: VecDeque::new(),
            clock: 0,
            last_sweep: 0,
            bytes: 0,
            budget,
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn get(&mut self, key: ResultKey) -> Option<Arc<Computed>> {
        let entry = self.entries.get_mut(&key)?;
        self.clock += 1;
        self.by_last_use.remove(&entry.last_use);
        self.by_last_use.insert(self.clock, key);
        entry.last_use = self.clock;
        Some(entry.result.clone())
    }

    pub fn insert(&mut self, key: ResultKey, result: Arc<Computed>) -> Vec<Arc<Computed>> {
        let bytes = BOOKKEEPING_BYTES + result.bytes();
        if bytes > self.budget || self.entries.contains_key(&key) {
            return Vec::new();
        }
        let evicted = self.shrink_to(self.budget - bytes);
        self.clock += 1;
        self.bytes += bytes;
        self.by_last_use.insert(self.clock, key);
        self.entries.insert(key, Entry { result, bytes, last_use: self.clock });
        evicted
    }

    /// For a result that has just been inserted, and can be read again. So a long bake does not fill the budget.
    pub fn note_on_disk(&mut self, key: ResultKey) -> Vec<Arc<Computed>> {
        self.on_disk_too.retain(|(other, _)| *other != key && self.entries.contains_key(other));
        if let Some(entry) = self.entries.get(&key) {
            self.on_disk_too.push_front((key, entry.bytes));
        }
        let mut room = MOST_SPARE_BYTES;
        let fitting = self
            .on_disk_too
            .iter()
            .take(256)
            .take_while(|(_, bytes)| room.checked_sub(*bytes).map(|left| room = left).is_some())
            .count();
        let surplus = self.on_disk_too.split_off(fitting.max(2).min(self.on_disk_too.len()));
        surplus.into_iter().filter_map(|(key, _)| self.remove(key)).collect()
    }

    /// Trims the results of nodes that are not among `current`, sparing the most recent that fit.
    pub fn keep_for(&mut self, current: HashSet<NodeKey>) -> Vec<Arc<Computed>> {
        let mut room = MOST_OUTDATED_BYTES;
        let mut fits = |key: &ResultKey| room.checked_sub(self.entries[key].bytes).map(|left| room = left).is_some();
        let newest_first = self.by_last_use.values().rev().copied();
        let surplus: Vec<_> = newest_first.filter(|key| !current.contains(&key.node) && !fits(key)).collect();
        surplus.into_iter().filter_map(|key| self.remove(key)).collect()
    }

    pub fn take_idle_frames(&mut self) -> Vec<Arc<Computed>> {
        let idle = self.by_last_use.range(..=self.last_sweep).map(|(_, &key)| key);
        let idle: Vec<_> = idle.filter(ResultKey::is_passing).collect();
        self.last_sweep = self.clock;
        idle.into_iter().filter_map(|key| self.remove(key)).collect()
    }

    /// Takes the least recently used, until the rest fit in this many bytes.
    fn shrink_to(&mut self, goal: usize) -> Vec<Arc<Computed>> {
        let mut evicted = Vec::new();
        while self.bytes > goal
            && let Some((_, &oldest)) = self.by_last_use.first_key_value()
        {
            evicted.extend(self.remove(oldest));
        }
        evicted
    }

    fn remove(&mut self, key: ResultKey) -> Option<Arc<Computed>> {
        let entry = self.entries.remove(&key)?;
        self.by_last_use.remove(&entry.last_use);
        self.bytes -= entry.bytes;
        Some(entry.result)
    }
}

/// An evaluator's cache, which gives way when the process runs short of memory.
#[derive(Debug)]
pub(super) struct SharedCache(pub Mutex<Cache>);

impl Reclaim for SharedCache {
    fn release(&self, bytes: u64) -> bool {
        // Others hold the lock only for a moment, but this thread may be the one that holds it.
        let attempt = |_| self.0.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_micros(200))).ok();
        let evicted = (0..50).find_map(attempt).map(|mut cache| {
            let goal = cache.bytes.saturating_sub(bytes as usize);
            cache.shrink_to(goal)
        });
        evicted.is_some_and(|evicted| !evicted.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(node: u8, frame: Option<u64>) -> ResultKey {
        ResultKey { node: [node; 32], frame, iterations: Default::default() }
    }

    fn result(bytes: usize) -> Arc<Computed> {
        Arc::new(Computed { outputs: vec!["x".repeat(bytes).as_str().into()], ..Computed::default() })
    }

    #[test]
    fn the_least_recently_used_goes_first() {
        let mut cache = Cache::new(25_000);
        cache.insert(key(1, None), result(10_000));
        cache.insert(key(2, None), result(10_000));
        cache.get(key(1, None));
        cache.insert(key(3, None), result(10_000));
        cache.insert(key(4, None), result(30_000));
        assert_eq!([1, 2, 3, 4].map(|node| cache.get(key(node, None)).is_some()), [true, false, true, false]);
    }

    #[test]
    fn only_the_latest_outdated_results_stay() {
        let mut cache = Cache::new(usize::MAX);
        (1..=3).for_each(|node| drop(cache.insert(key(node, None), result(MOST_OUTDATED_BYTES * 2 / 3))));
        cache.keep_for(HashSet::from([[1; 32]]));
        assert_eq!([1, 2, 3].map(|node| cache.get(key(node, None)).is_some()), [true, false, true]);
    }

    #[test]
    fn a_batch_run_keeps_still_results_and_the_last_frame() {
        let mut cache = Cache::new(usize::MAX);
        cache.insert(key(1, None), result(1));
        for frame in 1..=3 {
            cache.insert(key(2, Some(frame)), result(1));
            cache.take_idle_frames();
        }
        assert_eq!(cache.entries.keys().copied().collect::<HashSet<_>>(), [key(1, None), key(2, Some(3))].into());
    }
}
