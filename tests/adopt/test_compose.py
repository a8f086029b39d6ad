import io
from pathlib import Path

import pytest
import yaml

from tests.adopt.apps import SECRETS, SHOP


def one_service(**keys):
    return yaml.safe_dump({"services": {"web": {"image": "web:1", **keys}}}, sort_keys=False)


def test_an_app_reads_as_if_written_by_hand(adopt, snapshot):
    made = adopt(SHOP)
    assert made.text == snapshot
    assert made.summary == snapshot


def test_no_secret_is_written_or_printed(adopt, run):
    made = adopt(SHOP)
    assert run("render", "new", "--out", "out").code == 0
    files = [one.read_text() for one in Path("out").rglob("*") if one.is_file()]
    assert [one for one in SECRETS if one in "".join([made.text, made.summary, *files])] == []


def test_equal_values_are_one_secret_and_a_name_is_none(adopt):
    services = adopt(
        """
        services:
          db: {image: "db:1", environment: {DB_USER: shopper, DB_PASSWORD: shopper}}
          web: {image: "web:1", environment: {DSN: "pg://shopper:shopper@db", AUTH: shopper}}
        """
    ).services
    reference = "${secret:db-secrets/DB_PASSWORD}"
    assert services["db"]["env"] == {"DB_USER": "shopper", "DB_PASSWORD": reference}
    assert services["web"]["env"] == {
        "DSN": f"pg://shopper:{reference}@${{service:db.host}}",
        "AUTH": reference,
    }


def test_a_known_secret_is_found_again_but_not_in_a_name(adopt):
    environment = {"PASSWORD": "a/b=c@d", "X": "u a/b=c@d;", "TOKEN": "db-key", "F": "/run/db-key"}
    web = adopt(one_service(environment=environment, container_name="db-key")).services["web"]
    assert (web["env"]["X"], web["env"]["F"]) == ("u ${secret:PASSWORD};", "/run/db-key")
    assert web["local_config"]["patch"] == {"container_name": "db-key"}


@pytest.mark.parametrize(
    ("test", "script"),
    [
        (["CMD", "ping", "-phunter"], """ping '-p'"$PASSWORD"''"""),
        (["CMD", "ping", "-a", "hunter"], 'ping -a "$PASSWORD"'),
        ('ping --password="hunter" $$X', 'ping --password="${PASSWORD}" $X'),
        ("ping -P 'hunter' it\\'s", 'ping -P "$PASSWORD" it\\\'s'),
    ],
)
def test_a_check_takes_its_secret_from_a_variable(adopt, test, script):
    made = adopt(one_service(environment={"PASSWORD": "hunter"}, healthcheck={"test": test}))
    assert made.services["web"]["health_check"]["command"] == ["/bin/sh", "-c", script]
    assert "# Compose runs the patch's `test`.\n      health_check:" in made.text


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("${SET}-$SET", "a-a"),
        ("${EMPTY:-b}${EMPTY-c}${UNSET-d}", "bd"),
        ("${SET:+e}${EMPTY:+f}${EMPTY+g}${UNSET+h}", "eg"),
        ("${UNSET:-${SET:-i}{j}}", "a{j}"),
        ("$$SET $(k) $ {l}", "$SET $(k) $ {l}"),
        ("${LATER}", "2"),
        ("${NEEDED:?give it}", "${secret:NEEDED}"),
        ("x${API_TOKEN}", "x${secret:API_TOKEN}"),
    ],
)
def test_variables_come_from_dotenv_alone(adopt, monkeypatch, written, meant):
    monkeypatch.setenv("UNSET", "from the shell")
    dotenv = "SET=a\r\nEMPTY=\r\nBARE\r\nLATER=1\r\nLATER=2\r\n"
    made = adopt({"compose.yaml": one_service(environment={"A": written}), ".env": dotenv})
    assert made.services["web"]["env"] == {"A": meant}


def test_an_unset_variable_is_left_to_compose(adopt):
    made = adopt(one_service(image="web:${TAG}", ports=["${PORT}:80"], user="${UID}"))
    patch = {"user": "${UID}", "image": "web:${TAG}", "ports": ["${PORT}:80"]}
    assert made.services["web"] == {"image": "web", "local_config": {"patch": patch}}
    assert "left for Compose to fill in: TAG, UID, PORT" in made.summary


@pytest.mark.parametrize(
    ("name", "value", "meant"),
    [
        ("A", "db:5432", "${service:db.address}"),
        ("A", "http://db:5432/x", "${service:db.url}/x"),
        ("A", "Server=db;User=db", "Server=${service:db.host};User=db"),
        ("DB_HOST", "db", "${service:db.host}"),
        ("DB_USER", "db", "db"),
        ("A", "db://db@elsewhere/db", "db://db@elsewhere/db"),
        ("A", "me@db", "me@db"),
        ("A", "db.acme.dev:5432", "db.acme.dev:5432"),
        ("BASE_IMAGE", "db:17", "db:17"),
    ],
)
def test_only_an_address_becomes_a_reference(adopt, name, value, meant):
    services = {
        "web": {"image": "web:1", "environment": {name: value}},
        "db": {"image": "postgres:1"},
    }
    assert adopt(yaml.safe_dump({"services": services})).services["web"]["env"] == {name: meant}


@pytest.mark.parametrize(
    ("mount", "field"),
    [
        ("./conf:/etc/web", "files"),
        ("./conf/a.ini:/app/a.ini", "files"),
        ("./conf:/app/static:ro", "files"),
        ("./conf:/app/state", "volumes"),
        ("./conf:/etc/web:rw", "volumes"),
        ("./conf/a.ini:/app/a.ini:z,rw", "volumes"),
        ({"type": "bind", "source": "./conf", "target": "/etc/a", "read_only": False}, "volumes"),
        ("./conf:/etc/nginx/conf.d:ro", "volumes"),
        ("./absent:/etc/web:ro", "volumes"),
        ("./private.ini:/etc/a.ini:ro", "volumes"),
        ("./logo.png:/logo.png:ro", "volumes"),
    ],
)
def test_configuration_is_copied_and_all_else_stays_mounted(adopt, mount, field):
    files = {"conf/a.ini": "a=1", "private.ini": "password=hunter2", "logo.png": b"\xff\0"}
    made = adopt(files | {"compose.yaml": one_service(volumes=[mount])})
    assert [key for key in made.services["web"] if key != "local_config"] == ["image", field]
    assert ("no longer kept" in made.summary) == (field == "files" and ":ro" not in mount)


def test_a_path_outside_the_work_tree_is_absolute(git, write, run, tmp_path_factory):
    app = tmp_path_factory.mktemp("app").resolve()
    (app / "a.ini").write_text("a=1")
    (app / "compose.yaml").write_text(one_service(build=".", volumes=["./a.ini:/a.ini"]))
    assert run("init", "--from", app).code == 0
    web = yaml.safe_load(Path("workspace.yaml").read_text())["services"]["custom_services"]["web"]
    assert (web["local_config"]["build"], web["volumes"]["a-ini"]["source"]) == (
        str(app),
        f"{app}/a.ini",
    )


def test_names_that_a_cluster_refuses_stay_as_aliases(adopt):
    made = adopt(
        'services: {My.Web: {image: "a:1", links: [3d]}, 3d: {image: "a:1"}, my-web: {image: "b:1"}}'
    )
    assert [*made.services] == ["my-web-2", "app-3d", "my-web"]
    assert made.services["my-web-2"]["local_config"]["patch"] == {
        "networks": {"default": {"aliases": ["My.Web"]}},
        "links": ["app-3d"],
    }


def test_what_stands_in_the_way_of_a_cluster_is_named(adopt, run):
    adopt(one_service(volumes=["/var/run/docker.sock:/var/run/docker.sock"]))
    assert run("validate", "new", "--mode", "multi_user").failed_with("rule.pod-security")


def test_another_mode_gets_the_least_relaxation(adopt):
    made = adopt(one_service(image="web", user="7"), "--mode", "enterprise")
    assert "security" not in made.data
    assert [(one["rule"], one["path"]) for one in made.data["waive"]] == [
        ("pinned-image", "services.custom_services.web")
    ]


def test_standard_input_is_in_the_current_folder(write, run, monkeypatch):
    write(".env", "TAG=3")
    piped = one_service(image="web:$TAG", build=str(Path("web").resolve()))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped.encode("utf-16"))))
    assert run("init", "new", "--from", "-").code == 0
    assert (
        "image: web:3\n      local_config: {build: ../web}"
        in Path("new/workspace.yaml").read_text()
    )


def services(**all):
    return yaml.safe_dump({"services": {key: {"image": "a:1", **one} for key, one in all.items()}})


def test_a_signed_token_is_a_secret_under_any_name(adopt):
    token = "eyJhbGciOiJIUzI1NiJ9.eyAicm9sZSI6ICJib3NzIn0.c2lnbmVkLWJ5LW5vYm9keQ"
    app = one_service(environment={"SERVICE_KEY": "$ROLE"})
    made = adopt({"compose.yaml": app, ".env": f"ROLE={token}"})
    assert made.services["web"]["env"] == {"SERVICE_KEY": "${secret:ROLE}"}


def test_a_profile_that_dotenv_turns_on_stays_on(adopt):
    app = services(on={"profiles": ["x", "full"]}, off={"profiles": ["debug"]})
    made = adopt({"compose.yaml": app, ".env": "COMPOSE_PROFILES=more,full"})
    assert made.services["on"] == {"image": "a:1"}
    assert made.services["off"]["local_config"] == {"patch": {"profiles": ["debug"]}}


@pytest.mark.parametrize(
    ("written", "meant"), [("mq:${V}-slim", "mq:slim"), ("a.io/${TEAM}/mq@${SUM}", "a.io/mq")]
)
def test_an_image_is_still_one_without_its_unset_part(adopt, written, meant):
    assert adopt(one_service(image=written)).services["web"]["image"] == meant


@pytest.mark.parametrize(
    ("keys", "port"),
    [
        ({"image": "mcr.microsoft.com/mssql/server:2022-latest"}, 1433),
        ({"image": "redis:5000/tool:1"}, None),
        ({"image": "redis:7", "command": "redis-server --port 6380"}, 6380),
        ({"image": "redis:7", "command": "--port 6380", "environment": ["A=redis://web"]}, 6380),
        ({"image": "mysql:8", "command": "--port=3307"}, 3307),
        ({"image": "mysql:8", "command": "run -p1234"}, 3306),
        ({"image": "postgres:17", "command": "-p 5433"}, 5433),
        ({"healthcheck": {"test": "curl -f http://localhost/up"}}, 80),
        ({"healthcheck": {"test": "exec 3<>/dev/tcp/127.0.0.1/9000"}}, 9000),
        ({"healthcheck": {"test": "curl http://web:3000"}}, 3000),
        ({"environment": {"LISTENERS": "IN_HOUSE://web:9093"}}, 9093),
    ],
)
def test_a_port_that_is_not_declared_is_found(adopt, keys, port):
    made = adopt(one_service(**keys))
    assert [*made.services["web"].get("ports", {}).values()] == ([port] if port else [])
    if port and "environment" not in keys:
        assert f"a guess at the port, so check it: web ({port})" in made.summary


def test_a_check_that_calls_its_own_name_reaches_its_own_pod(adopt, run):
    adopt(one_service(healthcheck={"test": ["CMD", "curl", "http://web:3000/up"]}))
    assert "hostname: web" in run("render", "new", "--mode", "multi_user").out


def test_a_name_on_any_network_is_one_in_a_cluster(adopt):
    app = services(
        db={"container_name": "store", "networks": {"back": {"aliases": ["sql", "any"]}}},
        web={"environment": {"A": "store:1234"}, "networks": {"back": {"aliases": ["any"]}}},
    )
    made = adopt(app + "networks: {back: {}}")
    assert made.services["db"]["aliases"] == ["store", "sql"]
    assert made.services["db"]["ports"] == {"tcp-1234": 1234}


@pytest.mark.parametrize(
    ("db", "web", "host"),
    [
        ({"container_name": "store"}, {}, "store"),
        ({"networks": {"default": {"aliases": ["store"]}}}, {}, "store"),
        ({}, {"links": ["db:store"]}, "store"),
    ],
)
def test_a_sibling_is_found_by_its_other_names(adopt, db, web, host):
    app = services(db=db, web=web | {"env_file": "a.env"})
    made = adopt({"compose.yaml": app, "a.env": f"A=pg://{host}:5432/x"}).services
    assert made["web"]["env"] == {"A": f"pg://{host}:5432/x"}
    assert (made["web"]["depends_on"], made["db"]["aliases"]) == ({"db": "none"}, [host])


def test_a_shared_or_public_name_stays_text(adopt):
    env = {"A": "any:80", "B": "https://id.acme.dev"}
    a, b = (
        {"networks": {"default": {"aliases": one}}} for one in (["any"], ["any", "id.acme.dev"])
    )
    assert adopt(services(a=a, b=b, web={"environment": env})).services["web"]["env"] == env


def test_a_service_listens_at_its_own_name_and_advertises_its_address(adopt, run):
    env = dict.fromkeys(("LISTENERS", "ADVERTISED_LISTENERS"), "PLAIN://web:9092")
    assert adopt(one_service(environment=env)).services["web"]["env"] == {
        "LISTENERS": "PLAIN://web:9092",
        "ADVERTISED_LISTENERS": "PLAIN://${service:web.address}",
    }
    assert "hostname: web" in run("render", "new", "--mode", "multi_user").out


@pytest.mark.parametrize("contexts", [{"base": "service:my_base"}, ["base=service:my_base"]])
def test_a_build_follows_a_renamed_service(adopt, contexts):
    made = adopt(services(my_base={"build": "."}, web={"build": {"additional_contexts": contexts}}))
    patch = made.services["web"]["local_config"]["patch"]
    assert patch == {"build": {"additional_contexts": {"base": "service:my-base"}}}
