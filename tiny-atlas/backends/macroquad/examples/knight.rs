//! A knight who runs after the pointer.

use std::time::Duration;

use macroquad::prelude::*;
use tiny_atlas::{Batch, Player, Sprite};
use tiny_atlas_macroquad::Macroquad;

tiny_atlas::include_atlas!("../../assets/hero.png");

#[macroquad::main("knight")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let texture = tiny_atlas_macroquad::load::<hero::Sheet>()?;
    let mut player = Player::new(hero::Anim::Idle);
    let mut position = vec2(400.0, 300.0);
    loop {
        let way = Vec2::from(mouse_position()) - position;
        position += way.clamp_length_max(240.0 * get_frame_time());
        player.play(if way.length() > 1.0 { hero::Anim::Run } else { hero::Anim::Idle });
        player.advance(Duration::from_secs_f32(get_frame_time()));

        let mut batch = Batch::new([Sprite::EMPTY]);
        batch.push(
            Sprite::new(player.frame()).at(position.x, position.y).scale(4.0).flip_x(way.x < 0.0),
        )?;
        clear_background(DARKGRAY);
        draw_ellipse(position.x, position.y + 50.0, 32.0, 10.0, 0.0, BLACK);
        batch.draw(&mut Macroquad, &texture)?;
        next_frame().await;
    }
}
