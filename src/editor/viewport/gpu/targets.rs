//! The textures that a view of one size is drawn through.

use eframe::egui::TextureId;
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, TextureFormat, TextureUsages, TextureView};

pub const SOLIDS: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub const LIGHT: TextureFormat = TextureFormat::Rgba16Float;
/// Holds the bits of floats, since OpenGL may not draw to a 32-bit float texture.
pub const SUMS: TextureFormat = TextureFormat::Rg32Uint;
/// egui takes its textures already encoded as sRGB.
pub const PICTURE: TextureFormat = TextureFormat::Rgba8Unorm;
pub const SAMPLES: u32 = 4;
/// `BLOCK` in the shader.
const BLOCK: u32 = 8;

pub struct Targets {
    pub size: [u32; 2],
    pub samples: TextureView,
    pub depth: TextureView,
    pub solids: TextureView,
    /// Each half the size of the last.
    pub light: Vec<TextureView>,
    /// Each pixel sums a block of the last, down to one pixel.
    pub sums: Vec<TextureView>,
    pub picture: TextureView,
    pub texture: TextureId,
    state: RenderState,
}

impl Targets {
    pub fn new(state: &RenderState, size: [u32; 2]) -> Self {
        let texture = |[width, height]: [u32; 2], format, sample_count| {
            let is_read = if sample_count == 1 {
                TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC
            } else {
                TextureUsages::empty()
            };
            let texture = state.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | is_read,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        };
        let shrunk = |size: [u32; 2], factor| size.map(|side| side.div_ceil(factor));
        let sums =
            std::iter::successors(Some(shrunk(size, BLOCK)), |&size| (size != [1, 1]).then(|| shrunk(size, BLOCK)));
        let picture = texture(size, PICTURE, 1);
        Self {
            size,
            samples: texture(size, SOLIDS, SAMPLES),
            depth: texture(size, DEPTH, SAMPLES),
            solids: texture(size, SOLIDS, 1),
            light: (0..size[1].ilog2() + 3).map(|level| texture(shrunk(size, 1 << level), LIGHT, 1)).collect(),
            sums: sums.map(|size| texture(size, SUMS, 1)).collect(),
            texture: state.renderer.write().register_native_texture(&state.device, &picture, wgpu::FilterMode::Nearest),
            picture,
            state: state.clone(),
        }
    }

    pub fn total(&self) -> &TextureView {
        &self.sums[self.sums.len() - 1]
    }
}

impl Drop for Targets {
    fn drop(&mut self) {
        self.state.renderer.write().free_texture(&self.texture);
    }
}
