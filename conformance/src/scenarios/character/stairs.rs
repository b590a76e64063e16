//! Ledges, stairs and staying on the ground.

use super::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "character/step_height",
        "With a step height of 0.45 m it climbs 0.4 m and is stopped by 0.5 and 0.8 m: box or mesh, here or 100 m away.",
        step_height,
    ),
    Scenario::new(
        "character/stairs_up",
        "It walks up a flight of stairs at its level speed, slow or fast, straight or at an angle.",
        stairs_up,
    ),
    Scenario::new(
        "character/creeping",
        "However slowly it walks, it covers v t onto a step, and neither sinks back nor leaves the ground.",
        creeping,
    ),
    Scenario::new(
        "character/kerbs",
        "It walks over a bevelled kerb and a pipe that are lower than its step height.",
        kerbs,
    ),
    Scenario::new(
        "character/low_doorway",
        "It steps over a threshold under a lintel that leaves less room than its step height.",
        low_doorway,
    ),
    Scenario::new(
        "character/snap_down",
        "It stays grounded down stairs and a ramp, and does not without snapping.",
        snap_down,
    ),
    Scenario::new(
        "character/cliff",
        "Off a ledge higher than its snap distance it falls freely.",
        cliff,
    ),
];

fn step_height(context: &mut Context) -> Result {
    for (rate, offset) in [(30.0, 0.0), (60.0, 0.0), (60.0, 100.0), (144.0, 0.0), (144.0, 100.0)] {
        let origin = Vec3::new(offset, 0.0, offset);
        for height in [0.4, 0.5, 0.8] {
            let profile = [[-3.0, 0.0], [1.0, 0.0], [1.0, height], [6.0, height]];
            let boxes = fixed_at(origin, block([9.0, 1.0, 6.0])?.position([1.5, -0.5, 0.0]))
                .collider(block([5.0, height, 6.0])?.position([3.5, height / 2.0, 0.0]));
            for (name, level) in [("box", boxes), ("mesh", fixed_at(origin, strip(&profile)?))] {
                let mut world = context.world()?;
                world.create_body(level)?;
                let desc = standing_at(origin).radius(0.45).step_height(0.45);
                let path = Walk::new(world, desc, rate)?.go([2.0, 0.0, 0.0], 1.0)?;
                let expected = if height < 0.45 { [2.0, height, 0.0] } else { [0.55, 0.0, 0.0] };
                let case = format!("at a {name} of {height} m, {offset} m away, at {rate} Hz");
                context.near_vector(
                    format!("end {case}"),
                    path.end() - origin,
                    expected,
                    3.0 * FIT,
                );
                context.equal(format!("steps in the air {case}"), path.steps_in_air, 0);
            }
        }
    }
    Ok(())
}

fn stairs_up(context: &mut Context) -> Result {
    for rate in RATES {
        for (name, velocity, seconds) in [
            ("slowly", Vec3::new(0.5, 0.0, 0.0), 4.0),
            ("running", Vec3::new(6.0, 0.0, 0.0), 0.5),
            ("at an angle", Vec3::new(1.0, 0.0, 2.0), 2.0),
        ] {
            let mut world = world_with_floor(context)?;
            add_stairs(&mut world, 0.5, 5, [0.25, 0.18], 5.0)?;
            let start = Vec3::new(0.0, 0.0, -2.0);
            let path = Walk::new(world, standing_at(start), rate)?.go(velocity, seconds)?;
            let (case, way) = (format!("{name} at {rate} Hz"), velocity * seconds);
            let expected = start + way + Vec3::Y * 0.9;
            context.near_vector(format!("end {case}"), path.end(), expected, 0.03 * way.length());
            context.equal(format!("steps in the air {case}"), path.steps_in_air, 0);
        }
    }
    Ok(())
}

fn creeping(context: &mut Context) -> Result {
    for (radius, height) in [(0.3, 0.12), (0.3, 0.3), (0.15, 0.34)] {
        let size = [4.0, 2.0 * height, 8.0];
        for (name, step) in [("box", block(size)?), ("mesh", ColliderDesc::new(&mesh_box(size)?))] {
            for (velocity, rate) in [(Vec3::X * 0.1, 60.0), (Vec3::new(0.05, 0.0, 0.1), 144.0)] {
                let mut world = world_with_floor(context)?;
                world.create_body(fixed_at([2.0, 0.0, 0.0], step.clone()))?;
                let (start, seconds) = (Vec3::X * -0.35, 0.4 / velocity.x);
                let mut walk = Walk::new(world, standing_at(start).radius(radius), rate)?;
                let path = walk.go(velocity, seconds)?;
                let case =
                    format!("with a radius of {radius} m at a {name} of {height} m at {rate} Hz");
                let expected = start + velocity * seconds + Vec3::Y * height;
                context.near_vector(format!("end {case}"), path.end(), expected, FIT);
                let sunk = largest(path.strides().map(|stride| -stride.y));
                context.at_most(format!("largest drop {case}"), sunk, 0.5 * FIT);
                context.equal(format!("steps in the air {case}"), path.steps_in_air, 0);
            }
        }
    }
    Ok(())
}

fn kerbs(context: &mut Context) -> Result {
    let bevel = strip(&[[1.0, 0.0], [1.15, 0.25], [1.65, 0.25], [1.8, 0.0]])?;
    let pipe = fixed_at([1.2, 0.1, 0.0], Shape::capsule(3.0, 0.1)?)
        .rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    for (name, kerb, height) in [("kerb", fixed_at(Vec3::ZERO, bevel), 0.25), ("pipe", pipe, 0.2)] {
        for rate in RATES {
            let mut world = world_with_floor(context)?;
            world.create_body(kerb.clone())?;
            let path = Walk::new(world, standing_at(Vec3::ZERO), rate)?.go([2.0, 0.0, 0.0], 1.5)?;
            let case = format!("the {name} at {rate} Hz");
            context.near_vector(format!("end beyond {case}"), path.end(), [3.0, 0.0, 0.0], 0.1);
            context.near(format!("height on {case}"), path.highest(), height, FIT);
        }
    }
    Ok(())
}

fn low_doorway(context: &mut Context) -> Result {
    for rate in RATES {
        let mut world = world_with_floor(context)?;
        world.create_body(slab([1.0, 0.0, -2.0], [1.5, 0.15, 2.0])?)?;
        world.create_body(slab([1.0, 2.0, -2.0], [1.5, 3.0, 2.0])?)?;
        let path = Walk::new(world, standing_at(Vec3::ZERO), rate)?.go([2.0, 0.0, 0.0], 1.5)?;
        context.near_vector(format!("end at {rate} Hz"), path.end(), [3.0, 0.0, 0.0], 0.1);
    }
    Ok(())
}

fn snap_down(context: &mut Context) -> Result {
    for rate in RATES {
        for (name, has_stairs) in [("stairs", true), ("a ramp", false)] {
            for snaps in [true, false] {
                let mut world = world_with_floor(context)?;
                if has_stairs {
                    add_stairs(&mut world, 0.0, 5, [0.4, 0.2], 2.0)?;
                } else {
                    world.create_body(ramp(Vec3::ZERO, (1.0_f32 / 1.6).atan(), 1.6)?)?;
                    world.create_body(slab([1.6, 0.0, -3.0], [3.6, 1.0, 3.0])?)?;
                }
                let desc =
                    standing_at([3.0, 1.0, 0.0]).snap_distance(if snaps { 0.35 } else { 0.0 });
                let path = Walk::new(world, desc, rate)?.go([-5.0, 0.0, 0.0], 1.0)?;
                let case = format!("down {name} at {rate} Hz");
                if snaps {
                    context.equal(format!("steps in the air {case}"), path.steps_in_air, 0);
                    context.near_vector(format!("end {case}"), path.end(), [-2.0, 0.0, 0.0], 0.05);
                } else {
                    context.at_least(
                        format!("steps in the air unsnapped {case}"),
                        path.steps_in_air,
                        1,
                    );
                }
            }
        }
    }
    Ok(())
}

fn cliff(context: &mut Context) -> Result {
    for rate in RATES {
        let mut world = world_with_floor(context)?;
        world.create_body(slab([-3.0, 0.0, -3.0], [0.0, 3.0, 3.0])?)?;
        let mut walk = Walk::new(world, standing_at([-1.0, 3.0, 0.0]), rate)?;
        let path = walk.go([4.0, 0.0, 0.0], 1.5)?;
        context.near_vector(format!("end at {rate} Hz"), path.end(), [5.0, 0.0, 0.0], 3.0 * FIT);
        // It may roll 9 cm round the edge first, and each end of the fall is rounded to a step.
        let (seconds, ideal) = (path.steps_in_air as f32 / rate, (6.0 / GRAVITY).sqrt());
        context.near(format!("time in the air at {rate} Hz"), seconds, ideal, 0.012 + 2.0 / rate);
    }
    Ok(())
}
