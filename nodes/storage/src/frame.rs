//! A frame as bytes: parts with their lengths, each compressed by itself.

use senrin_core::glam::Vec3;
use senrin_core::{Color, Column, Domain, Geometry, Polyline};

use crate::packing::{pack, unpack};
use crate::tables;

const DOMAINS: [Domain; 3] = [Domain::Point, Domain::Polyline, Domain::Triangle];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub geometry: Geometry,
    /// What else a simulation needs to go on.
    pub counts: Vec<i32>,
    pub warnings: Vec<String>,
}

/// The counts, the warnings, and each attribute's name, domain and kind.
type Header = (Vec<i32>, Vec<String>, Vec<(String, usize, usize)>);

impl Frame {
    /// The pieces that make it, one after another.
    pub fn encode(&self) -> Vec<Vec<u8>> {
        let (geometry, mut pieces) = (&self.geometry, self.encode_plain());
        let prototypes = if geometry.has_instances() { geometry.prototypes() } else { &[] };
        if !prototypes.is_empty() || !geometry.part_names().is_empty() || !geometry.slots().is_empty() {
            tables::encode(&Vec::from_iter([geometry].into_iter().chain(prototypes)), &mut pieces);
            let alone = |prototype: &Geometry| Self { geometry: prototype.clone(), ..Self::default() };
            pieces.extend(prototypes.iter().flat_map(|prototype| alone(prototype).encode_plain()));
        }
        pieces
    }

    /// Apart from its tables and prototypes.
    fn encode_plain(&self) -> Vec<Vec<u8>> {
        let (geometry, mut pieces) = (&self.geometry, Vec::new());
        let described = geometry.attributes().map(|(name, own)| {
            let kind = match own.values {
                Column::Bool(_) => 0,
                Column::Int(_) => 1,
                Column::Float(_) => 2,
                Column::Vector(_) => 3,
                Column::Color(_) => 4,
            };
            (name.to_owned(), DOMAINS.iter().take_while(|domain| **domain != own.domain).count(), kind)
        });
        let header: Header = (self.counts.clone(), self.warnings.clone(), described.collect());
        let lines = Vec::from_iter(geometry.polylines().iter().map(|line| [line.start, line.len, line.closed.into()]));
        pack(&serde_json::to_vec(&header).expect("text and numbers"), &mut pieces);
        pack(geometry.positions(), &mut pieces);
        pack(&lines, &mut pieces);
        pack(geometry.triangles(), &mut pieces);
        for (_, own) in geometry.attributes() {
            match &own.values {
                Column::Bool(values) => pack(values, &mut pieces),
                Column::Int(values) => pack(values, &mut pieces),
                Column::Float(values) => pack(values, &mut pieces),
                Column::Vector(values) => pack(values, &mut pieces),
                Column::Color(values) => pack(&Vec::from_iter(values.iter().map(|color| color.0)), &mut pieces),
            }
        }
        pieces
    }

    /// `None` unless the bytes are those of a sound frame.
    pub fn decode(mut bytes: &[u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let frame = Self::take_plain(bytes)?;
        if bytes.is_empty() {
            return Some(frame);
        }
        let holders = tables::decode(bytes)?;
        let (own, of_prototypes) = holders.split_first()?;
        let prototype = |holder| Some(Self::take_plain(bytes)?.geometry.with_tables_of(holder));
        let prototypes = of_prototypes.iter().map(prototype).collect::<Option<_>>()?;
        Some(Self { geometry: frame.geometry.with_tables_of(own).with_prototypes(prototypes), ..frame })
    }

    /// Takes a frame off `bytes`, apart from its tables and prototypes.
    fn take_plain(bytes: &mut &[u8]) -> Option<Self> {
        let (counts, warnings, attributes): Header = serde_json::from_slice(&unpack(bytes)?).ok()?;
        let (points, lines, triangles) =
            (unpack::<Vec3>(bytes)?, unpack::<[u32; 3]>(bytes)?, unpack::<[u32; 3]>(bytes)?);
        let follows =
            |end: u32, &[start, len, _]: &[u32; 3]| start.checked_add(len).filter(|_| start >= end && len > 0);
        if lines.iter().try_fold(0, follows)? as usize > points.len()
            || triangles.iter().flatten().any(|corner| *corner as usize >= points.len())
        {
            return None;
        }
        let lines = lines.into_iter().map(|[start, len, closed]| Polyline { start, len, closed: closed != 0 });
        let mut geometry = Geometry::from_points(points).with_polylines(lines.collect()).with_triangles(triangles);
        for (name, domain, kind) in attributes {
            let values: Column = match kind {
                0 => Vec::from_iter(unpack::<u8>(bytes)?.into_iter().map(|byte| byte != 0)).into(),
                1 => unpack::<i32>(bytes)?.into(),
                2 => unpack::<f32>(bytes)?.into(),
                3 => unpack::<Vec3>(bytes)?.into(),
                4 => Vec::from_iter(unpack::<Vec3>(bytes)?.into_iter().map(Color)).into(),
                _ => return None,
            };
            let domain = *DOMAINS.get(domain).filter(|domain| geometry.len(**domain) == values.len())?;
            geometry = geometry.with_attribute(&name, domain, values);
        }
        Some(Self { geometry, counts, warnings })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Frame {
        let geometry = Geometry::from_points(vec![Vec3::X, Vec3::Y, Vec3::splat(-1e-40), Vec3::MAX, Vec3::ONE])
            .with_polylines(vec![Polyline { start: 3, len: 2, closed: true }])
            .with_triangles(vec![[0, 1, 2]])
            .with_attribute("旗", Domain::Point, vec![true, false, true, true, false])
            .with_attribute("id", Domain::Polyline, vec![-7])
            .with_attribute("t", Domain::Triangle, vec![0.5f32])
            .with_attribute("v", Domain::Triangle, vec![Vec3::Z])
            .with_attribute("color", Domain::Polyline, vec![Color::new(0.1, 0.2, 0.3)]);
        Frame { geometry, counts: vec![5], warnings: vec!["thin".into()] }
    }

    #[test]
    fn every_kind_of_element_and_attribute_comes_back() {
        let many = Geometry::from_points(Vec::from_iter((0..40_000).map(|i| Vec3::splat((i as f32).sin()))));
        for frame in [sample(), Frame::default(), Frame { geometry: many, ..Frame::default() }] {
            assert_eq!(Frame::decode(&frame.encode().concat()), Some(frame));
        }
    }

    #[test]
    fn names_and_textures_come_back_and_a_shared_picture_is_stored_once() {
        use senrin_core::{Slot, Texels, Texture, Wrap};
        let noise = (0..4096u32).map(|i| i.wrapping_mul(i).wrapping_mul(2_654_435_761).to_le_bytes()).collect();
        let texture =
            Texture { wrap: [Wrap::Mirror, Wrap::Clamp], ..Texture::new(Texels::new([64, 64], noise).unwrap().into()) };
        let finish = senrin_core::Finish {
            roughness: Some(0.3),
            emission: [1.0, 2.0, 3.0].into(),
            metal_map: Some((texture.clone(), 2)),
            normal_map: Some((texture.clone(), 0.5)),
            ..Default::default()
        };
        let slot = Slot { name: "葉".into(), color: Some(texture.clone()), mask: Some(texture), cutoff: 0.5, finish };
        let shard = sample().geometry.with_part_names(vec!["leaf".into()]).with_slots(vec![slot]);
        let points = Geometry::from_points(vec![Vec3::ZERO]).with_attribute("instance", Domain::Point, vec![1]);
        for geometry in [shard.clone(), points.with_prototypes(vec![shard; 3])] {
            let frame = Frame { geometry, ..Frame::default() };
            let bytes = frame.encode().concat();
            assert!(bytes.len() < 2 * 4 * 4096);
            assert_eq!(Frame::decode(&bytes), Some(frame));
        }
    }

    #[test]
    fn a_cut_frame_is_refused_and_no_changed_byte_panics() {
        let bytes = sample().encode().concat();
        for at in 0..bytes.len() {
            assert_eq!(Frame::decode(&bytes[..at]), None);
            for flip in [1, 2, 0x80] {
                let mut changed = bytes.clone();
                changed[at] ^= flip;
                let points = Frame::decode(&changed).map_or(5, |frame| frame.geometry.positions().len());
                assert_eq!(points, 5);
            }
        }
    }
}
