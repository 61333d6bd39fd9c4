"""The people of a room at one screen: whose hand is showing, and whom a typed line is from."""

from collections.abc import Callable
from dataclasses import replace

from unodsl.engine.actions import Action
from unodsl.engine.refusals import IllegalAction, Refusal
from unodsl.record import Holder
from unodsl.room.room import Room, has_card
from unodsl.room.snapshot import Prompt, PromptCode, Snapshot

# Stands for an action with a card, which would show part of a hand to the others.
UNNAMED_CARD = Action("", "", "reaction")


class Keyboard:
    """`viewer` is the person whose hand is showing, and between two people it is None.

    Unless it `hides`, as for a script that plays every seat, nobody needs to look away.
    """

    def __init__(self, room: Room, *, hides: bool) -> None:
        self.room, self.hides = room, hides
        self.viewer = room.people[0] if len(room.people) == 1 else None

    @property
    def is_shared(self) -> bool:
        return len(self.room.people) > 1

    @property
    def goes_to(self) -> int | None:
        """The person who must have the keyboard before anything more happens."""
        due = self.room.person_due
        return None if due == self.viewer or self.room.bot_is_next else due

    @property
    def interrupts(self) -> bool:
        """Whether somebody may lose an opportunity by going on, or a race has to be run."""
        room = self.room
        due = None if room.bot_is_next else room.person_due
        waits = room.racing and not room.bot_is_next
        return any((waits or button.urgent) and button.seat != due for button in room.opportunities)

    @property
    def wake_at(self) -> float | None:
        """A hand stays a little after its turn, so that its holder sees what they drew."""
        room = self.room
        if room.pause_ends is None and self.goes_to is not None and self.viewer is not None:
            return room.since + 2 * room.pause
        return room.pause_ends

    def catch_up(self, version: int) -> None:
        """Everybody looks at the end of a round, so no hand shows if one has ended since."""
        news = self.room.match.events_since(version)
        if self.is_shared and any(event.kind == "round" for event in news):
            self.viewer = None

    def hurry(self, now: float) -> None:
        """Ends the wait for `wake_at`."""
        if self.room.pause_ends is not None:
            self.room.hurry(now)
        elif self.goes_to is not None:
            self.viewer = None

    def snapshot(self, since: int = -1) -> Snapshot:
        """The viewer's, with what the others can do out of turn."""
        room, viewer = self.room, self.viewer
        own = room.snapshot(viewer, since)
        others = dict.fromkeys(
            button._replace(action=UNNAMED_CARD) if has_card(button.action) else button
            for button in room.opportunities
            if button.seat != viewer
        )
        # People answer for the table in turn of seat, so only one of them is offered it.
        answers = room.racing or room.person_due == viewer or not own.view.question
        buttons = (*(own.buttons if answers else ()), *others)
        code: PromptCode = own.prompt.code
        leaves = self.goes_to is not None and code != "round-over"
        deadline = room.deadline if leaves or room.bot_is_next else own.deadline
        if leaves and viewer is None:
            code, deadline = "hand-over", None
        elif deadline and self.is_shared and code != "question":
            code = "shared-opportunity"
        elif leaves:
            code = "hiding"
        seats = own.prompt.seats if room.person_due is None else (room.person_due,)
        return replace(own, prompt=Prompt(code, seats), buttons=buttons, deadline=deadline)

    def cut_in(self, seat: int, now: float) -> None:
        """Takes the seat's opportunity, if it has one, with no need to name it. Calls go first."""
        open_to = [button.action for button in self.room.opportunities if button.seat == seat]
        if open_to:
            self.room.act(seat, str(min(open_to, key=lambda action: action.kind != "call")), now)

    def enter(
        self, read: Callable[[int], str], now: float, seat: int | None, in_turn: bool
    ) -> None:
        """A line goes to the `seat` that it names, or else to the first person who can do it.

        `read` gives the line as a seat would mean it, and `in_turn` is whether it was typed at the
        prompt of the person who is due. Raises `IllegalAction`.
        """
        room, due = self.room, self.room.person_due
        seats = [button.seat for button in room.opportunities]
        if seat is None and due is not None and (in_turn or not self.hides):
            seats.insert(0, due)
        refusal = None
        for each in dict.fromkeys(seats if seat is None else [seat]):
            try:
                actions = room.meaning(each, read(each))
            except IllegalAction as error:
                # The reason, and what it suggests, would tell of a hand that is not showing.
                is_private = self.hides and each != self.viewer
                refusal = refusal or (IllegalAction(Refusal("not-open")) if is_private else error)
                continue
            # A slip on one's own turn must not play a card from somebody else's hand.
            if not (refusal and in_turn and has_card(actions[0])):
                room.act(each, read(each), now)
                return
        raise refusal or IllegalAction(Refusal("not-open"))

    def undo(self, now: float) -> None:
        """For the person who moved last."""
        room = self.room
        movers = [step.seat for step in room.match.steps if step.seat in room.people]
        if not movers:
            raise IllegalAction(Refusal("nothing-to-undo"))
        room.undo(movers[-1], now)

    def seat(self, seat: int, holder: Holder, now: float) -> None:
        was_watched = not self.room.people
        self.room.seat(seat, holder, now)
        if was_watched or self.viewer not in self.room.people:
            self.viewer = seat if was_watched and not holder.bot else None
