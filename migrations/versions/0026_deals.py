"""One table for the deals of dailies, races and tournaments, which a game points to"""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

# A round keeps its id as its deal's, so its places needn't change. A round's cards were stored only with its games.
ROUNDS = """
INSERT INTO deals (id, contest, variant, seed, difficulty, code, place, cards, line, par_proven, is_secret)
SELECT races.id, 'race', rooms.variant, '', rooms.difficulty, rooms.code, races.round - 1,
       coalesce((SELECT min(cards) FROM games WHERE race_id = races.id), ''), '', false,
       EXISTS (SELECT 1 FROM games WHERE race_id = races.id AND contest = 'race' AND status IS NULL)
FROM races JOIN rooms ON rooms.id = races.room_id
"""
DAILIES = """
INSERT INTO deals (contest, variant, seed, difficulty, date, place, cards, candidate, line, par_proven, win_rate,
                   careful, is_secret, annulled)
SELECT 'daily', variant, seed, difficulty, dailies.date, 0, cards, candidate, line, par_proven, win_rate,
       careful, NOT coalesce(days.closed, false), coalesce(days.annulled, false)
FROM dailies LEFT JOIN days ON days.date = dailies.date ORDER BY dailies.id
"""
TOURNAMENTS = """
INSERT INTO deals (contest, variant, seed, difficulty, code, place, cards, candidate, line, par_proven, is_secret)
SELECT 'tournament', variant, seed, difficulty, code, place, cards, candidate, line, par_proven, state <> 'finished'
FROM tournament_deals JOIN tournaments ON tournaments.id = tournament_id ORDER BY tournament_deals.id
"""
GAMES = """
UPDATE games SET deal_id = coalesce(
    race_id,
    (SELECT deals.id FROM dailies JOIN deals ON deals.date = dailies.date AND deals.variant = dailies.variant
     WHERE dailies.id = games.daily_id),
    (SELECT deals.id FROM tournament_deals AS old JOIN tournaments ON tournaments.id = old.tournament_id
     JOIN deals ON deals.code = tournaments.code AND deals.place = old.place
     WHERE old.id = games.tournament_deal_id)
) WHERE coalesce(race_id, daily_id, tournament_deal_id) IS NOT NULL
"""


def upgrade() -> None:
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    _create_deals()
    op.execute(ROUNDS)
    if not is_sqlite:
        op.execute("SELECT setval(pg_get_serial_sequence('deals', 'id'), max(id)) FROM deals")
        op.execute("DROP SEQUENCE races_id_seq CASCADE")
    op.execute(DAILIES)
    op.execute(TOURNAMENTS)
    with op.batch_alter_table("races") as races:
        races.create_foreign_key("fk_races_id", "deals", ["id"], ["id"], ondelete="CASCADE")

    op.add_column("games", sa.Column("deal_id", ID))
    op.add_column("games", sa.Column("won_by_lead", sa.Boolean()))
    op.execute(GAMES)
    op.execute("UPDATE games SET won_by_lead = true WHERE status = 'lost' AND id IN (SELECT winning_game FROM races)")
    if is_sqlite:
        # Rebuilding the table forgets the ids of the newest games that were deleted, and none may be used twice.
        op.execute("UPDATE sqlite_sequence SET name = 'old games' WHERE name = 'games'")
    _replace_columns_of_games()
    if is_sqlite:
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'games'")
        op.execute("UPDATE sqlite_sequence SET name = 'games' WHERE name = 'old games'")
    op.drop_table("dailies")
    op.drop_table("tournament_deals")


def _create_deals() -> None:
    op.create_table(
        "deals",
        sa.Column("id", ID, nullable=False),
        sa.Column("contest", sa.Text(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("difficulty", sa.Text()),
        sa.Column("date", sa.Text()),
        sa.Column("code", sa.Text()),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("cards", sa.Text(), nullable=False),
        sa.Column("candidate", sa.Integer()),
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("par_proven", sa.Boolean(), nullable=False),
        sa.Column("win_rate", sa.Integer()),
        sa.Column("careful", sa.Integer()),
        sa.Column("chosen_by", sa.Text()),
        sa.Column("is_secret", sa.Boolean(), nullable=False, server_default=sa.true()),
        sa.Column("annulled", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.PrimaryKeyConstraint("id", name="pk_deals"),
        sa.UniqueConstraint("date", "variant", name="uq_deals_date_variant"),
        sa.UniqueConstraint("code", "place", name="uq_deals_code_place"),
        sqlite_autoincrement=True,
    )


def _replace_columns_of_games() -> None:
    for index in ("uq_games_attempt", "uq_games_tournament_attempt", "ix_games_race", "ix_games_closing"):
        op.drop_index(index, "games")
    with op.batch_alter_table("games", table_kwargs={"sqlite_autoincrement": True}) as games:
        for column in ("daily_id", "race_id", "tournament_deal_id", "deal_from"):
            games.drop_column(column)
        games.create_foreign_key("fk_games_deal_id", "deals", ["deal_id"], ["id"])
    # Of two indexes that suit a query equally, SQLite takes the newer, and the rebuild has made them in any order.
    op.drop_index("ix_games_results", "games")
    _index_games("ix_games_results", ["player_id", "id"], "ranked AND status IS NOT NULL AND set_aside IS NULL")
    _index_games("uq_games_attempt", ["deal_id", "player_id"], "contest != 'practice'", unique=True)
    _index_games("ix_games_deal", ["deal_id"], "deal_id IS NOT NULL")
    _index_games("ix_games_closing", ["closes_ms", "deal_id", "player_id"], "status IS NULL")


def _index_games(name: str, columns: list[str], where: str, *, unique: bool = False) -> None:
    condition = sa.text(where)
    op.create_index(name, "games", columns, unique=unique, sqlite_where=condition, postgresql_where=condition)
