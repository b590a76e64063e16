//! A query's filter, as `putFilter` writes it.

use std::borrow::Cow;

use anyphys::{
    BodyKinds, Error, FieldId, JointId, Participant, QueryFilter, VehicleId, WaterId, World,
};
use anyphys_core::internal::Id;
use wasm_bindgen::JsValue;

use crate::failure::Outcome;
use crate::generated::{put_participant, runtime};
use crate::wire::Call;

type Predicate = Box<dyn Fn(&Participant) -> bool + Sync>;

/// Owns the predicate that a `QueryFilter` borrows.
#[derive(Default)]
pub(crate) struct Filter {
    rules: QueryFilter<'static>,
    predicate: Option<Predicate>,
}

impl Filter {
    pub(crate) fn read(call: &mut Call, world: &World) -> Outcome<Self> {
        let mut filter = Self::default();
        if !call.is_given() {
            return Ok(filter);
        }
        filter.rules.mask = call.number() as u32;
        filter.rules.kinds = BodyKinds::from_bits_truncate(call.number() as u8);
        filter.rules.sensors = call.boolean();
        while call.is_given() {
            filter.rules.exclude_bits(excluded(call.number() as u64, world)?);
        }
        filter.predicate = call.is_given().then(|| predicate(call.value(), call.base));
        Ok(filter)
    }

    pub(crate) fn get(&self) -> Cow<'_, QueryFilter<'_>> {
        match &self.predicate {
            Some(predicate) => Cow::Owned(self.rules.clone().predicate(predicate)),
            None => Cow::Borrowed(&self.rules),
        }
    }
}

/// The id by which a filter skips the object with this one.
fn excluded(id: u64, world: &World) -> Outcome<u64> {
    if JointId::is_of_kind(id) || FieldId::is_of_kind(id) || WaterId::is_of_kind(id) {
        return Err(Error::invalid(
            "filter.exclude",
            id,
            "the id of something that a query can hit",
        )
        .into());
    }
    let vehicle = VehicleId::is_of_kind(id).then(|| world.vehicle(id.try_into()?));
    Ok(vehicle.and_then(Result::ok).map_or(id, |vehicle| vehicle.chassis().to_bits()))
}

fn predicate(function: JsValue, base: usize) -> Predicate {
    Box::new(move |candidate| {
        put_participant(&mut Call::at(base), candidate).is_ok()
            && runtime::ask_predicate(&function, base)
    })
}
