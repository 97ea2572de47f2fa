import asyncio

from fairdeal_server.net.batching import SocketBatcher
from tests.support.waiting import until


async def test_a_socket_that_fails_spares_the_rest_of_its_round():
    batcher, done, reported = SocketBatcher(), [], []
    asyncio.get_running_loop().set_exception_handler(lambda loop, context: reported.append(context["exception"]))
    batcher.read_soon(lambda: done.append("first"))
    batcher.read_soon(lambda: 1 / 0)
    batcher.read_soon(lambda: batcher.write_soon(lambda: done.append("reply")))
    await until(lambda: len(done) == 2)
    assert (done, list(map(type, reported))) == (["first", "reply"], [ZeroDivisionError])


async def test_a_move_that_is_sent_just_before_hanging_up_is_played(server, ann):
    game, other = await ann.daily("grandfather"), await server.again(ann)
    await other.get("watch", game=game["game"])
    await ann.socket.send(f'{{"id": 1, "type": "move", "game": {game["game"]}, "version": 0, "move": "draw"}}')
    ann.socket.transport.close()
    assert (await other.push("game", lambda pushed: pushed["version"] == 1))["stock"] == 31
