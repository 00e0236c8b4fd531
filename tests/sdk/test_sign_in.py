import secrets

import pytest

from projectl_sdk import ApiError, errors
from tests.support.api import Api, body_of

BACK = "http://127.0.0.1:1/back"


@pytest.fixture
def decide(server, other):
    """As the consent page does. It gives the address to which the person is sent."""
    token = other.create_player(secrets.token_hex(8)).token

    def decide(sign_in, allow=True):
        path = sign_in.url.removeprefix(server.url)
        return body_of(Api(server.url).post(path, {"allow": allow}, token))["redirect_to"]

    return decide


def test_an_app_gets_a_token_with_its_scopes_once(client, decide):
    sign_in = client.start_sign_in(BACK, scopes=["read"], app="Viewer")
    returned_to = decide(sign_in)
    token = client.finish_sign_in(sign_in, returned_to)
    assert client.list_my_games(token=token).games == []
    with pytest.raises(errors.InsufficientScope):
        client.create_seek(token=token)
    with pytest.raises(ApiError, match="invalid_grant"):
        client.finish_sign_in(sign_in, returned_to)


def test_a_refusal_and_another_sign_ins_answer_give_no_token(client, decide):
    own, foreign = client.start_sign_in(BACK), client.start_sign_in(BACK)
    answers = [
        (decide(own, allow=False), "access_denied"),
        (decide(foreign), "invalid_state"),
        (decide(own).replace("iss=http", "iss=https"), "invalid_state"),
    ]
    for returned_to, code in answers:
        with pytest.raises(ApiError) as refusal:
            client.finish_sign_in(own, returned_to)
        assert refusal.value.code == code
