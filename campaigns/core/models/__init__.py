from .base import InRoom, Tracked
from .history import Event, Submission
from .jobs import Job
from .records import Record, Recorded
from .rooms import Campaign, Role, Room, Seat
from .users import User

__all__ = [
    "Campaign",
    "Event",
    "InRoom",
    "Job",
    "Record",
    "Recorded",
    "Role",
    "Room",
    "Seat",
    "Submission",
    "Tracked",
    "User",
]
