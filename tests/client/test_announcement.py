from tests.client.terminal import terminal
from tests.support.waiting import until


async def test_the_terminal_follows_the_name_the_way_in_and_the_announcement(server, organiser, folder):
    async with terminal(server.url, folder) as screen:
        await screen.sees("Welcome to Fairdeal")
        await organiser.does("settings", "announce", "[b]Cake[/b] at three")
        await organiser.does("settings", "set", "name=Attic", "registration=invitation")
        await screen.sees("Welcome to Attic", "Invitation code", "[b]Cake[/b] at three")
        await organiser.does("settings", "set", "registration=open")
        await until(lambda: "Invitation code" not in screen.text, lambda: screen.text)

    async with terminal(server.url, folder, "Ann") as screen:
        await screen.sees("at three", "dismiss announcement")
        screen.press("x")
        await until(lambda: "at three" not in screen.text, lambda: screen.text)

    async with terminal(server.url, folder) as screen:
        await organiser.does("settings", "set", "name=Cellar")
        await screen.sees("Cellar", "Today's deal")
        assert "at three" not in screen.text
        await screen.practise("1", 3)
        await organiser.does("settings", "announce", "Closing at five")
        await screen.sees("Announcement: press +")
        await screen.step("+", "Closing at five")
        screen.press("enter")
        await until(lambda: "Announcement" not in screen.text, lambda: screen.text)
