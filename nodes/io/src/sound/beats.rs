//! Finds the tempo at which onsets repeat, and then the best chain of them at about that tempo, in the manner of
//! Ellis's beat tracker.

use super::STEPS_A_SECOND;

/// In steps: the beats that are looked for, and the one that people most readily tap.
const PERIODS: std::ops::RangeInclusive<usize> = 25..=150;
const USUAL_PERIOD: f32 = 50.0;
/// The cost of a gap that differs from the period, for each square of the logarithm of their ratio.
const STRICTNESS: f32 = 100.0;
/// At the ends, a beat that is weaker than this share of the mean lies in silence.
const FAINT: f32 = 0.3;

/// In seconds.
pub fn beats(onsets: &[f32]) -> Vec<f64> {
    let mean = onsets.iter().sum::<f32>() / onsets.len() as f32;
    let deviation = (onsets.iter().map(|own| (own - mean).powi(2)).sum::<f32>() / onsets.len() as f32).sqrt();
    if deviation < 1e-3 {
        return Vec::new();
    }
    let scaled = Vec::from_iter(onsets.iter().map(|own| (own - mean) / deviation));
    let mut chain = best_chain(&scaled, period_of(&scaled));
    let least = FAINT * chain.iter().map(|&step| onsets[step]).sum::<f32>() / chain.len() as f32;
    while chain.pop_if(|step| onsets[*step] < least).is_some() {}
    chain.into_iter().skip_while(|&step| onsets[step] < least).map(|step| step as f64 / STEPS_A_SECOND).collect()
}

fn period_of(onsets: &[f32]) -> usize {
    let likeness = |lag: usize| onsets.iter().zip(onsets.iter().skip(lag)).map(|(a, b)| f64::from(a * b)).sum::<f64>();
    let likenesses = Vec::from_iter((0..2 * PERIODS.end() + 2).map(likeness));
    // A period that is no whole number of steps is shared between two.
    let near = |lag: usize| likenesses[lag] + likenesses[lag - 1].max(likenesses[lag + 1]);
    let score = |&period: &usize| {
        let preference = (-0.5 * (period as f32 / USUAL_PERIOD).log2().powi(2)).exp();
        (near(period) + 0.5 * near(2 * period)) * f64::from(preference)
    };
    PERIODS.max_by(|a, b| score(a).total_cmp(&score(b))).expect("the range is not empty")
}

fn best_chain(onsets: &[f32], period: usize) -> Vec<usize> {
    let costs = Vec::from_iter(
        (period / 2..=2 * period).map(|gap| (gap, STRICTNESS * (gap as f32 / period as f32).ln().powi(2))),
    );
    // For each step, the score of the best chain that ends there, and the beat before it.
    let mut best: Vec<(f32, Option<usize>)> = Vec::with_capacity(onsets.len());
    for (step, onset) in onsets.iter().enumerate() {
        let earlier =
            costs.iter().filter_map(|(gap, cost)| step.checked_sub(*gap).map(|at| (best[at].0 - cost, Some(at))));
        let fresh = (step < period).then_some((0.0, None));
        let (score, before) = earlier.chain(fresh).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, None));
        best.push((score + onset.max(0.0), before));
    }
    let last = (onsets.len().saturating_sub(period)..onsets.len()).max_by(|a, b| best[*a].0.total_cmp(&best[*b].0));
    let mut chain = Vec::from_iter(std::iter::successors(last, |&step| best[step].1));
    chain.reverse();
    chain
}
