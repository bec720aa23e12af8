//! The demo, played to its end.

use game::{HEIGHT, View, WIDTH, World, demo};

#[test]
fn the_demo_clears_the_first_wave() {
    let mut world = World::default();
    demo::inputs().for_each(|input| world.step(input));
    // Six monsters of two blows each, at 10 a blow and 100 a monster.
    assert_eq!((world.hits, world.score), (12, 720));
}

#[test]
fn without_the_attack_key_nothing_is_hit() {
    let mut world = World::default();
    demo::inputs().for_each(|input| world.step(game::Input { attack: false, ..input }));
    assert_eq!((world.hits, world.score), (0, 0));
}

#[test]
fn no_frame_allocates_even_with_thousands_of_particles() {
    let mut world = World::default();
    let mut view = View::default();
    let mut pixels = vec![0; WIDTH * HEIGHT];
    let mut most_particles = 0;
    let allocations = allocation_counter::measure(|| {
        for input in demo::inputs().chain(demo::inputs()) {
            world.step(input);
            view.draw(&mut world, &mut pixels).unwrap();
            most_particles = most_particles.max(world.particle_count());
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(most_particles > 2000, "{most_particles}");
}
