"""A fight, as pure rules: whose turn it is, what a blow can harm, and what to roll."""
