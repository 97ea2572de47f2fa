from fairdeal_server.features.clubs import read_keys


def make_key(server, club=None):
    with server.database.writing() as connection:
        return read_keys.create(connection, club, "", server.clock())
