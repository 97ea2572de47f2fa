"""The first run: a name, or a way into an account that exists."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from fairdeal_client.tui.dialogs import Field, Form
from fairdeal_client.tui.keys import Action, Shortcut
from fairdeal_client.tui.menu import Item, Menu
from fairdeal_client.tui.page import Label, Page
from fairdeal_client.tui.text_box import TextBox, in_order


class SignInPage(Page):
    def __init__(self) -> None:
        super().__init__()
        policy = self.session.about.registration
        labels = [] if policy == "closed" else ["Your name", "Invitation code"][: 1 + (policy == "invitation")]
        self._inputs = in_order([TextBox(label) for label in labels])
        self._others: Menu[Action] = Menu(
            [
                Item("Sign in with a code from another device", self._by_code),
                Item("Sign in with a password", self._by_password),
            ]
        )

    def heading(self) -> str:
        return self.session.about.name

    def corner(self) -> str:
        return str(self.session.address)

    def body(self) -> ComposeResult:
        suits = " ".join(map(self.capabilities.suit, "SHCD"))
        prompt = (
            "Pick the name that the leaderboard will show, and press Enter."
            if self._inputs
            else "This server takes no new players."
        )
        with Vertical(classes="sheet"):
            yield Label(Content.styled(f"{suits}  Welcome to {self.session.about.name}", "bold $accent"))
            yield Label("One solitaire deal a day, the same for everyone, and it can be won.", classes="gap-below")
            yield Label(prompt)
            yield from self._inputs
            yield Label(Content.styled("\nPlayed here before?", "$muted"))
            yield self._others

    def default_message(self) -> Content:
        return Content.styled(self.session.connection.signed_out_because or "", "bold $warning")

    def shortcuts(self) -> list[Shortcut]:
        leaves_menu = self._inputs and not self._others.highlighted
        return [Shortcut("up", "", self._step_up)] if leaves_menu else []

    def back_key(self) -> Shortcut:
        return Shortcut("escape", "quit", self.go_back)

    def go_back(self) -> None:
        self.app.exit()

    def on_input_submitted(self) -> None:
        self.perform(self._register)

    def on_option_list_option_selected(self) -> None:
        if (item := self._others.current) and item.value:
            self.perform(item.value)

    def _step_up(self) -> None:
        self.focus_previous()

    async def _register(self) -> None:
        name, *invite = (box.value.strip() for box in self._inputs)
        await self.client.register(name, invite=invite[0] if invite else None)

    async def _by_code(self) -> None:
        text = "The device where you are signed in shows a code under Account."
        await self.ask(Form("Sign in", text, [Field("Code")], lambda code: self.client.login(code=code.strip())))

    async def _by_password(self) -> None:
        fields = [Field("Name", self._inputs[0].value if self._inputs else ""), Field("Password", secret=True)]
        await self.ask(Form("Sign in", "", fields, lambda name, secret: self.client.login(name=name, password=secret)))
