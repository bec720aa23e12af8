//! A material for each blend mode, which also does the filter, the flash and the clip.
//!
//! macroquad draws later, at the end of the frame, so none of these can be state of the texture.

use std::sync::{Mutex, PoisonError};

use macroquad::material::{Material, MaterialParams, gl_use_material, load_material};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource, UniformDesc,
    UniformType,
};
use tiny_atlas::{Blend, DrawList, Filter, Kind};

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

void main() {
    gl_Position = Projection * Model * vec4(position, 1.0);
    uv_and_position = vec4(texcoord, position.xy);
    color = color0 / 255.0;
    flash = normal / 255.0;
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

void main() {
    vec2 uv = uv_and_position.xy;
    vec2 at = uv_and_position.zw;
    vec4 tinted = color * texture2D(Texture, Sampling.z > 0.0 ? (floor(uv * Sampling.xy) + 0.5) / Sampling.xy : uv);
    if (tinted.a < Sampling.w || any(lessThan(at, Clip.xy)) || any(greaterThanEqual(at, Clip.zw))) {
        discard;
    }
    gl_FragColor = vec4(mix(tinted.rgb, flash.rgb * tinted.a, flash.a), tinted.a);
}";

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
