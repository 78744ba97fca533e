"""Driving a stored match, through the same commands as its players."""

from random import Random

from campaigns.core import jobs
from campaigns.core.models import Seat
from campaigns.core.runner import run
from darksigns import bots, engine
from darksigns.matches.models import Match, Phase


class Sitting:
    def __init__(self, stage, path):
        self.stage, self.key = stage, path.split("/")[2]

    @classmethod
    def start(cls, stage, seat, **rules):
        rules = {"seats": 2, "level": "normal", "short": True} | rules
        return cls(stage, stage.do(seat, "match_start", **rules).path)

    @property
    def match(self):
        return Match.in_full().get(room__key=self.key)

    def seat(self, person):
        """The seat in this match of whoever holds `person`, a seat anywhere."""
        return Seat.held_by(person.user_id).get(room__key=self.key)

    def join(self, person, play=True):
        data = {"user": person.user_id, "name": person.name, "play": play}
        run("match_join", Seat.world(self.match.room), data)

    def do(self, person, command, **data):
        return self.stage.do(self.seat(person), command, **data)

    def work(self):
        """Let the bots think until it is a person's move."""
        while job := jobs.due().filter(room__key=self.key, command="bot_think").first():
            jobs.perform(job.pk)

    def step(self, choose=None):
        """One move by the person who is up, as the normal bot would make it."""
        match = self.match
        seen = engine.view(game := match.game(), match.to_move)
        move = choose(seen) if choose else bots.choose("normal", seen, Random(0))
        self.do(match.waiting_on.seat, "match_move", after=len(game.moves), move=str(move))

    def finish(self):
        self.work()
        while self.match.phase == Phase.PLAYING:
            self.step()
            self.work()
        return self.match
