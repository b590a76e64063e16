//! A joint or a coupling on the stage: its bodies, and the rows that it is made of.

use std::f32::consts::PI;
use std::ops::Range;

use anyphys_core::backend::{
    AxisSpec, BodySlot, ConstraintKind, CouplingSpec, JointSpec, LinkMotion, Travel,
};
use anyphys_core::internal::unlisted;
use anyphys_core::{Pose, Reaction};
use glam::{DVec3, Vec3};
use smallvec::{SmallVec, smallvec};

use super::coordinates::{Coordinate, Frames, Parameters, Place, wrap};
use super::row::{Law, Row};
use crate::body::Body;
use crate::cholesky::{Vec6, add_scaled};

const ENDLESS: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// Names a joint or a coupling from step to step.
pub type JointKey = (u64, u32);

/// A joint as a step finds it.
#[derive(Clone, Copy, Debug)]
pub struct StageJoint {
    /// Its name.
    pub key: JointKey,
    /// Its bodies, its frames and its constraint.
    pub spec: JointSpec,
    /// The friction of each axis whose drive is a motor, in newtons or N·m.
    pub friction: [f32; 6],
    /// The mean force and torque over the step above which it breaks, in newtons and N·m.
    pub strength: [f32; 2],
    /// Whether its motors, springs and friction act. If not, the engine has applied them.
    pub is_driven: bool,
}

/// What a joint did in a step.
#[derive(Clone, Copy, Debug)]
pub struct JointOutcome {
    /// Its name.
    pub key: JointKey,
    /// Its mean over the step; for a joint that broke, what it would have had to bear.
    pub reaction: Reaction,
}

/// The index of a body in the island; none for the world.
pub(super) type End = Option<usize>;

/// One joint of a coupling.
#[derive(Clone, Debug)]
pub(super) struct Term {
    /// Indices into the element's ends.
    ends: [usize; 2],
    local: [Place; 2],
    coordinate: Coordinate,
    /// With a hinge's whole turns.
    position: f64,
    weight: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Element {
    pub(super) key: JointKey,
    pub(super) ends: SmallVec<[End; 2]>,
    /// The nodes among those, each after the number of its end.
    pub(super) nodes: SmallVec<[(usize, usize); 2]>,
    /// A joint's frames about the centres of mass.
    local: [Place; 2],
    parameters: Parameters,
    kind: ConstraintKind,
    /// The most that a distance joint allows, in metres.
    length: f32,
    /// Whether its bodies' locks may keep its turns from following their curvature. What its rows
    /// then ask in vain would pass for a torque.
    pub(super) is_hampered: bool,
    /// A coupling's joints, as a range of the solver's terms.
    terms: Range<usize>,
    pub(super) rows: Range<usize>,
    /// Where its rows' Jacobians start, one for each end, and its blocks, one for each two ends.
    pub(super) jacobians: usize,
    pub(super) blocks: usize,
    /// From each centre of mass to its frame, and the distance between the frames, in metres.
    pub(super) arms: [DVec3; 2],
    pub(super) span: f64,
    /// The size of the force and of the torque that its hard rows bear of late, in N and N·m.
    pub(super) load: [f64; 2],
    /// What it gave its second body in this step, about that one's frame, in N·s and N·m·s.
    pub(super) given: [DVec3; 2],
    pub(super) strength: [f64; 2],
    /// The force and torque that broke it.
    pub(super) broken: Option<[DVec3; 2]>,
    /// Whether its bodies were awake at any time in this step.
    pub(super) has_acted: bool,
}

/// A frame about the centre of mass of its body, or in the island's frame for the world.
fn centered(frame: &Pose, end: End, bodies: &[Body], origin: Vec3) -> Place {
    let center = end.map_or(origin, |body| bodies[body].given.mass.center_of_mass);
    let place = Place::of(frame);
    Place { position: place.position - center.as_dvec3(), ..place }
}

impl Element {
    fn new(key: JointKey, ends: SmallVec<[End; 2]>, rows: Range<usize>) -> Self {
        Self {
            key,
            ends,
            nodes: SmallVec::new(),
            local: Default::default(),
            parameters: Parameters::default(),
            kind: ConstraintKind::Axes,
            length: 0.0,
            is_hampered: false,
            terms: 0..0,
            rows,
            jacobians: 0,
            blocks: 0,
            arms: Default::default(),
            span: 0.0,
            load: [0.0; 2],
            given: Default::default(),
            strength: [f64::INFINITY; 2],
            broken: None,
            has_acted: false,
        }
    }

    /// Appends a joint's rows to `rows`.
    pub(super) fn joint(
        joint: &StageJoint,
        ends: [End; 2],
        (bodies, origin): (&[Body], Vec3),
        rows: &mut Vec<Row>,
    ) -> Self {
        let (start, constraint) = (rows.len(), &joint.spec.constraint);
        let is_sprung = |axis: usize| !constraint.axes[axis].drive_gains.is_rigid();
        lay_rows(joint, &mut |coordinate, law| {
            let is_hard = matches!(law, Law::Hard(_))
                || matches!(coordinate, Coordinate::Gear | Coordinate::Rack);
            if is_hard || joint.is_driven {
                rows.push(Row::new(coordinate, law));
            }
        });
        Self {
            local: [0, 1]
                .map(|side| centered(&joint.spec.frames[side], ends[side], bodies, origin)),
            parameters: Parameters {
                ratio: constraint.ratio,
                points: constraint.points.map(|point| Vec3::from(point) - origin),
                target: constraint.target,
                sprung: [is_sprung(3), is_sprung(4) || is_sprung(5)],
            },
            kind: constraint.kind,
            length: constraint.axes[0].max,
            is_hampered: constraint.may_be_redundant(),
            strength: joint.strength.map(f64::from),
            ..Self::new(joint.key, smallvec![ends[0], ends[1]], start..rows.len())
        }
    }

    /// Appends a coupling's one row to `rows`, and its joints to `terms`.
    pub(super) fn coupling(
        key: JointKey,
        spec: &CouplingSpec,
        (bodies, index_of): (&[Body], impl Fn(BodySlot) -> usize),
        (rows, terms): (&mut Vec<Row>, &mut Vec<Term>),
    ) -> Self {
        let (mut ends, first_term) = (SmallVec::<[End; 2]>::new(), terms.len());
        for term in &spec.terms {
            let own = term.bodies.map(|slot| Some(index_of(slot)));
            let places = own.map(|end| {
                ends.iter().position(|known| *known == end).unwrap_or_else(|| {
                    ends.push(end);
                    ends.len() - 1
                })
            });
            let turns = term.motion == LinkMotion::Hinge;
            terms.push(Term {
                ends: places,
                local: [0, 1]
                    .map(|side| centered(&term.frames[side], own[side], bodies, Vec3::ZERO)),
                coordinate: if turns { Coordinate::Twist } else { Coordinate::Offset(0) },
                position: term.position.into(),
                weight: term.weight.into(),
            });
        }
        let rest = [f64::from(spec.rest); 2];
        let law = spec.spring.map_or(Law::Hard(rest), |gains| Law::Soft(rest, gains));
        rows.push(Row::new(Coordinate::Gear, law));
        Self { terms: first_term..terms.len(), ..Self::new(key, ends, rows.len() - 1..rows.len()) }
    }

    /// Whether what it does to its bodies adds up to no force and no torque.
    pub(super) fn is_internal(&self) -> bool {
        matches!(self.kind, ConstraintKind::Axes | ConstraintKind::Distance)
    }

    /// At most how fast a distance joint would turn if it were taut, in rad/s.
    pub(super) fn swing(&self, bodies: &[Body]) -> f32 {
        if self.kind != ConstraintKind::Distance {
            return 0.0;
        }
        let velocity = |end: End| end.map(|body| bodies[body].twist.linear).unwrap_or_default();
        velocity(self.ends[0]).distance(velocity(self.ends[1])) / self.length
    }

    pub(super) fn is_coupling(&self) -> bool {
        !self.terms.is_empty()
    }

    fn frames(&self, ends: [usize; 2], local: &[Place; 2], places: &[Place]) -> Frames {
        let world = Place::default();
        Frames::new(ends.map(|end| self.ends[end].map_or(&world, |body| &places[body])), local)
    }

    /// Finds its rows' values and Jacobians, with the bodies at `places`.
    pub(super) fn linearise(
        &mut self,
        places: &[Place],
        terms: &mut [Term],
        rows: &mut [Row],
        jacobians: &mut [Vec6],
    ) {
        let (rows, jacobians) = (&mut rows[self.rows.clone()], &mut jacobians[self.jacobians..]);
        if self.is_coupling() {
            jacobians[..self.ends.len()].fill(Vec6::default());
            rows[0].value = 0.0;
            for term in &mut terms[self.terms.clone()] {
                let frames = self.frames(term.ends, &term.local, places);
                term.position = term.measure(&frames, &self.parameters);
                rows[0].value += term.weight * term.position;
                let sides = frames.jacobian(term.coordinate, &self.parameters);
                for (end, side) in term.ends.into_iter().zip(&sides) {
                    add_scaled(&mut jacobians[end], side, term.weight);
                }
            }
            return;
        }
        let frames = self.frames([0, 1], &self.local, places);
        (self.arms, self.span) =
            (frames.arms, frames.value(Coordinate::Distance, &self.parameters));
        for (row, sides) in rows.iter_mut().zip(jacobians.chunks_exact_mut(2)) {
            sides.copy_from_slice(&frames.jacobian(row.coordinate, &self.parameters));
            row.value = frames.value(row.coordinate, &self.parameters);
            // A hinge's spring takes the shorter way round.
            if let (Coordinate::Twist, Law::Drive { position, gains: Some(_), .. }) =
                (row.coordinate, row.law)
            {
                row.value = position + wrap(row.value - position);
            }
        }
    }

    /// Finds where the coordinates of its limits and locks are with the bodies at `places`.
    pub(super) fn look_ahead(&self, places: &[Place], terms: &[Term], rows: &mut [Row]) {
        let rows = &mut rows[self.rows.clone()];
        if self.is_coupling() {
            let share = |term: &Term| {
                let frames = self.frames(term.ends, &term.local, places);
                term.weight * term.measure(&frames, &self.parameters)
            };
            rows[0].ahead = terms[self.terms.clone()].iter().map(share).sum();
            return;
        }
        let frames = self.frames([0, 1], &self.local, places);
        for row in rows.iter_mut().filter(|row| matches!(row.law, Law::Hard(_) | Law::Soft(..))) {
            let change = frames.value(row.coordinate, &self.parameters) - row.value;
            row.ahead = row.value + if row.coordinate.turns() { wrap(change) } else { change };
        }
    }
}

impl Term {
    fn measure(&self, frames: &Frames, parameters: &Parameters) -> f64 {
        let value = frames.value(self.coordinate, parameters);
        if self.coordinate.turns() { self.position + wrap(value - self.position) } else { value }
    }
}

fn lay_rows(joint: &StageJoint, add: &mut dyn FnMut(Coordinate, Law)) {
    let constraint = &joint.spec.constraint;
    let brake = |effort: f64| Law::Drive {
        position: 0.0,
        velocity: 0.0,
        gains: None,
        effort,
        stops: ENDLESS,
    };
    match constraint.kind {
        ConstraintKind::Axes => {}
        ConstraintKind::Distance => {
            let mut axis = constraint.axes[0];
            axis.min = if axis.min > 0.0 { axis.min } else { f32::NEG_INFINITY };
            add(Coordinate::Distance, limit(&axis));
            return (0..2).for_each(|axis| add(Coordinate::Across(axis), Law::Brace));
        }
        ConstraintKind::Gear => return add(Coordinate::Gear, brake(f64::INFINITY)),
        ConstraintKind::RackAndPinion => return add(Coordinate::Rack, brake(f64::INFINITY)),
        ConstraintKind::Pulley => {
            return add(Coordinate::Rope, Law::Hard([ENDLESS[0], constraint.axes[0].max.into()]));
        }
        _ => unlisted(),
    }
    for (index, axis) in
        (0..).zip(&constraint.axes).filter(|(it, _)| constraint.held >> it & 1 == 0)
    {
        let (limited, driven) = match index {
            0..3 => (Coordinate::Offset(index), Coordinate::Offset(index)),
            3 if !constraint.swings() => (Coordinate::Twist, Coordinate::Twist),
            3 => (Coordinate::Twist, Coordinate::Turn(0)),
            _ => (Coordinate::Swing(index - 3), Coordinate::Turn(index - 3)),
        };
        let law = (axis.travel != Travel::Free).then(|| limit(axis));
        law.into_iter().for_each(|law| add(limited, law));
        if axis.is_driven() {
            let stops = match law {
                Some(Law::Hard(range)) if limited == driven => range,
                _ => ENDLESS,
            };
            let is_turn = matches!(driven, Coordinate::Turn(_));
            let effort = if axis.max_effort < f32::MAX { axis.max_effort } else { f32::INFINITY };
            let law = Law::Drive {
                position: if is_turn { 0.0 } else { axis.position.into() },
                velocity: axis.velocity.into(),
                gains: Some(axis.drive_gains).filter(|gains| !gains.is_rigid()),
                effort: effort.into(),
                stops,
            };
            add(driven, law);
        }
        if joint.friction[usize::from(index)] > 0.0 {
            add(driven, brake(joint.friction[usize::from(index)].into()));
        }
    }
    if constraint.swings() && constraint.cone < PI {
        add(Coordinate::Cone, Law::Hard([ENDLESS[0], constraint.cone.into()]));
    }
}

fn limit(axis: &AxisSpec) -> Law {
    let range = [axis.min, axis.max].map(f64::from);
    if axis.limit_gains.is_rigid() { Law::Hard(range) } else { Law::Soft(range, axis.limit_gains) }
}
