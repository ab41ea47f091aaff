//! Between Senrin's columns and NumPy's arrays. Going out, nothing is copied.

use std::any::Any;

use bytemuck::Pod;
use pyo3::buffer::{Element, PyBuffer};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use senrin::node::glam::Vec3;
use senrin::node::{Color, Column, memory};

/// Memory that NumPy reads in place. An array keeps this alive, and this keeps the memory alive.
#[pyclass(frozen)]
pub struct Array {
    _owner: Box<dyn Any + Send + Sync>,
    address: usize,
    shape: Vec<usize>,
    dtype: &'static str,
}

impl Array {
    /// `values` must lie on the heap, and must never change while `owner` lives.
    pub fn of<T>(owner: impl Any + Send + Sync, values: &[T], shape: Vec<usize>, dtype: &'static str) -> Self {
        Self { _owner: Box::new(owner), address: values.as_ptr().expose_provenance(), shape, dtype }
    }

    pub fn of_column(column: &Column) -> Self {
        let (owner, len) = (column.clone(), column.len());
        match column {
            Column::Bool(values) => Self::of(owner, values, vec![len], "|b1"),
            Column::Int(values) => Self::of(owner, values, vec![len], "<i4"),
            Column::Float(values) => Self::of(owner, values, vec![len], "<f4"),
            Column::Vector(values) => Self::of(owner, values, vec![len, 3], "<f4"),
            Column::Color(values) => Self::of(owner, values, vec![len, 3], "<f4"),
        }
    }
}

#[pymethods]
impl Array {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (interface, is_read_only) = (PyDict::new(py), true);
        interface.set_item("version", 3)?;
        interface.set_item("shape", PyTuple::new(py, &self.shape)?)?;
        interface.set_item("typestr", self.dtype)?;
        interface.set_item("data", (self.address, is_read_only))?;
        Ok(interface)
    }
}

/// Copies an array of `N`, whose numbers make whole `T`s.
pub fn copied<N: Element + Pod, T: Pod>(array: &Bound<'_, PyAny>) -> PyResult<Vec<T>> {
    let buffer = PyBuffer::<N>::get(array)?;
    let count = memory::ensure((buffer.len_bytes() / size_of::<T>()) as u64, size_of::<T>(), "values");
    let mut values = vec![T::zeroed(); count.map_err(|error| PyValueError::new_err(error.to_string()))?];
    if !values.is_empty() {
        buffer.copy_to_slice(array.py(), bytemuck::cast_slice_mut(&mut values))?;
    }
    Ok(values)
}

/// `kind` is the name of a port's type.
pub fn column(kind: &str, array: &Bound<'_, PyAny>) -> PyResult<Column> {
    Ok(match kind {
        "boolean" => Vec::from_iter(copied::<u8, u8>(array)?.into_iter().map(|byte| byte != 0)).into(),
        "integer" => copied::<i32, i32>(array)?.into(),
        "number" => copied::<f32, f32>(array)?.into(),
        "vector" => copied::<f32, Vec3>(array)?.into(),
        _ => copied::<f32, Color>(array)?.into(),
    })
}
