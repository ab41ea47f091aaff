//! Decodes the pictures that colour a surface.

use std::path::Path;
use std::sync::Arc;

use image::DynamicImage;
use senrin_core::{Result, Texels, Texture, memory};

use super::{Reading, file, picture};

impl Reading<'_> {
    /// Each file is read once.
    pub fn picture_file(&mut self, path: &Path) -> Result<Option<Arc<Texels>>> {
        self.picture_once(path, || file::read(path))
    }

    pub fn picture_once(&mut self, path: &Path, read: impl FnOnce() -> Result<Vec<u8>>) -> Result<Option<Arc<Texels>>> {
        if !self.pictures.contains_key(path) {
            let picture = self.picture(&path.display().to_string(), read())?;
            self.pictures.insert(path.to_owned(), picture);
        }
        Ok(self.pictures[path].clone())
    }

    /// A picture that cannot be had is a warning. Only cancellation is an error.
    pub fn picture(&mut self, name: &str, bytes: Result<impl AsRef<[u8]>>) -> Result<Option<Arc<Texels>>> {
        self.progress.check()?;
        let picture = bytes.and_then(|bytes| decode(bytes.as_ref(), &mut self.texels));
        Ok(picture.map_err(|error| self.warn(format_args!("texture {name} is left out: {error}"))).ok().map(Arc::new))
    }
}

fn decode(bytes: &[u8], texels_so_far: &mut u64) -> Result<Texels> {
    let decoder = picture::open(bytes, 4)?;
    let texels = picture::pixel_count(&decoder);
    memory::ensure(*texels_so_far + texels, 4, "texture pixels")?;
    let picture = DynamicImage::from_decoder(decoder).map_err(picture::explain)?.into_rgba8();
    *texels_so_far += texels;
    let size = picture.dimensions().into();
    Ok(Texels::new(size, picture.as_raw().as_chunks().0.to_vec()).expect("an opened picture has pixels"))
}

/// A map of opacity, which is in its alpha if it has one, and else in its brightness.
pub fn as_mask(texture: Texture) -> Texture {
    if texture.picture.has_alpha() {
        return texture;
    }
    let values = texture.picture.values().iter().map(|&[r, g, b, _]| [0, 0, 0, r.max(g).max(b)]).collect();
    Texture { picture: Texels::new(texture.picture.size(), values).expect("the same size").into(), ..texture }
}
