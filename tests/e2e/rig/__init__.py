"""A real game behind the real adb. docs/testing.md says what is real here and what is modelled."""
