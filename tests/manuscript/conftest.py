import pytest

from kronproof.manuscript.judge import judge
from kronproof.manuscript.reading import read_manuscript

SECONDS = 200  # each case ends long before, for want of things to try


@pytest.fixture
def last(tmp_path):
    def outcome(body):
        (tmp_path / "paper.tex").write_text(body, encoding="utf-8")
        return judge(
            read_manuscript(tmp_path / "paper.tex").links[-1].question, SECONDS, fresh=True
        )

    return outcome
