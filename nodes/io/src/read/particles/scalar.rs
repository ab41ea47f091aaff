//! VTK's types of number, under their names in both of its formats.

use senrin_core::{Result, bail, memory};

use crate::read::text::quoted;

#[derive(Clone, Copy)]
pub struct Scalar {
    pub size: usize,
    pub is_whole: bool,
    is_signed: bool,
}

impl Scalar {
    pub fn named(name: &str) -> Result<Self> {
        let lower = name.to_ascii_lowercase();
        let plain = lower.trim_start_matches("vtktype");
        let unsigned = plain.strip_prefix("unsigned_").or(plain.strip_prefix('u'));
        let (size, is_whole) = match unsigned.unwrap_or(plain) {
            "char" | "signed_char" | "int8" => (1, true),
            "short" | "int16" => (2, true),
            "int" | "int32" | "vtkidtype" => (4, true),
            "long" | "int64" => (8, true),
            "float" | "float32" => (4, false),
            "double" | "float64" => (8, false),
            _ => bail!("arrays of type {} are not read", quoted(name)),
        };
        Ok(Self { size, is_whole, is_signed: unsigned.is_none() })
    }

    pub fn numbers(self, bytes: &[u8], is_big_endian: bool) -> Result<Vec<f64>> {
        let count = memory::ensure((bytes.len() / self.size) as u64, 2 * size_of::<f64>(), "numbers")?;
        Ok(memory::filled(count, |i| {
            let (own, join) =
                (bytes[i * self.size..][..self.size].iter(), |bits: u64, byte: &u8| bits << 8 | u64::from(*byte));
            let (bits, spare) =
                (if is_big_endian { own.fold(0, join) } else { own.rev().fold(0, join) }, 64 - 8 * self.size);
            match (self.is_whole, self.size) {
                (true, _) if self.is_signed => ((bits << spare) as i64 >> spare) as f64,
                (true, _) => bits as f64,
                (false, 4) => f32::from_bits(bits as u32).into(),
                (false, _) => f64::from_bits(bits),
            }
        }))
    }
}
