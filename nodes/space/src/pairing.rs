//! Pairs two sets of points, so that the paths between them are short.

use glam::{Vec3, Vec3A};
use rayon::prelude::*;
use senrin_core::random::Random;
use senrin_core::{Progress, Result};

/// Each round cuts both sets in other directions.
const ROUNDS: usize = 24;
/// Within a group this small, every exchange of partners is tried.
const GROUP: usize = 24;

/// A place, and the index of its point.
type Member = (Vec3A, u32);

fn members(points: &[Vec3]) -> Vec<Member> {
    points.iter().zip(0..).map(|(&point, index)| (point.into(), index)).collect()
}

/// `count` of the points, which repeat if there are too few.
fn evenly_chosen(points: &[Vec3], count: usize) -> Vec<Member> {
    let mut all = members(points);
    order_in_space(&mut all, &|member| member.0, Vec3A::AXES, 1);
    (0..count).map(|i| all[((i as f64 + 0.5) * all.len() as f64 / count as f64) as usize]).collect()
}

fn widest<T>(items: &[T], place: &impl Fn(&T) -> Vec3A, axes: [Vec3A; 3]) -> Vec3A {
    let ranges = items.iter().map(|item| Vec3A::from(axes.map(|axis| axis.dot(place(item)))));
    let (low, high) = ranges.fold((Vec3A::MAX, Vec3A::MIN), |(low, high), own| (low.min(own), high.max(own)));
    axes[(high - low).max_position()]
}

fn halve<T>(items: &mut [T], half: usize, place: &impl Fn(&T) -> Vec3A, axis: Vec3A) {
    items.select_nth_unstable_by(half, |a, b| place(a).dot(axis).total_cmp(&place(b).dot(axis)));
}

/// Halves the items again and again, until each run of `group` lies close together.
fn order_in_space<T: Send>(items: &mut [T], place: &(impl Fn(&T) -> Vec3A + Sync), axes: [Vec3A; 3], group: usize) {
    if items.len() > group {
        let half = (items.len() / 2).next_multiple_of(group);
        halve(items, half, place, widest(items, place, axes));
        let (low, high) = items.split_at_mut(half);
        rayon::join(|| order_in_space(low, place, axes, group), || order_in_space(high, place, axes, group));
    }
}

/// Halves both sets along the same axis, so that left goes to left at every scale.
fn order_alike(from: &mut [Member], to: &mut [Member]) {
    if from.len() > 1 {
        let (place, half) = (|member: &Member| member.0, from.len() / 2);
        let axis = widest(from, &place, Vec3A::AXES);
        halve(from, half, &place, axis);
        halve(to, half, &place, axis);
        let ((from_low, from_high), (to_low, to_high)) = (from.split_at_mut(half), to.split_at_mut(half));
        rayon::join(|| order_alike(from_low, to_low), || order_alike(from_high, to_high));
    }
}

/// The index of each point's partner among `targets`, of which there must be some. Exchanges between paths that lie
/// near each other lower the sum of the squared lengths, which untangles them and hides the cuts.
pub fn partners(points: &[Vec3], targets: &[Vec3], progress: Progress<'_>) -> Result<Vec<u32>> {
    let (mut from, mut to) = (members(points), evenly_chosen(targets, points.len()));
    order_alike(&mut from, &mut to);
    let mut paths: Vec<(Member, Member)> = from.into_iter().zip(to).collect();
    let mut random = Random::new("match", 0);
    for round in 0..ROUNDS {
        progress.report(round, ROUNDS)?;
        let turn = glam::Quat::from_scaled_axis(3.0 * Vec3::new(random.signed(), random.signed(), random.signed()));
        let share = (round % 3) as f32 / 2.0;
        order_in_space(&mut paths, &|path| path.0.0.lerp(path.1.0, share), Vec3A::AXES.map(|axis| turn * axis), GROUP);
        paths.par_chunks_mut(GROUP).for_each(untangle);
    }
    let mut partners = vec![0; paths.len()];
    paths.iter().for_each(|(from, to)| partners[from.1 as usize] = to.1);
    Ok(partners)
}

fn untangle(paths: &mut [(Member, Member)]) {
    for i in 0..paths.len() {
        for j in 0..i {
            if (paths[i].0.0 - paths[j].0.0).dot(paths[i].1.0 - paths[j].1.0) < 0.0 {
                (paths[i].1, paths[j].1) = (paths[j].1, paths[i].1);
            }
        }
    }
}
