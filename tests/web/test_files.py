from fairdeal_server.resources import web_dir

FILES = [path for path in web_dir().rglob("*") if path.is_file()]
SCRIPTS = [path for path in FILES if path.suffix in (".js", ".html")]


def test_no_script_turns_a_string_into_markup():
    ways = ("innerHTML", "outerHTML", "insertAdjacentHTML", "document.write")
    assert [(path.name, way) for path in SCRIPTS for way in ways if way in path.read_text("utf-8")] == []
