//! Materials and collision filters.

use std::collections::BTreeSet;

use anyphys_core::validate::Validate;

use super::schema::{self, Combine, Filter, Physics};
use super::warnings::Notes;
use super::{Warnings, at};
use crate::{CollisionFilter, CombineRule, Material, Result};

const DEFAULT_FRICTION: f32 = 0.6;
/// The rules in the order of [`Combine`].
const RULES: [CombineRule; 4] =
    [CombineRule::Average, CombineRule::Min, CombineRule::Max, CombineRule::Multiply];
/// The most pairs of materials that are weighed when rules are chosen.
const MAX_PAIRS: usize = 10_000;

/// A material's index, `None` for the default, and whether a dynamic body has it.
pub(super) type Use = (Option<usize>, bool);

/// The file's materials, with combine rules that give its results on the pairs that can touch.
pub(super) fn materials(
    physics: &Physics,
    uses: &[Use],
    warnings: &mut Warnings,
) -> Result<Vec<(Material, Notes)>> {
    let friction = |material: &schema::Material| {
        (material.dynamic_friction.unwrap_or(DEFAULT_FRICTION), material.friction_combine)
    };
    let restitution =
        |material: &schema::Material| (material.restitution, material.restitution_combine);
    let default = schema::Material {
        dynamic_friction: Some(Material::default().friction),
        ..Default::default()
    };
    let material = |index: Option<usize>| {
        index.and_then(|index| physics.physics_materials.get(index)).unwrap_or(&default)
    };
    let moving = uses.iter().filter(|(_, moves)| *moves);
    let pairs = moving.flat_map(|first| uses.iter().map(move |second| (first, second)));
    let pairs: Vec<_> =
        pairs.take(MAX_PAIRS).map(|(first, second)| [first.0, second.0].map(material)).collect();
    let mut choose = |name: &str, side: &dyn Fn(&schema::Material) -> (f32, Option<Combine>)| {
        let (rules, is_exact) =
            closest_rules(&pairs.iter().map(|pair| pair.map(side)).collect::<Vec<_>>());
        if !is_exact || pairs.len() == MAX_PAIRS {
            warnings.add(
                "physicsMaterials",
                format_args!("some pairs combine {name} otherwise than glTF ranks its rules"),
            );
        }
        move |rule: Option<Combine>| rule.map_or(CombineRule::Average, |rule| rules[rule as usize])
    };
    let (friction_rule, restitution_rule) =
        (choose("friction", &friction), choose("restitution", &restitution));
    let converted = physics.physics_materials.iter().enumerate().map(|(index, stored)| {
        let place = format_args!("physicsMaterials[{index}]");
        let (sliding, resting) =
            (friction(stored).0, stored.static_friction.unwrap_or(DEFAULT_FRICTION));
        let mut notes = Notes::default();
        if resting < sliding {
            notes.add("its static friction is raised to its dynamic friction");
        }
        if stored.restitution > 1.0 {
            notes.add("its restitution is lowered to 1");
        }
        let mut material = Material::default()
            .friction(sliding)
            .restitution(stored.restitution.min(1.0))
            .friction_combine(friction_rule(stored.friction_combine))
            .restitution_combine(restitution_rule(stored.restitution_combine));
        material.static_friction = (resting > sliding).then_some(resting);
        Ok((material.validated().map_err(at(place))?, notes))
    });
    converted.collect()
}

/// Which rule to use for each of glTF's, and whether that gives every pair glTF's value. The two
/// rank their rules differently, so a rule that loses in glTF may have to stand in as another.
fn closest_rules(pairs: &[[(f32, Option<Combine>); 2]]) -> ([CombineRule; 4], bool) {
    let error = |rules: &[CombineRule; 4]| -> f32 {
        let errors = pairs.iter().map(|&[(first, first_rule), (second, second_rule)]| {
            let given = [first_rule, second_rule].into_iter().flatten();
            let theirs =
                given.clone().min().map_or(CombineRule::Average, |rule| RULES[rule as usize]);
            let ours = given.map(|rule| rules[rule as usize]).max().unwrap_or_default();
            (ours.apply(first, second) - theirs.apply(first, second)).abs()
        });
        errors.sum()
    };
    let changes = |rules: &[CombineRule; 4]| {
        rules.iter().zip(RULES).filter(|(ours, theirs)| **ours != *theirs).count()
    };
    let candidates = (0..256).map(|choice| [0, 2, 4, 6].map(|shift| RULES[choice >> shift & 3]));
    let weighed = candidates.map(|rules| (error(&rules), changes(&rules), rules));
    let best = weighed.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    best.map_or((RULES, true), |(error, _, rules)| (rules, error == 0.0))
}

/// The file's filters, and whether each has its own category: every set of systems gets one, from
/// the second bit on, while they last.
pub(super) fn filters(physics: &Physics) -> Vec<(CollisionFilter, bool)> {
    let none = BTreeSet::new();
    let mut sets = vec![&none];
    let mut categories = Vec::new();
    for filter in &physics.collision_filters {
        let known = sets.iter().position(|&set| *set == filter.collision_systems);
        categories.push(known.unwrap_or_else(|| {
            if sets.len() == 32 {
                return 0;
            }
            sets.push(&filter.collision_systems);
            sets.len() - 1
        }));
    }
    let filters = physics.collision_filters.iter().zip(categories).map(|(filter, category)| {
        let accepted = sets.iter().enumerate().filter(|(_, systems)| accepts(filter, systems));
        // The bits left over are the game's own, which count as in no system.
        let unused =
            if accepts(filter, &none) { u32::MAX.unbounded_shl(sets.len() as u32) } else { 0 };
        let mask = accepted.fold(unused, |mask, (bit, _)| mask | 1 << bit);
        (
            CollisionFilter::new(1 << category, mask),
            category > 0 || filter.collision_systems.is_empty(),
        )
    });
    filters.collect()
}

fn accepts(filter: &Filter, systems: &BTreeSet<String>) -> bool {
    let shares = |list: &BTreeSet<String>| !systems.is_disjoint(list);
    filter.collide_with_systems.as_ref().is_none_or(shares)
        && !shares(&filter.not_collide_with_systems)
}
