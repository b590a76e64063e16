//! Logging what the world refuses.

use std::fmt::Display;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

/// What was last refused of each entity, so that a value that stays bad is logged once.
#[derive(Resource, Default)]
pub(crate) struct Errors(EntityHashMap<Vec<(&'static str, String)>>);

impl Errors {
    /// Logs an error about one `part` of an entity, unless that part's last outcome was the same.
    pub(crate) fn report(
        &mut self,
        (entity, name): (Entity, Option<&Name>),
        part: &'static str,
        outcome: Result<(), impl Display>,
    ) {
        let Err(error) = outcome else {
            if let Some(logged) = self.0.get_mut(&entity) {
                logged.retain(|(other, _)| *other != part);
            }
            return;
        };
        let (logged, entry) = (self.0.entry(entity).or_default(), (part, error.to_string()));
        if !logged.contains(&entry) {
            let name = name.map(|name| format!(" {:?}", name.as_str())).unwrap_or_default();
            log::error!("the {part} of entity {entity}{name} is refused: {}", entry.1);
            logged.retain(|(other, _)| *other != part);
            logged.push(entry);
        }
    }

    pub(super) fn forget(&mut self, entity: Entity) {
        self.0.remove(&entity);
    }
}
