//! The demo, played to its end.

use game::art::levels::Level;
use game::{HEIGHT, Language, View, WIDTH, World, demo};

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

/// Runs toward a point for so many steps, or until the level changes.
fn run_toward(world: &mut World, target: [f32; 2], steps: usize) {
    let (level, _) = world.whereabouts();
    for _ in 0..steps {
        let (now, position) = world.whereabouts();
        if now != level {
            return;
        }
        let [x, y] = [0, 1].map(|axis| (target[axis] - position[axis]).clamp(-1.0, 1.0) as i8);
        world.step(game::Input { x, y, attack: false });
    }
}

/// In the hall's top wall, which ends at 32.
const DOOR: [f32; 2] = [232.0, 20.0];

#[test]
fn the_gate_stops_the_knight_until_he_has_cleared_a_wave() {
    let mut world = World::default();
    run_toward(&mut world, DOOR, 120);
    let (level, [x, y]) = world.whereabouts();
    assert!(
        level == Level::Hall && (x - DOOR[0]).abs() < 2.0 && (36.0..38.0).contains(&y),
        "{x}, {y}"
    );
}

#[test]
fn the_door_leads_from_the_hall_to_the_crypt() {
    let mut world = World::default();
    demo::inputs().for_each(|input| world.step(input));
    run_toward(&mut world, DOOR, 200);
    // Just below the crypt's door, which is the cell at 160,16.
    assert_eq!(world.whereabouts(), (Level::Crypt, [168.0, 44.0]));
    View::default().draw(&mut world, &mut vec![0; WIDTH * HEIGHT]).unwrap();
}

#[test]
fn the_greeting_has_a_green_word_and_a_red_heart_in_each_language() {
    let mut world = World::default();
    (0..150).for_each(|_| world.step(game::Input { x: 0, y: 0, attack: false }));
    let panels = [Language::English, Language::Russian].map(|language| {
        let (mut view, mut pixels) = (View::default(), vec![0; WIDTH * HEIGHT]);
        view.language = language;
        view.draw(&mut world, &mut pixels).unwrap();
        Vec::from_iter(
            pixels
                .chunks(WIDTH)
                .skip(150)
                .take(24)
                .flat_map(|row| &row[93..227])
                .map(|it| it & 0xff_ffff),
        )
    });
    assert!(panels[0] != panels[1]);
    assert!(
        panels
            .iter()
            .all(|panel| [0xffcd6b, 0x7de06b, 0xee4b54].iter().all(|it| panel.contains(it)))
    );
}
