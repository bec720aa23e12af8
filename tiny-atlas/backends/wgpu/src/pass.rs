//! The backend itself: one upload and one draw call for each list.

use bytemuck::{Pod, Zeroable};
use tiny_atlas::{Backend, Blend, DrawList, Filter, Float, Kind, Rect, Sprite};
use wgpu::{BufferSize, RenderPass};

use crate::{Error, Page, Renderer};

/// A [`Renderer`] recording into a render pass. It draws both kinds of sprite.
#[derive(Debug)]
pub struct Pass<'a, 'b> {
    renderer: &'a mut Renderer,
    pass: &'a mut RenderPass<'b>,
    size: [u32; 2],
    arena: usize,
    draw_calls: usize,
}

/// The shader's `Settings`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Settings {
    camera: [[f32; 2]; 3],
    target_size: [f32; 2],
    alpha: f32,
    is_filtered: u32,
    discards_clear: u32,
    is_linear_light: u32,
}

impl Settings {
    pub(crate) const SIZE: BufferSize = BufferSize::new(size_of::<Self>() as u64).unwrap();
}

impl<'a, 'b> Pass<'a, 'b> {
    pub(crate) fn new(
        renderer: &'a mut Renderer,
        pass: &'a mut RenderPass<'b>,
        size: [u32; 2],
        arena: usize,
    ) -> Self {
        Self { renderer, pass, size, arena, draw_calls: 0 }
    }

    /// How many draw calls it has recorded.
    pub fn draw_calls(&self) -> usize {
        self.draw_calls
    }

    fn settings(&self, list: &DrawList<'_, impl Kind>) -> Settings {
        let camera = list.transform();
        Settings {
            camera: [camera.x_axis, camera.y_axis, camera.origin],
            target_size: self.size.map(|side| side as f32),
            alpha: f32::from(list.alpha()) / 255.0,
            is_filtered: (list.filter() == Filter::Linear).into(),
            discards_clear: (list.blend() == Blend::Replace).into(),
            is_linear_light: self.renderer.pipelines.target.is_linear_light.into(),
        }
    }
}

impl<K: Kind> Backend<Page, K> for Pass<'_, '_> {
    type Error = Error;

    fn draw(&mut self, page: &Page, list: DrawList<'_, K>) -> Result<(), Error> {
        list.check_size(page.size).map_err(Error::Size)?;
        let whole = Rect::new(0, 0, self.size[0], self.size[1]);
        let window = list.window(whole);
        let settings = self.settings(&list);
        if window.is_empty() {
            return Ok(());
        }
        let Renderer { device, queue, pipelines, arenas, converted } = &mut *self.renderer;
        let sprites = list.downcast::<Float>().map_or_else(
            || {
                converted.clear();
                converted.extend(list.sprites().iter().map(|&it| Into::<Sprite>::into(it)));
                &converted[..]
            },
            |list| list.sprites(),
        );

        // One write for all three parts: each write costs about as much as copying 2,000 sprites.
        let parts: [&[u8]; 3] = [
            bytemuck::bytes_of(&settings),
            bytemuck::cast_slice(sprites),
            bytemuck::cast_slice(list.crops()),
        ];
        let [settings_end, sprites_end, end] =
            [1, 2, 3].map(|count| parts[..count].iter().map(|it| it.len()).sum::<usize>());
        let (buffer, group, start) =
            arenas[self.arena].take(device, &pipelines.settings_layout, end as u64)?;
        let view = BufferSize::new(end as u64)
            .and_then(|size| queue.write_buffer_with(buffer, start, size));
        let mut view = view.ok_or(Error::TooManySprites)?;
        for (part, at) in parts.into_iter().zip([0, settings_end, sprites_end]) {
            view.slice(at..at + part.len()).copy_from_slice(part);
        }

        let pass = &mut *self.pass;
        let has_crops = !list.crops().is_empty();
        let slice = |from: usize, to: usize| buffer.slice(start + from as u64..start + to as u64);
        pass.set_pipeline(pipelines.get(device, list.blend(), has_crops)?);
        pass.set_bind_group(0, group, &[start as u32]);
        pass.set_bind_group(
            1,
            &page.bind_group(
                device,
                queue,
                &pipelines.page_layout,
                (list.frames(), list.frames_key()),
            ),
            &[],
        );
        pass.set_vertex_buffer(0, slice(settings_end, sprites_end));
        if has_crops {
            pass.set_vertex_buffer(1, slice(sprites_end, end));
        }
        let scissor = |pass: &mut RenderPass<'_>, it: Rect| {
            if window != whole {
                pass.set_scissor_rect(it.x as u32, it.y as u32, it.width, it.height);
            }
        };
        scissor(pass, window);
        pass.draw(0..4, 0..sprites.len() as u32);
        scissor(pass, whole);
        self.draw_calls += 1;
        Ok(())
    }
}
