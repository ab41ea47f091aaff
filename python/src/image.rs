use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use senrin::node;
use senrin::node::glam::Vec4;

use crate::arrays::{Array, copied};

#[pyclass(frozen)]
pub struct Image(pub node::Image);

fn pixels_of(image: &node::Image) -> Array {
    Array::of(image.clone(), image.pixels(), vec![image.height(), image.width(), 4], "<f4")
}

#[pymethods]
impl Image {
    #[new]
    fn new(width: usize, height: usize, pixels: &Bound<'_, PyAny>) -> PyResult<Self> {
        let pixels = copied::<f32, Vec4>(pixels)?;
        if width.checked_mul(height) != Some(pixels.len()) || !pixels.iter().all(|pixel| pixel.is_finite()) {
            return Err(PyValueError::new_err("each pixel needs four numbers, none of them NaN or infinite"));
        }
        Ok(Self(node::Image::new(width, height, pixels)))
    }

    fn pixels(&self) -> Array {
        pixels_of(&self.0)
    }

    /// The name of each, how many of its channels count, and its pixels.
    fn layers(&self) -> Vec<(String, usize, Array)> {
        self.0
            .layers()
            .iter()
            .map(|layer| (layer.name.clone(), layer.channels.len(), pixels_of(&layer.image)))
            .collect()
    }

    /// Returns the warnings.
    fn write(&self, py: Python<'_>, file: PathBuf) -> PyResult<Vec<String>> {
        crate::geometry::write(py, &file, self.0.clone().into())
    }
}
