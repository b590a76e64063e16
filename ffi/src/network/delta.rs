//! Sending what moves from a server to its clients.

use std::sync::{Arc, Mutex, PoisonError};

use anyphys::{DeltaReceiver, DeltaSender};

use crate::boundary::{Outcome, guard, handle, refuse_in_callback};
use crate::{AnyphysBytes, AnyphysStatus, AnyphysWorld, In, Out};

/// A server's record of what moved in its last 64 recorded steps, from which it makes each client's
/// next packet. Lengths are rounded to 1/4096 m, and speeds to 1/512 m/s or rad/s.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysDeltaSender {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

handle!(AnyphysDeltaSender, SENDERS: Arc<Mutex<DeltaSender>>, "sender");

/// A client's end of a sender: it puts the client's objects where the server had its own.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysDeltaReceiver {
    /// The handle as a number; 0 is none.
    pub bits: u64,
}

handle!(AnyphysDeltaReceiver, RECEIVERS: Arc<Mutex<DeltaReceiver>>, "receiver");

/// Where a world's lock is needed too, that is taken first.
fn with<E, T>(end: &Mutex<E>, body: impl FnOnce(&mut E) -> anyphys::Result<T>) -> Outcome<T> {
    refuse_in_callback("use a delta")?;
    Ok(body(&mut end.lock().unwrap_or_else(PoisonError::into_inner))?)
}

/// Creates a sender that has recorded nothing.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_delta_sender_create(sender: Out<AnyphysDeltaSender>) -> AnyphysStatus {
    guard(|| sender.fill("sender", || Ok(AnyphysDeltaSender::new(Arc::default()))))
}

/// Destroys a sender.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_delta_sender_destroy(sender: AnyphysDeltaSender) -> AnyphysStatus {
    guard(|| sender.remove().map(drop))
}

/// Notes the state of all that can move. Call it after each step that is sent.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_delta_sender_record(
    sender: AnyphysDeltaSender,
    world: AnyphysWorld,
) -> AnyphysStatus {
    world.read(|world| with(&*SENDERS.get(sender.bits, "sender")?, |sender| sender.record(world)))
}

/// The bytes that take a client from the step that it has `acknowledged` to the last recorded, which the
/// caller destroys. With a step that is not kept, such as `UINT64_MAX`, they hold every object.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_delta_sender_get_delta(
    sender: AnyphysDeltaSender,
    acknowledged: u64,
    bytes: Out<AnyphysBytes>,
) -> AnyphysStatus {
    guard(|| {
        bytes.hold(|| {
            with(&*SENDERS.get(sender.bits, "sender")?, |sender| sender.delta(Some(acknowledged)))
        })
    })
}

/// Creates a receiver for a world that was just opened from the server's snapshot: each of its bodies,
/// characters and vehicles is linked to the server's with the same id.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_delta_receiver_create(
    world: AnyphysWorld,
    receiver: Out<AnyphysDeltaReceiver>,
) -> AnyphysStatus {
    world.read(|world| {
        receiver.fill("receiver", || {
            Ok(AnyphysDeltaReceiver::new(Arc::new(Mutex::new(DeltaReceiver::new(world)))))
        })
    })
}

/// Destroys a receiver.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_delta_receiver_destroy(receiver: AnyphysDeltaReceiver) -> AnyphysStatus {
    guard(|| receiver.remove().map(drop))
}

/// Has the client's object `own` follow the server's `theirs`. Both are the bits of ids of one kind:
/// bodies, characters or vehicles.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_delta_receiver_link(
    receiver: AnyphysDeltaReceiver,
    world: AnyphysWorld,
    theirs: u64,
    own: u64,
) -> AnyphysStatus {
    world.read(|world| {
        with(&*RECEIVERS.get(receiver.bits, "receiver")?, |receiver| {
            receiver.link(world, theirs, own)
        })
    })
}

/// Gives each linked object the server's state, and writes the server's step, to be acknowledged. A
/// delta that comes after a newer one is not `applied`. One that is garbled is an error.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_delta_receiver_apply(
    receiver: AnyphysDeltaReceiver,
    world: AnyphysWorld,
    bytes: In<u8>,
    byte_count: usize,
    step: Out<u64>,
    applied: Out<bool>,
) -> AnyphysStatus {
    world.write(|world| {
        step.check("step")?;
        applied.check("applied")?;
        let (receiver, bytes) =
            (RECEIVERS.get(receiver.bits, "receiver")?, bytes.list::<u8>(byte_count, "bytes")?);
        step.put_some("step", applied, with(&receiver, |receiver| receiver.apply(world, &bytes))?)
    })
}
