//! Components as an inspector reaches them.

use bevy::prelude::*;
use bevy::reflect::GetPath;

use crate::hero::Anim;
use crate::{Hero, get, server, spawn, step};

#[test]
fn an_inspector_finds_the_player_reads_it_and_edits_it() {
    let mut app = server();
    let entity = spawn(&mut app, Hero::animation(Anim::Run));
    step(&mut app, 160);
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let found = registry.get(std::any::TypeId::of::<Hero>()).unwrap();
    assert_eq!(found.type_info().type_path_table().short_path(), "AtlasSprite<Player<Anim>>");
    let access = found.data::<ReflectComponent>().unwrap();

    let mut component = access.reflect_mut(app.world_mut().entity_mut(entity)).unwrap();
    assert_eq!(component.path::<String>("status.name").unwrap(), "Run");
    assert_eq!(*component.path::<u32>("status.frame").unwrap(), 2);
    *component.path_mut::<u32>("status.frame").unwrap() = 5;
    *component.path_mut::<bool>("status.is_paused").unwrap() = true;
    drop(registry);
    [0, 200].into_iter().for_each(|it| step(&mut app, it));
    assert_eq!(get::<Hero>(&app, entity).frame(), Anim::Run.frame(5));
}

#[test]
fn a_cloned_entity_plays_on_by_itself() {
    let mut app = server();
    let entity = spawn(&mut app, Hero::animation(Anim::Run));
    step(&mut app, 80);
    let clone = app.world_mut().entity_mut(entity).clone_and_spawn();
    app.world_mut().despawn(entity);
    let twin = spawn(&mut app, Hero::animation(Anim::Run));
    crate::edit::<Hero>(&mut app, twin).seek_frame(1);
    step(&mut app, 80);
    assert_eq!(get::<Hero>(&app, clone).frame_index(), 2);
    assert_eq!(get::<bevy::sprite::Anchor>(&app, clone), get::<bevy::sprite::Anchor>(&app, twin));
}
