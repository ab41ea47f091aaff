//! The types of number in binary files.

use senrin_core::{Result, memory};

#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl Scalar {
    #[inline]
    pub fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// The number that `bytes` start with. They must be long enough.
    #[inline]
    pub fn number(self, bytes: &[u8], is_big_endian: bool) -> f64 {
        macro_rules! read {
            ($type:ty) => {{
                let own = *bytes.first_chunk().expect("the caller has checked the length");
                (if is_big_endian { <$type>::from_be_bytes(own) } else { <$type>::from_le_bytes(own) }) as f64
            }};
        }
        match self {
            Self::I8 => read!(i8),
            Self::U8 => read!(u8),
            Self::I16 => read!(i16),
            Self::U16 => read!(u16),
            Self::I32 => read!(i32),
            Self::U32 => read!(u32),
            Self::I64 => read!(i64),
            Self::U64 => read!(u64),
            Self::F32 => read!(f32),
            Self::F64 => read!(f64),
        }
    }

    pub fn numbers(self, bytes: &[u8], is_big_endian: bool) -> Result<Vec<f64>> {
        let count = memory::ensure((bytes.len() / self.bytes()) as u64, 2 * size_of::<f64>(), "numbers")?;
        Ok(memory::filled(count, |i| self.number(&bytes[i * self.bytes()..], is_big_endian)))
    }
}
