use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use senrin::Watcher;
use senrin::node::glam::Vec3;
use senrin::node::{self, Domain, Polyline, Value};
use senrin_io::Animation;

use crate::arrays::{self, Array, copied};
use crate::work::run_plain;

#[pyclass(frozen)]
pub struct Geometry(pub node::Geometry);

fn refused<T>(cause: String) -> PyResult<T> {
    Err(PyValueError::new_err(cause))
}

fn positions_in(array: &Bound<'_, PyAny>) -> PyResult<Vec<Vec3>> {
    let positions = copied::<f32, Vec3>(array)?;
    match positions.iter().position(|position| !position.is_finite()) {
        Some(point) => refused(format!("the position of point {point} is NaN or infinite")),
        None => Ok(positions),
    }
}

/// Each row is a start, a count, and whether it is closed.
fn polylines_in(array: &Bound<'_, PyAny>, points: usize) -> PyResult<Vec<Polyline>> {
    let (mut lines, mut free) = (Vec::new(), 0);
    for [start, len, closed] in copied::<u32, [u32; 3]>(array)? {
        let end = start as usize + len as usize;
        if len == 0 || (start as usize) < free || end > points {
            let number = lines.len();
            return refused(format!(
                "polyline {number} is empty, overlaps the one before, or runs past the {points} points"
            ));
        }
        lines.push(Polyline { start, len, closed: closed != 0 });
        free = end;
    }
    Ok(lines)
}

#[pymethods]
impl Geometry {
    #[new]
    fn new(positions: &Bound<'_, PyAny>, triangles: &Bound<'_, PyAny>, polylines: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (positions, triangles) = (positions_in(positions)?, copied::<u32, [u32; 3]>(triangles)?);
        if let Some(corner) = triangles.as_flattened().iter().find(|corner| **corner as usize >= positions.len()) {
            return refused(format!("a triangle names point {corner}, and there are {} points", positions.len()));
        }
        let polylines = polylines_in(polylines, positions.len())?;
        Ok(Self(node::Geometry::from_points(positions).with_triangles(triangles).with_polylines(polylines)))
    }

    fn with_positions(&self, positions: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (positions, count) = (positions_in(positions)?, self.0.positions().len());
        if positions.len() != count {
            return refused(format!("there are {} positions for {count} points", positions.len()));
        }
        Ok(Self(self.0.clone().with_positions(positions)))
    }

    fn with_attribute(&self, name: &str, domain: &str, kind: &str, values: &Bound<'_, PyAny>) -> PyResult<Self> {
        let Some(&(_, domain)) = Domain::OPTIONS.iter().find(|option| option.0 == domain) else {
            return refused(format!(
                "`{domain}` is no domain{}",
                node::did_you_mean(domain, Domain::OPTIONS.iter().map(|own| own.0))
            ));
        };
        let (values, count) = (arrays::column(kind, values)?, self.0.len(domain));
        if values.len() != count {
            return refused(format!("attribute `{name}` has {} values for {count} {domain}s", values.len()));
        }
        if let Some(index) = values.first_not_finite() {
            return refused(format!("value {index} of attribute `{name}` is NaN or infinite"));
        }
        Ok(Self(self.0.clone().with_attribute(name, domain, values)))
    }

    fn positions(&self) -> Array {
        Array::of(self.0.clone(), self.0.positions(), vec![self.0.positions().len(), 3], "<f4")
    }

    /// No geometry has more points than a signed number counts.
    fn triangles(&self) -> Array {
        Array::of(self.0.clone(), self.0.triangles(), vec![self.0.triangles().len(), 3], "<i4")
    }

    fn polylines(&self) -> Array {
        let rows = self.0.polylines().iter().map(|line| [line.start, line.len, line.closed.into()]);
        let rows = std::sync::Arc::new(Vec::from_iter(rows));
        Array::of(rows.clone(), &rows, vec![rows.len(), 3], "<i4")
    }

    /// The name, the domain and the values of each.
    fn attributes(&self) -> Vec<(String, String, Array)> {
        self.0
            .attributes()
            .map(|(name, own)| (name.into(), own.domain.to_string(), Array::of_column(&own.values)))
            .collect()
    }

    /// Returns the warnings.
    fn write(&self, py: Python<'_>, file: PathBuf) -> PyResult<Vec<String>> {
        write(py, &file, self.0.clone().into())
    }
}

pub fn write(py: Python<'_>, file: &std::path::Path, value: Value) -> PyResult<Vec<String>> {
    let written = run_plain(py, |watcher| {
        senrin_io::write_with_warning(file, &value, Default::default(), None, &|| watcher.is_cancelled())
    });
    Ok(written?.0.into_iter().collect())
}

/// One geometry for each frame from `first` on, in a format that holds many.
#[pyfunction]
pub fn write_frames(
    py: Python<'_>,
    file: PathBuf,
    frames: Vec<PyRef<'_, Geometry>>,
    first: i32,
    fps: f64,
) -> PyResult<()> {
    let values = Vec::from_iter(frames.iter().map(|frame| Value::from(frame.0.clone())));
    let written = run_plain(py, |watcher| {
        let mut animation = Animation::create(&file, first..=first.saturating_add(values.len() as i32 - 1), fps)?;
        values.iter().take_while(|_| !watcher.is_cancelled()).try_for_each(|value| animation.push(value))?;
        animation.finish()
    });
    written.map(drop)
}
