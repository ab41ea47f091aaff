//! Between what a port holds and plain Python data. A binding is a pair: `("value", 3)`, `("wire", (node, output))`,
//! `("input", name)`, or `("keys", [(frame, value, interpolation), ...])`.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString, PyTuple};
use senrin::node::{Input, Interpolation, did_you_mean};
use senrin::{Binding, Key, Literal};

/// A ramp, the deepest of values, has colours in stops in a list.
const DEEPEST: usize = 3;

pub fn literal(value: &Bound<'_, PyAny>, depth: usize) -> PyResult<Literal> {
    if let Ok(truth) = value.cast::<PyBool>() {
        Ok(Literal::Bool(truth.is_true()))
    } else if value.is_instance_of::<PyString>() {
        value.extract().map(Literal::Text)
    } else if value.hasattr("__fspath__")? {
        value.extract().map(Literal::File)
    } else if let (Ok(items), true) = (value.extract::<Vec<Bound<'_, PyAny>>>(), depth < DEEPEST) {
        items.iter().map(|item| literal(item, depth + 1)).collect::<PyResult<_>>().map(Literal::List)
    } else if let Ok(number) = value.extract() {
        Ok(Literal::Number(number))
    } else {
        Err(PyTypeError::new_err(format!("a port cannot hold a {}", value.get_type().name()?)))
    }
}

pub fn binding((kind, content): (String, Bound<'_, PyAny>)) -> PyResult<Binding> {
    let key = |(frame, value, name): (f64, Bound<'_, PyAny>, String)| {
        let Some(interpolation) = Interpolation::ALL.iter().find(|own| own.name() == name) else {
            let hint = did_you_mean(&name, Interpolation::ALL.iter().map(|own| own.name()));
            return Err(PyValueError::new_err(format!("`{name}` is not an interpolation{hint}")));
        };
        Ok(Key::new(frame, literal(&value, 0)?, *interpolation))
    };
    match kind.as_str() {
        "wire" => content.extract().map(|(node, output)| Binding::Wire { node, output }),
        "input" => content.extract().map(Binding::Input),
        "keys" => content.extract::<Vec<_>>()?.into_iter().map(key).collect::<PyResult<_>>().map(Binding::Keys),
        _ => literal(&content, 0).map(Binding::Value),
    }
}

pub fn of_literal(py: Python<'_>, literal: &Literal) -> PyResult<Py<PyAny>> {
    match literal {
        Literal::Bool(truth) => truth.into_py_any(py),
        Literal::Number(number) => number.into_py_any(py),
        Literal::Text(text) => text.into_py_any(py),
        Literal::File(path) if !path.as_os_str().is_empty() => path.into_py_any(py),
        Literal::List(items) => {
            PyTuple::new(py, items.iter().map(|item| of_literal(py, item)).collect::<PyResult<Vec<_>>>()?)?
                .into_py_any(py)
        }
        _ => Ok(py.None()),
    }
}

pub fn of_binding(py: Python<'_>, binding: &Binding) -> PyResult<Py<PyAny>> {
    let of_key = |key: &Key| Ok((key.frame, of_literal(py, &key.value)?, key.interpolation.name()));
    match binding {
        Binding::Value(value) => ("value", of_literal(py, value)?).into_py_any(py),
        Binding::Wire { node, output } => ("wire", (node, output)).into_py_any(py),
        Binding::Input(name) => ("input", name).into_py_any(py),
        Binding::Keys(keys) => ("keys", keys.iter().map(of_key).collect::<PyResult<Vec<_>>>()?).into_py_any(py),
        _ => Ok(py.None()),
    }
}

/// The fields of `senrin.Input`.
pub fn of_input<'py>(py: Python<'py>, input: &Input) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("name", &input.name)?;
    fields.set_item("type", input.port_type.to_string())?;
    fields.set_item("default", Literal::from_value(&input.default).map(|own| of_literal(py, &own)).transpose()?)?;
    fields.set_item("help", &input.help)?;
    fields.set_item("unit", &input.unit)?;
    fields.set_item("min", input.min)?;
    fields.set_item("max", input.max)?;
    fields.set_item("slider", input.slider)?;
    fields.set_item("options", PyTuple::new(py, &input.options)?)?;
    fields.set_item("takes_many", input.takes_many)?;
    Ok(fields)
}
