//! A point on each line of text, or bare triples of little-endian floats as splashsurf has them.

use senrin_core::{Result, bail};

use super::Array;
use crate::read::scalar::Scalar;
use crate::read::text;
use crate::read::{Mesh, Reading};

pub fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Mesh> {
    let all = text::decode(bytes);
    if all.trim_matches(text::is_padding).chars().take(4096).any(|c| c.is_control() && !c.is_whitespace()) {
        if !bytes.len().is_multiple_of(12) {
            bail!("the file is cut short: it is neither text nor whole triples of 32-bit numbers");
        }
        let numbers = Scalar::F32.numbers(bytes, false)?;
        return super::points(&Array { name: String::new(), width: 3, is_whole: false, numbers }, Vec::new(), reading);
    }
    super::table::read(bytes, reading)
}
