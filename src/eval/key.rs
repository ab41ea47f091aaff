//! What a result is known by before it is computed.

use senrin_core::glam::Vec3;
use senrin_core::{Color, Element, Knot, Spline, Value};

use super::request::Iterations;

/// A hash of a node's kind, version and values, and of everything upstream of it over all time.
pub(super) type NodeKey = [u8; 32];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ResultKey {
    pub node: NodeKey,
    /// The bits of the frame, only if the node depends on time.
    pub frame: Option<u64>,
    /// Only of the zones that the node depends on.
    pub iterations: Iterations,
}

impl ResultKey {
    /// Whether it is of one moment or one iteration among many.
    pub fn is_passing(&self) -> bool {
        self.frame.is_some() || self.iterations != Iterations::default()
    }
}

/// Every part is written with its length, so that no two sequences of parts give the same bytes.
#[derive(Default)]
pub(super) struct KeyWriter(Vec<u8>);

impl KeyWriter {
    pub fn part(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.extend((bytes.as_ref().len() as u64).to_le_bytes());
        self.0.extend(bytes.as_ref());
        self
    }

    pub fn count(&mut self, count: usize) -> &mut Self {
        self.part((count as u64).to_le_bytes())
    }

    /// A file's content is the caller's to add. Its path is left out, but its extension picks the reader.
    pub fn value(&mut self, value: &Value) -> &mut Self {
        match value {
            Value::Bool(value) => self.part("bool").part([u8::from(*value)]),
            Value::Int(number) => self.part("int").part(number.to_le_bytes()),
            Value::Float(number) => self.part("float").part(number.to_le_bytes()),
            Value::Vector(vector) => self.part("vector").vector(*vector),
            Value::Color(Color(color)) => self.part("color").vector(*color),
            Value::Text(text) => self.part("text").part(text.as_bytes()),
            Value::File(path) => self.part("file").part(path.extension().unwrap_or_default().as_encoded_bytes()),
            Value::Curve(curve) => self.part("curve").spline(curve),
            Value::Ramp(ramp) => self.part("ramp").spline(ramp),
            // No literal spells the rest, so they can only be defaults, which a label tells apart.
            Value::Field(field) => self.part("field").part(field.to_string()),
            other => self.part("blank").part(other.port_type().to_string()),
        }
    }

    pub fn spline<T: Knot + Element>(&mut self, spline: &Spline<T>) -> &mut Self {
        self.count(spline.stops().len());
        for stop in spline.stops() {
            self.part(stop.at.to_le_bytes()).vector(stop.value.to_vector()).part(stop.interpolation.name());
        }
        self
    }

    pub fn track(&mut self, track: &crate::document::Track) -> &mut Self {
        self.spline(&track.spline);
        for (index, handles) in track.handles.iter().enumerate() {
            for handle in handles.iter().flatten() {
                self.count(index).vector(handle.rise).vector(Vec3::new(
                    handle.frames,
                    track.limits[0],
                    track.limits[1],
                ));
            }
        }
        self
    }

    pub fn finish(&self) -> NodeKey {
        blake3::hash(&self.0).into()
    }

    fn vector(&mut self, vector: Vec3) -> &mut Self {
        self.part(vector.to_array().map(f32::to_le_bytes).as_flattened())
    }
}
