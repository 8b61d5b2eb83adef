// Scales the picture into the window, as `Viewport::blit` does on the CPU.

struct Placement {
    corner: vec2<f32>,
    scale: f32,
    sharpness: f32,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var<uniform> placement: Placement;

// One triangle that covers the window.
@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn texel(at: vec2<f32>) -> vec4<f32> {
    return textureLoad(picture, clamp(vec2<i32>(at), vec2(0), vec2<i32>(textureDimensions(picture)) - 1), 0);
}

@fragment
fn pixel(@builtin(position) at: vec4<f32>) -> @location(0) vec4<f32> {
    let place = (at.xy - placement.corner) / placement.scale;
    if any(place < vec2(0.0)) || any(place >= vec2<f32>(textureDimensions(picture))) {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    let before = floor(place - 0.5);
    let share = saturate((place - before - 1.0) * placement.sharpness + 0.5);
    let top = mix(texel(before), texel(before + vec2(1.0, 0.0)), share.x);
    let bottom = mix(texel(before + vec2(0.0, 1.0)), texel(before + vec2(1.0, 1.0)), share.x);
    return mix(top, bottom, share.y);
}
