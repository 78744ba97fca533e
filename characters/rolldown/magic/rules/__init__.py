"""Magic as pure rules: spell blocks, study and mastery, and channelling."""
