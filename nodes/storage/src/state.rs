//! A node's outputs at one frame as bytes, for the disk cache.

use senrin_core::glam::{Vec3, Vec4};
use senrin_core::{Color, Image, PortType, Result, Value, bail};

use crate::Frame;
use crate::packing::{pack, unpack};

/// A value's type, then its numbers as bits, or its text. Geometry and pixels follow the header.
type Entry = (String, Vec<u32>, String);

#[derive(Debug, Default, PartialEq)]
pub struct State {
    pub values: Vec<Value>,
    pub warnings: Vec<String>,
}

impl State {
    /// Whether single values of this type can be stored.
    pub fn can_hold(port_type: PortType) -> bool {
        port_type.is_numeric()
            || matches!(
                port_type,
                PortType::Text | PortType::Choice | PortType::Geometry | PortType::Image | PortType::Any
            )
    }

    /// The pieces that make it, one after another. An image's layers are left out.
    pub fn encode(&self) -> Result<Vec<Vec<u8>>> {
        let (mut entries, mut bodies) = (Vec::<Entry>::new(), Vec::new());
        for value in &self.values {
            let (numbers, text) = match value {
                Value::Bool(truth) => (vec![u32::from(*truth)], ""),
                Value::Int(number) => (vec![number.cast_unsigned()], ""),
                Value::Float(number) => (vec![number.to_bits()], ""),
                Value::Vector(parts) | Value::Color(Color(parts)) => (parts.to_array().map(f32::to_bits).into(), ""),
                Value::Text(text) => (Vec::new(), &**text),
                Value::Geometry(geometry) => {
                    let pieces = Frame { geometry: geometry.clone(), ..Frame::default() }.encode();
                    bodies.push(pieces.iter().map(|piece| piece.len() as u64).sum::<u64>().to_le_bytes().into());
                    bodies.extend(pieces);
                    (Vec::new(), "")
                }
                Value::Image(image) => {
                    pack(image.pixels(), &mut bodies);
                    (image.size().map(|side| side as u32).into(), "")
                }
                Value::Field(_) => bail!("a field cannot be stored"),
                other => bail!("a {} cannot be stored", other.port_type()),
            };
            entries.push((value.port_type().to_string(), numbers, text.to_owned()));
        }
        let mut pieces = Vec::new();
        pack(&serde_json::to_vec(&(entries, &self.warnings)).expect("text and numbers"), &mut pieces);
        pieces.extend(bodies);
        Ok(pieces)
    }

    /// `None` unless the bytes are sound.
    pub fn decode(mut bytes: &[u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let (entries, warnings): (Vec<Entry>, Vec<String>) = serde_json::from_slice(&unpack(bytes)?).ok()?;
        let value = |(type_name, numbers, text): Entry| -> Option<Value> {
            let (_, port_type) = PortType::NAMED.iter().find(|named| named.0 == type_name)?;
            Some(match (port_type, &numbers[..]) {
                (PortType::Bool, &[truth]) => (truth != 0).into(),
                (PortType::Int, &[number]) => number.cast_signed().into(),
                (PortType::Float, &[bits]) => f32::from_bits(bits).into(),
                (PortType::Vector, &[x, y, z]) => Vec3::from([x, y, z].map(f32::from_bits)).into(),
                (PortType::Color, &[r, g, b]) => Color([r, g, b].map(f32::from_bits).into()).into(),
                (PortType::Text, []) => text.as_str().into(),
                (PortType::Geometry, []) => {
                    let length = usize::try_from(u64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?)).ok()?;
                    Frame::decode(bytes.split_off(..length)?)?.geometry.into()
                }
                (PortType::Image, &[width, height]) => {
                    let (width, height) = (width as usize, height as usize);
                    let pixels = unpack::<Vec4>(bytes).filter(|pixels| pixels.len() == width * height)?;
                    Image::new(width, height, pixels).into()
                }
                _ => return None,
            })
        };
        Some(Self { values: entries.into_iter().map(value).collect::<Option<_>>()?, warnings })
    }
}

#[cfg(test)]
mod tests {
    use senrin_core::{Domain, Geometry, names};

    use super::*;

    #[test]
    fn every_kind_of_value_comes_back_and_a_cut_state_is_refused() {
        let face = Geometry::from_points(Vec3::AXES.to_vec()).with_triangles(vec![[0, 1, 2]]);
        let copies = Geometry::from_points(vec![Vec3::ONE]).with_attribute(names::INSTANCE, Domain::Point, vec![1]);
        let values = vec![
            copies.with_prototypes(vec![face.clone()]).into(),
            true.into(),
            (-7).into(),
            1e-40f32.into(),
            Vec3::NEG_Y.into(),
            Color::new(0.1, 0.2, 0.3).into(),
            "旗".into(),
            Image::new(1, 2, vec![Vec4::X, Vec4::W]).into(),
            face.into(),
        ];
        let state = State { values, warnings: vec!["thin".into()] };
        let bytes = state.encode().unwrap().concat();
        assert_eq!(State::decode(&bytes), Some(state));
        assert!((0..bytes.len()).all(|end| State::decode(&bytes[..end]).is_none()));
    }
}
