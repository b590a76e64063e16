//! One soft body: its vertices, and what happens to them in a substep.

use std::sync::Arc;

use anyphys_core::Bounds;
use anyphys_core::backend::{BodySlot, SoftBodySlot, SoftBodySpec, SoftHold, SoftModel};
use anyphys_core::internal::Portable;
use glam::{Vec3, Vec3A};

use crate::chains::Chains;
use crate::constraint::*;
use crate::elements::Elements;
use crate::lanes::Symmetric;
use crate::layout::Layout;
use crate::soft_contacts::Surface;
use crate::springs::Springs;

/// No vertex is faster than this, in m/s.
const SPEED_CAP: f32 = 500.0;
/// How long a body must be still before it may sleep, in seconds.
const TIME_TO_SLEEP: f32 = 0.5;

/// All that acts on a vertex but its springs, to second order about its position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Load {
    pub(crate) force: Vec3A,
    pub(crate) hessian: Symmetric,
}

/// A vertex that is joined to a point in the frame of a dynamic body.
#[derive(Clone, Copy)]
pub(crate) struct Attachment {
    pub(crate) place: u32,
    pub(crate) body: BodySlot,
    pub(crate) point: Vec3,
}

/// Lists of vertices are in the order of `layout`.
#[derive(Clone)]
pub(crate) struct Body {
    pub(crate) slot: SoftBodySlot,
    pub(crate) model: Arc<SoftModel>,
    pub(crate) layout: Arc<Layout>,
    /// Positions are relative to this, so that their precision is the same anywhere in the world.
    pub(crate) origin: Vec3A,
    pub(crate) positions: Vec<Vec3A>,
    pub(crate) velocities: Vec<Vec3A>,
    /// The positions when the substep began.
    pub(crate) starts: Vec<Vec3A>,
    /// Where each vertex would end the substep if no constraint acted on it.
    coasting: Vec<Vec3A>,
    /// The accelerations that the game's forces give in this step; empty for none.
    pub(crate) pushes: Vec<Vec3A>,
    pub(crate) loads: Vec<Load>,
    pub(crate) masses: Vec<f32>,
    /// 1 for a free vertex, 0 for a pinned one or a spare place.
    pub(crate) freedom: Vec<f32>,
    /// The pinned places, and where each is to end this step.
    pub(crate) pins: Vec<(u32, Vec3A)>,
    pub(crate) is_pinned: bool,
    pub(crate) attachments: Vec<Attachment>,
    springs: Springs,
    chains: Chains,
    elements: Elements,
    pub(crate) surface: Surface,
    pressure: f32,
    pub(crate) skin_frequency: f32,
    /// The vertices' bounds in the world, and their largest speed, after the last step.
    pub(crate) bounds: Bounds,
    pub(crate) speed: f32,
    pub(crate) time_still: f32,
    pub(crate) asleep: bool,
    /// The contacts' part in the step that moves the body as a whole.
    pub(crate) whole: Load,
}

impl Body {
    pub(crate) fn new(spec: &SoftBodySpec<'_>) -> Self {
        let model = spec.model.clone();
        let layout = Layout::new(&model);
        let bounds = Bounds::around(spec.positions.iter().copied()).unwrap_or_default();
        let count = layout.vertices.len();
        let sources = || layout.vertices.iter().map(|&vertex| vertex as usize);
        let mut body = Self {
            slot: spec.slot,
            origin: bounds.center().into(),
            positions: sources().map(|at| (spec.positions[at] - bounds.center()).into()).collect(),
            velocities: vec![Vec3A::ZERO; count],
            starts: vec![Vec3A::ZERO; count],
            coasting: vec![Vec3A::ZERO; count],
            pushes: Vec::new(),
            loads: vec![Load::default(); count],
            masses: sources().map(|vertex| model.masses[vertex]).collect(),
            freedom: vec![0.0; count],
            pins: Vec::new(),
            is_pinned: false,
            attachments: Vec::new(),
            springs: Springs::new(&model, &layout),
            chains: Chains::new(&model, &layout),
            elements: Elements::new(&model, &layout),
            surface: Surface::default(),
            pressure: spec.pressure,
            skin_frequency: model.skin_frequency(spec.pressure),
            bounds,
            speed: 0.0,
            time_still: 0.0,
            asleep: false,
            whole: Load::default(),
            layout: Arc::new(layout),
            model,
        };
        body.set_holds(spec.holds);
        body.set_velocities(spec.velocities);
        body
    }

    pub(crate) fn set_holds(&mut self, holds: &[SoftHold]) {
        self.layout.places.iter().for_each(|&place| self.freedom[place as usize] = 1.0);
        self.attachments.clear();
        for hold in holds {
            let [place] = self.layout.place([hold.vertex]);
            if let Some((body, point)) = hold.attachment {
                self.attachments.push(Attachment { place, body, point });
            } else {
                self.freedom[place as usize] = 0.0;
                self.velocities[place as usize] = Vec3A::ZERO;
            }
        }
        self.whole = Load::default();
        self.is_pinned = self.attachments.len() < holds.len();
    }

    pub(crate) fn set_velocities(&mut self, velocities: &[Vec3]) {
        for (&place, velocity) in self.layout.places.iter().zip(velocities) {
            let velocity = velocity.clamp_length_max(SPEED_CAP) * self.freedom[place as usize];
            self.velocities[place as usize] = velocity.into();
        }
    }

    pub(crate) fn set_pressure(&mut self, pressure: f32) {
        (self.pressure, self.skin_frequency) = (pressure, self.model.skin_frequency(pressure));
    }

    pub(crate) fn wake(&mut self) {
        (self.time_still, self.asleep) = (0.0, false);
    }

    pub(crate) fn is_restless(&self) -> bool {
        self.time_still < TIME_TO_SLEEP
    }

    pub(crate) fn radius(&self) -> f32 {
        0.5 * self.model.material.thickness
    }

    /// Sets the pins going, and finds how fast the body starts the step.
    pub(crate) fn begin_step(&mut self, dt: f32, rate: f32, parallel: bool) {
        for &(place, target) in &self.pins {
            self.velocities[place as usize] = (target - self.positions[place as usize]) / dt;
        }
        let push = self.pushes.iter().map(|push| push.length_squared()).fold(0.0, f32::max);
        self.speed = fastest(&self.velocities) + push.sqrt() * dt;
        self.springs.update(&self.positions, rate, Pass::First, parallel);
    }

    /// Moves the vertices to a first guess of where they end a substep of `1 / rate` seconds.
    pub(crate) fn predict(&mut self, gravity: Vec3A, rate: f32) {
        self.elements.begin(&self.positions, rate);
        self.chains.begin(&self.positions, rate);
        let dt = rate.recip();
        let gravity = gravity * self.model.gravity_scale;
        let decay = (-self.model.material.damping * dt).portable_exp_m1();
        self.starts.copy_from_slice(&self.positions);
        for place in 0..self.positions.len() {
            let freedom = self.freedom[place];
            let acceleration = self.pushes.get(place).map_or(gravity, |&push| gravity + push);
            // Sweeps that stop early keep part of the guess. With gravity in it, whatever hangs at
            // rest would seem heavier than it is.
            self.positions[place] += self.velocities[place] * ((1.0 + decay * freedom) * dt);
            self.coasting[place] = self.positions[place] + acceleration * (freedom * dt * dt);
        }
    }

    /// Updates the multipliers and makes the loads anew, as far as `pass` asks.
    pub(crate) fn evaluate(&mut self, rate: f32, pass: Pass, parallel: bool) {
        if pass != Pass::Last {
            let inertial = self.coasting.iter().zip(&self.positions).zip(&self.masses);
            let terms = inertial.zip(&self.elements.bending);
            for (load, (((coasting, position), mass), bending)) in self.loads.iter_mut().zip(terms)
            {
                let inertia = mass * rate * rate;
                load.force = (coasting - position) * inertia;
                load.hessian =
                    Symmetric { diagonal: Vec3A::splat(inertia + bending), sides: Vec3A::ZERO };
            }
            if self.pressure > 0.0 {
                let (faces, volume) = (&self.layout.faces, self.model.gas_volume);
                self.elements.inflate(
                    &self.positions,
                    faces,
                    self.pressure,
                    volume,
                    &mut self.loads,
                );
            }
        }
        self.elements.evaluate(&self.positions, &mut self.loads, pass);
        if pass != Pass::First {
            self.springs.update(&self.positions, rate, pass, parallel);
        }
    }

    pub(crate) fn sweep(&mut self, parallel: bool) {
        self.springs.sweep(&self.layout, &mut self.positions, &self.loads, &self.freedom, parallel);
        self.chains.solve(&mut self.positions, &self.loads, &self.freedom);
    }

    /// Solves for the block of all vertices moving as one. Forces inside the body cancel in it, so
    /// it restores the momentum that sweeps lose when they stop early.
    fn solve_whole(&mut self, rate: f32) -> Vec3A {
        let mut whole = std::mem::take(&mut self.whole);
        let (mut lag, mut total) = (Vec3A::ZERO, 0.0);
        for place in 0..self.positions.len() {
            let mass = self.masses[place] * self.freedom[place];
            lag += (self.coasting[place] - self.positions[place]) * mass;
            total += mass;
        }
        whole.hessian.diagonal += total * rate * rate;
        whole.hessian.solve(whole.force + lag * (rate * rate))
    }

    pub(crate) fn move_as_a_whole(&mut self, rate: f32) {
        if !self.is_pinned {
            let shift = self.solve_whole(rate);
            self.positions.iter_mut().for_each(|position| *position += shift);
        }
    }

    pub(crate) fn end_substep(&mut self, rate: f32) {
        // What is left unbalanced goes into the velocity alone, which disturbs no contact.
        let owed = if self.is_pinned { Vec3A::ZERO } else { self.solve_whole(rate) };
        for place in 0..self.positions.len() {
            if self.freedom[place] > 0.0 {
                self.velocities[place] = (self.positions[place] - self.starts[place] + owed) * rate;
            }
        }
    }

    pub(crate) fn end_step(&mut self, dt: f32, can_sleep: bool) {
        self.speed = fastest(&self.velocities);
        if self.speed > SPEED_CAP {
            self.velocities.iter_mut().for_each(|it| *it = it.clamp_length_max(SPEED_CAP));
        }
        for (place, target) in self.pins.drain(..) {
            self.positions[place as usize] = target;
        }
        self.pushes.clear();
        let still = can_sleep && self.model.can_sleep && self.speed < SoftModel::SLEEP_SPEED;
        self.time_still = if still { self.time_still + dt } else { 0.0 };

        let (mut low, mut high) = (Vec3A::MAX, Vec3A::MIN);
        for &place in &self.layout.places {
            let position = self.positions[place as usize];
            (low, high) = (low.min(position), high.max(position));
        }
        self.bounds = Bounds::new(self.origin + low, self.origin + high);
        if low.midpoint(high).length() > low.distance(high) {
            // The origin moves by what its own rounding allows, and the vertices by just that.
            let origin = self.origin + low.midpoint(high);
            let shift = origin - std::mem::replace(&mut self.origin, origin);
            self.positions.iter_mut().for_each(|position| *position -= shift);
        }
    }
}

fn fastest(velocities: &[Vec3A]) -> f32 {
    velocities.iter().map(|velocity| velocity.length_squared()).fold(0.0, f32::max).sqrt()
}
