"""The first run: a name, or a way into an account that exists."""

import re
from contextlib import suppress
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from fairdeal_client.errors import Refused
from fairdeal_client.tui.dialogs import Field, Form
from fairdeal_client.tui.keys import Action, Shortcut
from fairdeal_client.tui.menu import Item, Menu
from fairdeal_client.tui.page import Label, Page
from fairdeal_client.tui.pages.room import RoomPage
from fairdeal_client.tui.text_box import TextBox, in_order
from fairdeal_protocol import ErrorCode
from fairdeal_protocol.replies import CodeInfo

# Eight or twelve of the letters that codes are made of, alone or at the end of a link.
_MAY_BE_A_SIGN_IN_CODE = re.compile(r"(^|/)([2-9A-HJKMNP-Z]{4}[ -]?){2,3}$", re.IGNORECASE)


class SignInPage(Page):
    shows_announcement = True

    def __init__(self) -> None:
        super().__init__()
        self._policy = policy = self.session.about.registration
        self._welcome = Label()
        labels = [] if policy == "closed" else ["Your name"]
        if policy == "invitation":
            labels.append("Invitation code")
        self._inputs = in_order([TextBox(label) for label in labels])
        self._ways_in: list[Item[Action]] = [
            Item("Sign in with a code from another device", self._by_code),
            Item("Sign in with a password", self._by_password),
        ]
        self._others = Menu(self._ways_in)

    def heading(self) -> str:
        return self.session.about.name

    def corner(self) -> str:
        return str(self.session.address)

    def body(self) -> ComposeResult:
        prompt = (
            "Pick the name that the leaderboard will show, and press Enter."
            if self._inputs
            else "This server takes no new players."
        )
        with Vertical(classes="sheet"):
            yield self._welcome
            yield Label("One solitaire deal a day, the same for everyone, and it can be won.", classes="gap-below")
            yield Label(prompt)
            yield from self._inputs
            yield Label(Content.styled("\nPlayed here before?", "$muted"))
            yield self._others

    def paint(self) -> None:
        suits = " ".join(map(self.capabilities.suit, "SHCD"))
        self._welcome.show(Content.styled(f"{suits}  Welcome to {self.session.about.name}", "bold $accent"))

    def news_arrived(self) -> None:
        super().news_arrived()
        if self._policy != self.session.about.registration and self.is_active:  # it asks for other fields now
            self.app.switch_screen(SignInPage())

    def on_screen_resume(self) -> None:
        self.news_arrived()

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
        name, *rest = (box.value.strip() for box in self._inputs)
        invite = rest[0] if rest else None
        # This is the first form that someone with any code sees. A wrong one is left for registering to refuse.
        info = None
        if code := invite or (_MAY_BE_A_SIGN_IN_CODE.search(name) and name):
            with suppress(Refused):
                info = await self.client.code_info(code)
        if info and info.kind != "invitation" and not (info.kind == "organiser" and invite and name):
            await self.use_code(info)
            return
        try:
            await self.client.register(name, invite=invite)
        except Refused as refusal:
            if refusal.code != ErrorCode.NAME_TAKEN:
                raise
            self.complain(f"{refusal}. Press Down to sign in.")

    async def _by_code(self) -> None:
        text = "The device where you are signed in shows a code under Account."
        if info := await self.ask(Form("Sign in", text, [Field("Code")], self.client.code_info)):
            await self.use_code(info)

    async def use_code(self, info: CodeInfo) -> None:
        if info.kind == "sign_in":
            await self.client.login(code=info.code)
        elif info.kind == "organiser":
            await self._use_organiser_link(info)
        elif info.kind != "invitation":
            self.app.waiting_code = info
            self.tell(f"That is {_what(info)}. You join as soon as you are signed in.", "$success")
            follow: list[Item[Action]] = [Item("Follow the race without signing in", partial(self._follow, info.code))]
            may_follow = info.kind == "room" and self.session.about.public_boards
            self._others.show([*self._ways_in, *follow] if may_follow else self._ways_in)
        elif self._inputs:
            for box in self._inputs[1:]:
                box.value = info.code
            self._inputs[0].focus()
            self.tell("That is an invitation. Now pick your name.", "$success")
        else:
            self.complain("That is an invitation, but this server takes no new players.")

    async def _follow(self, code: str) -> None:
        await self.ask(RoomPage(code, joins=False))

    async def _use_organiser_link(self, info: CodeInfo) -> None:
        """Uses the organiser's link, which lets a newcomer in however registration is set."""
        text = "Pick a name. If you have an account, cancel, sign in, and type the code again."
        register = partial(self.client.register, invite=info.code)
        await self.ask(Form("Become an organiser", text, [Field("Name")], register))

    async def _by_password(self) -> None:
        fields = [Field("Name", self._inputs[0].value if self._inputs else ""), Field("Password", secret=True)]
        await self.ask(Form("Sign in", "", fields, lambda name, secret: self.client.login(name=name, password=secret)))


def _what(info: CodeInfo) -> str:
    """Returns the server's name, or a word for it if it is private and gives none."""
    if not info.name:
        return f"a {info.kind}'s code"
    return f"{info.name}'s race room" if info.kind == "room" else f"the {info.kind} {info.name}"
