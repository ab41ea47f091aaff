use eframe::wgpu::{
    self, BlendComponent, BlendFactor, BlendState, RenderPipeline, TextureFormat, VertexBufferLayout, vertex_attr_array,
};

use super::targets::{DEPTH, LIGHT, PICTURE, SAMPLES, SOLIDS, SUMS};
use crate::editor::drawable::{MeshPoint, Stand, StrandPoint};

const SHADER: &str = concat!(
    include_str!("view.wgsl"),
    include_str!("solids.wgsl"),
    include_str!("light.wgsl"),
    include_str!("water.wgsl")
);

pub struct Pipelines {
    pub mesh: RenderPipeline,
    pub lines: RenderPipeline,
    pub veiled_mesh: RenderPipeline,
    pub veiled_lines: RenderPipeline,
    pub grid: RenderPipeline,
    pub streaks: RenderPipeline,
    pub measure: RenderPipeline,
    pub sum: RenderPipeline,
    pub halve: RenderPipeline,
    pub spread: RenderPipeline,
    pub develop: RenderPipeline,
}

/// Adds to what is there, after multiplying that by `kept`.
fn adding(kept: BlendFactor) -> Option<BlendState> {
    let component =
        BlendComponent { src_factor: BlendFactor::One, dst_factor: kept, operation: wgpu::BlendOperation::Add };
    Some(BlendState { color: component, alpha: component })
}

/// From two entry points of the shader.
fn pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    [vertex, fragment]: [&str; 2],
    buffers: &[Option<VertexBufferLayout<'_>>],
    format: TextureFormat,
    blend: Option<BlendState>,
) -> RenderPipeline {
    // A strand's segment is a strip of four corners, which come from no buffer.
    let topology = if matches!(buffers.first(), Some(Some(first)) if first.step_mode == wgpu::VertexStepMode::Instance)
    {
        wgpu::PrimitiveTopology::TriangleStrip
    } else {
        wgpu::PrimitiveTopology::TriangleList
    };
    // Depth falls from 1 toward 0 at infinity, which suits scenes of any size.
    let depth_stencil = (format == SOLIDS).then(|| wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(blend.is_none()),
        depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
        stencil: Default::default(),
        bias: Default::default(),
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            buffers,
            compilation_options: Default::default(),
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
            compilation_options: Default::default(),
        }),
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        multisample: wgpu::MultisampleState { count: if format == SOLIDS { SAMPLES } else { 1 }, ..Default::default() },
        depth_stencil,
        multiview_mask: None,
        cache: None,
    })
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(SHADER.into()),
        });
        let pipeline = |vertex, fragment, buffers: &[Option<VertexBufferLayout<'_>>], format, blend| {
            pipeline(device, module, [vertex, fragment], buffers, format, blend)
        };
        let buffer = |stride: usize, step_mode, attributes| {
            Some(VertexBufferLayout { array_stride: stride as u64, step_mode, attributes })
        };
        let ends =
            [vertex_attr_array![0 => Float32x4, 1 => Float32x4], vertex_attr_array![2 => Float32x4, 3 => Float32x4]];
        let strands =
            ends.each_ref().map(|end| buffer(size_of::<StrandPoint>(), wgpu::VertexStepMode::Instance, &end[..]));
        let corners = vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3];
        let stand = vertex_attr_array![3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Float32x3, 7 => Float32x3];
        let mesh = [
            buffer(size_of::<MeshPoint>(), wgpu::VertexStepMode::Vertex, &corners[..]),
            buffer(size_of::<Stand>(), wgpu::VertexStepMode::Instance, &stand[..]),
        ];
        let whole = |fragment, format, blend| pipeline("whole_target", fragment, &[], format, blend);
        Self {
            mesh: pipeline("mesh_corner", "mesh", &mesh, SOLIDS, None),
            lines: pipeline("line_corner", "line", &strands, SOLIDS, None),
            veiled_mesh: pipeline("mesh_corner", "veiled_mesh", &mesh, SOLIDS, adding(BlendFactor::OneMinusSrcAlpha)),
            veiled_lines: pipeline(
                "line_corner",
                "veiled_line",
                &strands,
                SOLIDS,
                adding(BlendFactor::OneMinusSrcAlpha),
            ),
            grid: whole("grid", SOLIDS, adding(BlendFactor::OneMinusSrcAlpha)),
            streaks: pipeline("streak_corner", "streak", &strands, LIGHT, adding(BlendFactor::One)),
            measure: whole("measure", SUMS, None),
            sum: whole("sum", SUMS, None),
            halve: whole("halve", LIGHT, None),
            spread: whole("spread", LIGHT, adding(BlendFactor::Constant)),
            develop: whole("develop", PICTURE, None),
        }
    }
}
