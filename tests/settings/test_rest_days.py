import pytest

from fairdeal_server.settings.config import ConfigError, load_settings


@pytest.mark.parametrize(
    "typed",
    [
        "sat,sun",
        "Saturday Sunday",
        "Sun, Sat.",
        "Saturdays and Sundays",
        "sa/su",
        "Sat – Sun",
        "weekend",
        "ｓａｔ，sun",
    ],
)
def test_a_weekend_as_people_type_it(typed, tmp_path):
    assert load_settings({"data_dir": tmp_path}, {"FAIRDEAL_REST_DAYS": typed}).rest_days == ("sat", "sun")


def test_a_file_takes_a_list_and_a_flag_overrules_it(tmp_path):
    (file := tmp_path / "fairdeal.toml").write_text('rest_days = ["Thurs", "Sunday to Tues"]')
    assert load_settings({}, {}, file).rest_days == ("mon", "tue", "thu", "sun")
    assert load_settings({"rest_days": "none"}, {}, file).rest_days == ()


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("mon-sun", "must count"), ("sat,sundy", "'Sunday'"), ("6,7", "sat,sun"), ("s", "sat,sun"), ("sat-", "sat,sun")],
)
def test_a_mistake_is_named(typed, advice, tmp_path):
    with pytest.raises(ConfigError, match=advice):
        load_settings({"data_dir": tmp_path, "rest_days": typed}, {})
