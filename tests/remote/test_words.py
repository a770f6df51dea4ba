"""Word mode on the server: through `ssh -T`, and in the lobby, the boards and a race."""

from tests.support.in_words import NOT_SPOKEN, WordPlayer
from textquest.remote.process.player_process import open_lobby


def test_ssh_with_no_terminal_plays_in_words_and_the_end_of_input_saves(server):
    lines = "scores\ncrystal\n1\nback\nback\nback\ncrystal\nnew\nnormal\n1\n1\nright 5\n"
    first = server.run("wordy", "-T", "-l", "wordy", "127.0.0.1", upload=lines)
    assert first.returncode == 0 and not NOT_SPOKEN.search(first.stdout), first.stderr
    assert "Nobody is on this board yet." in first.stdout and "You go 5 right." in first.stdout
    assert "Your game is saved." in first.stderr
    second = server.run("wordy", "-T", "-l", "wordy", "127.0.0.1", upload="continue\nresume\nquit")
    assert "a wall 2 high is 19 cells away" in second.stdout


def test_a_dumb_terminal_gets_words_with_its_typing_echoed(server):
    with server.player("teletype", env={"TERM": "dumb"}) as player:
        player.sees("Type a number")
        player.send(b"setx\x7ftings")
        player.sees("> settings")
        player.send(b"\r")
        player.sees("Play in words")


def test_a_player_in_words_joins_a_race_and_hears_it_start(hub):
    ann, link = hub.player("ann"), hub.link("bob")
    bob = WordPlayer(None, lambda shell: None, open_lobby(link, link.config.folder))

    def bob_hears(text):
        heard = []

        def has_heard():
            bob.shell.receive()
            heard.append(bob.session.unasked_news())
            return text in "\n".join(heard)

        ann.wait_until(has_heard, text)

    ann.choose("Race")
    bob.shell.catch_up()
    assert "Join ann" in bob.type("look")
    assert "Ready: ann and bob" in bob.type("join")
    ann.sees("Start the race")
    ann.choose("Start the race")
    bob_hears("Goal: find the crystal")
    assert "You go 3 right." in bob.type("right 3")
    bob.quit()


def test_each_feature_has_its_own_help_in_words(hub):
    link = hub.link("bob")
    bob = WordPlayer(None, lambda shell: None, open_lobby(link, link.config.folder))
    headings = {"scores": "The boards", "race": "Races", "the shelf": "The shelf"}
    headings |= {"quest together": "Quest together", "account": "Your account"}
    for item, heading in headings.items():
        assert bob.type(item, "help").split("\n")[1] == heading
        bob.type("back")
    bob.quit()
