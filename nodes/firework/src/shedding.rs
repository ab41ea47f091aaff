//! The sparks that parents shed over a stretch of time.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use senrin_core::names::usual::FOREVER;
use senrin_core::random::Random;
use senrin_core::{Context, Domain, Element, Field, Geometry, PerElement, Result, Time, Value};
use senrin_space::flight::{in_cone, toward};

use crate::followed;
use crate::offspring::{self, Air, Child, with};
use crate::star::{LIFE, Star, Stars};

/// The ports of `sparks` that a spark keeps from its birth.
const PORTS: [&str; 15] = [
    "rate",
    "from_age",
    "to_age",
    "life",
    "life_jitter",
    "shutter",
    "speed",
    "jitter",
    "spread",
    "inherit",
    "axis",
    "drag",
    "gravity",
    "wind",
    "seed",
];
/// In seconds: how far back to look for parents, when `life` is a field and none are left to measure it on.
const LONGEST_GUESS: f32 = 3.0;

/// The node's inputs at one frame.
pub struct Moment {
    pub frame: f64,
    pub parents: Geometry,
    values: Vec<Value>,
}

impl Moment {
    pub fn may_change(ctx: &Context<'_>) -> bool {
        PORTS.into_iter().chain(["parents"]).any(|port| ctx.is_animated(port))
    }

    pub fn at(ctx: &Context<'_>, frame: f64) -> Result<Self> {
        let (parents, values) = (ctx.get_at("parents", frame), PORTS.map(|port| ctx.get_at(port, frame)));
        Ok(Self { frame, parents: parents?, values: values.into_iter().collect::<Result<_>>()? })
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let are_empty = self.parents.is_empty() && other.parents.is_empty();
        are_empty
            || (self.values == other.values
                && (self.parents.shares_everything_with(&other.parents) || self.parents == other.parents))
    }

    fn value(&self, port: &str) -> &Value {
        &self.values[PORTS.iter().position(|own| *own == port).expect("it is listed")]
    }

    fn measure<T: Element>(&self, ctx: &Context<'_>, port: &str) -> Result<PerElement<T>> {
        ctx.measure(port, &self.value(port).get::<Field>()?, &self.parents, Domain::Point)
    }

    /// For how many seconds after its birth a spark may be seen.
    pub fn longest_sight(&self, ctx: &Context<'_>) -> Result<f64> {
        let most = |port, guess: f32| -> Result<f32> {
            Ok(match self.measure::<f32>(ctx, port)? {
                PerElement::Uniform(value) => value,
                PerElement::Varying(values) => values.iter().copied().reduce(f32::max).unwrap_or(guess),
            })
        };
        Ok((most("shutter", 0.1)? + most("life", LONGEST_GUESS)? * (1.0 + most("life_jitter", 1.0)?)).into())
    }
}

/// A moment, with its fields measured.
pub struct Shedding {
    seconds: f64,
    parents: Geometry,
    ids: Arc<Vec<i32>>,
    is_followed: PerElement<bool>,
    /// The first ten of [`PORTS`].
    numbers: Vec<PerElement<f32>>,
    axis: PerElement<Vec3>,
    air: Air,
    random: Random,
}

/// A parent's position and velocity.
type Motion = (Vec3, Vec3);

/// From fractions of a star's life to seconds after its birth.
fn seconds_of(star: &Star, ages: [f32; 2]) -> [f64; 2] {
    ages.map(|age| f64::from(age) * (star.death - star.birth))
}

impl Shedding {
    pub fn new(ctx: &Context<'_>, moment: &Moment) -> Result<Self> {
        let plain = followed::are_plain(&moment.parents, ctx.is_animated("parents"));
        let is_endless = plain && moment.parents.attribute(LIFE).is_none();
        Ok(Self {
            seconds: Time { frame: moment.frame, ..ctx.time() }.seconds(),
            parents: if is_endless { with(moment.parents.clone(), LIFE, |_| FOREVER) } else { moment.parents.clone() },
            ids: offspring::ids(ctx, &moment.parents)?,
            is_followed: followed::which(&moment.parents, plain)?,
            numbers: PORTS[..10].iter().map(|port| moment.measure(ctx, port)).collect::<Result<_>>()?,
            axis: moment.measure(ctx, "axis")?,
            air: Air {
                drag: moment.measure(ctx, "drag")?,
                gravity: moment.measure(ctx, "gravity")?,
                wind: moment.measure(ctx, "wind")?,
            },
            random: Random::new("sparks", moment.value("seed").get()?),
        })
    }

    /// For each parent, the same one in `other`.
    fn partners_in(&self, ctx: &Context<'_>, other: &Self) -> Result<Vec<Option<u32>>> {
        if self.ids == other.ids {
            return Ok((0..self.ids.len() as u32).map(Some).collect());
        }
        let places = FxHashMap::from_iter(followed::identities(ctx, &other.parents, 0.0)?.into_iter().zip(0u32..));
        Ok(followed::identities(ctx, &self.parents, 0.0)?.iter().map(|own| places.get(own).copied()).collect())
    }

    fn numbers_of(&self, parent: usize) -> [f32; 10] {
        std::array::from_fn(|port| self.numbers[port].get(parent))
    }

    /// A star's life is cut into slots of 1 / rate seconds with a spark in each, so any of them can be made alone.
    /// These are the ones whose sparks may be born in that time and be seen `now`.
    fn slots(&self, parent: usize, star: &Star, [since, until]: [f64; 2], now: f64) -> Range<u64> {
        let [rate, from_age, to_age, life, life_jitter, shutter, ..] = self.numbers_of(parent);
        let ([starts, stops], rate) = (seconds_of(star, [from_age, to_age]), f64::from(rate));
        let oldest = (now - f64::from(shutter + life * (1.0 + life_jitter))).max(since);
        (starts.max(oldest - star.birth) * rate) as u64..(stops.min(now.min(until) - star.birth) * rate).ceil() as u64
    }

    /// Those that are born after `since` and up to `until`, and are seen now. `earlier` is the parents at `since`, if they differ.
    pub fn sparks(&self, ctx: &Context<'_>, [since, until]: [f64; 2], earlier: Option<&Self>) -> Result<Geometry> {
        let (stars, now, progress) = (Stars::of(&self.parents)?, ctx.time().seconds(), ctx.progress());
        let earlier = earlier
            .map(|own| Result::<_>::Ok((own, Stars::of(&own.parents)?, self.partners_in(ctx, own)?)))
            .transpose()?;
        let slots = |i: usize| self.slots(i, &stars.get(i as u32), [since, until], now);
        offspring::room_for(
            (0..self.ids.len()).map(slots).map(|slots| slots.end.saturating_sub(slots.start)),
            "sparks",
        )?;

        let sparks_of = |i: usize| {
            let [rate, from_age, to_age, life, life_jitter, shutter, speed, jitter, spread, inherit] =
                self.numbers_of(i);
            let (star, family, axis) = (stars.get(i as u32), self.random.of(self.ids[i].into()), self.axis.get(i));
            let ([starts, stops], turn, is_followed) =
                (seconds_of(&star, [from_age, to_age]), toward(axis), self.is_followed.get(i));
            let partner = earlier.as_ref().and_then(|(own, stars, partners)| {
                partners[i].map(|other| (stars.get(other), own.axis.get(other as usize)))
            });
            let (has_earlier, seconds) = (earlier.is_some(), self.seconds);
            // Sparks that a cancel cuts short are not used.
            slots(i).take_while(move |slot| slot % 4096 != 0 || progress.check().is_ok()).filter_map(move |slot| {
                let mut random = family.of(slot as i64);
                let after = (slot as f64 + f64::from(random.unit())) / f64::from(rate);
                let (birth, life) = (star.birth + after, life * (1.0 + life_jitter * random.signed()));
                let is_seen = birth <= now && birth + f64::from(life) >= now - f64::from(shutter);
                (is_seen && since < birth && birth <= until && (starts..=stops).contains(&after)).then(|| {
                    let own = motion_of(&star, is_followed, after);
                    let ((position, velocity), turn) = match &partner {
                        Some((other, other_axis)) => {
                            let share = ((until - birth) / (until - since)) as f32;
                            let before = motion_of(other, is_followed, birth - other.birth);
                            (
                                blended(own, before, share, (until - since) as f32, is_followed),
                                toward(axis + (*other_axis - axis) * share),
                            )
                        }
                        None if is_followed && has_earlier => ((own.0 - own.1 * (seconds - birth) as f32, own.1), turn),
                        None => (own, turn),
                    };
                    let away = in_cone(spread, random.unit(), random.unit());
                    let own_velocity = turn * away * (speed * (1.0 - jitter * random.unit()));
                    let id = offspring::new_id(&mut random);
                    Child {
                        parent: i as u32,
                        id,
                        position,
                        velocity: velocity * inherit + own_velocity,
                        birth: birth as f32,
                        life,
                    }
                })
            })
        };
        let children: Vec<Child> =
            (0..self.ids.len()).into_par_iter().with_min_len(64).flat_map_iter(sparks_of).collect();
        offspring::stars(&self.parents, &children, &self.air, progress)
    }
}

/// `after` seconds from its birth. A point that is followed is where its frame has it.
fn motion_of(star: &Star, is_followed: bool, after: f64) -> Motion {
    let flown = star.span(if is_followed { 0.0 } else { after });
    (star.position_after(flown), star.velocity_after(flown))
}

/// `share` of the way back from `own` to how it was `seconds` before. A star that is carried along has both velocities.
fn blended(own: Motion, before: Motion, share: f32, seconds: f32, is_followed: bool) -> Motion {
    let flying = if is_followed { Vec3::ZERO } else { own.1 + (before.1 - own.1) * share };
    (own.0 + (before.0 - own.0) * share, flying + (own.0 - before.0) / seconds)
}
