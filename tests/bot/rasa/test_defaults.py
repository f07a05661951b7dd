import yaml

from bot.project import Project
from bot.rasa.defaults import add_defaults


def copy_in(folder):
    Project.at(None).copy_to(folder)
    return Project.at(folder)


def test_a_whole_project_gets_nothing(tmp_path):
    project = copy_in(tmp_path)
    before = project.training_files()
    add_defaults(project)
    assert project.training_files() == before


def test_a_project_gets_the_names_and_rules_that_it_lacks_and_keeps_its_own(tmp_path):
    project = copy_in(tmp_path)
    for part in ("domain", "rules"):
        (tmp_path / "data" / part / "friends.yml").unlink()
    own = {"responses": {"utter_friend_gone": [{"text": "Mine."}]}}
    (tmp_path / "data/domain/own.yml").write_text(yaml.safe_dump(own))
    add_defaults(project)
    stock = Project.at(None).declared()
    assert project.declared() == stock | {"responses": stock["responses"] | own["responses"]}
    added = yaml.safe_load((tmp_path / "data/rather-defaults.yml").read_text())["rules"]
    friends = yaml.safe_load((Project.at(None).folder / "data/rules/friends.yml").read_text())
    assert added == friends["rules"]


def test_a_project_gets_the_rule_for_a_new_outcome_of_an_action(tmp_path):
    project = copy_in(tmp_path)
    for name, section, is_older in [
        ("domain", "intents", lambda intent: intent != "runs_received"),
        ("rules", "rules", lambda rule: rule["rule"] != "ask for another start"),
    ]:
        path = tmp_path / "data" / name / "routes.yml"
        content = yaml.safe_load(path.read_text())
        path.write_text(yaml.safe_dump(content | {section: [*filter(is_older, content[section])]}))
    add_defaults(project)
    added = yaml.safe_load((tmp_path / "data/rather-defaults.yml").read_text())["rules"]
    assert [rule["rule"] for rule in added] == ["ask for another start", "import runs"]


def test_a_rule_with_old_and_new_beginnings_is_added_for_the_new_one(tmp_path):
    project = copy_in(tmp_path)
    rule = next(rule for rule in project.rules() if "or" in rule["steps"][0])
    way = rule["steps"][0]["or"][-1]
    for path in (project.domain, *(tmp_path / "data/domain").iterdir()):
        domain = yaml.safe_load(path.read_text())
        names = [each if isinstance(each, str) else min(each) for each in domain.get("intents", ())]
        older = [name for name in names if name != way["intent"]]
        path.write_text(yaml.safe_dump(domain | {"intents": older}))
    add_defaults(project)
    added = yaml.safe_load((tmp_path / "data/rather-defaults.yml").read_text())["rules"]
    assert rule | {"steps": [way, *rule["steps"][1:]]} in added
