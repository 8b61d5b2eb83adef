//! Scales the picture into the window on the GPU. The scaler of `pixels` cannot smooth, nor be told where to put it.

use pixels::{Pixels, wgpu};

use crate::{Picture, Viewport};

pub(super) struct Scaler {
    pipeline: wgpu::RenderPipeline,
    placement: wgpu::Buffer,
}

impl Scaler {
    pub fn new(pixels: &Pixels<'_>) -> Self {
        let device = pixels.device();
        let module = device.create_shader_module(wgpu::include_wgsl!("present.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(pixels.render_texture_format().into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview: None,
            cache: None,
        });
        let placement = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<[f32; 4]>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { pipeline, placement }
    }

    /// Shows the frame of `pixels`, which holds `picture`.
    pub fn render(&self, pixels: &Pixels<'_>, viewport: Viewport, picture: &Picture<'_>) -> Result<(), pixels::Error> {
        let ([x, y], [scale, sharpness]) = (viewport.corner().to_array(), viewport.sampling(picture));
        pixels.queue().write_buffer(&self.placement, 0, [x, y, scale, sharpness].map(f32::to_le_bytes).as_flattened());
        let texture = pixels.texture().create_view(&Default::default());
        let bindings = pixels.device().create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&texture) },
                wgpu::BindGroupEntry { binding: 1, resource: self.placement.as_entire_binding() },
            ],
        });
        pixels.render_with(|encoder, view, _| {
            let target = wgpu::RenderPassColorAttachment {
                view,
                resolve_target: None,
                ops: Default::default(),
                depth_slice: None,
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(target)],
                ..Default::default()
            });
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.draw(0..3, 0..1);
            Ok(())
        })
    }
}
