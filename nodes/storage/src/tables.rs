//! A geometry's part names, materials and textures as bytes.

use std::sync::Arc;

use senrin_core::glam::{Affine2, Vec3};
use senrin_core::{Finish, Geometry, Slot, Texels, Texture, Wrap};

use crate::packing::{pack, unpack};

/// The number of its picture, the bits of its transform, its wrapping, and whether it is blocky.
type StoredTexture = (usize, [u32; 6], [usize; 2], bool);
/// The bits of its roughness, opacity and index; of its metal, emission and normals' strength; and its maps' channels.
type StoredFinish = ([Option<u32>; 3], [u32; 5], [usize; 2]);
/// Its name, its textures, the bits of its cutoff, and its finish.
type StoredSlot = (String, [Option<StoredTexture>; 6], u32, StoredFinish);
/// Each table that differs, which of them each geometry has, and the size of each picture. The pictures follow.
type Header = (Vec<(Vec<String>, Vec<StoredSlot>)>, Vec<usize>, Vec<[u32; 2]>);

/// The shards of a model all have its tables, and materials share pictures, so each of those is stored once.
pub fn encode(geometries: &[&Geometry], pieces: &mut Vec<Vec<u8>>) {
    let (mut distinct, mut pictures) = (Vec::<&Geometry>::new(), Vec::<Arc<Texels>>::new());
    let mut choices = Vec::new();
    for &geometry in geometries {
        let is_same =
            |other: &&Geometry| other.part_names() == geometry.part_names() && other.slots() == geometry.slots();
        if !distinct.last().is_some_and(is_same) {
            distinct.push(geometry);
        }
        choices.push(distinct.len() - 1);
    }
    let mut stored = |texture: &Texture| {
        let number = pictures.iter().position(|known| Arc::ptr_eq(known, &texture.picture)).unwrap_or(pictures.len());
        pictures.extend((number == pictures.len()).then(|| texture.picture.clone()));
        let transform = texture.picture_from_uv.to_cols_array().map(f32::to_bits);
        (number, transform, texture.wrap.map(|wrap| wrap as usize), texture.is_blocky)
    };
    let mut slot = |own: &Slot| {
        let finish = &own.finish;
        let channels = [&finish.roughness_map, &finish.metal_map].map(Option::as_ref);
        let [roughness, metal] = channels.map(|map| map.map(|map| &map.0));
        let (normals, strength) = finish.normal_map.as_ref().map(|map| (&map.0, map.1)).unzip();
        let textures = [own.color.as_ref(), own.mask.as_ref(), roughness, metal, finish.emission_map.as_ref(), normals];
        let [red, green, blue] = finish.emission.to_array();
        let numbers = (
            [finish.roughness, finish.opacity, finish.glass_ior].map(|number| number.map(f32::to_bits)),
            [finish.metal, red, green, blue, strength.unwrap_or(0.0)].map(f32::to_bits),
            channels.map(|map| map.map_or(0, |map| map.1)),
        );
        (own.name.clone(), textures.map(|texture| texture.map(&mut stored)), own.cutoff.to_bits(), numbers)
    };
    let tables = distinct.iter().map(|own| (own.part_names().to_vec(), own.slots().iter().map(&mut slot).collect()));
    let header: Header = (tables.collect(), choices, pictures.iter().map(|picture| picture.size()).collect());
    pack(&serde_json::to_vec(&header).expect("text and numbers"), pieces);
    pictures.iter().for_each(|picture| pack(picture.values(), pieces));
}

/// For each geometry, an empty one that has its tables. `None` unless the bytes are sound.
pub fn decode(bytes: &mut &[u8]) -> Option<Vec<Geometry>> {
    let (tables, choices, sizes): Header = serde_json::from_slice(&unpack(bytes)?).ok()?;
    let picture = |size| Texels::new(size, unpack(bytes)?).map(Arc::new);
    let pictures: Vec<Arc<Texels>> = sizes.into_iter().map(picture).collect::<Option<_>>()?;
    let texture = |stored: Option<StoredTexture>| {
        let Some((number, transform, wrap, is_blocky)) = stored else { return Some(None) };
        Some(Some(Texture {
            picture: pictures.get(number)?.clone(),
            picture_from_uv: Affine2::from_cols_array(&transform.map(f32::from_bits)),
            wrap: [*Wrap::ALL.get(wrap[0])?, *Wrap::ALL.get(wrap[1])?],
            is_blocky,
        }))
    };
    let slot = |(name, textures, cutoff, (optional, numbers, channels)): StoredSlot| {
        let [color, mask, roughness_map, metal_map, emission_map, normal_map] = textures.map(texture);
        let [roughness, opacity, glass_ior] = optional.map(|bits| bits.map(f32::from_bits));
        let [metal, red, green, blue, strength] = numbers.map(f32::from_bits);
        let finish = Finish {
            roughness,
            metal,
            emission: Vec3::new(red, green, blue),
            opacity,
            glass_ior,
            roughness_map: roughness_map?.map(|map| (map, channels[0].min(3))),
            metal_map: metal_map?.map(|map| (map, channels[1].min(3))),
            emission_map: emission_map?,
            normal_map: normal_map?.map(|map| (map, strength)),
        };
        Some(Slot { name, color: color?, mask: mask?, cutoff: f32::from_bits(cutoff), finish })
    };
    let holder = |(parts, slots): (Vec<String>, Vec<StoredSlot>)| {
        Some(Geometry::default().with_part_names(parts).with_slots(slots.into_iter().map(slot).collect::<Option<_>>()?))
    };
    let holders: Vec<Geometry> = tables.into_iter().map(holder).collect::<Option<_>>()?;
    choices.into_iter().map(|choice| holders.get(choice).cloned()).collect()
}
