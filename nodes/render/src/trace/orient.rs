//! Turns the triangles of each connected piece to agree with their neighbours.

use rustc_hash::FxHashMap;
use senrin_core::{Geometry, Progress, Result};

const NONE: u32 = u32::MAX;

/// Each piece keeps the way that most of it faces. `welded` is the first point at each point's place.
pub fn consistent(geometry: &Geometry, welded: &[u32], progress: Progress<'_>) -> Result<Vec<[u32; 3]>> {
    let mut triangles = geometry.triangles().to_vec();
    let edge = |triangle: [u32; 3], side: usize| {
        [triangle[side], triangle[(side + 1) % 3]].map(|point| welded[point as usize])
    };
    // For each side, the triangle across it, and whether the two disagree.
    let mut across = vec![[(NONE, false); 3]; triangles.len()];
    let mut open: FxHashMap<[u32; 2], (u32, u8)> = FxHashMap::default();
    for (&triangle, index) in triangles.iter().zip(0u32..) {
        if index % 65_536 == 0 {
            progress.check()?;
        }
        for side in 0..3 {
            let [from, to] = edge(triangle, side);
            // Where more than two meet, those that agree are paired first.
            match open.remove(&[to, from]) {
                Some((other, its_side)) => {
                    (across[index as usize][side], across[other as usize][usize::from(its_side)]) =
                        ((other, false), (index, false));
                }
                None => drop(open.entry([from, to]).or_insert((index, side as u8))),
            }
        }
    }
    // Where many meet, as at the pole of a lathed shape, two may run the same way and both be right.
    let mut uses: FxHashMap<[u32; 2], u32> = open.keys().map(|&[a, b]| ([a.min(b), a.max(b)], 0)).collect();
    for [a, b] in triangles.iter().flat_map(|&triangle| [0, 1, 2].map(|side| edge(triangle, side))) {
        uses.entry([a.min(b), a.max(b)]).and_modify(|count| *count += 1);
    }
    open.retain(|&[a, b], _| a != b && uses[&[a.min(b), a.max(b)]] == 2);
    let mut disagree = false;
    for (&triangle, index) in triangles.iter().zip(0u32..) {
        for side in (0..3).filter(|&side| across[index as usize][side].0 == NONE).collect::<Vec<_>>() {
            if let Some(&(other, its_side)) = open.get(&edge(triangle, side)).filter(|found| found.0 != index) {
                (across[index as usize][side], across[other as usize][usize::from(its_side)]) =
                    ((other, true), (index, true));
                disagree = true;
            }
        }
    }
    if !disagree {
        return Ok(triangles);
    }

    let mut is_turned: Vec<Option<bool>> = vec![None; triangles.len()];
    for first in 0..triangles.len() {
        let (mut piece, mut done) = (Vec::from_iter(is_turned[first].is_none().then_some(first)), 0);
        is_turned[first].get_or_insert(false);
        while let Some(&triangle) = piece.get(done) {
            for (other, disagrees) in across[triangle].into_iter().filter(|link| link.0 != NONE) {
                if is_turned[other as usize].is_none() {
                    is_turned[other as usize] = Some(disagrees != (is_turned[triangle] == Some(true)));
                    piece.push(other as usize);
                }
            }
            done += 1;
        }
        let usual = 2 * piece.iter().filter(|&&triangle| is_turned[triangle] == Some(true)).count() > piece.len();
        piece
            .into_iter()
            .filter(|&triangle| is_turned[triangle] != Some(usual))
            .for_each(|triangle| triangles[triangle].swap(1, 2));
    }
    Ok(triangles)
}
