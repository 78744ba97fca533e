"""The standing tests share the sample campaigns. A feature joins them by joining the samples."""

import pytest

from meanwhile.demo.samples import add_samples
from tests.table import new_user, occupy


@pytest.fixture
def samples(db):
    stages = add_samples(new_user())
    for stage in stages:
        for seat in stage.players:
            occupy(seat)
    return stages
