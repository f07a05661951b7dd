import json


def test_the_stock_dialogue_is_served_without_tensorflow(server, person):
    person.say("how does this work")
    (worker,) = (child for child in server.children() if "worker" in child.cmdline())
    loaded = " ".join(each.path for each in worker.memory_maps())
    assert "sklearn" in loaded
    assert "tensorflow" not in loaded


def test_the_steps_of_a_start_are_logged_as_json(server):
    logged = server.output.partition("Rather is ready")[0].splitlines()
    assert "Starting Rasa..." in [json.loads(line)["message"] for line in logged]
