from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from campaigns.core.models import Seat
from campaigns.core.runner import Rejected, run
from tests.table import Table

from .matches import Sitting


@pytest.mark.django_db(transaction=True)
def test_of_two_moves_sent_at_once_one_is_made():
    table, together = Table("rolldown"), Barrier(2)
    sitting = Sitting.start(table, table.sam, invite=True)
    sitting.join(table.kit)
    sitting.do(table.sam, "match_deal")
    up = sitting.match.waiting_on.seat

    def send(move):
        try:
            together.wait()
            run("match_move", Seat.objects.get(pk=up.pk), {"after": 0, "move": move})
        except Rejected as rejection:
            return str(rejection)
        finally:
            connection.close()
        return move

    with ThreadPoolExecutor(2) as pool:
        refusal, made = sorted(pool.map(send, ["choose A1", "choose D4"]))
    assert refusal.startswith("The table has moved on")
    assert sitting.match.deal.moves == [made]
