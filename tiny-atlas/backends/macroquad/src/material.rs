//! A material for each blend mode, which also does the filter, the flash and the clip.
//!
//! macroquad draws later, at the end of the frame, so none of these can be state of the texture.

use std::sync::{Mutex, PoisonError};

use macroquad::material::{Material, MaterialParams, gl_use_material, load_material};
use macroquad::math::Vec4;
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource, UniformDesc,
    UniformType,
};
use tiny_atlas::{Blend, Color, DrawList, Filter, FrameRow, Kind};

use crate::Error;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform mat4 Model;
uniform mat4 Projection;
varying vec4 uv_and_position;
varying vec4 color;
varying vec4 flash;
varying vec4 outermost;
varying vec4 is_trimmed;

void main() {
    gl_Position = Projection * Model * vec4(position, 1.0);
    uv_and_position = vec4(texcoord, position.xy);
    color = color0 / 255.0;
    vec4 both = abs(normal) - 1.0;
    vec4 edges = floor(both / 256.0);
    flash = (both - edges * 256.0) / 255.0;
    outermost = edges + vec4(0.5, 0.5, -0.5, -0.5);
    is_trimmed = step(normal, vec4(0.0));
}";

const FRAGMENT: &str = "#version 100
precision highp float;
uniform sampler2D Texture;
uniform vec4 Clip;
// The page's size, whether to take the nearest texel, and the least alpha that is drawn.
uniform vec4 Sampling;
varying vec4 uv_and_position;
varying vec4 color;
varying vec4 flash;
// The centres of the frame's leftmost, top, rightmost and bottom texels.
varying vec4 outermost;
varying vec4 is_trimmed;

void main() {
    vec2 wanted = uv_and_position.xy * Sampling.xy;
    vec2 at = uv_and_position.zw;
    // The frame's edge repeats, and fades out where it was trimmed. So neighbours never bleed in.
    vec2 texel = clamp(wanted, outermost.xy, outermost.zw);
    vec2 kept = 1.0 - max(texel - wanted, 0.0) * is_trimmed.xy - max(wanted - texel, 0.0) * is_trimmed.zw;
    if (Sampling.z > 0.0) {
        texel = floor(texel) + 0.5;
        kept = vec2(1.0);
    }
    vec4 tinted = color * texture2D(Texture, texel / Sampling.xy) * (kept.x * kept.y);
    if (tinted.a < Sampling.w || any(lessThan(at, Clip.xy)) || any(greaterThanEqual(at, Clip.zw))) {
        discard;
    }
    gl_FragColor = vec4(mix(tinted.rgb, flash.rgb * tinted.a, flash.a), tinted.a);
}";

/// What the vertex shader takes as `normal`, the only attribute that macroquad leaves free.
///
/// Each number is for one side of the frame's pixels on the page: left, top, right and bottom. It is
/// 256 × the side's place + a channel of the flash + 1, and is negative if that side was trimmed.
pub(crate) fn edges_and_flash(frame: &FrameRow, flash: Color) -> Vec4 {
    let [x, y, width, height] = [frame.x, frame.y, frame.width, frame.height].map(i32::from);
    let (left, top) = (frame.local_x > 0, frame.local_y > 0);
    let right = i32::from(frame.local_x) + width < frame.canvas_width.into();
    let bottom = i32::from(frame.local_y) + height < frame.canvas_height.into();
    let (edges, is_trimmed) = match frame.rotated {
        false => ([x, y, x + width, y + height], [left, top, right, bottom]),
        true => ([x, y, x + height, y + width], [top, right, bottom, left]),
    };
    let flash = <[u8; 4]>::from(flash);
    Vec4::from_array(std::array::from_fn(|side| {
        let both = edges[side] * 256 + i32::from(flash[side]) + 1;
        (if is_trimmed[side] { -both } else { both }) as f32
    }))
}

/// A static is never dropped, so none of these outlives its context only to be deleted from it.
static MATERIALS: Mutex<Vec<(Blend, Material)>> = Mutex::new(Vec::new());

pub(crate) fn use_for(list: &DrawList<'_, impl Kind>) -> Result<(), Error> {
    let mut materials = MATERIALS.lock().unwrap_or_else(PoisonError::into_inner);
    let index =
        materials.iter().position(|(blend, _)| *blend == list.blend()).unwrap_or(materials.len());
    if index == materials.len() {
        materials.push((list.blend(), create(list.blend())?));
    }
    let material = &materials[index].1;
    let [width, height] = list.page_size().map(f32::from);
    let edges = list.clip().map_or([i32::MIN, i32::MIN, i32::MAX, i32::MAX], |it| {
        [it.x, it.y, it.right(), it.bottom()]
    });
    let least_alpha = if list.blend() == Blend::Replace { 0.5 / 255.0 } else { 0.0 };
    gl_use_material(material);
    material.set_uniform("Clip", edges.map(|edge| edge as f32));
    material.set_uniform(
        "Sampling",
        [width, height, f32::from(list.filter() == Filter::Nearest), least_alpha],
    );
    Ok(())
}

fn create(blend: Blend) -> Result<Material, Error> {
    use BlendFactor::{One, OneMinusValue, Value, Zero};
    let (source, target) = match blend {
        Blend::Normal => (One, OneMinusValue(BlendValue::SourceAlpha)),
        Blend::Add => (One, One),
        Blend::Multiply => {
            (Value(BlendValue::DestinationColor), OneMinusValue(BlendValue::SourceAlpha))
        }
        Blend::Screen => (One, OneMinusValue(BlendValue::SourceColor)),
        Blend::Replace => (One, Zero),
        _ => return Err(Error::Blend(blend)),
    };
    let state = Some(BlendState::new(Equation::Add, source, target));
    let parameters = MaterialParams {
        pipeline_params: PipelineParams {
            color_blend: state,
            alpha_blend: state,
            ..Default::default()
        },
        uniforms: ["Clip", "Sampling"]
            .map(|name| UniformDesc::new(name, UniformType::Float4))
            .into(),
        textures: Vec::new(),
    };
    load_material(ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT }, parameters)
        .map_err(|error| Error::Shader(error.to_string()))
}
