from datetime import timedelta

from campaigns.notify.kinds import Kind

# Long enough that nobody who is at the table gets an email.
YOUR_TURN = Kind(
    "your-turn", "It is your turn in Dark Signs", icon="star", wait=timedelta(minutes=5)
)
