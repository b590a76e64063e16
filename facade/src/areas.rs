//! The list of the areas that build on rigid bodies.

use std::any::{Any, TypeId};

use crate::extension::{Extension, Others};
use crate::rigid::{Notice, Observer, Rigid};
use crate::{Capability, Result, Support};

macro_rules! areas {
    ($($field:ident: $area:ty,)*) => {
        /// The state of every area.
        #[derive(Clone, Debug)]
        pub(crate) struct Areas {
            $(pub(crate) $field: $area,)*
        }

        const COUNT: usize = [$(stringify!($field)),*].len();

        impl Areas {
            pub(crate) fn new(tag: u16) -> Self {
                Self { $($field: <$area>::new(tag),)* }
            }

            /// The answer of the area that provides a capability above the engine, if one does.
            pub(crate) fn support(
                capability: Capability,
                native: &dyn Fn(Capability) -> Support,
            ) -> Option<Support> {
                None$(.or_else(|| <$area>::support(capability, native)))*
            }

            pub(crate) fn validate_each(&self, rigid: &Rigid) {
                $(self.$field.validate(rigid);)*
            }

            pub(crate) fn all(&self) -> [&dyn Extension; COUNT] {
                [$(&self.$field),*]
            }

            pub(crate) fn all_mut(&mut self) -> [&mut dyn Extension; COUNT] {
                [$(&mut self.$field),*]
            }
        }
    };
}

// In the order in which they are called.
areas! {
    fields: crate::field::Fields,
    waters: crate::water::Waters,
    terrains: crate::terrain::Terrains,
    articulations: crate::articulation::Articulations,
    joints: crate::joint::Joints,
    vehicles: crate::vehicle::Vehicles,
    characters: crate::character::Characters,
    soft_bodies: crate::soft_body::SoftBodies,
}

impl Areas {
    /// Calls `hook` with each area and the others, up to the first that fails.
    pub(crate) fn each(
        &mut self,
        hook: &mut dyn FnMut(&mut dyn Extension, &mut Others<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut all = self.all_mut();
        (0..COUNT).try_for_each(|index| {
            let (mut before, rest) = all.split_at_mut(index);
            let (own, mut after) = rest.split_at_mut(1);
            hook(own[0], &mut Others::new(&mut before, &mut after))
        })
    }

    /// Calls `change` with the area of its type and the others.
    pub(crate) fn with<A: Extension, T>(
        &mut self,
        change: impl FnOnce(&mut A, &mut Others<'_>) -> T,
    ) -> T {
        let mut all = self.all_mut();
        let (mut before, own, mut after) = split_at_type(&mut all, TypeId::of::<A>());
        let own = own.downcast_mut().expect("it was found by its type");
        change(own, &mut Others::new(&mut before, &mut after))
    }
}

type List<'a, 'b> = &'a mut [&'b mut dyn Extension];

fn split_at_type<'a, 'b>(
    all: List<'a, 'b>,
    wanted: TypeId,
) -> (List<'a, 'b>, &'a mut dyn Any, List<'a, 'b>) {
    let index = all.iter().position(|area| (&**area as &dyn Any).type_id() == wanted);
    let (before, rest) = all.split_at_mut(index.expect("every area is in the list"));
    let (own, after) = rest.split_at_mut(1);
    (before, &mut *own[0], after)
}

impl Observer for Areas {
    fn notify(&mut self, rigid: &mut Rigid, notice: Notice) -> Result<()> {
        self.all_mut().as_mut_slice().notify(rigid, notice)
    }
}
