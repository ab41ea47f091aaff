//! Senrin.
