//! Tells the compiler which way a branch nearly always goes.
//!
//! Without this it takes whatever follows a row of checks for rare, and neither inlines it nor keeps its values in
//! registers.

#[cold]
#[inline(always)]
pub fn rarely() {}

#[inline(always)]
pub fn unlikely(condition: bool) -> bool {
    if condition {
        rarely();
    }
    condition
}

#[inline(always)]
pub fn likely(condition: bool) -> bool {
    !unlikely(!condition)
}

/// For a value that is nearly always there.
#[inline(always)]
pub fn usually<T>(value: Option<T>) -> Option<T> {
    if value.is_none() {
        rarely();
    }
    value
}
