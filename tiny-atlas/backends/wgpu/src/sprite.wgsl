// The geometry of `DrawList::quads` and the sampling of the CPU canvas, for one instance a sprite.

struct Settings {
    x_axis: vec2f,
    y_axis: vec2f,
    origin: vec2f,
    target_size: vec2f,
    alpha: f32,
    is_filtered: u32,
    discards_clear: u32,
    is_linear_light: u32,
}

struct Sprite {
    @location(0) position_and_scale: vec4f,
    @location(1) rotation: f32,
    @location(2) color: vec4f,
    @location(3) flash: vec4f,
    // The frame's index, then the flips and the anchor.
    @location(4) tail: u32,
}

struct Corner {
    @builtin(position) position: vec4f,
    // In pixels of the upright, untrimmed canvas.
    @location(0) on_canvas: vec2f,
    @location(1) @interpolate(flat, either) color: vec4f,
    @location(2) @interpolate(flat, either) flash: vec4f,
    // The first and last pixel of the canvas that may be read.
    @location(3) @interpolate(flat, either) stored: vec4i,
    // Where the canvas's corner is on the page, and the canvas's last pixel.
    @location(4) @interpolate(flat, either) corner_and_last: vec4i,
    @location(5) @interpolate(flat, either) is_rotated: u32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(1) @binding(0) var page: texture_2d<f32>;
@group(1) @binding(1) var frames: texture_2d<u32>;

const FRAMES_PER_ROW = 256u;
const TAU = 6.283185307;
const PIECE_NUDGE = 1.0 / 64.0;

@vertex
fn whole(@builtin(vertex_index) index: u32, sprite: Sprite) -> Corner {
    return place(index, sprite, vec4u());
}

@vertex
fn cropped(@builtin(vertex_index) index: u32, sprite: Sprite, @location(5) crop: vec4u) -> Corner {
    return place(index, sprite, crop);
}

fn halves(pair: u32) -> vec2f {
    return vec2f(vec2u(pair & 0xffffu, pair >> 16u));
}

// A GPU may assume that no number is NaN or infinite, so only the bits can tell.
fn are_finite(numbers: vec4f) -> bool {
    return all((bitcast<vec4u>(numbers) & vec4u(0x7f800000u)) != vec4u(0x7f800000u));
}

// The cosine and the sine. A GPU's own are too coarse, and not exact at quarter turns.
fn turn(radians: f32) -> vec2f {
    let turns = radians * (1.0 / TAU);
    let quarters = (turns - round(turns)) * 4.0;
    let quadrant = round(quarters);
    let x = select(quarters - quadrant, 0.0, abs(quarters - quadrant) < 1e-6) * (TAU / 4.0);
    let s = x * x;
    let sine = x + x * s * (-0.16666655 + s * (0.008332161 - s * 0.000195153));
    let cosine = 1.0 + s * (-0.49999894 + s * (0.04165629 - s * 0.00135978));
    let whole = vec2f(1.0 - abs(quadrant), quadrant * (2.0 - abs(quadrant)));
    return cosine * whole + sine * vec2f(-whole.y, whole.x);
}

// The nearest whole number, with ties upward. Adding a half first could round.
fn snap(value: vec2f) -> vec2f {
    return floor(value) + step(vec2f(0.5), value - floor(value));
}

// The whole parts are added last, since a larger sum would round the fractions differently.
fn snapped_sum(a: vec2f, b: vec2f, nudge: f32) -> vec2f {
    return snap(a) + snap(b) + snap((a - snap(a)) + (b - snap(b)) + nudge);
}

fn place(index: u32, sprite: Sprite, crop: vec4u) -> Corner {
    let frame = min(sprite.tail & 0xffffu, textureDimensions(frames).y * FRAMES_PER_ROW - 1u);
    let at = vec2u(frame % FRAMES_PER_ROW * 2u, frame / FRAMES_PER_ROW);
    let row = textureLoad(frames, at, 0);
    let more = textureLoad(frames, at + vec2u(1u, 0u), 0);
    let size = halves(row.y);
    let local = halves(row.z);
    let canvas = halves(row.w);
    let pivot = vec2f(bitcast<vec2i>(vec2u(more.x << 16u, more.x)) >> vec2u(16u)) / 8.0;

    let flags = vec2u(sprite.tail >> 16u);
    let mirror = 1.0 - 2.0 * vec2f((flags >> vec2u(0u, 1u)) & vec2u(1u));
    let side = vec2f((flags >> vec2u(2u, 4u)) & vec2u(3u));
    let anchor = canvas / 2.0 + select((side - 2.0) * canvas / 2.0 * mirror, pivot, side == vec2f());
    let scale = sprite.position_and_scale.zw * mirror;
    let heading = turn(sprite.rotation);
    let camera = mat2x2f(settings.x_axis, settings.y_axis);
    let own_axes = mat2x2f(heading * scale.x, vec2f(-heading.y, heading.x) * scale.y);
    let own_origin = sprite.position_and_scale.xy - own_axes * anchor;
    let axes = camera * own_axes;
    var nudge = 0.0;
    var is_snapped = vec2(false);

    let crop_start = vec2f(crop.xy);
    let crop_end = 65535.0 - vec2f(crop.zw);
    var start = max(local, crop_start);
    var end = min(local + size, crop_end);
    var out: Corner;
    if any(start >= end) || !are_finite(sprite.position_and_scale) || !are_finite(vec4f(sprite.rotation)) {
        return out;
    }
    if settings.is_filtered == 0u {
        nudge = select(0.0, PIECE_NUDGE, any(crop != vec4u()) && (flags.x & 64u) != 0u);
        is_snapped = abs(axes[0] - round(axes[0])) + abs(axes[1] - round(axes[1])) == vec2f();
        out.stored = vec4i(vec4f(start, end - 1.0));
    } else {
        start = max(select(local, local - 0.5, local > vec2f()), crop_start);
        end = min(select(local + size, local + size + 0.5, local + size < canvas), crop_end);
        out.stored = vec4i(vec4f(local, local + size - 1.0));
    }

    out.on_canvas = select(start, end, (vec2u(index) & vec2u(1u, 2u)) != vec2u());
    // The corner goes through the camera by itself, so that a neighbour's lands on the same bits.
    let loose = camera * (own_origin + own_axes * out.on_canvas) + settings.origin + nudge;
    let snapped = snapped_sum(camera * own_origin, settings.origin, nudge) + axes * out.on_canvas;
    let position = select(loose, snapped, is_snapped) / settings.target_size;
    out.position = vec4f(position.x * 2.0 - 1.0, 1.0 - position.y * 2.0, 0.0, 1.0);
    out.color = vec4f(sprite.color.rgb, 1.0) * (round(sprite.color.a * settings.alpha * 255.0) / 255.0);
    out.flash = sprite.flash;
    out.is_rotated = more.y;
    let corner = halves(row.x) + select(-local, vec2f(-local.y, size.x - 1.0 + local.x), more.y != 0u);
    out.corner_and_last = vec4i(vec4f(corner, max(canvas, local + size) - 1.0));
    return out;
}

fn texel(in: Corner, pixel: vec2i) -> vec4f {
    let offset = select(pixel, vec2i(pixel.y, -pixel.x), in.is_rotated != 0u);
    return textureLoad(page, in.corner_and_last.xy + offset, 0);
}

// The canvas's edge repeats, and what was trimmed is clear. So neighbours never bleed in.
fn tap(in: Corner, wanted: vec2i) -> vec4f {
    let pixel = clamp(wanted, vec2i(), in.corner_and_last.zw);
    let stored = clamp(pixel, in.stored.xy, in.stored.zw);
    return select(vec4f(), texel(in, stored), all(stored == pixel));
}

fn to_linear_light(color: vec4f) -> vec4f {
    let straight = color.rgb / max(color.a, 1e-6);
    let curved = pow((straight + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curved, straight / 12.92, straight <= vec3f(0.04045)) * color.a, color.a);
}

@fragment
fn paint(in: Corner) -> @location(0) vec4f {
    var sampled: vec4f;
    if settings.is_filtered == 0u {
        sampled = texel(in, clamp(vec2i(floor(in.on_canvas)), in.stored.xy, in.stored.zw));
    } else {
        let first = vec2i(floor(in.on_canvas - 0.5));
        let weight = in.on_canvas - 0.5 - vec2f(first);
        let upper = mix(tap(in, first), tap(in, first + vec2i(1, 0)), weight.x);
        let lower = mix(tap(in, first + vec2i(0, 1)), tap(in, first + vec2i(1, 1)), weight.x);
        sampled = mix(upper, lower, weight.y);
    }
    let tinted = sampled * in.color;
    let color = vec4f(mix(tinted.rgb, in.flash.rgb * tinted.a, in.flash.a), tinted.a);
    if settings.discards_clear != 0u && color.a < 0.5 / 255.0 {
        discard;
    }
    if settings.is_linear_light != 0u {
        return to_linear_light(color);
    }
    return color;
}
