//! VDB files. OpenVDB itself wrote the one that is read here.

use std::sync::Arc;

use glam::{DVec3, IVec3, Vec3, dvec3, ivec3};
use proptest::prelude::*;
use proptest::sample::Index;
use senrin_core::{Result, Value};
use senrin_space::voxels::{Class, TILE_SIDES, Voxels, block_of};

use crate::scenes::call;
use crate::support::*;

const GRIDS: &[u8] = include_bytes!("models/grids.vdb");

fn read_from(path: &std::path::Path, frame: f64, ports: &[(&str, Value)]) -> Result<Arc<Voxels>> {
    Ok(Voxels::of(&call("read_volume", path, frame, ports)?.get()?))
}

fn grid(bytes: &[u8], name: &str) -> Result<Arc<Voxels>> {
    read_from(&Folder::new().put("雲 grids.VDB", bytes), 1.0, &[("grid", name.into())])
}

fn at(voxels: &Voxels, place: DVec3) -> f32 {
    voxels.blended(voxels.world_from_voxel.inverse().transform_point3(place))
}

#[test]
fn floats_of_every_width_are_read_with_their_tiles_and_transform() {
    for name in ["", "density", "halved", "double"] {
        let ramp = grid(GRIDS, name).unwrap();
        assert_eq!(at(&ramp, dvec3(10.0 - 1.25, 1.0, 2.0)), -2.5 + 20.0 + 400.0, "{name}");
        assert_eq!(
            [ivec3(200, 64, 64), ivec3(260, 1, 127), ivec3(264, 0, 0)].map(|own| ramp.get(own)),
            [7.0, 7.0, 0.0]
        );
        assert_eq!((ramp.class, ramp.active_count()), (Class::Fog, 136 * 128 * 128 + 13 * 9 * 9));
    }
    assert_eq!(at(&grid(GRIDS, "twin").unwrap(), dvec3(2.0, 4.0, 6.0)), 321.0);
}

#[test]
fn a_level_set_has_distances_near_its_surface_and_signs_beyond() {
    let (ball, centre) = (grid(GRIDS, "ball").unwrap(), dvec3(1.0, 2.0, 3.0));
    assert_eq!([0.0, 0.875, 1.25, 5.0].map(|x| at(&ball, centre + x * DVec3::X)), [-0.375, -0.125, 0.25, 0.375]);
    let turned = read_from(&Folder::new().put("a.vdb", GRIDS), 1.0, &[("grid", "ball".into()), ("up", "y".into())]);
    assert_near(turned.unwrap().bounds().unwrap().center(), [1.0, -3.0, 2.0]);
}

#[test]
fn a_level_set_that_is_not_marked_as_one_can_be_read_as_one() {
    let (mut unmarked, folder) = (GRIDS.to_vec(), Folder::new());
    let mark = unmarked.windows(9).position(|word| word == b"level set").unwrap();
    unmarked[mark..][..9].copy_from_slice(b"something");
    let file = folder.put("a.vdb", unmarked);
    let read = |kind: &str| read_from(&file, 1.0, &[("grid", "ball".into()), ("kind", kind.into())]).unwrap();
    assert_eq!(read("auto").class, Class::Fog);
    assert_eq!(read("level_set"), grid(GRIDS, "ball").unwrap());
}

#[test]
fn refusals_name_the_file_and_the_cause() {
    for (bytes, name, cause) in [
        (GRIDS, "flow", "holds vec3s"),
        (GRIDS, "bal", "did you mean `ball`"),
        (&GRIDS[..GRIDS.len() / 2], "", "cut off"),
        (b"NanoVDB0 and more", "", "nanovdb_convert"),
        (b"", "", "empty"),
    ] {
        let message = grid(bytes, name).unwrap_err().to_string();
        assert!(message.contains("grids.VDB") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_sequence_gives_each_frame_its_file() {
    let folder = Folder::new();
    for frame in [1001, 1002] {
        folder.save(&format!("a.{frame}.vdb"), Voxels { background: frame as f32, ..Voxels::default() });
    }
    assert_eq!(
        read_from(&folder.path("a.####.vdb"), 2.0, &[("frame_offset", 1000.into())]).unwrap().background,
        1002.0
    );
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn what_is_written_comes_back(
        leaves in prop::collection::vec((any::<[i16; 3]>(), any::<u32>()), 0..4),
        is_level_set: bool,
        name in "[^\\p{Cc}]{0,12}",
    ) {
        let (class, background) = if is_level_set { (Class::LevelSet, 3.0) } else { (Class::Fog, 0.0) };
        let mut voxels = Voxels { name, ..Voxels::empty(class, background, Vec3::new(1.0, -2.0, 0.3), 0.1) };
        for (place, seed) in leaves {
            let choices = &[background, -background, 0.25, -1.5, 9.0][..2 + seed as usize % 4];
            let values = std::array::from_fn(|i| choices[(seed as usize + i * i / 7) % choices.len()]);
            voxels.leaves.insert(block_of(IVec3::from(place.map(i32::from)), 8), Box::new(values));
        }
        for (level, side) in TILE_SIDES.into_iter().enumerate() {
            voxels.tiles[level].insert(ivec3((level as i32 + 1) << 20, -side, side), -3.0);
        }
        let file = std::fs::read(Folder::new().save("a.vdb", voxels.clone())).unwrap();
        prop_assert!(*grid(&file, "").unwrap() == voxels);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_damaged_file_is_refused_or_finite(changes in prop::collection::vec(any::<(Index, u8)>(), 1..40), is_ball: bool) {
        let mut bytes = GRIDS.to_vec();
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        match grid(&bytes, if is_ball { "ball" } else { "halved" }) {
            Ok(voxels) => prop_assert!(voxels.active().all(|(_, _, value)| value.is_finite())),
            Err(error) => prop_assert!(error.to_string().contains("grids.VDB")),
        }
    }
}
