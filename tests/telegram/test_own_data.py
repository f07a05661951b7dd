"""Asides, files in both directions, and being deleted."""

import json

import pytest

from storage import people
from tests.telegram import limits
from tests.telegram.phone import soon
from tests.telegram.stand_in import RefusalError
from tests.telegram.test_private_chat import LIST, at_list, unfolded

EXPORT = b"Date,Name,Year,Letterboxd URI,Rating\n,Toy Story,1995,,5\n,No Such <Film>,1901,,2\n"


def send_file(phone, data):
    name = f"upload{phone.chat}"
    phone.telegram.files |= {name: data} if data else {}
    phone.send(document={"file_id": name, "file_unique_id": name, "file_name": "ratings.csv"})


def test_details_open_in_place_and_lead_back(phone):
    listed = at_list(phone)
    phone.press(unfolded(phone, listed, 1), "Details")
    details = phone.sees("Ratings: ")
    assert details.id == listed.id
    assert {"5☆", "Trailer", "1", "4"} <= set(details.labels)
    phone.press(details, "4☆")
    phone.press(phone.sees("★★★★"), "^Back")
    assert phone.sees(LIST).id == listed.id


def test_an_export_is_imported_and_comes_back_as_files(phone, telegram):
    send_file(phone, EXPORT)
    phone.press(phone.sees("Letterboxd"), "taste")
    files = telegram.documents[phone.chat]
    assert b"No Such <Film>" in files["details.txt"]
    phone.press(phone.sees("▰"), "Export my data")
    phone.sees("everything that I have stored")
    (opinion,) = json.loads(files["rather.json"])["opinions"]
    assert (opinion["title"], opinion["stars"]) == ("Toy Story", 5)
    assert b"Toy Story" in files["rather.csv"]


def test_a_file_is_not_sent_again_when_its_message_is_retried(phone, telegram):
    telegram.fail("sendMessage", phone.chat, RefusalError(502, "Bad Gateway"))
    send_file(phone, EXPORT)
    phone.sees("Letterboxd")
    assert len(telegram.calls_to(phone.chat, "sendDocument")) == 1


@pytest.mark.parametrize("size", [0, limits.LARGEST_DOWNLOAD + 1], ids=["gone", "too_large"])
def test_a_file_that_cannot_be_fetched_gets_an_answer(phone, size):
    send_file(phone, bytes(size))
    phone.sees("up to 20 MB")
    phone.ask("/start", "1/5")


def test_whoever_is_deleted_is_told_so(phone, rather):
    phone.press(phone.ask("/taste", ""), "Forget me")
    phone.press(phone.sees("can't be undone"), "Yes")
    phone.sees("deleted everything")
    soon(lambda: not [message for message in phone.messages if message.rows])
    database = rather.bot.database
    assert database.read_blocking(people.find_identity, "telegram", str(phone.chat)) is None
    phone.ask("/start", "1/5")
