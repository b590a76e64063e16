use std::cell::RefCell;

use crate::prelude::*;

thread_local! {
    static ERRORS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

struct Keeper;

impl log::Log for Keeper {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        ERRORS.with_borrow_mut(|errors| errors.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

#[test]
fn a_bad_value_is_logged_once_with_its_entity_and_harms_no_other() {
    type Fault = (fn(&mut EntityWorldMut<'_>), &'static str);
    let faults: [Fault; 8] = [
        (|it| _ = it.insert(Mass(-1.0)), "mass"),
        (|it| _ = it.insert(Collider::sphere(f32::NAN)), "radius"),
        (|it| _ = it.insert(Friction::new(-2.0)), "friction"),
        (|it| _ = it.insert(Transform::from_scale(Vec3::ZERO)), "scale"),
        (|it| _ = it.insert(Transform::from_xyz(f32::NAN, 0.0, 0.0)), "position"),
        (|it| _ = it.insert(LinearVelocity(Vec3::INFINITY)), "velocity"),
        (|it| _ = it.insert(ExternalForce { force: Vec3::NAN, torque: Vec3::ZERO }), "force"),
        (|it| _ = it.insert(Character(CharacterDesc::default().radius(-1.0))), "radius"),
    ];
    log::set_logger(&Keeper).unwrap();
    log::set_max_level(log::LevelFilter::Error);
    on_each_engine(|game| {
        for (index, (fault, word)) in faults.into_iter().enumerate() {
            for steps_before in [0, 2] {
                let good = game.spawn([5.0, 0.0, 0.0], unit_cube());
                let bad = game.spawn([0.0; 3], (unit_cube(), Name::new("Crate")));
                game.steps(steps_before);
                fault(&mut game.entity(bad));
                for _ in 0..5 {
                    game.edit::<RigidBody>(bad).set_changed();
                    game.steps(1);
                }
                let errors = ERRORS.take();
                let names = |text: &str| {
                    [&format!("{bad} \"Crate\""), word].iter().all(|it| text.contains(it))
                };
                assert!(errors.len() == 1 && names(&errors[0]), "fault {index}: {errors:?}");
                assert!(game.position(good).y < 0.0);
                for entity in [good, bad] {
                    game.entity(entity).despawn();
                }
            }
        }
        let mended = game.spawn([0.0; 3], (unit_cube(), Mass(0.0)));
        game.steps(1);
        game.edit::<Mass>(mended).0 = 2.0;
        game.steps(1);
        assert_eq!((game.body(mended).mass(), game.body(mended).colliders().len()), (2.0, 1));
        assert_eq!(ERRORS.take().len(), 1);
    });
}
