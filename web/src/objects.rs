//! The Rust values that JavaScript holds by a handle.

use std::any::Any;
use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use crate::failure::{Failure, Outcome};

#[derive(Default)]
struct Table {
    /// Each is an [`Object`].
    slots: Vec<Option<Box<dyn Any>>>,
    vacant: Vec<usize>,
}

thread_local! {
    static TABLE: RefCell<Table> = RefCell::default();
}

/// A shared value. A call holds one, so a callback that frees the handle does no harm.
pub(crate) struct Object<T>(Rc<dyn Holder<T>>);

impl<T: 'static> Object<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(Rc::new(RefCell::new(value)))
    }

    pub(crate) fn find(handle: usize) -> Outcome<Self> {
        let found = TABLE.with_borrow(|table| {
            Some(table.slots.get(handle)?.as_ref()?.downcast_ref::<Self>()?.0.clone())
        });
        found
            .map(Self)
            .ok_or_else(|| Failure::new("freed", "an argument was freed during the call"))
    }

    /// A part of this object, to read only. It keeps the whole alive.
    pub(crate) fn lend<Part: 'static>(&self, part: fn(&T) -> &Part) -> Object<Part> {
        Object(Rc::new(Lent { whole: Self(self.0.clone()), part }))
    }

    /// Stores the object until [`release`], and returns its handle.
    pub(crate) fn keep(self) -> usize {
        keep(Box::new(self))
    }

    pub(crate) fn read(&self) -> Outcome<Ref<'_, T>> {
        self.0.read()
    }

    pub(crate) fn write(&self) -> Outcome<RefMut<'_, T>> {
        self.0.write()
    }
}

trait Holder<T> {
    fn read(&self) -> Outcome<Ref<'_, T>>;
    fn write(&self) -> Outcome<RefMut<'_, T>>;
}

impl<T> Holder<T> for RefCell<T> {
    fn read(&self) -> Outcome<Ref<'_, T>> {
        self.try_borrow().map_err(|_| in_use())
    }

    fn write(&self) -> Outcome<RefMut<'_, T>> {
        self.try_borrow_mut().map_err(|_| in_use())
    }
}

struct Lent<Whole, Part> {
    whole: Object<Whole>,
    part: fn(&Whole) -> &Part,
}

impl<Whole: 'static, Part> Holder<Part> for Lent<Whole, Part> {
    fn read(&self) -> Outcome<Ref<'_, Part>> {
        Ok(Ref::map(self.whole.read()?, self.part))
    }

    fn write(&self) -> Outcome<RefMut<'_, Part>> {
        Err(Failure::new(
            "not_allowed",
            "cannot change this object: it is a part of another, lent for reading",
        ))
    }
}

fn in_use() -> Failure {
    Failure::new("not_allowed", "cannot change an object from a callback of its own call")
}

fn keep(object: Box<dyn Any>) -> usize {
    TABLE.with_borrow_mut(|table| {
        let handle = table.vacant.pop().unwrap_or_else(|| {
            table.slots.push(None);
            table.slots.len() - 1
        });
        table.slots[handle] = Some(object);
        handle
    })
}

pub(crate) fn release(handle: usize) {
    // Dropped outside the borrow, since an engine may log, and so call JavaScript, as it goes.
    let _object = TABLE.with_borrow_mut(|table| {
        let object = table.slots.get_mut(handle)?.take()?;
        table.vacant.push(handle);
        Some(object)
    });
}
