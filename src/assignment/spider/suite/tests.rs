//! Checks the bound and the sharpness of suites against plain simulations.
