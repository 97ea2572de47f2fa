from fairdeal_server.resources import web_dir

FILES = [path for path in web_dir().rglob("*") if path.is_file()]


def test_the_page_is_under_150_kb():
    assert 0 < sum(path.stat().st_size for path in FILES) < 150_000


def test_no_script_turns_a_string_into_markup():
    ways = ("innerHTML", "outerHTML", "insertAdjacentHTML", "document.write")
    assert [(path.name, way) for path in FILES for way in ways if way in path.read_text("utf-8")] == []
