//! A sort that adds little to a browser's download.

use std::cmp::Ordering;

use smallvec::SmallVec;

type Order = SmallVec<[usize; 16]>;

/// A stable sort for where speed matters little. The standard one is compiled anew for each type and
/// comparison, at about 1 kB gzipped; this one sorts indices, and so shares one copy.
pub fn sort_compactly<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let order = order(items.len(), &|first, second| compare(&items[first], &items[second]));
    permute(order, &mut |first, second| items.swap(first, second));
}

/// The distinct items in order. A `BTreeSet` would add 3 kB for each type.
pub fn sorted_set<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    sort_compactly(&mut items, T::cmp);
    items.dedup();
    items
}

#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Order {
    let mut order = Order::from_iter(0..count);
    order.sort_unstable_by(|&first, &second| compare(first, second).then(first.cmp(&second)));
    order
}

/// Brings the item at `order[place]` to each place.
#[inline(never)]
fn permute(mut order: Order, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut order[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_sorts_as_the_standard_sort_does() {
        for count in 0..200_u32 {
            let mut items = Vec::from_iter((0..count).map(|it| ((it * it + count) % 17, it)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_compactly(&mut items, |first, second| first.0.cmp(&second.0));
            assert_eq!(items, expected);
        }
    }
}
