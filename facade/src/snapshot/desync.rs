//! The first difference between two snapshots.

use std::fmt::{self, Display};

use anyphys_core::internal::IdParts;
use serde::Serialize;
use serde_json::Value;

use super::json::parse_json;
use crate::{Result, Snapshot};

/// Where two snapshots first differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Desync {
    /// The id of the object, as a number in the first snapshot's world, if it is about one.
    pub object: Option<u64>,
    /// The field, by its place in the JSON form, as in `world.bodies[3].desc.position[1]`.
    pub field: String,
    /// Its value in the first snapshot, as JSON. A list's or an object's is left out, as `[…]` or `{…}`.
    pub first: String,
    /// Its value in the second. What one of them lacks is `null`.
    pub second: String,
}

impl Display for Desync {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{} is {} in one and {} in the other",
            self.field, self.first, self.second
        )
    }
}

/// Keys whose difference is the likely cause of others, in order; the rest follow by name.
const CAUSES: [&str; 9] =
    ["world", "clock", "settings", "id", "bodies", "desc", "characters", "joints", "vehicles"];
/// Keys whose difference mostly follows from others.
const EFFECTS: [&str; 3] = ["contacts", "pending", "visits"];
/// Keys that are each peer's own.
const PRIVATE: [&str; 2] = ["tag", "threads"];

impl Snapshot {
    /// The first object and field in which two peers' snapshots of one step differ. Their worlds need
    /// not come from one another, nor have as many threads.
    #[doc(alias("desync", "diff"))]
    pub fn first_difference(&self, other: &Self) -> Result<Option<Desync>> {
        let read = |snapshot: &Self| parse_json::<Value>(snapshot.to_json()?.as_bytes());
        Ok(compare(&read(self)?, &read(other)?, [self.contents.tag, other.contents.tag]).map(
            |desync| Desync { field: desync.field.trim_start_matches('.').to_owned(), ..desync },
        ))
    }
}

fn compare(first: &Value, second: &Value, tags: [u16; 2]) -> Option<Desync> {
    let within = |place: &dyn Display, desync: Desync| Desync {
        object: desync.object.or_else(|| first.get("id")?.as_u64()),
        field: format!("{place}{}", desync.field),
        ..desync
    };
    if let (Some(ours), Some(theirs)) = (first.as_object(), second.as_object()) {
        let keys = ours.keys().chain(theirs.keys().filter(|key| !ours.contains_key(*key)));
        let placed = [&CAUSES[..], &EFFECTS, &PRIVATE];
        let rest = keys.map(String::as_str).filter(|key| !placed.iter().any(|it| it.contains(key)));
        return CAUSES.into_iter().chain(rest).chain(EFFECTS).find_map(|key| {
            Some(within(&format_args!(".{key}"), compare(&first[key], &second[key], tags)?))
        });
    }
    if let (Some(ours), Some(theirs)) = (first.as_array(), second.as_array()) {
        return (0..ours.len().max(theirs.len())).find_map(|index| {
            Some(within(&format_args!("[{index}]"), compare(&first[index], &second[index], tags)?))
        });
    }
    let numbers = first.as_u64().zip(second.as_u64());
    if first == second
        || numbers.is_some_and(|(ours, theirs)| IdParts::are_twins([ours, theirs], tags))
    {
        return None;
    }
    let text = |value: &Value| match value {
        Value::Array(_) => "[…]".to_owned(),
        Value::Object(_) => "{…}".to_owned(),
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => value.to_string(),
    };
    let object = first.get("id").and_then(Value::as_u64);
    Some(Desync { object, field: String::new(), first: text(first), second: text(second) })
}
