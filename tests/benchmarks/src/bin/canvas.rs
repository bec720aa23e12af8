//! The CPU canvas beside SDL, pixman and tiny-skia. With an argument, only the work that has it in its name.

use benchmarks::art::{Art, SPACE, Scene, packed};
use benchmarks::peers::sdl::{Sdl, Way};
use benchmarks::peers::{Peer, pixman, skia};
use benchmarks::{HEIGHT, WIDTH, discs, race, race_all, report, time};
use tiny_atlas::{Canvas, Color, Filter, Texture};

const COUNT: usize = 2000;

fn main() {
    let space = packed(SPACE);
    let sdl = [2, 3].map(Sdl::load);
    let encoded = sdl.each_ref().map(|it| [(it, Way::Rle), (it, Way::KeyedRle)]);
    let disc = || Art::from_page(discs::PNG, "f 0 0 32 32 0 0 0 v 1");
    for (name, art) in
        [("real art", &(|| Art::new(&space)) as &dyn Fn() -> Art), ("one 32×32 disc", &disc)]
    {
        let soft = art();
        let hard = art().hardened();
        let scene = || soft.scatter(COUNT, [WIDTH, HEIGHT]);
        let blits = [
            (&sdl[0], Way::Blit),
            (&sdl[0], Way::Rle),
            (&sdl[1], Way::Blit),
            (&sdl[1], Way::Premultiplied),
            (&sdl[1], Way::Rle),
        ];
        compare(&format!("{name}, hard alpha"), &hard, &scene(), encoded.as_flattened());
        compare(&format!("{name}, soft alpha"), &soft, &scene(), &blits);
        compare(&format!("{name}, turned, nearest"), &soft, &scene().turned(Filter::Nearest), &[]);
        compare(&format!("{name}, turned, linear"), &soft, &scene().turned(Filter::Linear), &[]);
    }
    let art = Art::new(&space);
    compare(
        "real art, hard alpha, 200 on 1920×1080",
        &Art::new(&space).hardened(),
        &art.scatter(200, [1920, 1080]),
        encoded.as_flattened(),
    );
    compare("real art, a tint and alpha", &art, &art.scatter(200, [WIDTH, HEIGHT]).tinted(), &[]);
    threads(&art);
}

fn is_wanted(work: &str) -> bool {
    std::env::args().nth(1).is_none_or(|it| work.contains(&it))
}

fn compare(work: &str, art: &Art, scene: &Scene, blits: &[(&Sdl, Way)]) {
    if !is_wanted(work) {
        return;
    }
    let cuts = art.cuts();
    let texture = Texture::with_atlas(&art.atlas, [art.pixels()]).unwrap();
    let [width, height] = scene.size;
    let on_bytes = |screen: &mut [u32]| {
        let mut canvas = Canvas::rgba8(bytemuck::cast_slice_mut(screen), width, height).unwrap();
        scene.batch.draw(&mut canvas, &texture).unwrap();
    };
    let on_words = |screen: &mut [u32]| {
        scene.batch.draw(&mut Canvas::xrgb(screen, width, height).unwrap(), &texture).unwrap()
    };
    let mut all = vec![
        Peer { name: "ours".into(), draw: Box::new(on_bytes) },
        Peer { name: "ours on `xrgb`".into(), draw: Box::new(on_words) },
        pixman::peer(scene, &cuts),
    ];
    // tiny-skia has no tint.
    all.extend((scene.batch.sprites()[0].color == Color::WHITE).then(|| skia::peer(scene, &cuts)));
    all.extend(blits.iter().map(|&(sdl, way)| sdl.peer(way, scene, &cuts)));
    let mut screens = vec![scene.screen(); all.len()];
    all.iter_mut().zip(&mut screens).for_each(|(peer, screen)| (peer.draw)(screen));
    all.iter()
        .zip(&screens)
        .skip(2)
        .for_each(|(peer, screen)| assert_alike(&screens[0], screen, &peer.name));

    let runners =
        all.iter_mut().zip(&mut screens).map(|(peer, screen)| move || time(|| (peer.draw)(screen)));
    let times = race_all(&mut Vec::from_iter(runners));
    all.iter()
        .zip(&times)
        .skip(1)
        .for_each(|(peer, &theirs)| report(work, scene.batch.len(), times[0], &peer.name, theirs));
}

/// A peer that drew something else would make its time meaningless.
fn assert_alike(ours: &[u32], theirs: &[u32], peer: &str) {
    let differs = |(a, b): &(&u32, &u32)| {
        (0..3).any(|at| a.to_le_bytes()[at].abs_diff(b.to_le_bytes()[at]) > 16)
    };
    let apart = ours.iter().zip(theirs).filter(differs).count();
    assert!(apart < ours.len() / 50, "{peer} drew another picture: {apart} pixels differ");
}

/// The threads are started for each picture, as the simplest program would.
fn threads(art: &Art) {
    let texture = Texture::with_atlas(&art.atlas, [art.pixels()]).unwrap();
    let scene = || art.scatter(COUNT, [1920, 1080]);
    for (work, scene) in
        [("two threads, upright", scene()), ("two threads, turned", scene().turned(Filter::Linear))]
    {
        if !is_wanted(work) {
            continue;
        }
        let draw = |mut canvas: Canvas<'_, _>| scene.batch.draw(&mut canvas, &texture).unwrap();
        let mut whole = scene.screen();
        let mut split = scene.screen();
        let in_bands = |screen: &mut [u32]| {
            let mut canvas = Canvas::xrgb(screen, 1920, 1080).unwrap();
            let mut bands = canvas.bands(2);
            std::thread::scope(|scope| {
                let own = bands.next().unwrap();
                bands.for_each(|band| drop(scope.spawn(|| draw(band))));
                draw(own);
            });
        };
        let allocations =
            allocation_counter::measure(|| draw(Canvas::xrgb(&mut whole, 1920, 1080).unwrap()));
        in_bands(&mut split);
        assert!(whole == split && allocations.count_total == 0);
        let [two, one] = race([&mut || time(|| in_bands(&mut split)), &mut || {
            time(|| draw(Canvas::xrgb(&mut whole, 1920, 1080).unwrap()))
        }]);
        report(work, 1, two, "one thread", one);
    }
}
