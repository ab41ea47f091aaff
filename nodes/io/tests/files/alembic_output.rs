//! Alembic files that Senrin writes, through its own reader. Blender reads them in `tests/interop`.

use std::path::PathBuf;

use glam::{Vec3, vec3};
use proptest::prelude::*;
use senrin_core::{Camera, Color, Domain, Geometry, Polyline};
use senrin_io::Animation;

use crate::scenes::{call, posed};
use crate::support::*;

const ODD_NAME: &str = "é; schema=\"x\" 火";

fn written(folder: &Folder, first: i32, frames: &[(Geometry, Option<Camera>)]) -> PathBuf {
    let mut file = Animation::create(&folder.path("a.abc"), first..=first + frames.len() as i32 - 1, 24.0).unwrap();
    frames.iter().for_each(|(geometry, camera)| file.push_through(&geometry.clone().into(), *camera).unwrap());
    file.finish().map(|()| folder.path("a.abc")).unwrap()
}

/// Points with every kind of attribute, which differ with `seed`.
fn dressed(count: usize, seed: f32) -> Geometry {
    let vectors = |scale: f32| Vec::from_iter((0..count).map(|i| vec3(i as f32, (i * i) as f32 + seed, -seed) * scale));
    Geometry::from_points(vectors(1.0))
        .with_attribute("velocity", Domain::Point, vectors(0.25))
        .with_attribute("color", Domain::Point, Vec::from_iter(vectors(0.01).into_iter().map(Color)))
        .with_attribute("id", Domain::Point, Vec::from_iter((0..count as i32).map(|i| 7 * i - 9)))
        .with_attribute("radius", Domain::Point, vec![0.5 + seed; count])
        .with_attribute("Albedo", Domain::Point, vectors(2.0))
        .with_attribute(ODD_NAME, Domain::Point, vec![seed; count])
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn each_frame_comes_back_whatever_its_count(counts in prop::collection::vec(0..5usize, 1..6), kind in 0..3, first in -3..1003) {
        let frame = |(count, number): (&usize, u8)| {
            let (points, count) = (dressed(3 * count, number.into()), *count as u32);
            match kind {
                0 => points,
                1 => points.with_triangles((0..count).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect()),
                _ => points.with_polylines((0..count).map(|i| Polyline { start: 3 * i, len: 3, closed: false }).collect()),
            }
        };
        let (folder, frames) = (Folder::new(), Vec::from_iter(counts.iter().zip(0..).map(frame).map(|own| (own, None))));
        let file = written(&folder, first, &frames);
        for ((wanted, _), number) in frames.iter().zip(first..).filter(|_| counts.iter().any(|count| *count > 0)) {
            let found = posed(&file, number.into(), &[]).unwrap();
            prop_assert_eq!((found.positions(), found.triangles(), found.polylines()), (wanted.positions(), wanted.triangles(), wanted.polylines()));
            for (name, attribute) in wanted.attributes().filter(|(name, _)| *name != "velocity" && !wanted.is_empty()) {
                prop_assert_eq!(found.attribute(name), Some(attribute), "{}", name);
            }
        }
    }
}

#[test]
fn velocities_come_back_for_particles_and_for_a_mesh_that_changes() {
    let folder = Folder::new();
    for triangles in [[vec![], vec![]], [vec![[0, 1, 2]], vec![[0, 1, 2], [3, 4, 5]]]] {
        let frames = [0, 1, 0].map(|i| (dressed(3 + 3 * i, i as f32).with_triangles(triangles[i].clone()), None));
        let found = posed(&written(&folder, 1, &frames), 2.0, &[]).unwrap();
        let [found, wanted] = [&found, &frames[1].0].map(|own| stored::<Vec3>(own, "velocity", Domain::Point));
        assert!(
            found.len() == 6 && found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff_eq(wanted, 1e-3)),
            "{found:?}"
        );
    }
}

#[test]
fn the_camera_comes_back_at_each_frame() {
    let folder = Folder::new();
    let cameras =
        [0.0, 0.2].map(|own| Camera::new(vec3(3.0, own, 1.0), vec3(-1.0, 2.0, own), 0.5 + own, [300, 200]).rolled(own));
    let file = written(&folder, 5, &cameras.map(|camera| (dressed(1, 0.0), Some(camera))));
    for (wanted, frame) in cameras.iter().zip([5.0, 6.0]) {
        let size = [("width", 300.into()), ("height", 200.into())];
        let found: Camera = call("read_camera", &file, frame, &size).unwrap().get().unwrap();
        assert_near(found.position(), wanted.position().into());
        assert!(found.world_from_view().abs_diff_eq(wanted.world_from_view(), 1e-5));
        assert!((found.field_of_view() - wanted.field_of_view()).abs() < 1e-5);
    }
}

#[test]
fn an_orthographic_camera_gets_a_warning() {
    let folder = Folder::new();
    let mut file = Animation::create(&folder.path("a.abc"), 1..=2, 24.0).unwrap();
    file.push_through(&dressed(1, 0.0).into(), Some(Camera::default().orthographic(2.0))).unwrap();
    assert!(file.warning().unwrap().contains("orthographic"));
    assert!(file.finish().is_err() && folder.names().is_empty());
}

#[test]
fn what_repeats_is_stored_once() {
    let (folder, points) = (Folder::new(), 10_000);
    let size =
        |frames: usize| written(&folder, 1, &vec![(dressed(points, 0.0), None); frames]).metadata().unwrap().len();
    assert_eq!(size(1), size(50));
}
