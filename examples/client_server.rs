//! A server that rules and two clients that predict their own characters, over a link with 100 ms
//! of delay each way and 5% loss. The second client joins late.

use std::collections::{BTreeMap, VecDeque};

use anyphys::prelude::*;
use anyphys::{DeltaReceiver, DeltaSender, Result, Snapshot};

const DT: f32 = 1.0 / 60.0;
/// In steps.
const DELAY: u64 = 6;
/// How far a client runs ahead of the server, so that its input arrives in time.
const LEAD: u64 = DELAY + 2;
const JOINS_AT: [u64; 2] = [0, 120];
const STEPS: u64 = 480;

/// What each player asks for in a step.
type Inputs = BTreeMap<u64, Vec3>;

/// One direction of a connection.
struct Link<T> {
    under_way: VecDeque<(u64, T)>,
    sent: u64,
}

impl<T> Link<T> {
    fn new() -> Self {
        Self { under_way: VecDeque::new(), sent: 0 }
    }

    fn send(&mut self, now: u64, packet: T) {
        self.sent += 1;
        if !self.sent.is_multiple_of(20) {
            self.under_way.push_back((now + DELAY, packet));
        }
    }

    fn receive(&mut self, now: u64) -> Option<T> {
        let is_due = self.under_way.front()?.0 <= now;
        is_due.then(|| self.under_way.pop_front()).flatten().map(|(_, packet)| packet)
    }
}

struct Client {
    world: World,
    receiver: DeltaReceiver,
    player: CharacterId,
    /// The server's last step that it has, and its own inputs since.
    acknowledged: Option<u64>,
    unconfirmed: Inputs,
    largest_correction: f32,
}

impl Client {
    fn join(snapshot: &[u8], player: CharacterId) -> Result<Self> {
        let world = World::from_snapshot(None, &Snapshot::from_bytes(snapshot)?)?;
        let receiver = DeltaReceiver::new(&world);
        Ok(Self {
            world,
            receiver,
            player,
            acknowledged: None,
            unconfirmed: Inputs::new(),
            largest_correction: 0.0,
        })
    }

    fn predict(&mut self, input: Vec3) -> Result<()> {
        self.world.character_mut(self.player)?.set_desired_velocity(input)?;
        self.world.step(DT).map(drop)
    }

    /// Takes the server's state, and plays its own inputs since then again.
    fn correct(&mut self, delta: &[u8]) -> Result<()> {
        let predicted = self.world.character(self.player)?.position();
        let Some(step) = self.receiver.apply(&mut self.world, delta)? else { return Ok(()) };
        self.unconfirmed = self.unconfirmed.split_off(&step);
        self.unconfirmed.clone().into_values().try_for_each(|input| self.predict(input))?;
        if self.acknowledged.replace(step).is_some() {
            let correction = self.world.character(self.player)?.position().distance(predicted);
            self.largest_correction = self.largest_correction.max(correction);
        }
        Ok(())
    }
}

/// A client with both its links, and what the server knows of it.
struct Seat {
    client: Client,
    up: Link<(Option<u64>, Inputs)>,
    down: Link<Vec<u8>>,
    known: (Option<u64>, Inputs),
}

/// A player walks a circle, and at last stands still.
fn steer(step: u64) -> Vec3 {
    if step < STEPS - 60 {
        Quat::from_rotation_y(step as f32 * DT) * Vec3::X * 3.0
    } else {
        Vec3::ZERO
    }
}

fn main() -> Result<()> {
    let mut server = World::new(WorldDesc::default())?;
    server.create_body(BodyDesc::fixed().collider(Shape::plane()))?;
    let cube = Shape::cuboid([0.3; 3])?;
    let crates = server.create_bodies((0..10).map(|at| {
        BodyDesc::dynamic().position([8.0, 0.5 + 0.9 * at as f32, 0.1 * at as f32]).collider(&cube)
    }))?;
    let players = [0.0, 10.0]
        .map(|z| server.create_character(CharacterDesc::default().position([0.0, 0.0, z])));
    let (mut sender, mut seats, mut bytes) = (DeltaSender::new(), Vec::<Seat>::new(), 0);

    for now in 0..STEPS {
        if let Some(index) = JOINS_AT.iter().position(|&step| step == now) {
            let mut client = Client::join(&server.snapshot().to_bytes()?, players[index].clone()?)?;
            client.unconfirmed.extend((now..now + LEAD).map(|step| (step, Vec3::ZERO)));
            seats.push(Seat {
                client,
                up: Link::new(),
                down: Link::new(),
                known: (None, Inputs::new()),
            });
        }
        for Seat { client, up, down, known } in &mut seats {
            if let Some(delta) = down.receive(now) {
                client.correct(&delta)?;
            }
            client.unconfirmed.insert(now + LEAD, steer(now));
            client.predict(steer(now))?;
            // Each packet repeats the inputs that are not yet confirmed, so a lost one is not missed.
            up.send(now, (client.acknowledged, client.unconfirmed.clone()));

            if let Some(packet) = up.receive(now) {
                *known = packet;
            }
            let input = known.1.get(&now).copied().unwrap_or_default();
            server.character_mut(client.player)?.set_desired_velocity(input)?;
        }
        server.step(DT)?;
        sender.record(&server)?;
        for seat in &mut seats {
            let delta = sender.delta(seat.known.0)?;
            bytes += delta.len();
            seat.down.send(now, delta);
        }
    }

    println!("{bytes} bytes in {STEPS} steps on {}", server.engine());
    for Seat { client, .. } in &seats {
        println!("largest correction of a player: {:.1} mm", 1000.0 * client.largest_correction);
        assert!(client.largest_correction < 0.005);
        for theirs in server.characters() {
            assert!(
                client.world.character(theirs.id())?.position().distance(theirs.position()) < 0.001
            );
        }
        for &id in &crates {
            assert!(client.world.body(id)?.position().distance(server.body(id)?.position()) < 0.01);
        }
    }
    Ok(())
}

#[test]
fn the_clients_follow_the_server() -> Result<()> {
    main()
}
