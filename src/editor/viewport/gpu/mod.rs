//! Draws the 3D view into a texture, and only when something in it has changed.
//!
//! Solids are drawn with depth. Light is added up in a floating-point picture, and then metered, spread and
//! developed as the image nodes would do it.

mod copies;
mod pipelines;
mod targets;
mod uniforms;

use std::sync::Arc;

pub use copies::KeptTexture;
use eframe::egui::{TextureId, Vec2};
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::util::DeviceExt;
use eframe::wgpu::{self, BindingResource, BufferUsages, LoadOp, RenderPass, RenderPipeline, TextureView};
use pipelines::Pipelines;
use targets::Targets;
use uniforms::Uniforms;

use super::orbit::Orbit;
use crate::editor::drawable::{Drawable, StrandPoint};
use crate::editor::engine::{Look, Scene};

const CLEAR: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::TRANSPARENT);

/// The numbers of the shader's bindings.
const VIEW: u32 = 0;
const SAMPLER: u32 = 1;
const SOURCE: u32 = 2;
const GLOW: u32 = 3;
const SOLIDS: u32 = 4;
const SUMS: u32 = 5;

struct Uploaded {
    drawable: Arc<Drawable>,
    strands: wgpu::Buffer,
    mesh: wgpu::Buffer,
    triangles: wgpu::Buffer,
    stands: wgpu::Buffer,
}

pub struct Gpu {
    state: RenderState,
    pipelines: Pipelines,
    sampler: wgpu::Sampler,
    view: wgpu::Buffer,
    targets: Option<Targets>,
    uploaded: Option<Uploaded>,
    veil: Vec<Uploaded>,
    uploads: u64,
    /// What the texture shows.
    drawn: Option<(Uniforms, Vec<f32>)>,
}

impl Gpu {
    pub fn new(state: RenderState) -> Self {
        let (device, linear) = (&state.device, wgpu::FilterMode::Linear);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        let view = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<Uniforms>() as u64,
            usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self {
            pipelines: Pipelines::new(device),
            sampler,
            view,
            state,
            targets: None,
            uploaded: None,
            veil: Vec::new(),
            uploads: 0,
            drawn: None,
        }
    }

    pub fn uploads(&self) -> u64 {
        self.uploads
    }

    pub fn draw(
        &mut self,
        scene: Option<&Scene>,
        look: Option<Look>,
        orbit: &Orbit,
        panel: Vec2,
        pixels_per_point: f32,
        has_grid: bool,
    ) -> TextureId {
        self.upload(scene);
        let longest = self.state.device.limits().max_texture_dimension_2d;
        let size = [panel.x, panel.y].map(|side| ((side * pixels_per_point).round() as u32).clamp(1, longest));
        self.targets.take_if(|targets| targets.size != size);
        let targets = self.targets.take().unwrap_or_else(|| Targets::new(&self.state, size));
        let weights = scene.map_or(vec![1.0], |scene| senrin_render::glow_weights(size[1] as usize, scene.look.glow));
        let wanted = (Uniforms::new(scene, look, orbit, size, pixels_per_point, has_grid, weights[0]), weights);
        if self.drawn.as_ref() != Some(&wanted) {
            self.render(&targets, &wanted.0, &wanted.1);
            self.drawn = Some(wanted);
        }
        self.targets.insert(targets).texture
    }

    /// The exposure that the last drawing was given, if that was automatic and found any light.
    pub fn metered_stops(&self) -> Option<f32> {
        let (uniforms, _) = self.drawn.as_ref().filter(|drawn| drawn.0.is_automatic())?;
        uniforms.metered_stops(copies::only_pixel(&self.state, self.targets.as_ref()?.total())?)
    }

    /// A copy of the last drawing.
    pub fn keep(&self) -> Option<KeptTexture> {
        Some(KeptTexture::of(&self.state, &self.targets.as_ref()?.picture))
    }

    fn upload(&mut self, scene: Option<&Scene>) {
        let is_same = |old: &[Uploaded], new: &[Arc<Drawable>]| {
            old.iter().map(|own| Arc::as_ptr(&own.drawable)).eq(new.iter().map(Arc::as_ptr))
        };
        let (own, veil) =
            (scene.map(|scene| scene.drawable.clone()), scene.map_or(&[][..], |scene| &scene.veil.drawables));
        if !is_same(self.uploaded.as_slice(), own.as_slice()) {
            self.uploaded = own.map(|drawable| self.buffers_of(&drawable));
            self.uploads += u64::from(self.uploaded.is_some());
            self.drawn = None;
        }
        if !is_same(&self.veil, veil) {
            self.veil = veil.iter().map(|drawable| self.buffers_of(drawable)).collect();
            self.drawn = None;
        }
    }

    fn buffers_of(&self, drawable: &Arc<Drawable>) -> Uploaded {
        let buffer = |contents, usage| {
            self.state.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
        };
        Uploaded {
            drawable: drawable.clone(),
            strands: buffer(bytemuck::cast_slice(&drawable.strands), BufferUsages::VERTEX),
            mesh: buffer(bytemuck::cast_slice(&drawable.mesh), BufferUsages::VERTEX),
            triangles: buffer(bytemuck::cast_slice(&drawable.triangles), BufferUsages::INDEX),
            stands: buffer(bytemuck::cast_slice(&drawable.stands), BufferUsages::VERTEX),
        }
    }

    fn render(&self, targets: &Targets, uniforms: &Uniforms, glow_weights: &[f32]) {
        self.state.queue.write_buffer(&self.view, 0, bytemuck::bytes_of(uniforms));
        let mut encoder = self.state.device.create_command_encoder(&Default::default());
        if uniforms.has_solids() {
            self.solids(&mut encoder, targets, uniforms);
        }
        if let Some(uploaded) = self.uploaded.as_ref().filter(|_| uniforms.has_light()) {
            self.strands(&mut begin(&mut encoder, &targets.light[0], CLEAR), &self.pipelines.streaks, uploaded);
            if uniforms.is_automatic() {
                self.meter(&mut encoder, targets);
            }
            self.glow(&mut encoder, targets, glow_weights);
        }
        let sources = [
            (SOURCE, &targets.light[0]),
            (GLOW, &targets.light[1]),
            (SOLIDS, &targets.solids),
            (SUMS, targets.total()),
        ];
        let resources = sources.map(|(binding, view)| (binding, BindingResource::TextureView(view)));
        let resources = resources.into_iter().chain([self.sampler(), (VIEW, self.view.as_entire_binding())]);
        self.fill(&mut begin(&mut encoder, &targets.picture, CLEAR), &self.pipelines.develop, resources);
        self.state.queue.submit([encoder.finish()]);
    }

    fn solids(&self, encoder: &mut wgpu::CommandEncoder, targets: &Targets, uniforms: &Uniforms) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &targets.samples,
                depth_slice: None,
                resolve_target: Some(&targets.solids),
                ops: wgpu::Operations { load: CLEAR, store: wgpu::StoreOp::Discard },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &targets.depth,
                depth_ops: Some(wgpu::Operations { load: LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        self.uploaded.as_ref().inspect(|uploaded| self.triangles(&mut pass, &self.pipelines.mesh, uploaded));
        if let Some(uploaded) = self.uploaded.as_ref().filter(|_| !uniforms.has_light()) {
            self.strands(&mut pass, &self.pipelines.lines, uploaded);
        }
        if uniforms.has_grid() {
            self.fill(&mut pass, &self.pipelines.grid, [(VIEW, self.view.as_entire_binding())]);
        }
        for veil in &self.veil {
            self.triangles(&mut pass, &self.pipelines.veiled_mesh, veil);
            self.strands(&mut pass, &self.pipelines.veiled_lines, veil);
        }
    }

    fn triangles(&self, pass: &mut RenderPass<'_>, pipeline: &RenderPipeline, uploaded: &Uploaded) {
        if uploaded.drawable.triangles.is_empty() {
            return;
        }
        self.bind(pass, pipeline, [(VIEW, self.view.as_entire_binding())]);
        pass.set_vertex_buffer(0, uploaded.mesh.slice(..));
        pass.set_index_buffer(uploaded.triangles.slice(..), wgpu::IndexFormat::Uint32);
        pass.set_vertex_buffer(1, uploaded.stands.slice(..));
        for batch in &uploaded.drawable.batches {
            pass.draw_indexed(batch.corners.clone(), 0, batch.stands.clone());
        }
    }

    /// A quad for each pair of neighbours in the buffer.
    fn strands(&self, pass: &mut RenderPass<'_>, pipeline: &RenderPipeline, uploaded: &Uploaded) {
        if let segments @ 1.. = uploaded.drawable.strands.len().saturating_sub(1) as u32 {
            self.bind(pass, pipeline, [(VIEW, self.view.as_entire_binding())]);
            pass.set_vertex_buffer(0, uploaded.strands.slice(..));
            pass.set_vertex_buffer(1, uploaded.strands.slice(size_of::<StrandPoint>() as u64..));
            pass.draw(0..4, 0..segments);
        }
    }

    fn meter(&self, encoder: &mut wgpu::CommandEncoder, targets: &Targets) {
        let first = (SOURCE, BindingResource::TextureView(&targets.light[0]));
        self.fill(&mut begin(encoder, &targets.sums[0], CLEAR), &self.pipelines.measure, [first]);
        for pair in targets.sums.windows(2) {
            self.fill(
                &mut begin(encoder, &pair[1], CLEAR),
                &self.pipelines.sum,
                [(SUMS, BindingResource::TextureView(&pair[0]))],
            );
        }
    }

    /// Halves the light again and again, then adds each level to the one above. Level 1 ends with the whole glow.
    fn glow(&self, encoder: &mut wgpu::CommandEncoder, targets: &Targets, weights: &[f32]) {
        let levels = &targets.light[..=weights.len().min(targets.light.len() - 1)];
        let source = |level: usize| [(SOURCE, BindingResource::TextureView(&levels[level])), self.sampler()];
        let last = levels.len() - 1;
        for (above, half) in levels[1..last].iter().enumerate() {
            self.fill(&mut begin(encoder, half, CLEAR), &self.pipelines.halve, source(above));
        }
        drop(begin(encoder, &levels[last], CLEAR));
        for level in (1..last).rev() {
            let (mut pass, weight) = (begin(encoder, &levels[level], LoadOp::Load), f64::from(weights[level]));
            pass.set_blend_constant(wgpu::Color { r: weight, g: weight, b: weight, a: weight });
            self.fill(&mut pass, &self.pipelines.spread, source(level + 1));
        }
    }

    fn sampler(&self) -> (u32, BindingResource<'_>) {
        (SAMPLER, BindingResource::Sampler(&self.sampler))
    }

    fn bind<'a>(
        &self,
        pass: &mut RenderPass<'_>,
        pipeline: &RenderPipeline,
        resources: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
    ) {
        let entries: Vec<_> =
            resources.into_iter().map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let descriptor =
            wgpu::BindGroupDescriptor { label: None, layout: &pipeline.get_bind_group_layout(0), entries: &entries };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.state.device.create_bind_group(&descriptor), &[]);
    }

    /// Runs a fragment shader over the whole target.
    fn fill<'a>(
        &self,
        pass: &mut RenderPass<'_>,
        pipeline: &RenderPipeline,
        resources: impl IntoIterator<Item = (u32, BindingResource<'a>)>,
    ) {
        self.bind(pass, pipeline, resources);
        pass.draw(0..3, 0..1);
    }
}

fn begin<'a>(encoder: &'a mut wgpu::CommandEncoder, view: &TextureView, load: LoadOp<wgpu::Color>) -> RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() })
}
