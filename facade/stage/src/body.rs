//! A body while the stage has it.

use anyphys_core::backend::{BodyOptions, BodySlot};
use anyphys_core::{AxisLocks, BodyKind, Bounds, MassProperties, Pose};
use glam::{DMat3, Mat3A, Quat, Vec3, Vec3A};

use crate::cholesky::{Mat6, Vec6, join, mass_block};
use crate::memory::Trace;
use crate::size::Size;

/// A body as a step finds it, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StageBody {
    /// Which body it is.
    pub slot: BodySlot,
    /// What moves it.
    pub kind: BodyKind,
    /// The pose of its origin.
    pub pose: Pose,
    /// The velocity of its centre of mass, in m/s.
    pub linear_velocity: Vec3,
    /// Its spin, in rad/s.
    pub angular_velocity: Vec3,
    /// What gravity and its load give it, within its locks, in m/s².
    pub acceleration: Vec3,
    /// The torque of its load, in N·m.
    pub torque: Vec3,
    /// Its mass properties.
    pub mass: MassProperties,
    /// Its locks, caps and gyroscopic force.
    pub options: BodyOptions,
    /// Its size.
    pub size: Size,
    /// Whether it is dynamic and asleep.
    pub sleeping: bool,
}

impl StageBody {
    /// A box that holds it all through a step of `dt` seconds in which nothing turns it aside, given
    /// the box around it now.
    pub fn sweep(&self, bounds: &Bounds, dt: f32) -> Bounds {
        let center = self.pose.transform_point(self.mass.center_of_mass);
        Course::new(self, Twist::of(self), center, dt).cover(bounds, center, &self.size)
    }
}

/// A linear and an angular velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Twist {
    pub(crate) linear: Vec3A,
    pub(crate) angular: Vec3A,
}

impl Twist {
    fn of(given: &StageBody) -> Self {
        Self { linear: given.linear_velocity.into(), angular: given.angular_velocity.into() }
    }

    #[inline]
    pub(crate) fn widened(&self) -> Vec6 {
        join(self.linear.as_dvec3(), self.angular.as_dvec3())
    }

    #[inline]
    pub(crate) fn at(&self, lever: Vec3A) -> Vec3A {
        self.linear + self.angular.cross(lever)
    }
}

/// How a body answers impulses: not at all, unless it is dynamic.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mobility {
    /// Along each world axis, in 1/kg.
    pub(crate) linear: Vec3A,
    pub(crate) angular: Mat3A,
}

impl Mobility {
    #[inline]
    pub(crate) fn push(&self, twist: &mut Twist, lever: Vec3A, impulse: Vec3A) {
        twist.linear += self.linear * impulse;
        twist.angular += self.angular * lever.cross(impulse);
    }

    /// The speed along `second` that a unit impulse along `first` gives the point at `lever`.
    #[inline]
    pub(crate) fn between(&self, lever: Vec3A, first: Vec3A, second: Vec3A) -> f32 {
        (self.linear * first).dot(second)
            + (self.angular * lever.cross(first)).dot(lever.cross(second))
    }
}

/// The room within which a body may move before what lies near it must be looked up again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    /// Where its centre of mass may go.
    path: Bounds,
    /// How far it may still turn, in radians.
    pub(crate) turn: f32,
}

impl Course {
    fn new(given: &StageBody, twist: Twist, center: Vec3, time: f32) -> Self {
        let (travel, fall) = (Vec3::from(twist.linear) * time, given.acceleration * time * time);
        let leeway = match given.kind {
            BodyKind::Dynamic => {
                (0.25 * given.size.inner).clamp(5e-4, 0.01) + 0.02 * travel.length()
            }
            BodyKind::Fixed | BodyKind::Kinematic => 0.0,
        };
        let low = center + travel.min(Vec3::ZERO) + fall.min(Vec3::ZERO);
        let high = center + travel.max(Vec3::ZERO) + fall.max(Vec3::ZERO);
        let turn = 1.2 * twist.angular.length() * time + leeway / given.size.outer.max(1e-4);
        Self { path: Bounds::new(low, high).grown(leeway), turn }
    }

    /// The offsets from `center` that the centre of mass may take.
    pub(crate) fn offsets(&self, center: Vec3) -> Bounds {
        Bounds::new(self.path.min - center, self.path.max - center)
    }

    /// All that a part of the body, now within `bounds`, may reach.
    pub(crate) fn cover(&self, bounds: &Bounds, center: Vec3, size: &Size) -> Bounds {
        let turned = bounds.grown(self.turn.min(2.0) * size.arm);
        let (low, high) =
            (turned.min.max(center - size.outer), turned.max.min(center + size.outer));
        let offsets = self.offsets(center);
        Bounds::new(low + offsets.min, high + offsets.max)
    }
}

/// A body in an island's frame, placed by its centre of mass.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub(crate) given: StageBody,
    pub(crate) frame: Pose,
    pub(crate) twist: Twist,
    /// Moves it during this substep alone, out of overlaps, and leaves no speed behind.
    pub(crate) nudge: Twist,
    /// Its velocity, smoothed over the last few substeps.
    pub(crate) smooth: Twist,
    pub(crate) mobility: Mobility,
    pub(crate) course: Course,
    /// Dynamic and not asleep, or kinematic and moving.
    pub(crate) awake: bool,
    /// Whether it is dynamic and has a joint.
    pub(crate) jointed: bool,
    /// Whether a contact or a joint pushed it in this substep.
    pub(crate) pushed: bool,
    /// Whether nothing bears it, once that is known.
    pub(crate) airborne: Option<bool>,
}

impl Body {
    /// Takes a body in, `elapsed` seconds into a step that has `left` more.
    pub(crate) fn new(
        given: StageBody,
        origin: Vec3,
        trace: Option<&Trace>,
        elapsed: f32,
        left: f32,
    ) -> Self {
        let StageBody { pose, mass, kind, .. } = given;
        let trace = trace.filter(|trace| trace.position == pose.position);
        let residue = trace.map_or(Vec3::ZERO, |trace| trace.residue);
        let position = pose.position - origin + residue + pose.rotation * mass.center_of_mass;
        let twist = Twist::of(&given);
        let mut body = Self {
            frame: Pose { position, rotation: pose.rotation },
            twist,
            nudge: Twist::default(),
            smooth: trace.map_or(twist, |trace| trace.smooth),
            jointed: false,
            mobility: Mobility { linear: Vec3A::ZERO, angular: Mat3A::ZERO },
            course: Course::new(&given, twist, position, left),
            awake: if kind == BodyKind::Dynamic {
                !given.sleeping
            } else {
                twist != Twist::default()
            },
            pushed: false,
            airborne: trace.map(|trace| trace.airborne),
            given,
        };
        body.weigh();
        if elapsed > 0.0 {
            body.travel(elapsed);
            body.plan(left);
            body.airborne = Some(false);
        }
        body
    }

    pub(crate) fn is_dynamic(&self) -> bool {
        self.given.kind == BodyKind::Dynamic
    }

    /// Whether impulses move it now.
    pub(crate) fn is_active(&self) -> bool {
        self.awake && self.is_dynamic()
    }

    pub(crate) fn acceleration(&self) -> Vec3A {
        if self.is_active() { self.given.acceleration.into() } else { Vec3A::ZERO }
    }

    /// The pose of its origin, in the island's frame.
    pub(crate) fn pose(&self) -> Pose {
        self.frame * Pose::from(-self.given.mass.center_of_mass)
    }

    pub(crate) fn plan(&mut self, time: f32) {
        self.course = Course::new(&self.given, self.twist, self.frame.position, time);
    }

    /// Whether the next `time` seconds would take it off its course.
    pub(crate) fn strays(&self, time: f32) -> bool {
        if self.given.size.inner == 0.0 {
            return false;
        }
        let next = self.frame.position + Vec3::from(self.twist.linear) * time;
        let turn = self.twist.angular.length() * time;
        !self.course.path.intersects(&Bounds::new(next, next))
            || self.given.size.arm > 0.0 && turn > self.course.turn
    }

    /// Its mass and its inertia in the island's frame.
    pub(crate) fn mass_block(&self) -> Mat6 {
        let (mass, turns) = (&self.given.mass, self.given.options.locks.free_angular(Vec3::ONE));
        let axes =
            DMat3::from_quat((self.frame.rotation * mass.inertia.frame).as_dquat().normalize());
        let inertia = axes * DMat3::from_diagonal(mass.inertia.moments.into()) * axes.transpose();
        mass_block(mass.mass.into(), inertia, turns.into())
    }

    fn weigh(&mut self) {
        if self.is_dynamic() {
            let (mass, locks) = (&self.given.mass, self.given.options.locks);
            self.mobility = Mobility {
                linear: locks.free_linear(Vec3::splat(mass.mass.recip())).into(),
                angular: mass.inertia.inverse_under(self.frame.rotation, locks).into(),
            };
        }
    }

    /// Applies gravity and its load for `time` seconds.
    pub(crate) fn accelerate(&mut self, time: f32) {
        (self.pushed, self.nudge) = (self.jointed, Twist::default());
        if self.is_active() {
            self.twist.linear += self.acceleration() * time;
            self.twist.angular += self.mobility.angular * Vec3A::from(self.given.torque) * time;
            self.cap_speeds();
        }
    }

    pub(crate) fn cap_speeds(&mut self) {
        let (twist, options) = (&mut self.twist, &self.given.options);
        twist.linear = twist.linear.clamp_length_max(options.max_linear_speed);
        twist.angular = twist.angular.clamp_length_max(options.max_angular_speed);
    }

    /// Moves by its velocity and its nudge for `time` seconds.
    pub(crate) fn travel(&mut self, time: f32) {
        self.smooth.linear = self.smooth.linear.midpoint(self.twist.linear);
        self.smooth.angular = self.smooth.angular.midpoint(self.twist.angular);
        let locks = self.given.options.locks;
        self.frame.position += Vec3::from(self.twist.linear + self.nudge.linear) * time;
        let turn = Vec3::from(self.twist.angular + self.nudge.angular) * time;
        if turn == Vec3::ZERO {
            return;
        }
        let turn = if self.is_dynamic() { locks.free_angular(turn) } else { turn };
        let before = self.mobility.angular;
        self.frame.rotation = (Quat::from_scaled_axis(turn) * self.frame.rotation).normalize();
        self.course.turn -= turn.length();
        self.weigh();
        if self.given.options.gyroscopic
            && self.is_dynamic()
            && !locks.intersects(AxisLocks::ROTATION)
        {
            self.keep_angular_momentum(before);
        }
    }

    /// Gives it the spin that its angular momentum has in the new pose, at the same energy.
    fn keep_angular_momentum(&mut self, earlier_inverse: Mat3A) {
        // Scaled to about one, where the determinant of no real inertia overflows.
        let scale = self.given.mass.inertia.moments.min_element();
        let momentum = (earlier_inverse * scale).inverse() * self.twist.angular;
        let spin = self.mobility.angular * scale * momentum;
        let ratio = momentum.dot(self.twist.angular) / momentum.dot(spin);
        if ratio.is_finite() && ratio > 0.0 {
            self.twist.angular = spin * ratio.sqrt();
        }
    }
}
