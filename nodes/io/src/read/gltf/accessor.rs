//! Typed arrays inside glTF buffers. Bounds are checked once, when one is opened.

use glam::{Vec3, Vec4};
use senrin_core::{Result, bail};

use super::container::Contents;
use super::item;
use crate::read::scalar::Scalar;

/// An accessor with no buffer view is all zeros, so nothing else ties its count to the size of the file.
const MOST_IMPLIED_ZEROS: usize = 1 << 22;

pub const UNSIGNED_INT: u32 = 5125;
pub const FLOAT: u32 = 5126;

pub fn full_scale(code: u32) -> Result<f64> {
    Ok(component(code)?.1)
}

/// How many numbers an element of this type has.
pub fn width_of(shape: &str) -> usize {
    match shape {
        "VEC2" => 2,
        "VEC3" => 3,
        "VEC4" => 4,
        "MAT4" => 16,
        _ => 1,
    }
}

/// With what stands for 1 in a normalized accessor.
fn component(code: u32) -> Result<(Scalar, f64)> {
    Ok(match code {
        5120 => (Scalar::I8, 127.0),
        5121 => (Scalar::U8, 255.0),
        5122 => (Scalar::I16, 32767.0),
        5123 => (Scalar::U16, 65535.0),
        UNSIGNED_INT => (Scalar::U32, u32::MAX.into()),
        FLOAT => (Scalar::F32, 1.0),
        _ => bail!("{code} is not a component type"),
    })
}

struct Rows<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: Scalar,
}

impl<'a> Rows<'a> {
    fn new(
        contents: &'a Contents<'_>,
        view: usize,
        offset: usize,
        code: u32,
        width: usize,
        count: u32,
    ) -> Result<Self> {
        let (bytes, stride) = contents.view(view)?;
        let (component, _) = component(code)?;
        let row_bytes = width * component.bytes();
        let stride = stride.unwrap_or(row_bytes);
        if stride < row_bytes {
            bail!("the stride of buffer view {view} is shorter than an element");
        }
        let needed =
            (count as usize).checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(row_bytes));
        match bytes.get(offset..).filter(|bytes| bytes.len() >= needed) {
            Some(bytes) => Ok(Self { bytes, stride, component }),
            None => bail!("its {count} elements do not fit in the {} bytes of buffer view {view}", bytes.len()),
        }
    }

    #[inline]
    fn get(&self, row: usize, column: usize) -> f64 {
        self.component.number(&self.bytes[row * self.stride + column * self.component.bytes()..], false)
    }
}

pub struct Accessor<'a> {
    pub count: usize,
    width: usize,
    full_scale: Option<f64>,
    dense: Option<Rows<'a>>,
    /// The elements that are replaced, in order, and their values.
    sparse: Option<(Vec<u32>, Rows<'a>)>,
}

impl<'a> Accessor<'a> {
    /// `shapes` are the types that will do, such as `VEC3`.
    pub fn open(contents: &'a Contents<'_>, index: usize, shapes: &[&str]) -> Result<Self> {
        let accessor = item(&contents.document.accessors, index, "accessor")?;
        let open = || {
            let (count, code) = (accessor.count, accessor.component_type);
            if !shapes.contains(&accessor.shape.as_str()) {
                bail!("its type must be {}", shapes.join(" or "));
            }
            if accessor.buffer_view.is_none() && count as usize > MOST_IMPLIED_ZEROS {
                bail!("it counts {count} elements and has no buffer view");
            }
            let width = width_of(&accessor.shape);
            let dense =
                accessor.buffer_view.map(|view| Rows::new(contents, view, accessor.byte_offset, code, width, count));
            let sparse = accessor.sparse.as_ref().map(|sparse| {
                let (at, values) = (&sparse.indices, &sparse.values);
                let at = Rows::new(contents, at.buffer_view, at.byte_offset, at.component_type, 1, sparse.count)?;
                let at: Vec<u32> = (0..sparse.count as usize).map(|row| at.get(row, 0) as u32).collect();
                if !at.is_sorted_by(|a, b| a < b) || at.last().is_some_and(|&last| last >= count) {
                    bail!("its sparse indices are out of order or out of range");
                }
                Ok((at, Rows::new(contents, values.buffer_view, values.byte_offset, code, width, sparse.count)?))
            });
            let full_scale = Some(component(code)?.1).filter(|_| accessor.normalized);
            Ok(Self {
                count: count as usize,
                width,
                full_scale,
                dense: dense.transpose()?,
                sparse: sparse.transpose()?,
            })
        };
        open().map_err(|error: senrin_core::Error| error.within(format_args!("accessor {index}")))
    }

    #[inline]
    pub fn raw(&self, element: usize, column: usize) -> f64 {
        if let Some((replaced, values)) = &self.sparse
            && let Ok(row) = replaced.binary_search(&(element as u32))
        {
            return values.get(row, column);
        }
        self.dense.as_ref().map_or(0.0, |rows| rows.get(element, column))
    }

    /// Zero for a component that it lacks.
    #[inline]
    fn number(&self, element: usize, column: usize) -> f32 {
        let scaled = |raw: f64| self.full_scale.map_or(raw, |full_scale| (raw / full_scale).max(-1.0)) as f32;
        if column < self.width { scaled(self.raw(element, column)) } else { 0.0 }
    }

    #[inline]
    pub fn vector(&self, element: usize) -> Vec3 {
        [0, 1, 2].map(|column| self.number(element, column)).into()
    }

    #[inline]
    pub fn four(&self, element: usize) -> Vec4 {
        [0, 1, 2, 3].map(|column| self.number(element, column)).into()
    }

    /// Every component of every element.
    pub fn numbers(&self) -> Vec<f32> {
        (0..self.count * self.width).map(|i| self.number(i / self.width, i % self.width)).collect()
    }
}
