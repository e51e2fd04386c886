//! PANAMA.
