//! Sprites to vertices, beside the simplest loop that a game could write and beside a copy of the output.

use std::hint::black_box;

use benchmarks::{Discs, Mesh, SOFT, discs, race, report, scatter, time};
use tiny_atlas::Vertex;

const COUNT: usize = 8000;

fn main() {
    let rotating = scatter(COUNT, SOFT, true);
    compare("8,000 rotating sprites to vertices", &rotating, plain_loop::<true>);
    compare("8,000 upright sprites to vertices", &scatter(COUNT, SOFT, false), plain_loop::<false>);
}

fn compare(work: &str, batch: &Discs, plain_loop: fn(&Discs, &mut [Vertex])) {
    let [ours, mut plain, mut copy] = [(); 3].map(|()| vec![Vertex::default(); 4 * COUNT]);
    let mut mesh = Mesh(ours);
    let original = copy.clone();
    let [our_time, plain_time, copy_time] = race([
        &mut || time(|| batch.draw(&mut mesh, &discs::PIXELS)),
        &mut || time(|| plain_loop(batch, black_box(&mut plain))),
        &mut || time(|| black_box(&mut copy).copy_from_slice(&original)),
    ]);
    for (ours, plain) in mesh.0.iter().zip(&plain) {
        assert!(
            (ours.position[0] - plain.position[0]).abs() <= 0.5
                && (ours.uv, ours.color) == (plain.uv, plain.color)
        );
    }
    report(work, COUNT, our_time, "a plain loop", plain_time);
    report(work, COUNT, our_time, "a warm `memcpy` of the output", copy_time);
}

/// Its corners and UVs are constants. It has no frames, flips, anchors, snapping, camera or premultiplying.
fn plain_loop<const ROTATES: bool>(batch: &Discs, out: &mut [Vertex]) {
    const CORNERS: [([f32; 2], [f32; 2]); 4] = [
        ([-16.0, -16.0], [0.0, 0.0]),
        ([16.0, -16.0], [0.5, 0.0]),
        ([16.0, 16.0], [0.5, 1.0]),
        ([-16.0, 16.0], [0.0, 1.0]),
    ];
    for (sprite, out) in batch.iter().zip(out.as_chunks_mut::<4>().0) {
        let (sine, cosine) = if ROTATES { sprite.rotation.sin_cos() } else { (0.0, 1.0) };
        let sine = sine * sprite.scale_x;
        let cosine = cosine * sprite.scale_x;
        let color = sprite.color.into();
        for (out, ([x, y], uv)) in out.iter_mut().zip(CORNERS) {
            let [x, y] = if ROTATES {
                [x * cosine - y * sine, x * sine + y * cosine]
            } else {
                [x * cosine, y * cosine]
            };
            *out = Vertex { position: [sprite.x + x, sprite.y + y], uv, color };
        }
    }
}
