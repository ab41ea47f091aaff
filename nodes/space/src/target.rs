//! A geometry that other points look things up on. Its hierarchy is made once, and shared by every node that needs it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::Vec3;
use senrin_core::{Domain, Geometry, Progress, Result, ShapeId, memory};

use crate::closest::nearest_weights;
use crate::discs::Discs;
use crate::sites::Site;
use crate::{Bvh, Ray};

const MOST_KEPT: usize = 8;
const BYTES_AN_ELEMENT: usize = 120;

struct Hierarchy {
    bvh: Bvh,
    /// Made for the first search for nearest places on triangles.
    discs: OnceLock<Vec<Discs>>,
    /// For polylines, each segment's polyline and points. A polyline of one point repeats it.
    segments: Vec<(u32, [u32; 2])>,
}

/// The latest last. One is dropped at the next search after its geometry has been.
static KEPT: Mutex<Vec<(ShapeId, Domain, Arc<Hierarchy>)>> = Mutex::new(Vec::new());

#[derive(Clone)]
pub struct Target {
    pub geometry: Geometry,
    /// The elements that are searched.
    pub domain: Domain,
    hierarchy: Arc<Hierarchy>,
}

impl Hierarchy {
    fn new(geometry: &Geometry, domain: Domain, progress: Progress<'_>) -> Result<Self> {
        let count = geometry.len(if domain == Domain::Triangle { domain } else { Domain::Point });
        memory::ensure(count as u64, BYTES_AN_ELEMENT, "elements to search")?;
        let mut segments = Vec::new();
        let corners = match domain {
            Domain::Triangle => geometry.triangles(),
            Domain::Point => &memory::filled(count, |point| [point as u32; 3]),
            Domain::Polyline => {
                for (line, index) in geometry.polylines().iter().zip(0..) {
                    segments.extend(
                        line.segments().chain((line.len == 1).then_some([line.start; 2])).map(|ends| (index, ends)),
                    );
                }
                &memory::filled(segments.len(), |i| [0, 1, 1].map(|end| segments[i].1[end]))
            }
        };
        Ok(Self { bvh: Bvh::new(geometry.positions(), corners, progress)?, discs: OnceLock::new(), segments })
    }
}

impl Target {
    pub fn new(geometry: &Geometry, domain: Domain, progress: Progress<'_>) -> Result<Self> {
        let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let known = {
            let mut kept = kept();
            kept.retain(|own| own.0.is_alive());
            kept.iter().position(|own| own.0.is_of(geometry) && own.1 == domain).map(|index| kept.remove(index).2)
        };
        // The lock is not held while it is made, since that uses rayon.
        let hierarchy = known.map_or_else(|| Hierarchy::new(geometry, domain, progress).map(Arc::new), Ok)?;
        let mut kept = kept();
        kept.push((ShapeId::of(geometry), domain, hierarchy.clone()));
        let surplus = kept.len().saturating_sub(MOST_KEPT);
        kept.drain(..surplus);
        Ok(Self { geometry: geometry.clone(), domain, hierarchy })
    }

    /// Makes many calls of [`Self::nearest`] quicker.
    pub fn for_nearest(self) -> Self {
        // They are not made inside the lock, since that uses rayon.
        if self.domain == Domain::Triangle && self.hierarchy.discs.get().is_none() {
            let _another_thread_was_first = self.hierarchy.discs.set(Discs::of(self.bvh()));
        }
        self
    }

    /// Its triangles, or else its polylines, or else its points.
    pub fn fullest_domain(geometry: &Geometry) -> Domain {
        [Domain::Triangle, Domain::Polyline]
            .into_iter()
            .find(|&domain| geometry.len(domain) > 0)
            .unwrap_or(Domain::Point)
    }

    pub fn bvh(&self) -> &Bvh {
        &self.hierarchy.bvh
    }

    /// `item` is a triangle, a segment or a point, as the hierarchy numbers them.
    #[inline]
    pub fn site(&self, item: u32, weights: Vec3) -> Site {
        let (element, points) = match self.domain {
            Domain::Triangle => (item, self.geometry.triangles()[item as usize]),
            Domain::Point => (item, [item; 3]),
            Domain::Polyline => {
                let (line, [a, b]) = self.hierarchy.segments[item as usize];
                (line, [a, b, b])
            }
        };
        Site { element, points, weights }
    }

    /// The item and its weights. `hint` may start as anything, and is best kept for the next point.
    #[inline]
    pub fn nearest(&self, point: Vec3, reach: f32, hint: &mut usize) -> Option<(u32, Vec3)> {
        let item =
            self.bvh().closest(self.hierarchy.discs.get().map_or(&[], Vec::as_slice), point.into(), reach, hint)?;
        Some((item, nearest_weights(self.geometry.corners(self.site(item, Vec3::X).points), point)))
    }

    /// The first triangle from either side, and its weights. One that the ray starts on counts. `direction` is of length 1.
    #[inline(always)]
    pub fn cast(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<(u32, Vec3)> {
        let ray = Ray { origin: origin.into(), direction: direction.into() };
        self.bvh().nearest_inlined(&ray, -f32::MIN_POSITIVE, reach).map(|hit| (hit.triangle, hit.weights.into()))
    }
}
