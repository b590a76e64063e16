//! Ray casts.

use anyphys_core::validate::Validate;
use rayon::prelude::*;

use super::hit::nearest_of_each;
use crate::backend::{RawHit, Search};
use crate::{Error, Hit, QueryFilter, Ray, Result, World, soft_body};

/// How many rays a worker takes at a time.
const RAYS_PER_TASK: usize = 256;

/// Queries see every change made before them, with no step in between.
impl World {
    /// The nearest hit along a ray.
    ///
    /// A ray that starts inside a convex shape hits it at distance 0, with a normal against its
    /// direction. Rays hit both faces of a triangle.
    #[inline]
    pub fn cast_ray(&self, ray: Ray, filter: &QueryFilter<'_>) -> Result<Option<Hit>> {
        Ok(self.first_hit(&ray.validated()?, Search::Closest, filter))
    }

    /// Whichever hit along a ray is found first: the fastest test of a line of sight.
    pub fn cast_ray_any(&self, ray: Ray, filter: &QueryFilter<'_>) -> Result<Option<Hit>> {
        Ok(self.first_hit(&ray.validated()?, Search::Any, filter))
    }

    /// The nearest hit on each collider along a ray, nearest first.
    pub fn cast_ray_all(&self, ray: Ray, filter: &QueryFilter<'_>) -> Result<Vec<Hit>> {
        let (ray, mut hits) = (ray.validated()?, Vec::new());
        self.trace(&ray, Search::All, filter, |raw| hits.extend(self.state.hit(&raw)));
        soft_body::cast_ray(self, &ray, filter, &mut |hit| hits.push(hit));
        hits.iter_mut().for_each(|hit| *hit = hit.along(&ray));
        Ok(nearest_of_each(hits))
    }

    /// Writes the nearest hit of each ray to the same place in `hits`, which must be as long.
    ///
    /// The rays are spread over the world's threads, unless the filter has a predicate.
    pub fn cast_rays(
        &self,
        rays: &[Ray],
        filter: &QueryFilter<'_>,
        hits: &mut [Option<Hit>],
    ) -> Result<()> {
        if hits.len() != rays.len() {
            let allowed = format_args!("{}, the number of rays", rays.len());
            return Err(Error::invalid("hits.len()", hits.len(), allowed));
        }
        for (index, ray) in rays.iter().enumerate() {
            ray.validated().map_err(|error| error.within(format_args!("rays[{index}]")))?;
        }
        let cast = |(rays, hits): (&[Ray], &mut [Option<Hit>])| {
            for (&ray, hit) in rays.iter().zip(hits) {
                *hit = self.cast_ray(ray, filter).ok().flatten();
            }
        };
        let spread = self.threads > 1 && rays.len() > RAYS_PER_TASK && !filter.has_predicate();
        match spread.then(|| self.workers.pool(self.threads)).flatten() {
            Some(pool) => pool.run(|| {
                rays.par_chunks(RAYS_PER_TASK)
                    .zip(hits.par_chunks_mut(RAYS_PER_TASK))
                    .for_each(cast);
            }),
            None => cast((rays, hits)),
        }
        Ok(())
    }

    /// Looks up the names of the winner alone, since that is what misses the cache.
    #[inline]
    fn first_hit(&self, ray: &Ray, search: Search, filter: &QueryFilter<'_>) -> Option<Hit> {
        let mut nearest: Option<RawHit> = None;
        self.trace(ray, search, filter, |raw| {
            if nearest.as_ref().is_none_or(|nearest| self.state.comes_before(&raw, nearest)) {
                nearest = Some(raw);
            }
        });
        let mut best = nearest.and_then(|raw| self.state.hit(&raw)).map(|hit| hit.along(ray));
        soft_body::cast_ray(self, ray, filter, &mut |hit: Hit| hit.along(ray).compete(&mut best));
        best
    }

    #[inline]
    fn trace(
        &self,
        ray: &Ray,
        search: Search,
        filter: &QueryFilter<'_>,
        mut found: impl FnMut(RawHit),
    ) {
        filter.apply(&self.state, |accepts| {
            self.backend_to_query().cast_ray(ray, search, accepts, &mut found);
        });
    }
}
