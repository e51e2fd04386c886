//! Hashes that are broken or too short to resist collisions.
