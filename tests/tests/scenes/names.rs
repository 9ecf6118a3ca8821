//! Awkward names become fields, and nothing else.

carom_scene_macro::include_scene!(mod level = "tests/scenes/names.toml");

#[test]
fn each_field_is_the_handle_of_its_name() -> Result<(), carom::Error> {
    let mut world = level::World::new();
    let level = level::load(&mut world)?;
    #[rustfmt::skip]
    let fields = [
        level.left_flipper, level.r#type, level.é, level.self_, level._1st, level.the_big_one,
        level.panic, level.r#gen, level.all, level.handles, level.super_, level.r_fn,
    ];
    for (tag, id) in (1..).zip(fields) {
        assert_eq!(world.ball(id)?.tag(), tag);
    }
    Ok(())
}
