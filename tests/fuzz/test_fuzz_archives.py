import json
from collections import Counter
from pathlib import Path

from fairdeal_server.audit.archive import archive_faults
from fairdeal_server.audit.reading import BadArchive, read_archive
from tests.fuzz.mangling import mangled_bytes, mangled_tree

STORED = (Path(__file__).parents[1] / "data/archive-1.json").read_bytes()


def test_any_file_is_sound_or_faulty_or_no_archive(random):
    good, outcomes = json.loads(STORED), Counter()
    for _ in range(300):
        is_whole = random.random() < 0.7
        content = json.dumps(mangled_tree(random, good)).encode() if is_whole else mangled_bytes(random, STORED)
        try:
            faults = list(archive_faults(read_archive(content), [], lambda *_: None))
            outcomes["faulty" if faults else "sound"] += 1
        except BadArchive as error:
            faults = [str(error)]
            outcomes["no archive"] += 1
        assert [fault for fault in faults if not 0 < len(fault) < 400] == []
    assert min(outcomes["faulty"], outcomes["no archive"]) > outcomes["sound"] > 0
