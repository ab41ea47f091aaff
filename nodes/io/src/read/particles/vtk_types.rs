//! VTK's types of number, under their names in both of its formats.

use senrin_core::{Result, bail};

use crate::read::scalar::Scalar;
use crate::read::text::quoted;

pub fn named(name: &str) -> Result<Scalar> {
    let lower = name.to_ascii_lowercase();
    let plain = lower.trim_start_matches("vtktype");
    let unsigned = plain.strip_prefix("unsigned_").or(plain.strip_prefix('u'));
    let both = match unsigned.unwrap_or(plain) {
        "char" | "signed_char" | "int8" => [Scalar::I8, Scalar::U8],
        "short" | "int16" => [Scalar::I16, Scalar::U16],
        "int" | "int32" | "vtkidtype" => [Scalar::I32, Scalar::U32],
        "long" | "int64" => [Scalar::I64, Scalar::U64],
        "float" | "float32" => [Scalar::F32; 2],
        "double" | "float64" => [Scalar::F64; 2],
        _ => bail!("arrays of type {} are not read", quoted(name)),
    };
    Ok(both[usize::from(unsigned.is_some())])
}
