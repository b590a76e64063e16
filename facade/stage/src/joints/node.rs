//! A jointed dynamic body, as six unknowns of the solve.

use glam::{DMat3, DVec3, Vec3};

use crate::body::{Body, Twist};
use crate::cholesky::{Mat6, Vec6, join, mass_block, split};

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) body: usize,
    /// One for each axis that its locks leave free, and zero for the others.
    pub(super) free: Vec6,
    pub(super) mass: f64,
    moments: DVec3,
    /// Its principal axes, and its inertia, in the island's frame.
    axes: DMat3,
    pub(super) inertia: DMat3,
    /// The inertia that the load on its joints asks for, in kg·m².
    pub(super) demand: f64,
    /// What it lacks of that, and the spin that this is measured from.
    added: DMat3,
    guide: DVec3,
    /// All that it has been given in this pass, but by its joints.
    momentum: Vec6,
    /// The velocity that the last solve left it with.
    written: Twist,
}

impl Node {
    pub(super) fn new(index: usize, body: &Body) -> Self {
        let (locks, mass) = (body.given.options.locks, &body.given.mass);
        Self {
            body: index,
            free: join(locks.free_linear(Vec3::ONE).into(), locks.free_angular(Vec3::ONE).into()),
            mass: mass.mass.into(),
            moments: mass.inertia.moments.into(),
            axes: DMat3::IDENTITY,
            inertia: DMat3::ZERO,
            demand: 0.0,
            added: DMat3::ZERO,
            guide: DVec3::ZERO,
            momentum: Vec6::default(),
            written: Twist::default(),
        }
    }

    /// Readies it for a pass, with no momentum yet.
    pub(super) fn begin(&mut self, body: &Body, guide: DVec3) {
        let rotation = body.frame.rotation * body.given.mass.inertia.frame;
        self.axes = DMat3::from_quat(rotation.as_dquat().normalize());
        self.inertia = self.about_axes(self.moments);
        (self.demand, self.added, self.guide) = (0.0, DMat3::ZERO, guide);
        (self.momentum, self.written) = Default::default();
    }

    fn about_axes(&self, moments: DVec3) -> DMat3 {
        self.axes * DMat3::from_diagonal(moments) * self.axes.transpose()
    }

    /// The least that a pivot of its linear and its angular part can be.
    pub(super) fn least(&self) -> [f64; 2] {
        [self.mass, self.moments.min_element()]
    }

    /// Its kinetic energy at a velocity, in joules.
    pub(super) fn energy(&self, velocity: &Vec6) -> f64 {
        let [linear, angular] = split(velocity);
        0.5 * (self.mass * linear.length_squared() + angular.dot(self.inertia * angular))
    }

    /// The momentum and the angular momentum that its joints give it, if it has this velocity.
    pub(super) fn gain(&self, velocity: &Vec6) -> [DVec3; 2] {
        let ([linear, angular], [before, turning]) = (split(velocity), split(&self.momentum));
        [linear * self.mass - before, self.inertia * angular - turning]
    }

    /// The demand that it meets as it is.
    pub(super) fn capacity(&self) -> f64 {
        self.demand.max(2.0 * self.moments.min_element())
    }

    pub(super) fn stiffen(&mut self, demand: f64) {
        if demand > self.capacity() {
            self.demand = demand;
            self.added = self.about_axes((demand - 2.0 * self.moments).max(DVec3::ZERO));
        }
    }

    /// Takes in what changed its velocity since the last solve.
    #[inline]
    pub(super) fn absorb(&mut self, now: &Twist) {
        let linear = (now.linear - self.written.linear).as_dvec3() * self.mass;
        let angular = self.inertia * (now.angular - self.written.angular).as_dvec3();
        let [before, turning] = split(&self.momentum);
        (self.momentum, self.written) = (join(before + linear, turning + angular), *now);
    }

    /// Its right-hand side, without its joints.
    #[inline]
    pub(super) fn impulse(&self) -> Vec6 {
        let [linear, angular] = split(&self.momentum);
        join(linear, angular + self.added * self.guide)
    }

    /// Its block of the matrix, without its joints.
    pub(super) fn block(&self) -> Mat6 {
        mass_block(self.mass, self.inertia + self.added, split(&self.free)[1])
    }

    #[inline]
    pub(super) fn masked(&self, vector: &Vec6) -> Vec6 {
        std::array::from_fn(|axis| vector[axis] * self.free[axis])
    }

    #[inline]
    pub(super) fn write(&mut self, velocity: &Vec6) -> Twist {
        let [linear, angular] = split(velocity).map(|part| part.as_vec3a());
        self.written = Twist { linear, angular };
        self.written
    }
}
