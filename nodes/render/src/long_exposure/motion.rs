//! The motion of the camera and of loose points during an exposure.
//!
//! Shells keep their own clocks, so each trail is taken to be drawn from the shutter's opening to its closing.

use glam::Vec3;
use senrin_core::{Camera, Context, Geometry, Polyline, Result, names};

use super::streak::Moment;
use crate::shutter::Shutter;

pub struct Motion<'a> {
    /// Empty if it stands still.
    pub cameras: Vec<Camera>,
    polylines: &'a [Polyline],
    /// Where the points are at the opening and at the closing. Empty if no loose point moves.
    ends: Vec<Vec<Vec3>>,
}

impl<'a> Motion<'a> {
    pub fn read(ctx: &Context<'_>, trails: &'a Geometry) -> Result<Self> {
        let shutter = Shutter { frames: ctx.get("shutter")?, steps: 2, fps: ctx.time().fps };
        let (cameras, mut ends) = (shutter.cameras(ctx), Vec::new());
        if shutter.frames > 0.0 && trails.loose_points().next().is_some() {
            let shutter = Shutter { steps: 1, ..shutter };
            let is_paired = ctx.is_animated("trails") && trails.attribute(names::VELOCITY).is_none();
            let others: Vec<Geometry> = if is_paired { shutter.read(ctx, "trails")? } else { Vec::new() };
            let followed = shutter.follow(trails, &Vec::from_iter(others.iter().map(Some)))?;
            if followed.is_lost {
                ctx.warn(
                    "the loose points are not blurred: they differ from frame to frame, and have no `velocity` or `id`",
                );
            }
            ends = followed.positions;
        }
        Ok(Self { cameras: cameras?, polylines: trails.polylines(), ends })
    }

    /// The flown part of a segment, and when it is flown, from 0 to 1 of the shutter.
    pub fn applied(
        &self,
        [first, last]: [u32; 2],
        (from, to): (Moment, Moment),
        times: &[f32],
        [open, close]: [f32; 2],
    ) -> (Moment, Moment, [f32; 2]) {
        if first == last {
            let moved = |moment: Moment, end: usize| {
                self.ends.get(end).map_or(moment, |all| Moment { position: all[first as usize], ..moment })
            };
            return (moved(from, 0), moved(to, 1), [0.0, 1.0]);
        }
        if self.cameras.is_empty() {
            return (from, to, [0.0, 1.0]);
        }
        let line = self.polylines[self.polylines.partition_point(|line| line.start <= first) - 1].points();
        let (starts, ends) = (
            times[line.start].min(times[line.end - 1]).max(open),
            times[line.start].max(times[line.end - 1]).min(close),
        );
        let share = |moment: Moment| ((moment.time - starts) / (ends - starts).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        (from, to, [share(from), share(to)])
    }
}
