//! Prints how fast this machine's memory is, which is the limit of the benchmarks that only stream it.

use std::hint::black_box;
use std::time::Instant;

use rayon::prelude::*;
use senrin::node::memory;

const COUNT: usize = 1 << 26;
const REPEATS: usize = 7;

fn report(what: &str, passes: usize, mut work: impl FnMut()) {
    let mut timed = |_| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64()
    };
    let mut seconds: [f64; REPEATS] = std::array::from_fn(&mut timed);
    seconds.sort_by(f64::total_cmp);
    println!("{what}: {:.1} GB/s", (passes * COUNT * size_of::<f32>()) as f64 / seconds[REPEATS / 2] / 1e9);
}

fn main() {
    // Columns are kept, as the cache keeps results, so each takes pages that the system must first clear.
    let mut kept = Vec::new();
    report("Writing a new column", 1, || kept.push(black_box(memory::filled(COUNT, |_| 1.0_f32))));
    let [first, second, ..] = &mut kept[..] else { unreachable!("there is one for each repeat") };
    report("Adding one column to another", 3, || {
        let add = |(sums, terms): (&mut [f32], &[f32])| sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        first.par_chunks_mut(1 << 16).zip(second.par_chunks(1 << 16)).for_each(add);
        black_box(&first);
    });
}
