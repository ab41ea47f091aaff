//! What is taken out of the textures: the meter's reading, and a picture to keep.

use eframe::egui::TextureId;
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, BufferUsages, TextureUsages, TextureView};

/// The two floats in a texture of one pixel. It waits for the graphics card.
pub fn only_pixel(state: &RenderState, view: &TextureView) -> Option<[f32; 2]> {
    let usage = BufferUsages::COPY_DST | BufferUsages::MAP_READ;
    let buffer =
        state.device.create_buffer(&wgpu::BufferDescriptor { label: None, size: 8, usage, mapped_at_creation: false });
    let mut encoder = state.device.create_command_encoder(&Default::default());
    let target = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: Default::default() };
    encoder.copy_texture_to_buffer(view.texture().as_image_copy(), target, view.texture().size());
    state.queue.submit([encoder.finish()]);
    let (sender, receiver) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
    state.device.poll(wgpu::PollType::wait_indefinitely()).ok()?;
    receiver.try_recv().ok()?.ok()?;
    Some(bytemuck::pod_read_unaligned(&buffer.get_mapped_range(..).ok()?))
}

pub struct KeptTexture {
    pub id: TextureId,
    state: RenderState,
}

impl KeptTexture {
    pub fn of(state: &RenderState, view: &TextureView) -> Self {
        let source = view.texture();
        let copy = state.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: source.size(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: source.dimension(),
            format: source.format(),
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let mut encoder = state.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_texture(source.as_image_copy(), copy.as_image_copy(), source.size());
        state.queue.submit([encoder.finish()]);
        let view = copy.create_view(&Default::default());
        let id = state.renderer.write().register_native_texture(&state.device, &view, wgpu::FilterMode::Linear);
        Self { id, state: state.clone() }
    }
}

impl Drop for KeptTexture {
    fn drop(&mut self) {
        self.state.renderer.write().free_texture(&self.id);
    }
}
