//! Ray casts.

use anyphys_core::validate::Validate;
use rayon::prelude::*;

use super::Queries;
use super::hit::nearest_of_each;
use crate::backend::{RawHit, Search};
use crate::{BodyKinds, Error, Hit, Participant, QueryFilter, Ray, Result};

/// How many rays a worker takes at a time.
const RAYS_PER_TASK: usize = 256;

impl Queries<'_> {
    #[inline]
    pub(super) fn cast_ray(&self, ray: Ray, filter: &QueryFilter<'_>) -> Result<Option<Hit>> {
        Ok(self.first_hit(&ray.validated()?, Search::Closest, filter))
    }

    pub(super) fn cast_ray_any(&self, ray: Ray, filter: &QueryFilter<'_>) -> Result<Option<Hit>> {
        Ok(self.first_hit(&ray.validated()?, Search::Any, filter))
    }

    pub(super) fn cast_ray_all(&self, ray: Ray, filter: &QueryFilter<'_>) -> Result<Vec<Hit>> {
        let (ray, mut hits) = (ray.validated()?, Vec::new());
        self.trace(&ray, Search::All, filter, |raw| hits.extend(self.hit(&raw)));
        self.cast_at_soft_bodies(&ray, filter, &mut |hit| hits.push(hit));
        hits.iter_mut().for_each(|hit| *hit = hit.along(&ray));
        Ok(nearest_of_each(hits))
    }

    pub(super) fn cast_rays(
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
            if nearest.as_ref().is_none_or(|nearest| self.comes_before(&raw, nearest)) {
                nearest = Some(raw);
            }
        });
        let mut best = nearest.and_then(|raw| self.hit(&raw)).map(|hit| hit.along(ray));
        self.cast_at_soft_bodies(ray, filter, &mut |hit: Hit| hit.along(ray).compete(&mut best));
        best
    }

    #[inline]
    fn cast_at_soft_bodies(&self, ray: &Ray, filter: &QueryFilter<'_>, found: &mut dyn FnMut(Hit)) {
        let accepts = |candidate: &Participant, category| {
            filter.passes(candidate, category, BodyKinds::DYNAMIC)
        };
        self.soft_bodies.cast_ray(ray, accepts, found);
    }

    #[inline]
    fn trace(
        &self,
        ray: &Ray,
        search: Search,
        filter: &QueryFilter<'_>,
        mut found: impl FnMut(RawHit),
    ) {
        filter.apply(self.rigid, |accepts| {
            self.backend().cast_ray(ray, search, accepts, &mut found);
        });
    }
}
