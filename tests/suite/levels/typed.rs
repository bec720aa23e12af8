//! The types that are generated for what a designer placed, from the files in `data/levels`.

use tiny_atlas::level::{ObjectId, Shape, Side};
use tiny_atlas::{Color, Rect};
use typed::levels::{Kind, Layer, Level, TileClass, classes, enums};

tiny_atlas::include_atlas!("$OUT_DIR/typed.png", serde);

fn kind(number: u32) -> Kind {
    ObjectId { level: Level::Cave, number }.object().unwrap().kind
}

#[test]
fn a_level_has_its_size_its_colour_and_its_fields() {
    const SIZE: [u32; 2] = Level::Cave.size();
    assert_eq!(
        (SIZE, Level::ALL, Level::from_name("cave")),
        ([6, 4], [Level::Cave, Level::West, Level::East], Some(Level::Cave))
    );
    assert_eq!(Level::Cave.background(), Some(Color::rgba(0x20, 0x30, 0x40, 0x80)));
    assert_eq!(
        [Level::Cave, Level::West].map(|it| it.fields().music),
        [Some("drip \"drip\"\n% été"), None]
    );
    assert_eq!(Vec::from_iter(Level::Cave.layers()), [Layer::H90_2, Layer::H90_1, Layer::Things]);
    assert_eq!(
        (
            Level::East.position(),
            Vec::from_iter(Level::West.neighbors().map(|it| (it.level, it.side)))
        ),
        ([4, 0], vec![(Level::East, Side::East)])
    );
}

#[test]
fn a_field_is_an_option_unless_every_object_or_the_project_has_it() {
    let stats = classes::Stats { armor: 2, speed: 1.5 };
    let moves = classes::Moves { fly: true, swim: false };
    assert_eq!(
        kind(1),
        Kind::Enemy {
            health: 10,
            mood: enums::Mood::Angry,
            moves,
            stats,
            r#type: Some("1"),
            range: 2.0
        }
    );
    let (stats, moves) =
        (classes::Stats { armor: 1, speed: 1.5 }, classes::Moves { fly: false, swim: false });
    assert_eq!(
        kind(2),
        Kind::Enemy {
            health: 3,
            mood: enums::Mood::Calm,
            moves,
            stats,
            r#type: Some("bat"),
            range: 0.5
        }
    );
    assert!(matches!(kind(3), Kind::Enemy { r#type: None, .. }));
}

#[test]
fn a_kind_is_its_class_or_its_name_and_names_that_clash_differ() {
    assert_eq!(
        [kind(4), kind(5), kind(6)],
        [
            Kind::Location_2 { max_speed_1: 1, max_speed_2: 2, self_: true, _0: 3 },
            Kind::Location_1,
            Kind::Unnamed
        ]
    );
    assert_eq!(kind(5).name(), "Location");
}

#[test]
fn references_paths_and_shapes_are_typed() {
    let Kind::Lever { opens, broken, route } = kind(7) else { panic!() };
    let path = opens.object().unwrap();
    assert_eq!((broken, path.layer, path.rect), (None, Layer::Things, Rect::new(1, 0, 2, 3)));
    let Shape::Path(points) = path.shape else { panic!() };
    assert_eq!(
        (Vec::from_iter(points), Vec::from_iter(route)),
        (vec![[1, 1], [3, 0], [2, 3]], vec![1.0, 2.5])
    );

    let Kind::Portal { to, stops, tint, icon } = Level::West.objects().next().unwrap().kind else {
        panic!()
    };
    assert_eq!(
        (to.level, to.object().unwrap().kind.name(), tint),
        (Level::East, "Exit", Color::rgb(255, 0, 0))
    );
    assert_eq!((Vec::from_iter(stops), icon.row().canvas_width), (vec![[3, 1]], 4));
}

#[test]
fn a_tile_has_its_class_its_properties_and_its_shapes() {
    let tile = |column| Level::Cave.tile(Layer::H90_2, column, 0_usize).unwrap();
    assert_eq!(
        [0, 2].map(|column| (
            tile(column).class(),
            tile(column).solid,
            tile(column).sound,
            tile(column).damage
        )),
        [(Some(TileClass::Wall), true, "thud", 0), (None, false, "", 0)]
    );
    // The second is the first, flipped across.
    assert_eq!(
        [0, 1].map(|column| tile(column).shapes().get(0).unwrap().rect),
        [Rect::new(0, 0, 1, 2), Rect::new(1, 0, 1, 2)]
    );
    assert!(
        Level::Cave.tile(Layer::H90_2, -1, 0).is_none()
            && Level::Cave.tile(Layer::Things, 0, 0).is_none()
    );
    assert_eq!(TileClass::ALL, [TileClass::Lava, TileClass::Wall], "no cell has lava yet");
}

#[test]
fn levels_layers_and_objects_are_saved_by_name() {
    let saved = (Level::Cave, Layer::Things, ObjectId { level: Level::East, number: 7 });
    let text = serde_json::to_string(&saved).unwrap();
    assert_eq!(text, r#"["cave","things",{"level":"East","number":7}]"#);
    assert_eq!(serde_json::from_str::<(Level, Layer, ObjectId<Level>)>(&text).unwrap(), saved);
}
