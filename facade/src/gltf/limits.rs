//! The kinds of joint that together keep a list of limits and drives.

use std::f32::consts::{PI, TAU};

use anyphys_core::validate::{self, Validate};

use super::schema::{self, DriveKind, DriveMode, JointSettings, KinematicTarget};
use super::warnings::Notes;
use crate::{Freedom, JointKind, Limit, Motor, Quat, Result, SixDof, Spring, Vec3};

/// What stands for the missing end of a range, in metres.
const FAR: f32 = 1e5;
/// The most joints of each sort that one list becomes.
const MOST_LAYERS: usize = 8;

#[derive(Default)]
pub(super) struct Plan {
    /// Joints between the two frames, each with how its own are turned from the file's.
    pub(super) direct: Vec<(JointKind, Quat)>,
    /// Ranges of the distance from a line: the first frame's axis of that index.
    pub(super) around: Vec<(usize, Limit)>,
    pub(super) notes: Notes,
}

/// A joint has one limit and one motor for each axis, so a further one goes into a further joint.
struct Layers(Vec<[Freedom; 6]>);

impl Layers {
    fn limit(&mut self, axis: usize, new: Limit, notes: &mut Notes) {
        let mut limits = self.0.iter_mut().filter_map(|layer| layer[axis].limit.as_mut());
        let Some(old) = limits.find(|old| old.spring == new.spring) else {
            return self.vacant(axis, |freedom| freedom.limit.is_none()).limit = Some(new);
        };
        (old.min, old.max) = (old.min.max(new.min), old.max.min(new.max));
        if old.min > old.max {
            notes.add("two of its limits exclude each other, so it is held between them");
            old.min = old.min.midpoint(old.max);
            old.max = old.min;
        }
    }

    fn vacant(&mut self, axis: usize, is_vacant: fn(&Freedom) -> bool) -> &mut Freedom {
        let place = self.0.iter().position(|layer| is_vacant(&layer[axis])).unwrap_or_else(|| {
            self.0.push([Freedom::FREE; 6]);
            self.0.len() - 1
        });
        &mut self.0[place][axis]
    }

    fn is_locked(&self, axis: usize) -> bool {
        self.0.iter().any(|layer| layer[axis].limit == Freedom::LOCKED.limit)
    }

    fn finish(mut self) -> Vec<[Freedom; 6]> {
        for axis in 0..6 {
            // Every layer has the locks, so that each of a hinge's is a hinge.
            let (is_locked, widest) = (self.is_locked(axis), if axis < 3 { FAR } else { PI });
            for freedom in self.0.iter_mut().map(|layer| &mut layer[axis]) {
                if is_locked {
                    *freedom = Freedom::LOCKED;
                } else if let Some(limit) = &mut freedom.limit {
                    let end = |end: f32, missing: f32| {
                        if end.is_finite() { end.clamp(-FAR, FAR) } else { missing }
                    };
                    (limit.min, limit.max) = (
                        end(limit.min, limit.max.min(-widest)),
                        end(limit.max, limit.min.max(widest)),
                    );
                }
            }
        }
        let mut layers = self.0.into_iter();
        let adds = |layer: &[Freedom; 6]| {
            layer.iter().any(|it| ![Freedom::FREE, Freedom::LOCKED].contains(it))
        };
        layers.next().into_iter().chain(layers.filter(adds)).collect()
    }
}

impl Plan {
    pub(super) fn new(settings: &JointSettings) -> Result<Self> {
        let (mut plan, mut layers) = (Self::default(), Layers(vec![[Freedom::FREE; 6]]));
        let mut distances = Vec::new();
        for limit in &settings.limits {
            for (axes, first) in [(&limit.linear_axes, 0), (&limit.angular_axes, 3)] {
                let mut is_named = [false; 3];
                for axis in axes {
                    is_named[validate::in_range("axis", axis.0, 0..=2)?] = true;
                }
                let count = is_named.iter().filter(|&&is_named| is_named).count();
                let Some(mut range) = range(limit)? else { continue };
                // Over several axes, glTF limits the distance or the angle that they span.
                if count > 1 && first == 0 && range.max > 0.0 {
                    (range.min, range.max) = (range.min.clamp(0.0, FAR), range.max.min(FAR));
                    distances.push((is_named.iter().position(|is_named| !is_named), range));
                    continue;
                }
                if count > 1 {
                    range.max = range.max.clamp(0.0, PI);
                    range.min = 0.0 - range.max;
                    if range.max > 0.0 {
                        plan.notes
                            .add("a limit over several rotations is approximated by one for each");
                    }
                }
                for axis in (0..3).filter(|&axis| is_named[axis]) {
                    layers.limit(first + axis, range, &mut plan.notes);
                }
            }
            check_count(layers.0.len().max(distances.len()))?;
        }
        for drive in &settings.drives {
            let first = if drive.kind == DriveKind::Angular { 3 } else { 0 };
            let axis = first + validate::in_range("axis", drive.axis.0, 0..=2)?;
            if drive.stiffness != 0.0 || drive.damping != 0.0 {
                layers.vacant(axis, |freedom| freedom.motor.is_none()).motor = Some(motor(drive)?);
            }
            check_count(layers.0.len())?;
        }
        for (line, range) in distances {
            match line.filter(|&axis| !layers.is_locked(axis)) {
                Some(axis) => plan.around.push((axis, range.validated()?)),
                None => plan.direct.push((JointKind::Distance(range).validated()?, Quat::IDENTITY)),
            }
        }
        // A joint that holds nothing still keeps its bodies from colliding.
        for (place, mut freedoms) in layers.finish().into_iter().enumerate() {
            if plan.direct.is_empty() || freedoms != [Freedom::FREE; 6] {
                let turn = turn_to_x(&mut freedoms);
                let kind = simplest(freedoms, &mut plan.notes).validated()?;
                plan.direct.insert(place.min(plan.direct.len()), (kind, turn));
            }
        }
        Ok(plan)
    }
}

fn check_count(count: usize) -> Result<()> {
    validate::in_range("the count of unlike limits or drives on one axis", count, 0..=MOST_LAYERS)
        .map(drop)
}

/// Makes a lone free axis the X of the frames, where a hinge or a slider has it.
fn turn_to_x(freedoms: &mut [Freedom; 6]) -> Quat {
    let mut free = (0..6).filter(|&axis| freedoms[axis] != Freedom::LOCKED);
    let (Some(axis), None) = (free.next(), free.next()) else { return Quat::IDENTITY };
    freedoms.swap(axis, axis - axis % 3);
    Quat::from_rotation_arc(Vec3::X, Vec3::AXES[axis % 3])
}

/// With an infinite end for one that is missing. `None` if it never pushes.
fn range(limit: &schema::Limit) -> Result<Option<Limit>> {
    let mut range =
        Limit::new(limit.min.unwrap_or(f32::NEG_INFINITY), limit.max.unwrap_or(f32::INFINITY));
    // A negative stiffness is an infinite one.
    if let Some(stiffness) =
        limit.stiffness.filter(|it| (0.0..validate::MAX_MAGNITUDE).contains(it))
    {
        if stiffness == 0.0 && limit.damping == 0.0 {
            return Ok(None);
        }
        range.spring = Some(spring(stiffness, limit.damping, DriveMode::Force)?);
    }
    Ok(limit.min.or(limit.max).map(|_| range))
}

fn motor(drive: &KinematicTarget) -> Result<Motor> {
    let spring = spring(drive.stiffness, drive.damping, drive.mode)?;
    // A damper this strong brings any body to its speed within a step.
    let firm = if drive.mode == DriveMode::Force { 1e9 } else { 600.0 };
    let mut motor = match drive.stiffness == 0.0 && drive.damping >= firm {
        true => Motor::default(),
        false => Motor::to_position(drive.position_target.unwrap_or(0.0), spring),
    };
    motor.max_effort = drive.max_force.filter(|it| (0.0..validate::MAX_MAGNITUDE).contains(it));
    Ok(motor.velocity(drive.velocity_target))
}

/// A pure damper becomes the weakest spring that can carry its damping.
fn spring(stiffness: f32, damping: f32, mode: DriveMode) -> Result<Spring> {
    let stiffness = validate::non_negative("stiffness", stiffness.min(1e10))?;
    let damping = validate::non_negative("damping", damping.min(1e10))?;
    if mode == DriveMode::Force {
        return Ok(Spring::from_stiffness(stiffness.max(3.2e-6 * damping).max(1e-20), damping));
    }
    let rate = stiffness.sqrt().max(damping / 2000.0).clamp(0.0011 * TAU, 9000.0 * TAU);
    Ok(Spring::new(rate / TAU, (damping / (2.0 * rate)).min(1000.0)))
}

fn simplest(mut freedoms: [Freedom; 6], notes: &mut Notes) -> JointKind {
    let locked = |axes: &[usize]| axes.iter().all(|&axis| freedoms[axis] == Freedom::LOCKED);
    if locked(&[0, 1, 2, 3, 4, 5]) {
        return JointKind::Fixed;
    } else if locked(&[0, 1, 2, 4, 5]) {
        return JointKind::Hinge(freedoms[3]);
    } else if locked(&[1, 2, 3, 4, 5]) {
        return JointKind::Slider(freedoms[0]);
    } else if locked(&[0, 1, 2]) && freedoms[3..] == [Freedom::FREE; 3] {
        return JointKind::Point;
    }
    for limit in freedoms[3..].iter_mut().filter_map(|freedom| freedom.limit.as_mut()) {
        if limit.spring.take().is_some() {
            notes.add("a soft limit of a rotation is made hard");
        }
    }
    let mut joint = SixDof::default();
    joint.freedoms = freedoms;
    let twist = 3 + joint.twist_axis();
    for (_, freedom) in
        joint.freedoms.iter_mut().enumerate().skip(3).filter(|(axis, _)| *axis != twist)
    {
        if let Some(limit) = &mut freedom.limit {
            (limit.min, limit.max) = (limit.min.clamp(-PI, PI), limit.max.clamp(-PI, PI));
        }
    }
    JointKind::SixDof(Box::new(joint))
}
