//! One row of a joint: the impulse that it gives for each rate of its coordinate.

use anyphys_core::backend::Gains;

use super::Pass;
use super::coordinates::Coordinate;

/// A limit counts as reached within this many metres or radians.
const TOUCH: f64 = 1e-3;
/// A change of rate below this is rounding, in m/s or rad/s.
const NOISE: f64 = 1e-6;

/// What a row does to its coordinate. Numbers are in metres or radians, and newtons or N·m.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Law {
    /// Keeps it within a range, whose ends may be equal or infinite.
    Hard([f64; 2]),
    /// Pulls it back into a range.
    Soft([f64; 2], Gains),
    /// Pulls it toward a position and a speed, or with no gains holds that speed.
    Drive { position: f64, velocity: f64, gains: Option<Gains>, effort: f64, stops: [f64; 2] },
    /// Resists a change of its rate, as added mass.
    #[default]
    Brace,
}

/// The piece of its law that a row is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum State {
    /// It gives nothing.
    Slack,
    /// It holds the rate at `low`, or at `high`.
    #[default]
    Low,
    High,
    /// It gives all that it has, one way or the other.
    Up,
    Down,
}

/// Its impulse is `stiffness` times what the rate lacks to lie from `low` to `high`, up to `most`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    pub(super) coordinate: Coordinate,
    pub(super) law: Law,
    /// The coordinate now, and where the last velocities take it in this substep.
    pub(super) value: f64,
    pub(super) ahead: f64,
    /// What its curvature adds to its mean rate over the substep.
    pub(super) bias: f64,
    /// Its rate when the substep began.
    pub(super) first_rate: f64,
    /// The part of its rate that kinematic bodies give it.
    pub(super) carried: f64,
    /// The mass that its bodies alone put against it; zero where they cannot move along it.
    pub(super) mass: f64,
    /// The stiffness of a row that does not give.
    pub(super) rigid: f64,
    pub(super) low: f64,
    pub(super) high: f64,
    pub(super) stiffness: f64,
    pub(super) most: f64,
    pub(super) state: State,
    /// Its state when the last substep ended, from which the next starts.
    pub(super) kept: State,
    pub(super) impulse: f64,
    /// What it has given to hits in this step.
    pub(super) spent: f64,
}

impl Row {
    pub(super) fn new(coordinate: Coordinate, law: Law) -> Self {
        let kept = match law {
            Law::Hard([min, max]) | Law::Soft([min, max], _) if min < max => State::Slack,
            Law::Hard(_) | Law::Soft(..) | Law::Drive { .. } | Law::Brace => State::Low,
        };
        Self { coordinate, law, state: kept, kept, ..Self::default() }
    }

    /// Readies it for a pass over `time` seconds, which finds its coordinate changing at `rate`.
    pub(super) fn aim(&mut self, pass: Pass, time: f64, rate: f64) {
        const OFF: ([f64; 2], f64, f64) = ([0.0; 2], 0.0, 0.0);
        let (value, endless) = (self.value, f64::INFINITY);
        let room = |[min, max]: [f64; 2], from: f64| {
            [(min - from).min(0.0) / time, (max - from).max(0.0) / time]
        };
        let (range, stiffness, most) = match (self.law, pass) {
            _ if self.mass == 0.0 => OFF,
            (Law::Hard([min, max]), Pass::Step) if min == max => {
                ([-self.bias; 2], self.rigid, endless)
            }
            (Law::Hard(range), Pass::Step) => {
                (room(range, value).map(|end| end - self.bias), self.rigid, endless)
            }
            (Law::Hard([min, max]), Pass::Hit) if min == max => ([rate; 2], self.rigid, endless),
            (Law::Hard([min, max]), Pass::Hit) => {
                let low = if value - min < TOUCH { rate.min(0.0) } else { -endless };
                (
                    [low, if max - value < TOUCH { rate.max(0.0) } else { endless }],
                    self.rigid,
                    endless,
                )
            }
            (Law::Hard(range), Pass::Nudge(share)) => {
                // What this substep would add goes at once.
                let (error, old) = (self.error(), value - value.max(range[0]).min(range[1]));
                let left = (old * (1.0 - share)).max(error.min(0.0)).min(error.max(0.0));
                let back = (left - error) / time;
                let [low, high] = room(range, self.ahead);
                let is_lock = range[0] == range[1];
                let low = if back > 0.0 || is_lock { back } else { low };
                ([low, if back < 0.0 || is_lock { back } else { high }], self.rigid, endless)
            }
            (Law::Soft([min, max], gains), Pass::Step) => {
                let (stiffness, toward) = self.spring(gains, time, 0.0);
                let low =
                    if value <= min || min == max { toward(min) } else { (min - value) / time };
                let high =
                    if value >= max || min == max { toward(max) } else { (max - value) / time };
                ([low, high.max(low)], stiffness, endless)
            }
            (Law::Drive { position, velocity, gains: Some(gains), effort, .. }, Pass::Step) => {
                let (stiffness, toward) = self.spring(gains, time, velocity);
                ([toward(position); 2], stiffness, effort * time)
            }
            (Law::Drive { velocity, gains: None, effort, stops, .. }, Pass::Step) => {
                let [least, most] = room(stops, value);
                ([velocity.max(least).min(most); 2], 0.1 * self.rigid, effort * time)
            }
            (Law::Drive { gains: None, effort, .. }, Pass::Hit) => {
                ([rate; 2], 0.1 * self.rigid, (effort * time - self.spent).max(0.0))
            }
            (Law::Brace, Pass::Step | Pass::Nudge(_)) => ([rate; 2], self.stiffness, endless),
            _ => OFF,
        };
        ([self.low, self.high], self.stiffness, self.most) = (range, stiffness, most);
        self.state = match self.state {
            _ if stiffness == 0.0 || most == 0.0 => State::Slack,
            State::Up | State::Down if most.is_finite() => self.state,
            _ if self.low == self.high => State::Low,
            State::Low if self.low.is_finite() => State::Low,
            State::High if self.high.is_finite() => State::High,
            State::Slack | State::Low | State::High | State::Up | State::Down => State::Slack,
        };
    }

    /// A spring's stiffness as a row, and the rate at which it gives nothing, for its rest position.
    /// It is explicit, and so loses no energy, as far as it is slow against the substep.
    fn spring(&self, gains: Gains, time: f64, velocity: f64) -> (f64, impl Fn(f64) -> f64 + use<>) {
        let (stiffness, damping) = (f64::from(gains.stiffness), f64::from(gains.damping));
        let implicit = time * stiffness * (time * time * stiffness / self.mass).clamp(1e-9, 1.0);
        let (value, bias, sum) = (self.value, self.bias, (implicit + damping).max(1e-100));
        let toward = move |rest: f64| {
            (stiffness * (rest - value) + damping * velocity - implicit * bias) / sum
        };
        ((time * sum).min(self.rigid), toward)
    }

    /// How far outside its range a hard row ends the substep.
    pub(super) fn error(&self) -> f64 {
        match self.law {
            Law::Hard([min, max]) if self.mass > 0.0 => self.ahead - self.ahead.max(min).min(max),
            Law::Hard(_) | Law::Soft(..) | Law::Drive { .. } | Law::Brace => 0.0,
        }
    }

    /// Whether its state can change within a pass.
    #[inline]
    pub(super) fn is_bounded(&self) -> bool {
        self.stiffness > 0.0 && self.most > 0.0 && (self.low < self.high || self.most.is_finite())
    }

    /// Its impulse in its present state, as `constant - slope * rate`.
    #[inline]
    pub(super) fn line(&self) -> (f64, f64) {
        match self.state {
            State::Slack => (0.0, 0.0),
            State::Low => (self.stiffness * self.low, self.stiffness),
            State::High => (self.stiffness * self.high, self.stiffness),
            State::Up => (self.most, 0.0),
            State::Down => (-self.most, 0.0),
        }
    }

    /// Moves on to the neighbouring state if `rate` does not fit this one, and returns whether it
    /// did. With `settle`, it makes only the moves that cannot go round in a circle.
    pub(super) fn pivot(&mut self, rate: f64, settle: bool) -> bool {
        let (over_low, over_high) = (self.low - rate, self.high - rate);
        let noise = 10.0 * NOISE * self.mass / self.stiffness;
        let (most, is_point) = (self.most / self.stiffness, self.low == self.high);
        let next = match self.state {
            State::Slack if over_low > NOISE => State::Low,
            State::Slack if over_high < -NOISE => State::High,
            State::Low if over_low > most + noise => State::Up,
            State::Low if is_point && over_low < -most - noise => State::Down,
            _ if settle => return false,
            State::Low if !is_point && over_low < -noise => State::Slack,
            State::High if over_high > noise => State::Slack,
            State::Up if over_low < most - NOISE => State::Low,
            State::Down if over_high > NOISE - most => State::Low,
            State::Slack | State::Low | State::High | State::Up | State::Down => return false,
        };
        self.state = next;
        true
    }

    /// From now on in this pass it gives `impulse`, whatever its rate.
    pub(super) fn freeze(&mut self, impulse: f64) {
        let state = if impulse < 0.0 { State::Down } else { State::Up };
        (self.state, self.most, self.stiffness, self.mass) = (state, impulse.abs(), 0.0, 0.0);
    }
}
