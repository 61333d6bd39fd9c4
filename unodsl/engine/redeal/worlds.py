"""Makes a whole state from a seat's memory and a seed."""

from collections.abc import Sequence

from unodsl.backends.python.layout import RNG, SEATS, State
from unodsl.diagnostics import UnoError
from unodsl.engine.events import sees
from unodsl.engine.position import Runner
from unodsl.engine.redeal.knowledge import ANY, random_deal
from unodsl.engine.redeal.memory import Memory, Mixed, Picture, Run
from unodsl.engine.redeal.reruns import run_again
from unodsl.program import rng
from unodsl.program.code import NONE
from unodsl.program.model import CARD

# How many swaps of hidden cards are tried, to leave the seat its legal actions.
_SWAPS = 3000


def imagined(runner: Runner, memory: Memory, seed: int) -> State | None:
    """None if no deal fits the memory, which a plugin that does not repeat itself can cause."""
    stream = rng.Stream(rng.derive(seed, rng.ORDER))
    deal = random_deal(memory.knowledge.could_be, stream)
    if deal is None:
        return None
    world = _World(memory, stream)
    if runner.masks:
        world.keep_legal(runner, deal)
    secrets = world.secrets(deal)
    state = world.painted(memory.picture(), deal)
    world.put(secrets, state, memory.secrecy.variables)
    state[RNG] = rng.first_state(seed)
    return state


class _World:
    def __init__(self, memory: Memory, stream: rng.Stream) -> None:
        self.memory, self.stream, self.machine = memory, stream, memory.machine
        self.layout, self.program, self.seat = memory.layout, memory.layout.program, memory.seat
        self.blank = self.layout.new_state(len(memory.state[SEATS]), 0)

    def painted(self, picture: Picture, deal: Sequence[int]) -> State:
        """The picture with those pieces for its tokens. Secret variables are yet to be put in."""
        layout, kernel, real = self.layout, self.program.kernel, picture.state
        state = real.copy()
        for slot, tokens in picture.zones.items():
            state[slot] = layout.pack([deal[token] for token in tokens])
        for cell, token in picture.pointers.items():
            layout.write(state, *cell, deal[token] if token >= 0 else ~token)
        if picture.marks or kernel.face is not None or layout.slots[kernel.seen] is not None:
            self._dress(picture, state)
        return state

    def _dress(self, picture: Picture, state: State) -> None:
        """Gives each card the side, the seers and the marks of the one whose place it takes."""
        layout, kernel, real = self.layout, self.program.kernel, picture.state
        zones, revealed = layout.zones(real), layout.slots[kernel.seen]
        new = {o: n for _, _, slot in zones for o, n in zip(real[slot], state[slot], strict=True)}
        if revealed is not None:
            for old, card in new.items():
                state[revealed + card] = real[revealed + old]
        for index, values in picture.marks.items():
            holds_cards = self.program.variables[index].type == CARD
            for slot, tokens in picture.zones.items():
                for card, token in zip(state[slot], tokens, strict=True):
                    value = new.get(values[token], NONE) if holds_cards else values[token]
                    layout.write(state, index, card, value)
        if layout.face_slot is not None:
            for zone, owner, slot in zones:
                for old in real[slot]:
                    face = self._face(real, zone, owner, old, old == real[slot][-1], new[old])
                    state[layout.face_slot + new[old]] = face

    def _face(
        self, real: State, zone: int, owner: int | None, old: int, is_top: bool, new: int
    ) -> int:
        """The face that fits what the seat sees, or else the one on the same side."""
        layout, sight, faces = self.layout, self.machine.sight, self.program.pieces[new].faces
        face = layout.face(real, old)
        if face == self.program.kernel.face_down:
            return face
        side = self.program.pieces[old].faces.index(face)
        guess = self.stream.pick(faces) if self.machine.rolls_faces else faces[side % len(faces)]
        if (
            guess != face
            and face in faces
            and sees(self.seat, sight.of_face(real, zone, owner, old, is_top))
        ):
            return face
        if (
            len(faces) == 2
            and guess == layout.back(real, old)
            and sees(self.seat, sight.of_back(zone, owner, is_top))
        ):
            return faces[faces[0] == guess]
        return guess

    def keep_legal(self, runner: Runner, deal: list[int]) -> None:
        """A seat is told which of its hidden cards can be played, so the deal must agree."""
        memory, picture = self.memory, self.memory.picture()
        could_be, wanted = memory.knowledge.could_be, runner.legal(memory.state, self.seat)

        def misses() -> int:
            return len({*wanted} ^ {*runner.legal(self.painted(picture, deal), self.seat)})

        unsure = [token for token in range(len(deal)) if not memory.knowledge.is_sure(token)]
        held = [token for token in picture.zones[self.layout.hand + self.seat] if token in unsure]
        fewest = misses() if held else 0
        for _ in range(_SWAPS):
            if not fewest:
                return
            one, other = self.stream.pick(held), self.stream.pick(unsure)
            if could_be[one] >> deal[other] & could_be[other] >> deal[one] & 1:
                deal[one], deal[other] = deal[other], deal[one]
                if (found := misses()) <= fewest:
                    fewest = found
                else:
                    deal[one], deal[other] = deal[other], deal[one]

    def secrets(self, deal: list[int]) -> State:
        """A state with the secret variables: each job that may have set one is run again."""
        runs: list[tuple[Run, list[int], list[list[int]]] | None] = []
        past, shuffles = self.memory.past, list[list[int]]()
        while past:
            past, entry = past
            if isinstance(entry, Run):
                runs.append((entry, deal, shuffles))
                shuffles = []
                continue
            if entry.ends_round:
                runs.append(None)
            shuffles = [] if entry.ends_round else [[deal[t] for t in entry.could_be], *shuffles]
            deal = self._unmixed(entry, deal)
        found, secret = self.blank, self.memory.secrecy.variables
        for run in reversed(runs):
            if run:
                found = self._after(*run, found)
            else:
                lasting = [i for i in secret if self.program.variables[i].lasts == "match"]
                found, before = self.blank.copy(), found
                self.put(before, found, lasting)
        return found

    def put(self, secrets: State, state: State, variables: Sequence[int]) -> None:
        """Copies those variables into the state, but for what the seat sees of its own."""
        layout = self.layout
        for index in variables:
            is_own = self.program.variables[index].seen_by == "owner"
            own = layout.read(state, index, self.seat) if is_own else None
            state[layout.span(index)] = secrets[layout.span(index)]
            if is_own:
                layout.write(state, index, self.seat, own)

    def _unmixed(self, mixed: Mixed, deal: list[int]) -> list[int]:
        """The deal as it was before, with those tokens' pieces put back in an order that fits."""
        if all(pieces >> deal[token] & 1 for token, pieces in mixed.could_be.items()):
            return deal
        pool = ANY if mixed.ends_round else sum(1 << deal[token] for token in mixed.could_be)
        # A card that was taken for one copy then may be taken for another by now.
        sets = [pool & self.memory.deck.with_copies(pieces) for pieces in mixed.could_be.values()]
        before = dict(zip(mixed.could_be, random_deal(sets, self.stream) or (), strict=False))
        return [before.get(token, piece) for token, piece in enumerate(deal)]

    def _after(self, run: Run, deal: list[int], shuffles: list[list[int]], secrets: State) -> State:
        start = self.painted(run.picture, deal) if run.picture else run.state.copy()
        self.put(secrets, start, self.memory.secrecy.variables)
        if isinstance(run.job, tuple) and not self._holds_card(start, *run.job):
            return secrets
        stream = rng.Stream(self.stream.below(1 << 32))
        try:
            return run_again(
                self.machine, run, start, shuffles if run.picture else [], self.seat, stream
            )
        except UnoError:
            return secrets

    def _holds_card(self, state: State, procedure: int, seat: int, face: int) -> bool:
        takes = next(action.takes for action in self.program.actions if action.run == procedure)
        hand = state[self.layout.hand + seat]
        return takes != "card" or any(self.layout.face(state, card) == face for card in hand)
