import asyncio

from unodsl.web import limits
from unodsl.web.outbox import TRY_AGAIN, Outbox


def sent_to_a_slow_reader(count):
    async def run():
        sent, writable = [], asyncio.Event()

        async def send(message):
            await writable.wait()
            sent.append(message.get("text") or message["code"])

        outbox = Outbox(send)
        for number in range(count):
            outbox.send(str(number))
        await asyncio.sleep(0)
        assert sent == []
        writable.set()
        for _ in range(3):
            await asyncio.sleep(0)
        outbox.send("later")
        return sent

    return asyncio.run(run())


def test_a_slow_reader_gets_everything_in_order():
    assert sent_to_a_slow_reader(3) == ["0", "1", "2", "later"]


def test_one_that_falls_far_behind_is_told_to_start_again():
    assert sent_to_a_slow_reader(2 * limits.UNSENT_MESSAGES) == ["0", TRY_AGAIN]
