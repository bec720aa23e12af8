//! The CPU canvas beside pixman and tiny-skia, and vertices beside a plain loop.

use benchmarks::{Discs, HARD, HEIGHT, Mesh, SOFT, WIDTH, discs, race, report, scatter, time};
use pixman::{FTransform, FormatCode, Operation};
use tiny_atlas::{Canvas, Filter, FrameId, Sprite, Vertex};
use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, PixmapRef};

const COUNT: usize = 2000;

fn main() {
    compare("soft alpha", &scatter(COUNT, SOFT, false), Filter::Nearest);
    compare("hard alpha", &scatter(COUNT, HARD, false), Filter::Nearest);
    compare("rotated and scaled, nearest", &scatter(COUNT, SOFT, true), Filter::Nearest);
    let mut filtered = scatter(COUNT, SOFT, true);
    filtered.set_filter(Filter::Linear);
    compare("rotated and scaled, linear", &filtered, Filter::Linear);
    vertices();

    let (few, many) = (scatter(8000, SOFT, true), scatter(80_000, SOFT, true));
    let (mut one, mut other) = (screen(), screen());
    let [few_time, many_time] =
        race([&mut || time(|| ours(&few, &mut one)), &mut || time(|| ours(&many, &mut other))]);
    let allocations = allocation_counter::measure(|| ours(&many, &mut one)).count_total;
    println!(
        "80,000 sprites take {:.1}× the time of 8,000, with {allocations} allocations",
        many_time / few_time
    );
}

fn screen() -> Vec<u32> {
    vec![0xff20_1010; (WIDTH * HEIGHT) as usize]
}

fn compare(work: &str, batch: &Discs, filter: Filter) {
    let mut disc = disc(batch.sprites()[0].frame);
    let [mut our_screen, mut pixman_screen, mut skia_screen] = [(); 3].map(|()| screen());
    let skia_disc = disc.clone();
    ours(batch, &mut our_screen);
    pixman(batch, filter, &mut disc, &mut pixman_screen);
    skia(batch, filter, &skia_disc, &mut skia_screen);
    assert_alike(&our_screen, &pixman_screen, "pixman");
    assert_alike(&our_screen, &skia_screen, "tiny-skia");

    let [our_time, pixman_time, skia_time] = race([
        &mut || time(|| ours(batch, &mut our_screen)),
        &mut || time(|| pixman(batch, filter, &mut disc, &mut pixman_screen)),
        &mut || time(|| skia(batch, filter, &skia_disc, &mut skia_screen)),
    ]);
    report(work, batch.len(), our_time, "pixman", pixman_time);
    report(work, batch.len(), our_time, "tiny-skia", skia_time);
}

/// A peer that drew something else would make its time meaningless.
fn assert_alike(ours: &[u32], theirs: &[u32], peer: &str) {
    let (ours, theirs): (&[u8], &[u8]) = (bytemuck::cast_slice(ours), bytemuck::cast_slice(theirs));
    let apart = ours.iter().zip(theirs).filter(|(a, b)| a.abs_diff(**b) > 16).count();
    assert!(apart < ours.len() / 50, "{peer} drew another picture: {apart} bytes differ");
}

fn disc(frame: FrameId<discs::Sheet>) -> Vec<u32> {
    let rows = discs::PIXELS.pages()[0].bytes().as_chunks::<4>().0.chunks(64);
    rows.flat_map(|row| &row[frame.index() * 32..][..32])
        .map(|&it| u32::from_le_bytes(it))
        .collect()
}

fn ours(batch: &Discs, screen: &mut [u32]) {
    let mut canvas = Canvas::rgba8(bytemuck::cast_slice_mut(screen), WIDTH, HEIGHT).unwrap();
    batch.draw(&mut canvas, &discs::PIXELS).unwrap();
}

/// In the format that pixman has its SIMD paths for. Blending treats red and blue alike.
fn pixman(batch: &Discs, filter: Filter, disc: &mut [u32], screen: &mut [u32]) {
    let image = |pixels, width: usize, height| {
        pixman::Image::from_slice_mut(FormatCode::A8R8G8B8, width, height, pixels, width * 4, false)
            .unwrap()
    };
    let (mut disc, mut screen) =
        (image(disc, 32, 32), image(screen, WIDTH as usize, HEIGHT as usize));
    let filter =
        if filter == Filter::Linear { pixman::Filter::Bilinear } else { pixman::Filter::Nearest };
    disc.set_filter(filter, &[]).unwrap();
    for &Sprite { x, y, scale_x: scale, rotation, .. } in batch.iter() {
        let mut reach = 16;
        if rotation != 0.0 {
            let (sine, cosine) = f64::from(rotation).sin_cos();
            reach = ((sine.abs() + cosine.abs()) * 16.0 * f64::from(scale)).ceil() as i32;
            let (sine, cosine, back) =
                (sine / f64::from(scale), cosine / f64::from(scale), f64::from(reach));
            let inverse = FTransform::new([
                [cosine, sine, 16.0 - back * (cosine + sine)],
                [-sine, cosine, 16.0 - back * (cosine - sine)],
                [0.0, 0.0, 1.0],
            ]);
            disc.set_transform(pixman::Transform::try_from(inverse).unwrap()).unwrap();
        }
        let corner = (x as i32 - reach, y as i32 - reach);
        screen.composite32(
            Operation::Over,
            &disc,
            None,
            (0, 0),
            (0, 0),
            corner,
            (2 * reach, 2 * reach),
        );
    }
}

fn skia(batch: &Discs, filter: Filter, disc: &[u32], screen: &mut [u32]) {
    let disc: Pixmap =
        PixmapRef::from_bytes(bytemuck::cast_slice(disc), 32, 32).unwrap().to_owned();
    let mut screen =
        tiny_skia::PixmapMut::from_bytes(bytemuck::cast_slice_mut(screen), WIDTH, HEIGHT).unwrap();
    let quality =
        if filter == Filter::Linear { FilterQuality::Bilinear } else { FilterQuality::Nearest };
    let paint = PixmapPaint { quality, ..PixmapPaint::default() };
    for &Sprite { x, y, scale_x: scale, rotation, .. } in batch.iter() {
        let place =
            tiny_skia::Transform::from_rotate(rotation.to_degrees()).post_scale(scale, scale);
        screen.draw_pixmap(-16, -16, disc.as_ref(), &paint, place.post_translate(x, y), None);
    }
}

fn vertices() {
    let batch = scatter(8000, SOFT, true);
    let (mut mesh, mut plain) =
        (Mesh(vec![Vertex::default(); 32_000]), vec![Vertex::default(); 32_000]);
    let [our_time, plain_time] =
        race([&mut || time(|| batch.draw(&mut mesh, &discs::PIXELS)), &mut || {
            time(|| plain_loop(&batch, std::hint::black_box(&mut plain)))
        }]);
    for (ours, plain) in mesh.0.iter().zip(&plain) {
        assert!(
            (ours.position[0] - plain.position[0]).abs() <= 0.5
                && (ours.uv, ours.color) == (plain.uv, plain.color)
        );
    }
    report(
        "8,000 rotating sprites to vertices",
        8000,
        our_time,
        "a plain loop with `sin_cos`",
        plain_time,
    );
}

/// What a game would write for itself: no flips, anchors, stored rotation, snapping or camera.
fn plain_loop(batch: &Discs, out: &mut [Vertex]) {
    let frames = std::hint::black_box(discs::FRAMES);
    for (sprite, out) in batch.iter().zip(out.as_chunks_mut::<4>().0) {
        let (frame, (sine, cosine)) = (&frames[sprite.frame.index()], sprite.rotation.sin_cos());
        let [left, top, width, height] =
            [frame.x, frame.y, frame.width, frame.height].map(f32::from);
        let color = sprite.color.premultiplied();
        *out = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[right, down]| {
            let (x, y) =
                ((right - 0.5) * width * sprite.scale_x, (down - 0.5) * height * sprite.scale_y);
            let position = [sprite.x + x * cosine - y * sine, sprite.y + x * sine + y * cosine];
            Vertex {
                position,
                uv: [(left + right * width) / 64.0, (top + down * height) / 32.0],
                color,
            }
        });
    }
}
