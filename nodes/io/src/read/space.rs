//! From a file's axes and units to Senrin's.

use glam::{DAffine3, DVec3, Vec3};
use senrin_core::{Domain, Geometry, Result, memory, names};

use super::stage::with_scaled_radii;

#[derive(Clone, Copy, PartialEq)]
pub enum Up {
    Y,
    Z,
}

impl Up {
    pub const OPTIONS: &[(&str, Option<Self>)] = &[("auto", None), ("y", Some(Self::Y)), ("z", Some(Self::Z))];
}

#[derive(Clone, Copy, PartialEq)]
pub struct Space {
    pub up: Up,
    /// In one of the file's units.
    pub metres: f64,
}

impl Space {
    pub const Y_UP: Self = Self { up: Up::Y, metres: 1.0 };
    pub const Z_UP: Self = Self { up: Up::Z, metres: 1.0 };

    pub fn with_up(self, up: Option<Up>) -> Self {
        Self { up: up.unwrap_or(self.up), ..self }
    }

    pub fn world_from_file(self) -> DAffine3 {
        // Spelled out, since the sine and cosine of a right angle are not exact.
        let [y, z] = if self.up == Up::Y { [DVec3::Z, DVec3::NEG_Y] } else { [DVec3::Y, DVec3::Z] };
        DAffine3::from_cols(DVec3::X * self.metres, y * self.metres, z * self.metres, DVec3::ZERO)
    }

    /// In metres, with Z up.
    pub fn converted(self, geometry: Geometry) -> Result<Geometry> {
        if self == Self::Z_UP {
            return Ok(geometry);
        }
        let world = self.world_from_file();
        let geometry = with_scaled_radii(geometry.transformed(world)?, &world)?;
        let Ok(Some(rest)) = geometry.values_on::<Vec3>(names::REST, Domain::Point) else { return Ok(geometry) };
        let turned = memory::filled(rest.len(), |point| world.transform_point3(rest[point].as_dvec3()).as_vec3());
        Ok(geometry.with_attribute(names::REST, Domain::Point, turned))
    }
}
