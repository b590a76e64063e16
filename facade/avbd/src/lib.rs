//! A soft-body solver for any anyphys engine, by Augmented Vertex Block Descent.
