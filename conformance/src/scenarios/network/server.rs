use anyphys::{DeltaReceiver, DeltaSender};

use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "network/correct_and_replay",
        "A body, a character in mid-jump and a car that get the server's states go on as the server's do.",
        correct_and_replay,
    )
    .needs(&[Capability::Characters, Capability::WheeledVehicles]),
    Scenario::new(
        "network/deltas_over_a_lossy_link",
        "Each delta that arrives puts a heap within the stated precision. One costs by what moved, and a late one does nothing.",
        deltas_over_a_lossy_link,
    ),
    Scenario::new(
        "network/predicted_ids",
        "A client's own body is left alone though the server used its id, and follows the server's once the two are linked.",
        predicted_ids,
    ),
    Scenario::new(
        "network/garbled_deltas",
        "A delta with any byte changed, cut short or without its base is refused or ignored, and changes nothing.",
        garbled_deltas,
    ),
];

/// A server, and a client that has just joined it.
struct Link {
    server: World,
    sender: DeltaSender,
    client: World,
    receiver: DeltaReceiver,
    acknowledged: Option<u64>,
}

impl Link {
    fn new(server: World) -> Result<Self> {
        let client = World::from_snapshot(server.engine(), &server.snapshot())?;
        let receiver = DeltaReceiver::new(&client);
        Ok(Self { server, sender: DeltaSender::new(), client, receiver, acknowledged: None })
    }

    /// Steps the server, and gives its packet.
    fn send(&mut self) -> Result<Vec<u8>> {
        self.server.step(DT)?;
        self.sender.record(&self.server)?;
        Ok(self.sender.delta(self.acknowledged)?)
    }

    fn receive(&mut self, delta: &[u8]) -> anyphys::Result<Option<u64>> {
        let step = self.receiver.apply(&mut self.client, delta)?;
        self.acknowledged = step.or(self.acknowledged);
        Ok(step)
    }
}

fn correct_and_replay(context: &mut Context) -> Result {
    let mut server = context.world()?;
    add_floor(&mut server)?;
    let ball = add_ball(&mut server, 0.3, [9.0, 30.0, 9.0])?;
    let walker = server.create_character(CharacterDesc::default().position([-9.0, 0.0, 0.0]))?;
    let car = server.create_vehicle(VehicleDesc::car())?;
    let chassis = server.vehicle(car)?.chassis();
    let mut link = Link::new(server)?;
    let Link { server, client, .. } = &mut link;
    for world in [&mut *server, &mut *client] {
        world.vehicle_mut(car)?.set_input(VehicleInput::default().throttle(0.6))?;
    }
    server.character_mut(walker)?.set_height(1.2)?;
    server.character_mut(walker)?.set_desired_velocity([0.0, 0.0, 2.0])?;
    run_for(server, 1.0)?;
    server.character_mut(walker)?.jump(6.0)?;
    let delta = link.send()?;
    link.receive(&delta)?;

    let Link { server, client, .. } = &mut link;
    context.near("the character's height", client.character(walker)?.height(), 1.2, 1e-3);
    let rpm = server.vehicle(car)?.rpm();
    context.near("the engine's speed", client.vehicle(car)?.rpm(), rpm, 0.5);
    for world in [&mut *server, &mut *client] {
        run_for(world, 0.5)?;
    }
    for (name, body, tolerance) in [("ball", ball, 0.002), ("car", chassis, 0.01)] {
        let (own, theirs) = (position_of(client, body)?, position_of(server, body)?);
        context.near_vector(format!("place of the {name}"), own, theirs, tolerance);
    }
    let [own, theirs] =
        [client, server].map(|world| world.character(walker).map(|it| it.position()));
    context.near_vector("place of the character", own?, theirs?, 0.002);
    Ok(())
}

fn deltas_over_a_lossy_link(context: &mut Context) -> Result {
    let (mut server, mut random) = (context.world()?, Random::new(2));
    add_floor(&mut server)?;
    for at in 0..40_u8 {
        let place = [2.0 * f32::from(at % 8), 0.5 + 0.02 * f32::from(at), 2.0 * f32::from(at / 8)];
        server.create_body(dynamic_at(place, cube(0.5)?).rotation(random.rotation()))?;
    }
    let mut link = Link::new(server)?;
    let (mut errors, mut sizes, mut lost) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..360 {
        let delta = link.send()?;
        link.client.step(DT)?;
        sizes.push(delta.len());
        if random.number(0.0..1.0) < 0.3 {
            lost = delta;
            continue;
        }
        link.receive(&delta)?;
        for theirs in link.server.bodies() {
            errors.push(
                (position_of(&link.client, theirs.id())? - theirs.position()).abs().max_element(),
            );
        }
    }
    context.at_most("largest error of a position", largest(errors), 0.51 / 4096.0);
    context.at_most("bytes for each falling crate", sizes[20] as f32 / 40.0, 24.0);
    context.at_most("bytes once all sleep", sizes[359], 12);
    let last = link.send()?;
    link.receive(&last)?;
    context.equal("awake bodies of the client", link.client.awake_bodies().count(), 0);
    context.is_true("a late delta is ignored", link.receive(&lost)?.is_none());
    Ok(())
}

fn predicted_ids(context: &mut Context) -> Result {
    let mut link = Link::new(context.weightless_world()?)?;
    let predicted = add_ball(&mut link.client, 0.1, [1.0, 0.0, 0.0])?;
    let other = add_ball(&mut link.server, 0.1, [0.0, 9.0, 0.0])?;
    let confirmed = add_ball(&mut link.server, 0.1, [2.0, 0.0, 0.0])?;
    context.is_true("both ends made the same id", predicted == other);
    for place in [1.0, 2.0] {
        let delta = link.send()?;
        link.receive(&delta)?;
        context.near_vector(
            format!("its place, {place} m out"),
            position_of(&link.client, predicted)?,
            Vec3::X * place,
            1e-3,
        );
        link.receiver.link(&link.client, confirmed.into(), predicted.into())?;
    }
    let collider = link.server.body(other)?.colliders()[0];
    context.is_error(
        "a collider's id",
        link.receiver.link(&link.client, collider.into(), predicted.into()),
        &["theirs"],
    );
    Ok(())
}

fn garbled_deltas(context: &mut Context) -> Result {
    let mut server = context.world()?;
    add_ball(&mut server, 0.5, [0.0; 3])?;
    let far = add_ball(&mut server, 0.5, [5.0, 0.0, 0.0])?;
    let mut link = Link::new(server)?;
    let first = link.send()?;
    link.receive(&first)?;
    let (delta, before, mut taken) = (link.send()?, link.client.state_hash(), 0);
    for at in 0..delta.len() {
        taken += u32::from(matches!(link.receive(&delta[..at]), Ok(Some(_))));
        for bit in 0..8 {
            let mut garbled = delta.clone();
            garbled[at] ^= 1 << bit;
            taken += u32::from(matches!(link.receive(&garbled), Ok(Some(_))));
        }
    }
    context.equal("garbled deltas that were taken", taken, 0);
    let fresh = DeltaReceiver::new(&link.client).apply(&mut link.client, &delta);
    context.is_error("a delta without its base", fresh, &["not received"]);

    link.client.body_mut(far)?.set_can_sleep(false)?;
    link.server.body_mut(far)?.set_sleeping(true)?;
    let refused = link.send()?;
    context.is_error("a state that the client refuses", link.receive(&refused), &["sleep"]);
    link.client.body_mut(far)?.set_can_sleep(true)?;
    context.is_true("the client is as it was", link.client.state_hash() == before);
    context.is_true("the whole delta is taken", link.receive(&delta)?.is_some());
    Ok(())
}
