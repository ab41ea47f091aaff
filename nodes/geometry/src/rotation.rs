use glam::{DMat3, DQuat, DVec3, Vec3};

/// Turns about the fixed X axis, then Y, then Z, which is the default order in Houdini and Blender.
pub fn from_degrees(angles: Vec3) -> DMat3 {
    if angles == Vec3::ZERO {
        return DMat3::IDENTITY;
    }
    let radians = angles.as_dvec3().map(f64::to_radians);
    DMat3::from_rotation_z(radians.z) * DMat3::from_rotation_y(radians.y) * DMat3::from_rotation_x(radians.x)
}

/// The shortest turn that takes +Z to `direction`, or none if that is zero.
pub fn z_towards(direction: Vec3) -> DMat3 {
    DMat3::from_quat(DQuat::from_rotation_arc(DVec3::Z, direction.as_dvec3().normalize_or(DVec3::Z)))
}
