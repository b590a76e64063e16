use anyphys::PoseHistory;

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "network/shot_into_the_past",
        "A ray meets a moving, turning body where it was at the time asked, also between two steps, and not where it is.",
        shot_into_the_past,
    ),
    Scenario::new(
        "network/swing_into_the_past",
        "A ball that is cast at the past stops a radius short of where a character was, unless a wall or the filter comes between.",
        swing_into_the_past,
    )
    .needs(&[Capability::Characters]),
    Scenario::new(
        "network/past_of_sleepers_and_newcomers",
        "What slept is where it lay, what came later is not there yet, and what was removed is gone.",
        past_of_sleepers_and_newcomers,
    ),
    Scenario::new(
        "network/past_is_bounded",
        "A time beyond the history's span is taken as its end. Another world and a time that is no number are refused.",
        past_is_bounded,
    ),
    Scenario::new(
        "network/past_after_a_rollback",
        "After a rollback the history holds the steps that were taken anew, and those before them.",
        past_after_a_rollback,
    )
    .needs(&[Capability::Checkpoints]),
];

/// A world with its history of one second.
struct Server {
    world: World,
    history: PoseHistory,
}

impl Server {
    fn new(context: &Context) -> Result<Self> {
        Ok(Self { world: context.world()?, history: PoseHistory::new(1.0)? })
    }

    /// A cube of 1 m that starts at the origin and moves along X at 6 m/s.
    fn add_duck(&mut self) -> Result<BodyId> {
        let duck = BodyDesc::kinematic().linear_velocity([6.0, 0.0, 0.0]).collider(cube(1.0)?);
        Ok(self.world.create_body(duck)?)
    }

    fn run(&mut self, steps: u32) -> Result {
        for _ in 0..steps {
            self.world.step(DT)?;
            self.history.record(&self.world)?;
        }
        Ok(())
    }

    fn shoot(&self, time: f64, origin: [f32; 3], direction: Vec3) -> Result<Option<Hit>> {
        let ray = Ray::new(origin, direction, 100.0);
        Ok(self.history.cast_ray(&self.world, time, ray, &QueryFilter::default())?)
    }

    /// The X of the first face on that axis.
    fn face_at(&self, time: f64) -> Result<f32> {
        Ok(self.shoot(time, [-20.0, 0.0, 0.0], Vec3::X)?.ok_or("the shot missed")?.point.x)
    }
}

fn shot_into_the_past(context: &mut Context) -> Result {
    let mut server = Server::new(context)?;
    let duck = server.add_duck()?;
    server.world.body_mut(duck)?.set_angular_velocity([0.0, 0.5, 0.0])?;
    server.run(60)?;
    for time in [0.1_f32, 0.508, 1.0] {
        let face = 6.0 * time - 0.5 / (0.5 * time).cos();
        context.near(format!("its face at {time} s"), server.face_at(time.into())?, face, 0.002);
    }
    let is_hit = |time| server.shoot(time, [6.0, 0.0, 9.0], Vec3::NEG_Z).map(|hit| hit.is_some());
    context.is_true("its present place is hit now, and not earlier", is_hit(1.0)? && !is_hit(0.5)?);
    Ok(())
}

fn swing_into_the_past(context: &mut Context) -> Result {
    let mut server = Server::new(context)?;
    add_floor(&mut server.world)?;
    let runner = CharacterDesc::default().desired_velocity([5.0, 0.0, 0.0]);
    let (radius, runner) = (runner.radius, server.world.create_character(runner)?);
    let wall = server.world.create_body(fixed_at([4.0, 1.0, 3.0], block([1.0, 2.0, 0.2])?))?;
    server.run(60)?;
    let (ball, Server { world, history }) = (Shape::sphere(0.2)?, &server);
    let swing = |time: f32, filter: QueryFilter<'_>| {
        let start = [5.0 * time, 1.0, 6.0];
        history.cast_shape(world, time.into(), &ball, start, Vec3::NEG_Z, 20.0, &filter)
    };
    let hit = swing(0.4, QueryFilter::default())?.ok_or("the swing missed")?;
    context.is_true("it hit the runner", hit.target.character() == Some(runner));
    context.near("how far it went", hit.distance, 6.0 - 0.2 - radius, 0.02);
    context.near_vector("the normal", hit.normal, Vec3::Z, 0.02);
    let covered = swing(0.8, QueryFilter::default())?.and_then(|hit| hit.target.body());
    context.is_true("it hit the wall while that covered the runner", covered == Some(wall));
    let spared = swing(0.4, QueryFilter::default().exclude_character(runner))?;
    context.is_true("it missed with the runner excluded", spared.is_none());
    Ok(())
}

fn past_of_sleepers_and_newcomers(context: &mut Context) -> Result {
    let mut server = Server::new(context)?;
    let afloat =
        |z| -> Result<BodyDesc> { Ok(dynamic_at([0.0, 0.0, z], cube(1.0)?).gravity_scale(0.0)) };
    let doomed = server.world.create_body(afloat(5.0)?)?;
    server.run(10)?;
    let sleeper = server.world.create_body(afloat(0.0)?.sleeping(true))?;
    server.run(110)?;
    server.world.body_mut(sleeper)?.set_linear_velocity([6.0, 0.0, 0.0])?;
    server.world.remove_body(doomed)?;
    server.world.create_body(afloat(5.0)?.position([9.0, 0.0, 5.0]))?;
    server.run(30)?;
    context.near("the sleeper's face before it woke", server.face_at(1.8)?, -0.5, 0.002);
    context.near("the same after it woke", server.face_at(2.25)?, 1.0, 0.002);
    let seen = |time| server.shoot(time, [-20.0, 0.0, 5.0], Vec3::X);
    context.is_true("nothing is hit before the newcomer came", seen(1.8)?.is_none());
    context.near("the newcomer's face", seen(2.25)?.ok_or("the shot missed")?.point.x, 8.5, 0.002);
    Ok(())
}

fn past_is_bounded(context: &mut Context) -> Result {
    let mut server = Server::new(context)?;
    server.add_duck()?;
    let (ray, filter) = (Ray::new(Vec3::ZERO, Vec3::X, 1.0), QueryFilter::default());
    context.is_error(
        "no record",
        server.history.cast_ray(&server.world, 0.0, ray, &filter),
        &["recorded"],
    );
    server.run(180)?;
    context.near("its face long ago", server.face_at(0.0)?, 11.5, 0.002);
    context.near("its face in the future", server.face_at(1e9)?, 17.5, 0.002);
    let Server { world, history } = &mut server;
    context.is_error("no number", history.cast_ray(world, f64::NAN, ray, &filter), &["time"]);
    let other = context.world()?;
    context.is_error("another world", history.record(&other), &["world"]);
    context.is_error("a long span", PoseHistory::new(60.0), &["span"]);
    Ok(())
}

fn past_after_a_rollback(context: &mut Context) -> Result {
    let mut server = Server::new(context)?;
    let duck = server.add_duck()?;
    server.run(30)?;
    let checkpoint = server.world.checkpoint()?;
    server.run(20)?;
    server.world.restore(&checkpoint)?;
    server.world.body_mut(duck)?.set_linear_velocity([-6.0, 0.0, 0.0])?;
    server.run(15)?;
    for (time, place) in [(0.25, 1.5), (0.5, 3.0), (0.51, 2.94), (0.7, 1.8)] {
        context.near(format!("its face at {time} s"), server.face_at(time)?, place - 0.5, 0.002);
    }
    Ok(())
}
