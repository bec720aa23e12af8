//! A pipeline for each blend mode, made when it is first needed.

use tiny_atlas::{Blend, Crop, Sprite};
use wgpu::{
    BindGroupLayout, BindingType, BlendFactor, Device, RenderPipeline, ShaderStages, TextureFormat,
    TextureSampleType,
};

use crate::Error;
use crate::pass::Settings;

/// What a renderer's passes draw onto. A `TextureFormat` converts into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    format: TextureFormat,
    samples: u32,
    depth: Option<TextureFormat>,
    pub(crate) is_linear_light: bool,
}

impl Target {
    /// One colour attachment of `format`, with one sample and no depth.
    pub fn new(format: TextureFormat) -> Self {
        use TextureFormat::{
            Bgra8UnormSrgb, Rg11b10Ufloat, Rgba8UnormSrgb, Rgba16Float, Rgba32Float,
        };
        let is_linear_light = matches!(
            format,
            Rgba8UnormSrgb | Bgra8UnormSrgb | Rgba16Float | Rgba32Float | Rg11b10Ufloat
        );
        Self { format, samples: 1, depth: None, is_linear_light }
    }

    /// Sets the attachments' sample count.
    #[must_use]
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// Says that the pass has a depth attachment, which sprites neither test nor write.
    #[must_use]
    pub fn depth(self, format: TextureFormat) -> Self {
        Self { depth: Some(format), ..self }
    }

    /// Whether the target takes linear light, as sRGB and float formats do by default.
    ///
    /// Opaque pixels look the same either way. Translucent ones blend in the target's own space, so
    /// they match the canvas and the art's editor only where this is false.
    #[must_use]
    pub fn linear_light(self, is_linear_light: bool) -> Self {
        Self { is_linear_light, ..self }
    }
}

impl From<TextureFormat> for Target {
    fn from(format: TextureFormat) -> Self {
        Self::new(format)
    }
}

#[derive(Debug)]
pub(crate) struct Pipelines {
    pub(crate) target: Target,
    pub(crate) settings_layout: BindGroupLayout,
    pub(crate) page_layout: BindGroupLayout,
    shader: wgpu::ShaderModule,
    made: Vec<((Blend, bool), RenderPipeline)>,
}

impl Pipelines {
    pub(crate) fn new(device: &Device, target: Target) -> Self {
        let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        };
        let layout = |entries: &[_]| {
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("tiny-atlas"),
                entries,
            })
        };
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: Some(Settings::SIZE),
        };
        Self {
            target,
            settings_layout: layout(&[entry(0, ShaderStages::VERTEX_FRAGMENT, uniform)]),
            page_layout: layout(&[
                entry(
                    0,
                    ShaderStages::FRAGMENT,
                    texture(TextureSampleType::Float { filterable: false }),
                ),
                entry(1, ShaderStages::VERTEX, texture(TextureSampleType::Uint)),
            ]),
            shader: device.create_shader_module(wgpu::include_wgsl!("sprite.wgsl")),
            made: Vec::new(),
        }
    }

    pub(crate) fn get(
        &mut self,
        device: &Device,
        blend: Blend,
        has_crops: bool,
    ) -> Result<&RenderPipeline, Error> {
        let index = self
            .made
            .iter()
            .position(|(key, _)| *key == (blend, has_crops))
            .unwrap_or(self.made.len());
        if index == self.made.len() {
            self.made
                .push(((blend, has_crops), self.create(device, blend_state(blend)?, has_crops)));
        }
        Ok(&self.made[index].1)
    }

    fn create(&self, device: &Device, blend: wgpu::BlendState, has_crops: bool) -> RenderPipeline {
        let label = Some("tiny-atlas");
        let module = &self.shader;
        let Target { format, samples, depth, .. } = self.target;
        let bind_group_layouts = &[Some(&self.settings_layout), Some(&self.page_layout)];
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts,
            immediate_size: 0,
        });
        let sprite = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Uint32];
        let crop = wgpu::vertex_attr_array![5 => Uint16x4];
        let instances = |size: usize, attributes| {
            Some(wgpu::VertexBufferLayout {
                array_stride: size as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes,
            })
        };
        let buffers =
            [instances(size_of::<Sprite>(), &sprite[..]), instances(size_of::<Crop>(), &crop)];
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(if has_crops { "cropped" } else { "whole" }),
                compilation_options: Default::default(),
                buffers: &buffers[..1 + usize::from(has_crops)],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("paint"),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend: Some(blend),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn blend_state(blend: Blend) -> Result<wgpu::BlendState, Error> {
    let (src_factor, dst_factor) = match blend {
        Blend::Normal => (BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
        Blend::Add => (BlendFactor::One, BlendFactor::One),
        Blend::Multiply => (BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha),
        Blend::Screen => (BlendFactor::One, BlendFactor::OneMinusSrc),
        Blend::Replace => (BlendFactor::One, BlendFactor::Zero),
        _ => return Err(Error::Blend(blend)),
    };
    let color =
        wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    // Direct3D takes no colour factor for alpha, where each means the same as its alpha factor.
    let of_alpha = |factor| match factor {
        BlendFactor::Dst => BlendFactor::DstAlpha,
        BlendFactor::OneMinusSrc => BlendFactor::OneMinusSrcAlpha,
        other => other,
    };
    let alpha = wgpu::BlendComponent {
        src_factor: of_alpha(src_factor),
        dst_factor: of_alpha(dst_factor),
        ..color
    };
    Ok(wgpu::BlendState { color, alpha })
}
