use senrin_core::Camera;

use super::archive::{Declaration, Pod};
use super::{Object, Place, Sample, bytes_of};
use crate::write::parts::y_up;

/// The property that holds the numbers of a transform.
pub const MATRIX: &str = ".vals";
const MATRIX_OPERATION: u8 = 0x30;
/// In centimetres: the longer side of a full-frame sensor.
const FILM: f64 = 3.6;

pub fn samples(camera: &Camera) -> Vec<Sample> {
    let axes = camera.world_from_view();
    let columns = [(axes.x_axis, 0.0), (axes.y_axis, 0.0), (-axes.z_axis, 0.0), (camera.position(), 1.0)];
    let matrix = columns.map(|(column, last)| y_up(column).extend(last).as_dvec4().to_array());
    let sample = |place, name, pod, extent, values| Sample {
        object: Object::Camera,
        place,
        declaration: Declaration::scalar(name, pod, extent, ""),
        values,
    };
    vec![
        sample(Place::Transform, ".inherits", Pod::Bool, 1, vec![1]),
        sample(Place::Transform, ".ops", Pod::U8, 1, vec![MATRIX_OPERATION]),
        sample(Place::Transform, MATRIX, Pod::F64, 16, bytes_of(&matrix)),
        sample(Place::Transform, "isNotConstantIdentity", Pod::Bool, 1, vec![1]),
        sample(Place::Schema, ".core", Pod::F64, 16, bytes_of(&lens(camera))),
    ]
}

fn lens(camera: &Camera) -> Vec<f64> {
    let longer_side = camera.size()[0].max(camera.size()[1]).max(1);
    let [width, height] = camera.size().map(|side| FILM * side as f64 / longer_side as f64);
    let focal_millimetres = 0.5 * 10.0 * height / (0.5 * f64::from(camera.field_of_view())).tan();
    // Alembic cannot say that a lens is a pinhole, so that gets an opening too small to blur.
    let f_stop =
        if camera.aperture() > 0.0 { focal_millimetres / 1000.0 / f64::from(camera.aperture()) } else { 128.0 };
    let (film_offset, squeeze, overscan, shutter, clipping) = (0.0, 1.0, [0.0; 4], [0.0; 2], [0.01, 1e5]);
    let film = [focal_millimetres, width, film_offset, height, film_offset, squeeze];
    [&film[..], &overscan, &[f_stop, camera.focus_distance().into()], &shutter, &clipping].concat()
}
