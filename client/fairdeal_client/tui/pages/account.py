"""The player's account: other devices, the password, their data."""

from textual.content import Content

from fairdeal_client.errors import FairdealError
from fairdeal_client.saved.downloads import as_json, fetch_export
from fairdeal_client.saved.files import check_is_new, expand_home, write_atomically
from fairdeal_client.tui.dialogs import Choice, Field, Form, confirm
from fairdeal_client.tui.keys import Action, Shortcut
from fairdeal_client.tui.menu import Item, MenuPage
from fairdeal_client.tui.pages.away import AwayPage
from fairdeal_client.tui.pages.clubs import ClubsPage
from fairdeal_client.tui.pages.qr_screen import QrScreen
from fairdeal_client.wording import counted


class AccountPage(MenuPage):
    def heading(self) -> str:
        return "Account"

    @property
    def _has_password(self) -> bool:
        return bool(self.client.account and self.client.account.has_password)

    def intro(self) -> Content:
        note = (
            "" if self._has_password else "\nYou have no password, so only a signed-in device can reach this account."
        )
        return Content.assemble((self.session.name, "bold $accent"), f" on {self.session.address}", (note, "$muted"))

    def listing(self) -> tuple[str, list[Item[Action]]]:
        return "", [
            Item("Show a code that signs in a browser or another terminal", self._show_code, "c"),
            Item("Change your password" if self._has_password else "Set a password", self._password, "p"),
            Item("Change your name", self._rename, "n"),
            Item("Mark days as away", lambda: self.visit(AwayPage()), "a"),
            Item("Start or join a club", lambda: self.visit(ClubsPage()), "b"),
            Item("Export your games", self._export, "e"),
            Item("Sign out all other devices", self._sign_out_others, "o"),
            Item("Sign out this one", self._sign_out, "s"),
            Item("Delete your account", self._delete, "x"),
        ]

    def shortcuts(self) -> list[Shortcut]:
        return [self.enter_key("choose")]

    async def _show_code(self) -> None:
        link = await self.client.link_code()
        minutes = counted(max(1, round(self.session.ms_until(link.expires_at) / 60_000)), "minute")
        url = self.session.address.link("sign-in", link.code)
        how = f"Open {self.session.address} in a browser or in fairdeal, and sign in with this code."
        text = Content.assemble(how, (f"\n\n    {link.code}\n\n", "bold $accent"), f"It works once, for {minutes}.")
        text += f" So does its link:\n{url}"
        items = [Item("OK", ""), Item("Copy the link", "copy", "c")]
        if not self.capabilities.ascii_only:
            items.append(Item("Show the link as a QR code", "qr", "r"))
        match await self.ask(Choice("Sign in another device", text, items)):
            case "copy":
                self.copy(url)
            case "qr":
                await self.ask(QrScreen((await self.client.qr_code(url)).rows))

    async def _rename(self) -> None:
        text = "Past boards and links to your profile follow a new name."
        if limit := self.session.about.renames_per_month:
            text += f" You can make {counted(limit, 'change')} in 30 days."
        if renamed := await self.ask(Form("Change your name", text, [Field("New name")], self.client.rename)):
            self.session.save_account()
            self.tell(f"You are now called {renamed.name}.", "$success")

    async def _password(self) -> None:
        labels = ["New password", "New password again"]
        if self._has_password:
            labels.insert(0, "Present password")
        text = "With your name, it signs you in anywhere."
        if await self.ask(Form("Password", text, [Field(label, secret=True) for label in labels], self._set_password)):
            self.tell("Your password is set.", "$success")

    async def _set_password(self, *typed: str) -> bool:
        *old, new, again = typed
        if new != again:
            raise FairdealError("The two new passwords differ")
        await self.client.set_password(new, old_password=old[0] if old else None)
        return True

    async def _export(self) -> None:
        fields = [Field("File", "fairdeal-games.json")]
        if done := await self.ask(Form("Export your games", "Every game with its moves, as JSON.", fields, self._save)):
            self.tell(done, "$success")

    async def _save(self, typed: str) -> str:
        path = expand_home(typed.strip())
        check_is_new(path, "Choose another name")
        export = await fetch_export(self.client)
        write_atomically(path, as_json(export))
        return f"Saved {counted(len(export.games), 'game')} in {path.absolute()}"

    async def _sign_out_others(self) -> None:
        if await self.ask(confirm("Sign out all other devices?", "This one stays signed in.", "Sign them out")):
            await self.client.sign_out(others=True)
            self.tell("Every other device is signed out.", "$success")

    async def _sign_out(self) -> None:
        risk = "You have no password: unless another device is signed in, you lose this account."
        text = "Your name and password sign you in again." if self._has_password else risk
        if await self.ask(confirm("Sign out?", text, "Sign out")):
            await self.session.sign_out()

    async def _delete(self) -> None:
        fields = [Field("Type your name to confirm")]
        if self._has_password:
            fields.append(Field("Password", secret=True))
        text = "Your account and your results are deleted for good. Export your games first if you want them."
        await self.ask(Form("Delete your account?", text, fields, self._delete_for_good))

    async def _delete_for_good(self, name: str, password: str | None = None) -> None:
        if account := self.client.account:
            await self.client.delete_account(name, password=password)
            self.session.settings.forget(self.session.address, account.token)
