//! The light of the trails, gathered into a few clusters.

use std::f32::consts::PI;

use glam::{DVec3, IVec3, Vec3, Vec4};
use rustc_hash::FxHashMap;
use senrin_core::{Context, Geometry, PerElement, Result};

use crate::long_exposure::stars::{self, Stars};

const MOST_CLUSTERS: usize = 160;
/// The finest cells are about this share of the whole.
const FINEST: f32 = 1.0 / 48.0;

/// Sums over the pieces of trail in a cell. All but the light are weighted by their power.
#[derive(Clone, Copy, Default)]
struct Cluster {
    light: DVec3,
    place: DVec3,
    squares: f64,
}

impl Cluster {
    fn include(&mut self, other: &Self) {
        (self.light, self.place) = (self.light + other.light, self.place + other.place);
        self.squares += other.squares;
    }
}

/// Four clusters, with a lane for each.
struct Four {
    place: [Vec4; 3],
    light: [Vec4; 3],
    /// The square of the distance within which a cluster's light grows no further.
    softness: Vec4,
}

pub struct Lights(Vec<Four>);

impl Lights {
    pub fn of(ctx: &Context<'_>) -> Result<Self> {
        let (trails, [open, close]): (Geometry, _) = (ctx.get("trails")?, stars::shutter(ctx)?);
        let all = Stars::new(ctx, &trails, PerElement::Uniform(0.0))?;
        let extent = trails.bounds().map_or(1.0, |bounds| bounds.size().max_element()).clamp(1e-6, 1e30);
        // A power of two, so that the cells stay where they are from frame to frame.
        let per_metre = (-(extent * FINEST).log2().ceil()).exp2();
        let mut cells = FxHashMap::<IVec3, Cluster>::default();
        for [from, to] in stars::segments(&trails) {
            let Some((from, to)) = all.while_open(from as usize, to as usize, open, close) else { continue };
            let light = ((from.light + to.light) * 0.5 * (to.time - from.time)).as_dvec3();
            let (middle, power) = (from.position.midpoint(to.position), light.element_sum());
            if power > 0.0 && (power + f64::from(middle.element_sum())).is_finite() {
                let piece = Cluster {
                    light,
                    place: middle.as_dvec3() * power,
                    squares: middle.as_dvec3().length_squared() * power,
                };
                cells.entry((middle * per_metre).floor().as_ivec3()).or_default().include(&piece);
            }
        }
        ctx.progress().check()?;
        Ok(Self::of_clusters(&fewest(cells)))
    }

    fn of_clusters(clusters: &[Cluster]) -> Self {
        let four = |some: &[Cluster]| {
            let lanes = |value: &dyn Fn(&Cluster) -> f64| {
                Vec4::from(std::array::from_fn(|lane| some.get(lane).map_or(0.0, |own| value(own) as f32)))
            };
            let middle = |own: &Cluster| own.place / own.light.element_sum();
            Four {
                place: [0, 1, 2].map(|axis| lanes(&|own| middle(own)[axis])),
                light: [0, 1, 2].map(|channel| lanes(&|own| own.light[channel])),
                softness: lanes(&|own| own.squares / own.light.element_sum() - middle(own).length_squared())
                    .max(Vec4::ZERO),
            }
        };
        Self(clusters.chunks(4).map(four).collect())
    }

    /// Over all directions, at a puff of this radius.
    #[inline]
    pub fn mean_radiance(&self, place: Vec3, radius: f32) -> Vec3 {
        let (own_softness, mut sums) = (3.0 * radius * radius + 1e-12, [Vec4::ZERO; 3]);
        for four in &self.0 {
            let [x, y, z] = [four.place[0] - place.x, four.place[1] - place.y, four.place[2] - place.z];
            let falloff = (x * x + y * y + z * z + four.softness + own_softness).recip();
            sums = [0, 1, 2].map(|channel| sums[channel] + four.light[channel] * falloff);
        }
        (Vec3::from(sums.map(Vec4::element_sum)) / (4.0 * PI)).max(Vec3::ZERO)
    }
}

/// Joins cells eight at a time. The dimmest are joined first, so that a flash keeps its place.
fn fewest(cells: FxHashMap<IVec3, Cluster>) -> Vec<Cluster> {
    let total: f64 = cells.values().map(|own| own.light.element_sum()).sum();
    let (mut kept, mut rest) = (Vec::new(), cells);
    while kept.len() + rest.len() > MOST_CLUSTERS {
        let mut wider = FxHashMap::<IVec3, Cluster>::default();
        for (cell, cluster) in rest {
            match cluster.light.element_sum() > 2.0 * total / MOST_CLUSTERS as f64 {
                true => kept.push(cluster),
                false => wider.entry(cell >> 1).or_default().include(&cluster),
            }
        }
        rest = wider;
    }
    kept.into_iter().chain(rest.into_values()).collect()
}
