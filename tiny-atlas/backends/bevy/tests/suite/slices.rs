//! Slices in the world, and children that follow them.

use std::f32::consts::FRAC_PI_2;

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use tiny_atlas_bevy::{AnimationEvent, FollowSlice, Slices, WorldSlice};

use crate::hero::{Anim, Sheet, Slice};
use crate::{Hero, art, client, edit, get, server, spawn, step};

fn slice(app: &mut App, entity: Entity, slice: Slice) -> Option<WorldSlice> {
    app.world_mut().run_system_once(move |slices: Slices| slices.get(entity, slice)).unwrap()
}

/// Of the body, which is 8×12 at 24,20 of a canvas whose middle is 28,20.
fn bounds(bundle: impl Bundle) -> [i32; 4] {
    let mut app = server();
    let entity = spawn(&mut app, (Hero::animation(Anim::Idle), bundle));
    let Rect { min, max } = slice(&mut app, entity, Slice::Body).unwrap().bounds();
    [min.x, min.y, max.x, max.y].map(|it| it.round() as i32)
}

#[test]
fn a_slice_follows_the_transform_flips_anchor_and_size() {
    assert_eq!(bounds(()), [-4, -12, 4, 0]);
    assert_eq!(
        bounds(Transform::from_xyz(100.0, 50.0, 0.0).with_scale(Vec3::splat(2.0))),
        [92, 26, 108, 50]
    );
    assert_eq!(bounds(Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2))), [0, -4, 12, 4]);
    assert_eq!(bounds(Sprite { flip_y: true, ..default() }), [-4, 0, 4, 12]);
    assert_eq!(bounds(Anchor::BOTTOM_LEFT), [24, 8, 32, 20]);
    assert_eq!(
        bounds((Anchor::BOTTOM_LEFT, Sprite { flip_y: true, ..default() })),
        [24, 20, 32, 32]
    );
    assert_eq!(bounds(Sprite::sized(Vec2::new(112.0, 20.0))), [-8, -6, 8, 0]);
}

#[test]
fn an_event_has_its_hitbox_though_the_update_went_past_it() {
    #[derive(Resource)]
    struct Hit(bool);
    let mut app = server();
    let target =
        spawn(&mut app, (Hero::animation(Anim::Idle), Transform::from_xyz(-20.0, 0.0, 0.0)));
    let attacker =
        spawn(&mut app, (Hero::animation(Anim::Attack), Sprite { flip_x: true, ..default() }));
    assert_eq!(slice(&mut app, attacker, Slice::Hitbox), None);
    app.add_observer(
        move |it: On<AnimationEvent<Sheet>>, slices: Slices, mut commands: Commands| {
            let hitbox = slices.at(&it, Slice::Hitbox);
            let body = slices.get(target, Slice::Body);
            commands.insert_resource(Hit(hitbox.unwrap().overlaps(&body.unwrap())));
        },
    );
    step(&mut app, 240);
    assert_eq!(slice(&mut app, attacker, Slice::Hitbox), None);
    assert!(app.world().resource::<Hit>().0);
}

#[test]
fn the_slice_of_another_sheet_is_not_found() {
    let mut app = server();
    let entity = spawn(&mut app, Hero::animation(Anim::Idle));
    let found =
        app.world_mut().run_system_once(move |slices: Slices| slices.get(entity, art::Slice::Body));
    assert_eq!(found.unwrap(), None);
}

#[test]
fn a_child_stays_on_a_slice_and_hides_without_it() {
    let mut app = client();
    let parent =
        spawn(&mut app, (Hero::animation(Anim::Attack), Transform::from_xyz(100.0, 0.0, 0.0)));
    let child = spawn(
        &mut app,
        (FollowSlice::new(Slice::Hitbox), ChildOf(parent), Transform::from_xyz(0.0, 0.0, 3.0)),
    );
    assert!(!is_visible(&app, child));

    // The hitbox's middle is at 41.5,23.5 of the canvas.
    step(&mut app, 70);
    assert!(is_visible(&app, child));
    assert_eq!(get::<GlobalTransform>(&app, child).translation(), Vec3::new(113.5, -3.5, 3.0));
    edit::<Sprite>(&mut app, parent).flip_x = true;
    step(&mut app, 1);
    assert_eq!(get::<GlobalTransform>(&app, child).translation(), Vec3::new(86.5, -3.5, 3.0));
    assert_eq!(get::<Transform>(&app, child).scale, Vec3::new(-1.0, 1.0, 1.0));
    step(&mut app, 200);
    assert!(!is_visible(&app, child));
}

#[test]
fn a_hidden_child_shows_again_when_it_stops_following_unless_the_user_hid_it() {
    type Change = fn(&mut EntityWorldMut);
    let cases: [(Change, _); 4] = [
        (|it| _ = it.remove::<FollowSlice>(), true),
        (|it| _ = it.remove::<ChildOf>(), true),
        (|it| _ = it.insert(FollowSlice::new(Slice::Body)), true),
        (|it| _ = it.insert(Visibility::Hidden), false),
    ];
    for (change, expected) in cases {
        let mut app = client();
        let parent = spawn(&mut app, Hero::animation(Anim::Attack));
        let child = spawn(&mut app, (FollowSlice::new(Slice::Hitbox), ChildOf(parent)));
        change(&mut app.world_mut().entity_mut(child));
        [1, 70].into_iter().for_each(|it| step(&mut app, it));
        assert_eq!(is_visible(&app, child), expected);
    }
}

#[test]
fn an_entity_has_no_slices_once_its_component_is_removed() {
    let mut app = server();
    let entity = spawn(&mut app, Hero::animation(Anim::Idle));
    app.world_mut().entity_mut(entity).remove::<Hero>();
    assert_eq!(slice(&mut app, entity, Slice::Body), None);
}

#[test]
fn editing_one_side_of_the_size_leaves_the_other() {
    let mut app = server();
    let entity =
        spawn(&mut app, (Hero::animation(Anim::Idle), Sprite::sized(Vec2::new(56.0, 40.0))));
    for width in [84.0, 112.0] {
        edit::<Sprite>(&mut app, entity).custom_size.as_mut().unwrap().x = width;
        step(&mut app, 0);
    }
    assert_eq!(
        slice(&mut app, entity, Slice::Body).unwrap().bounds().size(),
        Vec2::new(16.0, 12.0)
    );
}

fn is_visible(app: &App, entity: Entity) -> bool {
    get::<InheritedVisibility>(app, entity).get()
}

#[test]
fn a_clone_of_a_hidden_follower_shows_with_the_slice_and_the_users_choice_lasts() {
    let mut app = client();
    let parent = spawn(&mut app, Hero::animation(Anim::Attack));
    let follower = spawn(&mut app, (FollowSlice::new(Slice::Hitbox), ChildOf(parent)));
    let below = spawn(&mut app, (Visibility::Inherited, ChildOf(follower)));
    let hidden =
        spawn(&mut app, (FollowSlice::new(Slice::Hitbox), ChildOf(parent), Visibility::Hidden));
    let clone = app.world_mut().entity_mut(follower).clone_and_spawn();
    for (millis, has_slice) in [(0, false), (70, true), (200, false)] {
        step(&mut app, millis);
        assert_eq!([follower, below, clone].map(|it| is_visible(&app, it)), [has_slice; 3]);
        assert!(!is_visible(&app, hidden));
        assert_eq!(get::<Visibility>(&app, follower), Visibility::Inherited);
    }
}
