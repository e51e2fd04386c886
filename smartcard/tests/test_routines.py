"""Every routine, on its simulator: answers, constant time, memory, and the papers' limits."""

from collections import namedtuple

import pytest
from answers import known_answers, software_answers
from tools.catalogue import ROUTINES
from tools.measure import measure
from tools.process import PROJECT
from tools.report import row_for, table_line

Trial = namedtuple("Trial", "routine known random measured")


@pytest.fixture(scope="module", params=ROUTINES, ids=str)
def trial(request):
    routine = request.param
    known, random = known_answers(routine), software_answers(routine, 100)
    measured = measure(routine, [(key, block) for key, block, _ in known + random])
    return Trial(routine, known, random, measured)


def test_matches_the_known_answers(trial):
    assert trial.known
    assert trial.measured.blocks[: len(trial.known)] == [output for *_, output in trial.known]


def test_matches_the_software(trial):
    assert trial.measured.blocks[len(trial.known) :] == [output for *_, output in trial.random]


def test_takes_the_same_cycles_for_every_input(trial):
    assert len(trial.measured.cycles) == 1


def test_writes_only_what_it_declares(trial):
    assert trial.measured.stray_writes == set()
    keys = [key for key, *_ in trial.known + trial.random]
    assert (trial.measured.keys == keys) == trial.routine.keeps_key


def test_costs_what_the_manual_says_and_less_than_its_paper(trial):
    row = row_for(trial.routine, trial.measured)
    if paper := row.paper:
        assert row.cycles <= 0.85 * paper.cycles
        assert paper.rom is None or row.rom <= paper.rom
        assert paper.ram is None or row.ram <= paper.ram
    assert table_line(row) in (PROJECT / "docs/smartcard.md").read_text().splitlines()
