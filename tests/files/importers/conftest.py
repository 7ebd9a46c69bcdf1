import json

import pytest

from vtt.files.importers import import_map


@pytest.fixture(scope="session")
def imported(tmp_path_factory):
    """Imports bytes, or a document written as JSON, from a file whose name says nothing of its kind."""
    path = tmp_path_factory.mktemp("imports") / "made-up.dat"

    def imported(contents, *progress):
        path.write_bytes(contents if isinstance(contents, bytes) else json.dumps(contents).encode())
        return import_map(path, *progress)

    return imported
